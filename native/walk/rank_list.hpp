// Every multiset of up to so many ranks, listed once for the life of the process.
#pragma once
#include "core/deck.hpp"
#include "core/made_once.hpp"

namespace hr {

class RankList {
public:
    struct Entry {
        u32 parent;  // the same without its highest rank
        u8 rank, count;
    };

    // The sets of one size that a suit may hold. With each multiset of the other cards, a set makes
    // one of the largest size: `whole` has a row for each set, of places among those.
    struct Splits {
        std::vector<u16> sets, whole;
    };

    // Null where there would be too many.
    static const RankList* of(const Deck& deck, int cards);
    RankList(int ranks, int most, int cards);

    u32 count(int size) const { return start[size + 1] - start[size]; }
    const Splits& splits(int in_suit) const;

    std::vector<Entry> entries;           // smaller ones first
    u32 start[MAX_PLAYING + 2] = {};      // of each size
    std::vector<u8> column[MAX_PLAYING];  // the ranks of the largest, padded to whole vectors

private:
    int ranks_, cards_;
    std::vector<u16> place_[MAX_PLAYING + 1];  // among those of its size, by multiset number
    MadeOnce<Splits> splits_[MAX_PLAYING + 1];
};

}  // namespace hr
