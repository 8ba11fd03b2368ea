#include "walk/deal.hpp"

namespace hr {

Deal::Deal(const Scorers& scorers, const std::vector<Cards>& hands, const Cards& known_board,
           const Cards& dead)
    : high(scorers.high.get()),
      low(scorers.low.get()),
      seats(int(hands.size())),
      own(high->own),
      board(high->board),
      row{},
      held{},
      shown(int(known_board.size())),
      has_dead(!dead.empty()),
      ordered(high->classes->positional() || (low && low->classes->positional())),
      rules_allow(Symmetry(high->deck()).where([&](int one, int other) {
          return !low || low->deck().suit_class[one] == low->deck().suit_class[other];
      })),
      deck_(low && low->deck().piles > high->deck().piles ? &low->deck() : &high->deck()) {
    require(seats >= 1 && seats <= MAX_PLAYERS, "bad number of players");
    require(known_board.size() <= size_t(board), "board too large");
    require(!low || low->deck().cards == deck().cards, "the halves differ in their decks");
    std::copy_n(deck().supply, 256, left);
    auto take_all = [&](const Cards& cards) {
        for (const u8 card : cards) {
            require(left[card], "a card is not in the deck");
            take(card);
        }
    };
    take_all(known_board);
    take_all(dead);
    int missing = board - shown;
    for (int seat = 0; seat < seats; seat++) {
        require(hands[seat].size() <= size_t(own), "hand too large");
        take_all(hands[seat]);
        held[seat] = int(hands[seat].size());
        missing += own - held[seat];
        std::copy(hands[seat].begin(), hands[seat].end(), row[seat]);
        std::copy(known_board.begin(), known_board.end(), row[seat] + own);
    }
    for (const u8 card : deck().cards) missing -= left[card];
    require(deck().unlimited || missing <= 0, "too few cards left");
}

Cards Deal::stock() const {
    Cards cards;
    for (const u8 card : deck().cards) cards.insert(cards.end(), left[card], card);
    return cards;
}

int Deal::to_come() const {
    int missing = board - shown;
    for (int seat = 0; seat < seats; seat++) missing += own - held[seat];
    return missing;
}

SuitMarks Deal::marks(Wilds wilds) const {
    const Deck& cards = deck();
    SuitMarks marks;
    // Holder 0 has all that are gone, 1 is the board, and the seats follow.
    const auto note = [&](u8 card, int holder, int position) {
        const int place = 16 * holder + (ordered ? position : 0);
        if (wilds == Wilds::BY_PILE && cards.wild[card])
            marks.add(NO_SUIT, cards.pile[card], place);
        else
            marks.add(cards.grid, &card, 1, place);
    };
    for (int seat = 0; seat < seats; seat++)
        for (int c = 0; c < held[seat]; c++) note(row[seat][c], seat + 2, c);
    for (int c = 0; c < shown; c++) note(row[0][own + c], 1, c);
    if (!has_dead) return marks;
    for (const u8 card : cards.cards)
        for (int gone = left[card]; gone < cards.supply[card]; gone++) note(card, 0, 0);
    return marks;
}

SuitThresholds Deal::needs(int picking) const {
    const Deck& cards = deck();
    SuitThresholds needs;
    std::fill_n(needs.of, MAX_SUITS, SuitThresholds::NEVER);
    // A byte for each suit. A wild card counts in all of them.
    auto count_suits = [&](const u8* from, int count) {
        u64 counts = 0;
        for (int c = 0; c < count; c++)
            counts += cards.wild[from[c]] ? 0x0101010101010101 : u64(1) << 8 * cards.suit[from[c]];
        return counts;
    };
    const u64 on_board = count_suits(row[0] + own, shown);
    for (int index = 0; index < halves(); index++) {
        const Plan& plan = half(index).plan;
        const int own_cap = plan.use_own < 0 ? MAX_ROW : plan.use_own;
        const int board_cap = plan.use_own < 0 ? MAX_ROW : half(index).classes->size - plan.use_own;
        for (int seat = std::max(picking, 0); seat < seats; seat++) {
            // A seat that picks later may get all of its cards in any one suit.
            const int later = seat == picking ? 0 : own - held[seat];
            if (picking >= 0 && seat != picking && !later) continue;
            const u64 in_hand = count_suits(row[seat], held[seat]);
            for (int suit = 0; suit < cards.suits; suit++) {
                const int seen_at = plan.seen_at[suit];
                if (seen_at > MAX_PLAYING) continue;
                const int mine = u8(in_hand >> 8 * suit) + later;
                const int shared = u8(on_board >> 8 * suit);
                const int usable_own = std::min(mine, own_cap);
                const int usable_board = std::min(shared, board_cap);
                int need = SuitThresholds::NEVER;
                if (usable_own + usable_board >= seen_at)
                    need = 0;
                else if (picking < 0 && seen_at - usable_own <= board_cap)
                    need = seen_at - usable_own - shared;
                else if (picking == seat && seen_at - usable_board <= own_cap)
                    need = seen_at - usable_board - mine;
                needs.of[suit] = std::min(needs.of[suit], need);
            }
        }
    }
    return needs;
}

}  // namespace hr
