// Hands that are the same but for the names of their suits are worked out once.
#pragma once
#include "draws/space.hpp"

namespace hr {

// Of the hands that renaming suits makes of each other, one has its alike suits in falling order.
// It stands for them all.
class SuitOrder {
public:
    // `ranks` and `suits` are by card, and a card with no suit has NO_CARD. Suits with equal
    // `labels` may be swapped.
    SuitOrder(const std::vector<u8>& ranks, const std::vector<u8>& suits,
              const std::vector<u8>& labels);

    bool any_alike() const { return any_alike_; }
    // How many hands this one stands for: 0 if another stands for it.
    u64 renamings(const PartialHand& hand) const;
    PartialHand standing_for(const PartialHand& hand) const;

private:
    // The ranks held in each suit, as one number. More cards make a higher one.
    using Held = std::array<u64, MAX_SUITS + 1>;
    Held held_in(const PartialHand& hand) const;
    bool may_fall(const PartialHand& hand) const;

    int count_;
    bool any_alike_ = false;
    u64 base_ = 0;
    u8 suit_[256] = {};
    u8 rank_[256] = {};
    u8 card_[MAX_RANKS + 1][MAX_SUITS + 1];
    int first_[MAX_SUITS] = {};            // the first suit that is alike
    int before_[MAX_SUITS] = {};           // the last earlier one, or -1
    int earlier_[MAX_SUITS] = {};          // how many earlier ones there are
    u8 alike_[MAX_SUITS][MAX_SUITS] = {};  // by the first, all of them
    u64 one_in_suit_[256] = {};            // a counter of one byte for each suit
    u64 neighbours_ = 0;                   // a byte's top bit, for a suit alike the one before it
};

// Which row of a table each part of a hand has.
struct PartRows {
    PartRows(std::shared_ptr<const DrawSpace> space, const SuitOrder& order, Job& job);

    std::shared_ptr<const DrawSpace> space;
    SuitOrder order;
    std::vector<u32> row_of;    // by place
    std::vector<u32> place_of;  // by row: the part that stands for the others
};

struct DistinctDeals {
    struct Entry {
        DrawHand hand;
        u64 ways;
    };

    DistinctDeals(const PartRows& parts, Job& job);

    std::shared_ptr<const DrawSpace> space;
    std::vector<Entry> entries;
};

}  // namespace hr
