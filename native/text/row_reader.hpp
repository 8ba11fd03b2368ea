// Reads rows of delimited text into a mixed block. Python says which columns hold what.
#pragma once
#include <optional>

#include "text/line_reader.hpp"

namespace hr {

struct TableColumns {
    // Where one column holds all the hands, its cell and the board's are joined into a line.
    static constexpr u8 BOARD_MARK = 0x1e, STREET_MARK = 0x1d;

    struct Street {
        size_t column;
        int cards;  // that are due in it, or 0 for any number
    };
    struct Kept {
        size_t column;
        Phrase label;  // what precedes it in the output
    };

    u8 delimiter = ',';
    size_t width = 0;
    std::vector<std::vector<size_t>> seats;  // the columns of each
    std::vector<Street> board;
    std::vector<Kept> kept;
    std::vector<size_t> blank;       // a row with more than spaces and dashes here is declined
    std::vector<size_t> watched;     // and so is one with a hand here
    std::vector<std::string> marks;  // what may stand between cards

    void check() const;
};

class RowReader {
public:
    RowReader(const Spelling& spelling, const DealSizes& sizes, const Layouts& layouts)
        : spelling_(spelling), sizes_(sizes), lines_(layouts) {}

    // `rows` must be whole lines, and outlive the calls of `fill`.
    void start(const TableColumns& columns, Slice rows, size_t longest_row, bool keeps_json);
    bool done() const { return at_ == rows_.end(); }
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

    bool split_row();
    std::optional<Slice> split_quoted(const u8* begin, const u8* stop);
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
    size_t longest_row_ = 0;
    bool keeps_json_ = false;

    Slice rows_;
    const u8* at_ = nullptr;
    std::vector<u32> stops_;
    const u32* next_stop_ = nullptr;
    std::vector<Slice> cells_;
    bool after_deal_ = false;

    // Most rows have hands like the row before: so many cards of two bytes, at such steps.
    int usual_own_ = 0, usual_step_ = 0;
    std::vector<size_t> hand_columns_;  // none where a hand spans several
};

}  // namespace hr
