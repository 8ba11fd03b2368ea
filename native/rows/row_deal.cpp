#include "rows/row_deal.hpp"

namespace hr {

RowDeal::RowDeal(const Scorers& scorers, bool facing)
    : deal(scorers, {Cards{}}, {}, {}), facing_(facing), deck_size_(int(deal.stock().size())) {}

// Returns how many cards there are, or -1 if they are too many or not in the deck.
HR_INLINE int RowDeal::take(const u8* cards, size_t width, u8* to, int room) {
    const u8 used = !deal.deck().unlimited;
    int count = 0;
    for (; size_t(count) < width; count++) {
        const u8 card = cards[count];
        if (card == NO_CARD) break;
        if (count == room || !deal.left[card]) return -1;
        deal.left[card] -= used;
        if (to) to[count] = card;
    }
    return count;
}

bool RowDeal::read(const RowTable& table, size_t row) {
    std::memcpy(deal.left, deal.deck().supply, sizeof deal.left);
    const int dead = take(table.dead[row], table.dead.width, nullptr, -1);
    deal.has_dead = dead > 0;
    int seats = 0;
    for (size_t place = 0; table.hands.width && place < table.seats; place++) {
        const u8* hand = table.hands[row * table.seats + place];
        if (hand[0] == NO_CARD) continue;
        if (seats == MAX_PLAYERS - facing_) return false;
        deal.held[seats] = take(hand, table.hands.width, deal.row[seats], deal.own);
        if (deal.held[seats] < 0) return false;
        column[seats++] = place;
    }
    known_seats = seats;
    if (facing_) deal.held[seats++] = 0;
    deal.seats = seats;
    u8* board = deal.row[0] + deal.own;
    deal.shown = take(table.boards[row], table.boards.width, board, deal.board);
    if (deal.shown < 0 || dead < 0) return false;
    for (int seat = 1; seat < seats; seat++)
        for (int c = 0; c < deal.shown; c++) deal.row[seat][deal.own + c] = board[c];
    find_shape();
    return deal.deck().unlimited || seats * deal.own + deal.board + dead <= deck_size_;
}

void RowDeal::find_shape() {
    shape_ = u64(deal.seats);
    for (int seat = 0; seat < deal.seats; seat++) shape_ = shape_ << 4 | u64(deal.held[seat]);
    shape_ = shape_ << 4 | u64(deal.shown);
}

void RowDeal::sort_seats() {
    const Deck& deck = deal.deck();
    u64 look[MAX_PLAYERS];  // stands for the ranks of a hand, and for how suited it is
    for (int seat = 0; seat < known_seats; seat++) {
        const u8* hand = deal.row[seat];
        look[seat] = 0;
        for (int c = 0; c < deal.held[seat]; c++) {
            look[seat] += mix(deck.rank[hand[c]]);
            for (int before = 0; before < c; before++)
                look[seat] += deck.suit[hand[before]] == deck.suit[hand[c]];
        }
        for (int at = seat; at && look[at] < look[at - 1]; at--) {
            std::swap(look[at], look[at - 1]);
            std::swap(column[at], column[at - 1]);
            deal.swap_seats(at, at - 1);
        }
    }
    find_shape();
}

}  // namespace hr
