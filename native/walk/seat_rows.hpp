// One seat's rows in a block of draws: its known cards in every row, beside the cards drawn.
#pragma once
#include "walk/deal.hpp"

namespace hr {

class SeatRows {
public:
    // The draw is to the seat itself, or else to the board. No more than `rows` will be scored.
    void lay_known(const Deal& deal, int seat, bool to_board, int drawn, int rows) {
        first_drawn_ = (to_board ? deal.own + deal.board : deal.own) - drawn;
        drawn_ = drawn;
        for (int c = 0; c < deal.own + deal.board; c++) {
            block_.column[c] = known_[c];
            if (c < first_drawn_ || c >= first_drawn_ + drawn)
                std::memset(known_[c], deal.row[seat][c],
                            size_t(std::min(BLOCK, whole_vectors(rows))));
        }
    }

    template <class ColumnOf>
    const Block& with_drawn(ColumnOf&& column_of) {
        for (int c = 0; c < drawn_; c++) block_.column[first_drawn_ + c] = column_of(c);
        return block_;
    }

private:
    alignas(32) Column known_[MAX_ROW];
    Block block_;
    int first_drawn_ = 0, drawn_ = 0;
};

}  // namespace hr
