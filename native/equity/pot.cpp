#include "equity/pot.hpp"

namespace hr {

Winnings Winnings::after(Outcome outcome, int seats) const {
    Winnings more = *this;
    for (int seat = 0; seat < seats; seat++)
        more.of[seat] = of[seat] + Parts::of(outcome, seats, seat);
    more.boards++;
    return more;
}

Outcome outcome_of(const Deal& deal) {
    Outcome outcome = 0;
    for (int half = 0; half < deal.halves(); half++) {
        Score best = 1;
        u32 leaders = 0;
        for (int seat = 0; seat < deal.seats; seat++) {
            const Score score = deal.half(half).score_valid_row(deal.row[seat]);
            leaders = (score > best ? 0 : leaders) | u32(score >= best) << seat;
            best = std::max(best, score);
        }
        outcome |= leaders << half * deal.seats;
    }
    return outcome;
}

Outcomes::Outcomes(const Deal& deal)
    : seats_(deal.seats), low_(deal.low), counts_(size_t(1) << deal.halves() * deal.seats) {
    for (Outcome outcome = 0; !is_large() && outcome < counts_.size(); outcome++)
        occurring_.push_back(outcome);
}

void Outcomes::merge(const Outcomes& other) {
    for (const Outcome outcome : other.occurring_) add(outcome, other.counts_[outcome]);
}

// In rising order, so that the rounding does not depend on which came first.
template <class Visit>
void Outcomes::take_each(Visit&& visit) {
    if (is_large()) std::sort(occurring_.begin(), occurring_.end());
    for (const Outcome outcome : occurring_)
        if (counts_[outcome]) visit(outcome, double(std::exchange(counts_[outcome], 0)));
    if (is_large()) occurring_.clear();
}

void Outcomes::pay(SeatSums* seats, const Winnings& earlier) {
    const double whole = POT * u32(earlier.boards + 1);
    take_each([&](Outcome outcome, double ways) {
        for (int seat = 0; seat < seats_; seat++) {
            const Parts parts = earlier.of[seat] + Parts::of(outcome, seats_, seat);
            if (parts.all)
                seats[seat].add(ways, parts.all / whole, parts.low / whole);
            else
                seats[seat].deals += ways;
        }
    });
}

void Outcomes::pay_shares(double* shares) {
    double parts[MAX_PLAYERS] = {};
    double deals = 0;
    take_each([&](Outcome outcome, double ways) {
        deals += ways;
        each_winner(outcome, seats_,
                    [&](int seat) { parts[seat] += ways * Parts::of(outcome, seats_, seat).all; });
    });
    for (int seat = 0; seat < seats_; seat++) shares[seat] = parts[seat] / (deals * POT);
}

}  // namespace hr
