// Swaps one pair of bytes for a single byte and back, so that lines which hold it are even.
#pragma once
#include "simd/backend.hpp"
#include "text/buffer.hpp"

namespace hr {

struct Squeeze {
    static constexpr u8 STAND_IN = 0x7f;

    u8 first = 0, second = 0;

    // Whether the pair is common in this text, and the stand-in absent.
    bool suits(Slice text) const {
        if (!first || text.size < 1024) return false;
        const u8* bytes = text.begin;
        int pairs = 0;
        for (size_t i = 0; i < 1023; i++) pairs += (bytes[i] == first) & (bytes[i + 1] == second);
        return pairs > 1 && !find_byte(bytes, text.end(), STAND_IN);
    }

    // Each returns the end of what it wrote.
    u8* apply(Slice text, u8* out) const;
    u8* undo(Slice text, u8* out) const;
};

template <Backend>
u8* squeeze_pairs(Squeeze pair, Slice text, u8* out);
template <Backend>
u8* restore_pairs(Squeeze pair, Slice text, u8* out);

inline u8* Squeeze::apply(Slice text, u8* out) const {
    return on_backend([&](auto backend) { return squeeze_pairs<backend()>(*this, text, out); });
}

inline u8* Squeeze::undo(Slice text, u8* out) const {
    return on_backend([&](auto backend) { return restore_pairs<backend()>(*this, text, out); });
}

}  // namespace hr
