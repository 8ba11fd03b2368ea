#include "walk/outcomes.hpp"

namespace hr {

void Outcomes::merge(const Outcomes& other) {
    for (size_t outcome = 0; outcome < counts_.size(); outcome++)
        counts_[outcome] += other.counts_[outcome];
}

double Outcomes::take(SeatSums* seats) {
    double deals = 0;
    std::fill_n(seats, seats_, SeatSums{});
    for (u32 outcome = 0; outcome < counts_.size(); outcome++) {
        if (!counts_[outcome]) continue;
        const double ways = double(counts_[outcome]);
        deals += ways;
        counts_[outcome] = 0;
        const u32 lows = outcome >> seats_;
        for (int seat = 0; seat < seats_; seat++) {
            const u32 parts = parts_won(outcome, seats_, seat);
            if (!parts) continue;
            const u32 low_parts = lows >> seat & 1 ? POT / 2 / u32(count_bits(lows)) : 0;
            const double share = double(parts) / POT;
            SeatSums& sums = seats[seat];
            sums.equity += ways * share;
            sums.square += ways * share * share;
            sums.high += ways * (double(parts - low_parts) / POT);
            sums.low += ways * (double(low_parts) / POT);
            (parts == POT ? sums.win : sums.tie) += ways;
        }
    }
    return deals;
}

}  // namespace hr
