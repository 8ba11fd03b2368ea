// Feeds integer arrays of any type and layout to the block scorer.
#pragma once
#include "core/job.hpp"
#include "score/scorer.hpp"

namespace hr {

struct IntArray {
    const u8* data = nullptr;
    size_t rows = 0, seats = 1, width = 0;
    ptrdiff_t row_stride = 0, seat_stride = 0, card_stride = 0;
    int item_size = 1;
    bool is_signed = false, swapped = false;

    // A number that is no byte becomes NO_CARD.
    void read(size_t first_row, int count, size_t seat, Column* columns) const;
};

constexpr i64 NO_BAD_ROW = -1;

// Each returns the first bad row. `out` holds 2 or 4 bytes for each row.
i64 score_rows(const Scorer& scorer, const IntArray& own, const IntArray& board, void* out,
               int out_size, Job& job);

// `active` and `out` hold a byte for each seat of each deal; `active` may be null.
i64 find_winners(const Scorer& scorer, const IntArray& hands, const IntArray& board,
                 const u8* active, bool one_deck, u8* out, Job& job);

}  // namespace hr
