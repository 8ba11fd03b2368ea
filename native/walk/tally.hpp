// What one seat's cards may become: counted, or searched for an extreme.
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

struct Extreme {
    Score score = 0;
    Cards own;
};

// The first draw found with the highest or lowest score. Those that score in [order_from, order_to]
// as they come are tried in every order.
Extreme find_extreme(const Deal& deal, bool highest, Score order_from, Score order_to, Job& job);

}  // namespace hr
