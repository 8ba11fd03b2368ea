// Reads cards from text, by a table of spellings that Python makes.
#pragma once
#include <string>

#include "core/simd.hpp"

namespace hr {

class Spelling {
public:
    using Entries = std::vector<std::pair<std::string, u8>>;

    // ASCII letters match in either case. `run_together` allows cards with nothing between them.
    Spelling(Entries entries, bool run_together);

    const Entries entries;

    // The length of the longest spelling that starts at `text`, or 0.
    HR_INLINE int match(const u8* text, const u8* end, u8& card) const {
        if (end - text >= 2 && (card = two_bytes(text)) != NO_CARD) return 2;
        int length = 0;
        u32 node = 0;
        for (const u8* p = text; p < end && (node = next_[node * symbols_ + symbol_[*p]]); p++)
            if (card_at_[node] != NO_CARD) card = card_at_[node], length = int(p + 1 - text);
        return length;
    }

    // Reads one hand, with spaces or commas between its cards. Returns how many it has, or 0 to
    // decline.
    HR_INLINE int read_hand(const u8* text, size_t length, u8* cards) const {
        // Two-byte cards at even steps, which is most text, need no search.
        if (length >= 3 && length < 3 * MAX_ROW) {
            const size_t step = text[2] == ' ' ? 3 : 2,
                         count = step == 3 ? (length + 1) / 3 : length / 2;
            if (count * step == length + step - 2 && count <= MAX_ROW &&
                (step == 3 || run_together_)) {
                u32 wrong = 0;
                for (size_t c = 0; c < count; c++)
                    wrong |= (cards[c] = two_bytes(text + c * step)) + 1;
                wrong >>= 8;
                for (size_t c = 1; step == 3 && c < count; c++) wrong |= text[3 * c - 1] ^ ' ';
                if (!wrong) return int(count);
            }
        }
        return search_hand(text, text + length, cards);
    }

    // For reading many lines at once: a card of `plain_length` bytes is the sum of its bytes'
    // values, in seven bits. Each byte that may stand in its place has the top bit set.
    int plain_length = 0;
    ByteMap first_byte, second_byte;

private:
    HR_INLINE u8 two_bytes(const u8* text) const { return two_bytes_[text[0] | text[1] << 8]; }
    int search_hand(const u8* text, const u8* end, u8* cards) const;
    void find_plain_form();

    bool run_together_;
    u8 symbol_[256] = {};
    u32 symbols_ = 1;
    std::vector<u32> next_;
    std::vector<u8> card_at_, two_bytes_;
};

}  // namespace hr
