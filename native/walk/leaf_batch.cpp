#include "walk/leaf_batch.hpp"

namespace hr {

void LeafBatch::score(const Deal& deal, int count, const Score** columns) {
    with_stages([&](auto stages) {
        stages.to_columns(rows_[0].card, sizeof(Row), cards_, whole_vectors(count), picked_);
    });
    for (int seat = 0; seat < deal.seats; seat++) {
        const bool picks = seat_ < 0 || seat == seat_;
        if (picks) seat_rows_.lay_known(deal, seat, seat_ < 0, cards_, count);
        for (int half = 0; half < deal.halves(); half++) {
            Score* scores = scores_[half * deal.seats + seat];
            columns[half * deal.seats + seat] = scores;
            if (picks)
                deal.half(half).score_valid_block(
                    seat_rows_.with_picked([&](int c) { return picked_[c]; }), count, scores);
            else
                std::fill_n(scores, count, deal.half(half).score_valid_row(deal.row[seat]));
        }
    }
}

}  // namespace hr
