// Reads a run of lines that all have the same columns.
#pragma once
#include "text/layout.hpp"
#include "text/spelling.hpp"

namespace hr {

// Returns how many of `count` lines in a row have the layout, and fills a column for each card.
template <Backend>
int read_even_lines(const Layout& layout, const Spelling& spelling, const u8* text, int count,
                    Column* cards);

}  // namespace hr
