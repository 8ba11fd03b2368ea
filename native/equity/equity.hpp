// Each seat's share of the pot over all the ways to finish a deal. Python chooses the method.
#pragma once
#include "equity/hands.hpp"
#include "equity/pot.hpp"

namespace hr {

// For each seat, some hands or null.
using SeatHands = std::vector<std::shared_ptr<const Hands>>;

constexpr int MAX_BOARDS = 24;

// A question of equity: a deal, and the ranges of its seats. A seat with a range is dealt one of
// its hands, in any order, after its known cards. Whatever it then lacks comes at random.
struct Contest {
    // The known cards of the other boards must be gone from the deal already.
    Contest(const Deal& deal, SeatHands ranges, std::vector<Cards> other_boards = {});

    Deal deal;
    SeatHands ranges;
    std::vector<Cards> other_boards;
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

struct Shares {
    std::vector<SeatSums> seats;  // by weight, so only their ratios have a meaning
    double deals = 0;             // counted or sampled, with no regard to weight
    std::vector<ByHand> by_hand;
    double attempts = 0;  // at picking from the ranges, when sampling

    explicit Shares(int count) : seats(size_t(count)), by_hand(size_t(count)) {}
};

// A *matchup* gives each seat one hand of its range. This walks each of them once, up to suits.
// With other boards, every hand of a matchup must be whole.
Shares solve_matchups(const Contest& contest, Job& job);
// Roughly in nanoseconds, and 0 if the ranges cannot be dealt together. Counting stops once it
// passes `enough`.
double matchups_work(const Contest& contest, double enough);

// For two seats whose ranges make their hands whole: one sweep on each board.
Shares solve_by_sweep(const Contest& contest, Job& job);
// Roughly how many boards that takes.
double boards_to_sweep(const Contest& contest);

// Gives no deals if the ranges collide too often to be picked. `by_hand` is filled for the hands in
// `tracked`, which changes nothing else.
Shares sample(const Contest& contest, u64 trials, u64 seed, const SeatHands& tracked, Job& job);

}  // namespace hr
