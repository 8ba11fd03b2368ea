// Which columns of a table hold what, as Python has chosen them.
#pragma once
#include "score/deals.hpp"
#include "text/buffer.hpp"

namespace hr {

struct TableColumns {
    // Where one column holds all the hands, its cell and the board's are joined into a line.
    static constexpr u8 BOARD_MARK = 0x1e, STREET_MARK = 0x1d;

    struct Street {
        size_t column;
        int cards;  // that are due in it, or 0 for any number
    };
    struct Kept {
        size_t column;
        Phrase label;  // what precedes it in the output
    };

    u8 delimiter = ',';
    size_t width = 0;
    std::vector<std::vector<size_t>> seats;  // the columns of each
    std::vector<Street> board;
    std::vector<Kept> kept;
    std::vector<size_t> blank;       // a row with more than spaces and dashes here is declined
    std::vector<size_t> watched;     // and so is one with a hand here
    std::vector<std::string> marks;  // what may stand between cards

    void check() const;
};

inline void TableColumns::check() const {
    require(delimiter >= '\t' && delimiter < 128 && !std::strchr("\r\n\"", delimiter),
            "bad delimiter");
    require(width <= 1 << 16 && !seats.empty(), "bad columns");
    const auto exists = [&](size_t column) { require(column < width, "no such column"); };
    for (const auto& seat : seats) {
        require(!seat.empty(), "a seat has no column");
        std::for_each(seat.begin(), seat.end(), exists);
    }
    for (const Street& street : board) {
        exists(street.column);
        require(street.cards >= 0 && street.cards <= MAX_ROW, "bad street");
    }
    for (const Kept& cell : kept) exists(cell.column);
    std::for_each(blank.begin(), blank.end(), exists);
    std::for_each(watched.begin(), watched.end(), exists);
    for (const std::string& mark : marks) require(!mark.empty(), "a mark is empty");
}

}  // namespace hr
