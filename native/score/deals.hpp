// Blocks of whole deals, held as columns: scoring every seat, and finding who leads.
#pragma once
#include "core/simd.hpp"
#include "score/scorer.hpp"

namespace hr {

constexpr int MAX_SEATS = 32;  // the bits of a set of winners
using ScoreColumn = Score[BLOCK];

inline bool score_seat(const Scorer& scorer, const Column* own, const Column* board, int count, Score* out) {
    Block block;
    for (int c = 0; c < scorer.own; c++) block.column[c] = own[c];
    for (int c = 0; c < scorer.board; c++) block.column[scorer.own + c] = board[c];
    return scorer.score_block(block, count, out);
}

// A bit for each seat that has the deal's best score. A score of 0 cannot win.
inline void find_leaders(const ScoreColumn* scores, int seats, int count, u32* leaders) {
    on_best_path([=] {
        Score best[BLOCK];
        u32* __restrict out = leaders;
        for (int i = 0; i < count; i++) best[i] = std::max(1, scores[0][i]), out[i] = scores[0][i] > 0;
        for (int seat = 1; seat < seats; seat++)
            for (int i = 0; i < count; i++) {
                const Score score = scores[seat][i];
                out[i] = (score > best[i] ? 0 : out[i]) | (score >= best[i] ? 1u << seat : 0);
                best[i] = std::max(best[i], score);
            }
    });
}

// Marks the deals in which two columns hold the same card, whether or not the deck has two.
// NO_CARD stands for a card that is not dealt, and matches nothing.
inline void find_repeats(const Column* cards, int columns, int count, u8* repeated) {
    on_best_path([=] {
        u8* __restrict out = repeated;
        std::fill_n(out, count, u8(0));
        for (int a = 1; a < columns; a++)
            for (int b = 0; b < a; b++)
                for (int i = 0; i < count; i++) out[i] |= u8((cards[a][i] == cards[b][i]) & (cards[a][i] != NO_CARD));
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
