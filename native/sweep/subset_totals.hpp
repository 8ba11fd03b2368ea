// Totals over some hands, from which those that share a card with another hand can be taken out.
#pragma once
#include "core/common.hpp"

namespace hr {

// Keeps, for every set of up to `largest` cards, the total of the hands that hold it. The hands
// with neither of two cards are then all, less those with the first, less those with the second,
// plus those with both; and so on for more cards (inclusion and exclusion).
//
// Cards are ids from 0, and rise within a hand. `Amount` must add and subtract exactly. Unsigned
// integers do, even where a step on the way wraps.
template <class Amount>
class SubsetTotals {
public:
    static constexpr int MAX_CARDS = 8;

    // `largest` is the most cards that a hand added can share with one asked about, seen ones too.
    SubsetTotals(int ids, int largest) : ids_(size_t(ids)), largest_(largest) {
        double places = 1;
        terms_.resize(ids_ * MAX_CARDS);
        for (int size = 0; size < std::min(largest, MAX_CARDS); size++) {
            places += combinations(ids, size + 1);
            require(places < 1 << 30, "too many sets of cards");
            // Sets of each size follow the smaller ones, in colexicographic order.
            for (size_t id = 0; id < ids_; id++)
                terms_[size_t(size) * ids_ + id] =
                    u32(binomial(id, size + 1) + binomial(ids_, size));
        }
        totals_.resize(size_t(places));
    }

    void clear() { std::fill(totals_.begin(), totals_.end(), Amount{}); }

    HR_INLINE void add(const u16* hand, int size, const Amount& amount) {
        each_subset(hand, size, [&](u32, Amount& total) { total = total + amount; });
    }

    // The total of the hands that hold none of these cards. But if `seen` has a bit for some of
    // their places, it is of the hands that hold all of those, and none of the others.
    HR_INLINE Amount apart_from(const u16* cards, int count, u32 seen = 0) {
        Amount sum{};
        each_subset(cards, count, [&](u32 subset, const Amount& total) {
            if ((subset & seen) == seen)
                sum = SIZE_OF[subset ^ seen] % 2 ? sum - total : sum + total;
        });
        return sum;
    }

private:
    static constexpr auto SIZE_OF = [] {
        std::array<u8, 1 << MAX_CARDS> sizes = {};
        for (size_t set = 1; set < sizes.size(); set++) sizes[set] = u8(sizes[set / 2] + set % 2);
        return sizes;
    }();

    // Calls visit(a bit for each card in the subset, its total).
    template <class Visit>
    HR_INLINE void each_subset(const u16* cards, int count, Visit&& visit) {
        Amount* totals = totals_.data();
        with_constant<0, 5>(std::min(count, 5), [&](auto unrolled) HR_INLINE_LAMBDA {
            u32 place[1 << MAX_CARDS];
            place[0] = 0;
            visit(0, totals[0]);
            for (int c = 0; c < (unrolled < 5 ? unrolled : count); c++)
                for (u32 rest = 0; rest < 1u << c; rest++) {
                    if (SIZE_OF[rest] >= largest_) continue;
                    const u32 subset = rest | 1u << c;
                    place[subset] = place[rest] + terms_[SIZE_OF[rest] * ids_ + cards[c]];
                    visit(subset, totals[place[subset]]);
                }
        });
    }

    const size_t ids_;
    const int largest_;
    std::vector<u32> terms_;  // by the size of a set, and a higher card: what it adds to its place
    std::vector<Amount> totals_;
};

}  // namespace hr
