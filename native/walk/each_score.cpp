#include "walk/each_score.hpp"

#include "walk/walker.hpp"

namespace hr {
namespace {

size_t score_count(const Deal& deal) {
    require(deal.seats == 1, "one seat is needed");
    return size_t(deal.high->classes->top) + 1;
}

struct WaysCounter {
    static constexpr bool BY_SCORES = true;

    explicit WaysCounter(size_t scores) : by_score(scores) {}

    void visit(const Deal& deal, u64 ways) {
        by_score[deal.high->score_valid_row(deal.row[0])] += ways;
    }

    template <class Ways>
    void add_block(const Score* const* columns, const Ways* ways, int count, u64 times) {
        for (int i = 0; i < count; i++) {
            // A pick that the deck cannot deal has no ways, and its score means nothing.
            if (ways[i]) by_score[columns[0][i]] += times * ways[i];
        }
    }

    std::vector<u64> by_score;
};

struct HandKeeper {
    static constexpr bool BY_SCORES = false;
    static constexpr u8 NONE_YET = 255;

    HandKeeper(const Deal& deal, const std::vector<u8>& wild)
        : wilds_in(score_count(deal), NONE_YET), hands(wilds_in.size() * deal.own, NO_CARD) {
        for (const u8 card : wild) is_wild[card] = true;
    }

    void visit(const Deal& deal, u64 ways) {
        if (!ways) return;
        const u8* row = deal.row[0];
        const size_t score = deal.high->score_valid_row(row);
        u8 wilds = 0;
        for (int i = 0; i < deal.own; i++) wilds += is_wild[row[i]];
        if (wilds >= wilds_in[score]) return;
        wilds_in[score] = wilds;
        std::copy_n(row, deal.own, &hands[score * deal.own]);
    }

    bool is_wild[256] = {};
    std::vector<u8> wilds_in;  // by score, in the hand kept
    std::vector<u8> hands;
};

}  // namespace

std::vector<u64> ways_by_score(const Deal& deal, bool ordered, Job& job) {
    const size_t scores = score_count(deal);
    PerWorker<WaysCounter> counters(job);
    walk_in_parts(deal, ordered, job,
                  [&](int worker) -> WaysCounter& { return counters.get(worker, scores); });
    std::vector<u64> total(scores);
    counters.each([&](const WaysCounter& counter) {
        for (size_t score = 0; score < scores; score++) total[score] += counter.by_score[score];
    });
    return total;
}

std::vector<u8> hand_of_each_score(const Deal& deal, bool ordered, const std::vector<u8>& wild,
                                   Job& job) {
    require(job.threads == 1, "threads would make the choice of hands vary");
    HandKeeper keeper(deal, wild);
    walk_in_parts(deal, ordered, job, [&](int) -> HandKeeper& { return keeper; });
    return std::move(keeper.hands);
}

}  // namespace hr
