// The one scanner. It knows no line rules: Python reads the first line of each shape, and tells the
// scanner how lines of that shape fall into hands. Any other line is handed back.
#pragma once
#include <string>
#include <unordered_map>

#include "core/job.hpp"
#include "score/deals.hpp"
#include "text/spelling.hpp"
#include "text/squeeze.hpp"

namespace hr {

// A line's shape is the text between its cards. The hands come first, all of one size, then the
// board.
struct Layout {
    static constexpr int MAX_CARDS = 128;
    static constexpr size_t MAX_LINE = 2048;
    static constexpr int MAX_EVEN_LINE = 192;

    std::vector<std::string> gaps;  // before each card, and after the last
    std::vector<int> seats;         // of each hand; none for a blank line
    int seat_count = 0;
    std::shared_ptr<const Scorer> high, low;
    bool one_deck = false;

    int cards() const { return int(gaps.size()) - 1; }

    // Filled in by the scanner. With cards of the plain length, every such line has the same
    // columns.
    bool verbatim = true;  // each hand is written just as it stands
    int even_length = 0;
    int hand_length = 0;  // where all hands are verbatim and equally long
    std::vector<u16> offsets;
    std::vector<std::pair<u16, u8>> literals;
};

// A growing run of bytes, with room to read and write a little past its end.
class Bytes {
public:
    u8* data() const { return bytes_.get(); }
    u8* end() const { return bytes_.get() + size; }
    u8* room(size_t more);
    void cut_at(const u8* last) { size = size_t(last - data()); }
    size_t size = 0;

private:
    std::unique_ptr<u8[]> bytes_;
    size_t capacity_ = 0;
};

// What came of one piece of the input.
struct Piece {
    // Lines in a row that were taken, and then lines in a row that were declined. The ends are in
    // `output` and `declined`.
    struct Stretch {
        size_t lines = 0, deals = 0, output_end = 0, declined_end = 0;
    };
    Bytes output;
    std::string declined;
    std::vector<Stretch> stretches;
};

class Scanner {
public:
    static constexpr size_t PIECE = 192
                                    << 10;  // stays in the second cache from the read to the result

    enum class Output {
        WINNERS,  // the winning hands as typed
        RECORDS,  // for each deal: its line in the stretch, scores, low scores and hands
        LEADERS,  // the same, but only for deals with a hand as good as any before it
        TOTALS    // for each stretch and seat: wins, ties, low wins and low ties
    };
    // Copies up to `count` bytes from `offset` of the input, and returns how many there were.
    using Read = std::function<size_t(u64 offset, size_t count, u8* to)>;

    // `pair` is a two-byte symbol that is common among one-byte ones, or empty.
    Scanner(std::shared_ptr<const Spelling> spelling, const std::string& pair, Output output,
            size_t longest_line);
    Scanner(const Scanner&) = delete;
    ~Scanner();

    // False if the shape is known already, or cannot be taken.
    bool learn(Layout layout);

    // Takes the lines that start in [begin, end). A line past the limit is declined, cut short.
    std::vector<std::shared_ptr<Piece>> scan(const Read& read, u64 begin, u64 end, Job& job);

    // The same, but hands each piece to `deliver`, in order and on the calling thread, while other
    // threads scan ahead. Stops before the first piece with a declined line, and returns where that
    // starts.
    u64 stream(const Read& read, u64 begin, u64 end, Job& job,
               const std::function<void(const std::shared_ptr<Piece>&)>& deliver);

private:
    class Worker;

    void make_room(size_t pieces, const Job& job);
    void scan_piece(int worker, const Read& read, u64 begin, u64 end, size_t index, Piece& piece);

    std::shared_ptr<const Spelling> spelling_, squeezed_spelling_;
    Squeeze squeeze_;
    Output output_;
    size_t longest_line_;
    std::unordered_map<std::string, Layout> layouts_;
    std::vector<std::unique_ptr<Worker>> workers_;
    std::vector<std::shared_ptr<Piece>> pieces_;  // kept for reuse: fresh memory costs page faults
};

}  // namespace hr
