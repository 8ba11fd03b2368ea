#include "symmetry/symmetry.hpp"

namespace hr {

Symmetry::Symmetry(const u8* labels, int suits) : suits_(suits) {
    for (int suit = 1; suit < suits; suit++) {
        int other = suit - 1;
        while (other >= 0 && labels[other] != labels[suit]) other--;
        if (other >= 0) join(other, suit);
    }
}

u64 Symmetry::key(const SuitMarks& marks) const {
    u64 key = marks.of[NO_SUIT];
    for (int suit = 0; suit < suits_; suit++) key += mix(marks.of[suit] + first_[suit]);
    return key;
}

// An insertion sort of each set of alike suits, in which a suit's place is its new name.
Renaming Symmetry::to_standard(const SuitMarks& marks) const {
    Renaming renaming;
    u8 suit_at[MAX_SUITS];
    for (int suit = 0; suit < suits_; suit++) {
        int place = suit;
        while (before_[place] >= 0 && marks.of[suit_at[before_[place]]] < marks.of[suit]) {
            suit_at[place] = suit_at[before_[place]];
            place = before_[place];
        }
        suit_at[place] = u8(suit);
    }
    for (int place = 0; place < suits_; place++) renaming.to[suit_at[place]] = u8(place);
    return renaming;
}

// The orders of the alike suits, over the orders of those that hold the same.
u64 Symmetry::class_size(const SuitMarks& marks) const {
    if (!any_) return 1;
    u32 orders = 1;
    u32 orders_of_equals = 1;
    u32 alike[MAX_SUITS] = {};  // so far, with the suit itself
    u32 equal[MAX_SUITS] = {};
    for (int suit = 0; suit < suits_; suit++) {
        const int before = before_[suit];
        alike[suit] = before < 0 ? 1 : alike[before] + 1;
        equal[suit] = before >= 0 && marks.of[before] == marks.of[suit] ? equal[before] + 1 : 1;
        orders *= alike[suit];
        orders_of_equals *= equal[suit];
    }
    return orders / orders_of_equals;
}

std::vector<Renaming> Symmetry::renamings() const {
    std::vector<Renaming> all(1);
    for (int suit = 1; suit < suits_; suit++) {
        const size_t so_far = all.size();
        for (int other = before_[suit]; other >= 0; other = before_[other])
            for (size_t i = 0; i < so_far; i++) {
                Renaming swapped = all[i];
                std::swap(swapped.to[size_t(other)], swapped.to[size_t(suit)]);
                all.push_back(swapped);
            }
    }
    return all;
}

}  // namespace hr
