// Every way to draw some cards from those left: by classes where they suffice, or else one by one.
#pragma once
#include "core/deck.hpp"

namespace hr {

// Suits that nothing so far tells apart. The first of them is walked for all.
struct Twins {
    int before[MAX_SUITS];  // the nearest earlier twin, or -1
    int stands_for[MAX_SUITS];
    bool any = false;

    Twins() { std::fill_n(before, MAX_SUITS, -1), std::fill_n(stands_for, MAX_SUITS, 1); }

    Twins(const u64* likeness, int suits) : Twins() {
        for (int suit = 1; suit < suits; suit++)
            for (int other = 0; other < suit; other++) {
                if (likeness[other] != likeness[suit]) continue;
                if (stands_for[other]) stands_for[other]++;
                before[suit] = other, stands_for[suit] = 0, any = true;
            }
    }

    int first(int suit) const { return before[suit] < 0 ? suit : first(before[suit]); }
};

// How many drawn cards of each suit, wild cards included, it takes for that suit to matter.
struct Needs {
    static constexpr int NEVER = 99;
    int of[MAX_SUITS];
};

// The draws of a rank multiset that have just these cards in a suit that matters.
struct Suited {
    u64 ways;
    u16 places;  // which of the drawn cards
    u8 suit;
    u8 slack;  // how many more cards may be of other suits
};

class Draw {
public:
    // `left` is read at each walk, and a visitor must leave it as it found it.
    Draw(const Deck& deck, const u8* left, int count);

    const int count;

    // Classes suffice when no two suits can matter at once.
    bool by_classes(const Needs& needs, int wilds) const;
    // About how many visits a walk makes, and how many draws there are.
    double visits(const Needs& needs, const Twins& twins) const;
    double total() const;

    // Calls visit(cards, ways) with one draw of each class, and tick() at each one passed over.
    template <class Visit, class Tick>
    void each(const Needs& needs, const Twins& twins, Visit&& visit, Tick&& tick) {
        each_wild_part(0, 0, 1, [&](int wilds, u64 ways) {
            if (wilds == count) return void(visit(drawn_, ways));
            if (!by_classes(needs, wilds)) {
                u64 likeness[MAX_SUITS] = {};
                return singles(0, wilds, ways, twins, likeness, visit, tick);
            }
            classes(needs, twins, wilds, ways, [&](u64 class_ways, u32 places, int suit) {
                choose_suits(needs, wilds, places, suit);
                visit(drawn_, class_ways);
            });
        });
    }

private:
    struct WildPile {
        std::vector<u8> cards;  // of one face
    };

    void take_stock();
    void choose_suits(const Needs& needs, int wilds, u32 places, int suit);
    bool choose_loose_suits(int place, u32 places, int* room);
    int pile_size(const WildPile& pile) const;

    // Ways to take `m` of `n` cards. Unlimited cards are counted as sequences: `spots` places them.
    u64 choose(int n, int m) const { return choose_[size_t(n) * (MAX_ROW + 1) + m]; }
    u64 spots(int open, int m) const { return deck_.unlimited ? binomial(u64(open), m) : 1; }
    int most(int n, int filled) const {
        return deck_.unlimited && n ? count - filled : std::min(n, count - filled);
    }

    template <class Then>
    void each_wild_part(size_t pile, int filled, u64 ways, Then&& then) {
        if (pile == wild_piles_.size()) return then(filled, ways);
        each_wild_part(pile + 1, filled, ways, then);
        const int size = pile_size(wild_piles_[pile]);
        const u8* card = wild_piles_[pile].cards.data();
        for (int m = 1, used = 0; m <= most(size, filled); m++, used += !deck_.unlimited) {
            while (used == left_[*card]) card++, used = 0;
            drawn_[filled + m - 1] = *card;
            each_wild_part(pile + 1, filled + m, ways * choose(size, m) * spots(count - filled, m),
                           then);
        }
    }

    template <class Visit, class Tick>
    void singles(size_t from, int filled, u64 ways, const Twins& twins, u64* likeness, Visit& visit,
                 Tick& tick) {
        for (size_t i = from; i < naturals_.size(); i++) {
            const u8 card = naturals_[i];
            const u64 before = likeness[deck_.suit[card]];
            for (int m = 1; m <= most(left_[card], filled); m++) {
                drawn_[filled + m - 1] = card;
                likeness[deck_.suit[card]] = likeness[deck_.suit[card]] * 37 + deck_.rank[card] + 1;
                const u64 all = ways * choose(left_[card], m) * spots(count - filled, m);
                if (filled + m < count)
                    singles(i + 1, filled + m, all, twins, likeness, visit, tick);
                else if (const u64 images = twins.any ? renamings(twins, likeness) : 1)
                    visit(drawn_, all * images);
                else
                    tick();
            }
            likeness[deck_.suit[card]] = before;
        }
    }

    // How many draws this one stands for when twins are swapped, or 0 if another stands for it.
    u64 renamings(const Twins& twins, const u64* likeness) const;

    // Calls leaf(ways, places, suit) for each class, with the suit -1 where none matters.
    template <class Leaf>
    void classes(const Needs& needs, const Twins& twins, int wilds, u64 ways, Leaf&& leaf) {
        take_stock();
        int n = 0;
        for (int suit = 0; suit < deck_.suits; suit++) {
            const int slack = count - std::max(needs.of[suit], wilds);
            if (slack >= 0 && twins.stands_for[suit])
                variants_[n++] = {ways * u64(twins.stands_for[suit]), 0, u8(suit), u8(slack)};
        }
        descend(0, wilds, ways, variants_.get(), n, leaf);
    }

    // Follows each variant through `m` cards of a rank. Returns how many variants come of it.
    HR_INLINE int split(const Suited* list, int n, int rank, int filled, int m,
                        Suited* next) const {
        const int have = in_rank_[rank];
        int made = 0;
        for (const Suited* from = list; from != list + n; from++) {
            const int here = in_suit_[rank][from->suit];
            for (int in = std::max(0, m - from->slack),
                     end = deck_.unlimited ? m : std::min(m, here);
                 in <= end; in++) {
                const u64 ways = choose(here, in) * choose(have - here, m - in) * spots(m, in) *
                                 spots(count - filled, m);
                if (ways)
                    next[made++] = {from->ways * ways,
                                    u16(from->places | ((1 << in) - 1) << filled), from->suit,
                                    u8(from->slack - m + in)};
            }
        }
        return made;
    }

    // Chooses the ranks, from low to high, and carries along the variants in which a suit can still
    // matter.
    template <class Leaf>
    void descend(int from, int filled, u64 ways, Suited* list, int n, Leaf& leaf) {
        Suited* next = list + n;
        for (int rank = from; rank < deck_.ranks; rank++)
            for (int m = 1, limit = most(in_rank_[rank], filled); m <= limit; m++) {
                ranks_[filled + m - 1] = u8(rank);
                const int made = split(list, n, rank, filled, m, next);
                u64 all = ways * choose(in_rank_[rank], m) * spots(count - filled, m);
                if (filled + m < count) {
                    descend(rank + 1, filled + m, all, next, made, leaf);
                    continue;
                }
                for (int i = 0; i < made; i++)
                    all -= next[i].ways, leaf(next[i].ways, next[i].places, next[i].suit);
                if (all) leaf(all, 0, -1);
            }
    }

    const Deck& deck_;
    const u8* left_;
    std::vector<u8> naturals_;
    std::vector<WildPile> wild_piles_;
    std::vector<u64> choose_;
    std::unique_ptr<Suited[]> variants_;  // a stack of lists, one for each rank taken so far
    int in_rank_[MAX_RANKS];
    u8 in_suit_[MAX_RANKS][MAX_SUITS];
    u8 ranks_[MAX_ROW], drawn_[MAX_ROW];
};

// Calls visit(ways) with the cards in each distinct order. The ways of all orders add up to count!.
template <class Visit>
void each_order(u8* cards, int count, Visit&& visit) {
    for (int i = 1; i < count; i++)
        std::rotate(std::upper_bound(cards, cards + i, cards[i]), cards + i, cards + i + 1);
    u64 ways = 1;
    for (int i = 1, run = 1; i < count; i++)
        run = cards[i] == cards[i - 1] ? run + 1 : 1, ways *= u64(run);
    do visit(ways);
    while (std::next_permutation(cards, cards + count));
}

}  // namespace hr
