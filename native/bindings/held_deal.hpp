// What the bindings of walks, equity and rows share.
#pragma once
#include "bindings/support.hpp"
#include "walk/deal.hpp"

namespace hr {

// A deal that keeps its scorers alive.
struct HeldDeal {
    Scorers scorers;
    Deal deal;

    HeldDeal(Scorers halves, const std::vector<Cards>& hands, const Cards& board, const Cards& dead)
        : scorers(std::move(halves)), deal(scorers, hands, board, dead) {}
};

inline std::vector<Cards> cards_of(const std::vector<nb::bytes>& lists) {
    std::vector<Cards> cards;
    for (const nb::bytes& list : lists) cards.push_back(bytes_of(list));
    return cards;
}

template <class Item>
Item* items_of(const Buffer& buffer) {
    require(reinterpret_cast<std::uintptr_t>(buffer.data()) % alignof(Item) == 0 || !buffer.size(),
            "an array is not aligned");
    return reinterpret_cast<Item*>(buffer.data());
}

}  // namespace hr
