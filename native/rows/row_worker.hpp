// Solves one row at a time, each by the quickest method for its shape.
#pragma once
#include <unordered_map>

#include "equity/equity.hpp"
#include "rows/pair_tables.hpp"
#include "rows/row_deal.hpp"

namespace hr {

// What is asked of every row.
struct RowQuestion {
    Scorers scorers;
    bool facing;                              // whether each row faces one unknown hand
    std::shared_ptr<const Hands> range;       // of that hand, or null for any
    std::shared_ptr<const PairTables> pairs;  // or null
    u64 trials;                               // 0 for exact answers
    u64 seed;
};

enum class RowMethod { UNOPPOSED, SHOWDOWN, SAMPLE, PAIRS, SCAN, MATCHUPS, WALK };

RowMethod method_for(const RowQuestion& question, const Deal& deal);
// Roughly in nanoseconds.
double row_work(const RowQuestion& question, const Deal& deal);

class RowWorker {
public:
    explicit RowWorker(const RowQuestion& question)
        : row(question.scorers, question.facing), question_(question) {}

    RowDeal row;

    // Gives a share for each known seat of `row`. Its `number` decides which deals are sampled.
    void solve(u64 number, const Walker::Share& share, double* shares);

private:
    // What can be kept from one row to the next of the same shape.
    struct Tools {
        RowMethod method;
        std::unique_ptr<Walker> walker;
        std::unique_ptr<Draw> draw;
    };

    Tools& tools();
    void showdown(double* shares) const;
    void walk(Walker& walker, const Walker::Share& share, double* shares);
    void solve_contest(u64 number, const Walker::Share& share, double* shares) const;

    const RowQuestion& question_;
    std::unordered_map<u64, Tools> tools_;
    Tools* last_tools_ = nullptr;
    u64 last_shape_ = 0;
};

}  // namespace hr
