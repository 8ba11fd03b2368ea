#include "equity/payouts.hpp"

#include <utility>

namespace hr {
namespace {

// Settles a few deals side by side, if no pot of theirs is split. A seat then takes all the chips
// within its reach, less those within reach of a better hand, so no list of pots is needed.
template <class Amount>
class OutrightWins {
public:
    static constexpr size_t MOST_SEATS = 16;
    static constexpr int DEALS = 32;

    // `scores` is by seat, and these deals start at `at`. It marks those that it leaves unsettled.
    HR_INLINE void settle(const ScoreColumn* scores, int at, size_t seats, int count,
                          const Amount* put_in, Amount* paid, u8* unsettled) {
        ByDeal most = {}, called = {}, most_live = {};
        for (size_t seat = 0; seat < seats; seat++) {
            for (int i = 0; i < count; i++)
                stake_[seat][i] = Number(smaller(put_in[size_t(i) * seats + seat], TOO_MUCH));
            for (int i = 0; i < DEALS; i++) {
                const Number its = stake_[seat][i];
                called[i] = larger(called[i], smaller(most[i], its));
                most[i] = larger(most[i], its);
                most_live[i] = larger(most_live[i], only_if(scores[seat][at + i] > 0, its));
            }
        }
        // Whoever put in most of those still in also reaches what folded seats put in above that.
        for (size_t seat = 0; seat < seats; seat++) {
            ByDeal level, sum = {};
            for (int i = 0; i < DEALS; i++)
                level[i] = stake_[seat][i] >= most_live[i] ? called[i] : stake_[seat][i];
            for (size_t other = 0; other < seats; other++)
                for (int i = 0; i < DEALS; i++) sum[i] += smaller(stake_[other][i], level[i]);
            for (int i = 0; i < DEALS; i++) reach_[seat][i] = sum[i];
        }
        int splits[DEALS] = {}, live[DEALS] = {};
        for (size_t seat = 0; seat < seats; seat++) {
            const Score* mine = scores[seat] + at;
            ByDeal taken = {}, result;
            int equals[DEALS] = {};  // the seat itself is one
            for (size_t other = 0; other < seats; other++) {
                const Score* theirs = scores[other] + at;
                for (int i = 0; i < DEALS; i++) {
                    equals[i] += theirs[i] == mine[i];
                    taken[i] = larger(taken[i], only_if(theirs[i] > mine[i], reach_[other][i]));
                }
            }
            for (int i = 0; i < DEALS; i++) {
                const Number won = larger(reach_[seat][i], taken[i]) - taken[i];
                const Number uncalled = larger(stake_[seat][i], called[i]) - called[i];
                splits[i] += int(won > 0) & int(equals[i] > 1);
                live[i] += mine[i] > 0;
                result[i] = won + uncalled;
            }
            for (int i = 0; i < count; i++) paid[size_t(i) * seats + seat] = Amount(result[i]);
        }
        for (int i = 0; i < count; i++)
            unsettled[i] =
                u8(int(splits[i] > 0) | int(!live[i]) | int(most[i] >= Number(TOO_MUCH)));
    }

private:
    // Chips fit in 32 bits, eight deals to a vector. Larger stakes are left unsettled.
    static constexpr bool CHIPS = std::is_integral_v<Amount>;
    using Number = std::conditional_t<CHIPS, u32, double>;
    using ByDeal = Number[DEALS];
    static constexpr Amount TOO_MUCH = Amount(CHIPS ? UINT32_MAX / MOST_SEATS : 1e305);

    // Unlike std::max and a choice, these are sure to vectorise.
    template <class T>
    static HR_INLINE T larger(T a, T b) {
        return a > b ? a : b;
    }
    template <class T>
    static HR_INLINE T smaller(T a, T b) {
        return a < b ? a : b;
    }
    static HR_INLINE Number only_if(bool holds, Number number) {
        return Number(int(holds)) * number;
    }

    ByDeal stake_[MOST_SEATS] = {};
    ByDeal reach_[MOST_SEATS] = {};
};

// Settles a block of deals at a time. A seat that is out has the score 0.
template <class Amount>
class Cashier {
public:
    Cashier(const Scorers& scorers, const DealArrays& deals, const Chips<Amount>& chips)
        : block_(deals, *scorers.high, scorers.low.get()),
          scores_(block_.scores()),
          has_low_(bool(scorers.low)),
          chips_(chips),
          seats_(deals.hands.seats),
          matched_(seats_),
          by_stake_(seats_) {}

    // Returns the first bad deal, or -1.
    int settle(size_t first, int count) {
        int bad = block_.read(first, count);
        if (bad >= 0) count = bad;
        u8 unsettled[BLOCK];
        std::memset(unsettled, 1, BLOCK);
        std::memset(chips_.has_odd_chips + first, 0, size_t(count));
        on_best_path([&] {
            const bool may_be_outright = !has_low_ && seats_ <= Outright::MOST_SEATS;
            for (int at = 0; at < count && may_be_outright; at += Outright::DEALS) {
                const size_t place = (first + size_t(at)) * seats_;
                outright_.settle(scores_, at, seats_, std::min(Outright::DEALS, count - at),
                                 chips_.put_in + place, chips_.paid + place, unsettled + at);
            }
            for (int i = 0; i < count; i++)
                if (unsettled[i] && !settle_pot_by_pot(first + size_t(i), i)) {
                    bad = i;
                    return;
                }
        });
        return bad;
    }

private:
    using Outright = OutrightWins<Amount>;

    // False if no seat is in.
    bool settle_pot_by_pot(size_t deal, int i) {
        const Amount* put_in = chips_.put_in + deal * seats_;
        Amount* paid = chips_.paid + deal * seats_;
        Amount most = 0;
        Amount called = 0;
        for (size_t seat = 0; seat < seats_; seat++) {
            called = std::max(called, std::min(most, put_in[seat]));
            most = std::max(most, put_in[seat]);
        }
        for (size_t seat = 0; seat < seats_; seat++) {
            matched_[seat] = std::min(put_in[seat], called);
            paid[seat] = put_in[seat] - matched_[seat];
        }
        sort_by_stake();
        for (int half = 0; half < 2; half++) {
            winners_[half].clear();
            best_[half] = 1;
        }
        // From the last side pot down to the main pot, more and more seats are eligible.
        Amount pot = 0;
        Amount level = 0;  // what the seats of this pot put in, at the least
        for (size_t place = 0; place < seats_; place++) {
            const size_t seat = by_stake_[place];
            if (scores_[seat][i]) {
                if (matched_[seat] < level) pay_pot(std::exchange(pot, 0), deal);
                level = matched_[seat];
                for (size_t half = 0; half < (has_low_ ? 2u : 1u); half++)
                    compete(half, seat, scores_[half * seats_ + seat][i]);
            }
            const Amount next = place + 1 < seats_ ? matched_[by_stake_[place + 1]] : 0;
            pot += (matched_[seat] - next) * Amount(place + 1);
        }
        if (winners_[0].empty()) return false;
        pay_pot(pot, deal);
        return true;
    }

    // From the largest. Counting has no branch to mispredict, as a sort has.
    void sort_by_stake() {
        const size_t seats = seats_;
        const Amount* matched = matched_.data();
        for (size_t seat = 0; seat < seats; seat++) {
            size_t place = 0;
            for (size_t other = 0; other < seats; other++)
                place += size_t(matched[other] > matched[seat]) +
                         (size_t(matched[other] == matched[seat]) & size_t(other < seat));
            by_stake_[place] = seat;
        }
    }

    // Keeps the winners in the order of their seats.
    void compete(size_t half, size_t seat, Score score) {
        if (score < best_[half]) return;
        std::vector<size_t>& winners = winners_[half];
        if (score > best_[half]) winners.clear();
        winners.insert(std::upper_bound(winners.begin(), winners.end(), seat), seat);
        best_[half] = score;
    }

    // Odd chips go to the high half, and then to the first seats.
    void pay_pot(Amount pot, size_t deal) {
        const bool halved = !winners_[1].empty() && winners_[1] != winners_[0];
        const Amount amounts[] = {halved ? pot - pot / 2 : pot, pot / 2};
        for (int half = 0; half <= int(halved); half++) {
            const Amount count = Amount(winners_[half].size());
            const Amount each = count > 1 ? amounts[half] / count : amounts[half];
            Amount odd = std::is_integral_v<Amount> ? amounts[half] - each * count : 0;
            chips_.has_odd_chips[deal] |= odd > 0;
            for (const size_t seat : winners_[half])
                chips_.paid[deal * seats_ + seat] += each + (odd-- > 0);
        }
    }

    ScoredDeals block_;
    const ScoreColumn* const scores_;
    const bool has_low_;
    const Chips<Amount>& chips_;
    const size_t seats_;
    Outright outright_;
    std::vector<Amount> matched_;  // what each seat put in, as far as another matched it
    std::vector<size_t> by_stake_;
    std::vector<size_t> winners_[2];  // of each half, among the seats so far
    Score best_[2] = {};
};

template <class Amount>
i64 settle_all(const Scorers& scorers, const DealArrays& deals, const Chips<Amount>& chips,
               Job& job) {
    PerWorker<Cashier<Amount>> cashiers(job);
    const double cost = scorers.high->cost() * double(deals.hands.seats);
    return first_bad_row(deals.hands.rows, cost, job, [&](int worker, size_t first, int count) {
        return cashiers.get(worker, scorers, deals, chips).settle(first, count);
    });
}

}  // namespace

i64 pay_showdowns(const Scorers& scorers, const DealArrays& deals, const Chips<i64>& chips,
                  Job& job) {
    return settle_all(scorers, deals, chips, job);
}

i64 pay_showdowns(const Scorers& scorers, const DealArrays& deals, const Chips<double>& chips,
                  Job& job) {
    return settle_all(scorers, deals, chips, job);
}

}  // namespace hr
