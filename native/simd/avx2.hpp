// The vector type for x86-64. plain.hpp says what each operation means.
#pragma once
#include <immintrin.h>

#include "core/common.hpp"

namespace hr::simd {
inline namespace avx2 {

struct Bytes {
    static constexpr bool QUICK_SHUFFLE = true;

    __m256i all;

    static HR_INLINE Bytes splat(u8 value) { return {_mm256_set1_epi8(char(value))}; }
    static HR_INLINE Bytes load(const void* bytes) {
        return {_mm256_loadu_si256(static_cast<const __m256i*>(bytes))};
    }
    static HR_INLINE Bytes load_halves(const void* low, const void* high) {
        return {_mm256_inserti128_si256(_mm256_castsi128_si256(half(low)), half(high), 1)};
    }
    static HR_INLINE Bytes table(const void* bytes) {
        return {_mm256_broadcastsi128_si256(half(bytes))};
    }

    HR_INLINE void store(void* to) const { _mm256_storeu_si256(static_cast<__m256i*>(to), all); }
    HR_INLINE void store_halves(void* low, void* high) const {
        _mm_storeu_si128(static_cast<__m128i*>(low), _mm256_castsi256_si128(all));
        _mm_storeu_si128(static_cast<__m128i*>(high), _mm256_extracti128_si256(all, 1));
    }

private:
    static HR_INLINE __m128i half(const void* bytes) {
        return _mm_loadu_si128(static_cast<const __m128i*>(bytes));
    }
};

HR_INLINE Bytes operator+(Bytes a, Bytes b) { return {_mm256_add_epi8(a.all, b.all)}; }
HR_INLINE Bytes operator-(Bytes a, Bytes b) { return {_mm256_sub_epi8(a.all, b.all)}; }
HR_INLINE Bytes operator&(Bytes a, Bytes b) { return {_mm256_and_si256(a.all, b.all)}; }
HR_INLINE Bytes operator|(Bytes a, Bytes b) { return {_mm256_or_si256(a.all, b.all)}; }
HR_INLINE Bytes operator^(Bytes a, Bytes b) { return {_mm256_xor_si256(a.all, b.all)}; }
HR_INLINE Bytes equal(Bytes a, Bytes b) { return {_mm256_cmpeq_epi8(a.all, b.all)}; }
HR_INLINE Bytes smaller(Bytes a, Bytes b) { return {_mm256_min_epu8(a.all, b.all)}; }
HR_INLINE Bytes larger(Bytes a, Bytes b) { return {_mm256_max_epu8(a.all, b.all)}; }
HR_INLINE Bytes add_words(Bytes a, Bytes b) { return {_mm256_add_epi16(a.all, b.all)}; }
HR_INLINE Bytes subtract_signed(Bytes a, Bytes b) { return {_mm256_subs_epi8(a.all, b.all)}; }
HR_INLINE Bytes select(Bytes mask, Bytes where_set, Bytes elsewhere) {
    return {_mm256_blendv_epi8(elsewhere.all, where_set.all, mask.all)};
}
HR_INLINE Bytes shift_right(Bytes a, int bits) {
    return Bytes{_mm256_srli_epi16(a.all, bits)} & Bytes::splat(u8(255 >> bits));
}
HR_INLINE Bytes shift_left(Bytes a, int bits) {
    return Bytes{_mm256_slli_epi16(a.all, bits)} & Bytes::splat(u8(255 << bits));
}
HR_INLINE Bytes shuffle(Bytes table, Bytes index) {
    return {_mm256_shuffle_epi8(table.all, index.all)};
}
HR_INLINE u32 top_bits(Bytes a) { return u32(_mm256_movemask_epi8(a.all)); }

template <int SIZE>
HR_INLINE Bytes zip_low(Bytes a, Bytes b) {
    if constexpr (SIZE == 1) return {_mm256_unpacklo_epi8(a.all, b.all)};
    if constexpr (SIZE == 2) return {_mm256_unpacklo_epi16(a.all, b.all)};
    if constexpr (SIZE == 4) return {_mm256_unpacklo_epi32(a.all, b.all)};
    if constexpr (SIZE == 8) return {_mm256_unpacklo_epi64(a.all, b.all)};
}
template <int SIZE>
HR_INLINE Bytes zip_high(Bytes a, Bytes b) {
    if constexpr (SIZE == 1) return {_mm256_unpackhi_epi8(a.all, b.all)};
    if constexpr (SIZE == 2) return {_mm256_unpackhi_epi16(a.all, b.all)};
    if constexpr (SIZE == 4) return {_mm256_unpackhi_epi32(a.all, b.all)};
    if constexpr (SIZE == 8) return {_mm256_unpackhi_epi64(a.all, b.all)};
}

}  // namespace avx2
}  // namespace hr::simd
