#include "score/method.hpp"

namespace hr {

ByteMap map_of(const std::vector<u8>& cards, const u8* kind_of) {
    ByteMap map;
    for (const u8 card : cards) map.set(card, kind_of[card]);
    return map;
}

}  // namespace hr
