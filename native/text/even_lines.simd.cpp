#include "text/even_lines.hpp"

#include "simd/vector.hpp"

namespace hr {
namespace {

constexpr int GROUP = 5;  // so many cards at a time fill the registers

// Maps a group of cards from `first` on. A short last group repeats its last card.
// Returns a vector whose top bit is set where they are all cards.
HR_INLINE Bytes map_cards(const Layout& layout, const Spelling& spelling, const Bytes* bytes,
                          int first, Column* cards, int row) {
    const u16* offsets = layout.offsets.data();
    const int last = layout.cards() - 1;
    int which[GROUP];
    Bytes card[GROUP];
    for (int k = 0; k < GROUP; k++) {
        which[k] = std::min(first + k, last);
        card[k] = bytes[offsets[which[k]]];
    }
    apply_map<GROUP>(spelling.first_byte, card);
    Bytes right = card[0];
    for (int k = 1; k < GROUP; k++) right = right & card[k];
    if (spelling.plain_length == 2) {
        Bytes second[GROUP];
        for (int k = 0; k < GROUP; k++) second[k] = bytes[offsets[which[k]] + 1];
        apply_map<GROUP>(spelling.second_byte, second);
        for (int k = 0; k < GROUP; k++) {
            right = right & second[k];
            card[k] = card[k] + second[k];
        }
    }
    for (int k = 0; k < GROUP; k++) (card[k] & Bytes::splat(127)).store(cards[which[k]] + row);
    return right;
}

// A line to a lane: each byte position becomes a vector, which is compared or mapped as a whole.
HR_INLINE int read_by_columns(const Layout& layout, const Spelling& spelling, const u8* text,
                              int count, Column* cards) {
    const int length = layout.even_length;
    const int card_count = layout.cards();
    for (int row = 0; row < count; row += LANES) {
        Bytes bytes[Layout::MAX_EVEN_LINE];
        for (int at = 0; at < length; at += 16) {
            transpose<16>(text + row * length + at, length, bytes + at);
        }
        Bytes right = Bytes::splat(255);
        for (const auto& [at, byte] : layout.literals) {
            right = right & equal(bytes[at], Bytes::splat(byte));
        }
        for (int first = 0; first < card_count; first += GROUP) {
            right = right & map_cards(layout, spelling, bytes, first, cards, row);
        }
        if (const u32 wrong = ~top_bits(right)) return row + lowest_bit(wrong);
    }
    return count;
}

int read_by_rows(const Layout& layout, const Spelling& spelling, const u8* text, int row, int count,
                 Column* cards) {
    const int card_count = layout.cards();
    const int last_byte = spelling.plain_length - 1;
    const u8 second_mask = last_byte ? 127 : 0;
    const u8* first_map = spelling.first_byte.to;
    const u8* second_map = last_byte ? spelling.second_byte.to : first_map;
    const u16* offsets = layout.offsets.data();
    for (; row < count; row++) {
        const u8* line = text + row * layout.even_length;
        u8 differs = 0;
        u8 right = 128;
        for (const auto& [at, byte] : layout.literals) differs |= line[at] ^ byte;
        for (int c = 0; c < card_count; c++) {
            const u8 first = first_map[line[offsets[c]]];
            const u8 second = second_map[line[offsets[c] + last_byte]];
            right &= first & second;
            cards[c][row] = (first + (second & second_mask)) & 127;
        }
        if (differs || !right) break;
    }
    return row;
}

}  // namespace

template <Backend>
int read_even_lines(const Layout& layout, const Spelling& spelling, const u8* text, int count,
                    Column* cards) {
    int done = 0;
    if constexpr (Bytes::QUICK_SHUFFLE) {
        const int whole = count - count % LANES;
        done = read_by_columns(layout, spelling, text, whole, cards);
        if (done < whole) return done;
    }
    return read_by_rows(layout, spelling, text, done, count, cards);
}

template int read_even_lines<BACKEND>(const Layout&, const Spelling&, const u8*, int, Column*);

}  // namespace hr
