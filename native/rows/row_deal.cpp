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
    dead_ = table.dead[row];
    dead_count_ = take(dead_, table.dead.width, nullptr, -1);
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
    if (deal.shown < 0 || dead_count_ < 0) return false;
    for (int seat = 1; seat < seats; seat++)
        for (int c = 0; c < deal.shown; c++) deal.row[seat][deal.own + c] = board[c];
    find_shape();
    return deal.deck().unlimited || seats * deal.own + deal.board + dead_count_ <= deck_size_;
}

void RowDeal::find_shape() {
    shape_ = u64(deal.seats);
    for (int seat = 0; seat < deal.seats; seat++) shape_ = shape_ << 4 | u64(deal.held[seat]);
    shape_ = shape_ << 4 | u64(deal.shown);
}

void RowDeal::sort_seats() {
    const Deck& deck = deal.deck();
    u64 look[MAX_PLAYERS];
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
            std::swap(deal.held[at], deal.held[at - 1]);
            std::swap(deal.row[at], deal.row[at - 1]);
        }
    }
    find_shape();
}

u64 RowDeal::key(const u64* suit_labels) const {
    const Deck& deck = deal.deck();
    const bool ordered = order_counts(deal);
    u64 of_suit[MAX_SUITS];
    std::copy_n(suit_labels, MAX_SUITS, of_suit);
    u64 key = 0;
    auto note = [&](const u8* cards, int count, int holder, bool in_order) {
        for (int c = 0; c < count; c++) {
            const u64 where = u64(holder) << 16 | u64(in_order * c) << 8;
            if (deck.wild[cards[c]])
                key += mix(where | cards[c]);
            else
                of_suit[deck.suit[cards[c]]] += mix(where | deck.rank[cards[c]]);
        }
    };
    note(dead_, dead_count_, 0, false);
    note(deal.row[0] + deal.own, deal.shown, 1, ordered);
    for (int seat = 0; seat < known_seats; seat++)
        note(deal.row[seat], deal.held[seat], seat + 2, ordered);
    for (int suit = 0; suit < deck.suits; suit++) key += mix(of_suit[suit]);
    return key;
}

}  // namespace hr
