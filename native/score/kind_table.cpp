#include "score/kind_table.hpp"

#include "index/multisets.hpp"

namespace hr {
namespace {

// The largest shift after which cards of different kinds still differ.
int shift_that_keeps_kinds(const std::vector<u8>& cards, const u8* kind_of) {
    int shift = 7;
    for (size_t i = 1; i < cards.size(); i++)
        if (kind_of[cards[i]] != kind_of[cards[i - 1]])
            while (cards[i] >> shift == cards[i - 1] >> shift) shift--;
    return shift;
}

}  // namespace

CardSums sums_of(const std::vector<u8>& cards, const u8* kind_of, const std::vector<u32>& weights,
                 const Classifier& classifier, const std::vector<int>& needs) {
    u64 planes[256] = {};
    for (const u8 card : cards) {
        planes[card] = weights.empty() ? 0 : weights[kind_of[card]];
        for (size_t group = 0; group < needs.size(); group++)
            planes[card] |= u64(classifier.groups_of(card) >> group & 1) << (32 + 4 * group);
    }
    return CardSums(cards, planes, needs);
}

bool KindTable::build(const std::vector<u8>& cards, const u8* kind_of, const Kinds& kinds,
                      int width, const std::vector<u8>& multisets, const std::vector<Score>& values,
                      const Classifier& classifier, const std::vector<int>& needs) {
    width_ = width;
    if (values.empty() || !hash_.build(kinds.size(), width, multisets, values)) return false;
    sums_ = sums_of(cards, kind_of, hash_.weight, classifier, needs);
    build_by_number(cards, kind_of, kinds, *std::max_element(values.begin(), values.end()));
    return true;
}

void KindTable::build_by_number(const std::vector<u8>& cards, const u8* kind_of, const Kinds& kinds,
                                Score top) {
    const int shift = shift_that_keeps_kinds(cards, kind_of);
    numbers_ = SmallMultisets::of(cards.front(), cards.back(), shift, width_);
    if (!numbers_) return;
    const size_t digits = size_t(numbers_->digits);
    std::vector<int> supply(digits);
    std::vector<u8> example(digits);
    for (const u8 card : cards) {
        const size_t digit = size_t((card >> shift) - numbers_->lowest_digit);
        supply[digit] = kinds.supply[kind_of[card]];
        example[digit] = card;
    }
    by_number_ = ScoreTable(size_t(multiset_span(digits, width_, false)), top);
    each_multiset(supply, width_, [&](const u8* rising) {
        const Found found = find(width_, [&](int c) { return example[rising[c]]; });
        by_number_.set(multiset_number(rising, width_, false), found.value);
    });
}

bool KindTable::find(const Block& block, int count, BlockSums& sums, Score* out) const {
    return with_stages([&](auto stages) {
        if (!numbers_ || !vector_path()) {
            stages.sum(*sums_, &hash_.table, block.column, width_, count, sums);
            stages.look_up(hash_.table, sums, block.upcoming, count, out);
            return false;
        }
        stages.sum(*sums_, nullptr, block.column, width_, count, sums);
        const bool plain = stages.number(*numbers_, block.column, count, sums.offset);
        stages.look_up(by_number_, sums.offset, block.upcoming, count, out);
        return plain;
    });
}

}  // namespace hr
