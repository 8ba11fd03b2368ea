#include "equity/payouts.hpp"

#include <utility>

namespace hr {
namespace {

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
          columns_(new Amounts[3 * seats_]),
          matched_(seats_),
          by_stake_(seats_) {}

    // Returns the first bad deal, or -1.
    int settle(size_t first, int count) {
        const int bad = block_.read(first, count);
        if (bad >= 0) count = bad;
        u8 unsettled[BLOCK];
        std::memset(unsettled, 1, BLOCK);
        for (int at = 0; at < count && !has_low_ && seats_ <= 16; at += STEP)
            on_best_path(
                [&] { settle_outright(first, at, std::min(STEP, count - at), unsettled + at); });
        for (int i = 0; i < count; i++) {
            chips_.has_odd_chips[first + size_t(i)] = false;
            if (unsettled[i] && !settle_pot_by_pot(first + size_t(i), i)) return i;
        }
        return bad;
    }

private:
    static constexpr int STEP = 64;
    using Amounts = double[STEP];

    // Where no pot is split, a seat takes all the chips within its reach, less those within reach
    // of a better hand. That needs no list of pots, so many deals go side by side, in doubles.
    HR_INLINE void settle_outright(size_t first, int at, int count, u8* unsettled) {
        const size_t seats = seats_;
        const Amount* put_in = chips_.put_in + (first + size_t(at)) * seats;
        Amounts* __restrict stake = columns_.get();
        Amounts* __restrict score = stake + seats;
        Amounts* __restrict reach = score + seats;
        Amounts most = {}, called = {}, most_live = {}, total = {}, split = {};
        for (size_t seat = 0; seat < seats; seat++) {
            for (int i = 0; i < count; i++)
                stake[seat][i] = double(put_in[size_t(i) * seats + seat]);
            std::fill(stake[seat] + count, stake[seat] + STEP, 0);
            for (int i = 0; i < STEP; i++) score[seat][i] = scores_[seat][at + i];
            for (int i = 0; i < STEP; i++) {
                const double its = stake[seat][i];
                called[i] = larger(called[i], smaller(most[i], its));
                most[i] = larger(most[i], its);
                most_live[i] = larger(most_live[i], score[seat][i] > 0 ? its : 0);
                total[i] += its;
            }
        }
        // The seat that put in most of those still in also reaches what folded seats put in above
        // it.
        for (size_t seat = 0; seat < seats; seat++) {
            Amounts level, sum = {};
            for (int i = 0; i < STEP; i++)
                level[i] = stake[seat][i] >= most_live[i] ? called[i] : stake[seat][i];
            for (size_t other = 0; other < seats; other++)
                for (int i = 0; i < STEP; i++) sum[i] += smaller(stake[other][i], level[i]);
            std::copy_n(sum, STEP, reach[seat]);
        }
        Amounts best = {};
        for (size_t seat = 0; seat < seats; seat++) {
            Amounts taken = {}, paid;
            int equals[STEP] = {};
            const Score* mine = scores_[seat] + at;
            for (size_t other = 0; other < seats; other++) {
                if (other == seat) continue;
                const Score* theirs = scores_[other] + at;
                for (int i = 0; i < STEP; i++) equals[i] += theirs[i] == mine[i];
                for (int i = 0; i < STEP; i++) {
                    // A mask, because a choice between doubles would not vectorise here.
                    const u64 bits =
                        load<u64>(&reach[other][i]) & (0 - u64(score[other][i] > score[seat][i]));
                    taken[i] = larger(taken[i], load<double>(&bits));
                }
            }
            for (int i = 0; i < STEP; i++) {
                const double won = larger(0, reach[seat][i] - taken[i]);
                split[i] += won * equals[i];
                best[i] = larger(best[i], score[seat][i]);
                paid[i] = won + larger(0, stake[seat][i] - called[i]);
            }
            Amount* to = chips_.paid + (first + size_t(at)) * seats + seat;
            for (int i = 0; i < count; i++) to[size_t(i) * seats] = Amount(smaller(paid[i], MOST));
        }
        for (int i = 0; i < STEP; i++)
            unsettled[i] = (split[i] > 0) | (best[i] == 0) | (total[i] >= MOST);
    }

    // Up to here, doubles hold every whole number.
    static constexpr double MOST = 0x1p53;
    static HR_INLINE double larger(double a, double b) { return a > b ? a : b; }
    static HR_INLINE double smaller(double a, double b) { return a < b ? a : b; }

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
        for (size_t seat = 0; seat < seats_; seat++) {
            size_t place = 0;
            for (size_t other = 0; other < seats_; other++)
                place += (matched_[other] > matched_[seat]) |
                         ((matched_[other] == matched_[seat]) & (other < seat));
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
    const std::unique_ptr<Amounts[]> columns_;
    std::vector<Amount> matched_;  // what each seat put in, as far as another matched it
    std::vector<size_t> by_stake_;
    std::vector<size_t> winners_[2];  // of each half, among the seats so far
    Score best_[2] = {};
};

}  // namespace

template <class Amount>
i64 pay_showdowns(const Scorers& scorers, const DealArrays& deals, const Chips<Amount>& chips,
                  Job& job) {
    PerWorker<Cashier<Amount>> cashiers(job);
    const double cost = scorers.high->cost() * double(deals.hands.seats);
    return first_bad_row(deals.hands.rows, cost, job, [&](int worker, size_t first, int count) {
        return cashiers.get(worker, scorers, deals, chips).settle(first, count);
    });
}

template i64 pay_showdowns(const Scorers&, const DealArrays&, const Chips<i64>&, Job&);
template i64 pay_showdowns(const Scorers&, const DealArrays&, const Chips<double>&, Job&);

}  // namespace hr
