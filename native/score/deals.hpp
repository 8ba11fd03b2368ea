// Blocks of whole deals, held as columns: scoring every seat, and finding who leads.
#pragma once
#include "score/scorer.hpp"

namespace hr {

constexpr int WINNER_BITS = 32;  // a set of winners has a bit for each seat
using ScoreColumn = Score[BLOCK];

inline bool score_seat(const Scorer& scorer, const Column* own, const Column* board, int count,
                       Score* out) {
    Block block;
    for (int c = 0; c < scorer.own; c++) block.column[c] = own[c];
    for (int c = 0; c < scorer.board; c++) block.column[scorer.own + c] = board[c];
    return scorer.score_block(block, count, out);
}

// A bit for each seat that has the deal's best score. A score of 0 cannot win.
template <class Scores>
HR_INLINE void mark_leaders(Scores scores, int seats, int count, u32* __restrict leaders) {
    Score best[BLOCK];
    const Score* column = scores[0];
    for (int i = 0; i < count; i++) {
        best[i] = column[i] > 1 ? column[i] : 1;
        leaders[i] = column[i] > 0;
    }
    for (int seat = 1; seat < seats; seat++) {
        column = scores[seat];
        const u32 bit = 1u << seat;
        for (int i = 0; i < count; i++) {
            const Score score = column[i], before = best[i];
            leaders[i] =
                (leaders[i] & (0 - u32(before >= score))) | (bit & (0 - u32(score >= before)));
            best[i] = score > before ? score : before;
        }
    }
}

inline void find_leaders(const ScoreColumn* scores, int seats, int count, u32* leaders) {
    on_best_path([=] { mark_leaders(scores, seats, count, leaders); });
}

// Marks the deals in which two columns hold the same card, whether or not the deck has two.
// NO_CARD stands for a card that is not dealt, and matches nothing. It marks in whole steps of 64.
inline void find_repeats(const Column* cards, int columns, int count, u8* repeated) {
    on_best_path([=] {
        for (int first = 0; first < count; first += 64) {
            u8 any[64] = {};
            for (int a = 1; a < columns; a++) {
                u8 same[64] = {};
                const u8* mine = cards[a] + first;
                for (int b = 0; b < a; b++)
                    for (int i = 0; i < 64; i++)
                        same[i] |= u8(0 - (mine[i] == cards[b][first + i]));
                for (int i = 0; i < 64; i++) any[i] |= same[i] & u8(mine[i] != NO_CARD);
            }
            std::memcpy(repeated + first, any, 64);
        }
    });
}

inline bool one_deck_deals(const Deck& deck, const Column* cards, int columns, int row) {
    if (deck.unlimited) return true;
    int used[256] = {};
    for (int c = 0; c < columns; c++) {
        const u8 card = cards[c][row];
        if (card != NO_CARD && ++used[card] > deck.supply[card]) return false;
    }
    return true;
}

}  // namespace hr
