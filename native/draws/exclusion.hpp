// Inclusion and exclusion: the draws that miss some cards, from totals over all draws.
#pragma once
#include "draws/space.hpp"

namespace hr {

// A total counts this many times, or against where it is negative.
struct Term {
    u32 place;
    i64 times;
};

// The terms whose sum is the total over the draws to a hold, without its discards or `dead`.
void draws_to_hold(const DrawSpace& space, const DrawHand& hand, Keep keep,
                   const std::vector<u8>& dead, std::vector<Term>& terms);

// The same with no dead cards, given the places of the hand's parts. Where order does not count
// those are all that is needed.
void draws_to_hold(const DrawSpace& space, const DrawHand& hand, Keep keep, const u32* places,
                   std::vector<Term>& terms);

}  // namespace hr
