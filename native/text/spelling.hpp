// Reads cards from text, by a table of spellings that Python makes.
#pragma once
#include <string>

#include "simd/byte_map.hpp"

namespace hr {

class Spelling {
public:
    using Entries = std::vector<std::pair<std::string, u8>>;

    // ASCII letters match in either case. `run_together` allows cards with nothing between them.
    Spelling(Entries entries, bool run_together);

    const Entries entries;

    bool run_together() const { return run_together_; }
    HR_INLINE bool may_start(u8 byte) const { return may_start_[byte]; }

    // The length of the longest spelling that starts at `text`, or 0.
    HR_INLINE int match(const u8* text, const u8* end, u8& card) const {
        if (end - text >= 2) {
            const u8 found = two_bytes(text);
            card = found;
            if (found != NO_CARD) return 2;
        }
        int length = 0;
        u32 node = 0;
        for (const u8* at = text; at < end; at++) {
            node = next_[node * symbols_ + symbol_[*at]];
            if (!node) break;
            if (card_at_[node] == NO_CARD) continue;
            card = card_at_[node];
            length = int(at + 1 - text);
        }
        return length;
    }

    // Reads one hand, with spaces or commas between its cards. Returns their number, or 0 to
    // decline.
    HR_INLINE int read_hand(const u8* text, size_t length, u8* cards) const {
        const int count = read_even_hand(text, length, cards);
        return count ? count : search_hand(text, text + length, cards);
    }

    // The same for two-byte cards at even steps, which is most text, and needs no search.
    HR_INLINE int read_even_hand(const u8* text, size_t length, u8* cards) const {
        if (length < 2 || length >= 3 * MAX_ROW) return 0;
        const bool spaced = length == 2 || text[2] == ' ';
        const size_t step = spaced ? 3 : 2;
        const size_t count = spaced ? (length + 1) / 3 : length / 2;
        if (count * step != length + step - 2 || count > MAX_ROW) return 0;
        if (!spaced && !run_together_) return 0;
        u32 wrong = 0;
        for (size_t c = 0; c < count; c++) {
            const u8 card = two_bytes(text + c * step);
            cards[c] = card;
            wrong |= card + 1;
        }
        wrong >>= 8;  // only NO_CARD carries so far
        for (size_t c = 1; spaced && c < count; c++) wrong |= text[3 * c - 1] ^ ' ';
        return wrong ? 0 : int(count);
    }

    // For reading many lines at once: a card of `plain_length` bytes is the sum of its bytes'
    // values, in seven bits. Each byte that may stand in its place has the top bit set.
    int plain_length = 0;
    ByteMap first_byte, second_byte;

    // The card that two bytes settle, or NO_CARD. A tight loop holds this in a register.
    struct TwoBytes {
        const u8* cards;
        HR_INLINE u8 operator()(const u8* text) const { return cards[text[0] | text[1] << 8]; }
    };
    TwoBytes by_two_bytes() const { return {two_bytes_.data()}; }

private:
    HR_INLINE u8 two_bytes(const u8* text) const { return by_two_bytes()(text); }
    int search_hand(const u8* text, const u8* end, u8* cards) const;
    void find_plain_form();

    bool run_together_;
    bool may_start_[256] = {};
    // A trie, over the symbols to which bytes are folded.
    u8 symbol_[256] = {};
    u32 symbols_ = 1;
    std::vector<u32> next_;
    std::vector<u8> card_at_, two_bytes_;
};

}  // namespace hr
