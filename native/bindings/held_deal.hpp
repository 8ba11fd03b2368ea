#pragma once
#include "walk/deal.hpp"

namespace hr {

// A deal that keeps its scorers alive.
struct HeldDeal {
    Scorers scorers;
    Deal deal;

    HeldDeal(Scorers halves, const std::vector<Cards>& hands, const Cards& board, const Cards& dead)
        : scorers(std::move(halves)), deal(scorers, hands, board, dead) {}
};

}  // namespace hr
