// Solves a game against the house, from the last stage back. It knows no wager: Python has turned
// the rules into stages, positions and a table of whole numbers.
//
//   a *stage*     a moment of the deal, with so many cards of the board and of the dealer in view
//   a *position*  where the player's earlier choices have led, on entering a stage
//   a *move*      a choice that leads from there to an *exit*, which is a position of the next
//   stage an *ending*   an exit of the last stage, where the hand is settled
//
// A *value* is the sum of the nets over all the ways to finish the deal, so nothing is rounded.
#pragma once
#include <map>

#include "core/job.hpp"
#include "draws/wide.hpp"
#include "walk/deal.hpp"

namespace hr::house {

using Sum = Wide<4>;

struct Move {
    u32 exit;
    Score needs;  // the lowest score that the player must already have, or 0
};

struct Stage {
    int board;  // cards in view
    int seen;   // of the dealer's
    // A stored stage has a table for all its views at once. Each view of a later stage is then
    // solved once, and not again for each order in which its cards could have come.
    bool stored;
    std::vector<std::vector<Move>> positions;
    size_t exits;
    std::shared_ptr<const Scorer> so_far;  // null unless a move needs a score
};

// The dealer's hands fall into four parts by score. They are cut at the qualifier, at the player's
// score and just above it, in whichever order those come.
constexpr size_t PARTS = 4;

struct Game {
    std::shared_ptr<const Scorer> player;
    std::shared_ptr<const Scorer> dealer;  // with none, the player beats one hand that qualifies
    Score qualifier;
    std::vector<Score> bands;  // the lowest scores of the player's hands that are paid alike
    std::vector<u64> nets;     // by band, ending and part; each is at least 1
    std::vector<Stage> stages;
    int suits_swapped;  // later suits keep their names, where renaming all would take too long
    bool wide;          // whether sums may pass 64 bits

    size_t endings() const { return stages.back().exits; }
    // How many of the dealer's cards stay hidden to the end.
    int unseen() const { return dealer ? dealer->own - stages.back().seen : 0; }
};

struct Question {
    // With no own cards, it is about every deal.
    Cards own, board, seen, dead;
    int listed;     // the stage whose classes of cards are listed, or -1
    bool tallying;  // whether to count how the deals end
};

// For each class of hand in one view.
struct StrategyRows {
    Cards cards;  // own, board and seen
    std::vector<u64> ways;
    std::vector<u8> best;
    std::vector<double> values;  // by row and move; NaN where it is not open
};

struct Answer {
    std::vector<Sum> values;  // by position of the first stage
    std::vector<Sum> tally;   // laid out as the nets are: the deals that end so under best play
    std::map<std::pair<u64, u64>, StrategyRows> rows;
};

Answer solve(const Game& game, const Question& question, Job& job);

}  // namespace hr::house
