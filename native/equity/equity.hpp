// Each seat's share of the pot over all the ways to finish a deal, by three methods.
#pragma once
#include "equity/hands.hpp"
#include "walk/outcomes.hpp"
#include "walk/walker.hpp"

namespace hr {

// For each seat, some hands or null.
using SeatHands = std::vector<std::shared_ptr<const Hands>>;

// A seat with a range holds one of its hands, in any order, and no known cards.
struct Contest {
    Contest(const Deal& deal, SeatHands ranges);

    Deal deal;
    SeatHands ranges;

    bool ordered() const {
        return deal.high->classes->positional() || (deal.low && deal.low->classes->positional());
    }
};

// One seat's equity with each hand that it was dealt.
struct ByHand {
    std::vector<u8> cards;
    std::vector<double> equity;

    void add(const u8* hand, int size, double share) {
        cards.insert(cards.end(), hand, hand + size);
        equity.push_back(share);
    }
};

// Sums over deals, each times its weight.
struct Shares {
    std::vector<SeatSums> seats;
    double weight = 0;
    double deals = 0;
    std::vector<ByHand> by_hand;
    double attempts = 0;  // at drawing from the ranges, when sampling

    explicit Shares(int count) : seats(count), by_hand(count) {}
};

// Walks each matchup of the ranges once, up to renaming suits. The work is in nanoseconds, roughly;
// it is 0 if the ranges cannot be dealt together, and counting stops once it passes `enough`.
double matchups_work(const Contest& contest, double enough);
Shares solve_matchups(const Contest& contest, Job& job);

// For two ranges of two cards: on each board, sorts their hands by score, and sweeps up them.
double sweep_work(const Contest& contest);
Shares solve_by_sweep(const Contest& contest, Job& job);

// Gives no deals if the ranges collide too often to be drawn. `by_hand` is filled for the hands in
// `tracked`, which changes nothing else.
Shares sample(const Contest& contest, u64 trials, u64 seed, const SeatHands& tracked, Job& job);

}  // namespace hr
