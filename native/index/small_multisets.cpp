#include "index/small_multisets.hpp"

#include "index/multisets.hpp"

namespace hr {

std::optional<SmallMultisets> SmallMultisets::of(int lowest_card, int highest_card, int shift,
                                                 int width) {
    const int lowest = lowest_card >> shift;
    const int highest = highest_card >> shift;
    const int digits = highest - lowest + 1;
    if (highest >= 16 || width > MAX_PLAYING) return std::nullopt;
    if (multiset_span(size_t(digits), width, false) > 65536) return std::nullopt;
    SmallMultisets made{u8(lowest_card), u8(highest_card), shift, width, lowest, digits, {}, {}};
    for (int place = 0; place < width; place++) {
        for (int digit = lowest; digit <= highest; digit++) {
            const u32 value = place_value(u32(digit - lowest), place + 1, false);
            made.low_byte[place][digit] = u8(value);
            made.high_byte[place][digit] = u8(value >> 8);
        }
    }
    return made;
}

}  // namespace hr
