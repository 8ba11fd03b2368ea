// Equity from random deals. Each block has its own seed, and all sums are integers, so the number
// of threads cannot change the answer.
#include "equity/range_picker.hpp"

namespace hr {
namespace {

// A larger joined table would fall out of the second cache. But where ranges collide too often to
// be picked apart, as they do if only their lightest hands fit together, that is the lesser evil.
constexpr u64 MOST_JOINED = 1 << 17;
constexpr u64 MOST_JOINED_IF_CROWDED = 1 << 23;
constexpr u64 TRIALS_FOR_A_JOINED_ROW = 8;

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

    void add(const Column* cards, const u32* won, int count) {
        for (int i = 0; i < count; i++) {
            Sum& sum = sums_[index_of(cards, i)];
            sum.parts += won[i];
            sum.deals++;
        }
    }

    void merge(const HandTally& other) {
        for (size_t i = 0; i < sums_.size(); i++) {
            sums_[i].parts += other.sums_[i].parts;
            sums_[i].deals += other.sums_[i].deals;
        }
    }

    ByHand means(double whole_pot) const {
        ByHand result;
        for (size_t i = 0; i < hands_.count(); i++)
            if (sums_[i].deals)
                result.add(hands_[i], hands_.size(),
                           double(sums_[i].parts) / whole_pot / double(sums_[i].deals));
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

// What one seat wins over several boards, whose outcomes together are too many to count.
struct SeatTally {
    static constexpr int SPLIT = 22;  // squares are added up in two halves, which cannot overflow

    u64 deals = 0;
    u64 whole_pots = 0;
    u64 losses = 0;
    u64 parts = 0;
    u64 low_parts = 0;
    u64 upper_squares = 0;
    u64 lower_squares = 0;

    void add(const u32* won, int count, u32 whole_pot) {
        on_best_path([=] {
            u32 whole = 0;
            u32 nothing = 0;
            u32 sum = 0;
            u64 squares = 0;
            for (int i = 0; i < count; i++) {
                whole += won[i] == whole_pot;
                nothing += won[i] == 0;
                sum += won[i];
                squares += u64(won[i]) * won[i];
            }
            merge({u64(count), whole, nothing, sum, 0, squares >> SPLIT, squares % (1 << SPLIT)});
        });
    }
    void merge(const SeatTally& other) {
        deals += other.deals;
        whole_pots += other.whole_pots;
        losses += other.losses;
        parts += other.parts;
        low_parts += other.low_parts;
        upper_squares += other.upper_squares;
        lower_squares += other.lower_squares;
    }
    SeatSums sums(double whole_pot) const {
        SeatSums sums;
        sums.deals = double(deals);
        sums.equity = double(parts) / whole_pot;
        sums.square = (double(upper_squares) * (1 << SPLIT) + double(lower_squares)) /
                      (whole_pot * whole_pot);
        sums.win = double(whole_pots);
        sums.tie = double(deals - whole_pots - losses);
        sums.low = double(low_parts) / whole_pot;
        return sums;
    }
};

template <class Place>
class Sampler {
public:
    Sampler(const Contest& contest, const Dealer<Place>& dealer,
            const std::vector<PickTable>& tables, const SeatHands& tracked)
        : contest_(contest),
          deal_(contest.deal),
          dealer_(dealer),
          boards_(int(contest.other_boards.size()) + 1),
          outcomes_(deal_),
          ranges_(deal_, tables) {
        const int own = deal_.own;
        for (int seat = 0; seat < deal_.seats; seat++) {
            lay(cards_ + seat * own, deal_.row[seat], deal_.held[seat], after_range(seat));
            if (tracked[seat]) by_hand_[seat] = std::make_unique<HandTally>(*tracked[seat]);
            needs_parts_ |= tracked[seat] || boards_ > 1;
        }
        for (int seat = 0; seat < deal_.seats; seat++)
            lay(cards_ + seat * own + after_range(seat), nullptr, 0, own - after_range(seat));
        lay(board(0), deal_.row[0] + own, deal_.shown, deal_.board);
        for (int other = 1; other < boards_; other++) {
            const Cards& known = contest.other_boards[size_t(other - 1)];
            lay(board(other), known.data(), int(known.size()), deal_.board);
        }
    }

    void run_block(Random random, int count, const std::function<void()>& pause) {
        if (ranges_.width()) {
            ranges_.pick(random, count, open_.data(), pause);
            if (deal_.ordered) shuffle_picked(random, count);
            dealer_.find_places(open_.data(), ranges_.width(), places_);
        }
        dealer_.deal(random, places_, ranges_.width(), int(open_.size()), open_.data());
        for (int seat = 0; needs_parts_ && seat < deal_.seats; seat++)
            std::fill_n(won_[seat], count, 0);
        for (int index = 0; index < boards_; index++) settle_board(board(index), count);
        for (int seat = 0; seat < deal_.seats; seat++) {
            if (by_hand_[seat]) by_hand_[seat]->add(cards_ + seat * deal_.own, won_[seat], count);
            if (boards_ > 1) by_seat_[seat].add(won_[seat], count, POT * u32(boards_));
        }
    }

    void merge(const Sampler& other) {
        ranges_.attempts += other.ranges_.attempts;
        outcomes_.merge(other.outcomes_);
        for (int seat = 0; seat < deal_.seats; seat++) {
            if (by_hand_[seat]) by_hand_[seat]->merge(*other.by_hand_[seat]);
            by_seat_[seat].merge(other.by_seat_[seat]);
        }
    }

    Shares shares() {
        Shares shares(deal_.seats);
        outcomes_.pay(shares.seats.data());
        for (size_t seat = 0; seat < shares.seats.size(); seat++) {
            if (boards_ > 1) shares.seats[seat] = by_seat_[seat].sums(POT * u32(boards_));
            if (by_hand_[seat]) shares.by_hand[seat] = by_hand_[seat]->means(POT * u32(boards_));
        }
        shares.deals = shares.seats[0].deals;
        shares.attempts = double(ranges_.attempts);
        return shares;
    }

private:
    static constexpr int MOST_COLUMNS = (MAX_PLAYERS + MAX_BOARDS) * MAX_ROW;

    Column* board(int index) { return cards_ + deal_.seats * deal_.own + index * deal_.board; }
    // How many cards a seat has once its range is dealt.
    int after_range(int seat) const {
        return deal_.held[seat] + (contest_.ranges[seat] ? contest_.ranges[seat]->size() : 0);
    }

    // Of `size` columns, fills the first with the known cards, and leaves the rest to be dealt.
    void lay(Column* columns, const u8* known, int count, int size) {
        for (int c = 0; c < count; c++) std::memset(columns[c], known[c], BLOCK);
        for (int c = count; c < size; c++) open_.push_back(columns + c);
    }

    // A range says nothing of the order in which its cards come.
    void shuffle_picked(Random& random, int count) {
        for (int seat = 0; seat < deal_.seats; seat++) {
            Column* cards = cards_ + seat * deal_.own + deal_.held[seat];
            for (int c = 1; c < after_range(seat) - deal_.held[seat]; c++) {
                u8 other[BLOCK];
                random.fill_below(u16(c + 1), other);
                for (int i = 0; i < count; i++) std::swap(cards[c][i], cards[other[i]][i]);
            }
        }
    }

    void settle_board(const Column* shared, int count) {
        const int seats = deal_.seats;
        for (int half = 0; half < deal_.halves(); half++)
            for (int seat = 0; seat < seats; seat++)
                require(score_seat(deal_.half(half), cards_ + seat * deal_.own, shared, count,
                                   scores_[half * seats + seat]),
                        "dealt an impossible hand");
        Outcome outcomes[BLOCK];
        on_best_path([&outcomes, seats, count, scores = &scores_[0], low = bool(deal_.low)] {
            find_outcomes(scores, seats, low, count, outcomes);
        });
        if (boards_ == 1) outcomes_.add_all(outcomes, count, [](int) { return u64(1); });
        if (needs_parts_) add_parts(outcomes, count);
    }

    // Most pots go whole to one seat, and those are added up side by side.
    void add_parts(const Outcome* outcomes, int count) {
        on_best_path([outcomes, count, seats = deal_.seats, won = &won_[0]] {
            for (int seat = 0; seat < seats; seat++)
                for (int i = 0; i < count; i++) won[seat][i] += outcomes[i] == 1u << seat ? POT : 0;
        });
        for (int i = 0; i < count; i++) {
            const Outcome outcome = outcomes[i];
            if (!(outcome & (outcome - 1))) continue;
            each_winner(outcome, deal_.seats, [&](int seat) {
                const Parts parts = Parts::of(outcome, deal_.seats, seat);
                won_[seat][i] += parts.all;
                by_seat_[seat].low_parts += parts.low;
            });
        }
    }

    const Contest& contest_;
    const Deal& deal_;
    const Dealer<Place>& dealer_;
    const int boards_;
    Outcomes outcomes_;               // with one board
    SeatTally by_seat_[MAX_PLAYERS];  // with several
    std::unique_ptr<HandTally> by_hand_[MAX_PLAYERS];
    bool needs_parts_ = false;
    RangePicker ranges_;
    std::vector<Column*> open_;  // the columns to deal, those of ranges first
    alignas(32) Column cards_[MOST_COLUMNS];
    alignas(32) Place places_[MOST_COLUMNS][BLOCK];
    alignas(32) ScoreColumn scores_[2 * MAX_PLAYERS];
    u32 won_[MAX_PLAYERS][BLOCK];  // parts of the pot, if they are needed
};

template <class Place>
Shares sample_with(const Dealer<Place>& dealer, const Contest& contest,
                   const std::vector<PickTable>& tables, u64 trials, u64 seed,
                   const SeatHands& tracked, Job& job) {
    PerWorker<Sampler<Place>> samplers(job);
    job.run(size_t((trials + BLOCK - 1) / BLOCK), [&](int worker, size_t block) {
        const u64 first = u64(block) * BLOCK;
        const int count = int(std::min<u64>(BLOCK, trials - first));
        const auto report = [&] { job.report(worker, double(first) / double(trials)); };
        report();
        samplers.get(worker, contest, dealer, tables, tracked)
            .run_block(Random(seed, block), count, std::ref(report));
    });
    Sampler<Place>* all = nullptr;
    samplers.each([&](Sampler<Place>& part) {
        if (all)
            all->merge(part);
        else
            all = &part;
    });
    return all->shares();
}

}  // namespace

Shares sample(const Contest& contest, u64 trials, u64 seed, const SeatHands& tracked, Job& job) {
    const Deal& deal = contest.deal;
    require(trials >= 1 && trials <= u64(1) << 50, "bad number of trials");
    require(tracked.size() == size_t(deal.seats), "say for each seat which hands to track");
    for (const auto& hands : tracked)
        require(!hands || hands->size() <= deal.own, "tracked hands are of the wrong size");
    Shares shares(deal.seats);
    for (const u64 most :
         {std::min(MOST_JOINED, trials / TRIALS_FOR_A_JOINED_ROW), MOST_JOINED_IF_CROWDED}) {
        try {
            const std::vector<PickTable> tables = pick_tables(contest, most);
            Job attempt = job.part(0, 0, 1, job.threads);
            with_dealer(deal.stock(), deal.deck().unlimited, 0, [&](const auto& dealer) {
                shares = sample_with(dealer, contest, tables, trials, seed, tracked, attempt);
            });
            break;
        } catch (const Crowded&) {
            // If the second try fails too, shares with no deals say so.
        }
    }
    return shares;
}

}  // namespace hr
