#include "equity/equity.hpp"

#include "bindings/held_deal.hpp"
#include "bindings/support.hpp"

namespace hr {
namespace {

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

}  // namespace

void bind_equity(nb::module_& module) {
    nb::class_<Shares>(module, "Shares")
        .def_prop_ro("seats",
                     [](const Shares& self) {
                         std::vector<std::tuple<double, double, double, double>> seats;
                         for (const SeatSums& seat : self.seats)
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
