// Answers one question for each of many rows. They come a table at a time: first all to be
// surveyed, which checks them and counts their work, and then all to be solved.
#pragma once
#include "equity/solved_deals.hpp"
#include "rows/row_worker.hpp"
#include "rows/shared_board.hpp"

namespace hr {

class RowSolver {
public:
    // Gives the plan for the rows that have as many cards in each place as this one.
    using Planner = std::function<RowPlan(const Deal&)>;

    // For each row: a double for each seat of the table, or a float for each bin.
    struct Output {
        double* shares;
        float* bins;
    };

    explicit RowSolver(RowQuestion question);
    RowSolver(const RowSolver&) = delete;

    const RowQuestion question;
    double work = 0;  // of all the rows surveyed, roughly in nanoseconds
    size_t boards_swept = 0;

    // Returns the first row that cannot be dealt, or -1.
    i64 survey(const RowTable& table, const Planner& planner);
    // `first` is the number of the table's first row.
    void solve(const RowTable& table, u64 first, Output out, Job& job);

private:
    static constexpr u32 NOWHERE = SolvedDeals<double>::NOWHERE;
    struct Task {
        u32 row;
        u32 place;  // of its results among those solved
    };
    // The rows whose boards differ only by suits.
    struct Board {
        double row_work;
        double sweep_work;
        u32 sweep = NOWHERE;  // its place in the schedule
    };
    // How the rows of one table are to be solved.
    struct Schedule {
        std::vector<Task> singly;
        std::vector<std::vector<Task>> sweeps;
        std::vector<Task> repeats;
        double single_work = 0;
        double sweep_work = 0;
        i64 bad_row = -1;
    };

    Schedule schedule(const RowTable& table, const Planner& planner);
    const RowPlan& plan_of_row(const Planner& planner);
    bool remembers(const RowPlan& plan) const;
    const Symmetry& symmetry();
    Symmetry symmetry_of_board(const Deal& deal) const;
    void solve_singly(const RowTable& table, const Schedule& schedule, u64 first, Output out,
                      Job& job);
    void solve_by_sweeps(const RowTable& table, const Schedule& schedule, Output out, Job& job);
    void sweep_board(const RowTable& table, const std::vector<Task>& tasks, Output out, Job& job);
    void write(const RowTable& table, const RowDeal& row, Task task, const double* results,
               Output out);

    RowDeal row_;
    std::optional<Symmetry> symmetry_;        // of the rules and the range
    std::unordered_map<u64, RowPlan> plans_;  // by shape
    std::pair<u64, const RowPlan*> last_plan_ = {};
    bool solving_ = false;
    SolvedDeals<double> solved_;
    std::unique_ptr<const SharedBoard> shared_board_;
};

}  // namespace hr
