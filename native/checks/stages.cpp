#include "score/stages.hpp"

#include "checks/checks.hpp"

namespace hr {
namespace {

// Mostly cards of the deck, and now and then any byte.
struct RandomRows {
    RandomRows(Seeded& random, const std::vector<u8>& cards, int most_width)
        : width(1 + random.below(most_width)), count(LANES * (1 + random.below(BLOCK / LANES))) {
        for (int c = 0; c < width; c++)
            for (u8& card : columns[c]) card = cards[size_t(random.below(int(cards.size())))];
        block = Block::of(columns, width);
    }

    void spoil(Seeded& random) {
        for (int n = 0; n < 20; n++)
            columns[random.below(width)][random.below(count)] = u8(random.below(256));
    }

    int width, count;
    Column columns[MAX_ROW];
    Block block;
};

std::vector<u8> some_cards(Seeded& random) {
    const int first = random.below(2) * random.below(40), holes = random.below(2);
    const int end = first + 2 + random.below(random.below(2) ? 20 : 210);
    std::vector<u8> cards{u8(first)};
    for (int card = first + 1; card < end; card++)
        if (!holes || random.below(8)) cards.push_back(u8(card));
    return cards;
}

const Check columns("rows to columns", [](Seeded& random) {
    const int width = 1 + random.below(MAX_ROW),
              stride = width + random.below(2) * random.below(30);
    std::vector<u8> rows(size_t(BLOCK * stride + 16));
    for (u8& byte : rows) byte = u8(random.below(256));
    Column out[MAX_ROW] = {};
    with_stages([&](auto stages) { stages.to_columns(rows.data(), stride, width, BLOCK, out); });
    return as_text(out, MAX_ROW);
});

const Check doubts("the quick test of cards", [](Seeded& random) {
    const std::vector<u8> cards = some_cards(random);
    const bool unlimited = !random.below(4);
    const int supply = unlimited ? 1 : 1 + random.below(3);
    std::vector<CardInfo> infos;
    for (const u8 card : cards) infos.push_back({card, card / 8, card % 8, supply, false, 0});
    const CardCheck check(Deck(MAX_RANKS, std::vector<int>(8), unlimited, infos));
    RandomRows rows(random, cards, MAX_ROW);
    rows.spoil(random);
    u32 found[BLOCK / LANES] = {};
    with_stages([&](auto stages) {
        stages.find_doubts(check, rows.block.column, rows.width, rows.count, found);
    });
    return as_text(found, BLOCK / LANES);
});

const Check sums("sums and their marks", [](Seeded& random) {
    const std::vector<u8> cards = some_cards(random);
    const int shift = random.below(4), groups = random.below(9), wild = random.below(32);
    const std::vector<int> needs(size_t(groups), 6 + random.below(3));
    u64 planes[256] = {};
    for (const u8 card : cards) {
        planes[card] = u32(mix(card >> shift));
        for (int group = 0; group < groups; group++)
            planes[card] |= u64(card % 4 == group % 4 || card >> shift == wild) << (32 + 4 * group);
    }
    const CardSums card_sums(cards, planes, needs);
    PerfectHash hash;
    hash.bucket_mask = 0x3fff;
    hash.offset_mask = 0xffff;
    const RandomRows rows(random, cards, MAX_ROW);
    BlockSums found = {};
    u16 marked[BLOCK + 4];
    const int listed = with_stages([&](auto stages) {
        stages.sum(card_sums, &hash, rows.block.column, rows.width, rows.count, found);
        return stages.list_marked(found.seen, 0x7f, rows.count, found.seen, marked);
    });
    return as_text(&found, 1) + as_text(marked, size_t(listed));
});

const Check indexes("direct indexes", [](Seeded& random) {
    const std::vector<u8> kinds = some_cards(random);
    const RandomRows rows(random, kinds, MAX_PLAYING);
    const bool distinct = random.below(2);
    u32 found[2][BLOCK] = {};
    with_stages([&](auto stages) {
        stages.ordered_index(rows.block.column, rows.width, kinds.back() + 1u, rows.count,
                             found[0]);
        stages.unordered_index(rows.block.column, rows.width, distinct, rows.count, found[1]);
    });
    return as_text(found, 2);
});

const Check small_numbers("small multisets", [](Seeded& random) {
    const int shift = random.below(4);
    const int lowest = random.below(3 << shift);
    std::vector<u8> cards;
    for (int card = lowest; card < 13 << shift; card++) cards.push_back(u8(card));
    RandomRows rows(random, cards, MAX_PLAYING);
    if (random.below(2)) rows.spoil(random);
    const auto multisets = SmallMultisets::of(lowest, cards.back(), shift, rows.width);
    u16 found[BLOCK] = {};
    const bool plain = with_stages([&](auto stages) {
        return stages.number(*multisets, rows.block.column, rows.count, found);
    });
    return as_text(found, BLOCK) + as_text(&plain, 1);
});

}  // namespace
}  // namespace hr
