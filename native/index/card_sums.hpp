// A row as the sum of its cards: a hash of their kinds, and a count for each group of suits.
#pragma once
#include "index/perfect_hash.hpp"
#include "simd/byte_map.hpp"

namespace hr {

// Each card has eight bytes, its planes, which add up separately. So byte shuffles and byte adds
// sum 32 rows at once. Four planes are the hash; the others hold a nibble for each group, which
// starts so high that its top bit sets when the group is seen.
struct CardSums {
    static constexpr int HASH_PLANES = 4, PLANES = 8;

    // How vector code finds a card's planes, quickest first.
    enum class Form {
        NIBBLES,     // the hash by four bits of the card number, and the counts by its lowest four
        WITH_WILDS,  // the counts by the lowest four and by those of the hash
        CODES,       // by the two nibbles of a code that each card is mapped to first
        MAPS,        // by the whole number
    };

    struct Sum {
        PerfectHash::Value hash;
        u8 seen;  // a bit for each group
    };

    // `planes[card]` has a plane in each byte. A group is seen from `needs[group]` cards up.
    CardSums(const std::vector<u8>& cards, const u64* planes, const std::vector<int>& needs);

    // One add of eight bytes for each card. Clang finds that only if it is told.
    template <class CardAt>
    HR_INLINE u64 planes_of(int width, CardAt&& card_at) const {
#ifdef HR_MSVC
        auto total = load<std::array<u8, PLANES>>(start);
        for (int c = 0; c < width; c++)
            for (int plane = 0; plane < PLANES; plane++) total[plane] += by_card[card_at(c)][plane];
#else
        typedef u8 Planes __attribute__((vector_size(PLANES)));
        Planes total = load<Planes>(start);
        for (int c = 0; c < width; c++) total += load<Planes>(by_card[card_at(c)]);
#endif
        return load<u64>(&total);
    }

    static HR_INLINE u8 seen_in(u32 counts) {
        u32 flags = counts >> 3 & 0x11111111;
        flags = (flags | flags >> 3) & 0x03030303;
        flags |= flags >> 6;
        return u8((flags & 15) | flags >> 12);
    }

    template <class CardAt>
    HR_INLINE Sum sum(int width, CardAt&& card_at) const {
        const u64 planes = planes_of(width, card_at);
        return {{u16(planes), u16(planes >> 16)}, seen_in(u32(planes >> 32))};
    }

    alignas(8) u8 by_card[256][PLANES] = {};
    Form form = Form::MAPS;
    int count_planes, shift = 0;
    u8 start[PLANES] = {};
    alignas(16) u8 by_high[PLANES][16] = {}, by_low[PLANES][16] = {};
    ByteMap code, by_number[PLANES];

private:
    bool fit_nibbles(const std::vector<u8>& cards, const u64* planes);
    bool fit_codes(const std::vector<u8>& cards, const u64* planes);
    void set_nibbles(const u64* low, const u64* high);
};

// A perfect hash of multisets of kinds, whose hash values are sums of each kind's weight.
struct KindHash {
    PerfectHash table;
    std::vector<u32> weight;  // a kind's four hash planes

    // `multisets` holds `size` kinds for each score.
    bool build(size_t kinds, int size, const std::vector<u8>& multisets,
               const std::vector<Score>& scores);
};

}  // namespace hr
