// Feeds integer arrays of any type and layout to the block scorer.
#pragma once
#include "core/job.hpp"
#include "score/deals.hpp"

namespace hr {

struct IntArray {
    const u8* data = nullptr;
    size_t rows = 0, seats = 1, width = 0;
    ptrdiff_t row_stride = 0, seat_stride = 0, card_stride = 0;
    int item_size = 1;
    bool is_signed = false, swapped = false;

    // A number that is no byte becomes NO_CARD.
    void read(size_t first_row, int count, size_t seat, Column* columns) const;
};

// A deal in each row.
struct DealArrays {
    IntArray hands;
    IntArray boards;
    const u8* active;  // a byte for each seat of each deal, or null for all
    bool one_deck;
};

// One block of deals at a time, with every seat scored and every card checked.
class ScoredDeals {
public:
    ScoredDeals(const DealArrays& deals, const Scorer& high, const Scorer* low = nullptr);

    // Returns the first deal of the block that cannot be dealt, or -1.
    int read(size_t first, int count);

    // Each seat's high, which is 0 for a seat that is out, and then each seat's low.
    const ScoreColumn* scores() const { return scores_.get(); }

private:
    const DealArrays& deals_;
    const Scorer& high_;
    const Scorer* const low_;
    std::unique_ptr<Column[]> cards_;  // each seat's, and then the board's
    std::unique_ptr<ScoreColumn[]> scores_;
};

constexpr i64 NO_BAD_ROW = -1;

// Shares blocks among threads. `work(worker, first, count)` returns its first bad row, or -1.
template <class Work>
i64 first_bad_row(size_t rows, double cost, Job& job, Work&& work) {
    const size_t span = BLOCK * size_t(std::clamp(1000 / cost, 1.0, 128.0));
    std::atomic<size_t> bad{rows};
    job.run((rows + span - 1) / span, [&](int worker, size_t item) {
        const size_t end = std::min(rows, (item + 1) * span);
        for (size_t first = item * span; first < end && first < bad; first += BLOCK) {
            const int at = work(worker, first, int(std::min<size_t>(BLOCK, end - first)));
            if (at < 0) continue;
            for (size_t known = bad;
                 first + at < known && !bad.compare_exchange_weak(known, first + at);) {
            }
        }
        job.report(worker, double(end) / double(rows));
    });
    return bad < rows ? i64(bad) : NO_BAD_ROW;
}

// Each returns the first bad row. `out` holds 2 or 4 bytes for each row.
i64 score_rows(const Scorer& scorer, const IntArray& own, const IntArray& board, void* out,
               int out_size, Job& job);

// `out` holds a byte for each seat of each deal.
i64 find_winners(const Scorer& scorer, const DealArrays& deals, u8* out, Job& job);

}  // namespace hr
