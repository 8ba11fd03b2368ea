#include "score/stages.hpp"

#include "index/multisets.hpp"
#include "simd/vector.hpp"

namespace hr {
namespace {

using Form = CardSums::Form;
constexpr int HASH_PLANES = CardSums::HASH_PLANES;

// A copy that no store can change, so that its pointers stay in registers.
template <int N>
struct Columns {
    explicit Columns(const u8* const* columns) { std::copy_n(columns, N, at); }
    const u8* at[N];
};

// Rows at most eight bytes apart, of which one load takes two.
HR_INLINE void transpose_narrow(const u8* rows, ptrdiff_t stride, Bytes pair_up, Bytes* column) {
    Bytes pairs[8];
    for (int i = 0; i < 8; i++)
        pairs[i] = shuffle(Bytes::load_halves(rows + 2 * i * stride, rows + (16 + 2 * i) * stride),
                           pair_up);
    zip_to_columns(pairs, column);
}

// Without quick shuffles: four tiles of eight rows by eight bytes, turned by swapping their blocks.
HR_INLINE void transpose_words(const u8* rows, ptrdiff_t stride, Bytes* column) {
    constexpr int TILES = LANES / 8;
    u64 words[8][TILES];
    for (int row = 0; row < 8; row++)
        for (int tile = 0; tile < TILES; tile++)
            words[row][tile] = load<u64>(rows + (8 * tile + row) * stride);
    auto swap_blocks = [&](int size, u64 mask) {
        for (int pair = 0; pair < 4; pair++) {
            const int row = pair / size * 2 * size + pair % size;
            for (int tile = 0; tile < TILES; tile++) {
                const u64 change = (words[row][tile] >> 8 * size ^ words[row + size][tile]) & mask;
                words[row][tile] ^= change << 8 * size;
                words[row + size][tile] ^= change;
            }
        }
    };
    swap_blocks(4, 0x00000000ffffffff);
    swap_blocks(2, 0x0000ffff0000ffff);
    swap_blocks(1, 0x00ff00ff00ff00ff);
    for (int c = 0; c < 8; c++) column[c] = Bytes::load(words[c]);
}

template <int N>
void to_columns_of(const u8* rows, ptrdiff_t stride, int count, Column* columns) {
    u8 order[16];
    for (int i = 0; i < 16; i++) order[i] = u8(i / 2 + i % 2 * stride);
    const Bytes pair_up = Bytes::table(order);
    for (int i = 0; i < count; i += LANES, rows += LANES * stride) {
        Bytes cards[16];
        if constexpr (!Bytes::QUICK_SHUFFLE) {
            for (int c = 0; c < N; c += 8) transpose_words(rows + c, stride, cards + c);
        } else if (N <= 8 && stride <= 8) {
            transpose_narrow(rows, stride, pair_up, cards);
        } else {
            transpose<N <= 8 ? 8 : 16>(rows, stride, cards);
        }
        for (int c = 0; c < N; c++) cards[c].store(columns[c] + i);
    }
}

template <int N>
bool find_doubts_in(const CardCheck& check, Columns<N> columns, int count, u32* __restrict doubts) {
    const Bytes lowest = Bytes::splat(check.lowest), highest = Bytes::splat(check.highest);
    const Bytes zero = Bytes::splat(0), supply = Bytes::splat(u8(check.least_supply - 1));
    const bool single = check.least_supply == 1, finite = check.least_supply < N,
               has_holes = check.has_holes;
    u32 any = 0;
    for (int i = 0; i < count; i += LANES) {
        Bytes card[N], low = lowest, high = highest, repeats = zero;
        for (int c = 0; c < N; c++) {
            card[c] = Bytes::load(columns.at[c] + i);
            low = smaller(low, card[c]);
            high = larger(high, card[c]);
        }
        if (single) {
            for (int c = 1; c < N; c++)
                for (int d = 0; d < c; d++) repeats = repeats | equal(card[c], card[d]);
        } else if (finite) {
            for (int c = 1; c < N; c++) {
                Bytes earlier = zero;
                for (int d = 0; d < c; d++) earlier = earlier - equal(card[c], card[d]);
                repeats = larger(repeats, earlier);
            }
        }
        Bytes sound =
            equal(low, lowest) & equal(high, highest) & equal(larger(repeats, supply), supply);
        if (has_holes) {
            apply_map<N>(check.present, card);
            for (const Bytes& present : card) sound = sound & present;
        }
        any |= doubts[i / LANES] = ~top_bits(sound);
    }
    return any;
}

HR_INLINE void store_words(u16* to, Bytes low, Bytes high, u32 mask) {
    low = low & Bytes::splat(u8(mask));
    high = high & Bytes::splat(u8(mask >> 8));
    simd::zip_low<1>(low, high).store_halves(to, to + 16);
    simd::zip_high<1>(low, high).store_halves(to + 8, to + 24);
}

template <Form FORM, int FIRST, int END>
HR_INLINE void add_planes(const CardSums& sums, int shift, Bytes card, Bytes* total) {
    if constexpr (FORM == Form::CODES) apply_map<1>(sums.code, &card);
    const Bytes high = shift_right(card, shift);
    if constexpr (FORM == Form::CODES) card = card & Bytes::splat(15);
    for (int plane = FIRST; plane < END; plane++) {
        Bytes part = card;
        if constexpr (FORM == Form::MAPS) {
            apply_map<1>(sums.by_number[plane], &part);
        } else if (plane < HASH_PLANES) {
            part = shuffle(Bytes::table(sums.by_high[plane]), high);
        } else {
            part = shuffle(Bytes::table(sums.by_low[plane]), card);
            if constexpr (FORM == Form::WITH_WILDS)
                part = part | shuffle(Bytes::table(sums.by_high[plane]), high);
        }
        total[plane] = total[plane] + part;
    }
}

// Sums the planes from FIRST up to END.
template <Form FORM, int FIRST, int END>
void sum_vectors(const CardSums& sums, const PerfectHash* hash, const u8* const* columns, int width,
                 int count, BlockSums& __restrict out) {
    const int shift = sums.shift;
    const u32 bucket_mask = hash ? hash->bucket_mask : 0,
              offset_mask = hash ? hash->offset_mask : 0;
    for (int i = 0; i < count; i += LANES) {
        Bytes total[CardSums::PLANES];
        for (int plane = FIRST; plane < END; plane++)
            total[plane] = Bytes::splat(plane < HASH_PLANES ? 0 : sums.start[plane]);
        for (int c = 0; c < width; c++)
            add_planes<FORM, FIRST, END>(sums, shift, Bytes::load(columns[c] + i), total);
        if constexpr (FIRST == 0) {
            store_words(out.bucket + i, total[0], total[1], bucket_mask);
            store_words(out.offset + i, total[2], total[3], offset_mask);
        }
        Bytes seen = Bytes::splat(0);
        for (int plane = END - 1; plane >= HASH_PLANES; plane--) {
            const Bytes flags = total[plane] & Bytes::splat(0x88);
            seen = shift_left(seen, 2) |
                   ((shift_right(flags, 3) | shift_right(flags, 6)) & Bytes::splat(3));
        }
        seen.store(out.seen + i);
    }
}

template <int FIRST, int END, class... Arguments>
void sum_by_form(const CardSums& sums, Arguments&&... arguments) {
    if (sums.form == Form::NIBBLES)
        return sum_vectors<Form::NIBBLES, FIRST, END>(sums, arguments...);
    if (sums.form == Form::CODES) return sum_vectors<Form::CODES, FIRST, END>(sums, arguments...);
    if (sums.form == Form::MAPS) return sum_vectors<Form::MAPS, FIRST, END>(sums, arguments...);
    sum_vectors<Form::WITH_WILDS, FIRST, END>(sums, arguments...);
}

// Without quick shuffles, one load finds all of a card's planes.
template <int N>
void sum_rows(const CardSums& sums, const PerfectHash* hash, Columns<N> columns, int count,
              BlockSums& __restrict out) {
    const u32 bucket_mask = hash ? hash->bucket_mask : 0,
              offset_mask = hash ? hash->offset_mask : 0;
    const u32 masks = bucket_mask | offset_mask << 16;
    std::fill_n(out.seen, count, 0);
    for (int i = 0; i < count; i++) {
        const u64 planes = sums.planes_of(N, [&](int c) { return columns.at[c][i]; });
        out.bucket[i] = u16(planes & masks);
        out.offset[i] = u16((planes & masks) >> 16);
        if (planes & 0x8888888800000000) out.seen[i] = CardSums::seen_in(u32(planes >> 32));
    }
}

// In the narrowest lanes that hold the index.
template <int N, class Word>
void ordered_index_of(Columns<N> kinds, Word base, int count, u32* __restrict index) {
    for (int i = 0; i < count; i++) {
        Word number = kinds.at[0][i];
        for (int c = 1; c < N; c++) number = Word(number * base + kinds.at[c][i]);
        index[i] = number;
    }
}

// The first two places' values fit sixteen bits, in which multiplying is quicker.
template <int PLACE>
HR_INLINE void add_place_values(const Column* rising, bool distinct, int count,
                                u32* __restrict index) {
    const u8* kinds = rising[PLACE - 1];
    const u32 lower = distinct ? PLACE - 1 : 0;
    if constexpr (PLACE == 1) {
        for (int i = 0; i < count; i++) index[i] = kinds[i];
    } else if constexpr (PLACE == 2) {
        const u16 step = distinct ? 0xffff : 1;
        for (int i = 0; i < count; i++)
            index[i] = u16((u16(kinds[i] * u16(kinds[i] + step)) >> 1) + rising[0][i]);
    } else {
        add_place_values<PLACE - 1>(rising, distinct, count, index);
        for (int i = 0; i < count; i++) index[i] += place_value(kinds[i] - lower, PLACE, false);
    }
}

// Batcher's merge exchange: up to eight items, no sorting network has fewer steps.
template <int N>
struct SortingNetwork {
    int steps = 0;
    int lower[N * N] = {};
    int upper[N * N] = {};

    constexpr SortingNetwork() {
        for (int run = 1; run < N; run *= 2)
            for (int gap = run; gap >= 1; gap /= 2)
                for (int start = gap % run; start + gap < N; start += 2 * gap)
                    for (int i = start; i < start + gap && i + gap < N; i++)
                        if (i / (2 * run) == (i + gap) / (2 * run)) {
                            lower[steps] = i;
                            upper[steps++] = i + gap;
                        }
    }
};

template <int N, int STEP = 0>
HR_INLINE void sort_lanes(Bytes* items) {
    constexpr SortingNetwork<N> NETWORK;
    if constexpr (STEP < NETWORK.steps) {
        constexpr int LOWER = NETWORK.lower[STEP];
        constexpr int UPPER = NETWORK.upper[STEP];
        const Bytes low = smaller(items[LOWER], items[UPPER]);
        items[UPPER] = larger(items[LOWER], items[UPPER]);
        items[LOWER] = low;
        sort_lanes<N, STEP + 1>(items);
    }
}

template <int N>
void unordered_index_of(Columns<N> kinds, bool distinct, int count, u32* __restrict index) {
    alignas(32) Column rising[N];
    for (int i = 0; i < count; i += LANES) {
        Bytes kind[N];
        for (int c = 0; c < N; c++) kind[c] = Bytes::load(kinds.at[c] + i);
        sort_lanes<N>(kind);
        for (int c = 0; c < N; c++) kind[c].store(rising[c] + i);
    }
    add_place_values<N>(rising, distinct, count, index);
}

template <int N>
bool number_rows(const SmallMultisets& multisets, Columns<N> columns, int count,
                 u16* __restrict numbers) {
    constexpr int BYTE_PLACES = std::min(N, 2);  // their values add up to less than 256
    const int shift = multisets.shift;
    const Bytes zero = Bytes::splat(0);
    const Bytes lowest = Bytes::splat(multisets.lowest_card);
    const Bytes highest = Bytes::splat(multisets.highest_card);
    Bytes least = lowest;
    Bytes most = highest;
    Bytes repeats = zero;
    for (int i = 0; i < count; i += LANES) {
        Bytes card[N];
        for (int c = 0; c < N; c++) card[c] = Bytes::load(columns.at[c] + i);
        sort_lanes<N>(card);
        least = smaller(least, card[0]);
        most = larger(most, card[N - 1]);
        for (int c = 1; c < N; c++) repeats = repeats | equal(card[c - 1], card[c]);
        Bytes digit[N];
        for (int c = 0; c < N; c++) digit[c] = shift_right(card[c], shift);
        Bytes start = zero;
        for (int place = 0; place < BYTE_PLACES; place++)
            start = start + shuffle(Bytes::table(multisets.low_byte[place]), digit[place]);
        Bytes first = simd::zip_low<1>(start, zero);
        Bytes second = simd::zip_high<1>(start, zero);
        for (int place = BYTE_PLACES; place < N; place++) {
            const Bytes low = shuffle(Bytes::table(multisets.low_byte[place]), digit[place]);
            const Bytes high = shuffle(Bytes::table(multisets.high_byte[place]), digit[place]);
            first = add_words(first, simd::zip_low<1>(low, high));
            second = add_words(second, simd::zip_high<1>(low, high));
        }
        first.store_halves(numbers + i, numbers + i + 16);
        second.store_halves(numbers + i + 8, numbers + i + 24);
    }
    return top_bits(equal(least, lowest) & equal(most, highest) & equal(repeats, zero)) == ~u32(0);
}

// The stores are volatile, because plain ones beat the vectors that a compiler would build.
template <class PlaceOf>
HR_INLINE void look_up_each(const ScoreTable& table, const Upcoming* next, int count, Score* out,
                            PlaceOf place_of) {
    table.with_items([=](auto items) {
        volatile Score* to = out;
        const Upcoming upcoming = next ? *next : Upcoming{};
        for (int i = 0; i < count; i += 8) {
            if (next) upcoming.fetch(i);
            for (int j = 0; j < 8; j++) to[i + j] = items[place_of(i + j)];
        }
    });
}

}  // namespace

template <Backend B>
void Stages<B>::to_columns(const u8* rows, ptrdiff_t stride, int width, int count,
                           Column* columns) {
    static_assert(B == BACKEND, "a *.simd.cpp file must not be compiled along with its callers");
    with_constant<1, MAX_ROW>(width,
                              [&](auto n) { to_columns_of<n()>(rows, stride, count, columns); });
}

template <Backend B>
bool Stages<B>::find_doubts(const CardCheck& check, const u8* const* columns, int width, int count,
                            u32* doubts) {
    return with_constant<1, MAX_ROW>(
        width, [&](auto n) { return find_doubts_in(check, Columns<n()>(columns), count, doubts); });
}

template <Backend B>
void Stages<B>::sum(const CardSums& sums, const PerfectHash* hash, const u8* const* columns,
                    int width, int count, BlockSums& out) {
    if constexpr (Bytes::QUICK_SHUFFLE) {
        with_constant<0, 2>(sums.count_planes / 2, [&](auto pairs) {
            constexpr int END = HASH_PLANES + 2 * pairs();
            if (hash)
                sum_by_form<0, END>(sums, hash, columns, width, count, out);
            else
                sum_by_form<HASH_PLANES, END>(sums, hash, columns, width, count, out);
        });
    } else {
        with_constant<1, MAX_ROW>(
            width, [&](auto n) { sum_rows(sums, hash, Columns<n()>(columns), count, out); });
    }
}

template <Backend B>
void Stages<B>::ordered_index(const u8* const* kinds, int width, u32 base, int count, u32* index) {
    u64 span = 1;
    for (int c = 0; c < width; c++) span *= base;
    with_constant<1, MAX_PLAYING>(width, [&](auto n) {
        if (span <= 65536)
            ordered_index_of(Columns<n()>(kinds), u16(base), count, index);
        else
            ordered_index_of(Columns<n()>(kinds), base, count, index);
    });
}

template <Backend B>
void Stages<B>::unordered_index(const u8* const* kinds, int width, bool distinct, int count,
                                u32* index) {
    with_constant<1, MAX_PLAYING>(
        width, [&](auto n) { unordered_index_of(Columns<n()>(kinds), distinct, count, index); });
}

template <Backend B>
bool Stages<B>::number(const SmallMultisets& multisets, const u8* const* columns, int count,
                       u16* numbers) {
    return with_constant<1, MAX_PLAYING>(multisets.width, [&](auto n) {
        return number_rows(multisets, Columns<n()>(columns), count, numbers);
    });
}

// Four at a time, which avoids a branch on how many a word has.
template <Backend B>
int Stages<B>::list_marked(const u8* marks, u8 wanted, int count, u8* kept, u16* rows) {
    auto marked = [&](int at) {
        const Bytes bits = Bytes::load(marks + at) & Bytes::splat(wanted);
        bits.store(kept + at);
        return ~top_bits(equal(bits, Bytes::splat(0)));
    };
    int total = 0;
    for (int i = 0; i < count; i += 2 * LANES) {
        u64 bits = marked(i) | (i + LANES < count ? u64(marked(i + LANES)) << 32 : 0);
        u16* next = rows + total;
        total += count_bits(bits);
        do {
            for (int k = 0; k < 4; k++, bits &= bits - 1)
                *next++ = u16(i + lowest_bit(bits | u64(1) << 63));
        } while (bits);
    }
    return total;
}

template <Backend B>
void Stages<B>::look_up(const ScoreTable& table, const u32* index, const Upcoming* next, int count,
                        Score* out) {
    look_up_each(table, next, count, out, [=](int i) { return index[i]; });
}

template <Backend B>
void Stages<B>::look_up(const ScoreTable& table, const u16* index, const Upcoming* next, int count,
                        Score* out) {
    look_up_each(table, next, count, out, [=](int i) { return index[i]; });
}

template <Backend B>
void Stages<B>::look_up(const PerfectHash& hash, const BlockSums& sums, const Upcoming* next,
                        int count, Score* out) {
    hash.shift.with_items([&](auto shift) {
        look_up_each(hash.table, next, count, out, [&sums, shift](int i) {
            return u32(sums.offset[i]) ^ u32(shift[sums.bucket[i]]);
        });
    });
}

template struct Stages<BACKEND>;

}  // namespace hr
