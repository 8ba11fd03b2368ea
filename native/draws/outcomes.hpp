// What each whole hand comes to.
#pragma once
#include "draws/space.hpp"

namespace hr {

class Scorer;

// For each whole hand, in the order of their places, a number below `count`.
struct HandOutcomes {
    std::shared_ptr<const DrawSpace> space;
    std::vector<u32> of_hand;
    size_t count = 0;

    // The orders in which each outcome can be dealt.
    std::vector<u64> ways(Job& job) const;
};

// `of_score` gives the outcome of each score.
HandOutcomes score_hands(std::shared_ptr<const DrawSpace> space, const Scorer& scorer,
                         const std::vector<u32>& of_score, Job& job);

}  // namespace hr
