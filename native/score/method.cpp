#include "score/method.hpp"

namespace hr {

CardSums sums_of(const std::vector<u8>& cards, const u8* kind_of, const KindHash& hash,
                 const Classifier& classifier, const std::vector<int>& needs) {
    u64 planes[256] = {};
    for (const u8 card : cards) {
        planes[card] = hash.weight[kind_of[card]];
        for (size_t group = 0; group < needs.size(); group++)
            planes[card] |= u64(classifier.groups_of(card) >> group & 1) << (32 + 4 * group);
    }
    return CardSums(cards, planes, needs);
}

ByteMap map_of(const std::vector<u8>& cards, const u8* kind_of) {
    ByteMap map;
    for (const u8 card : cards) map.set(card, kind_of[card]);
    return map;
}

}  // namespace hr
