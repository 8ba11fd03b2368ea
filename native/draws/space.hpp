// Every hand and every part of one, each with its place in a table.
#pragma once
#include <array>

#include "core/job.hpp"

namespace hr {

// Which of a hand's cards are kept: bit i stands for card i.
using Keep = u32;

// Cards here are counted from 0 among those that the deck has.
using DrawHand = std::array<u8, MAX_ROW>;

// Some of a hand's cards, packed. Where order counts, `slots` says where in the hand they stand.
// Otherwise they ascend, and only the number of slots matters.
struct PartialHand {
    Keep slots = 0;
    int count = 0;
    DrawHand card = {};
};

// Parts are sets, multisets or sequences, as the deck and the ranking need. Draws are always
// counted in order, so that every count is a sum of products, with no division.
class DrawSpace {
public:
    DrawSpace(std::vector<u8> numbers, std::vector<u8> supplies, int size, bool unlimited,
              bool ordered);

    const std::vector<u8> numbers;
    const std::vector<u8> supplies;
    const int cards;
    const int size;
    const bool unlimited;
    const bool ordered;
    const Keep all;

    // Whole hands have the last places.
    u32 first_whole() const { return start_[all]; }
    u32 wholes() const { return count_[all]; }

    // Every hold that the deck can fill. Of holds that are worth the same, the earliest is taken.
    const std::vector<Keep>& holds() const { return holds_; }
    int drawn(Keep keep) const { return drawn_[keep]; }
    const u8* drawn_by_hold() const { return drawn_.data(); }
    // What brings the draws to a hold to the same number for all holds.
    u64 weight(Keep keep) const { return weight_[drawn(keep)]; }
    // The slots of each table of parts, in an order that puts a part after its extensions.
    std::vector<Keep> shapes() const;

    u8 card_of(u8 number) const;
    // Returns the position in `row` of each card of `hand`.
    DrawHand arrange(const u8* row, DrawHand& hand) const;
    PartialHand part(const DrawHand& hand, Keep keep) const;
    PartialHand with(PartialHand part, int slot, u8 card) const;

    u32 place(const PartialHand& part) const;
    // The place of each of the hand's parts, by what it keeps.
    void places(const DrawHand& hand, u32* place) const;
    // For each card: the part's place once that card is drawn, and the copies there are to draw.
    void extensions(const PartialHand& part, u32* place, u32* copies) const;
    // The orders in which a whole hand can be dealt: 0 if the deck lacks its cards.
    u64 ways(const DrawHand& hand) const;

    // Calls visit(worker, part, place, count) for runs of the parts in these slots. `part` is the
    // run's first, and `advance` gives the rest.
    using Visit = std::function<void(int, PartialHand, u32, u32)>;
    void each_run(Keep slots, Job& job, const Visit& visit) const;

    HR_INLINE void advance(PartialHand& part) const {
        int i = 0;
        for (; i + 1 < part.count; i++) {
            if (part.card[i] < (ordered ? cards - 1 : part.card[i + 1] - step_)) break;
            part.card[i] = u8(i * step_);
        }
        part.card[i]++;
    }

private:
    void lay_out();
    void list_holds();
    PartialHand part_at(Keep slots, u32 index) const;

    int step_;                                // 1 in a set, where each card is above the one before
    std::vector<std::array<u32, 256>> term_;  // what the i-th card of a part adds to its place
    std::vector<u32> start_;
    std::vector<u32> count_;
    std::vector<u8> kept_;
    std::vector<u8> drawn_;
    std::vector<Keep> holds_;
    u64 weight_[MAX_ROW + 1] = {};
    u8 card_of_[256];
};

}  // namespace hr
