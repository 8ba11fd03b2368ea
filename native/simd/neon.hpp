// The vector type for 64-bit Arm, as two registers. plain.hpp says what each operation means.
#pragma once
#include <arm_neon.h>

#include "core/common.hpp"

namespace hr::simd {
inline namespace neon {

using Register = uint8x16_t;

struct Bytes {
    static constexpr bool QUICK_SHUFFLE = true;

    Register low, high;

    static HR_INLINE Bytes splat(u8 value) { return {vdupq_n_u8(value), vdupq_n_u8(value)}; }
    static HR_INLINE Bytes load(const void* bytes) {
        return load_halves(bytes, static_cast<const u8*>(bytes) + 16);
    }
    static HR_INLINE Bytes load_halves(const void* first, const void* second) {
        return {vld1q_u8(static_cast<const u8*>(first)), vld1q_u8(static_cast<const u8*>(second))};
    }
    static HR_INLINE Bytes table(const void* bytes) { return load_halves(bytes, bytes); }

    HR_INLINE void store(void* to) const { store_halves(to, static_cast<u8*>(to) + 16); }
    HR_INLINE void store_halves(void* first, void* second) const {
        vst1q_u8(static_cast<u8*>(first), low);
        vst1q_u8(static_cast<u8*>(second), high);
    }
};

template <class Operation>
HR_INLINE Bytes each(Bytes a, Bytes b, Operation&& operation) {
    return {operation(a.low, b.low), operation(a.high, b.high)};
}

HR_INLINE Bytes operator+(Bytes a, Bytes b) {
    return {vaddq_u8(a.low, b.low), vaddq_u8(a.high, b.high)};
}
HR_INLINE Bytes operator-(Bytes a, Bytes b) {
    return {vsubq_u8(a.low, b.low), vsubq_u8(a.high, b.high)};
}
HR_INLINE Bytes operator&(Bytes a, Bytes b) {
    return {vandq_u8(a.low, b.low), vandq_u8(a.high, b.high)};
}
HR_INLINE Bytes operator|(Bytes a, Bytes b) {
    return {vorrq_u8(a.low, b.low), vorrq_u8(a.high, b.high)};
}
HR_INLINE Bytes operator^(Bytes a, Bytes b) {
    return {veorq_u8(a.low, b.low), veorq_u8(a.high, b.high)};
}
HR_INLINE Bytes equal(Bytes a, Bytes b) {
    return {vceqq_u8(a.low, b.low), vceqq_u8(a.high, b.high)};
}
HR_INLINE Bytes smaller(Bytes a, Bytes b) {
    return {vminq_u8(a.low, b.low), vminq_u8(a.high, b.high)};
}
HR_INLINE Bytes larger(Bytes a, Bytes b) {
    return {vmaxq_u8(a.low, b.low), vmaxq_u8(a.high, b.high)};
}
HR_INLINE Bytes add_words(Bytes a, Bytes b) {
    return each(a, b, [](Register x, Register y) {
        return vreinterpretq_u8_u16(vaddq_u16(vreinterpretq_u16_u8(x), vreinterpretq_u16_u8(y)));
    });
}
HR_INLINE Bytes subtract_signed(Bytes a, Bytes b) {
    return each(a, b, [](Register x, Register y) {
        return vreinterpretq_u8_s8(vqsubq_s8(vreinterpretq_s8_u8(x), vreinterpretq_s8_u8(y)));
    });
}
HR_INLINE Bytes select(Bytes mask, Bytes where_set, Bytes elsewhere) {
    return {vbslq_u8(mask.low, where_set.low, elsewhere.low),
            vbslq_u8(mask.high, where_set.high, elsewhere.high)};
}
HR_INLINE Bytes shift_left(Bytes a, int bits) {
    const int8x16_t by = vdupq_n_s8(std::int8_t(bits));
    return {vshlq_u8(a.low, by), vshlq_u8(a.high, by)};
}
HR_INLINE Bytes shift_right(Bytes a, int bits) { return shift_left(a, -bits); }
HR_INLINE Bytes shuffle(Bytes table, Bytes index) {
    return each(table, index & Bytes::splat(0x8f),
                [](Register bytes, Register at) { return vqtbl1q_u8(bytes, at); });
}
HR_INLINE u32 top_bits(Bytes a) {
    const Register place = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201));
    Register sums = vpaddq_u8(vandq_u8(vcltzq_s8(vreinterpretq_s8_u8(a.low)), place),
                              vandq_u8(vcltzq_s8(vreinterpretq_s8_u8(a.high)), place));
    sums = vpaddq_u8(sums, sums);
    return vgetq_lane_u32(vreinterpretq_u32_u8(vpaddq_u8(sums, sums)), 0);
}

template <int SIZE>
HR_INLINE Bytes zip_low(Bytes a, Bytes b) {
    return each(a, b, [](Register x, Register y) {
        if constexpr (SIZE == 1) return vzip1q_u8(x, y);
        if constexpr (SIZE == 2)
            return vreinterpretq_u8_u16(
                vzip1q_u16(vreinterpretq_u16_u8(x), vreinterpretq_u16_u8(y)));
        if constexpr (SIZE == 4)
            return vreinterpretq_u8_u32(
                vzip1q_u32(vreinterpretq_u32_u8(x), vreinterpretq_u32_u8(y)));
        if constexpr (SIZE == 8)
            return vreinterpretq_u8_u64(
                vzip1q_u64(vreinterpretq_u64_u8(x), vreinterpretq_u64_u8(y)));
    });
}
template <int SIZE>
HR_INLINE Bytes zip_high(Bytes a, Bytes b) {
    return each(a, b, [](Register x, Register y) {
        if constexpr (SIZE == 1) return vzip2q_u8(x, y);
        if constexpr (SIZE == 2)
            return vreinterpretq_u8_u16(
                vzip2q_u16(vreinterpretq_u16_u8(x), vreinterpretq_u16_u8(y)));
        if constexpr (SIZE == 4)
            return vreinterpretq_u8_u32(
                vzip2q_u32(vreinterpretq_u32_u8(x), vreinterpretq_u32_u8(y)));
        if constexpr (SIZE == 8)
            return vreinterpretq_u8_u64(
                vzip2q_u64(vreinterpretq_u64_u8(x), vreinterpretq_u64_u8(y)));
    });
}

}  // namespace neon
}  // namespace hr::simd
