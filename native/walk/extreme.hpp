// Searches what one seat's cards may become for the best or the worst.
#pragma once
#include "walk/walker.hpp"

namespace hr {

struct Extreme {
    Score score = 0;
    Cards own;
};

// The first pick found with the highest or lowest score. Those that score in [order_from, order_to]
// as they come are tried in every order.
Extreme find_extreme(const Deal& deal, bool highest, Score order_from, Score order_to, Job& job);

}  // namespace hr
