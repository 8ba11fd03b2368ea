// `Bytes`: 32 byte-wide lanes, on whichever back end this file is being compiled for.
//
// Only `*.simd.cpp` files include this, and each is compiled twice. A header declares
// `template <Backend> R f(...)`; the file defines it, and instantiates it for `BACKEND`; callers
// go through `on_backend`. Its helpers belong in an unnamed namespace, to keep the builds apart.
//
// plain.hpp says what each operation means.
#pragma once
#include "simd/backend.hpp"

#if defined(HR_VECTOR_BUILD) && defined(HR_X86)
#include "simd/avx2.hpp"
#elif defined(HR_VECTOR_BUILD) && defined(HR_ARM)
#include "simd/neon.hpp"
#else
#include "simd/plain.hpp"
#endif

#include "simd/byte_map.hpp"

namespace hr {

#ifdef HR_VECTOR_BUILD
constexpr Backend BACKEND = Backend::VECTOR;
#else
constexpr Backend BACKEND = Backend::PLAIN;
#endif

using simd::Bytes;

// Each row's step is applied to the bytes at or past that row: for those before it, the index
// has gone negative, and the shuffle gives zero.
template <int N>
HR_INLINE void add_map_rows(const u8* steps, ByteMap::Rows rows, const Bytes* bytes, Bytes* out) {
    Bytes index[N];
    const Bytes start = Bytes::splat(u8(16 * rows.first)), sixteen = Bytes::splat(16);
    for (int i = 0; i < N; i++) index[i] = subtract_signed(bytes[i], start);
    for (int row = rows.first; row <= rows.last; row++) {
        const Bytes step = Bytes::table(steps + 16 * row);
        for (int i = 0; i < N; i++) {
            out[i] = out[i] ^ shuffle(step, index[i]);
            index[i] = subtract_signed(index[i], sixteen);
        }
    }
}

// Replaces each byte of `N` vectors by what the map makes of it.
template <int N>
HR_INLINE void apply_map(const ByteMap& map, Bytes* bytes) {
    if constexpr (!Bytes::QUICK_SHUFFLE) {
        for (int i = 0; i < N; i++) {
            u8 lanes[LANES];
            bytes[i].store(lanes);
            for (u8& lane : lanes) lane = map.to[lane];
            bytes[i] = Bytes::load(lanes);
        }
    } else {
        Bytes out[N];
        for (Bytes& vector : out) vector = Bytes::splat(0);
        add_map_rows<N>(map.steps, map.lower, bytes, out);
        if (!map.ascii) {
            for (int i = 0; i < N; i++) bytes[i] = bytes[i] ^ Bytes::splat(128);
            add_map_rows<N>(map.steps + 128, map.upper, bytes, out);
        }
        for (int i = 0; i < N; i++) bytes[i] = out[i];
    }
}

// Eight vectors, each with a column's bytes of two rows side by side, become eight columns.
HR_INLINE void zip_to_columns(const Bytes* pairs, Bytes* column) {
    Bytes fours[8], eights[8];
    for (int i = 0; i < 8; i += 2) {
        fours[i] = simd::zip_low<2>(pairs[i], pairs[i + 1]);
        fours[i + 1] = simd::zip_high<2>(pairs[i], pairs[i + 1]);
    }
    for (int i = 0; i < 8; i += 4) {
        for (int j = 0; j < 2; j++) {
            eights[i + 2 * j] = simd::zip_low<4>(fours[i + j], fours[i + j + 2]);
            eights[i + 2 * j + 1] = simd::zip_high<4>(fours[i + j], fours[i + j + 2]);
        }
    }
    for (int j = 0; j < 4; j++) {
        column[2 * j] = simd::zip_low<8>(eights[j], eights[j + 4]);
        column[2 * j + 1] = simd::zip_high<8>(eights[j], eights[j + 4]);
    }
}

// The first 8 or 16 bytes of 32 rows become as many columns. It reads 16 bytes of each row.
template <int COLUMNS>
HR_INLINE void transpose(const u8* rows, ptrdiff_t stride, Bytes* column) {
    Bytes left[8], right[8];
    for (int i = 0; i < 8; i++) {
        const u8* row = rows + 2 * i * stride;
        const Bytes even = Bytes::load_halves(row, row + 16 * stride);
        const Bytes odd = Bytes::load_halves(row + stride, row + 17 * stride);
        left[i] = simd::zip_low<1>(even, odd);
        if constexpr (COLUMNS > 8) right[i] = simd::zip_high<1>(even, odd);
    }
    zip_to_columns(left, column);
    if constexpr (COLUMNS > 8) zip_to_columns(right, column + 8);
}

}  // namespace hr
