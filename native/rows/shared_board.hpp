// Many hands that face one range on one board: a sweep of each way to finish it serves them all.
#pragma once
#include "rows/question.hpp"
#include "sweep/standings.hpp"

namespace hr {

class SharedBoard {
public:
    // Lists every hand of the deck.
    SharedBoard(const RowQuestion& question, Job& job);

    const Field field;

    // `deal` has a board, and two seats with no cards. `symmetry` must keep the board and the
    // range. Calls take(i, results) for each of the `hands`, which are numbers in the field.
    void solve(const Deal& deal, const Symmetry& symmetry, const std::vector<u32>& hands, Job& job,
               const std::function<void(size_t, const double*)>& take) const;

private:
    struct Tally;

    const Summary summary_;
    std::vector<Pass> passes_;
};

}  // namespace hr
