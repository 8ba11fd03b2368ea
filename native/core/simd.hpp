// The run-time choice of AVX2, and the byte shuffles that several parts use.
#pragma once
#include "simd/byte_map.hpp"

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#include <immintrin.h>
#ifdef HR_MSVC
#define HR_AVX2
#define HR_FLATTEN
#else
#define HR_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define HR_FLATTEN __attribute__((flatten))
#endif
#endif

namespace hr {

#ifdef HR_X86
using Vec = __m256i;

HR_AVX2 HR_INLINE Vec load_vec(const void* from) {
    return _mm256_loadu_si256(static_cast<const Vec*>(from));
}
HR_AVX2 HR_INLINE void store_vec(void* to, Vec v) { _mm256_storeu_si256(static_cast<Vec*>(to), v); }
HR_AVX2 HR_INLINE __m128i load_half(const void* from) {
    return _mm_loadu_si128(static_cast<const __m128i*>(from));
}
HR_AVX2 HR_INLINE Vec in_both_halves(const void* from) {
    return _mm256_broadcastsi128_si256(load_half(from));
}
HR_AVX2 HR_INLINE Vec load_halves(const void* low, const void* high) {
    return _mm256_inserti128_si256(_mm256_castsi128_si256(load_half(low)), load_half(high), 1);
}

// Needs `map.ascii`. Each row's step is applied to the bytes at or past that row: for those before
// it, the index has gone negative, and the shuffle gives zero.
template <int N>
HR_AVX2 HR_INLINE void map_bytes(const ByteMap& map, Vec* bytes) {
    Vec index[N];
    const Vec start = _mm256_set1_epi8(char(16 * (map.lower.first & 7))),
              sixteen = _mm256_set1_epi8(16);
    for (int i = 0; i < N; i++)
        index[i] = _mm256_subs_epi8(bytes[i], start), bytes[i] = _mm256_setzero_si256();
    for (int row = map.lower.first; row <= map.lower.last; row++) {
        const Vec step = in_both_halves(map.steps + 16 * row);
        for (int i = 0; i < N; i++) {
            bytes[i] = _mm256_xor_si256(bytes[i], _mm256_shuffle_epi8(step, index[i]));
            index[i] = _mm256_subs_epi8(index[i], sixteen);
        }
    }
}

// Eight vectors, each with a column's bytes of two rows side by side, become eight columns.
HR_AVX2 HR_INLINE void pairs_to_columns(const Vec* pairs, Vec* column) {
    Vec fours[8], eights[8];
    for (int i = 0; i < 8; i += 2) {
        fours[i] = _mm256_unpacklo_epi16(pairs[i], pairs[i + 1]);
        fours[i + 1] = _mm256_unpackhi_epi16(pairs[i], pairs[i + 1]);
    }
    for (int i = 0; i < 8; i += 4)
        for (int j = 0; j < 2; j++) {
            eights[i + 2 * j] = _mm256_unpacklo_epi32(fours[i + j], fours[i + j + 2]);
            eights[i + 2 * j + 1] = _mm256_unpackhi_epi32(fours[i + j], fours[i + j + 2]);
        }
    for (int j = 0; j < 4; j++) {
        column[2 * j] = _mm256_unpacklo_epi64(eights[j], eights[j + 4]);
        column[2 * j + 1] = _mm256_unpackhi_epi64(eights[j], eights[j + 4]);
    }
}

// The first sixteen bytes of 32 rows become sixteen columns.
HR_AVX2 HR_INLINE void transpose_wide(const u8* rows, ptrdiff_t stride, Vec* column) {
    Vec left[8], right[8];
    for (int i = 0; i < 8; i++) {
        const u8* row = rows + 2 * i * stride;
        const Vec even = load_halves(row, row + 16 * stride),
                  odd = load_halves(row + stride, row + 17 * stride);
        left[i] = _mm256_unpacklo_epi8(even, odd), right[i] = _mm256_unpackhi_epi8(even, odd);
    }
    pairs_to_columns(left, column);
    pairs_to_columns(right, column + 8);
}

// The same for rows at most eight bytes apart, of which one load takes two.
HR_AVX2 HR_INLINE void transpose_narrow(const u8* rows, ptrdiff_t stride, Vec* column) {
    const Vec pair_up =
        _mm256_add_epi16(_mm256_setr_epi8(0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 0, 0, 1,
                                          1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7),
                         _mm256_set1_epi16(short(stride << 8)));
    Vec pairs[8];
    for (int i = 0; i < 8; i++)
        pairs[i] = _mm256_shuffle_epi8(
            load_halves(rows + 2 * i * stride, rows + (16 + 2 * i) * stride), pair_up);
    pairs_to_columns(pairs, column);
}
#endif

}  // namespace hr
