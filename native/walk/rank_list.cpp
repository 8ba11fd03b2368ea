#include "walk/rank_list.hpp"

#include "index/multisets.hpp"
#include "score/block.hpp"

namespace hr {

const RankList* RankList::of(const Deck& deck, int cards) {
    constexpr int MOST_RANKS = 16;
    // Never freed, because a thread may still be walking as the process exits.
    static const auto made = new MadeOnce<RankList>[MOST_RANKS + 1][MAX_SUITS + 1][MAX_PLAYING + 1];
    if (deck.ranks > MOST_RANKS || cards > MAX_PLAYING ||
        multiset_span(size_t(deck.ranks), cards, false) > 0xffff)
        return nullptr;
    return &made[deck.ranks][deck.suits][cards].get(
        [&] { return std::make_unique<RankList>(deck.ranks, deck.suits, cards); });
}

RankList::RankList(int ranks, int most, int cards)
    : entries{{0, 0, 0}}, ranks_(ranks), cards_(cards) {
    place_[0] = {0};
    start[1] = 1;
    for (int size = 1; size <= cards; size++) {
        place_[size].resize(multiset_span(size_t(ranks), size, false));
        each_multiset(std::vector<int>(size_t(ranks), most), size, [&](const u8* rising) {
            const int lower = int(std::find(rising, rising + size, rising[size - 1]) - rising);
            const u32 parent = start[lower] + place_[lower][multiset_number(rising, lower, false)];
            place_[size][multiset_number(rising, size, false)] = u16(entries.size() - start[size]);
            entries.push_back({parent, rising[size - 1], u8(size - lower)});
            for (int c = 0; size == cards && c < size; c++) column[c].push_back(rising[c]);
        });
        start[size + 1] = u32(entries.size());
    }
    for (int c = 0; c < cards; c++) column[c].resize(size_t(whole_vectors(int(count(cards)))));
}

const RankList::Splits& RankList::splits(int in_suit) const {
    return splits_[in_suit].get([&] {
        auto splits = std::make_unique<Splits>();
        each_choice(ranks_, in_suit, [&](const u8* suited) {
            u8 all[MAX_PLAYING];
            u16 set = 0;
            for (int c = 0; c < in_suit; c++) set |= u16(1 << (all[c] = suited[c]));
            splits->sets.push_back(set);
            for (u32 rest = start[cards_ - in_suit]; rest < start[cards_ - in_suit + 1]; rest++) {
                u8* next = all + in_suit;
                for (u32 at = rest; at; at = entries[at].parent)
                    next = std::fill_n(next, entries[at].count, entries[at].rank);
                // One that the deck cannot hold has no ways, so its place of 0 does no harm.
                splits->whole.push_back(place_[cards_][multiset_number(all, cards_, false)]);
            }
        });
        splits->whole.resize(splits->whole.size() + LANES);
        return splits;
    });
}

}  // namespace hr
