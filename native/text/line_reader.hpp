// Reads one line of any known shape into a mixed block.
#pragma once
#include "text/mixed_block.hpp"
#include "text/spelling.hpp"

namespace hr {

class LineReader {
public:
    explicit LineReader(const Layouts& layouts) : layouts_(layouts) {}

    // Finds the cards of `text`, which has no line end, and so its layout, if that is known.
    HR_INLINE const Layout* read(const Spelling& spelling, Slice text) {
        if (text.size >= Layout::MAX_LINE) return nullptr;
        char shape[Layout::MAX_LINE];
        size_t length = 0;
        int count = 0;
        for (const u8* at = text.begin; at < text.end();) {
            u8 card = 0;
            const int width = spelling.may_start(*at) ? spelling.match(at, text.end(), card) : 0;
            if (!width) {
                shape[length++] = char(*at++);
                continue;
            }
            if (count == Layout::MAX_CARDS) return nullptr;
            shape[length++] = Layout::CARD_MARK;
            cards_[count] = card;
            spelled_[count++] = {at, size_t(width)};
            at += width;
        }
        const std::string_view key(shape, length);
        if (!last_ || last_->shape != key) last_ = layouts_.find(key);
        return last_ && last_->cards() == count ? last_ : nullptr;  // the text may hold the mark
    }

    // Adds the deal that `read` has just found.
    HR_INLINE void add_deal(MixedBlock& block, Slice line, Slice kept = {}) const {
        const Layout& layout = *last_;
        const int own = layout.size->own;
        MixedBlock::Hand* hands = block.next_hands();
        for (int hand = 0; hand < layout.hands(); hand++) {
            const Slice* cards = spelled_ + hand * own;
            hands[hand].seat = layout.seats[hand];
            hands[hand].text = layout.verbatim ? slice(cards[0].begin, cards[own - 1].end())
                                               : with_spaces(cards, own, block.scratch);
        }
        block.add_deal(line, *layout.size, cards_, layout.hands(), layout.seat_count, kept);
    }

private:
    // Each card as it was typed, and a space wherever they were apart.
    static Slice with_spaces(const Slice* cards, int count, u8*& out) {
        const u8* start = out;
        for (int c = 0; c < count; c++) {
            if (c && cards[c].begin != cards[c - 1].end()) *out++ = ' ';
            out = std::copy(cards[c].begin, cards[c].end(), out);
        }
        return slice(start, out);
    }

    const Layouts& layouts_;
    const Layout* last_ = nullptr;
    u8 cards_[Layout::MAX_CARDS + 16] = {};
    Slice spelled_[Layout::MAX_CARDS];
};

}  // namespace hr
