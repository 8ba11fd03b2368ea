// Picks a hand from each range for a block of deals, with no bias.
//
// On any collision every seat picks again: picking again only for the seat that collided would
// favour the earlier ones. Small ranges are first joined into one table of the hands that fit
// together, which saves both picks and collisions.
#pragma once
#include "equity/equity.hpp"
#include "score/dealer.hpp"

namespace hr {

// The hands of one or more seats side by side, and the means to pick a row by its weight.
struct PickTable {
    // A row is kept if a random word is below `keep`, and else gives way (Walker's alias method).
    struct Alias {
        u32 keep;
        u32 other;
    };

    const u8* cards;
    int width;
    u32 rows;
    std::vector<Alias> aliases;  // empty where all rows are equally likely
    std::vector<u8> joined_cards;
};

// In the order of the seats. Ranges are joined while that makes at most `most` rows.
std::vector<PickTable> pick_tables(const Contest& contest, u64 most);

// The ranges collide too often to be picked.
struct Crowded {};

class RangePicker {
public:
    RangePicker(const Deal& deal, const std::vector<PickTable>& tables);

    u64 attempts = 0;

    // The cards of all the ranges, which is the number of columns that `pick` fills.
    int width() const { return width_; }
    // Rows past `count` repeat the first. A long search calls `pause` now and then.
    void pick(Random& random, int count, Column* const* cards, const std::function<void()>& pause);

private:
    static constexpr int BATCH = 128;

    // Four cards of each attempt, which are moved together.
    struct Words {
        int first_column;
        int columns;
        alignas(32) u32 kept[BLOCK + BATCH];  // and after those, the batch being tried
    };
    struct TriedColumn {
        alignas(32) u8 cards[BATCH];
    };

    void pick_rows(Random& random, int kept);
    void mark_repeats();
    void mark_by_copies(Random& random);
    int close_gaps(int kept);

    const Deal& deal_;
    const std::vector<PickTable>& tables_;
    int width_ = 0;
    std::vector<Words> words_;
    std::vector<TriedColumn> tried_;
    alignas(32) u8 failed_[BATCH];
};

}  // namespace hr
