#include "equity/equity.hpp"

#include <cmath>
#include <set>

#include "bindings/held_deal.hpp"
#include "sweep/standings.hpp"

namespace hr {
namespace {

// Slots as their lowest and highest cards; suits, and the longest; unpaired; weight.
using PatternFields = std::tuple<nb::bytes, int, int, bool, double>;

struct HeldContest {
    Scorers scorers;
    Contest contest;
};

template <class T>
nb::bytes as_bytes(const std::vector<T>& items) {
    return nb::bytes(items.data(), items.size() * sizeof(T));
}

const u8* by_card(const nb::bytes& table) {
    require(table.size() == 256, "a byte is needed for each card number");
    return static_cast<const u8*>(table.data());
}

std::vector<HandPattern> patterns_of(const std::vector<PatternFields>& fields) {
    std::vector<HandPattern> patterns;
    for (const auto& [slots, suits, longest, unpaired, weight] : fields) {
        require(weight >= 0 && std::isfinite(weight), "bad weight");
        const std::vector<u8> ends = bytes_of(slots);
        patterns.push_back({{}, {suits, longest}, unpaired, weight});
        for (size_t at = 0; at + 1 < ends.size(); at += 2)
            patterns.back().slots.push_back({ends[at], ends[at + 1]});
    }
    return patterns;
}

Hands listed_hands(int size, const nb::bytes& cards, const nb::bytes& weights) {
    const size_t count = cards.size() / size_t(std::max(size, 1));
    Hands hands(size, count);
    const bool even = weights.size() == sizeof(double);
    require(cards.size() == count * size_t(size), "a hand is cut short");
    require(even || weights.size() == count * sizeof(double), "a weight is needed for each hand");
    for (size_t i = 0; i < count; i++) {
        const u8* hand = static_cast<const u8*>(cards.data()) + i * size_t(size);
        require(std::is_sorted(hand, hand + size, std::greater<>()) &&
                    (!i || std::memcmp(hand - size, hand, size_t(size)) > 0),
                "the hands are out of order");
        hands.add(hand, load<double>(weights.c_str() + (even ? 0 : i * sizeof(double))));
    }
    return hands;
}

void bind_hands(nb::module_& module) {
    nb::class_<Faces>(module, "Faces")
        .def("__init__", [](Faces* self, nb::bytes rank, nb::bytes suit, nb::bytes supply) {
            new (self) Faces;
            std::copy_n(by_card(rank), 256, self->rank);
            std::copy_n(by_card(suit), 256, self->suit);
            std::copy_n(by_card(supply), 256, self->supply);
        });

    const auto joining = [](Hands::Join how) {
        return [how](const Hands& self, const Hands& other) { return self.joined(other, how); };
    };
    nb::class_<Hands>(module, "Hands")
        .def_static("listed", &listed_hands)
        .def_static(
            "fitting",
            [](const Faces& faces, int size, const std::vector<PatternFields>& fields, size_t most,
               nb::handle progress) {
                const std::vector<HandPattern> patterns = patterns_of(fields);
                return without_gil(1, progress, [&](Job& job) {
                    return Hands::fitting(faces, size, patterns, most, job);
                });
            },
            "faces"_a, "size"_a, "patterns"_a, "most"_a, "progress"_a.none() = nb::none())
        .def_prop_ro("size", &Hands::size)
        .def_prop_ro("even", &Hands::even)
        .def("__len__", &Hands::count)
        .def("equals", [](const Hands& self, const Hands& other) { return self == other; })
        .def("cards",
             [](const Hands& self, size_t begin, size_t end) {
                 end = std::min(end, self.count());
                 begin = std::min(begin, end);
                 return nb::bytes(self[begin], (end - begin) * size_t(self.size()));
             })
        .def("weights",
             [](const Hands& self, size_t begin, size_t end) {
                 std::vector<double> weights;
                 for (size_t i = begin; i < std::min(end, self.count()); i++)
                     weights.push_back(self.weight(i));
                 return as_bytes(weights);
             })
        .def("weight_of",
             [](const Hands& self, nb::bytes hand) {
                 if (hand.size() != size_t(self.size())) return 0.0;
                 const size_t at = self.find(static_cast<const u8*>(hand.data()));
                 return at == Hands::ABSENT ? 0.0 : self.weight(at);
             })
        .def("places_of",
             [](const Hands& self, const Hands& some) {
                 require(some.size() == self.size(), "the hands differ in size");
                 std::vector<i64> places;
                 for (size_t i = 0; i < some.count(); i++)
                     places.push_back(i64(self.find(some[i])));
                 return as_bytes(places);
             })
        .def("higher", joining(Hands::Join::HIGHER))
        .def("lower", joining(Hands::Join::LOWER))
        .def("without", joining(Hands::Join::WITHOUT))
        .def("marked",
             [](const Hands& self, nb::handle marks) {
                 const Buffer buffer(marks);
                 require(buffer.size() == self.count(), "a mark is needed for each hand");
                 return self.where([&](size_t i) { return buffer.data()[i] != 0; });
             })
        .def("dealable",
             [](std::shared_ptr<const Hands> self, nb::bytes left, bool unlimited) {
                 const auto fits = [&, copies = by_card(left)](size_t i) {
                     return ways_to_deal((*self)[i], self->size(), copies, unlimited) > 0;
                 };
                 for (size_t i = 0; i < self->count(); i++)
                     if (!fits(i)) return std::make_shared<const Hands>(self->where(fits));
                 return self;
             })
        .def("mass",
             [](const Hands& self, nb::bytes left, bool unlimited) {
                 const u8* copies = by_card(left);
                 double mass = 0;
                 for (size_t i = 0; i < self.count(); i++)
                     mass += self.weight(i) * ways_to_deal(self[i], self.size(), copies, unlimited);
                 return mass;
             })
        .def("classes",
             [](const Hands& self, const Faces& faces, bool with_split) {
                 nb::dict found;
                 for (const auto& [name, held] : self.classes(faces, with_split))
                     found[nb::bytes(name.data(), name.size())] =
                         nb::make_tuple(held.count, held.weight);
                 return found;
             })
        .def("of_classes", [](const Hands& self, const Faces& faces, bool with_split,
                              const std::vector<nb::bytes>& names) {
            std::set<std::string> wanted;
            for (const nb::bytes& name : names) wanted.emplace(name.c_str(), name.size());
            return self.where(
                [&](size_t i) { return wanted.count(self.class_of(i, faces, with_split)) != 0; });
        });
}

SeatHands seat_hands(const nb::sequence& seats) {
    SeatHands hands;
    for (const nb::handle seat : seats) {
        require(seat.is_none() || nb::isinstance<Hands>(seat), "a seat has hands or None");
        hands.push_back(seat.is_none() ? nullptr : nb::cast<std::shared_ptr<const Hands>>(seat));
    }
    return hands;
}

// False if a weight is negative or not finite.
bool standings(const Field& field, const HeldDeal& held, nb::handle given, nb::handle results,
               int threads, nb::handle progress) {
    const Buffer from(given);
    const Buffer to(results, Buffer::OUTPUT);
    const double* weights = items_of<double>(from);
    const size_t count = from.size() / sizeof(double);
    require(count % field.hand_count() == 0 && to.size() == 3 * from.size(),
            "a weight is needed for each hand");
    return without_gil(threads, progress, [&](Job& job) {
        if (!are_weights(weights, count)) return false;
        find_standings(held.deal, field, field, weights, count / field.hand_count(),
                       items_of<double>(to), job);
        return true;
    });
}

}  // namespace

void bind_equity(nb::module_& module) {
    bind_hands(module);

    nb::class_<Field>(module, "Field")
        .def("__init__",
             [](Field* self, const Deck& deck, std::shared_ptr<const Hands> hands) {
                 require(hands && hands->count(), "a field needs hands");
                 new (self) Field(deck, std::move(hands));
             })
        .def("standings", standings, "deal"_a, "weights"_a, "out"_a, "threads"_a,
             "progress"_a.none());

    nb::class_<Shares>(module, "Shares")
        .def_prop_ro(
            "seats",
            [](const Shares& self) {
                nb::list seats;
                for (const SeatSums& seat : self.seats)
                    seats.append(nb::make_tuple(seat.equity / seat.deals, seat.win / seat.deals,
                                                seat.tie / seat.deals, seat.square / seat.deals,
                                                seat.low / seat.deals));
                return seats;
            })
        .def_prop_ro(
            "by_hand",
            [](const Shares& self) {
                nb::list seats;
                for (const ByHand& seat : self.by_hand)
                    seats.append(nb::make_tuple(as_bytes(seat.cards), as_bytes(seat.equity)));
                return seats;
            })
        .def_ro("deals", &Shares::deals)
        .def_ro("attempts", &Shares::attempts);

    nb::class_<HeldContest>(module, "Contest")
        .def(
            "__init__",
            [](HeldContest* self, const HeldDeal& deal, nb::sequence ranges,
               const std::vector<nb::bytes>& other_boards) {
                new (self) HeldContest{
                    deal.scorers, Contest(deal.deal, seat_hands(ranges), cards_of(other_boards))};
            },
            "deal"_a, "ranges"_a, "other_boards"_a = nb::tuple())
        .def("matchups_work", [](const HeldContest& self,
                                 double enough) { return matchups_work(self.contest, enough); })
        .def("boards_to_sweep",
             [](const HeldContest& self) { return boards_to_sweep(self.contest); })
        .def(
            "solve",
            [](const HeldContest& self, bool sweep, int threads, nb::handle progress) {
                return without_gil(threads, progress, [&](Job& job) {
                    return sweep ? solve_by_sweep(self.contest, job)
                                 : solve_matchups(self.contest, job);
                });
            },
            "sweep"_a, "threads"_a, "progress"_a.none())
        .def(
            "sample",
            [](const HeldContest& self, u64 trials, u64 seed, nb::sequence tracked, int threads,
               nb::handle progress) {
                const SeatHands hands = seat_hands(tracked);
                return without_gil(threads, progress, [&](Job& job) {
                    return sample(self.contest, trials, seed, hands, job);
                });
            },
            "trials"_a, "seed"_a, "tracked"_a, "threads"_a, "progress"_a.none());
}

}  // namespace hr
