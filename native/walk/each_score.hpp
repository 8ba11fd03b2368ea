// What one seat's cards may become, score by score.
#pragma once
#include "core/job.hpp"
#include "walk/deal.hpp"

namespace hr {

// By score, the ways to finish the deal. With `ordered`, each order of the cards picked counts.
std::vector<u64> ways_by_score(const Deal& deal, bool ordered, Job& job);

// By score, own cards that have it, with as few of the `wild` ones as can be. They are NO_CARD
// where the score does not occur.
std::vector<u8> hand_of_each_score(const Deal& deal, bool ordered, const std::vector<u8>& wild,
                                   Job& job);

}  // namespace hr
