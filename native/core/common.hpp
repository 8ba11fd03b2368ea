// Types, limits and bit tricks that the whole kernel shares.
#pragma once
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <stdexcept>
#include <type_traits>
#include <utility>
#include <vector>

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#define HR_MSVC 1
#define HR_INLINE __forceinline
#define HR_INLINE_LAMBDA
#else
#define HR_INLINE inline __attribute__((always_inline))
#define HR_INLINE_LAMBDA __attribute__((always_inline))
#endif

namespace hr {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using i64 = std::int64_t;
using std::ptrdiff_t;
using std::size_t;

using Score = std::int32_t;
constexpr Score BAD_ROW = -1;

constexpr int MAX_RANKS = 32;
constexpr int MAX_SUITS = 8;
constexpr int MAX_PLAYING = 7;  // cards in one subset
constexpr int MAX_ROW = 13;     // cards that one seat chooses from
constexpr int BLOCK = 512;      // rows handled together: a block's buffers stay in the first cache
constexpr int LANES = 32;       // rows in one vector
constexpr u8 NO_CARD = 255;

// For the contract between Python and the kernel. Users' mistakes are caught before it.
inline void require(bool holds, const char* what) {
    if (!holds) throw std::invalid_argument(what);
}

template <class T>
HR_INLINE T load(const void* from) {
    T value;
    std::memcpy(&value, from, sizeof value);
    return value;
}

HR_INLINE int lowest_bit(u64 bits) {
#ifdef HR_MSVC
    unsigned long index;
    _BitScanForward64(&index, bits);
    return int(index);
#else
    return __builtin_ctzll(bits);
#endif
}

HR_INLINE int count_bits(u64 bits) {
    bits -= bits >> 1 & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    return int(((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}

// A hint only, so the address may be past the end of its array.
HR_INLINE void prefetch([[maybe_unused]] const void* from, [[maybe_unused]] ptrdiff_t ahead) {
#ifndef HR_MSVC
    __builtin_prefetch(
        reinterpret_cast<const void*>(reinterpret_cast<std::intptr_t>(from) + ahead));
#endif
}

// A bijection that scatters its input: the source of every fixed "random" key.
HR_INLINE u64 mix(u64 x) {
    x += 0x9e3779b97f4a7c15;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

inline u64 binomial(u64 n, int k) {
    u64 ways = 1;
    for (u64 i = 1; i <= u64(k); i++) {
        if (i > n) return 0;
        ways =
            ways / i * (n - i + 1) + ways % i * (n - i + 1) / i;  // no overflow short of the result
    }
    return ways;
}

// The same where it may be too large for an integer.
inline double combinations(double n, int k) {
    double ways = 1;
    for (int i = 0; i < k; i++) ways = ways * std::max(0.0, n - i) / (i + 1);
    return ways;
}

// Calls `body` with `n` as a compile-time constant, so that loops over it unroll.
template <int LOW, int HIGH, class Body>
HR_INLINE auto with_constant(int n, Body&& body) {
    if constexpr (LOW < HIGH) {
        if (n != LOW) return with_constant<LOW + 1, HIGH>(n, body);
    }
    return body(std::integral_constant<int, LOW>{});
}

}  // namespace hr
