#include "walk/pick.hpp"

namespace hr {
namespace {

double multisets(double kinds, int k) { return combinations(kinds + k - 1, k); }

}  // namespace

Pick::Pick(const Deck& deck, const u8* left, int count) : count(count), deck_(deck), left_(left) {
    require(count >= 1 && count <= MAX_ROW, "bad number of cards to pick");
    wild_piles_.resize(size_t(deck.piles));
    for (const u8 card : deck.cards)
        if (deck.wild[card]) wild_piles_[deck.pile[card]].cards.push_back(card);
    int largest = 0;
    for (const WildPile& pile : wild_piles_) {
        int supply = 0;
        for (const u8 card : pile.cards) supply += deck.supply[card];
        largest = std::max(largest, supply);
    }
    for (int rank = 0; rank < deck.ranks; rank++) {
        int supply = 0;
        for (int suit = 0; suit < deck.suits; suit++) {
            const u8 card = deck.natural[rank][suit];
            if (card != NO_CARD) naturals_.push_back(card);
            supply += deck.supply[card];
        }
        largest = std::max(largest, supply);
    }
    choose_.resize(size_t(largest + 1) * (MAX_ROW + 1));
    for (int n = 0; n <= largest; n++) {
        u64* row = &choose_[size_t(n) * (MAX_ROW + 1)];
        row[0] = 1;
        for (int m = 1; m <= MAX_ROW && n; m++)
            row[m] = deck.unlimited ? row[m - 1] * u64(n) : choose(n - 1, m - 1) + choose(n - 1, m);
    }
    // A list has at most 2^cards variants of each suit.
    variants_.reset(new SuitVariant[size_t(deck.suits) << (count + 1)]);
}

bool Pick::by_classes(const SuitThresholds& needs, int wilds) const {
    int least = SuitThresholds::NEVER, second = SuitThresholds::NEVER;
    for (int suit = 0; suit < deck_.suits; suit++) {
        const int need = std::max(0, needs.of[suit] - wilds);
        second = std::min(second, std::max(least, need));
        least = std::min(least, need);
    }
    return least + second > count - wilds;
}

int Pick::pile_size(const WildPile& pile) const {
    int size = 0;
    for (const u8 card : pile.cards) size += left_[card];
    return size;
}

void Pick::list_open_cards(u32 suits) {
    open_.clear();
    for (const u8 card : naturals_)
        if (left_[card] && (suits >> deck_.suit[card] & 1)) open_.push_back(card);
}

void Pick::take_stock(u32 without_suits) {
    for (int rank = 0, ranks = deck_.ranks, suits = deck_.suits; rank < ranks; rank++) {
        int total = 0;
        for (int suit = 0; suit < suits; suit++)
            total += in_suit_[rank][suit] =
                without_suits >> suit & 1 ? u8(0) : left_[deck_.natural[rank][suit]];
        in_rank_[rank] = total;
    }
}

double Pick::total() const {
    double size = 0, sequences = 1;
    for (const u8 card : deck_.cards) size += left_[card];
    for (int i = 0; i < count; i++) sequences *= size;
    return deck_.unlimited ? sequences : combinations(size, count);
}

Pick::Variety Pick::variety() const {
    Variety left;
    u64 ranks = 0;
    for (const u8 card : naturals_) {
        if (!left_[card]) continue;
        left.cards++;
        left.in_suit[deck_.suit[card]]++;
        ranks |= u64(1) << deck_.rank[card];
    }
    left.ranks = count_bits(ranks);
    return left;
}

double Pick::choices(int different, int cards) const {
    return deck_.single ? combinations(different, cards) : multisets(different, cards);
}

double Pick::class_visits(const Variety& left, const SuitThresholds& needs,
                          const Symmetry& symmetry, int filled) const {
    const int rest = count - filled;
    double visits = multisets(left.ranks, rest);
    for (int suit = 0; suit < deck_.suits; suit++)
        for (int in = std::max(0, needs.of[suit] - filled); in <= rest && symmetry.stands_for(suit);
             in++)
            visits += choices(left.in_suit[suit], in) * multisets(left.ranks, rest - in);
    return visits;
}

double Pick::single_visits(const Variety& left, const Symmetry& symmetry, int filled) const {
    return choices(left.cards, count - filled) * std::min(1.0, 1.25 / symmetry.count());
}

double Pick::visits_with_suits_apart(const Variety& left, const SuitThresholds& needs,
                                     const Symmetry& symmetry, u32 apart, int wilds) const {
    int different = 0;
    for (int suit = 0; suit < deck_.suits; suit++)
        different += apart >> suit & 1 ? left.in_suit[suit] : 0;
    double visits = 0;
    for (int cards = 0; wilds + cards <= count; cards++)
        visits += choices(different, cards) * class_visits(left, needs.without(apart, cards),
                                                           symmetry.without(apart), wilds + cards);
    return visits;
}

u32 Pick::suits_to_set_apart(const SuitThresholds& needs, const Symmetry& symmetry,
                             int wilds) const {
    constexpr double SINGLES_IN_A_CLASS = 3;  // as to the time of a visit
    if (count - wilds < 4) return 0;
    u32 apart = 0;
    for (SuitThresholds rest = needs; !by_classes(rest, wilds); rest = needs.without(apart, 0))
        apart |= 1u << (std::min_element(rest.of, rest.of + deck_.suits) - rest.of);
    const Variety left = variety();
    const double visits = visits_with_suits_apart(left, needs, symmetry, apart, wilds);
    return SINGLES_IN_A_CLASS * visits < single_visits(left, symmetry, wilds) ? apart : 0;
}

double Pick::visits(const SuitThresholds& needs, const Symmetry& symmetry) const {
    int wild_cards = 0;
    for (const WildPile& pile : wild_piles_) wild_cards += most(pile_size(pile), 0);
    const Variety left = variety();
    double all = 0;
    for (int wilds = 0; wilds <= std::min(count, wild_cards); wilds++) {
        double some = 0;
        if (by_classes(needs, wilds))
            some = class_visits(left, needs, symmetry, wilds);
        else if (const u32 apart = suits_to_set_apart(needs, symmetry, wilds))
            some = visits_with_suits_apart(left, needs, symmetry, apart, wilds);
        else
            some = single_visits(left, symmetry, wilds);
        all += some * (wilds ? multisets(double(wild_piles_.size()), wilds) : 1);
    }
    return std::min(all, total());
}

// Puts the cards at `places` in `suit`, and the others where they make no suit matter.
void Pick::choose_suits(const SuitThresholds& needs, int wilds, u32 places, int suit) {
    int room[MAX_SUITS];
    for (int other = 0; other < deck_.suits; other++)
        room[other] = other == suit ? 0 : needs.of[other] - wilds - 1;
    for (u32 bits = places; bits; bits &= bits - 1)
        picked_[lowest_bit(bits)] = deck_.natural[ranks_[lowest_bit(bits)]][suit];
    choose_loose_suits(wilds, places, room);  // the class has picks, so this cannot fail
}

bool Pick::choose_loose_suits(int place, u32 places, int* room) {
    while (places >> place & 1) place++;
    if (place >= count) return true;
    const int rank = ranks_[place], used = !deck_.unlimited;
    for (int suit = deck_.suits - 1; suit >= 0; suit--) {
        if (room[suit] <= 0 || !in_suit_[rank][suit]) continue;
        picked_[place] = deck_.natural[rank][suit];
        room[suit]--;
        in_suit_[rank][suit] = u8(in_suit_[rank][suit] - used);
        const bool done = choose_loose_suits(place + 1, places, room);
        room[suit]++;
        in_suit_[rank][suit] = u8(in_suit_[rank][suit] + used);
        if (done) return true;
    }
    return false;
}

}  // namespace hr
