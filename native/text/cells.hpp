// Cuts chosen cells out of rows of delimited text, so that the scanner can take them as lines.
#pragma once
#include <string>
#include <string_view>

#include "core/common.hpp"

namespace hr {

// Writes one line for each row: for each choice, its cell and then its ending. Stops before the
// first row that is not a plain line of at most `width` cells, or that has more than spaces and
// dashes in a cell that `must_be_empty`. Returns how many bytes it took.
inline size_t pick_cells(std::string_view text, char delimiter, size_t width,
                         const std::vector<std::pair<size_t, char>>& choices,
                         const std::vector<size_t>& must_be_empty, std::string& out) {
    for (const auto& choice : choices) require(choice.first < width, "no such cell");
    for (const size_t cell : must_be_empty) require(cell < width, "no such cell");
    bool special[256] = {};
    for (int byte = 0; byte < ' '; byte++) special[byte] = byte != '\t';
    special[u8(delimiter)] = special[u8('"')] = true;

    std::vector<std::string_view> cells(width);
    const size_t size = text.rfind('\n') + 1;  // so every search below ends at a line end
    size_t taken = 0;
    for (size_t at = 0; at < size; taken = ++at) {
        if (text[at] == '#') return taken;  // may be a comment, which is for Python to say
        size_t count = 0;
        for (bool more = true; more; count++) {
            const bool quoted = text[at] == '"';
            const size_t begin = at += quoted;
            while (true) {
                while (!special[u8(text[at])]) at++;
                if (!quoted) break;
                if (text[at] == delimiter)
                    at++;
                else if (text[at] == '"' && text[at + 1] == '"')
                    at += 2;
                else
                    break;
            }
            if (count < width)
                cells[count] = text.substr(begin, at - begin);
            else if (at > begin)
                return taken;
            if (quoted && text[at++] != '"') return taken;
            if (text[at] == '\r' && text[at + 1] == '\n') at++;
            more = text[at] == delimiter;
            if (!more && text[at] != '\n') return taken;
            at += more;
        }
        if (count < width) return taken;
        for (const size_t cell : must_be_empty)
            if (cells[cell].find_first_not_of(" -") != std::string_view::npos) return taken;
        for (const auto& [cell, ending] : choices) out.append(cells[cell]).push_back(ending);
    }
    return taken;
}

}  // namespace hr
