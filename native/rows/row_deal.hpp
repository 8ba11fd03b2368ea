// Rows of card numbers, each read as a deal in progress.
#pragma once
#include "walk/deal.hpp"

namespace hr {

// Each hand, board and set of dead cards ends at its first NO_CARD. A seat with no cards is out.
struct RowTable {
    struct Part {
        const u8* cards;
        size_t width;

        const u8* operator[](size_t i) const { return cards + i * width; }
    };

    Part hands;  // `seats` of them for each row
    Part boards;
    Part dead;
    size_t count;
    size_t seats;
};

class RowDeal {
public:
    // With `facing`, a last seat is added whose cards are all unknown.
    RowDeal(const Scorers& scorers, bool facing);

    Deal deal;
    int known_seats = 0;
    size_t column[MAX_PLAYERS];  // of each known seat, in the table

    // False if the row cannot be dealt to its end.
    bool read(const RowTable& table, size_t row);

    // Equal for deals with as many cards in each place.
    u64 shape() const { return shape_; }
    // Puts the seats in an order that seldom depends on the one given.
    void sort_seats();

private:
    int take(const u8* cards, size_t width, u8* to, int room);
    void find_shape();

    const bool facing_;
    const int deck_size_;
    u64 shape_ = 0;
};

}  // namespace hr
