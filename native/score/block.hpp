// Up to BLOCK rows of cards, held as columns.
#pragma once
#include "core/common.hpp"

namespace hr {

using Column = u8[BLOCK];

struct Block {
    const u8* column[MAX_ROW];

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
