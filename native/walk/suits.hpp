// What a walk needs to know of the suits at one point in a deal.
#pragma once
#include "core/common.hpp"

namespace hr {

// Suits that nothing so far tells apart. The first of them is walked for all.
struct Twins {
    int before[MAX_SUITS];  // the nearest earlier twin, or -1
    int stands_for[MAX_SUITS];
    bool any = false;

    Twins() {
        std::fill_n(before, MAX_SUITS, -1);
        std::fill_n(stands_for, MAX_SUITS, 1);
    }

    Twins(const u64* likeness, int suits) : Twins() {
        for (int suit = 1; suit < suits; suit++) {
            for (int other = 0; other < suit; other++) {
                if (likeness[other] != likeness[suit]) continue;
                if (stands_for[other]) stands_for[other]++;
                before[suit] = other;
                stands_for[suit] = 0;
                any = true;
            }
        }
    }

    int first(int suit) const { return before[suit] < 0 ? suit : first(before[suit]); }

    Twins without(u32 suits) const {
        if (!any) return *this;
        u64 likeness[MAX_SUITS];
        for (int suit = 0; suit < MAX_SUITS; suit++)
            likeness[suit] = u64(suits >> suit & 1 ? MAX_SUITS + suit : first(suit));
        return Twins(likeness, MAX_SUITS);
    }
};

// How many drawn cards of each suit, wild cards included, it takes for that suit to matter.
struct SuitThresholds {
    static constexpr int NEVER = 99;
    int of[MAX_SUITS];

    // For the rest of a draw, after so many cards of these suits, which then cannot matter.
    SuitThresholds without(u32 suits, int cards) const {
        SuitThresholds rest;
        for (int suit = 0; suit < MAX_SUITS; suit++)
            rest.of[suit] = suits >> suit & 1 ? NEVER : of[suit] + cards;
        return rest;
    }
};

}  // namespace hr
