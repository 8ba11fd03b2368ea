#include "text/squeeze.hpp"

#include "core/simd.hpp"

namespace hr {
namespace {

#ifdef HR_X86
// Byte shuffles for each set of marked bytes among eight.
struct Shuffles {
    u8 dropping[256][8] = {}, doubling[256][16] = {};

    Shuffles() {
        for (int marks = 0; marks < 256; marks++)
            for (int byte = 0, kept = 0, written = 0; byte < 8; byte++) {
                doubling[marks][written++] = u8(byte);
                if (marks >> byte & 1)
                    doubling[marks][written++] = 8;
                else
                    dropping[marks][kept++] = u8(byte);
            }
    }
};

const Shuffles& shuffles() {
    static const Shuffles tables;
    return tables;
}

HR_AVX2 HR_INLINE __m128i load_eight(const u8* from) {
    return _mm_loadl_epi64(reinterpret_cast<const __m128i*>(from));
}

// Both loops stop short of the end, and leave the rest to the portable code.
HR_AVX2 void squeeze_vectors(Squeeze pair, const u8*& from, const u8* end, u8*& to) {
    const auto& dropping = shuffles().dropping;
    const Vec first = _mm256_set1_epi8(char(pair.first)),
              second = _mm256_set1_epi8(char(pair.second));
    const u8* text = from;
    u8* out = to;
    u32 carried = 0;
    for (; end - text > 33; text += 32) {
        const Vec bytes = load_vec(text);
        const Vec starts = _mm256_and_si256(_mm256_cmpeq_epi8(bytes, first),
                                            _mm256_cmpeq_epi8(load_vec(text + 1), second));
        const u32 marks = u32(_mm256_movemask_epi8(starts)), dropped = marks << 1 | carried;
        carried = marks >> 31;
        alignas(32) u8 swapped[32];
        store_vec(swapped, _mm256_blendv_epi8(bytes, _mm256_set1_epi8(Squeeze::STAND_IN), starts));
        for (int i = 0; i < 32; i += 8) {
            const u32 eight = dropped >> i & 0xff;
            _mm_storel_epi64(
                reinterpret_cast<__m128i*>(out),
                _mm_shuffle_epi8(load_eight(swapped + i), load_eight(dropping[eight])));
            out += 8 - _mm_popcnt_u32(eight);
        }
    }
    from = text + carried, to = out;
}

HR_AVX2 void undo_vectors(Squeeze pair, const u8*& from, const u8* end, u8*& to) {
    const auto& doubling = shuffles().doubling;
    const __m128i seconds = _mm_set1_epi8(char(pair.second));
    const u8* text = from;
    u8* out = to;
    for (; end - text >= 32; text += 32) {
        const Vec bytes = load_vec(text),
                  found = _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(Squeeze::STAND_IN));
        const u32 marks = u32(_mm256_movemask_epi8(found));
        alignas(32) u8 swapped[32];
        store_vec(swapped, _mm256_blendv_epi8(bytes, _mm256_set1_epi8(char(pair.first)), found));
        for (int i = 0; i < 32; i += 8) {
            const u32 eight = marks >> i & 0xff;
            const __m128i source = _mm_unpacklo_epi64(load_eight(swapped + i), seconds);
            _mm_storeu_si128(reinterpret_cast<__m128i*>(out),
                             _mm_shuffle_epi8(source, load_half(doubling[eight])));
            out += 8 + _mm_popcnt_u32(eight);
        }
    }
    from = text, to = out;
}
#endif

}  // namespace

bool Squeeze::suits(const u8* text, size_t length) const {
    if (!*this || length < 1024) return false;
    int pairs = 0;
    for (size_t i = 0; i < 1023; i++) pairs += (text[i] == first) & (text[i + 1] == second);
    return pairs > 1 && !std::memchr(text, STAND_IN, length);
}

u8* Squeeze::apply(const u8* text, size_t length, u8* out) const {
    const u8 *end = text + length, a = first, b = second;
#ifdef HR_X86
    if (vector_path()) squeeze_vectors(*this, text, end, out);
#endif
    for (bool dropped = false; text < end; text++) {
        const bool starts = (text[0] == a) & (text[1] == b) & (text + 1 < end);
        *out = starts ? STAND_IN : *text;
        out += !dropped, dropped = starts;
    }
    return out;
}

u8* Squeeze::undo(const u8* text, size_t length, u8* out) const {
    const u8 *end = text + length, a = first, b = second;
#ifdef HR_X86
    if (vector_path()) undo_vectors(*this, text, end, out);
#endif
    for (; text < end; text++) {
        const bool found = *text == STAND_IN;
        out[0] = found ? a : *text, out[1] = b;
        out += 1 + found;
    }
    return out;
}

}  // namespace hr
