// Walks the stages: back for the values, and then forward for the tally.
//
// The stages fall into *runs*. A run starts in one view of a stage that is not stored, and goes
// through the stored stages after it to the next that is not. Each view of that last stage is
// solved once, by a run of its own or by the showdowns, and its values are added to every view of
// the stage before from which it could have come. Those are solved in their turn, and so on back.
#pragma once
#include <deque>
#include <mutex>

#include "house/columns.hpp"
#include "house/desk.hpp"

namespace hr::house {

// What all the threads add to.
struct Findings {
    Answer answer;
    std::mutex mutex;
};

template <class Number>
class Solver {
public:
    Solver(const Game& game, const Question& question, const PlayerHands& hands,
           const Field* hidden, Findings& findings, const Job& job)
        : game_(game),
          question_(question),
          hands_(hands),
          hidden_(hidden),
          findings_(findings),
          workers_(job) {}

    // Solves a view of the first stage. The job's workers are `worker` and those after it.
    void open(const View& view, int worker, Job& job) {
        const bool two_passes = question_.tallying && game_.stages.size() > 1;
        Job back = job.part(0, 0, two_passes ? 0.5 : 1, job.threads);
        solve(0, view, worker, back);
        Desk<Number>& desk = desk_of(worker, 0);
        const size_t count = hands_.count();
        for (size_t position = 0; position < game_.stages[0].positions.size(); position++) {
            Sum total;
            for (u32 hand = 0; hand < count; hand++)
                total += widened(desk.values[position * count + hand]) * hands_.stands_for(hand);
            const std::lock_guard lock(findings_.mutex);
            findings_.answer.values[position] += total * view.ways;
        }
        if (question_.tallying) {
            desk.reach.assign(desk.values.size(), 0);
            for (u32 hand = 0; hand < count; hand++) desk.reach[hand] = hands_.stands_for(hand);
            Job forward = job.part(0, 0.5, 0.5, job.threads);
            play(0, view, worker, forward);
        }
        worker_at(worker).runs[0].clear();
    }

    // Once every view is solved.
    void hand_over_tally() {
        const std::lock_guard lock(findings_.mutex);
        workers_.each([&](const Worker& worker) {
            for (size_t i = 0; i < worker.tally.size(); i++)
                findings_.answer.tally[i] += widened(worker.tally[i]);
        });
    }

private:
    // One stage of a run. Its tables have a desk's for each view; `exits` and `onward` are by hand.
    struct Layer {
        Layer(const Deck& deck, const View& start, const Stage& stage)
            : views(deck, start, stage) {}

        LaterViews views;
        std::vector<Number> exits;
        std::vector<u8> best;
        std::vector<u64> onward;
        std::array<std::mutex, 64> locks;  // each serves many views
    };
    using Run = std::deque<Layer>;

    struct Worker {
        explicit Worker(const Solver& solver)
            : showdowns(solver.game_, solver.hands_, solver.hidden_),
              runs(solver.game_.stages.size()),
              tally(solver.game_.nets.size()) {
            for (const Stage& stage : solver.game_.stages) desks.emplace_back(stage, solver.hands_);
        }

        Showdowns showdowns;
        std::vector<Desk<Number>> desks;  // by stage
        std::deque<Run> runs;             // by the stage at which each starts
        std::vector<Number> tally;
        std::vector<Number> values_by_hand;
        std::vector<u64> reach_by_hand;
    };

    Worker& worker_at(int worker) { return workers_.get(worker, *this); }
    Desk<Number>& desk_of(int worker, size_t stage) { return worker_at(worker).desks[stage]; }
    Extent exits_of(size_t stage) const { return {hands_.count(), game_.stages[stage].exits}; }

    // Where a loop over views lies in its job. The stored stages take next to no time.
    struct Share {
        double before;
        double span;
    };
    static constexpr Share AT_FIRST = {0, 0};
    static constexpr Share THE_BULK = {0, 1};
    static constexpr Share AT_LAST = {1, 0};

    // Calls visit(view, worker, a job for it). Neighbours go to one thread, as they share tables.
    template <class Visit>
    void each_view(const LaterViews& views, int worker, Job& job, Share share, Visit&& visit) {
        const u64 size = views.size();
        const u64 chunk = std::clamp<u64>(size / (64 * u64(job.threads)), 1, 512);
        const double span = share.span / double(size);
        job.run((size + chunk - 1) / chunk, [&](int helper, size_t item) {
            for (u64 number = item * chunk; number < std::min(size, (item + 1) * chunk); number++) {
                const double done = share.before + double(number) * span;
                job.report(helper, done);
                Job part = job.part(helper, done, span);
                visit(views.view(number), worker + helper, part);
            }
        });
    }

    // Leaves the values and the best moves on the worker's desk for the stage.
    void solve(size_t first, const View& start, int worker, Job& job) {
        if (first + 1 == game_.stages.size()) {
            Showdowns& showdowns = worker_at(worker).showdowns;
            showdowns.count(start, job);
            desk_of(worker, first).settle(game_, showdowns);
            return choose(first, start, worker, job);
        }
        Run& run = worker_at(worker).runs[first];
        lay_out(run, first, start);
        const size_t last = run.size() - 1;
        each_view(run[last].views, worker, job, THE_BULK, [&](const View& view, int by, Job& part) {
            solve(first + last, view, by, part);
            pass_back(run[last], run[last - 1], first + last, view, by);
        });
        for (size_t at = last - 1; at > 0; at--) {
            each_view(run[at].views, worker, job, AT_LAST,
                      [&](const View& view, int by, Job& part) {
                          Desk<Number>& desk = desk_of(by, first + at);
                          collect(run[at], run[at + 1], first + at, view, view.number, by);
                          choose(first + at, view, by, part);
                          if (question_.tallying)
                              std::copy(desk.best.begin(), desk.best.end(),
                                        &run[at].best[view.number * desk.best.size()]);
                          pass_back(run[at], run[at - 1], first + at, view, by);
                      });
            run[at].exits = std::vector<Number>();
        }
        collect(run[0], run[1], first, start, 0, worker);
        Job part = job.part(0, 1, 0);
        choose(first, start, worker, part);
    }

    void lay_out(Run& run, size_t first, const View& start) const {
        run.clear();
        for (size_t at = first;; at++) {
            const Stage& stage = game_.stages[at];
            Layer& layer = run.emplace_back(game_.player->deck(), start, stage);
            if (at > first) layer.views.follow(run[run.size() - 2].views);
            if (at > first && !stage.stored) return;
            layer.exits.resize(layer.views.size() * exits_of(at).size());
            if (question_.tallying)
                layer.best.resize(layer.views.size() * stage.positions.size() * hands_.count());
        }
    }

    void choose(size_t stage, const View& view, int worker, Job& job) {
        Desk<Number>& desk = desk_of(worker, stage);
        desk.choose(view, job);
        if (int(stage) != question_.listed) return;
        StrategyRows rows = desk.rows(view, game_.player->own);
        const std::lock_guard lock(findings_.mutex);
        findings_.answer.rows.try_emplace({view.opening, view.number}, std::move(rows));
    }

    // Adds the values of a whole class of views to the exits of the stage before.
    void pass_back(const Layer& layer, Layer& earlier, size_t stage, const View& view, int worker) {
        const Extent extent = exits_of(stage - 1);
        std::vector<Number>& values = worker_at(worker).values_by_hand;
        values.resize(extent.size());
        to_by_hand(extent, desk_of(worker, stage).values.data(), layer.views.ways(view.number),
                   values.data());
        layer.views.each_earlier(view, [&](u64 number, const Renaming& renaming) {
            const std::lock_guard lock(earlier.locks[number % earlier.locks.size()]);
            add_to_renamed(extent, values.data(), &earlier.exits[number * extent.size()],
                           hands_.renamed(renaming));
        });
    }

    // What was passed back is the sum over the whole class of views, but under any of the names
    // that keep this one. So the mean over those names, for one view of the class, is exact.
    void collect(const Layer& layer, const Layer& later, size_t stage, const View& view, u64 number,
                 int worker) {
        const Extent extent = exits_of(stage);
        const std::vector<Renaming> keeping = view.symmetry.renamings();
        std::vector<Number>& sums = worker_at(worker).values_by_hand;
        sums.assign(extent.size(), Number{});
        for (const Renaming& renaming : keeping)
            add_to_renamed(extent, &layer.exits[number * extent.size()], sums.data(),
                           hands_.renamed(renaming));
        std::vector<Number>& exits = desk_of(worker, stage).exits;
        to_by_row(extent, sums.data(), exits.data());
        u64 divisor = keeping.size() * layer.views.ways(number);
        // Unlimited cards are counted in order, so there every split gave the same deals again.
        if (game_.player->deck().unlimited) divisor *= later.views.splits();
        if (divisor == 1) return;
        for (Number& value : exits) value = value / divisor;
    }

    // Follows best play from a view that the worker has just solved, and whose reach is set.
    void play(size_t first, const View& start, int worker, Job& job) {
        Worker& own = worker_at(worker);
        own.desks[first].follow(own.desks[first].best.data());
        if (first + 1 == game_.stages.size())
            return own.desks[first].tally(start, own.showdowns, own.tally.data());
        Run& run = own.runs[first];
        const size_t last = run.size() - 1;
        run[0].onward.resize(exits_of(first).size());
        to_by_hand(exits_of(first), own.desks[first].onward.data(), 1, run[0].onward.data());
        for (size_t at = 1; at < last; at++) {
            const Extent extent = exits_of(first + at);
            run[at].onward.resize(run[at].views.size() * extent.size());
            each_view(run[at].views, worker, job, AT_FIRST, [&](const View& view, int by, Job&) {
                Desk<Number>& desk = desk_of(by, first + at);
                pass_on(run[at - 1], run[at], first + at, view, by);
                desk.follow(&run[at].best[view.number * desk.best.size()]);
                to_by_hand(extent, desk.onward.data(), 1,
                           &run[at].onward[view.number * extent.size()]);
            });
        }
        each_view(run[last].views, worker, job, THE_BULK, [&](const View& view, int by, Job& part) {
            Job back = part.part(0, 0, 0.5);
            solve(first + last, view, by, back);
            pass_on(run[last - 1], run[last], first + last, view, by);
            Job forward = part.part(0, 0.5, 0.5);
            play(first + last, view, by, forward);
        });
    }

    // A view's reach is the sum of what goes onward from each view before it.
    void pass_on(const Layer& earlier, const Layer& layer, size_t stage, const View& view,
                 int worker) {
        const Extent extent = exits_of(stage - 1);
        std::vector<u64>& sums = worker_at(worker).reach_by_hand;
        sums.assign(extent.size(), 0);
        layer.views.each_earlier(view, [&](u64 number, const Renaming& renaming) {
            add_from_renamed(extent, &earlier.onward[number * extent.size()], sums.data(),
                             hands_.renamed(renaming));
        });
        std::vector<u64>& reach = desk_of(worker, stage).reach;
        reach.resize(extent.size());
        to_by_row(extent, sums.data(), reach.data());
    }

    const Game& game_;
    const Question& question_;
    const PlayerHands& hands_;
    const Field* const hidden_;
    Findings& findings_;
    PerWorker<Worker> workers_;
};

}  // namespace hr::house
