// Passes over whole pieces of padded text, which find or drop what ends lines and cells.
#pragma once
#include "simd/backend.hpp"
#include "text/buffer.hpp"

namespace hr {

// A carriage return with no line feed after it ends a line too.
template <Backend>
size_t count_lines(Slice text);

// Lists the offset of each delimiter, quote, carriage return and line feed, in `stops`.
template <Backend>
void list_stops(Slice text, u8 delimiter, std::vector<u32>& stops);

// Copies whole lines without their comments, or the blanks before those, and returns the end.
// A comment that is long, or holds a lone carriage return, stays for Python to judge.
template <Backend>
u8* drop_comments(Slice lines, u8* out);

}  // namespace hr
