// Numbers a row's multiset of cards with byte shuffles alone, where the numbers fit sixteen bits.
//
// A table by these numbers is smaller than one by a hash, and takes one read in place of two.
#pragma once
#include <optional>

#include "core/common.hpp"

namespace hr {

// A card counts only by its *digit*: the bits of its number from `shift` up, which must be below
// sixteen. In the usual deck that is its rank. The number is the `multiset_number` of the digits,
// each less the lowest.
struct SmallMultisets {
    // Nothing if the numbers would not fit.
    static std::optional<SmallMultisets> of(int lowest_card, int highest_card, int shift,
                                            int width);

    u8 lowest_card;
    u8 highest_card;
    int shift;
    int width;
    int lowest_digit;
    int digits;
    // The two bytes of what each digit adds at each place, once the cards are in rising order.
    alignas(16) u8 low_byte[MAX_PLAYING][16];
    alignas(16) u8 high_byte[MAX_PLAYING][16];
};

}  // namespace hr
