#include "text/search.hpp"

#include "simd/vector.hpp"

namespace hr {
namespace {

constexpr ptrdiff_t LONGEST_COMMENT = 4096;

HR_INLINE Bytes is(Bytes bytes, u8 byte) { return equal(bytes, Bytes::splat(byte)); }
HR_INLINE Bytes is_line_end(Bytes bytes) { return is(bytes, '\n') | is(bytes, '\r'); }
HR_INLINE bool is_blank(u8 byte) { return byte == ' ' || byte == '\t'; }

HR_INLINE u32 stops_among(const u8* text, u8 delimiter) {
    const Bytes bytes = Bytes::load(text);
    return top_bits(is_line_end(bytes) | is(bytes, delimiter) | is(bytes, '"'));
}

// There must be one.
HR_INLINE const u8* next_line_end(const u8* text) {
    for (;; text += LANES) {
        if (const u32 ends = top_bits(is_line_end(Bytes::load(text))))
            return text + lowest_bit(ends);
    }
}

// Copies up to the next hash sign, or to the end.
HR_INLINE void copy_to_hash(const u8*& text, const u8* end, u8*& out) {
    while (text < end) {
        const Bytes bytes = Bytes::load(text);
        bytes.store(out);
        const u32 hashes = top_bits(is(bytes, '#'));
        const ptrdiff_t step = std::min<ptrdiff_t>(hashes ? lowest_bit(hashes) : LANES, end - text);
        text += step;
        out += step;
        if (hashes) return;
    }
}

}  // namespace

template <Backend>
size_t count_lines(Slice text) {
    const u8* at = text.begin;
    size_t count = 0;
    while (text.end() - at > LANES) {
        Bytes sums = Bytes::splat(0);
        for (int step = 0; step < 255 && text.end() - at > LANES; step++) {
            const Bytes bytes = Bytes::load(at);
            const Bytes before_feed = is(Bytes::load(at + 1), '\n');
            sums = sums - select(before_feed, is(bytes, '\n'), is_line_end(bytes));
            at += LANES;
        }
        u8 lanes[LANES];
        sums.store(lanes);
        for (const u8 sum : lanes) count += sum;
    }
    for (; at < text.end(); at++) {
        count += *at == '\n' || (*at == '\r' && (at + 1 == text.end() || at[1] != '\n'));
    }
    return count;
}

template <Backend>
void list_stops(Slice text, u8 delimiter, std::vector<u32>& stops) {
    size_t count = 0;
    for (u32 at = 0; at < text.size; at += 2 * LANES) {
        const u8* bytes = text.begin + at;
        u64 bits = stops_among(bytes, delimiter) | u64(stops_among(bytes + LANES, delimiter)) << 32;
        if (text.size - at < 64) bits &= (u64(1) << (text.size - at)) - 1;
        if (stops.size() < count + 64) stops.resize(2 * count + 64);
        u32* out = stops.data() + count;
        count += size_t(count_bits(bits));
        // Eight at a time, needed or not, since their number cannot be predicted.
        for (; bits; out += 8) {
            for (int i = 0; i < 8; i++) {
                out[i] = at + u32(lowest_bit(bits | u64(1) << 63));
                bits &= bits - 1;
            }
        }
    }
}

template <Backend>
u8* drop_comments(Slice lines, u8* out) {
    const u8* const start = out;
    for (const u8* at = lines.begin;;) {
        copy_to_hash(at, lines.end(), out);
        if (at == lines.end()) return out;
        const bool after_blank = at == lines.begin || is_blank(at[-1]) || at[-1] == '\n';
        if (after_blank && (is_blank(at[1]) || at[1] == '\r' || at[1] == '\n')) {
            const u8* end = next_line_end(at);
            if (end - at <= LONGEST_COMMENT && (end[0] == '\n' || end[1] == '\n')) {
                // One blank stays after a lone carriage return, which must not meet the line feed.
                while (out > start && is_blank(out[-1])) out--;
                if (out > start && out[-1] == '\r') *out++ = ' ';
                at = end;
            } else {
                out = std::copy(at, end, out);
                at = end;
            }
        } else {
            *out++ = *at++;
        }
    }
}

template size_t count_lines<BACKEND>(Slice);
template void list_stops<BACKEND>(Slice, u8, std::vector<u32>&);
template u8* drop_comments<BACKEND>(Slice, u8*);

}  // namespace hr
