// Equity from random deals. Each block has its own seed, and all sums are integers, so the number
// of threads cannot change the answer.
#include "equity/range_draw.hpp"
#include "score/deals.hpp"

namespace hr {
namespace {

// What one seat wins with each of some hands.
class HandTally {
public:
    explicit HandTally(const Hands& hands) : hands_(hands), sums_(hands.count() + 1) {
        if (hands.size() != 2) return;
        index_of_pair_.assign(65536, u32(hands.count()));
        for (size_t i = 0; i < hands.count(); i++) {
            index_of_pair_[size_t(hands[i][0]) << 8 | hands[i][1]] = u32(i);
            index_of_pair_[size_t(hands[i][1]) << 8 | hands[i][0]] = u32(i);
        }
    }

    void add(const Column* cards, const u32* outcomes, int count, int seats, int seat) {
        for (int i = 0; i < count; i++) {
            const u32 outcome = outcomes[i];
            const bool outright = !(outcome & (outcome - 1));
            Sum& sum = sums_[index_of(cards, i)];
            sum.parts += outright ? (outcome >> seat & 1) * Outcomes::POT
                                  : Outcomes::parts_won(outcome, seats, seat);
            sum.deals++;
        }
    }

    void merge(const HandTally& other) {
        for (size_t i = 0; i < sums_.size(); i++) {
            sums_[i].parts += other.sums_[i].parts;
            sums_[i].deals += other.sums_[i].deals;
        }
    }

    ByHand means() const {
        ByHand result;
        for (size_t i = 0; i < hands_.count(); i++)
            if (sums_[i].deals)
                result.add(hands_[i], hands_.size(),
                           double(sums_[i].parts) / Outcomes::POT / double(sums_[i].deals));
        return result;
    }

private:
    struct Sum {
        u64 parts = 0;
        u64 deals = 0;
    };

    // One past the last for a hand that is not tracked.
    HR_INLINE size_t index_of(const Column* cards, int row) const {
        if (hands_.size() == 2) return index_of_pair_[size_t(cards[0][row]) << 8 | cards[1][row]];
        u8 hand[MAX_ROW];
        for (int c = 0; c < hands_.size(); c++) {
            int place = c;
            for (; place && hand[place - 1] < cards[c][row]; place--) hand[place] = hand[place - 1];
            hand[place] = cards[c][row];
        }
        return std::min(hands_.find(hand), hands_.count());
    }

    const Hands& hands_;
    std::vector<Sum> sums_;
    std::vector<u32> index_of_pair_;
};

template <class Place>
class Sampler {
public:
    Outcomes outcomes;
    RangeDraw ranges;
    std::unique_ptr<HandTally> tallies[MAX_PLAYERS];

    Sampler(const Contest& contest, const Dealer<Place>& dealer,
            const std::vector<DrawTable>& tables, const SeatHands& tracked)
        : outcomes(contest.deal.seats, contest.deal.low),
          ranges(contest.deal, tables),
          deal_(contest.deal),
          dealer_(dealer),
          ordered_(contest.ordered()) {
        const int own = deal_.own;
        for (int seat = 0; seat < deal_.seats; seat++) {
            if (contest.ranges[seat]) lay(cards_ + seat * own, nullptr, 0, own);
            if (tracked[seat]) tallies[seat] = std::make_unique<HandTally>(*tracked[seat]);
        }
        for (int seat = 0; seat < deal_.seats; seat++)
            if (!contest.ranges[seat])
                lay(cards_ + seat * own, deal_.row[seat], deal_.held[seat], own);
        lay(cards_ + deal_.seats * own, deal_.row[0] + own, deal_.shown, deal_.board);
    }

    void run_block(Random random, int count, const std::function<void()>& pause) {
        if (ranges.width()) {
            ranges.draw(random, count, open_.data(), pause);
            if (ordered_) shuffle_drawn(random, count);
            dealer_.find_places(open_.data(), ranges.width(), places_);
        }
        dealer_.deal(random, places_, ranges.width(), int(open_.size()), open_.data());
        const int seats = deal_.seats;
        u32 outcome[BLOCK];
        find_winners(*deal_.high, count, outcome);
        if (deal_.low) {
            u32 low[BLOCK];
            find_winners(*deal_.low, count, low);
            for (int i = 0; i < count; i++) outcome[i] |= low[i] << seats;
        }
        for (int i = 0; i < count; i++) outcomes.add(outcome[i]);
        for (int seat = 0; seat < seats; seat++)
            if (tallies[seat])
                tallies[seat]->add(cards_ + seat * deal_.own, outcome, count, seats, seat);
    }

private:
    void lay(Column* columns, const u8* known, int count, int size) {
        for (int c = 0; c < count; c++) std::memset(columns[c], known[c], BLOCK);
        for (int c = count; c < size; c++) open_.push_back(columns + c);
    }

    // A range says nothing of the order in which its cards come.
    void shuffle_drawn(Random& random, int count) {
        for (int first = 0; first < ranges.width(); first += deal_.own)
            for (int c = 1; c < deal_.own; c++) {
                u8 other[BLOCK];
                random.fill_below(u16(c + 1), other);
                for (int i = 0; i < count; i++)
                    std::swap((*open_[first + c])[i], (*open_[first + other[i]])[i]);
            }
    }

    void find_winners(const Scorer& scorer, int count, u32* leaders) {
        const Column* board = cards_ + deal_.seats * deal_.own;
        for (int seat = 0; seat < deal_.seats; seat++)
            require(score_seat(scorer, cards_ + seat * deal_.own, board, count, scores_[seat]),
                    "dealt an impossible hand");
        find_leaders(scores_, deal_.seats, count, leaders);
    }

    const Deal& deal_;
    const Dealer<Place>& dealer_;
    const bool ordered_;
    std::vector<Column*> open_;  // the columns to deal, those of ranges first
    alignas(32) Column cards_[MAX_PLAYERS * MAX_ROW];
    alignas(32) Place places_[MAX_PLAYERS * MAX_ROW][BLOCK];
    alignas(32) ScoreColumn scores_[MAX_PLAYERS];
};

template <class Place>
Shares sample_with(const Dealer<Place>& dealer, const Contest& contest, u64 trials, u64 seed,
                   const SeatHands& tracked, Job& job) {
    const int seats = contest.deal.seats;
    const std::vector<DrawTable> tables = draw_tables(contest, trials);
    PerWorker<Sampler<Place>> samplers(job);
    job.run(size_t((trials + BLOCK - 1) / BLOCK), [&](int worker, size_t block) {
        const u64 first = u64(block) * BLOCK;
        const int count = int(std::min<u64>(BLOCK, trials - first));
        const auto report = [&] { job.report(worker, double(first) / double(trials)); };
        report();
        samplers.get(worker, contest, dealer, tables, tracked)
            .run_block(Random(seed, block), count, std::ref(report));
    });
    Shares shares(seats);
    Sampler<Place>* all = nullptr;
    samplers.each([&](Sampler<Place>& part) {
        shares.attempts += double(part.ranges.attempts);
        if (!all) {
            all = &part;
            return;
        }
        all->outcomes.merge(part.outcomes);
        for (int seat = 0; seat < seats; seat++)
            if (tracked[seat]) all->tallies[seat]->merge(*part.tallies[seat]);
    });
    shares.weight = shares.deals = all->outcomes.take(shares.seats.data());
    for (int seat = 0; seat < seats; seat++)
        if (tracked[seat]) shares.by_hand[seat] = all->tallies[seat]->means();
    return shares;
}

}  // namespace

Shares sample(const Contest& contest, u64 trials, u64 seed, const SeatHands& tracked, Job& job) {
    const Deal& deal = contest.deal;
    require(trials >= 1 && trials <= u64(1) << 50, "bad number of trials");
    require(tracked.size() == size_t(deal.seats), "say for each seat which hands to track");
    for (const auto& hands : tracked)
        require(!hands || hands->size() == deal.own, "tracked hands are of the wrong size");
    Shares shares(deal.seats);
    try {
        with_dealer(deal.stock(), deal.deck().unlimited, 0, [&](const auto& dealer) {
            shares = sample_with(dealer, contest, trials, seed, tracked, job);
        });
    } catch (const Crowded&) {
        // No deals say so.
    }
    return shares;
}

}  // namespace hr
