// Which suits may be swapped with no change to a question. All work up to suits goes through this.
#pragma once
#include <array>

#include "core/deck.hpp"

namespace hr {

// For each suit, a number that stands for the cards known in it, and where they lie. The last is
// for the cards that have no suit.
struct SuitMarks {
    u64 of[MAX_SUITS + 1] = {};

    // `place` tells apart the hands, the board and so on. Cards may be added in any order.
    void add(int suit, int rank, int place) { of[suit] += mix(u64(place) << 8 | u64(rank)); }
    void add(const CardGrid& grid, const u8* cards, int count, int place) {
        for (int c = 0; c < count; c++) add(grid.suit[cards[c]], grid.rank[cards[c]], place);
    }
};

// A new name for each suit.
struct Renaming {
    std::array<u8, MAX_SUITS + 1> to = {0, 1, 2, 3, 4, 5, 6, 7, NO_SUIT};

    u8 operator()(const CardGrid& grid, u8 card) const {
        return grid.card[grid.rank[card]][to[grid.suit[card]]];
    }
};

// Suits that may be swapped are *alike*. Deals that turn into each other by such swaps are a
// *class*.
class Symmetry {
public:
    // No two suits are alike.
    Symmetry() = default;
    // Suits with equal labels are alike.
    Symmetry(const u8* labels, int suits);
    explicit Symmetry(const Deck& deck) : Symmetry(deck.suit_class, deck.suits) {}

    bool any() const { return any_; }
    // The nearest earlier suit that is alike, or -1.
    int before(int suit) const { return before_[suit]; }
    int first(int suit) const { return first_[suit]; }
    // The first of some alike suits stands for them all, and the others for none.
    int stands_for(int suit) const { return stands_for_[suit]; }

    // Keeps the swaps for which `may_swap(one, other)` holds.
    template <class MaySwap>
    Symmetry where(MaySwap&& may_swap) const {
        if (!any_) return *this;
        Symmetry fewer;
        fewer.suits_ = suits_;
        for (int suit = 1; suit < suits_; suit++) {
            int other = before_[suit];
            while (other >= 0 && !may_swap(other, suit)) other = before_[other];
            if (other >= 0) fewer.join(other, suit);
        }
        return fewer;
    }
    // Keeps the swaps that leave the marked cards as they are.
    Symmetry keeping(const SuitMarks& marks) const {
        return where([&](int one, int other) { return marks.of[one] == marks.of[other]; });
    }
    // Keeps the swaps that touch none of these suits, which have a bit each.
    Symmetry without(u32 suits) const {
        return where([&](int one, int other) { return !((suits >> one | suits >> other) & 1); });
    }

    // Equal for the deals of one class. Other deals share a key only by a chance of 1 in 2^64.
    u64 key(const SuitMarks& marks) const;
    // Turns every deal of a class into the same one: that whose alike suits have falling marks.
    Renaming to_standard(const SuitMarks& marks) const;
    // How many deals the class has. Among alike suits, those with equal marks must be neighbours.
    u64 class_size(const SuitMarks& marks) const;
    // How many renamings are allowed.
    double count() const {
        double count = 1;
        for (int suit = 0; suit < suits_; suit++)
            for (int n = 2; n <= stands_for_[suit]; n++) count *= n;
        return count;
    }
    // Every renaming that is allowed, the one that changes nothing first.
    std::vector<Renaming> renamings() const;

private:
    void join(int earlier, int suit) {
        before_[suit] = std::int8_t(earlier);
        first_[suit] = first_[earlier];
        stands_for_[first_[suit]]++;
        stands_for_[suit] = 0;
        any_ = true;
    }

    int suits_ = MAX_SUITS;
    bool any_ = false;
    std::int8_t before_[MAX_SUITS + 1] = {-1, -1, -1, -1, -1, -1, -1, -1, -1};
    u8 first_[MAX_SUITS + 1] = {0, 1, 2, 3, 4, 5, 6, 7, NO_SUIT};
    u8 stands_for_[MAX_SUITS + 1] = {1, 1, 1, 1, 1, 1, 1, 1, 1};
};

}  // namespace hr
