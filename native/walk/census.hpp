// Counts what one seat's cards may become.
#pragma once
#include "walk/walker.hpp"

namespace hr {

struct Counts {
    std::vector<u64> by_band;
    u64 distinct = 0;  // scores that occur
};

// `bands` are the lowest scores of the ranges to count, rising from 1.
Counts count_by_classes(const Deal& deal, const std::vector<Score>& bands, bool ordered, Job& job);
// The same with no classes and no walker: every hand goes through the block scorer.
Counts count_by_dealing(const Deal& deal, const std::vector<Score>& bands, Job& job);

}  // namespace hr
