// Every way to pick some cards from those left: by classes where they suffice, or else one by one.
#pragma once
#include <utility>

#include "core/deck.hpp"
#include "symmetry/symmetry.hpp"
#include "walk/thresholds.hpp"

namespace hr {

// Picks that differ only in their last card.
struct PickRun {
    const u8* cards;  // sixteen bytes, of which the last card's place is to be filled in
    const u8* last;
    const u64* ways;
    int size;
};

// The picks of a rank multiset that have just these cards in a suit that matters.
struct SuitVariant {
    u64 ways;
    u16 places;  // which of the picked cards
    u8 suit;
    u8 slack;  // how many more cards may be of other suits
};

class Pick {
public:
    // `left` is read at each walk, and a visitor must leave it as it found it.
    Pick(const Deck& deck, const u8* left, int count);

    const int count;

    // Classes suffice when no two suits can matter at once.
    bool by_classes(const SuitThresholds& needs, int wilds) const;
    // About how many visits a walk makes, and how many picks there are.
    double visits(const SuitThresholds& needs, const Symmetry& symmetry) const;
    double total() const;

    // Calls visit(run) until it has had one pick of each class.
    template <class Visit>
    void each(const SuitThresholds& needs, const Symmetry& symmetry, Visit&& visit) {
        each_wild_part(0, 0, 1, [&](int wilds, u64 ways) {
            if (wilds == count) return visit_picked(ways, visit);
            if (by_classes(needs, wilds))
                return visit_classes(needs, symmetry, 0, wilds, ways, visit);
            if (const u32 apart = suits_to_set_apart(needs, symmetry, wilds)) {
                list_open_cards(apart);
                return with_suits_apart(0, wilds, ways, [&](int filled, u64 its_ways) {
                    // Unlike wild cards, those set apart bring no other suit nearer.
                    const SuitThresholds rest = needs.without(apart, filled - wilds);
                    visit_classes(rest, symmetry.without(apart), apart, filled, its_ways, visit);
                });
            }
            SuitMarks history;
            list_open_cards(~0u);
            singles(0, wilds, ways, symmetry, history, visit);
        });
    }

private:
    struct WildPile {
        std::vector<u8> cards;  // that the rules cannot tell apart
    };

    // The number of different cards left: natural ones by suit, and ranks.
    struct Variety {
        int cards = 0, ranks = 0, in_suit[MAX_SUITS] = {};
    };

    Variety variety() const;
    double choices(int different, int cards) const;
    double class_visits(const Variety& left, const SuitThresholds& needs, const Symmetry& symmetry,
                        int filled) const;
    double single_visits(const Variety& left, const Symmetry& symmetry, int filled) const;
    double visits_with_suits_apart(const Variety& left, const SuitThresholds& needs,
                                   const Symmetry& symmetry, u32 apart, int wilds) const;
    // The suits to pick card by card so that classes suffice for the rest, or none if it is
    // quicker to pick them all so. Sets of suits have a bit for each.
    u32 suits_to_set_apart(const SuitThresholds& needs, const Symmetry& symmetry, int wilds) const;

    void take_stock(u32 without_suits);
    void list_open_cards(u32 suits);
    void choose_suits(const SuitThresholds& needs, int wilds, u32 places, int suit);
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
            for (; used == left_[*card]; used = 0) card++;
            picked_[filled + m - 1] = *card;
            each_wild_part(pile + 1, filled + m, ways * choose(size, m) * spots(count - filled, m),
                           then);
        }
    }

    template <class Visit>
    void visit_picked(u64 ways, Visit& visit) {
        visit(PickRun{picked_, picked_ + count - 1, &ways, 1});
    }

    template <class Visit>
    void visit_classes(const SuitThresholds& needs, const Symmetry& symmetry, u32 apart, int filled,
                       u64 ways, Visit& visit) {
        if (filled == count) return visit_picked(ways, visit);
        take_stock(apart);
        classes(needs, symmetry, filled, ways, [&](u64 class_ways, u32 places, int suit) {
            choose_suits(needs, filled, places, suit);
            visit_picked(class_ways, visit);
        });
    }

    // Calls then(filled, ways) with every choice of any number of the open cards.
    template <class Then>
    void with_suits_apart(size_t from, int filled, u64 ways, Then&& then) {
        then(filled, ways);
        for (size_t i = from; i < open_.size(); i++) {
            for (int m = 1; m <= most(left_[open_[i]], filled); m++) {
                picked_[filled + m - 1] = open_[i];
                with_suits_apart(i + 1, filled + m,
                                 ways * choose(left_[open_[i]], m) * spots(count - filled, m),
                                 then);
            }
        }
    }

    // Cards come by rank and then by suit, and `history` stands for those picked in each suit.
    // A suit never gets ahead of an earlier one that is alike, so only one of a pick's renamings is
    // reached.
    template <class Visit>
    void singles(size_t from, int filled, u64 ways, const Symmetry& symmetry, SuitMarks& history,
                 Visit& visit) {
        if (filled + 1 == count) return last_singles(from, ways, symmetry, history, visit);
        for (size_t i = from; i < open_.size(); i++) {
            const u8 card = open_[i];
            const int suit = deck_.suit[card];
            const u64 before = history.of[suit];
            for (int m = 1; m <= most(left_[card], filled) && may_pick(suit, symmetry, history);
                 m++) {
                picked_[filled + m - 1] = card;
                history.of[suit] = extended(history.of[suit], card);
                const u64 all = ways * choose(left_[card], m) * spots(count - filled, m);
                if (filled + m < count)
                    singles(i + 1, filled + m, all, symmetry, history, visit);
                else
                    visit_picked(all * symmetry.class_size(history), visit);
            }
            history.of[suit] = before;
        }
    }

    template <class Visit>
    void last_singles(size_t from, u64 ways, const Symmetry& symmetry, SuitMarks& history,
                      Visit& visit) {
        const int size = int(open_.size() - from);
        const u8* cards = open_.data() + from;
        u64 run_ways[256];
        if (!symmetry.any()) {
            for (int i = 0; i < size; i++) run_ways[i] = ways * left_[cards[i]];
            return size ? visit(PickRun{picked_, cards, run_ways, size}) : void();
        }
        u8 last[256];
        int kept = 0;
        for (int i = 0; i < size; i++) {
            const int suit = deck_.suit[cards[i]];
            if (!may_pick(suit, symmetry, history)) continue;
            const u64 before =
                std::exchange(history.of[suit], extended(history.of[suit], cards[i]));
            last[kept] = cards[i];
            run_ways[kept++] = ways * left_[cards[i]] * symmetry.class_size(history);
            history.of[suit] = before;
        }
        if (kept) visit(PickRun{picked_, last, run_ways, kept});
    }

    u64 extended(u64 history, u8 card) const { return history * 37 + deck_.rank[card] + 1; }

    static bool may_pick(int suit, const Symmetry& symmetry, const SuitMarks& history) {
        return symmetry.before(suit) < 0 || history.of[symmetry.before(suit)] != history.of[suit];
    }

    // Calls leaf(ways, places, suit) for each class, with the suit -1 where none matters.
    template <class Leaf>
    void classes(const SuitThresholds& needs, const Symmetry& symmetry, int wilds, u64 ways,
                 Leaf&& leaf) {
        int n = 0;
        for (int suit = 0; suit < deck_.suits; suit++) {
            const int slack = count - std::max(needs.of[suit], wilds);
            if (slack >= 0 && symmetry.stands_for(suit))
                variants_[n++] = {ways * u64(symmetry.stands_for(suit)), 0, u8(suit), u8(slack)};
        }
        descend(0, wilds, ways, variants_.get(), n, leaf);
    }

    // Follows each variant through `m` cards of a rank. Returns how many variants come of it.
    HR_INLINE int split(const SuitVariant* list, int n, int rank, int filled, int m,
                        SuitVariant* next) const {
        const int have = in_rank_[rank];
        int made = 0;
        for (const SuitVariant* from = list; from != list + n; from++) {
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
    void descend(int from, int filled, u64 ways, SuitVariant* list, int n, Leaf& leaf) {
        SuitVariant* next = list + n;
        for (int rank = from; rank < deck_.ranks; rank++)
            for (int m = 1, limit = most(in_rank_[rank], filled); m <= limit; m++) {
                ranks_[filled + m - 1] = u8(rank);
                const int made = split(list, n, rank, filled, m, next);
                u64 all = ways * choose(in_rank_[rank], m) * spots(count - filled, m);
                if (filled + m < count) {
                    descend(rank + 1, filled + m, all, next, made, leaf);
                    continue;
                }
                for (int i = 0; i < made; i++) {
                    all -= next[i].ways;
                    leaf(next[i].ways, next[i].places, next[i].suit);
                }
                if (all) leaf(all, 0, -1);
            }
    }

    const Deck& deck_;
    const u8* left_;
    std::vector<u8> naturals_, open_;  // all of them, and those of which any is left
    std::vector<WildPile> wild_piles_;
    std::vector<u64> choose_;
    std::unique_ptr<SuitVariant[]> variants_;  // a stack of lists, one for each rank taken so far
    int in_rank_[MAX_RANKS];
    u8 in_suit_[MAX_RANKS][MAX_SUITS];
    u8 ranks_[MAX_ROW], picked_[16] = {};
};

// Calls visit(ways) with the cards in each distinct order. The ways of all orders add up to count!.
template <class Visit>
void each_order(u8* cards, int count, Visit&& visit) {
    for (int i = 1; i < count; i++)
        std::rotate(std::upper_bound(cards, cards + i, cards[i]), cards + i, cards + i + 1);
    u64 ways = 1;
    for (int i = 1, run = 1; i < count; i++) {
        run = cards[i] == cards[i - 1] ? run + 1 : 1;
        ways *= u64(run);
    }
    do visit(ways);
    while (std::next_permutation(cards, cards + count));
}

}  // namespace hr
