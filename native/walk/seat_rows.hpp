// One seat's rows in a block of picks: its known cards in every row, beside the cards picked.
#pragma once
#include "walk/deal.hpp"

namespace hr {

class SeatRows {
public:
    // The pick is to the seat itself, or else to the board. No more than `rows` will be scored.
    void lay_known(const Deal& deal, int seat, bool to_board, int picked, int rows) {
        first_picked_ = (to_board ? deal.own + deal.board : deal.own) - picked;
        picked_ = picked;
        for (int c = 0; c < deal.own + deal.board; c++) {
            block_.column[c] = known_[c];
            if (c < first_picked_ || c >= first_picked_ + picked)
                std::memset(known_[c], deal.row[seat][c],
                            size_t(std::min(BLOCK, whole_vectors(rows))));
        }
    }

    template <class ColumnOf>
    const Block& with_picked(ColumnOf&& column_of) {
        for (int c = 0; c < picked_; c++) block_.column[first_picked_ + c] = column_of(c);
        return block_;
    }

private:
    alignas(32) Column known_[MAX_ROW];
    Block block_;
    int first_picked_ = 0, picked_ = 0;
};

}  // namespace hr
