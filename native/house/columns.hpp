// Tables of a few numbers for each hand, and renaming their hands.
//
// A desk keeps a row for each position, which suits choosing. Between views the same numbers travel
// *by hand*, with each hand's together, so that one vector instruction can move them all.
#pragma once
#include "core/common.hpp"
#include "simd/backend.hpp"

namespace hr::house {

struct Extent {
    size_t hands;
    size_t rows;

    size_t size() const { return hands * rows; }
};

template <class Number>
void to_by_hand(Extent extent, const Number* by_row, u64 times, Number* by_hand) {
    for (size_t row = 0; row < extent.rows; row++)
        for (size_t hand = 0; hand < extent.hands; hand++)
            by_hand[hand * extent.rows + row] = *by_row++ * times;
}

template <class Number>
void to_by_row(Extent extent, const Number* by_hand, Number* by_row) {
    for (size_t row = 0; row < extent.rows; row++)
        for (size_t hand = 0; hand < extent.hands; hand++)
            *by_row++ = by_hand[hand * extent.rows + row];
}

// For each hand, adds the numbers at `source(hand)` to those at `target(hand)`. Tables are by hand.
template <class Number, class Source, class Target>
void add_by_hand(Extent extent, const Number* from, Source source, Number* to, Target target) {
    constexpr int MOST = std::is_integral_v<Number> ? 4 : 1;  // that are added as one
    for (size_t row = 0; row < extent.rows; row += MOST)
        with_constant<1, MOST>(int(std::min<size_t>(extent.rows - row, MOST)), [&](auto together) {
            on_best_path([=, from = from + row, to = to + row] {
                constexpr int COUNT = decltype(together)::value;
                for (size_t hand = 0; hand < extent.hands; hand++) {
                    const Number* more = from + source(hand) * extent.rows;
                    Number* its = to + target(hand) * extent.rows;
                    Number sums[COUNT];
                    for (int i = 0; i < COUNT; i++) sums[i] = its[i];
                    for (int i = 0; i < COUNT; i++) sums[i] += more[i];
                    for (int i = 0; i < COUNT; i++) its[i] = sums[i];
                }
            });
        });
}

// Adds each hand's numbers to those of the hand that it is renamed to.
template <class Number>
void add_to_renamed(Extent extent, const Number* from, Number* to, const u32* renamed) {
    add_by_hand(
        extent, from, [](size_t hand) { return hand; }, to,
        [renamed](size_t hand) { return renamed[hand]; });
}

// Adds to each hand's numbers those of the hand that it is renamed to.
template <class Number>
void add_from_renamed(Extent extent, const Number* from, Number* to, const u32* renamed) {
    add_by_hand(
        extent, from, [renamed](size_t hand) { return renamed[hand]; }, to,
        [](size_t hand) { return hand; });
}

}  // namespace hr::house
