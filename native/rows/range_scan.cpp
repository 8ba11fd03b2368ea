#include "rows/range_scan.hpp"

#include <limits>

#include "equity/pot.hpp"

namespace hr {
namespace {

class Scan {
public:
    explicit Scan(const Deal& deal) : deal_(deal) {
        std::memcpy(row_, deal.row[0], sizeof row_);
        for (int c = deal.own; c < deal.own + deal.shown; c++)
            std::memset(columns_[c], row_[c], BLOCK);
    }

    bool is_full() const { return size_ == BLOCK; }

    HR_INLINE void add(const u8* hand, double weight) {
        const int at = size_;
        for (int c = 0, own = deal_.own; c < own; c++) columns_[c][at] = hand[c];
        weights_[at] = weight;
        size_ = at + (weight > 0);
    }

    void flush() {
        if (!size_) return;
        const int padded = whole_vectors(size_);
        for (int c = 0; c < deal_.own; c++)
            std::fill(columns_[c] + size_, columns_[c] + padded, columns_[c][0]);
        std::fill_n(quarters_, padded, 0);
        std::fill_n(boards_, padded, 0);
        if (deal_.shown == deal_.board) {
            count_board(NO_CARD, 1);
        } else {
            const int last = deal_.own + deal_.shown;
            for (const u8 card : deal_.deck().cards) {
                if (!deal_.left[card]) continue;
                row_[last] = card;
                std::memset(columns_[last], card, size_t(padded));
                count_board(deal_.deck().unlimited ? NO_CARD : card, deal_.left[card]);
            }
        }
        double won = 0;
        double all = 0;
        for (int i = 0; i < size_; i++) {
            won += weights_[i] * quarters_[i];
            all += weights_[i] * boards_[i];
        }
        won_ += won;
        all_ += all;
        size_ = 0;
    }

    double share() const {
        return all_ > 0 ? won_ / (4 * all_) : std::numeric_limits<double>::quiet_NaN();
    }

private:
    // A hand that holds the `picked` card leaves fewer `copies` of it. With none, its score is
    // void.
    void count_board(u8 picked, int copies) {
        const int padded = whole_vectors(size_);
        const Block block = Block::of(columns_, deal_.own + deal_.board);
        Score mine[2] = {};
        for (int half = 0; half < deal_.halves(); half++) {
            const Method& method = deal_.half(half).method();
            mine[half] = method.score_row(row_);
            method.score_block(block, padded, scores_[half]);
        }
        if (!deal_.low) std::fill_n(scores_[1], padded, 0);
        on_best_path(
            [this, picked, copies, padded, own = deal_.own, high = mine[0], low = mine[1]] {
                u8 ways[BLOCK];
                std::memset(ways, copies, size_t(padded));
                for (int c = 0; c < own; c++)
                    for (int i = 0; i < padded; i++) ways[i] -= columns_[c][i] == picked;
                for (int i = 0; i < padded; i++) {
                    quarters_[i] += ways[i] * quarters_won(high, scores_[0][i], low, scores_[1][i]);
                    boards_[i] += ways[i];
                }
            });
    }

    const Deal& deal_;
    u8 row_[16];
    int size_ = 0;
    double won_ = 0;
    double all_ = 0;
    alignas(32) Column columns_[MAX_ROW];
    alignas(32) ScoreColumn scores_[2];
    int quarters_[BLOCK];  // of the pot, won against each hand over all the boards
    int boards_[BLOCK];
    double weights_[BLOCK];
};

}  // namespace

double scan_range(const Deal& deal, const Hands& range, const std::function<void(double)>& report) {
    require(deal.held[0] == deal.own && range.size() == deal.own && deal.board - deal.shown <= 1,
            "this row cannot be scanned");
    Scan scan(deal);
    const bool unlimited = deal.deck().unlimited;
    for (size_t i = 0; i < range.count(); i++) {
        const double ways = ways_to_deal(range[i], deal.own, deal.left, unlimited);
        scan.add(range[i], range.even() ? ways : ways * range.relative_weight(i));
        if (!scan.is_full()) continue;
        scan.flush();
        report(double(i) / double(range.count()));
    }
    scan.flush();
    return scan.share();
}

}  // namespace hr
