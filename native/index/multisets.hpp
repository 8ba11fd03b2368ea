// Multisets of kinds of card: the one way to list them, and their numbering.
#pragma once
#include "core/common.hpp"

namespace hr {

// Calls visit(kinds) with each multiset of `size` that the supplies allow, as kinds in rising
// order.
template <class Visit>
void each_multiset(const std::vector<int>& supply, int size, Visit&& visit) {
    u8 kinds[MAX_ROW] = {};
    auto extend = [&](auto& self, size_t from, int filled) -> void {
        if (filled == size) return void(visit(static_cast<const u8*>(kinds)));
        for (size_t kind = from; kind < supply.size(); kind++) {
            for (int n = 1; n <= std::min(supply[kind], size - filled); n++) {
                kinds[filled + n - 1] = u8(kind);
                self(self, kind + 1, filled + n);
            }
        }
    };
    extend(extend, 0, 0);
}

// Calls visit(places) with each choice of `size` of the places below `count`, in rising order.
template <class Visit>
void each_choice(int count, int size, Visit&& visit) {
    each_multiset(std::vector<int>(size_t(count), 1), size, visit);
}

// All those choices, one after another.
inline std::vector<u8> choices(int count, int size) {
    std::vector<u8> all;
    each_choice(count, size,
                [&](const u8* places) { all.insert(all.end(), places, places + size); });
    return all;
}

// A multiset's number is the sum of these over its kinds in rising order, with `place` from 1.
// Where no kind repeats, the numbers can lie closer: that is `distinct`.
//
// It is the binomial coefficient, in arithmetic that vectorises: the factorial's odd part is
// divided out by its inverse modulo 2^32, and its twos by a shift. The result must fit 28 bits.
HR_INLINE u32 place_value(u32 kind, int place, bool distinct) {
    constexpr u32 INVERSE[] = {1, 1, 1, 0xaaaaaaab, 0xaaaaaaab, 0xeeeeeeef, 0xa4fa4fa5, 0xf2ff2ff3};
    constexpr int TWOS[] = {0, 0, 1, 1, 3, 3, 4, 4};
    const u32 lowest = kind - (distinct ? u32(place - 1) : 0);
    u32 product = lowest;
    for (int i = 1; i < place; i++) product *= lowest + u32(i);
    return product * INVERSE[place] >> TWOS[place];
}

// Takes the kinds in any order.
inline u32 multiset_number(const u8* kinds, int size, bool distinct) {
    u8 rising[MAX_PLAYING];
    for (int i = 0; i < size; i++) {
        u8 kind = kinds[i];
        for (int j = 0; j < i; j++) {
            const u8 low = std::min(rising[j], kind);
            kind = std::max(rising[j], kind);
            rising[j] = low;
        }
        rising[i] = kind;
    }
    u32 number = 0;
    for (int i = 0; i < size; i++) number += place_value(rising[i], i + 1, distinct);
    return number;
}

// One past the highest number of any `size` kinds, even ones that repeat where they should not.
inline u64 multiset_span(size_t kinds, int size, bool distinct) {
    u64 span = 1;
    for (int place = 1; place <= size; place++)
        span += binomial(kinds - 1 + (distinct ? 0 : u64(place - 1)), place);
    return span;
}

}  // namespace hr
