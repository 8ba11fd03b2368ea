#include "text/squeeze.hpp"

#include "simd/vector.hpp"

namespace hr {
namespace {

// For each set of marked bytes among eight, the shuffles that drop them or put a byte after them.
struct Shuffles {
    u8 dropping[2][256][16] = {};  // for the first eight bytes of a half, and for the last
    u8 widening[256][16] = {};     // for eight bytes followed by the one to put in
    u8 marked[256] = {};

    constexpr Shuffles() {
        for (int marks = 0; marks < 256; marks++) {
            int kept = 0;
            int written = 0;
            for (int byte = 0; byte < 8; byte++) {
                widening[marks][written++] = u8(byte);
                if (marks >> byte & 1) {
                    widening[marks][written++] = 8;
                } else {
                    dropping[0][marks][kept] = u8(byte);
                    dropping[1][marks][kept++] = u8(byte + 8);
                }
            }
            marked[marks] = u8(8 - kept);
        }
    }
};

constexpr Shuffles SHUFFLES;

// The marks of each eight bytes of a vector.
struct Eights {
    explicit Eights(u32 marks) : of{u8(marks), u8(marks >> 8), u8(marks >> 16), u8(marks >> 24)} {}

    u8 of[4];
};

// Writes the four eights in order, each after the last. `early` has the first of each half.
HR_INLINE u8* join_eights(Bytes early, Bytes late, const int (&lengths)[4], u8* out) {
    u8 unused[16];
    u8* const second = out + lengths[0];
    u8* const third = second + lengths[1];
    u8* const fourth = third + lengths[2];
    early.store_halves(out, unused);
    late.store_halves(second, unused);
    early.store_halves(unused, third);
    late.store_halves(unused, fourth);
    return fourth + lengths[3];
}

HR_INLINE u8* drop_marked(Bytes bytes, Eights marks, u8* out) {
    const auto& [of_early, of_late] = SHUFFLES.dropping;
    const Bytes early = Bytes::load_halves(of_early[marks.of[0]], of_early[marks.of[2]]);
    const Bytes late = Bytes::load_halves(of_late[marks.of[1]], of_late[marks.of[3]]);
    int lengths[4];
    for (int i = 0; i < 4; i++) lengths[i] = 8 - SHUFFLES.marked[marks.of[i]];
    return join_eights(shuffle(bytes, early), shuffle(bytes, late), lengths, out);
}

HR_INLINE u8* follow_marked(Bytes bytes, Eights marks, Bytes follower, u8* out) {
    const auto& widening = SHUFFLES.widening;
    const Bytes early = Bytes::load_halves(widening[marks.of[0]], widening[marks.of[2]]);
    const Bytes late = Bytes::load_halves(widening[marks.of[1]], widening[marks.of[3]]);
    int lengths[4];
    for (int i = 0; i < 4; i++) lengths[i] = 8 + SHUFFLES.marked[marks.of[i]];
    return join_eights(shuffle(simd::zip_low<8>(bytes, follower), early),
                       shuffle(simd::zip_high<8>(bytes, follower), late), lengths, out);
}

}  // namespace

template <Backend>
u8* squeeze_pairs(Squeeze pair, Slice text, u8* out) {
    const u8* at = text.begin;
    const u8* const end = text.end();
    u32 after_first = 0;
    if constexpr (Bytes::QUICK_SHUFFLE) {
        const Bytes first = Bytes::splat(pair.first);
        const Bytes second = Bytes::splat(pair.second);
        for (; end - at > LANES; at += LANES) {
            const Bytes bytes = Bytes::load(at);
            const Bytes starts = equal(bytes, first) & equal(Bytes::load(at + 1), second);
            const u32 marks = top_bits(starts);
            const Bytes swapped = select(starts, Bytes::splat(Squeeze::STAND_IN), bytes);
            out = drop_marked(swapped, Eights(marks << 1 | after_first), out);
            after_first = marks >> 31;
        }
    }
    for (; at < end; at++) {
        const bool starts = (at[0] == pair.first) & (at[1] == pair.second) & (at + 1 < end);
        *out = starts ? Squeeze::STAND_IN : *at;
        out += !after_first;
        after_first = starts;
    }
    return out;
}

template <Backend>
u8* restore_pairs(Squeeze pair, Slice text, u8* out) {
    const u8* at = text.begin;
    const u8* const end = text.end();
    if constexpr (Bytes::QUICK_SHUFFLE) {
        const Bytes first = Bytes::splat(pair.first);
        const Bytes second = Bytes::splat(pair.second);
        for (; end - at >= LANES; at += LANES) {
            const Bytes bytes = Bytes::load(at);
            const Bytes found = equal(bytes, Bytes::splat(Squeeze::STAND_IN));
            out = follow_marked(select(found, first, bytes), Eights(top_bits(found)), second, out);
        }
    }
    for (; at < end; at++) {
        const bool found = *at == Squeeze::STAND_IN;
        out[0] = found ? pair.first : *at;
        out[1] = pair.second;
        out += 1 + found;
    }
    return out;
}

template u8* squeeze_pairs<BACKEND>(Squeeze, Slice, u8*);
template u8* restore_pairs<BACKEND>(Squeeze, Slice, u8*);

}  // namespace hr
