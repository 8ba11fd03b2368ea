// Each seat's share of the pot over all the ways to finish a deal, by three methods.
#pragma once
#include <tuple>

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

    bool ordered() const { return deal.high->classes->positional() || (deal.low && deal.low->classes->positional()); }
};

// Sums over deals, each times its weight.
struct Shares {
    struct Seat {
        double equity = 0, win = 0, tie = 0, square = 0;
    };
    using ComboShare = std::tuple<u8, u8, double>;

    std::vector<Seat> seats;
    double weight = 0, deals = 0;
    std::vector<std::vector<ComboShare>> by_combo;  // the equity with each, where it is tracked
    double attempts = 0;                            // at drawing from the ranges, when sampling

    explicit Shares(int count) : seats(count), by_combo(count) {}
};

// Counts deals by who wins them: a bit for each seat, and above them as many for the low half.
class Outcomes {
public:
    static constexpr bool BY_SCORES = true;
    static constexpr int MOST_SEATS = MAX_PLAYERS;

    Outcomes(int seats, bool low) : seats_(seats), counts_(size_t(1) << (low ? 2 * seats : seats)) {}

    template <int SEATS> static HR_INLINE u32 leaders(const Score* scores, int seats = SEATS) {
        Score best = 1;
        for (int seat = 0; seat < seats; seat++) best = std::max(best, scores[seat]);
        u32 who = 0;
        for (int seat = 0; seat < seats; seat++) who |= u32(scores[seat] == best) << seat;
        return who;
    }

    template <int SEATS> HR_INLINE void add(const Score* scores, u64 ways) { counts_[leaders<SEATS>(scores)] += ways; }
    void add(u32 outcome) { counts_[outcome]++; }

    void visit(const Deal& deal, u64 ways) {
        auto lead = [&](const Scorer& scorer) {
            Score scores[MAX_PLAYERS];
            for (int seat = 0; seat < seats_; seat++) scores[seat] = scorer.score_valid_row(deal.row[seat]);
            return leaders<0>(scores, seats_);
        };
        counts_[lead(*deal.high) | (deal.low ? lead(*deal.low) << seats_ : 0)] += ways;
    }

    // In parts of POT, which any number of seats can split either half of.
    static constexpr u32 POT = 5040;
    static u32 parts_won(u32 outcome, int seats, int seat) {
        const u32 high = outcome & ((1u << seats) - 1), low = outcome >> seats;
        const u32 from_high = high >> seat & 1 ? (low ? POT / 2 : POT) / u32(count_bits(high)) : 0;
        return from_high + (low >> seat & 1 ? POT / 2 / u32(count_bits(low)) : 0);
    }

    void merge(const Outcomes& other);
    // Returns the number of deals, and starts again from none.
    double take(Shares::Seat* seats);

private:
    int seats_;
    std::vector<u64> counts_;
};

// Walks each matchup of the ranges once, up to renaming suits. The work is in nanoseconds, roughly;
// it is 0 if the ranges cannot be dealt together, and counting stops once it passes `enough`.
double matchups_work(const Contest& contest, double enough);
Shares solve_matchups(const Contest& contest, Job& job);

// For two ranges: on each board, sorts their combinations by score, and sweeps up them.
double sweep_work(const Contest& contest);
Shares solve_by_sweep(const Contest& contest, Job& job);

// Gives no deals if the ranges collide too often to be drawn. `track_all` tracks the combinations of every seat.
Shares sample(const Contest& contest, u64 trials, u64 seed, bool track_all, Job& job);

}  // namespace hr
