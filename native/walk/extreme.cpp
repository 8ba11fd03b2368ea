#include "walk/extreme.hpp"

namespace hr {
namespace {

struct Searcher {
    static constexpr bool BY_SCORES = false;

    Job& job;
    int held;
    bool highest;
    Score order_from, order_to;
    Extreme best;
    u32 orders = 0;

    void visit(const Deal& deal, u64) {
        const Score score = consider(deal, deal.row[0]);
        if (score < order_from || score > order_to) return;
        u8 row[MAX_ROW];
        std::copy_n(deal.row[0], MAX_ROW, row);
        each_order(row + held, deal.own - held, [&](u64) {
            consider(deal, row);
            if (++orders % 1024 == 0) job.report_again();  // one pick can have billions of orders
        });
    }

    Score consider(const Deal& deal, const u8* row) {
        const Score score = deal.high->score_valid_row(row);
        if (best.own.empty() || (highest ? score > best.score : score < best.score))
            best = {score, Cards(row, row + deal.own)};
        return score;
    }
};

}  // namespace

// On one thread, so that the first among equals is always the same.
Extreme find_extreme(const Deal& deal, bool highest, Score order_from, Score order_to, Job& job) {
    require(deal.seats == 1 && deal.shown == deal.board, "only own cards are picked");
    Searcher searcher{job, deal.held[0], highest, order_from, order_to, {}};
    Walker walker(deal, false);
    walker.walk(searcher, {&job}, deal.symmetry());
    return searcher.best;
}

}  // namespace hr
