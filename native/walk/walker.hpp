// The one walker: every way to finish a deal, the board first and then each seat, as nested draws.
#pragma once
#include "core/job.hpp"
#include "walk/class_list.hpp"

namespace hr {

// A visitor has `visit(const Deal&, u64 ways)`. If it needs only the high scores, it sets BY_SCORES
// and has `add_block` as well, and the last draw may then skip choosing cards.
class Walker {
public:
    // With `ordered`, each draw is visited in every order, and the ways are multiplied by their
    // number.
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

    template <class Visitor>
    void walk(Visitor& visitor, const Share& share, const Twins& twins) {
        share_ = share, turn_ = 0, ways_passed_ = 0;
        if (Visitor::BY_SCORES && listable_ && !listed_)
            listed_ = std::make_unique<ListedDraw>(deal_, stages_.back().seat,
                                                   stages_.back().draw->count, *listable_);
        if (!stages_.empty())
            stage(0, 1, twins, visitor);
        else if (!share.part)
            visitor.visit(deal_, 1);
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

    bool by_list(const Stage& stage, const Needs& needs) const {
        return &stage == &stages_.back() && listable_ && stage.draw->by_classes(needs, 0);
    }

    template <class Visitor>
    void stage(size_t index, u64 outer_ways, const Twins& twins, Visitor& visitor) {
        const Stage& current = stages_[index];
        const Needs needs = single_boards_ ? Needs{} : deal_.needs(current.seat);
        if constexpr (Visitor::BY_SCORES) {
            if (by_list(current, needs)) {
                if (index || !share_.part)
                    listed_->walk(deal_, needs, twins, outer_ways, visitor);  // too quick to share
                return;
            }
        }
        const int count = current.draw->count;
        const bool last = index + 1 == stages_.size();
        auto go_on = [&](const u8* cards, u64 ways) {
            place(current, cards);
            tick();
            if (last)
                visitor.visit(deal_, ways);
            else
                stage(index + 1, ways, no_twins_, visitor);
            known(current) -= count;
        };
        auto visit = [&](const u8* cards, u64 ways) {
            if (!index) {
                ways_passed_ += double(ways);
                if (++turn_ == share_.parts) turn_ = 0;
                if (turn_ != share_.part) return;
            }
            if (!last) std::for_each(cards, cards + count, [&](u8 card) { deal_.take(card); });
            if (!ordered_)
                go_on(cards, outer_ways * ways);
            else {
                u8 order[MAX_ROW];
                std::copy_n(cards, count, order);
                each_order(order, count,
                           [&](u64 orders) { go_on(order, outer_ways * ways * orders); });
            }
            if (!last) std::for_each(cards, cards + count, [&](u8 card) { deal_.put_back(card); });
        };
        current.draw->each(needs, twins, visit, [&] { tick(); });
    }

    int& known(const Stage& stage) { return stage.seat < 0 ? deal_.shown : deal_.held[stage.seat]; }

    HR_INLINE void place(const Stage& stage, const u8* cards) {
        const int count = stage.draw->count, at = known(stage) + (stage.seat < 0 ? deal_.own : 0);
        const int first = std::max(stage.seat, 0),
                  end = stage.seat < 0 ? deal_.seats : stage.seat + 1;
        for (int seat = first; seat < end; seat++)
            for (int c = 0; c < count; c++) deal_.row[seat][at + c] = cards[c];
        known(stage) += count;
    }

    HR_INLINE void tick() {
        if (++ticks_ % 256) return;
        share_.job->report(share_.worker,
                           share_.done_before + share_.done_by_this * ways_passed_ / first_total_);
    }

    Deal deal_;
    const bool ordered_;
    bool single_boards_ = false;
    std::vector<Stage> stages_;
    const Multisets* listable_ =
        nullptr;  // the classes of the last draw, where it can go by a list
    std::unique_ptr<ListedDraw> listed_;
    const Twins no_twins_;
    Share share_{nullptr};
    int turn_ = 0;
    u32 ticks_ = 0;
    double ways_passed_ = 0, first_total_ = 1;
};

// Threads pay for themselves from about this much work.
constexpr double WORTH_SHARING = 2e6;

// Walks a deal on the job's threads. `visitor_of(worker)` gives each its own visitor.
template <class VisitorOf>
void walk_in_parts(const Deal& deal, bool ordered, Job& job, VisitorOf&& visitor_of) {
    const int parts =
        job.threads > 1 && Walker(deal, ordered).work() > WORTH_SHARING ? job.threads : 1;
    job.run(size_t(parts), [&](int worker, size_t part) {
        Walker walker(deal, ordered);
        walker.walk(visitor_of(worker), {&job, worker, int(part), parts}, walker.twins());
    });
}

}  // namespace hr
