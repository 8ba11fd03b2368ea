// Two ranges of two cards, as one list of combinations.
#pragma once
#include "equity/equity.hpp"

namespace hr::sweep {

// A number for each of the two seats.
struct Both {
    double a = 0;
    double b = 0;

    HR_INLINE Both operator+(Both o) const { return {a + o.a, b + o.b}; }
    HR_INLINE Both operator-(Both o) const { return {a - o.a, b - o.b}; }
    HR_INLINE Both operator*(double by) const { return {a * by, b * by}; }
    Both operator/(double by) const { return {a / by, b / by}; }
    double of(int seat) const { return seat ? b : a; }
};

// The combinations of both ranges, each once, with its weight in either.
struct Field {
    std::vector<u8> first;
    std::vector<u8> second;
    std::vector<Both> weight;
    std::vector<Both> count;  // 1 where the weight is not 0
    Deal boards;              // a deal in which only the board is open
    Twins twins;

    explicit Field(const Contest& contest) : boards(contest.deal), index_(65536, NONE) {
        for (int seat = 0; seat < 2; seat++) add_range(*contest.ranges[seat], seat);
        u64 likeness[MAX_SUITS + 1];
        boards.likeness(likeness);
        for (int suit = 1; suit < boards.deck().suits; suit++) {
            int twin = 0;
            while (twin < suit && (likeness[twin] != likeness[suit] || !survives_swap(twin, suit)))
                twin++;
            if (twin == suit) likeness[suit] = mix(likeness[suit] + u64(suit));
        }
        twins = Twins(likeness, boards.deck().suits);
        boards.seats = 1;
        boards.held[0] = 2;
    }

    size_t size() const { return first.size(); }

    // The same for combinations that swapping twins turns into each other.
    u32 orbit(size_t i) const {
        const Deck& deck = boards.deck();
        auto plain = [&](u8 card) {
            return deck.natural[deck.rank[card]][twins.first(deck.suit[card])];
        };
        return key(plain(first[i]), plain(second[i])) << 1 |
               u32(deck.suit[first[i]] == deck.suit[second[i]]);
    }

private:
    static constexpr u16 NONE = 0xffff;
    static u32 key(u8 a, u8 b) { return u32(std::max(a, b)) << 8 | std::min(a, b); }

    void add_range(const Hands& range, int seat) {
        for (size_t i = 0; i < range.count(); i++) {
            u16& at = index_[key(range[i][0], range[i][1])];
            if (at == NONE) {
                at = u16(size());
                first.push_back(range[i][0]);
                second.push_back(range[i][1]);
                weight.emplace_back();
                count.emplace_back();
            }
            (seat ? weight[at].b : weight[at].a) = range.relative_weight(i);
            (seat ? count[at].b : count[at].a) = 1;
        }
    }

    bool survives_swap(int one, int other) const {
        const Deck& deck = boards.deck();
        if (deck.wild_supply) return false;  // boards tell wild cards apart only by face
        auto swapped = [&](u8 card) {
            const int suit = deck.suit[card];
            return deck.natural[deck.rank[card]][suit == one ? other : suit == other ? one : suit];
        };
        for (size_t i = 0; i < size(); i++) {
            const u16 image = index_[key(swapped(first[i]), swapped(second[i]))];
            if (image == NONE || weight[image].a != weight[i].a || weight[image].b != weight[i].b)
                return false;
        }
        return true;
    }

    std::vector<u16> index_;
};

}  // namespace hr::sweep
