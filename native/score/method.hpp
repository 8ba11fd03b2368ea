// One way to score rows, with its tables. Every method gives what `Classes::best_score` defines.
#pragma once
#include "score/plan.hpp"
#include "score/stages.hpp"

namespace hr {

// Methods need check nothing. A row that the deck cannot deal is safe, and gets some score.
class Method {
public:
    virtual ~Method() = default;

    virtual Score score_row(const u8* row) const = 0;
    // `count` is a multiple of LANES. True if the method saw, on its way, that the rows are
    // *plain*: no card repeats within one, and all lie between the deck's lowest and highest.
    virtual bool score_block(const Block& block, int count, Score* out) const = 0;

    // Null unless the plan is listable.
    virtual const class ScoresByParts* by_parts() const { return nullptr; }
};

// For a walker that lists classes: a score is the larger of that by ranks and those by each suit.
// A set has a bit for each rank.
class ScoresByParts {
public:
    virtual void score_ranks(const Block& block, int count, Score* out) const = 0;
    // By the set of all the suit's cards. Null where own and board cards count apart.
    virtual const u16* suit_table(int suit) const = 0;
    virtual Score score_suit(int suit, u32 own_set, u32 board_set) const = 0;

protected:
    ~ScoresByParts() = default;
};

// Each is null if no hash is found for its table. The scorer must outlive the method.
std::unique_ptr<Method> make_subsets(const Scorer& scorer);
std::unique_ptr<Method> make_direct(const Scorer& scorer);
std::unique_ptr<Method> make_sums(const Scorer& scorer);
std::unique_ptr<Method> make_split(const Scorer& scorer);

ByteMap map_of(const std::vector<u8>& cards, const u8* kind_of);

}  // namespace hr
