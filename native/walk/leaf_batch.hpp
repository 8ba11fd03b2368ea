// Gathers the picks that finish a deal, and has the block scorer score them for every seat.
#pragma once
#include "score/deals.hpp"
#include "walk/pick.hpp"
#include "walk/seat_rows.hpp"

namespace hr {

class LeafBatch {
public:
    // `seat` is -1 for the board.
    LeafBatch(int seat, int cards) : seat_(seat), cards_(cards) {}

    int size() const { return size_; }
    bool has_room(const PickRun& run) const { return size_ + run.size <= BLOCK; }

    HR_INLINE void add(const PickRun& from) {
        const PickRun run = from;
        const Row cards = load<Row>(run.cards);
        const int last = cards_ - 1;
        Row* __restrict rows = rows_ + size_;
        u64* __restrict ways = ways_ + size_;
        size_ += run.size;
        for (int i = 0; i < run.size; i++) {
            rows[i] = cards;
            rows[i].card[last] = run.last[i];
            ways[i] = run.ways[i];
        }
    }

    template <class Visitor>
    void flush(const Deal& deal, u64 times, Visitor& visitor) {
        const int count = std::exchange(size_, 0);
        if (!count) return;
        const Score* columns[2 * MAX_PLAYERS] = {};
        score(deal, count, columns);
        on_best_path([&] { visitor.add_block(columns, ways_, count, times); });
    }

private:
    struct Row {
        u8 card[16];
    };

    void score(const Deal& deal, int count, const Score** columns);

    const int seat_, cards_;
    int size_ = 0;
    Row rows_[BLOCK] = {};
    u64 ways_[BLOCK];
    alignas(32) Column picked_[MAX_ROW];
    alignas(32) ScoreColumn scores_[2 * MAX_PLAYERS];
    SeatRows seat_rows_;
};

}  // namespace hr
