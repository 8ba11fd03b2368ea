// Each seat's share of the pot over all the ways to finish a deal, by three methods.
#pragma once
#include <tuple>

#include "walk/outcomes.hpp"
#include "walk/walker.hpp"

namespace hr {

struct Combo {
    u8 first, second;
    double weight;
};

// A seat with combinations holds one of them, and no known cards.
struct Contest {
    Contest(const Deal& deal, std::vector<std::vector<Combo>> ranges);

    Deal deal;
    std::vector<std::vector<Combo>> ranges;

    bool ordered() const {
        return deal.high->classes->positional() || (deal.low && deal.low->classes->positional());
    }
};

// Sums over deals, each times its weight.
struct Shares {
    using ComboShare = std::tuple<u8, u8, double>;

    std::vector<SeatSums> seats;
    double weight = 0, deals = 0;
    std::vector<std::vector<ComboShare>> by_combo;  // the equity with each, where it is tracked
    double attempts = 0;                            // at drawing from the ranges, when sampling

    explicit Shares(int count) : seats(count), by_combo(count) {}
};

// Walks each matchup of the ranges once, up to renaming suits. The work is in nanoseconds, roughly;
// it is 0 if the ranges cannot be dealt together, and counting stops once it passes `enough`.
double matchups_work(const Contest& contest, double enough);
Shares solve_matchups(const Contest& contest, Job& job);

// For two ranges: on each board, sorts their combinations by score, and sweeps up them.
double sweep_work(const Contest& contest);
Shares solve_by_sweep(const Contest& contest, Job& job);

// Gives no deals if the ranges collide too often to be drawn. `track_all` tracks the combinations
// of every seat.
Shares sample(const Contest& contest, u64 trials, u64 seed, bool track_all, Job& job);

}  // namespace hr
