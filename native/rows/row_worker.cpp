#include "rows/row_worker.hpp"

#include <limits>

#include "rows/range_scan.hpp"

namespace hr {
namespace {

constexpr size_t MOST_SHAPES = 64;
// From this many cards to come, finding the suits that are alike pays for itself.
constexpr int WORTH_TWINS = 3;

int cards_to_come(const Deal& deal) {
    int missing = deal.board - deal.shown;
    for (int seat = 0; seat < deal.seats; seat++) missing += deal.own - deal.held[seat];
    return missing;
}

// The walker's visitor. Unlike `Outcomes`, it has no table to clear after each row.
class Winnings {
public:
    static constexpr bool BY_SCORES = true;

    explicit Winnings(const Deal& deal) : seats_(deal.seats), low_(deal.low) {}

    template <class Ways>
    HR_INLINE void add_block(const Score* const* scores, const Ways* ways, int count, u64 times) {
        if (seats_ == 2 && !low_) return add_heads_up(scores[0], scores[1], ways, count, times);
        u32 highs[BLOCK];
        u32 lows[BLOCK];
        mark_leaders(scores, seats_, count, highs);
        if (low_) mark_leaders(scores + seats_, seats_, count, lows);
        for (int i = 0; i < count; i++) {
            const u64 all = times * ways[i];
            award(highs[i], all);
            award(low_ && lows[i] ? lows[i] : highs[i], all);
            deals_ += all;
        }
    }

    void visit(const Deal& deal, u64 ways) {
        Score scores[2 * MAX_PLAYERS];
        const Score* columns[2 * MAX_PLAYERS] = {};
        for (int half = 0, at = 0; half < deal.halves(); half++)
            for (int seat = 0; seat < seats_; seat++, at++) {
                scores[at] = deal.half(half).score_valid_row(deal.row[seat]);
                columns[at] = scores + at;
            }
        add_block(columns, &ways, 1, 1);
    }

    double share(int seat) const {
        double halves = double(halves_[0][seat]);
        for (int others = 1; others < seats_; others++)
            if (halves_[others][seat]) halves += double(halves_[others][seat]) / (others + 1);
        return halves / (2 * double(deals_));
    }

private:
    HR_INLINE void award(u32 winners, u64 ways) {
        if (!winners) return;
        u64* halves = halves_[winners & (winners - 1) ? count_bits(winners) - 1 : 0];
        for (; winners; winners &= winners - 1) halves[lowest_bit(winners)] += ways;
    }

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
        halves_[0][0] += times * (u64(all) + first - second);
        halves_[0][1] += times * (u64(all) + second - first);
        deals_ += times * all;
    }

    const int seats_;
    const bool low_;
    u64 deals_ = 0;
    u64 halves_[MAX_PLAYERS][MAX_PLAYERS] = {};  // of pots, by how many others share them, and seat
};

// Runs `work(job)` on a job of one thread, which stops when the one outside it does.
template <class Work>
Shares within(const Walker::Share& share, Work&& work) {
    // A job would take the other's signal to stop for its own, and carry on. So it is wrapped.
    struct Interrupted {
        std::exception_ptr cause;
    };
    Job inner(1, [&](double done) {
        try {
            share.job->report(share.worker, share.done_before + share.done_by_this * done);
        } catch (...) {
            throw Interrupted{std::current_exception()};
        }
    });
    try {
        return work(inner);
    } catch (const Interrupted& interrupted) {
        std::rethrow_exception(interrupted.cause);
    }
}

// Any one hand stands for those of the range.
double matchup_work(Deal deal) {
    const Cards stock = deal.stock();
    for (int c = 0; c < deal.own; c++) deal.take(deal.row[1][c] = stock[size_t(c) % stock.size()]);
    deal.held[1] = deal.own;
    double work = 300 + Walker(deal, order_counts(deal)).work();
    for (int n = 2; order_counts(deal) && n <= deal.own; n++) work *= n;
    return work;
}

}  // namespace

RowMethod method_for(const RowQuestion& question, const Deal& deal) {
    if (deal.seats < 2) return RowMethod::UNOPPOSED;
    if (!cards_to_come(deal)) return RowMethod::SHOWDOWN;
    if (question.trials) return RowMethod::SAMPLE;
    if (question.range) return can_scan(deal) ? RowMethod::SCAN : RowMethod::MATCHUPS;
    return question.pairs && deal.held[0] == 2 ? RowMethod::PAIRS : RowMethod::WALK;
}

double row_work(const RowQuestion& question, const Deal& deal) {
    const double scoring = deal.seats * (deal.high->cost() + (deal.low ? deal.low->cost() : 0));
    const double hands = question.range ? double(question.range->count()) : 0;
    switch (method_for(question, deal)) {
        case RowMethod::SAMPLE:
            return 5000 + 10 * hands + double(question.trials) * scoring;
        case RowMethod::PAIRS:
            return question.pairs->work(deal);
        case RowMethod::SCAN:
            return scan_work(deal, *question.range);
        case RowMethod::MATCHUPS:
            return hands * matchup_work(deal);
        case RowMethod::WALK:
            return 100 + Walker(deal, order_counts(deal)).work();
        default:
            return 50 + scoring;
    }
}

RowWorker::Tools& RowWorker::tools() {
    if (last_tools_ && last_shape_ == row.shape()) return *last_tools_;
    if (tools_.size() > MOST_SHAPES) tools_.clear();
    const auto [found, is_new] = tools_.try_emplace(row.shape());
    Tools& tools = found->second;
    last_tools_ = &tools;
    last_shape_ = row.shape();
    if (!is_new) return tools;
    const Deal& deal = row.deal;
    tools.method = method_for(question_, deal);
    if (tools.method == RowMethod::WALK)
        tools.walker = std::make_unique<Walker>(deal, order_counts(deal));
    if (tools.method == RowMethod::PAIRS && deal.shown < deal.board)
        tools.draw = std::make_unique<Draw>(deal.deck(), deal.left, deal.board - deal.shown);
    return tools;
}

void RowWorker::solve(u64 number, const Walker::Share& share, double* shares) {
    Tools& kept = tools();
    switch (kept.method) {
        case RowMethod::UNOPPOSED:
            shares[0] = 1;
            return;
        case RowMethod::SHOWDOWN:
            return showdown(shares);
        case RowMethod::WALK:
            return walk(*kept.walker, share, shares);
        case RowMethod::PAIRS:
            shares[0] = question_.pairs->strength(row.deal, kept.draw.get());
            return;
        case RowMethod::SCAN:
            shares[0] = scan_range(row.deal, *question_.range,
                                   [&] { share.job->report(share.worker, share.done_before); });
            return;
        case RowMethod::SAMPLE:
        case RowMethod::MATCHUPS:
            return solve_contest(number, share, shares);
    }
}

void RowWorker::showdown(double* shares) const {
    Winnings winnings(row.deal);
    winnings.visit(row.deal, 1);
    for (int seat = 0; seat < row.known_seats; seat++) shares[seat] = winnings.share(seat);
}

void RowWorker::walk(Walker& walker, const Walker::Share& share, double* shares) {
    Winnings winnings(row.deal);
    walker.reset(row.deal);
    walker.walk(winnings, share, cards_to_come(row.deal) < WORTH_TWINS ? Twins() : walker.twins());
    for (int seat = 0; seat < row.known_seats; seat++) shares[seat] = winnings.share(seat);
}

void RowWorker::solve_contest(u64 number, const Walker::Share& share, double* shares) const {
    const Deal& deal = row.deal;
    const SeatHands none(size_t(deal.seats));
    SeatHands ranges = none;
    if (const Hands* range = question_.range.get()) {
        ranges.back() = std::make_shared<const Hands>(range->where([&](size_t i) {
            return ways_to_deal((*range)[i], deal.own, deal.left, deal.deck().unlimited) > 0;
        }));
        if (!ranges.back()->count()) {
            shares[0] = std::numeric_limits<double>::quiet_NaN();
            return;
        }
    }
    const Contest contest(deal, ranges);
    const Shares found = within(share, [&](Job& job) {
        if (!question_.trials) return solve_matchups(contest, job);
        return sample(contest, question_.trials, mix(mix(question_.seed) + number), none, job);
    });
    for (int seat = 0; seat < row.known_seats; seat++)
        shares[seat] = found.seats[size_t(seat)].equity / found.weight;
}

}  // namespace hr
