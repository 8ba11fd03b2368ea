#include "rows/row_worker.hpp"

#include "rows/range_scan.hpp"
#include "walk/boards.hpp"

namespace hr {
namespace {

constexpr size_t MOST_TOOLS = 64;
// From this many cards to come, finding the suits that are alike pays for itself.
constexpr int WORTH_SYMMETRY = 3;

}  // namespace

RowWorker::Tools& RowWorker::tools(const RowPlan& plan) {
    if (last_.first == &plan) return *last_.second;
    if (tools_.size() > MOST_TOOLS) tools_.clear();
    last_ = {&plan, &tools_[&plan]};
    return *last_.second;
}

void RowWorker::solve(const RowPlan& plan, u64 number, const Walker::Share& share,
                      double* results) {
    const u64 seed = question_.trials ? mix(mix(question_.seed) + number) : 0;
    const Summary& summary = question_.summary;
    if (summary.is_equity()) return find_shares(plan, seed, share, results);
    Deal& deal = row.deal;
    const bool sampled = question_.trials && deal.shown < deal.board;
    Walker::Share part = share;
    part.span /= sampled ? double(question_.trials) : ways_to_finish(deal, deal.shown);
    std::fill(sums_.begin(), sums_.end(), 0.0);
    u32 boards = 0;
    const auto read_board = [&](double ways) {
        double shares[2];
        find_shares(plan, seed, part, shares);
        if (!std::isnan(shares[0])) summary.add(sums_.data(), 1, ways, shares[0], 1);
        part.before += part.span;
        if (++boards % 64 == 0) part.report(0);
    };
    if (sampled)
        each_sampled_finish(seed, read_board);
    else
        each_finish(deal, read_board);
    summary.finish(sums_.data(), 1, results);
}

template <class Visit>
void RowWorker::each_sampled_finish(u64 seed, Visit&& visit) {
    Deal& deal = row.deal;
    const int to_come = deal.board - deal.shown;
    Cards stock = deal.stock();
    u8 cards[MAX_ROW];
    for (u64 trial = 0; trial < question_.trials; trial++) {
        for (int c = 0; c < to_come; c++) {
            const size_t dealt = deal.deck().unlimited ? 0 : size_t(c);
            std::swap(stock[dealt], stock[dealt + mix(seed++) % (stock.size() - dealt)]);
            deal.take(cards[c] = stock[dealt]);
        }
        deal.show(cards, to_come);
        visit(1);
        deal.shown -= to_come;
        for (int c = 0; c < to_come; c++) deal.put_back(cards[c]);
    }
}

void RowWorker::find_shares(const RowPlan& plan, u64 seed, const Walker::Share& share,
                            double* shares) {
    const Deal& deal = row.deal;
    if (deal.seats < 2) {
        shares[0] = 1;
        return;
    }
    switch (plan.method) {
        case RowPlan::Method::WALK:
            return walk(tools(plan), share, shares);
        case RowPlan::Method::PAIRS: {
            std::unique_ptr<Pick>& pick = tools(plan).pick;
            if (!pick && deal.shown < deal.board)
                pick = std::make_unique<Pick>(deal.deck(), deal.left, deal.board - deal.shown);
            shares[0] = plan.pairs->strength(deal, pick.get());
            return;
        }
        case RowPlan::Method::SCAN:
            shares[0] =
                scan_range(deal, *question_.range, [&](double done) { share.report(done); });
            return;
        default:
            return solve_contest(plan.method == RowPlan::Method::SAMPLE, seed, share, shares);
    }
}

void RowWorker::walk(Tools& tools, const Walker::Share& share, double* shares) {
    Deal& deal = row.deal;
    if (!deal.to_come()) {
        const Outcome outcome = outcome_of(deal);
        for (int seat = 0; seat < deal.seats; seat++)
            shares[seat] = double(Parts::of(outcome, deal.seats, seat).all) / POT;
        return;
    }
    if (!tools.walker) {
        tools.walker = std::make_unique<Walker>(deal, deal.ordered);
        tools.outcomes = std::make_unique<Outcomes>(deal);
    }
    tools.walker->reset(deal);
    tools.walker->walk(*tools.outcomes, share,
                       deal.to_come() < WORTH_SYMMETRY ? Symmetry() : deal.symmetry());
    tools.outcomes->pay_shares(shares);
}

void RowWorker::solve_contest(bool sampled, u64 seed, const Walker::Share& share,
                              double* shares) const {
    const Deal& deal = row.deal;
    const SeatHands none(size_t(deal.seats));
    SeatHands ranges = none;
    if (const Hands* range = question_.range.get()) {
        ranges.back() = std::make_shared<const Hands>(range->where([&](size_t i) {
            return ways_to_deal((*range)[i], range->size(), deal.left, deal.deck().unlimited) > 0;
        }));
        if (!ranges.back()->count()) {
            shares[0] = std::nan("");
            return;
        }
    }
    const Contest contest(deal, ranges);
    Job job = share.job->part(share.worker, share.before, share.span);
    const Shares found =
        sampled ? sample(contest, question_.trials, seed, none, job) : solve_matchups(contest, job);
    for (size_t seat = 0; seat < size_t(row.known_seats); seat++)
        shares[seat] = found.seats[seat].equity / found.seats[seat].deals;
}

}  // namespace hr
