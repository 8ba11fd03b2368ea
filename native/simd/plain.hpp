// The vector type in ordinary C++, for any processor. The other back ends must agree with it.
#pragma once
#include "core/common.hpp"

namespace hr::simd {
inline namespace plain {

struct Bytes {
    // Here a shuffle costs a load for each lane, so a direct look-up is quicker than several.
    static constexpr bool QUICK_SHUFFLE = false;

    u8 lane[LANES];

    template <class OfLane>
    static HR_INLINE Bytes from(OfLane&& of_lane) {
        Bytes out;
        for (int i = 0; i < LANES; i++) out.lane[i] = u8(of_lane(i));
        return out;
    }
    static HR_INLINE Bytes splat(u8 value) {
        return from([=](int) { return value; });
    }
    static HR_INLINE Bytes load(const void* bytes) { return hr::load<Bytes>(bytes); }
    static HR_INLINE Bytes load_halves(const void* low, const void* high) {
        Bytes out;
        std::memcpy(out.lane, low, 16);
        std::memcpy(out.lane + 16, high, 16);
        return out;
    }
    // Sixteen bytes, for `shuffle`.
    static HR_INLINE Bytes table(const void* bytes) { return load_halves(bytes, bytes); }

    HR_INLINE void store(void* to) const { std::memcpy(to, lane, LANES); }
    HR_INLINE void store_halves(void* low, void* high) const {
        std::memcpy(low, lane, 16);
        std::memcpy(high, lane + 16, 16);
    }
};

template <class Operation>
HR_INLINE Bytes each(const Bytes& a, const Bytes& b, Operation&& operation) {
    return Bytes::from([&](int i) { return operation(a.lane[i], b.lane[i]); });
}

HR_INLINE Bytes operator+(const Bytes& a, const Bytes& b) {
    return each(a, b, [](u8 x, u8 y) { return x + y; });
}
HR_INLINE Bytes operator-(const Bytes& a, const Bytes& b) {
    return each(a, b, [](u8 x, u8 y) { return x - y; });
}
HR_INLINE Bytes operator&(const Bytes& a, const Bytes& b) {
    return each(a, b, [](u8 x, u8 y) { return x & y; });
}
HR_INLINE Bytes operator|(const Bytes& a, const Bytes& b) {
    return each(a, b, [](u8 x, u8 y) { return x | y; });
}
HR_INLINE Bytes operator^(const Bytes& a, const Bytes& b) {
    return each(a, b, [](u8 x, u8 y) { return x ^ y; });
}
// 255 where they are equal, and 0 elsewhere.
HR_INLINE Bytes equal(const Bytes& a, const Bytes& b) {
    return each(a, b, [](u8 x, u8 y) { return x == y ? 255 : 0; });
}
HR_INLINE Bytes smaller(const Bytes& a, const Bytes& b) {
    return each(a, b, [](u8 x, u8 y) { return x < y ? x : y; });
}
HR_INLINE Bytes larger(const Bytes& a, const Bytes& b) {
    return each(a, b, [](u8 x, u8 y) { return x > y ? x : y; });
}
// As sixteen words of two bytes each.
HR_INLINE Bytes add_words(const Bytes& a, const Bytes& b) {
    u16 sums[LANES / 2];
    for (int i = 0; i < LANES / 2; i++)
        sums[i] = u16(hr::load<u16>(a.lane + 2 * i) + hr::load<u16>(b.lane + 2 * i));
    return Bytes::load(sums);
}
// As signed bytes, stopping at the ends of their range.
HR_INLINE Bytes subtract_signed(const Bytes& a, const Bytes& b) {
    return each(a, b,
                [](u8 x, u8 y) { return std::clamp(std::int8_t(x) - std::int8_t(y), -128, 127); });
}
// Each lane of the mask must be 0 or 255.
HR_INLINE Bytes select(const Bytes& mask, const Bytes& where_set, const Bytes& elsewhere) {
    return elsewhere ^ (mask & (where_set ^ elsewhere));
}
HR_INLINE Bytes shift_right(const Bytes& a, int bits) {
    return Bytes::from([&](int i) { return a.lane[i] >> bits; });
}
HR_INLINE Bytes shift_left(const Bytes& a, int bits) {
    return Bytes::from([&](int i) { return a.lane[i] << bits; });
}
// Within each half: the byte at the index's low four bits, or 0 where its top bit is set.
HR_INLINE Bytes shuffle(const Bytes& table, const Bytes& index) {
    return Bytes::from([&](int i) {
        return index.lane[i] & 128 ? 0 : table.lane[(i & 16) + (index.lane[i] & 15)];
    });
}
// Each lane's top bit, the first lane lowest.
HR_INLINE u32 top_bits(const Bytes& a) {
    u32 bits = 0;
    for (int i = 0; i < LANES; i += 8) {
        const u64 tops = hr::load<u64>(a.lane + i) & 0x8080808080808080;
        bits |= u32(tops * 0x0002040810204081 >> 56) << i;
    }
    return bits;
}

template <int SIZE, int FROM>
HR_INLINE Bytes zip(const Bytes& a, const Bytes& b) {
    Bytes out;
    for (int half = 0; half < LANES; half += 16) {
        for (int at = 0; at < 8; at += SIZE) {
            std::memcpy(out.lane + half + 2 * at, a.lane + half + FROM + at, SIZE);
            std::memcpy(out.lane + half + 2 * at + SIZE, b.lane + half + FROM + at, SIZE);
        }
    }
    return out;
}
// Within each half: items of SIZE bytes from `a` and `b` in turn, from the first or last eight.
template <int SIZE>
HR_INLINE Bytes zip_low(const Bytes& a, const Bytes& b) {
    return zip<SIZE, 0>(a, b);
}
template <int SIZE>
HR_INLINE Bytes zip_high(const Bytes& a, const Bytes& b) {
    return zip<SIZE, 8>(a, b);
}

}  // namespace plain
}  // namespace hr::simd
