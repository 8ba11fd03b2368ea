// A value for each multiset of kinds of card: the first look of the methods `sums` and `split`.
#pragma once
#include "score/classes.hpp"
#include "score/plan.hpp"
#include "score/stages.hpp"

namespace hr {

class KindTable {
public:
    // Rows hold `width` of these `cards`. `multisets` has as many kinds for each of `values`.
    // A group of suits is seen from `needs[group]` cards up. False if no hash is found.
    bool build(const std::vector<u8>& cards, const u8* kind_of, const Kinds& kinds, int width,
               const std::vector<u8>& multisets, const std::vector<Score>& values,
               const Classifier& classifier, const std::vector<int>& needs);

    struct Found {
        Score value;
        GroupSet seen;
    };

    template <class CardAt>
    HR_INLINE Found find(int width, CardAt&& card_at) const {
        const CardSums::Sum sum = sums_->sum(width, card_at);
        return {hash_.table.find(sum.hash), sum.seen};
    }

    // Fills `out` with the values, and `sums.seen` with the groups that are seen. Returns what
    // `Method::score_block` does.
    bool find(const Block& block, int count, BlockSums& sums, Score* out) const;

    const PerfectHash& hash() const { return hash_.table; }

private:
    void build_by_number(const std::vector<u8>& cards, const u8* kind_of, const Kinds& kinds,
                         Score top);

    int width_ = 0;
    KindHash hash_;
    std::optional<CardSums> sums_;
    // The same values again, for vector code, where the kinds are few enough.
    std::optional<SmallMultisets> numbers_;
    ScoreTable by_number_;
};

// The sums of these cards, given each kind's hash weights (or none) and the groups' needs.
CardSums sums_of(const std::vector<u8>& cards, const u8* kind_of, const std::vector<u32>& weights,
                 const Classifier& classifier, const std::vector<int>& needs);

}  // namespace hr
