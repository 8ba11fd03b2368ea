// The steps that the methods are made of, each over a block of rows. `count` is always a multiple
// of LANES, and any bytes at all are safe as cards.
#pragma once
#include "core/deck.hpp"
#include "index/card_sums.hpp"
#include "index/small_multisets.hpp"
#include "score/block.hpp"

namespace hr {

// A quick test that passes only rows which the deck can deal, and nearly all of those.
struct CardCheck {
    explicit CardCheck(const Deck& deck);

    u8 lowest, highest;
    u8 least_supply = 255;
    bool has_holes;  // then `present` tells the cards of the deck from the numbers between them
    ByteMap present;
};

// The sums of a block's rows, with the hash values cut down to their table.
struct BlockSums {
    alignas(32) u16 bucket[BLOCK], offset[BLOCK];
    alignas(32) u8 seen[BLOCK];
};

template <Backend>
struct Stages {
    // Rows of bytes, `stride` apart, of each of which sixteen may be read.
    static void to_columns(const u8* rows, ptrdiff_t stride, int width, int count, Column* columns);

    // Sets a bit for each row that fails the quick test, and returns whether there is any.
    static bool find_doubts(const CardCheck& check, const u8* const* columns, int width, int count,
                            u32* doubts);

    // With no `hash`, it finds only which groups are seen.
    static void sum(const CardSums& sums, const PerfectHash* hash, const u8* const* columns,
                    int width, int count, BlockSums& out);

    // The kinds as the digits of a number, the first highest.
    static void ordered_index(const u8* const* kinds, int width, u32 base, int count, u32* index);
    // Their `multiset_number`.
    static void unordered_index(const u8* const* kinds, int width, bool distinct, int count,
                                u32* index);
    // The same from cards, where it is small. It sorts the cards, and so can tell at little cost
    // whether all rows are plain, which it returns.
    static bool number(const SmallMultisets& multisets, const u8* const* columns, int count,
                       u16* numbers);

    // Keeps the `wanted` bits of each mark, and lists the rows that have any. `rows` needs room for
    // four more. Returns how many there are.
    static int list_marked(const u8* marks, u8 wanted, int count, u8* kept, u16* rows);

    static void look_up(const ScoreTable& table, const u32* index, const Upcoming* upcoming,
                        int count, Score* out);
    static void look_up(const ScoreTable& table, const u16* index, const Upcoming* upcoming,
                        int count, Score* out);
    static void look_up(const PerfectHash& hash, const BlockSums& sums, const Upcoming* upcoming,
                        int count, Score* out);
};

// Calls `body` with the stages of the back end in use.
template <class Body>
HR_INLINE auto with_stages(Body&& body) {
    return on_backend([&](auto backend) { return body(Stages<backend()>{}); });
}

}  // namespace hr
