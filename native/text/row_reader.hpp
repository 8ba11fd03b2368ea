// Reads rows of delimited text into a mixed block. Python says which columns hold what.
#pragma once
#include "text/line_reader.hpp"
#include "text/row_splitter.hpp"
#include "text/table_columns.hpp"

namespace hr {

class RowReader {
public:
    RowReader(const Spelling& spelling, const DealSizes& sizes, const Layouts& layouts)
        : spelling_(spelling), sizes_(sizes), lines_(layouts) {}

    // `rows` must be whole lines, and outlive the calls of `fill`.
    void start(const TableColumns& columns, Slice rows, size_t longest_row, bool keeps_json);
    bool done() const { return splitter_.done(); }
    void fill(MixedBlock& block);

private:
    using Kind = MixedBlock::Kind;
    static constexpr int NOT_CARDS = 1000;  // more than any hand or board has

    // The cards of a hand or a board, a byte each, and the means to find a repeat among a deal's.
    struct Packed {
        static constexpr int MOST = 8;

        u64 cards = 0, seen = 0, twice = 0;
        int count = 0;

        HR_INLINE void add(u8 card, bool present = true) {
            const u64 bit = u64(present) << (card & 63);
            twice |= seen & bit;
            seen |= bit;
            cards |= u64(card & (0 - u32(present))) << (8 * count & 63);
            count += present;
        }
    };

    bool add_row(MixedBlock& block, Slice row);
    template <int OWN>
    bool add_usual(MixedBlock& block, Slice row, Slice kept) const;
    bool add_seats(MixedBlock& block, Slice row, Slice kept);
    bool add_as_line(MixedBlock& block, Slice row, Slice kept);
    bool add_blank(MixedBlock& block, Slice row) const;
    bool put_kept(u8*& out, Slice row) const;
    bool holds_stray_hand(int own) const;
    int read_seat(size_t seat, u8* cards, Slice& typed, u8*& scratch) const;
    Packed read_usual_board() const;
    int read_board(u8* cards) const;
    int read_spaced(Slice cell, u8* cards) const;
    int read_any(Slice cell, u8* cards, int most, u8*& typed) const;

    const Spelling& spelling_;
    const DealSizes& sizes_;
    LineReader lines_;
    const TableColumns* columns_ = nullptr;
    bool keeps_json_ = false;

    RowSplitter splitter_;
    const Slice* cells_ = nullptr;
    bool after_deal_ = false;

    // Most rows have hands like the row before: so many cards of two bytes, at such steps.
    int usual_own_ = 0, usual_step_ = 0;
    std::vector<size_t> hand_columns_;  // none where a hand spans several
};

}  // namespace hr
