// Deals every hand, with no classes: the independent check of a census.
#pragma once
#include "core/job.hpp"
#include "score/deals.hpp"
#include "walk/score_counter.hpp"

namespace hr {

// Counts through the physical cards like an odometer, with the last card's run copied in whole.
class Odometer {
public:
    Odometer(const Deal& deal, ScoreCounter& counter, Job& job, int worker, std::atomic<u64>& dealt,
             double total)
        : deal_(deal),
          stock_(deal.stock()),
          taken_(stock_.size()),
          counter_(counter),
          job_(job),
          worker_(worker),
          dealt_(dealt),
          total_(total) {
        std::copy_n(deal.row[0], MAX_ROW, row_);
        for (int c = deal.held[0]; c < deal.own; c++) open_.push_back(c);
        for (int c = deal.own + deal.shown; c < deal.own + deal.board; c++) open_.push_back(c);
    }

    // Deals the hands whose first open card is this one of the stock.
    void deal_from(size_t first) {
        if (open_.empty()) return first ? void() : counter_.visit(deal_, 1);
        turn(0, first, first + 1);
        flush();
    }

private:
    void turn(size_t wheel, size_t from, size_t to) {
        const int place = open_[wheel];
        const bool unlimited = deal_.deck().unlimited;
        if (wheel + 1 == open_.size()) return last_wheel(place, from, to);
        // The board is a combination of its own, from all the cards that the hand has not taken.
        const bool afresh = unlimited || (place < deal_.own) != (open_[wheel + 1] < deal_.own);
        for (size_t i = from; i < to; i++) {
            if (taken_[i]) continue;
            row_[place] = stock_[i];
            taken_[i] = !unlimited;
            turn(wheel + 1, afresh ? 0 : i + 1, stock_.size());
            taken_[i] = false;
        }
    }

    void last_wheel(int place, size_t from, size_t to) {
        for (size_t i = from; i < to;) {
            if (rows_ + 32 > BLOCK) flush();
            for (int c = 0; c < deal_.own + deal_.board; c++)
                std::memset(cards_[c] + rows_, row_[c], 32);
            int rows = rows_;
            for (const size_t end = std::min(to, i + 32); i < end; i++) {
                cards_[place][rows] = stock_[i];
                rows += !taken_[i];
            }
            rows_ = rows;
        }
    }

    void flush() {
        Score scores[BLOCK];
        require(score_seat(*deal_.high, cards_, cards_ + deal_.own, rows_, scores),
                "dealt an impossible hand");
        const Score* column = scores;
        counter_.add_block(&column, once_.data(), rows_, 1);
        unreported_ += u64(std::exchange(rows_, 0));
        if (unreported_ > 20000)
            job_.report(worker_, double(dealt_ += std::exchange(unreported_, 0)) / total_);
    }

    const Deal& deal_;
    const Cards stock_;
    std::vector<u8> taken_;
    const std::vector<u8> once_ = std::vector<u8>(BLOCK, 1);
    ScoreCounter& counter_;
    Job& job_;
    int worker_, rows_ = 0;
    std::atomic<u64>& dealt_;
    u64 unreported_ = 0;
    double total_;
    std::vector<int> open_;
    u8 row_[MAX_ROW];
    Column cards_[MAX_ROW];
};

}  // namespace hr
