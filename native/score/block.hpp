// Up to BLOCK rows of cards, held as columns.
#pragma once
#include "core/common.hpp"

namespace hr {

using Column = u8[BLOCK];

// Memory that the next block will use. It is fetched during the look-ups, a little at a time.
struct Upcoming {
    struct Rows {
        std::intptr_t first = 0;
        ptrdiff_t stride = 0;
    };
    Rows own, board, scores;

    HR_INLINE void fetch(int row) const {
        prefetch(nullptr, own.first + row * own.stride);
        prefetch(nullptr, board.first + row * board.stride);
        prefetch(nullptr, scores.first + row * scores.stride);
    }
};

struct Block {
    const u8* column[MAX_ROW];
    const Upcoming* upcoming = nullptr;

    static Block of(const Column* columns, int width) {
        Block block;
        for (int c = 0; c < width; c++) block.column[c] = columns[c];
        return block;
    }

    HR_INLINE void copy_row(int i, int width, u8* row) const {
        for (int c = 0; c < std::min(width, MAX_ROW); c++) row[c] = column[c][i];
    }
};

constexpr int whole_vectors(int count) { return (count + LANES - 1) / LANES * LANES; }

}  // namespace hr
