#include "bindings/support.hpp"
#include "walk/equity.hpp"
#include "walk/tally.hpp"

namespace hr {
namespace {

// A deal that keeps its scorers alive.
struct HeldDeal {
    Scorers scorers;
    Deal deal;

    HeldDeal(Scorers halves, const std::vector<Cards>& hands, const Cards& board, const Cards& dead)
        : scorers(std::move(halves)), deal(scorers, hands, board, dead) {}
};

// Each range is its cards, two bytes for each combination, and their weights.
using Ranges = std::vector<std::pair<nb::bytes, std::vector<double>>>;

struct HeldContest {
    Scorers scorers;
    Contest contest;
};

Contest contest_of(const HeldDeal& held, const Ranges& ranges) {
    std::vector<std::vector<Combo>> combos;
    for (const auto& [cards, weights] : ranges) {
        require(cards.size() == 2 * weights.size() && weights.size() < 60000,
                "a weight is needed for each combination");
        auto& range = combos.emplace_back();
        for (size_t i = 0; i < weights.size(); i++)
            range.push_back({u8(cards.c_str()[2 * i]), u8(cards.c_str()[2 * i + 1]), weights[i]});
    }
    return Contest(held.deal, std::move(combos));
}

auto counts_of(const Counts& counts) { return std::make_pair(counts.by_band, counts.distinct); }

}  // namespace

void bind_walks(nb::module_& module) {
    nb::class_<HeldDeal>(module, "Deal")
        .def(
            "__init__",
            [](HeldDeal* self, std::shared_ptr<const Scorer> high,
               std::shared_ptr<const Scorer> low, const std::vector<nb::bytes>& hands,
               const nb::bytes& board, const nb::bytes& dead) {
                std::vector<Cards> known;
                for (const nb::bytes& hand : hands) known.push_back(bytes_of(hand));
                new (self) HeldDeal(Scorers(std::move(high), std::move(low)), known,
                                    bytes_of(board), bytes_of(dead));
            },
            "high"_a, "low"_a.none(), "hands"_a, "board"_a, "dead"_a)
        .def("work",
             [](const HeldDeal& self, bool ordered) { return Walker(self.deal, ordered).work(); })
        .def(
            "count_by_classes",
            [](const HeldDeal& self, const std::vector<Score>& bands, bool ordered, int threads,
               nb::handle progress) {
                return counts_of(without_gil(threads, progress, [&](Job& job) {
                    return count_by_classes(self.deal, bands, ordered, job);
                }));
            },
            "bands"_a, "ordered"_a, "threads"_a, "progress"_a.none())
        .def(
            "count_by_dealing",
            [](const HeldDeal& self, const std::vector<Score>& bands, int threads,
               nb::handle progress) {
                return counts_of(without_gil(threads, progress, [&](Job& job) {
                    return count_by_dealing(self.deal, bands, job);
                }));
            },
            "bands"_a, "threads"_a, "progress"_a.none())
        .def(
            "extreme",
            [](const HeldDeal& self, bool highest, Score order_from, Score order_to,
               nb::handle progress) {
                const Extreme best = without_gil(1, progress, [&](Job& job) {
                    return find_extreme(self.deal, highest, order_from, order_to, job);
                });
                return std::make_pair(best.score, nb::bytes(best.own.data(), best.own.size()));
            },
            "highest"_a, "order_from"_a, "order_to"_a, "progress"_a.none());

    nb::class_<Shares>(module, "Shares")
        .def_prop_ro("seats",
                     [](const Shares& self) {
                         std::vector<std::tuple<double, double, double, double>> seats;
                         for (const Shares::Seat& seat : self.seats)
                             seats.emplace_back(seat.equity, seat.win, seat.tie, seat.square);
                         return seats;
                     })
        .def_ro("weight", &Shares::weight)
        .def_ro("deals", &Shares::deals)
        .def_ro("attempts", &Shares::attempts)
        .def_ro("by_combo", &Shares::by_combo);

    nb::class_<HeldContest>(module, "Contest")
        .def("__init__",
             [](HeldContest* self, const HeldDeal& deal, const Ranges& ranges) {
                 new (self) HeldContest{deal.scorers, contest_of(deal, ranges)};
             })
        .def("matchups_work", [](const HeldContest& self,
                                 double enough) { return matchups_work(self.contest, enough); })
        .def("sweep_work", [](const HeldContest& self) { return sweep_work(self.contest); })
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
            [](const HeldContest& self, u64 trials, u64 seed, bool track_all, int threads,
               nb::handle progress) {
                return without_gil(threads, progress, [&](Job& job) {
                    return sample(self.contest, trials, seed, track_all, job);
                });
            },
            "trials"_a, "seed"_a, "track_all"_a, "threads"_a, "progress"_a.none());
}

}  // namespace hr
