// One thread's work: loads a piece of the input, reads its lines, and writes their results.
#pragma once
#include <functional>
#include <optional>

#include "text/results.hpp"
#include "text/row_reader.hpp"
#include "text/squeeze.hpp"

namespace hr {

// Copies up to `count` bytes from `offset` of the input, and returns how many there were.
using ReadInput = std::function<size_t(u64 offset, size_t count, u8* to)>;

// All that Python has told the scanner. It does not change during a scan.
struct Lessons {
    std::shared_ptr<const Spelling> spelling, squeezed_spelling;
    Squeeze squeeze;
    Form form = Form::WINNERS;
    Wording wording;
    size_t longest_line = 0;
    DealSizes sizes;
    Layouts layouts;
    std::optional<TableColumns> table;
};

// What came of one piece of the input.
struct Piece {
    // Lines in a row that were taken, and then lines in a row that were declined.
    struct Stretch {
        size_t lines = 0, deals = 0;
        size_t output_end = 0, declined_end = 0;
    };
    TextBuffer output;
    std::string declined;
    std::vector<Stretch> stretches;
};

class PieceScanner {
public:
    explicit PieceScanner(const Lessons& lessons);

    // Loads the lines that start in [begin, end). One past the limit is cut short, to be declined.
    void load(const ReadInput& read, u64 begin, u64 end);
    size_t line_count() const;
    void scan(u64 first_line, Piece& piece);

private:
    Slice tidied_lines();
    void scan_lines(Slice text);
    void scan_rows();
    int take_even_lines(const Layout& layout, const u8* text, int most);
    void write_mixed();

    u64 accept(size_t lines, size_t deals);
    void decline(Slice line);
    void end_stretch();

    const Lessons& lessons_;
    TextBuffer input_, uncommented_, squeezed_input_, squeezed_output_, restored_;
    Slice loaded_;
    bool squeezed_ = false;
    const Spelling* spelling_ = nullptr;

    LineReader lines_;
    RowReader rows_;
    const Layout* last_layout_ = nullptr;
    EvenBlock even_;
    MixedBlock mixed_;

    Results results_;
    Piece* piece_ = nullptr;
    Piece::Stretch stretch_;
    bool declining_ = false;
    u64 line_ = 0;
};

}  // namespace hr
