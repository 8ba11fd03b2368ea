// How a pot is shared. Every method of equity takes it from here.
#pragma once
#include "score/deals.hpp"
#include "walk/deal.hpp"

namespace hr {

// One seat's sums over some deals.
struct SeatSums {
    double deals = 0;
    double equity = 0;  // its share of the pot
    double square = 0;  // of that share
    double win = 0;     // deals in which it takes the whole pot, and so scoops
    double tie = 0;     // deals in which it takes a part
    double low = 0;     // the part of `equity` won by the low hand

    // For deals in which the seat takes this share.
    void add(double ways, double share, double low_share = 0) {
        deals += ways;
        equity += ways * share;
        square += ways * share * share;
        low += ways * low_share;
        if (share > 0) (share == 1 ? win : tie) += ways;
    }

    // For deals between two hands, with no low half.
    static SeatSums heads_up(double won, double tied, double lost) {
        return {won + tied + lost, won + tied / 2, won + tied / 4, won, tied, 0};
    }

    SeatSums operator*(double by) const {
        return {deals * by, equity * by, square * by, win * by, tie * by, low * by};
    }
    SeatSums operator+(const SeatSums& o) const {
        return {deals + o.deals, equity + o.equity, square + o.square,
                win + o.win,     tie + o.tie,       low + o.low};
    }
};

// Between two hands: the halves of the pot that mine takes, in a form that vectorises.
template <class Number>
HR_INLINE Number halves_won(Number mine, Number theirs) {
    return Number((mine > theirs) + (mine >= theirs));
}

// The same in quarters, where the low hands share half the pot. A low score of 0 is no low.
HR_INLINE int quarters_won(Score high, Score their_high, Score low, Score their_low) {
    const int by_high = halves_won(high, their_high);
    return by_high + (low | their_low ? halves_won(low, their_low) : by_high);
}

// Who wins a deal: a bit for each seat with the best high hand, and above those as many for the
// low.
using Outcome = u32;

template <class Visit>
HR_INLINE void each_winner(Outcome outcome, int seats, Visit&& visit) {
    const u32 either_half = (outcome | outcome >> seats) & ((1u << seats) - 1);
    for (u32 winners = either_half; winners; winners &= winners - 1) visit(lowest_bit(winners));
}

// The parts of one board's pot. Any number of seats can share either half of it.
constexpr u32 POT = 5040;

// What a seat takes, in those parts.
struct Parts {
    u32 all;
    u32 low;

    static HR_INLINE Parts of(Outcome outcome, int seats, int seat) {
        const u32 highs = outcome & ((1u << seats) - 1);
        const u32 lows = outcome >> seats;
        const auto share = [seat](u32 amount, u32 winners) {
            if (!(winners >> seat & 1)) return 0u;
            return winners & (winners - 1) ? amount / u32(count_bits(winners)) : amount;
        };
        const u32 low = share(POT / 2, lows);
        return {share(lows ? POT / 2 : POT, highs) + low, low};
    }
    Parts operator+(Parts other) const { return {all + other.all, low + other.low}; }
};

// What each seat has taken on some boards, which have an equal part of the pot each.
struct Winnings {
    Parts of[MAX_PLAYERS] = {};
    int boards = 0;

    Winnings after(Outcome outcome, int seats) const;
};

// The outcome of a deal that is whole.
Outcome outcome_of(const Deal& deal);

// The same for a block of deals. `scores` has a column for each seat, and then as many for the low.
template <class Scores>
HR_INLINE void find_outcomes(Scores scores, int seats, bool low, int count, Outcome* outcomes) {
    mark_leaders(scores, seats, count, outcomes);
    if (!low) return;
    u32 lows[BLOCK];
    mark_leaders(scores + seats, seats, count, lows);
    for (int i = 0; i < count; i++) outcomes[i] |= lows[i] << seats;
}

// Counts deals by their outcome. It is the walker's visitor for equity.
class Outcomes {
public:
    static constexpr bool BY_SCORES = true;

    explicit Outcomes(const Deal& deal);

    void add(Outcome outcome, u64 ways) {
        if (!counts_[outcome] && ways && is_large()) occurring_.push_back(outcome);
        counts_[outcome] += ways;
    }
    void visit(const Deal& deal, u64 ways) { add(outcome_of(deal), ways); }

    template <class WaysAt>
    HR_INLINE void add_all(const Outcome* outcomes, int count, WaysAt ways_at) {
        u64* counts = counts_.data();
        if (is_large())
            for (int i = 0; i < count; i++) add(outcomes[i], ways_at(i));
        else
            for (int i = 0; i < count; i++) counts[outcomes[i]] += ways_at(i);
    }

    template <class Ways>
    HR_INLINE void add_block(const Score* const* scores, const Ways* ways, int count, u64 times) {
        if (seats_ == 2 && !low_) return add_heads_up(scores[0], scores[1], ways, count, times);
        Outcome outcomes[BLOCK];
        find_outcomes(scores, seats_, low_, count, outcomes);
        add_all(outcomes, count, [=](int i) { return times * ways[i]; });
    }

    void merge(const Outcomes& other);
    // Adds to each seat's sums, and starts again from no deals. The deals counted were of the last
    // board, if there are `earlier` ones.
    void pay(SeatSums* seats, const Winnings& earlier = {});
    // The same where only each seat's mean share is wanted.
    void pay_shares(double* shares);

private:
    template <class Visit>
    void take_each(Visit&& visit);

    // A large table lists the outcomes that occur, so that paying need not search it.
    bool is_large() const { return counts_.size() > 64; }

    // Three plain sums, which vectorise.
    template <class Ways>
    HR_INLINE void add_heads_up(const Score* a, const Score* b, const Ways* ways, int count,
                                u64 times) {
        Ways first = 0;
        Ways second = 0;
        Ways all = 0;
        for (int i = 0; i < count; i++) {
            first += ways[i] & (0 - Ways(a[i] > b[i]));
            second += ways[i] & (0 - Ways(b[i] > a[i]));
            all += ways[i];
        }
        counts_[0b01] += times * first;
        counts_[0b10] += times * second;
        counts_[0b11] += times * (all - first - second);
    }

    int seats_;
    bool low_;
    std::vector<u64> counts_;
    std::vector<Outcome> occurring_;  // in a small table, all of them
};

}  // namespace hr
