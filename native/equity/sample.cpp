// Equity from random deals. Each block has its own seed, and all sums are integers, so the number
// of threads cannot change the answer.
#include "equity/equity.hpp"
#include "score/dealer.hpp"
#include "score/deals.hpp"

namespace hr {
namespace {

// A block that needs more attempts than this is given up: about one in 100,000 must succeed.
constexpr u64 MOST_ATTEMPTS = 100'000 * u64(BLOCK);
struct Crowded {};

// Picks a combination by its weight, in constant time (Walker's alias method).
class Picker {
public:
    struct Choice {
        u16 place[2], copies[2];  // where each card's copies start in the stock
    };

    Picker(const std::vector<Combo>& range, const Deal& deal, const Cards& stock)
        : cells_(range.size()) {
        std::vector<double> mass;
        double total = 0;
        auto place = [&](u8 card) {
            return u16(std::lower_bound(stock.begin(), stock.end(), card) - stock.begin());
        };
        for (size_t i = 0; i < range.size(); i++) {
            const u8 a = range[i].first, b = range[i].second;
            cells_[i].choice[0] =
                cells_[i].choice[1] = {{place(a), place(b)}, {deal.left[a], deal.left[b]}};
            // Two copies of one card are drawn in either order.
            mass.push_back(range[i].weight * deal.left[a] * deal.left[b] / (a == b ? 2 : 1));
            total += mass.back();
        }
        std::vector<size_t> light, heavy;
        for (size_t i = 0; i < mass.size(); i++)
            ((mass[i] *= double(mass.size()) / total) < 1 ? light : heavy).push_back(i);
        while (!light.empty() && !heavy.empty()) {
            const size_t small = light.back(), large = heavy.back();
            light.pop_back();
            cells_[small].keep = u32(std::max(0.0, mass[small]) * 4294967296.0),
            cells_[small].choice[1] = cells_[large].choice[0];
            if ((mass[large] -= 1 - mass[small]) < 1) heavy.pop_back(), light.push_back(large);
        }
    }

    HR_INLINE const Choice& pick(u64 bits) const {
        const Cell& cell = cells_[(bits >> 32) * cells_.size() >> 32];
        return cell.choice[u32(bits) >= cell.keep];
    }

private:
    struct Cell {
        u32 keep = 0;
        Choice choice[2];
    };
    std::vector<Cell> cells_;
};

template <class Place>
class Sampler {
public:
    Outcomes outcomes;
    u64 attempts = 0;
    struct PairSum {
        u64 parts = 0, deals = 0;
    };
    std::vector<std::vector<PairSum>> by_pair;  // [seat][higher card * span + lower card]
    const size_t span;

    Sampler(const Contest& contest, const Dealer<Place>& dealer, const std::vector<Picker>& pickers,
            bool track_all)
        : outcomes(contest.deal.seats, contest.deal.low),
          by_pair(contest.deal.seats),
          span(size_t(contest.deal.deck().cards.back()) + 1),
          deal_(contest.deal),
          dealer_(dealer),
          pickers_(pickers),
          used_at_(contest.deal.stock().size()) {
        const int seats = deal_.seats, own = deal_.own;
        for (int seat = 0; seat < seats; seat++) {
            if (!contest.ranges[seat].empty())
                open_.push_back(cards_ + 2 * seat), open_.push_back(cards_ + 2 * seat + 1);
            if (own == 2 && (track_all || !contest.ranges[seat].empty()))
                by_pair[seat].resize(span * span);
        }
        auto lay = [&](Column* columns, const u8* known, int count, int size) {
            for (int c = 0; c < size; c++)
                if (c < count)
                    std::memset(columns[c], known[c], BLOCK);
                else
                    open_.push_back(columns + c);
        };
        for (int seat = 0; seat < seats; seat++)
            if (contest.ranges[seat].empty())
                lay(cards_ + seat * own, deal_.row[seat], deal_.held[seat], own);
        lay(cards_ + seats * own, deal_.row[0] + own, deal_.shown, deal_.board);
    }

    void run_block(Random random, int count) {
        if (!pickers_.empty()) draw_from_ranges(random, count);
        dealer_.deal(random, places_, 2 * int(pickers_.size()), int(open_.size()), open_.data());
        const int seats = deal_.seats, own = deal_.own;
        u32 outcome[BLOCK], low[BLOCK];
        auto find = [&](const Scorer& scorer, u32* leaders) {
            for (int seat = 0; seat < seats; seat++)
                require(score_seat(scorer, cards_ + seat * own, cards_ + seats * own, count,
                                   scores_[seat]),
                        "dealt an impossible hand");
            find_leaders(scores_, seats, count, leaders);
        };
        find(*deal_.high, outcome);
        if (deal_.low) {
            find(*deal_.low, low);
            for (int i = 0; i < count; i++) outcome[i] |= low[i] << seats;
        }
        for (int i = 0; i < count; i++) outcomes.add(outcome[i]);
        for (int seat = 0; seat < seats; seat++) {
            if (by_pair[seat].empty()) continue;
            for (int i = 0; i < count; i++) {
                const u8 a = cards_[2 * seat][i], b = cards_[2 * seat + 1][i];
                PairSum& sum = by_pair[seat][std::max(a, b) * span + std::min(a, b)];
                const bool outright = !(outcome[i] & (outcome[i] - 1));
                sum.parts += outright ? (outcome[i] >> seat & 1) * Outcomes::POT
                                      : Outcomes::parts_won(outcome[i], seats, seat);
                sum.deals++;
            }
        }
    }

private:
    // On any collision every seat draws again. Redrawing only the seat that collided would favour
    // the earlier ones.
    void draw_from_ranges(Random& random, int count) {
        const bool single = deal_.deck().single, finite = !deal_.deck().unlimited;
        const u64 limit = attempts + MOST_ATTEMPTS;
        for (int i = 0; i < count;) {
            const u64 attempt = ++attempts;
            if (attempt > limit) throw Crowded{};
            bool collided = false;
            for (size_t seat = 0; seat < pickers_.size(); seat++) {
                const Picker::Choice& choice = pickers_[seat].pick(random.next());
                for (int c = 0; c < 2; c++) {
                    const size_t place =
                        choice.place[c] +
                        (single ? 0 : (random.next() >> 16) * choice.copies[c] >> 48);
                    collided |= finite & (used_at_[place] == attempt);
                    used_at_[place] = attempt, places_[2 * seat + c][i] = Place(place);
                }
            }
            i += !collided;
        }
        for (size_t c = 0; c < 2 * pickers_.size(); c++)
            std::fill(places_[c] + count, places_[c] + BLOCK, places_[c][0]);
    }

    const Deal& deal_;
    const Dealer<Place>& dealer_;
    const std::vector<Picker>& pickers_;
    std::vector<u64> used_at_;
    std::vector<Column*> open_;  // the columns to deal, those of ranges first
    alignas(32) Column cards_[MAX_PLAYERS * MAX_ROW];
    alignas(32) Place places_[MAX_PLAYERS * MAX_ROW][BLOCK];
    alignas(32) ScoreColumn scores_[MAX_PLAYERS];
};

template <class Place>
Shares sample_with(const Dealer<Place>& dealer, const Contest& contest, u64 trials, u64 seed,
                   bool track_all, Job& job) {
    const Deal& deal = contest.deal;
    std::vector<Picker> pickers;
    for (const auto& range : contest.ranges)
        if (!range.empty()) pickers.emplace_back(range, deal, deal.stock());
    Shares shares(deal.seats);
    PerWorker<Sampler<Place>> samplers(job);
    try {
        job.run(size_t((trials + BLOCK - 1) / BLOCK), [&](int worker, size_t block) {
            const u64 first = u64(block) * BLOCK;
            samplers.get(worker, contest, dealer, pickers, track_all)
                .run_block(Random(seed, block), int(std::min<u64>(BLOCK, trials - first)));
            job.report(worker, double(first) / double(trials));
        });
    } catch (const Crowded&) {
        return shares;
    }
    Sampler<Place>* all = nullptr;
    samplers.each([&](Sampler<Place>& part) {
        shares.attempts += double(part.attempts);
        if (!all) return void(all = &part);
        all->outcomes.merge(part.outcomes);
        for (int seat = 0; seat < deal.seats; seat++)
            for (size_t pair = 0; pair < part.by_pair[seat].size(); pair++) {
                all->by_pair[seat][pair].parts += part.by_pair[seat][pair].parts;
                all->by_pair[seat][pair].deals += part.by_pair[seat][pair].deals;
            }
    });
    shares.weight = shares.deals = all->outcomes.take(shares.seats.data());
    for (int seat = 0; seat < deal.seats; seat++)
        for (size_t pair = 0; pair < all->by_pair[seat].size(); pair++) {
            const auto& sum = all->by_pair[seat][pair];
            if (sum.deals)
                shares.by_combo[seat].emplace_back(
                    u8(pair / all->span), u8(pair % all->span),
                    double(sum.parts) / Outcomes::POT / double(sum.deals));
        }
    return shares;
}

}  // namespace

Shares sample(const Contest& contest, u64 trials, u64 seed, bool track_all, Job& job) {
    require(trials >= 1 && trials <= u64(1) << 50, "bad number of trials");
    Shares shares(contest.deal.seats);
    with_dealer(contest.deal.stock(), contest.deal.deck().unlimited, 0, [&](const auto& dealer) {
        shares = sample_with(dealer, contest, trials, seed, track_all, job);
    });
    return shares;
}

}  // namespace hr
