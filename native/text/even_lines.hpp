// Reads a run of lines that all have the same columns.
#pragma once
#include "text/scanner.hpp"

namespace hr {

#ifdef HR_X86
// 32 lines at a time: each byte position becomes a vector, which is compared or mapped as a whole.
HR_AVX2 inline int read_even_vectors(const Layout& layout, const Spelling& spelling, const u8* text,
                                     int count, Column* cards) {
    const int length = layout.even_length, card_count = layout.cards();
    const bool two_bytes = spelling.plain_length == 2;
    const u16* offsets = layout.offsets.data();
    for (int i = 0; i < count; i += 32) {
        Vec bytes[Layout::MAX_EVEN_LINE];
        for (int at = 0; at < length; at += 16)
            transpose_wide(text + i * length + at, length, bytes + at);
        Vec right = _mm256_set1_epi8(-1);
        for (const auto& [at, byte] : layout.literals)
            right =
                _mm256_and_si256(right, _mm256_cmpeq_epi8(bytes[at], _mm256_set1_epi8(char(byte))));
        // Five cards at a time fill the registers. A short last group repeats its last card.
        for (int group = 0; group < card_count; group += 5) {
            int which[5];
            Vec card[5], second[5];
            for (int k = 0; k < 5; k++)
                which[k] = std::min(group + k, card_count - 1), card[k] = bytes[offsets[which[k]]];
            map_bytes<5>(spelling.first_byte, card);
            for (const Vec& mapped : card) right = _mm256_and_si256(right, mapped);
            if (two_bytes) {
                for (int k = 0; k < 5; k++) second[k] = bytes[offsets[which[k]] + 1];
                map_bytes<5>(spelling.second_byte, second);
                for (int k = 0; k < 5; k++)
                    right = _mm256_and_si256(right, second[k]),
                    card[k] = _mm256_add_epi8(card[k], second[k]);
            }
            for (int k = 0; k < 5; k++)
                store_vec(cards[which[k]] + i, _mm256_and_si256(card[k], _mm256_set1_epi8(127)));
        }
        if (const u32 wrong = ~u32(_mm256_movemask_epi8(right))) return i + lowest_bit(wrong);
    }
    return count;
}
#endif

// Returns how many of `count` lines in a row have the layout. May read 16 bytes past the last.
inline int read_even_lines(const Layout& layout, const Spelling& spelling, const u8* text,
                           int count, Column* cards) {
    int i = 0;
#ifdef HR_X86
    if (vector_path() &&
        (i = read_even_vectors(layout, spelling, text, count & ~31, cards)) < (count & ~31))
        return i;
#endif
    const int card_count = layout.cards(), last_byte = spelling.plain_length - 1;
    const u8 second_mask = last_byte ? 127 : 0;
    const u8 *first_map = spelling.first_byte.to,
             *second_map = last_byte ? spelling.second_byte.to : first_map;
    const u16* offsets = layout.offsets.data();
    for (; i < count; i++) {
        const u8* line = text + i * layout.even_length;
        u8 differs = 0, right = 128;
        for (const auto& [at, byte] : layout.literals) differs |= line[at] ^ byte;
        for (int c = 0; c < card_count; c++) {
            const u8 first = first_map[line[offsets[c]]],
                     second = second_map[line[offsets[c] + last_byte]];
            right &= first & second, cards[c][i] = (first + (second & second_mask)) & 127;
        }
        if (differs || !right) break;
    }
    return i;
}

}  // namespace hr
