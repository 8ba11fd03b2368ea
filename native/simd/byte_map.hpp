// Any function of a byte, in a form that vector code applies one row of sixteen at a time.
#pragma once
#include "simd/backend.hpp"

namespace hr {

struct ByteMap {
    struct Rows {
        int first = 7, last = -1;  // outside them, all steps are zero
    };

    alignas(16) u8 to[256] = {};
    alignas(16) u8 steps[256] = {};  // each row, exclusive-ored with the one before in its half
    Rows lower, upper;
    bool ascii = true;  // all bytes from 128 up give zero

    void set(u8 from, u8 value) {
        const u8 change = to[from] ^ value;
        const int row = from / 16 % 8;
        to[from] = value;
        steps[from] ^= change;
        if (row < 7) steps[from + 16] ^= change;
        Rows& rows = from < 128 ? lower : upper;
        rows.first = std::min(rows.first, row);
        rows.last = std::max(rows.last, std::min(7, row + 1));
        ascii &= from < 128;
    }

    void apply(const u8* from, u8* out, int count) const;
};

template <Backend>
void map_column(const ByteMap& map, const u8* from, u8* out, int count);

inline void ByteMap::apply(const u8* from, u8* out, int count) const {
    on_backend([&](auto backend) { map_column<backend()>(*this, from, out, count); });
}

}  // namespace hr
