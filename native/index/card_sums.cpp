#include "index/card_sums.hpp"

namespace hr {

constexpr u64 COUNTS = ~u64(0) << 8 * CardSums::HASH_PLANES;

CardSums::CardSums(const std::vector<u8>& cards, const u64* planes, const std::vector<int>& needs)
    : count_planes(needs.empty()       ? 0
                   : needs.size() <= 4 ? 2
                                       : 4) {
    require(needs.size() <= 8, "too many groups");
    u64 starts = 0;
    for (size_t group = 0; group < needs.size(); group++) {
        require(needs[group] >= 1 && needs[group] <= 8, "a count does not fit its nibble");
        starts |= u64(8 - needs[group]) << (32 + 4 * group);
    }
    for (int plane = 0; plane < PLANES; plane++) start[plane] = u8(starts >> 8 * plane);
    for (const u8 card : cards) {
        std::memcpy(by_card[card], &planes[card], PLANES);
        for (int plane = 0; plane < PLANES; plane++)
            by_number[plane].set(card, u8(planes[card] >> 8 * plane));
    }
    for (shift = 0; shift <= 4; shift++)
        if (fit_nibbles(cards, planes)) return;
    form = fit_codes(cards, planes) ? Form::CODES : Form::MAPS;
}

bool CardSums::fit_nibbles(const std::vector<u8>& cards, const u64* planes) {
    if (cards.back() >= 128) return false;  // a shuffle gives zero for those
    u64 low[16], high[16] = {};
    std::fill_n(low, 16, COUNTS);
    for (const u8 card : cards) low[card & 15] &= planes[card];
    for (const u8 card : cards) high[card >> shift & 15] |= planes[card] & ~low[card & 15];
    for (const u8 card : cards)
        if ((low[card & 15] | high[card >> shift & 15]) != planes[card]) return false;
    const bool wilds = std::any_of(high, high + 16, [](u64 its) { return its & COUNTS; });
    form = wilds ? Form::WITH_WILDS : Form::NIBBLES;
    set_nibbles(low, high);
    return true;
}

bool CardSums::fit_codes(const std::vector<u8>& cards, const u64* planes) {
    std::vector<u64> low, high;
    auto place_in = [](std::vector<u64>& known, u64 value) {
        const size_t place = size_t(std::find(known.begin(), known.end(), value) - known.begin());
        if (place == known.size()) known.push_back(value);
        return place;
    };
    for (const u8 card : cards)
        code.set(card, u8(place_in(high, planes[card] & ~COUNTS) << 4 |
                          place_in(low, planes[card] & COUNTS)));
    if (low.size() > 16 || high.size() > 16) return false;
    low.resize(16);
    high.resize(16);
    shift = 4;
    set_nibbles(low.data(), high.data());
    return true;
}

void CardSums::set_nibbles(const u64* low, const u64* high) {
    for (int nibble = 0; nibble < 16; nibble++) {
        for (int plane = 0; plane < PLANES; plane++) {
            by_low[plane][nibble] = u8(low[nibble] >> 8 * plane);
            by_high[plane][nibble] = u8(high[nibble] >> 8 * plane);
        }
    }
}

bool KindHash::build(size_t kinds, int size, const std::vector<u8>& multisets,
                     const std::vector<Score>& scores) {
    constexpr u64 EVEN_BYTES = 0x00ff00ff00ff00ff;
    weight.resize(kinds);
    return table.build(scores, 16, [&](u64 attempt, PerfectHash::Value* values) {
        std::vector<u64> spread(kinds);  // a plane in every other byte
        for (size_t kind = 0; kind < kinds; kind++) {
            weight[kind] = u32(mix(attempt << 8 | kind));
            spread[kind] = (weight[kind] | u64(weight[kind]) << 24) & EVEN_BYTES;
        }
        const u8* kind = multisets.data();
        for (size_t i = 0; i < scores.size(); i++) {
            u64 sum = 0;
            for (int c = 0; c < size; c++) sum += spread[*kind++];
            sum &= EVEN_BYTES;
            const u32 bytes = u32(sum | sum >> 24);
            values[i] = {u16(bytes), bytes >> 16};
        }
    });
}

}  // namespace hr
