#include "walk/listed_pick.hpp"

namespace hr {
namespace {

u32 set_in_suit(const Deck& deck, const u8* cards, int count, int suit) {
    u32 set = 0;
    for (int c = 0; c < count; c++) set |= u32(deck.suit[cards[c]] == suit) << deck.rank[cards[c]];
    return set;
}

}  // namespace

ListedPick::ListedPick(const Deal& deal, int seat, int cards, const RankList& list)
    : to_board_(seat < 0),
      cards_(cards),
      list_(list),
      all_ways_(list.entries.size()),
      rest_ways_(list.entries.size() + CHUNK),
      loose_(list.count(cards)),
      open_(binomial(u64(deal.deck().ranks), std::min(cards, deal.deck().ranks / 2)) + 1),
      hands_(size_t(deal.halves() * deal.seats)) {
    for (int n = 0; n <= MAX_SUITS; n++) {
        choose_[n][0] = 1;
        for (int k = 1; n && k <= MAX_PLAYING; k++)
            choose_[n][k] = u8(choose_[n - 1][k - 1] + choose_[n - 1][k]);
    }
    std::fill_n(in_rank_, MAX_RANKS, NO_CARD);  // no deal has these, so the first is worked out
    ByteMap card_of_rank;
    for (const u8 card : deal.deck().cards) card_of_rank.set(deal.deck().rank[card], card);
    for (int c = 0; c < cards; c++) {
        example_[c].resize(list.column[c].size());
        card_of_rank.apply(list.column[c].data(), example_[c].data(), int(example_[c].size()));
    }
    for (int h = 0; h < int(hands_.size()); h++) {
        Hand& hand = hands_[size_t(h)];
        hand.scorer = &deal.half(h / deal.seats);
        hand.parts = hand.scorer->method().by_parts();
        require(hand.parts, "no hash was found for a listable plan");
        hand.seat = h % deal.seats;
        hand.picks = to_board_ || hand.seat == seat;
        hand.scores[0] = BAD_ROW;
        if (hand.picks) hand.by_ranks.resize(example_[0].size());
    }
}

// The ways to pick each multiset of up to `size` ranks from so many cards of each rank.
void ListedPick::count_ways(const u8* of_rank, int size, u32* ways) const {
    const RankList::Entry* entries = list_.entries.data();
    ways[0] = 1;
    for (u32 m = 1, end = list_.start[size + 1]; m < end; m++)
        ways[m] = ways[entries[m].parent] * choose_[of_rank[entries[m].rank]][entries[m].count];
}

// An outer pick visits all the suits of one multiset in a row, so this often has little to do.
void ListedPick::prepare(const Deal& deal) {
    const Deck& deck = deal.deck();
    u8 in_rank[MAX_RANKS] = {};
    for (int rank = 0, ranks = deck.ranks, suits = deck.suits; rank < ranks; rank++) {
        int left = 0;
        for (int suit = 0; suit < suits; suit++) left += deal.left[deck.natural[rank][suit]];
        in_rank[rank] = u8(left);
    }
    if (std::memcmp(in_rank, in_rank_, MAX_RANKS)) {
        std::memcpy(in_rank_, in_rank, MAX_RANKS);
        count_ways(in_rank, cards_, all_ways_.data());
    }
    std::copy_n(all_ways_.data() + list_.start[cards_], loose_.size(), loose_.data());
    for (Hand& hand : hands_) {
        if (hand.picks) {
            score_ranks(deal, hand);
            continue;
        }
        const Score score = hand.scorer->score_valid_row(deal.row[hand.seat]);
        if (score != hand.scores[0])
            on_best_path([=, to = hand.scores] { std::fill_n(to, BLOCK, score); });
    }
}

void ListedPick::score_ranks(const Deal& deal, Hand& hand) {
    const u8 *row = deal.row[hand.seat], *rank = deal.deck().rank;
    u64 known = 1;
    for (int c = 0; c < deal.held[hand.seat]; c++) known += mix(rank[row[c]]);
    for (int c = 0; c < deal.shown; c++) known += mix(MAX_RANKS + rank[row[deal.own + c]]);
    if (std::exchange(hand.known_ranks, known) == known) return;
    const int count = int(hand.by_ranks.size());
    seat_rows_.lay_known(deal, hand.seat, to_board_, cards_, count);
    for (int at = 0; at < count; at += BLOCK) {
        const Block& block = seat_rows_.with_picked([&](int c) { return example_[c].data() + at; });
        hand.parts->score_ranks(block, std::min(BLOCK, count - at), hand.by_ranks.data() + at);
    }
}

u32 ListedPick::prepare_suit(const Deal& deal, int suit, int need) {
    const Deck& deck = deal.deck();
    u8 off_suit[MAX_RANKS];
    u32 gone = 0;
    for (int rank = 0; rank < deck.ranks; rank++) {
        const u8 here = deal.left[deck.natural[rank][suit]];
        off_suit[rank] = u8(in_rank_[rank] - here);
        gone |= u32(!here) << rank;
    }
    count_ways(off_suit, cards_ - need, rest_ways_.data());
    for (Hand& hand : hands_)
        if (hand.picks) score_sets(deal, hand, suit, need, gone);
    return gone;
}

void ListedPick::score_sets(const Deal& deal, Hand& hand, int suit, int need, u32 gone) {
    const u8* row = deal.row[hand.seat];
    const u32 own = set_in_suit(deal.deck(), row, deal.held[hand.seat], suit);
    const u32 board = set_in_suit(deal.deck(), row + deal.own, deal.shown, suit);
    if (const u16* table = hand.parts->suit_table(suit)) {
        hand.by_suit = table + (own | board);  // no set picked shares a rank, so adding joins them
        return;
    }
    hand.own_by_suit.resize(size_t(1) << deal.deck().ranks);
    u16* scores = hand.own_by_suit.data();
    hand.by_suit = scores;
    const int use_own = hand.scorer->plan.use_own;
    const int playing = to_board_ ? hand.scorer->classes->size - use_own : use_own;
    for (int size = need; size <= cards_; size++) {
        for (const u16 set : list_.splits(size).sets) {
            if (set & gone) continue;
            if (size == need || size <= playing) {
                scores[set] = u16(hand.parts->score_suit(suit, own | (to_board_ ? 0 : set),
                                                         board | (to_board_ ? set : 0)));
                continue;
            }
            // Of any cards one more than play, the best part does without at least one.
            u16 best = 0;
            u32 others = set;
            for (int i = 0; i <= playing; i++, others &= others - 1)
                best = std::max(best, scores[set ^ (others & (0 - others))]);
            scores[set] = best;
        }
    }
}

}  // namespace hr
