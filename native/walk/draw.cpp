#include "walk/draw.hpp"

namespace hr {
namespace {

double combinations(double n, int k) {
    double ways = 1;
    for (int i = 0; i < k; i++) ways *= std::max(0.0, n - i) / (i + 1);
    return ways;
}

double multisets(double kinds, int k) { return combinations(kinds + k - 1, k); }

}  // namespace

Draw::Draw(const Deck& deck, const u8* left, int count) : count(count), deck_(deck), left_(left) {
    require(count >= 1 && count <= MAX_ROW, "bad number of cards to draw");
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
    variants_.reset(new Suited[size_t(deck.suits) << (count + 1)]);
}

bool Draw::by_classes(const SuitThresholds& needs, int wilds) const {
    int least = SuitThresholds::NEVER, second = SuitThresholds::NEVER;
    for (int suit = 0; suit < deck_.suits; suit++) {
        const int need = std::max(0, needs.of[suit] - wilds);
        second = std::min(second, std::max(least, need));
        least = std::min(least, need);
    }
    return least + second > count - wilds;
}

int Draw::pile_size(const WildPile& pile) const {
    int size = 0;
    for (const u8 card : pile.cards) size += left_[card];
    return size;
}

void Draw::list_open_cards() {
    open_.clear();
    for (const u8 card : naturals_)
        if (left_[card]) open_.push_back(card);
}

void Draw::take_stock() {
    for (int rank = 0, ranks = deck_.ranks, suits = deck_.suits; rank < ranks; rank++) {
        int total = 0;
        for (int suit = 0; suit < suits; suit++)
            total += in_suit_[rank][suit] = left_[deck_.natural[rank][suit]];
        in_rank_[rank] = total;
    }
}

double Draw::total() const {
    double size = 0, sequences = 1;
    for (const u8 card : deck_.cards) size += left_[card];
    for (int i = 0; i < count; i++) sequences *= size;
    return deck_.unlimited ? sequences : combinations(size, count);
}

double Draw::visits(const SuitThresholds& needs, const Twins& twins) const {
    int cards = 0, wild_cards = 0, in_suit[MAX_SUITS] = {};
    u64 rank_set = 0;
    for (const u8 card : naturals_) {
        if (!left_[card]) continue;
        cards++;
        in_suit[deck_.suit[card]]++;
        rank_set |= u64(1) << deck_.rank[card];
    }
    for (const WildPile& pile : wild_piles_) wild_cards += most(pile_size(pile), 0);
    const int ranks = count_bits(rank_set);
    const auto pick = deck_.single ? combinations : multisets;
    double all = 0;
    for (int wilds = 0; wilds <= std::min(count, wild_cards); wilds++) {
        const int rest = count - wilds;
        double some = multisets(ranks, rest);
        if (!by_classes(needs, wilds)) {
            double renamings = 1;
            for (int suit = 0; suit < deck_.suits; suit++)
                for (int n = 2; n <= twins.stands_for[suit]; n++) renamings *= n;
            some = pick(cards, rest) * std::min(1.0, 1.25 / renamings);
        } else
            for (int suit = 0; suit < deck_.suits; suit++)
                for (int in = std::max(0, needs.of[suit] - wilds);
                     in <= rest && twins.stands_for[suit]; in++)
                    some += pick(in_suit[suit], in) * multisets(ranks, rest - in);
        all += some * (wilds ? multisets(double(wild_piles_.size()), wilds) : 1);
    }
    return std::min(all, total());
}

u64 Draw::renamings(const Twins& twins, const u64* history) const {
    if (!twins.any) return 1;
    u32 images = 1, position[MAX_SUITS] = {}, run[MAX_SUITS] = {};
    for (int suit = 0; suit < deck_.suits; suit++) {
        const int before = twins.before[suit];
        position[suit] = before < 0 ? 1 : position[before] + 1;
        run[suit] = before >= 0 && history[before] == history[suit] ? run[before] + 1 : 1;
        images = images * position[suit] / run[suit];
    }
    return images;
}

// Puts the cards at `places` in `suit`, and the others where they make no suit matter.
void Draw::choose_suits(const SuitThresholds& needs, int wilds, u32 places, int suit) {
    int room[MAX_SUITS];
    for (int other = 0; other < deck_.suits; other++)
        room[other] = other == suit ? 0 : needs.of[other] - wilds - 1;
    for (u32 bits = places; bits; bits &= bits - 1)
        drawn_[lowest_bit(bits)] = deck_.natural[ranks_[lowest_bit(bits)]][suit];
    choose_loose_suits(wilds, places, room);  // the class has draws, so this cannot fail
}

bool Draw::choose_loose_suits(int place, u32 places, int* room) {
    while (places >> place & 1) place++;
    if (place >= count) return true;
    const int rank = ranks_[place], used = !deck_.unlimited;
    for (int suit = deck_.suits - 1; suit >= 0; suit--) {
        if (room[suit] <= 0 || !in_suit_[rank][suit]) continue;
        drawn_[place] = deck_.natural[rank][suit];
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
