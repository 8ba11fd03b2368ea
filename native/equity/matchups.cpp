// Exact equity, one matchup of the ranges at a time.
#include "equity/equity.hpp"

#include <limits>
#include <unordered_map>
#include <unordered_set>

namespace hr {

Contest::Contest(const Deal& start, SeatHands hands) : deal(start), ranges(std::move(hands)) {
    require(ranges.size() == size_t(deal.seats), "a range, or none, is needed for each seat");
    for (int seat = 0; seat < deal.seats; seat++) {
        if (!ranges[seat]) continue;
        const Hands& range = *ranges[seat];
        require(range.size() == deal.own && !deal.held[seat] && range.count(),
                "a range is for a seat of unknown cards, and of their number");
        for (size_t i = 0; i < range.count(); i++)
            require(ways_to_deal(range[i], deal.own, deal.left, deal.deck().unlimited) > 0,
                    "a hand is not in the deck");
    }
}

namespace {

// Below this much work, solving a matchup again is quicker than remembering it.
constexpr double WORTH_REMEMBERING = 2000;

// Deals each seat with a range every hand in turn. `visit(weight, ways)` returns false to
// stop, as does `step(fraction done)`, which is called for every hand tried.
class Matchups {
public:
    explicit Matchups(const Contest& contest)
        : deal(contest.deal), ranges_(contest.ranges), ordered_(contest.ordered()) {}

    Deal deal;
    u32 chosen[MAX_PLAYERS] = {};

    template <class Visit, class Step>
    bool each(Visit&& visit, Step&& step) {
        return from(0, 1, 1, 0, 1, visit, step);
    }

private:
    template <class Visit, class Step>
    bool from(int seat, double weight, double ways, double done, double span, Visit& visit,
              Step& step) {
        while (seat < deal.seats && !ranges_[seat]) seat++;
        if (seat == deal.seats) return visit(weight * ways, ways);
        const Hands& range = *ranges_[seat];
        const int own = deal.own;
        u8* const row = deal.row[seat];
        span /= double(range.count());
        for (u32 i = 0; i < range.count(); i++) {
            double before = done + span * i;
            if (!step(before)) return false;
            const double here = ways_to_deal(range[i], own, deal.left, deal.deck().unlimited);
            if (here == 0) continue;
            chosen[seat] = i;
            deal.held[seat] = own;
            for (int c = 0; c < own; c++) deal.take(row[c] = range[i][c]);
            // Where ties go by position, each different order of the cards is as likely.
            const double orders = ordered_ ? ways_to_deal(row, own, deal.deck().supply, true) : 1;
            do {
                if (!from(seat + 1, weight * range.relative_weight(i), ways * here / orders, before,
                          span / orders, visit, step))
                    return false;
                before += span / orders;
                if (ordered_ && !step(before)) return false;
            } while (ordered_ && std::prev_permutation(row, row + own));
            for (int c = 0; c < own; c++) deal.put_back(row[c]);
            deal.held[seat] = 0;
        }
        return true;
    }

    const SeatHands& ranges_;
    const bool ordered_;
};

bool has_ranges(const Contest& contest) {
    return std::any_of(contest.ranges.begin(), contest.ranges.end(),
                       [](const auto& range) { return bool(range); });
}

struct Solution {
    SeatSums seats[MAX_PLAYERS];
    double deals = 0;
};

Solution solve_in_parts(const Deal& deal, bool ordered, Job& job) {
    PerWorker<Outcomes> outcomes(job);
    const bool low = deal.low;
    walk_in_parts(deal, ordered, job,
                  [&](int worker) -> Outcomes& { return outcomes.get(worker, deal.seats, low); });
    Outcomes all(deal.seats, low);
    outcomes.each([&](const Outcomes& part) { all.merge(part); });
    Solution solution;
    solution.deals = all.take(solution.seats);
    return solution;
}

class RangeSolver {
public:
    RangeSolver(const Contest& contest, Job& job)
        : contest_(contest), job_(job), solvers_(job), shares_(contest.deal.seats) {
        for (const auto& range : contest.ranges) by_hand_.emplace_back(range ? range->count() : 0);
    }

    Shares solve() {
        Matchups matchups(contest_);
        u32 steps = 0;
        double work = -1;
        auto visit = [&](double weight, double ways) {
            Solver& solver = solvers_.get(0, matchups.deal, contest_.ordered());
            if (work < 0) {
                work = solver.walker.work();
                orders_ = solver.walker.orders();
            }
            if (work < WORTH_REMEMBERING) {
                add(solver.solve(matchups.deal, {&job_, 0, 0, 1, done_, 0}), matchups.chosen,
                    weight, ways);
                return true;
            }
            const auto [known, is_new] =
                solution_of_.emplace(matchups.deal.key(), solutions_.size() + unsolved_.size());
            if (is_new) unsolved_.push_back(matchups.deal);
            waiting_.push_back({{}, known->second, weight, ways});
            std::copy_n(matchups.chosen, MAX_PLAYERS, waiting_.back().chosen);
            if (unsolved_.size() == 2048 || waiting_.size() == 65536) catch_up();
            return true;
        };
        matchups.each(visit, [&](double done) {
            done_ = done;
            if (++steps % 4096 == 0) job_.report(0, unsolved_.empty() ? done : caught_up_to_);
            return true;
        });
        done_ = 1;
        catch_up();
        for (size_t seat = 0; seat < by_hand_.size(); seat++)
            for (size_t i = 0; i < by_hand_[seat].size(); i++) {
                const auto [equity, weight] = by_hand_[seat][i];
                const Hands& range = *contest_.ranges[seat];
                if (weight > 0) shares_.by_hand[seat].add(range[i], range.size(), equity / weight);
            }
        return shares_;
    }

private:
    struct Solver {
        Solver(const Deal& deal, bool ordered)
            : walker(deal, ordered), outcomes(deal.seats, deal.low) {}

        const Solution& solve(const Deal& deal, const Walker::Share& share) {
            walker.reset(deal);
            const bool drawing = walker.orders() > 1 || deal.shown + 1 < deal.board;
            walker.walk(outcomes, share, drawing ? walker.twins() : Twins());
            solution.deals = outcomes.take(solution.seats);
            return solution;
        }

        Walker walker;
        Outcomes outcomes;
        Solution solution;
    };

    struct Waiting {
        u32 chosen[MAX_PLAYERS];
        size_t solution;
        double weight;
        double ways;
    };

    void catch_up() {
        const size_t first = solutions_.size();
        const size_t count = unsolved_.size();
        solutions_.resize(first + count);
        const double each = (done_ - caught_up_to_) / double(std::max<size_t>(count, 1));
        job_.run(count, [&](int worker, size_t i) {
            const double before = caught_up_to_ + each * double(i);
            solutions_[first + i] = solvers_.get(worker, unsolved_[i], contest_.ordered())
                                        .solve(unsolved_[i], {&job_, worker, 0, 1, before, each});
            job_.report(worker, before);
        });
        for (const Waiting& matchup : waiting_)
            add(solutions_[matchup.solution], matchup.chosen, matchup.weight, matchup.ways);
        waiting_.clear();
        unsolved_.clear();
        caught_up_to_ = done_;
        if (solutions_.size() > 200'000) {  // bounds the memory
            solutions_.clear();
            solution_of_.clear();
        }
    }

    void add(const Solution& solution, const u32* chosen, double weight, double ways) {
        shares_.weight += weight * solution.deals;
        shares_.deals += ways * solution.deals / orders_;
        for (size_t seat = 0; seat < shares_.seats.size(); seat++) {
            const SeatSums& from = solution.seats[seat];
            SeatSums& to = shares_.seats[seat];
            to.equity += weight * from.equity;
            to.win += weight * from.win;
            to.tie += weight * from.tie;
            to.high += weight * from.high;
            to.low += weight * from.low;
            if (by_hand_[seat].empty()) continue;
            by_hand_[seat][chosen[seat]].first += weight * from.equity;
            by_hand_[seat][chosen[seat]].second += weight * solution.deals;
        }
    }

    const Contest& contest_;
    Job& job_;
    PerWorker<Solver> solvers_;
    Shares shares_;
    std::vector<std::vector<std::pair<double, double>>> by_hand_;
    std::unordered_map<u64, size_t> solution_of_;
    std::vector<Solution> solutions_;
    std::vector<Deal> unsolved_;
    std::vector<Waiting> waiting_;
    double done_ = 0;
    double caught_up_to_ = 0;
    double orders_ = 1;
};

}  // namespace

double matchups_work(const Contest& contest, double enough) {
    if (!has_ranges(contest)) return Walker(contest.deal, contest.ordered()).work();
    Matchups matchups(contest);
    std::unordered_set<u64> seen;
    double work = 0;
    double each = -1;
    const double overhead =
        60.0 + double(u64(1) << contest.deal.seats * (contest.deal.low ? 2 : 1));
    double done = 0;
    u64 steps = 0;
    auto visit = [&](double, double) {
        if (each < 0) each = Walker(matchups.deal, contest.ordered()).work();
        if (each < WORTH_REMEMBERING)
            work += each + overhead;
        else
            work += 200 + (seen.insert(matchups.deal.key()).second ? each + overhead : 0);
        return work <= enough;
    };
    // Past a few milliseconds of counting, the rest is taken to be like the part counted.
    if (matchups.each(visit, [&](double so_far) {
            done = so_far;
            return ++steps < (work ? 100'000 : 20'000'000);
        }))
        return work;
    if (work > enough) return work;
    return done > 0 ? (work + 5.0 * double(steps)) / done : std::numeric_limits<double>::infinity();
}

Shares solve_matchups(const Contest& contest, Job& job) {
    if (has_ranges(contest)) return RangeSolver(contest, job).solve();
    const Solution solution = solve_in_parts(contest.deal, contest.ordered(), job);
    Shares shares(contest.deal.seats);
    std::copy_n(solution.seats, contest.deal.seats, shares.seats.begin());
    shares.weight = solution.deals;
    shares.deals =
        contest.ordered() ? solution.deals / Walker(contest.deal, true).orders() : solution.deals;
    return shares;
}

}  // namespace hr
