#include "score/scorer.hpp"

#include <tuple>

#include "index/multisets.hpp"

namespace hr {
namespace {

constexpr double SUBSET_COST = 8;  // roughly in nanoseconds

void check_kinds(const Kinds& kinds) {
    require(kinds.size() >= 1 && kinds.size() < 256 && kinds.example.size() == kinds.size(),
            "bad kinds");
    for (const int supply : kinds.supply) require(supply <= MAX_ROW, "bad supply");
    for (const u8 kind : kinds.of) require(kind < kinds.size(), "no such kind");
}

// Only that it is safe to follow. A wrong plan gives wrong scores.
Plan checked(Plan plan, const Classes& classes) {
    const int size = classes.size;
    require(plan.own >= 0 && plan.own <= MAX_ROW && plan.board >= 0 && plan.board <= MAX_ROW,
            "bad row width");
    const int width = plan.own + plan.board;
    require(width >= size && width <= MAX_ROW, "bad row width");
    require(plan.use_own == -1 || (plan.use_own >= 0 && plan.use_own <= std::min(plan.own, size) &&
                                   size - plan.use_own <= plan.board),
            "bad split");
    check_kinds(plan.kinds);
    const bool looks = plan.index == Plan::Index::SUMS || plan.index == Plan::Index::SPLIT;
    require(plan.looks.size() == (looks ? classes.classifier.groups.size() : 0),
            "a look is needed for each group");
    for (size_t group = 0; group < plan.looks.size(); group++) {
        const SecondLook& look = plan.looks[group];
        check_kinds(look.kinds);
        require(look.shares_with <= group, "no such table");
        const SecondLook& first = plan.looks[look.shares_with];
        require(first.shares_with == look.shares_with && first.kinds.size() == look.kinds.size(),
                "no such table");
    }
    const Deck& deck = classes.deck();
    const bool by_suit = plan.looks.empty() || plan.looks.size() == size_t(deck.suits);
    require(!plan.listable || (by_suit && deck.single && !deck.wild_supply && deck.ranks <= 16),
            "not listable");
    if (plan.inner) {
        require(plan.inner->classes.get() == &classes &&
                    plan.cover.size() % size_t(plan.inner->width) == 0,
                "bad cover");
        for (const u8 place : plan.cover) require(place < width, "a cover outside the row");
    }
    return plan;
}

std::vector<u8> subsets_of(const Plan& plan, int size) {
    if (plan.use_own < 0) return choices(plan.own + plan.board, size);
    std::vector<u8> subsets;
    each_choice(plan.own, plan.use_own, [&](const u8* mine) {
        each_choice(plan.board, size - plan.use_own, [&](const u8* shared) {
            subsets.insert(subsets.end(), mine, mine + plan.use_own);
            for (int c = 0; c < size - plan.use_own; c++)
                subsets.push_back(u8(plan.own + shared[c]));
        });
    });
    return subsets;
}

std::unique_ptr<Method> make_planned(const Scorer& scorer) {
    switch (scorer.plan.index) {
        case Plan::Index::ORDERED:
        case Plan::Index::UNORDERED:
            return make_direct(scorer);
        case Plan::Index::SUMS:
            return make_sums(scorer);
        case Plan::Index::SPLIT:
            return make_split(scorer);
        default:
            return make_subsets(scorer);
    }
}

}  // namespace

CardCheck::CardCheck(const Deck& deck)
    : lowest(deck.cards.front()),
      highest(deck.cards.back()),
      has_holes(deck.cards.size() != size_t(highest - lowest + 1)) {
    for (const u8 card : deck.cards) {
        present.set(card, 255);
        if (!deck.unlimited) least_supply = std::min(least_supply, deck.supply[card]);
    }
}

Scorer::Scorer(std::shared_ptr<const Classes> table, Plan planned)
    : classes(std::move(table)),
      plan(checked(std::move(planned), *classes)),
      own(plan.own),
      board(plan.board),
      width(own + board),
      subsets(subsets_of(plan, classes->size)),
      check_(deck()) {}

const Method& Scorer::method() const {
    return method_.get([&] {
        std::unique_ptr<Method> planned = make_planned(*this);
        return planned ? std::move(planned) : make_subsets(*this);
    });
}

// A whole block is a sign of many more to come.
const Method* Scorer::consider_making(int rows) const {
    const double spent = double(rows_by_definition_ += u64(rows)) * SUBSET_COST *
                         double(subsets.size() / size_t(classes->size));
    return rows == BLOCK || 20 * spent >= plan.build_cost ? &method() : nullptr;
}

std::vector<u8> Scorer::places_in_play(const u8* row) const {
    std::vector<u8> places(size_t(classes->size)), best;
    std::tuple<Score, int, int> best_merit{-1, 0, 0};
    for (size_t at = 0; at < subsets.size(); at += places.size()) {
        std::copy_n(&subsets[at], places.size(), places.begin());
        int natural = 0;
        int shared = 0;
        for (const u8 place : places) {
            natural += !deck().wild[row[place]];
            shared += place >= own;
        }
        const std::tuple merit{classes->best_score(row, places), natural, shared};
        if (merit <= best_merit) continue;
        best_merit = merit;
        best = places;
    }
    return best;
}

bool Scorer::score_valid_block(const Block& block, int count, Score* out) const {
    if (const Method* made = method_for(count))
        return made->score_block(block, whole_vectors(count), out);
    u8 row[MAX_ROW];
    for (int i = 0; i < count; i++) {
        block.copy_row(i, width, row);
        out[i] = by_definition(row);
    }
    return false;
}

bool Scorer::score_vectors(const Block& block, int count, Score* out) const {
    if (score_valid_block(block, count, out) && !check_.has_holes) return true;
    u32 doubts[BLOCK / LANES];
    if (!with_stages([&](auto stages) {
            return stages.find_doubts(check_, block.column, width, whole_vectors(count), doubts);
        }))
        return true;
    bool sound = true;
    for (int first = 0; first < count; first += LANES) {
        for (u32 bits = doubts[first / LANES]; bits && first + lowest_bit(bits) < count;
             bits &= bits - 1) {
            u8 row[MAX_ROW];
            block.copy_row(first + lowest_bit(bits), width, row);
            if (deck().supplies(row, width)) continue;
            out[first + lowest_bit(bits)] = BAD_ROW;
            sound = false;
        }
    }
    return sound;
}

bool Scorer::score_block(const Block& block, int count, Score* out) const {
    const int rest = count % LANES, whole = count - rest;
    const bool sound = !whole || score_vectors(block, whole, out);
    if (!rest) return sound;
    // The caller's columns may end here, so the last rows are copied to ones with room.
    alignas(32) u8 cards[MAX_ROW][LANES] = {};
    Score scores[LANES];
    Block tail;
    for (int c = 0; c < width; c++) {
        std::copy_n(block.column[c] + whole, rest, cards[c]);
        tail.column[c] = cards[c];
    }
    const bool tail_sound = score_vectors(tail, rest, scores);
    std::copy_n(scores, rest, out + whole);
    return sound && tail_sound;
}

}  // namespace hr
