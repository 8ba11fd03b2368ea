// A block of even lines of one layout, read and scored as columns. This is the fastest way in.
#pragma once
#include "text/even_lines.hpp"

namespace hr {

class EvenBlock {
public:
    // One scored line, as the output sees it. MixedBlock::ScoredLine has the same face.
    struct ScoredLine {
        const EvenBlock& block;
        int row;

        const DealSize& size() const { return *block.layout->size; }
        int hands() const { return block.layout->hands(); }
        int seat(int hand) const { return block.layout->seats[hand]; }
        int seat_count() const { return block.layout->seat_count; }
        Score score(int half, int hand) const { return block.scores_[half][hand][row]; }
        u32 leaders(int half) const { return block.leaders[half][row]; }
        u8* put_kept(u8* out) const { return out; }
        size_t kept_size() const { return 0; }

        HR_INLINE u8* put_hand(u8* out, int hand) const {
            const Layout& layout = *block.layout;
            const u8* line = block.line(row).begin;
            const int first = hand * size().own;
            if (layout.hand_length) {
                return put(out, Slice{line + layout.offsets[first], size_t(layout.hand_length)});
            }
            for (int card = first; card < first + size().own; card++) {
                *out = ' ';
                out += card > first && !layout.gaps[card].empty();
                std::memcpy(out, line + layout.offsets[card], 2);
                out += block.card_length_;
            }
            return out;
        }
    };

    // Reads and scores as many of `most` lines as have the layout, and returns their number.
    int take(const Layout& of_lines, const Spelling& spelling, const u8* text, int most) {
        layout = &of_lines;
        text_ = text;
        card_length_ = spelling.plain_length;
        const int count = on_backend([&](auto backend) {
            return read_even_lines<backend()>(of_lines, spelling, text, most, cards_);
        });
        if (count) score(count);
        return count;
    }

    // The first row from `row` on that the deck cannot deal, or `count`.
    int next_bad(int row, int count) const {
        if (all_scored_ && !std::memchr(repeats_ + row, 1, size_t(count - row))) return count;
        while (row < count && !is_bad(row)) row++;
        return row;
    }

    Slice line(int row) const {
        return {text_ + row * layout->even_length, size_t(layout->even_length)};
    }

    const Layout* layout = nullptr;
    alignas(32) u32 leaders[2][BLOCK];  // for each half, a bit for each winning hand

private:
    void score(int count) {
        const DealSize& size = *layout->size;
        const int hands = layout->hands();
        const Column* board = cards_ + hands * size.own;
        all_scored_ = true;
        for (int half = 0; half < size.halves; half++) {
            for (int hand = 0; hand < hands; hand++) {
                const Column* own = cards_ + hand * size.own;
                all_scored_ &=
                    score_seat(size.scorer(half), own, board, count, scores_[half][hand]);
            }
            find_leaders(scores_[half], hands, count, leaders[half]);
        }
        const bool across_hands = size.shares_a_deck && hands > 1;
        if (across_hands && count > 4) {
            find_repeats(cards_, layout->cards(), count, repeats_);
        } else {
            std::fill_n(repeats_, count, u8(across_hands));
        }
    }

    bool is_bad(int row) const {
        for (int hand = 0; hand < layout->hands(); hand++) {
            if (scores_[0][hand][row] == BAD_ROW) return true;
        }
        return repeats_[row] && !one_deck_deals(layout->size->deck(), cards_, layout->cards(), row);
    }

    const u8* text_ = nullptr;
    int card_length_ = 0;
    bool all_scored_ = true;
    u8 repeats_[BLOCK];  // 1 where a card may be in two hands
    alignas(32) Column cards_[Layout::MAX_CARDS] = {};
    alignas(32) ScoreColumn scores_[2][WINNER_BITS];
};

}  // namespace hr
