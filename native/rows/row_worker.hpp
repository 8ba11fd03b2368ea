// Solves one row at a time, by the method that its plan names.
#pragma once
#include <unordered_map>

#include "equity/equity.hpp"
#include "rows/question.hpp"
#include "rows/row_deal.hpp"
#include "walk/walker.hpp"

namespace hr {

class RowWorker {
public:
    explicit RowWorker(const RowQuestion& question)
        : row(question.scorers, question.facing),
          question_(question),
          sums_(question.summary.sums()) {}

    RowDeal row;

    // Gives a share for each known seat of `row`, or else the results of the question's summary.
    // The row's `number` decides which deals are sampled.
    void solve(const RowPlan& plan, u64 number, const Walker::Share& share, double* results);

private:
    // What is kept from one row to the next of the same plan.
    struct Tools {
        std::unique_ptr<Walker> walker;
        std::unique_ptr<Outcomes> outcomes;
        std::unique_ptr<Pick> pick;
    };

    Tools& tools(const RowPlan& plan);
    void find_shares(const RowPlan& plan, u64 seed, const Walker::Share& share, double* shares);
    void walk(Tools& tools, const Walker::Share& share, double* shares);
    void solve_contest(bool sampled, u64 seed, const Walker::Share& share, double* shares) const;
    template <class Visit>
    void each_sampled_finish(u64 seed, Visit&& visit);

    const RowQuestion& question_;
    std::unordered_map<const RowPlan*, Tools> tools_;
    std::pair<const RowPlan*, Tools*> last_ = {};
    std::vector<double> sums_;
};

}  // namespace hr
