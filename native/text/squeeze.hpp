// Swaps one pair of bytes for a single byte and back, so that lines which hold it have even
// columns.
#pragma once
#include "core/common.hpp"

namespace hr {

struct Squeeze {
    static constexpr u8 STAND_IN = 0x7f;
    static constexpr size_t PADDING = 64;  // may be read past an input, and written past an output

    u8 first = 0, second = 0;

    explicit operator bool() const { return first != 0; }

    // Whether the pair is common in this text, and the stand-in absent.
    bool suits(const u8* text, size_t length) const;
    // Each returns the end of what it wrote.
    u8* apply(const u8* text, size_t length, u8* out) const;
    u8* undo(const u8* text, size_t length, u8* out) const;
};

}  // namespace hr
