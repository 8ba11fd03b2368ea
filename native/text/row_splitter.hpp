// Cuts rows of delimited text into cells.
#pragma once
#include <optional>

#include "text/search.hpp"

namespace hr {

class RowSplitter {
public:
    // `rows` must be whole lines.
    void start(Slice rows, u8 delimiter, size_t width, size_t longest_row) {
        rows_ = rows;
        at_ = rows.begin;
        delimiter_ = delimiter;
        longest_row_ = longest_row;
        cells_.resize(width);
        on_backend([&](auto backend) { list_stops<backend()>(rows, delimiter, stops_); });
        next_stop_ = stops_.data();
    }

    bool done() const { return at_ == rows_.end(); }
    const u8* next_row() const { return at_; }
    const Slice* cells() const { return cells_.data(); }
    bool split_row();

private:
    std::optional<Slice> split_quoted(const u8* begin, const u8* stop);

    Slice rows_;
    const u8* at_ = nullptr;
    u8 delimiter_ = 0;
    size_t longest_row_ = 0;
    std::vector<u32> stops_;
    const u32* next_stop_ = nullptr;
    std::vector<Slice> cells_;
};

// Takes a cell from its opening quote at `stop`, and the stop just after the closing one.
inline std::optional<Slice> RowSplitter::split_quoted(const u8* begin, const u8* stop) {
    while (*begin == ' ') begin++;
    if (begin != stop) return {};
    for (;;) {
        stop = rows_.begin + *next_stop_++;
        if (*stop == '\n' || *stop == '\r') return {};
        if (*stop != '"') continue;
        if (stop[1] != '"') break;
        next_stop_++;
    }
    if (rows_.begin + *next_stop_++ != stop + 1) return {};
    return slice(begin + 1, stop);
}

// Fills `cells_`, and moves to the next line. False unless this line is a whole, plain row.
HR_INLINE bool RowSplitter::split_row() {
    const u8* const text = rows_.begin;
    const u8* const row = at_;
    const u8 delimiter = delimiter_;
    const size_t width = cells_.size();
    Slice* const cells = cells_.data();
    const u32* next = next_stop_;
    const u8* begin = row;
    const u8* stop;
    size_t count = 0;
    bool plain = true;
    for (;; begin = stop + 1) {
        for (stop = text + *next++; *stop == delimiter && count < width; stop = text + *next++) {
            cells[count++] = slice(begin, stop);
            begin = stop + 1;
        }
        Slice cell = slice(begin, stop);
        if (*stop == '"') {
            next_stop_ = next;
            const std::optional<Slice> inside = split_quoted(begin, stop);
            next = next_stop_;
            stop = text + next[-1];
            plain = inside.has_value();
            cell = inside.value_or(cell);
            if (!plain) break;
        }
        if (count < width) {
            cells[count++] = cell;
        } else if (cell.size) {
            plain = false;
            break;
        }
        if (*stop != delimiter) break;
    }
    plain &= *stop == '\n' || (*stop == '\r' && stop[1] == '\n');
    while (*stop != '\n') stop = text + *next++;
    next_stop_ = next;
    at_ = stop + 1;
    if (count < width) {
        plain &= *row != '#';  // it may be a comment
        std::fill(cells + count, cells + width, Slice{row, 0});
    }
    return plain && size_t(stop - row) <= longest_row_;
}

}  // namespace hr
