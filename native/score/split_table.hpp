// Scores by the board's kinds and each playable part of the own cards.
#pragma once
#include "score/kind_table.hpp"
#include "score/scorer.hpp"

namespace hr {

// The board finds a line of the table, which has a score for every multiset of own kinds.
class SplitTable {
public:
    // A board holds some of `cards`, whose kinds are in `kind_of`. `needs` is as for `KindTable`.
    // False if no hash is found.
    bool build(const Scorer& scorer, const Kinds& kinds, GroupSet looked_at,
               const std::vector<u8>& cards, const u8* kind_of, const std::vector<int>& needs);

    KindTable boards;  // to the number of a line

    HR_INLINE Score best_part(Score line, const u8* own_kinds) const {
        const u16* scores = scores_.narrow() + size_t(line) * line_size_;
        u16 best = 0;
        for (size_t at = 0; at < parts_.size();) {
            size_t order = 0;
            for (int c = 0; c < use_own_; c++) order = order * kinds_ + own_kinds[parts_[at++]];
            best = std::max(best, scores[number_of_[order]]);
        }
        return best;
    }

    // `out` holds each row's line, and is given its score.
    void best_parts(const Column* own_kinds, int count, Score* out) const;

private:
    std::vector<u16> part_scores(const Scorer& scorer, const Kinds& kinds,
                                 GroupSet looked_at) const;

    void number_parts(const u8* const* kinds, int count, u16* numbers) const;

    int use_own_ = 0;
    size_t kinds_ = 0, line_size_ = 0;
    std::vector<u8> parts_;       // the places of each playable part
    std::vector<u16> number_of_;  // a part's multiset number, by its kinds in any order
    std::optional<SmallMultisets> small_parts_;  // the same numbers, for vector code
    ScoreTable scores_;
};

}  // namespace hr
