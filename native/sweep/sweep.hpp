// The one sweep: for each hand on a board, how much of the opposing hands it beats, ties and loses
// to.
//
// It climbs both ladders together, and adds each opposing hand to the totals as it is passed. So
// on reaching a hand, the totals hold just those that it beats.
#pragma once
#include <optional>

#include "sweep/field.hpp"
#include "sweep/subset_totals.hpp"

namespace hr {

// `Amount` must add and subtract exactly: an integer, or the `Lanes` of sweep/weights.hpp.
template <class Amount>
class Sweep {
public:
    // The two may be the same.
    Sweep(const Ladder& mine, const Ladder& theirs)
        : mine_(mine), theirs_(theirs), passed_(new Passed[mine.entries.size()]) {
        const Field& field = mine.field;
        require(std::max(field.size, theirs.field.size) <= SubsetTotals<Amount>::MAX_CARDS,
                "the hands are too large to sweep");
        if (&mine == &theirs && field.size == 2 && !field.unlimited)
            with_card_.resize(size_t(field.ids));
        else
            subsets_.emplace(field.ids,
                             field.unlimited ? 0 : std::min(field.size, theirs.field.size));
    }

    // `amounts` is by entry of their field. Calls visit(entry, beaten, tied, lost) for each of mine
    // that can be dealt. Hands that share a card do not meet.
    template <class Visit>
    void run(const Amount* amounts, Visit visit) {
        on_best_path([this, amounts, visit] {
            if (subsets_) {
                subsets_->clear();
                climb(AnyHands{*subsets_, mine_.field, theirs_.field, amounts}, visit);
            } else {
                std::fill(with_card_.begin(), with_card_.end(), Amount{});
                climb(Pairs{Amount{}, with_card_.data(), amounts}, visit);
            }
        });
    }

private:
    using Entry = Field::Entry;

    struct AnyHands {
        SubsetTotals<Amount>& totals;
        const Field& mine;
        const Field& theirs;
        const Amount* amounts;

        HR_INLINE void add(Entry hand) {
            totals.add(theirs.ids_of(hand.number), theirs.size, amounts[hand.number]);
        }
        HR_INLINE Amount apart_from(Entry hand) const {
            return totals.apart_from(mine.ids_of(hand.number), mine.size);
        }
        Amount taken_twice(Entry) const { return Amount{}; }
    };

    // Two cards against the same field. The only hand with both cards is the hand itself, so pairs
    // of cards need no totals.
    struct Pairs {
        Amount all;
        Amount* with_card;
        const Amount* amounts;

        HR_INLINE void add(Entry hand) {
            const Amount amount = amounts[hand.number];
            all = all + amount;
            with_card[hand.id[0]] = with_card[hand.id[0]] + amount;
            with_card[hand.id[1]] = with_card[hand.id[1]] + amount;
        }
        HR_INLINE Amount apart_from(Entry hand) const {
            return all - with_card[hand.id[0]] - with_card[hand.id[1]];
        }
        // What `apart_from` is short by, once the hand itself has been added.
        Amount taken_twice(Entry hand) const { return amounts[hand.number]; }
    };

    template <class Totals, class Visit>
    HR_INLINE void climb(Totals&& totals, const Visit& visit) {
        const Entry* mine = mine_.entries.data();
        const Entry* theirs = theirs_.entries.data();
        Passed* passed = passed_.get();
        auto their_rung = theirs_.rungs.begin();
        size_t added = 0;
        const auto add_below = [&](i64 score) HR_INLINE_LAMBDA {
            size_t end = added;
            for (; their_rung != theirs_.rungs.end() && their_rung->score < score; ++their_rung)
                end = their_rung->end;
            for (; added < end; added++) totals.add(theirs[added]);
        };
        size_t begin = 0;
        for (const Ladder::Rung rung : mine_.rungs) {
            add_below(rung.score);
            for (size_t i = begin; i < rung.end; i++) passed[i].below = totals.apart_from(mine[i]);
            add_below(i64(rung.score) + 1);
            for (size_t i = begin; i < rung.end; i++) passed[i].up_to = totals.apart_from(mine[i]);
            begin = rung.end;
        }
        add_below(INT64_MAX);
        for (size_t i = 0; i < begin; i++) {
            const Amount below = passed[i].below;
            const Amount up_to = passed[i].up_to;
            visit(mine[i].number, below, up_to + totals.taken_twice(mine[i]) - below,
                  totals.apart_from(mine[i]) - up_to);
        }
    }

    struct Passed {
        Amount below;
        Amount up_to;
    };

    const Ladder& mine_;
    const Ladder& theirs_;
    std::unique_ptr<Passed[]> passed_;  // by place on my ladder
    std::vector<Amount> with_card_;
    std::optional<SubsetTotals<Amount>> subsets_;
};

}  // namespace hr
