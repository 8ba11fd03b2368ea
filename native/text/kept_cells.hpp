// Copies a table's cell to the output, just as Python's writers would.
#pragma once
#include "text/buffer.hpp"

namespace hr {

// `cell` is as the file has it, less its outer quotes, so any quote in it is doubled. Each writes
// at most twice its size and three bytes more, and returns the end, or null to leave it to Python.
u8* put_csv_cell(u8* out, Slice cell, Slice row);
u8* put_json_string(u8* out, Slice cell, Slice row);

}  // namespace hr
