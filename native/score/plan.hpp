// The kernel's copy of a plan: what Python's compiler has proved of a ranking, and has chosen
// for one size of hand. compiler/plan.py explains each part. Nothing here is inferred.
#pragma once
#include "score/classes.hpp"

namespace hr {

class Scorer;

// The cards that one table need not tell apart.
struct Kinds {
    u8 of[256] = {};
    std::vector<u8> example;  // NO_CARD for the kind of the cards that the table passes over
    std::vector<int> supply;

    size_t size() const { return supply.size(); }
};

// For the rows in which one group of suits is seen.
struct SecondLook {
    Kinds kinds;
    GroupSet looked_at;
    size_t shares_with;  // the first group whose table will do for this one
};

struct Plan {
    enum class Index { ORDERED, UNORDERED, SUMS, SPLIT, SUBSETS };

    Index index;
    int own, board;
    int use_own;  // how many own cards every subset takes, or -1 for any
    Kinds kinds;
    std::vector<SecondLook> looks;  // for SUMS and SPLIT, one for each group
    bool groups_only_help;          // a row's score is the best of its first and second looks
    bool listable;                  // the walker may list a draw's classes, and score them by parts
    int seen_at[MAX_SUITS];         // how many cards of a suit it takes for the suit to matter

    // Sub-rows that hold every subset between them, and their scorer. Null for none.
    std::vector<u8> cover;
    std::shared_ptr<const Scorer> inner;

    double cost, build_cost;  // of a row and of the tables, roughly in nanoseconds
};

}  // namespace hr
