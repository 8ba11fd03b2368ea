// The one walker: every way to finish a deal, the board first and then each seat, as nested draws.
#pragma once
#include "core/job.hpp"
#include "walk/deal.hpp"

namespace hr {

// A visitor has `visit(const Deal&, u64 ways)`. If it needs only the high scores, it sets BY_SCORES and
// has `add<SEATS>(const Score*, u64 ways)` as well, and the last draw may then skip choosing cards.
class Walker {
public:
    // With `ordered`, each draw is visited in every order, and the ways are multiplied by their number.
    Walker(const Deal& deal, bool ordered);
    Walker(const Walker&) = delete;

    // Starts again from a deal with as many cards in each place.
    void reset(const Deal& deal) { deal_ = deal; }

    // Roughly in nanoseconds.
    double work();
    // Infinite where the ways would overflow 64 bits.
    double total_ways() const;
    // What `ordered` multiplies the ways by.
    double orders() const;

    struct Share {
        Job* job;
        int worker = 0, part = 0, parts = 1;  // takes every `parts`th class of the first draw
        double done_before = 0, done_by_this = 1;
    };

    template <class Visitor> void walk(Visitor& visitor, const Share& share, const Twins& twins) {
        share_ = share, turn_ = 0, ways_passed_ = 0;
        if (!stages_.empty()) stage(0, 1, twins, visitor);
        else if (!share.part) visitor.visit(deal_, 1);
    }

    Twins twins() const {
        u64 likeness[MAX_SUITS + 1];
        deal_.likeness(likeness);
        return Twins(likeness, deal_.deck().suits);
    }

    // For a walk in which the board alone is drawn, and every suit matters.
    void draw_single_boards() { single_boards_ = true; }

private:
    struct Stage {
        int seat;  // -1 for the board
        std::unique_ptr<Draw> draw;
    };

    // Scores from the walker's own sums, with the scorer's tables.
    template <int SEATS, class Visitor> struct SumLeaf {
        Visitor& visitor;
        RankHash::View hash;
        const u16* by_suit;
        u64 known_sum[SEATS];
        u32 known_set[MAX_SUITS][SEATS], draws[SEATS];  // `draws` is all ones where the seat gets the cards
        Score by_ranks[SEATS];

        HR_INLINE void ranks(u64 sum) {
            for (int seat = 0; seat < SEATS; seat++)
                if (draws[seat]) by_ranks[seat] = hash.find(sum + known_sum[seat]);
        }
        HR_INLINE void suited(const Suited& variant) {
            Score scores[SEATS];
            for (int seat = 0; seat < SEATS; seat++)
                scores[seat] = std::max<Score>(by_ranks[seat], by_suit[(variant.ranks & draws[seat]) | known_set[variant.suit][seat]]);
            visitor.template add<SEATS>(scores, variant.ways);
        }
        HR_INLINE void loose(u64 ways) { visitor.template add<SEATS>(by_ranks, ways); }
    };

    bool by_sums(const Stage& stage, const Needs& needs) const {
        return &stage == &stages_.back() && !ordered_ && !deal_.low && deal_.high->walks_by_sums() && stage.draw->by_classes(needs, 0);
    }

    template <int SEATS, class Visitor> void sum_stage(const Stage& stage, const Needs& needs, const Twins& twins, u64 ways, Visitor& visitor) {
        const Scorer& scorer = *deal_.high;
        const Deck& deck = deal_.deck();
        SumLeaf<SEATS, Visitor> leaf{visitor, scorer.hash(), scorer.by_suit(), {}, {}, {}, {}};
        for (int seat = 0; seat < deal_.seats; seat++) {
            if (stage.seat >= 0 && stage.seat != seat) {
                leaf.by_ranks[seat] = scorer.score_valid_row(deal_.row[seat]);
                continue;
            }
            leaf.draws[seat] = ~0u;
            auto know = [&](u8 card) { leaf.known_sum[seat] += scorer.card_sum(card), leaf.known_set[deck.suit[card]][seat] |= 1u << deck.rank[card]; };
            std::for_each(deal_.row[seat], deal_.row[seat] + deal_.held[seat], know);
            std::for_each(deal_.row[seat] + deal_.own, deal_.row[seat] + deal_.own + deal_.shown, know);
        }
        stage.draw->classes(needs, twins, 0, ways, leaf);
    }

    template <class Visitor> void stage(size_t index, u64 outer_ways, const Twins& twins, Visitor& visitor) {
        const Stage& current = stages_[index];
        const Needs needs = single_boards_ ? Needs{} : deal_.needs(current.seat);
        if constexpr (Visitor::BY_SCORES) {
            if (by_sums(current, needs)) {
                if (!index && share_.part) return;  // too quick to be worth sharing
                // Seats past the last score 0, and so never lead.
                if constexpr (Visitor::MOST_SEATS == 1) return sum_stage<1>(current, needs, twins, outer_ways, visitor);
                else if (deal_.seats <= 2) return sum_stage<2>(current, needs, twins, outer_ways, visitor);
                else if (deal_.seats == 3) return sum_stage<3>(current, needs, twins, outer_ways, visitor);
                else if (deal_.seats <= 6) return sum_stage<6>(current, needs, twins, outer_ways, visitor);
                else return sum_stage<MAX_PLAYERS>(current, needs, twins, outer_ways, visitor);
            }
        }
        const int count = current.draw->count;
        const bool last = index + 1 == stages_.size();
        auto go_on = [&](const u8* cards, u64 ways) {
            place(current, cards);
            tick();
            if (last) visitor.visit(deal_, ways);
            else stage(index + 1, ways, no_twins_, visitor);
            known(current) -= count;
        };
        auto visit = [&](const u8* cards, u64 ways) {
            if (!index) {
                ways_passed_ += double(ways);
                if (++turn_ == share_.parts) turn_ = 0;
                if (turn_ != share_.part) return;
            }
            if (!last) std::for_each(cards, cards + count, [&](u8 card) { deal_.take(card); });
            if (!ordered_) go_on(cards, outer_ways * ways);
            else {
                u8 order[MAX_ROW];
                std::copy_n(cards, count, order);
                each_order(order, count, [&](u64 orders) { go_on(order, outer_ways * ways * orders); });
            }
            if (!last) std::for_each(cards, cards + count, [&](u8 card) { deal_.put_back(card); });
        };
        current.draw->each(needs, twins, visit, [&] { tick(); });
    }

    int& known(const Stage& stage) { return stage.seat < 0 ? deal_.shown : deal_.held[stage.seat]; }

    HR_INLINE void place(const Stage& stage, const u8* cards) {
        const int count = stage.draw->count, at = known(stage) + (stage.seat < 0 ? deal_.own : 0);
        const int first = std::max(stage.seat, 0), end = stage.seat < 0 ? deal_.seats : stage.seat + 1;
        for (int seat = first; seat < end; seat++)
            for (int c = 0; c < count; c++) deal_.row[seat][at + c] = cards[c];
        known(stage) += count;
    }

    HR_INLINE void tick() {
        if (++ticks_ % 256) return;
        share_.job->report(share_.worker, share_.done_before + share_.done_by_this * ways_passed_ / first_total_);
    }

    Deal deal_;
    const bool ordered_;
    bool single_boards_ = false;
    std::vector<Stage> stages_;
    const Twins no_twins_;
    Share share_{nullptr};
    int turn_ = 0;
    u32 ticks_ = 0;
    double ways_passed_ = 0, first_total_ = 1;
};

// Threads pay for themselves from about this much work.
constexpr double WORTH_SHARING = 2e6;

// Walks a deal on the job's threads. `visitor_of(worker)` gives each its own visitor.
template <class VisitorOf> void walk_in_parts(const Deal& deal, bool ordered, Job& job, VisitorOf&& visitor_of) {
    Walker first(deal, ordered);
    const int parts = job.threads > 1 && first.work() > WORTH_SHARING ? job.threads : 1;
    job.run(size_t(parts), [&](int worker, size_t part) {
        const std::unique_ptr<Walker> other = part ? std::make_unique<Walker>(deal, ordered) : nullptr;
        Walker& walker = part ? *other : first;
        walker.walk(visitor_of(worker), {&job, worker, int(part), parts}, walker.twins());
    });
}

}  // namespace hr
