// The one block scorer: rows of card numbers in, scores out, every row checked.
#pragma once
#include "core/made_once.hpp"
#include "score/method.hpp"

namespace hr {

// Scores rows of `own` cards followed by `board` cards, by the method that the plan names.
// Its tables are made once there have been enough rows to pay for them.
class Scorer {
public:
    Scorer(std::shared_ptr<const Classes> classes, Plan plan);

    const std::shared_ptr<const Classes> classes;
    const Plan plan;
    const int own, board, width;
    const std::vector<u8> subsets;  // the places of each choice of cards that may play

    const Deck& deck() const { return classes->deck(); }
    // Roughly in nanoseconds, for judging work before doing it.
    double cost() const { return plan.cost; }

    // Up to BLOCK rows. A row that the deck cannot deal gets BAD_ROW, and makes the result false.
    bool score_block(const Block& block, int count, Score* out) const;
    // For rows known to be sound. The columns and `out` must have room for whole vectors.
    // Returns what `Method::score_block` does.
    bool score_valid_block(const Block& block, int count, Score* out) const;

    Score score_row(const u8* row) const {
        return deck().supplies(row, width) ? score_valid_row(row) : BAD_ROW;
    }
    Score score_valid_row(const u8* row) const {
        const Method* made = method_for(1);
        return made ? made->score_row(row) : by_definition(row);
    }
    Score by_definition(const u8* row) const { return classes->best_score(row, subsets); }

    // The places of the cards that give a sound row its score. Among equals it prefers natural
    // cards, and then the board's: players say that the board plays.
    std::vector<u8> places_in_play(const u8* row) const;

    // Makes the tables now, if they are not made yet.
    const Method& method() const;

private:
    // Null while the definition is still the cheaper way.
    const Method* method_for(int rows) const {
        const Method* made = method_.if_made();
        return made ? made : consider_making(rows);
    }
    const Method* consider_making(int rows) const;
    bool score_vectors(const Block& block, int count, Score* out) const;

    const CardCheck check_;
    MadeOnce<Method> method_;
    mutable std::atomic<u64> rows_by_definition_{0};
};

// The scorers of one game for one number of own and board cards.
struct Scorers {
    std::shared_ptr<const Scorer> high, low;

    Scorers(std::shared_ptr<const Scorer> high_half, std::shared_ptr<const Scorer> low_half)
        : high(std::move(high_half)), low(std::move(low_half)) {
        require(bool(high), "a scorer is needed");
        require(!low || (low->own == high->own && low->board == high->board),
                "the halves differ in size");
    }
};

}  // namespace hr
