// Equity for each of many rows, which come a table at a time: first to be surveyed, then solved.
#pragma once
#include <optional>

#include "rows/row_worker.hpp"

namespace hr {

class RowSolver {
public:
    explicit RowSolver(RowQuestion question);
    RowSolver(const RowSolver&) = delete;

    // Adds to the work. Returns the first row that cannot be dealt, or -1.
    i64 survey(const RowTable& table);
    // Of all the rows surveyed, roughly in nanoseconds.
    double work() const { return other_work_ + std::min(opening_work_, sweep_work_); }
    // Fills in a share for each seat of each row. `first` is the number of the table's first row.
    void solve(const RowTable& table, u64 first, double* out, Job& job);

private:
    static constexpr u32 NOWHERE = ~u32(0);
    struct Task {
        u32 row;
        u32 place;  // of its shares among those remembered
    };

    double work_of_row();
    bool is_worth_remembering(double work) const;
    bool is_opening() const;
    std::optional<Contest> opening_contest() const;
    void sweep_openings(Job& job);
    void forget_if_full();
    void share_out(const RowTable& table, double* out);
    void run_tasks(const RowTable& table, u64 first, double* out, Job& job);

    const RowQuestion question_;
    RowDeal row_;
    u64 suit_labels_[MAX_SUITS] = {};
    std::unordered_map<u64, double> work_by_shape_;
    u64 last_shape_ = 0;
    double last_work_ = 0;
    bool remembers_ = false;
    bool solving_ = false;

    // An opening is a row of two cards and no board. One sweep may be the quickest way to them all.
    double opening_work_ = 0;
    double other_work_ = 0;
    double sweep_work_ = 0;
    std::vector<double> by_opening_;

    std::unordered_map<u64, u32> place_by_key_;
    std::vector<double> remembered_;
    std::vector<Task> tasks_;
    std::vector<Task> repeats_;
    double task_work_ = 0;
    double heaviest_row_ = 1;
};

}  // namespace hr
