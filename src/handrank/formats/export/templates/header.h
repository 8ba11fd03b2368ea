@HEAD@

// For C99 and C++. It allocates nothing and changes nothing, so any thread may call it.
// The functions follow the data, at the end of the file.
#ifndef HANDRANK_@NAME@_H
#define HANDRANK_@NAME@_H

#include <stddef.h>
#include <stdint.h>

// The hand's place among all hands, from 1; a higher score is a better hand. It is -1 for a number
// that is no card, a card that the deck cannot supply again, or a size that the game does not take.
// With no board, give NULL and 0.
static inline int32_t @NAME@_score(
    const uint8_t *own, size_t own_count, const uint8_t *board, size_t board_count);
// if hi-lo

// The same for the low half, where a higher score is still better. 0 is no low.
static inline int32_t @NAME@_low_score(
    const uint8_t *own, size_t own_count, const uint8_t *board, size_t board_count);
// end

// The number of the one card that this UTF-8 text spells, such as "Ah" or "10H"; or else -1.
static inline int @NAME@_card(const char *text);

// The name of a score's category, and the score in words. Both are "" for what is no score.
// if hi-lo
// They take high scores only.
// end
static inline const char *@NAME@_category(int32_t score);
static inline const char *@NAME@_describe(int32_t score);

// The data. Names that hold "_private_" may change from one export to the next.

enum {
    @NAME@_private_width = @CARDS@,  // the card numbers are below this
    @NAME@_private_use_hole = @USE_HOLE@,  // exactly so many own cards play; with 0, any number
    @NAME@_private_most_cards = @MOST_CARDS@
};

// By card number: 0 for a number that is no card, and -1 for no limit.
static const int @NAME@_private_copies[] = {
@COPIES@
};

static const struct @NAME@_private_size {
    size_t own;
    size_t board;
} @NAME@_private_sizes[] = {
@SIZES@
};

// In lower case, and in the order of their bytes.
static const struct @NAME@_private_spelling {
    const char *text;
    int card;
} @NAME@_private_spellings[] = {
@SPELLINGS@
};

// A text, for the scores from `first` up to the next label's.
struct @NAME@_private_label {
    int32_t first;
    const char *text;
};

static const struct @NAME@_private_label @NAME@_private_categories[] = {
@CATEGORIES@
};

static const struct @NAME@_private_label @NAME@_private_descriptions[] = {
@DESCRIPTIONS@
};

// From state 0, `state = table[state * width + card]` for each card that plays ends at the score.
typedef @ENTRY@ @NAME@_private_entry;

static const @NAME@_private_entry @NAME@_private_high_table[] = {
@HIGH_TABLE@
};
// if hi-lo

static const @NAME@_private_entry @NAME@_private_low_table[] = {
@LOW_TABLE@
};
// end

// The code.

#define HANDRANK_COUNT(array) (sizeof(array) / sizeof(array)[0])

struct @NAME@_private_hand {
    const @NAME@_private_entry *table;
    size_t playing;  // how many cards play
    size_t own;
    size_t count;  // the own cards and the board
    uint8_t cards[@NAME@_private_most_cards];
};

// `taken` cards have led to `state`. Gives the best score that the cards from `from` on can add.
static inline int32_t @NAME@_private_best(
    const struct @NAME@_private_hand *hand, int32_t state, size_t taken, size_t from) {
    const size_t use_hole = @NAME@_private_use_hole;
    const @NAME@_private_entry *row = hand->table + state * @NAME@_private_width;
    size_t end = hand->count + 1 + taken - hand->playing;  // leaves enough for the cards to come
    int32_t best = 0;
    if (taken < use_hole) {
        end = hand->own + 1 + taken - use_hole;
    } else if (use_hole && taken == use_hole) {
        from = hand->own;
    }
    for (size_t place = from; place < end; place++) {
        int32_t found = row[hand->cards[place]];
        if (taken + 1 < hand->playing) {
            found = @NAME@_private_best(hand, found, taken + 1, place + 1);
        }
        best = found > best ? found : best;
    }
    return best;
}

static inline int32_t @NAME@_private_score(
    const @NAME@_private_entry *table, size_t playing,
    const uint8_t *own, size_t own_count, const uint8_t *board, size_t board_count) {
    struct @NAME@_private_hand hand = {table, playing, own_count, own_count + board_count, {0}};
    uint8_t seen[@NAME@_private_width] = {0};
    int is_a_size = 0;
    for (size_t i = 0; i < HANDRANK_COUNT(@NAME@_private_sizes); i++) {
        const struct @NAME@_private_size *size = &@NAME@_private_sizes[i];
        is_a_size |= size->own == own_count && size->board == board_count;
    }
    if (!is_a_size || !own || (board_count && !board)) return -1;
    // Every size fits. The second bound shows that to the compiler, which would otherwise warn.
    for (size_t i = 0; i < hand.count && i < @NAME@_private_most_cards; i++) {
        const uint8_t card = i < own_count ? own[i] : board[i - own_count];
        if (card >= @NAME@_private_width) return -1;
        if (seen[card] == @NAME@_private_copies[card]) return -1;
        seen[card]++;
        hand.cards[i] = card;
    }
    return @NAME@_private_best(&hand, 0, 0, 0);
}

static inline int32_t @NAME@_score(
    const uint8_t *own, size_t own_count, const uint8_t *board, size_t board_count) {
    return @NAME@_private_score(
        @NAME@_private_high_table, @HIGH_SIZE@, own, own_count, board, board_count);
}
// if hi-lo

static inline int32_t @NAME@_low_score(
    const uint8_t *own, size_t own_count, const uint8_t *board, size_t board_count) {
    return @NAME@_private_score(
        @NAME@_private_low_table, @LOW_SIZE@, own, own_count, board, board_count);
}
// end

// Like strcmp, with the ASCII letters of `text` taken as lower case.
static inline int @NAME@_private_compare(const char *text, const char *spelling) {
    for (;; text++, spelling++) {
        const int letter = *text >= 'A' && *text <= 'Z' ? *text - 'A' + 'a' : *text & 0xFF;
        const int difference = letter - (*spelling & 0xFF);
        if (difference || !letter) return difference;
    }
}

static inline int @NAME@_card(const char *text) {
    size_t low = 0;
    size_t high = HANDRANK_COUNT(@NAME@_private_spellings);
    while (text && low < high) {
        const size_t middle = (low + high) / 2;
        const int order = @NAME@_private_compare(text, @NAME@_private_spellings[middle].text);
        if (order == 0) return @NAME@_private_spellings[middle].card;
        if (order < 0) high = middle;
        else low = middle + 1;
    }
    return -1;
}

// The text of the last label that starts at or below the score.
static inline const char *@NAME@_private_label_of(
    const struct @NAME@_private_label *labels, size_t count, int32_t score) {
    size_t low = 0;
    size_t high = count;
    if (score < 1 || score > @TOP@) return "";
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        if (labels[middle].first <= score) low = middle;
        else high = middle;
    }
    return labels[low].text;
}

static inline const char *@NAME@_category(int32_t score) {
    return @NAME@_private_label_of(
        @NAME@_private_categories, HANDRANK_COUNT(@NAME@_private_categories), score);
}

static inline const char *@NAME@_describe(int32_t score) {
    return @NAME@_private_label_of(
        @NAME@_private_descriptions, HANDRANK_COUNT(@NAME@_private_descriptions), score);
}

#undef HANDRANK_COUNT
#endif
