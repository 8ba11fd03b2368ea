#include "text/mixed_block.hpp"

namespace hr {

void MixedBlock::score_pool(Pool& pool) {
    const DealSize& size = *pool.size;
    const int width = size.own + size.board;
    for (int first = 0; first < pool.rows; first += BLOCK) {
        const int count = std::min(BLOCK, pool.rows - first);
        alignas(32) Column columns[MAX_ROW];
        with_stages([&](auto stages) {
            stages.to_columns(pool.cards + first * width, width, width, whole_vectors(count),
                              columns);
        });
        const Block block = Block::of(columns, width);
        for (int half = 0; half < size.halves; half++) {
            size.scorer(half).score_block(block, count, pool.scores[half] + first);
        }
    }
}

void MixedBlock::score() {
    for (const auto& pool : pools_) score_pool(*pool);
    for (ScoredLine* deal = deals_; deal < deals_ + count_; deal++) {
        if (deal->kind != Kind::DEAL) continue;
        Score signs = 0;
        for (int half = 0; half < deal->size().halves; half++) {
            const Score* scores = deal->pool->scores[half] + deal->first_row;
            Score best = 1;  // a score of 0 cannot win
            u32 leaders = 0;
            for (int hand = 0; hand < deal->hand_count; hand++) {
                const Score score = scores[hand];
                leaders = (leaders & (0 - u32(best >= score))) | u32(score >= best) << hand;
                best = std::max(best, score);
                signs |= score;
            }
            deal->leading[half] = leaders;
        }
        if (signs < 0) deal->kind = Kind::DECLINED;
    }
}

void MixedBlock::clear() {
    for (const auto& pool : pools_) pool->rows = 0;
    count_ = 0;
    hand_count_ = 0;
    scratch = scratch_space_;
}

}  // namespace hr
