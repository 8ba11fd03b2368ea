// The one walker: every way to finish a deal, the board first and then each seat, as nested picks.
#pragma once
#include "core/job.hpp"
#include "walk/leaf_batch.hpp"
#include "walk/listed_pick.hpp"

namespace hr {

// A visitor has `visit(const Deal&, u64 ways)`. If it needs only the scores, it sets BY_SCORES, and
// has `add_block(a column of scores for each half and seat, ways, count, a factor for all the
// ways)`.
class Walker {
public:
    // With `ordered`, each pick is visited in every order, and the ways are multiplied by their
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

    // A walk's share of a job: it takes the job from `before` on by `span`.
    struct Share {
        Job* job;
        int worker = 0;
        double before = 0;
        double span = 1;
        int part = 0;  // it takes every `parts`th class of the first pick
        int parts = 1;

        void report(double done) const { job->report(worker, before + span * done); }
    };

    template <class Visitor>
    void walk(Visitor& visitor, const Share& share, const Symmetry& symmetry) {
        share_ = share;
        turn_ = 0;
        ways_passed_ = 0;
        if (!stages_.empty())
            stage(0, 1, symmetry, visitor);
        else if (!share.part)
            visitor.visit(deal_, 1);
    }

private:
    struct Stage {
        int seat;  // -1 for the board
        std::unique_ptr<Pick> pick;
    };

    bool by_list(const Stage& stage, const SuitThresholds& needs) const {
        return &stage == &stages_.back() && listable_ && stage.pick->by_classes(needs, 0);
    }

    template <class Visitor>
    void stage(size_t index, u64 outer_ways, const Symmetry& symmetry, Visitor& visitor) {
        const Stage& current = stages_[index];
        const bool last = index + 1 == stages_.size();
        if constexpr (Visitor::BY_SCORES) {
            if (last) return last_by_scores(index == 0, outer_ways, symmetry, visitor);
        }
        const int count = current.pick->count;
        current.pick->each(deal_.needs(current.seat), symmetry, [&](const PickRun& run) {
            for (int i = 0; i < run.size; i++) {
                if (!index && !is_my_turn(run.ways[i])) continue;
                each_arrangement(run, i, count, [&](const u8* cards, u64 ways) {
                    place(current, cards);
                    tick(1);
                    if (last) {
                        visitor.visit(deal_, outer_ways * ways);
                    } else {
                        for (int c = 0; c < count; c++) deal_.take(cards[c]);
                        stage(index + 1, outer_ways * ways, no_symmetry_, visitor);
                        for (int c = 0; c < count; c++) deal_.put_back(cards[c]);
                    }
                    known(current) -= count;
                });
            }
        });
    }

    // The last pick needs no cards placed, so it goes by a list or in blocks.
    template <class Visitor>
    void last_by_scores(bool is_first, u64 outer_ways, const Symmetry& symmetry, Visitor& visitor) {
        const Stage& current = stages_.back();
        const SuitThresholds needs = deal_.needs(current.seat);
        const int count = current.pick->count;
        if (by_list(current, needs)) {
            if (is_first && share_.part) return;  // too quick to share
            if (!listed_)
                listed_ = std::make_unique<ListedPick>(deal_, current.seat, count, *listable_);
            return listed_->walk(deal_, needs, symmetry, outer_ways, visitor);
        }
        if (!batch_) batch_ = std::make_unique<LeafBatch>(current.seat, count);
        auto flush = [&] {
            tick(batch_->size());
            batch_->flush(deal_, outer_ways, visitor);
        };
        auto add = [&](const PickRun& run) {
            if (!batch_->has_room(run)) flush();
            batch_->add(run);
        };
        current.pick->each(needs, symmetry, [&](const PickRun& run) {
            if (is_first && !is_my_turn(run.ways[0] * u64(run.size))) return;
            if (!ordered_) return add(run);
            for (int i = 0; i < run.size; i++)
                each_arrangement(run, i, count, [&](const u8* cards, u64 ways) {
                    add(PickRun{cards, cards + count - 1, &ways, 1});
                });
        });
        flush();
    }

    // Calls visit(cards, ways) for one pick of a run: once, or in each order.
    template <class Visit>
    void each_arrangement(const PickRun& run, int i, int count, Visit&& visit) const {
        u8 cards[16];
        std::memcpy(cards, run.cards, sizeof cards);
        cards[count - 1] = run.last[i];
        if (!ordered_) return visit(cards, run.ways[i]);
        each_order(cards, count, [&](u64 orders) { visit(cards, run.ways[i] * orders); });
    }

    bool is_my_turn(u64 ways) {
        ways_passed_ += double(ways);
        if (++turn_ == share_.parts) turn_ = 0;
        return turn_ == share_.part;
    }

    int& known(const Stage& stage) { return stage.seat < 0 ? deal_.shown : deal_.held[stage.seat]; }

    HR_INLINE void place(const Stage& stage, const u8* cards) {
        const int count = stage.pick->count;
        if (stage.seat < 0) return deal_.show(cards, count);
        u8* to = deal_.row[stage.seat] + deal_.held[stage.seat];
        for (int c = 0; c < count; c++) to[c] = cards[c];
        deal_.held[stage.seat] += count;
    }

    HR_INLINE void tick(int picks) {
        if ((ticks_ += 16 + picks) < 4096) return;
        ticks_ = 0;
        share_.report(ways_passed_ / first_total_);
    }

    Deal deal_;
    const bool ordered_;
    std::vector<Stage> stages_;
    const RankList* listable_ = nullptr;  // the classes of the last pick, where it can go by a list
    std::unique_ptr<ListedPick> listed_;
    std::unique_ptr<LeafBatch> batch_;
    const Symmetry no_symmetry_;
    Share share_{nullptr};
    int turn_ = 0;
    int ticks_ = 0;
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
        walker.walk(visitor_of(worker), {&job, worker, 0, 1, int(part), parts}, deal.symmetry());
    });
}

}  // namespace hr
