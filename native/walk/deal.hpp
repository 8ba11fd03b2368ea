// A deal in progress: who holds what, and what is left to draw.
#pragma once
#include "score/scorer.hpp"
#include "walk/draw.hpp"

namespace hr {

constexpr int MAX_PLAYERS = 10;
using Cards = std::vector<u8>;

struct Deal {
    const Scorer *high, *low;
    int seats, own, board;    // the sizes once it is complete
    u8 row[MAX_PLAYERS][16];  // each seat's own cards, then the board
    int held[MAX_PLAYERS], shown;
    u8 left[256];

    Deal(const Scorers& scorers, const std::vector<Cards>& hands, const Cards& known_board,
         const Cards& dead);

    // Of the two halves' decks, the one that tells more wild cards apart.
    const Deck& deck() const { return *deck_; }
    int halves() const { return low ? 2 : 1; }
    const Scorer& half(int index) const { return index ? *low : *high; }
    void take(u8 card) { left[card] = u8(left[card] - !deck().unlimited); }
    void put_back(u8 card) { left[card] = u8(left[card] + !deck().unlimited); }

    // The physical cards that are left.
    Cards stock() const;
    // A number for each suit, equal for suits that could be swapped with no change to the deal.
    void likeness(u64* of_suit) const;
    // Equal for deals that differ only by renaming suits.
    u64 key() const;
    // For a draw to a seat, or to the board if `seat` is -1. Later seats are yet to draw.
    SuitThresholds needs(int seat) const;

private:
    const Deck* deck_;
};

}  // namespace hr
