// The walker's visitor for equity: who wins each deal, and what that is worth to each seat.
#pragma once
#include "score/deals.hpp"
#include "walk/deal.hpp"

namespace hr {

// One seat's sums over deals.
struct SeatSums {
    double equity = 0;  // its share of the pot
    double square = 0;  // of that share
    double win = 0;     // deals in which it takes the whole pot, and so scoops
    double tie = 0;     // deals in which it takes a part
    double high = 0;    // the part of `equity` won by the high hand, which takes all if no low does
    double low = 0;     // the rest of `equity`
};

// Counts deals by who wins them: a bit for each seat, and above them as many for the low half.
class Outcomes {
public:
    static constexpr bool BY_SCORES = true;

    Outcomes(int seats, bool low)
        : seats_(seats), low_(low), counts_(size_t(1) << (low ? 2 * seats : seats)) {}

    template <class Ways>
    HR_INLINE void add_block(const Score* const* scores, const Ways* ways, int count, u64 times) {
        if (seats_ == 2 && !low_) return add_heads_up(scores[0], scores[1], ways, count, times);
        u32 leaders[BLOCK], lows[BLOCK];
        mark_leaders(scores, seats_, count, leaders);
        if (low_) {
            mark_leaders(scores + seats_, seats_, count, lows);
            for (int i = 0; i < count; i++) leaders[i] |= lows[i] << seats_;
        }
        u64* counts = counts_.data();
        for (int i = 0; i < count; i++) counts[leaders[i]] += times * ways[i];
    }

    void add(u32 outcome) { counts_[outcome]++; }

    void visit(const Deal& deal, u64 ways) {
        auto lead = [&](const Scorer& scorer) {
            Score scores[MAX_PLAYERS], best = 1;
            for (int seat = 0; seat < seats_; seat++)
                best = std::max(best, scores[seat] = scorer.score_valid_row(deal.row[seat]));
            u32 leaders = 0;
            for (int seat = 0; seat < seats_; seat++) leaders |= u32(scores[seat] == best) << seat;
            return leaders;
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
    double take(SeatSums* seats);

private:
    // Three plain sums, which vectorise.
    template <class Ways>
    HR_INLINE void add_heads_up(const Score* a, const Score* b, const Ways* ways, int count,
                                u64 times) {
        Ways first = 0, second = 0, all = 0;
        for (int i = 0; i < count; i++) {
            first += ways[i] & (0 - Ways(a[i] > b[i]));
            second += ways[i] & (0 - Ways(b[i] > a[i]));
            all += ways[i];
        }
        counts_[1] += times * first;
        counts_[2] += times * second;
        counts_[3] += times * (all - first - second);
    }

    int seats_;
    bool low_;
    std::vector<u64> counts_;
};

}  // namespace hr
