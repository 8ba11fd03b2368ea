// A deal in progress: who holds what, and what is left to pick.
#pragma once
#include "score/scorer.hpp"
#include "symmetry/symmetry.hpp"
#include "walk/thresholds.hpp"

namespace hr {

constexpr int MAX_PLAYERS = 10;
using Cards = std::vector<u8>;

struct Deal {
    const Scorer* high;
    const Scorer* low;        // null in a game with no low half
    int seats, own, board;    // the sizes once it is complete
    u8 row[MAX_PLAYERS][16];  // each seat's own cards, then the board
    int held[MAX_PLAYERS];    // own cards so far
    int shown;                // board cards so far
    u8 left[256];             // the copies of each card
    bool has_dead;            // whether any cards are gone that nobody holds
    bool ordered;             // whether ties go by position
    Symmetry rules_allow;     // the swaps that neither half tells apart

    Deal(const Scorers& scorers, const std::vector<Cards>& hands, const Cards& known_board,
         const Cards& dead);

    // Of the two halves' decks, the one that tells more wild cards apart.
    const Deck& deck() const { return *deck_; }
    int halves() const { return low ? 2 : 1; }
    const Scorer& half(int index) const { return index ? *low : *high; }
    void take(u8 card) { left[card] = u8(left[card] - !deck().unlimited); }
    void put_back(u8 card) { left[card] = u8(left[card] + !deck().unlimited); }

    // Adds cards to every seat's board. It does not take them.
    HR_INLINE void show(const u8* cards, int count) {
        for (int seat = 0, at = own + shown, end = seats; seat < end; seat++)
            for (int c = 0; c < count; c++) row[seat][at + c] = cards[c];
        shown += count;
    }
    void swap_seats(int one, int other) {
        std::swap(held[one], held[other]);
        std::swap(row[one], row[other]);
    }

    // The physical cards that are left.
    Cards stock() const;
    // How many cards are yet to be dealt.
    int to_come() const;

    // The rules see only which pile a wild card is of, but a range also sees its suit.
    enum class Wilds { BY_PILE, BY_CARD };
    static constexpr int FIRST_SPARE_PLACE = 16 * (MAX_PLAYERS + 2);
    // Of all the cards that are known.
    SuitMarks marks(Wilds wilds) const;
    // The swaps that change neither the rules nor the known cards.
    Symmetry symmetry(Wilds wilds = Wilds::BY_PILE) const {
        return rules_allow.keeping(marks(wilds));
    }
    // For a pick to a seat, or to the board if `seat` is -1. Later seats are yet to pick.
    SuitThresholds needs(int seat) const;

private:
    const Deck* deck_;
};

}  // namespace hr
