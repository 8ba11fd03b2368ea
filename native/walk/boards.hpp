// Every way to finish a board card by card, for work that a walk's classes would blur: a range
// tells apart cards that the rules do not.
#pragma once
#include <cmath>

#include "core/job.hpp"
#include "equity/hands.hpp"
#include "index/multisets.hpp"
#include "symmetry/deal_index.hpp"
#include "walk/deal.hpp"
#include "walk/pick.hpp"

namespace hr {

// Roughly how many boards `each_finish` visits, if so many cards are shown.
inline double ways_to_finish(const Deal& deal, int shown) {
    const auto is_left = [&](u8 card) { return deal.left[card] > 0; };
    const double cards =
        double(std::count_if(deal.deck().cards.begin(), deal.deck().cards.end(), is_left));
    const int to_come = deal.board - shown;
    if (deal.ordered) return std::pow(cards, to_come);
    return combinations(cards + (deal.deck().single ? 0 : to_come - 1), to_come);
}

// Calls visit(ways) with each board in place, and its cards taken. Where order counts, each order
// is visited, and the ways are multiplied by the number of orders.
template <class Visit>
void each_finish(Deal& deal, Visit&& visit) {
    const Deck& deck = deal.deck();
    const int to_come = deal.board - deal.shown;
    std::vector<int> supply(deal.left, deal.left + deck.cards.back() + 1);
    for (int& copies : supply) copies *= deck.unlimited ? to_come : 1;
    each_multiset(supply, to_come, [&](const u8* rising) {
        u8 cards[MAX_ROW];
        std::copy_n(rising, MAX_ROW, cards);
        const double ways = ways_to_deal(cards, to_come, deal.left, deck.unlimited);
        const auto visit_order = [&](u64 orders) {
            deal.show(cards, to_come);
            visit(ways * double(orders));
            deal.shown -= to_come;
        };
        for (int c = 0; c < to_come; c++) deal.take(cards[c]);
        if (deal.ordered)
            each_order(cards, to_come, visit_order);
        else
            visit_order(1);
        for (int c = 0; c < to_come; c++) deal.put_back(cards[c]);
    });
}

// The same for one board of each class, in `parts` that run side by side, and with no regard to
// order. Calls visit(part, the finished deal, the ways of the class).
template <class Visit>
void each_class_of_finish(const Deal& start, const Symmetry& symmetry, size_t parts, Job& job,
                          Visit&& visit) {
    const Deck& deck = start.deck();
    const int to_come = start.board - start.shown;
    if (!to_come) return visit(0, start, 1.0);
    const DealIndex index(deck.grid, start.left, deck.unlimited, symmetry, {to_come});
    job.run(parts, [&](int worker, size_t part) {
        for (u64 number = part; number < index.size(); number += parts) {
            job.report(worker, double(number) / double(index.size()));
            u8 cards[MAX_ROW];
            index.cards(number, cards);
            Deal deal = start;
            deal.show(cards, to_come);
            for (int c = 0; c < to_come; c++) deal.take(cards[c]);
            visit(part, deal, double(index.ways(number)));
        }
    });
}

}  // namespace hr
