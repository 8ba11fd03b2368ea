// When a suit starts to matter to the rules.
#pragma once
#include "core/common.hpp"

namespace hr {

// How many picked cards of each suit, wild cards included, it takes for that suit to matter.
struct SuitThresholds {
    static constexpr int NEVER = 99;
    int of[MAX_SUITS];

    // For the rest of a pick, after so many cards of these suits, which then cannot matter.
    SuitThresholds without(u32 suits, int cards) const {
        SuitThresholds rest;
        for (int suit = 0; suit < MAX_SUITS; suit++)
            rest.of[suit] = suits >> suit & 1 ? NEVER : of[suit] + cards;
        return rest;
    }
};

}  // namespace hr
