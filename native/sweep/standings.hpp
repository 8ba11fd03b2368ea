// A sweep by weight on every board: how much of the opposing weight each hand beats, ties and loses
// to.
#pragma once
#include "sweep/sweep.hpp"
#include "sweep/weights.hpp"

namespace hr {

// What one thread needs to sweep boards. Seat 0 holds a hand of `mine`, and seat 1 one of `theirs`.
// If they are the same field, neither seat may have known cards.
struct BoardSweep {
    BoardSweep(const Deal& deal, const Field& mine, const Field& theirs);

    Ladder mine;
    std::optional<Ladder> theirs;
    Sweep<Lanes> sweep;

    void arrange(const Deal& deal);
};

// How many threads a sweep of every board is worth.
size_t parts_to_sweep(const Deal& deal, const Field& field, const Job& job);
// The swaps that the known cards allow, or none if too few boards are to come for that to pay.
Symmetry symmetry_of_boards(const Deal& deal);
// The ways to finish the board once every hand is whole.
double boards_beside_hands(const Deal& deal);

// `weights` has `sets` rows of a weight for each hand of `theirs`. For each of them, `out` gets
// three rows of a number for each hand of `mine`: the weight beaten, tied and lost to. A pair of
// hands counts by its chances over the boards to come, and an opposing hand by the ways to deal it.
void find_standings(const Deal& deal, const Field& mine, const Field& theirs, const double* weights,
                    size_t sets, double* out, Job& job);

}  // namespace hr
