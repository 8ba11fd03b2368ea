// The one scanner, for lines and for rows of a table. It knows no line rules: Python reads the
// first line of each shape or size, and teaches it. Any other line is handed back, so that Python
// alone words every error. This part shares the input among threads, in pieces.
#pragma once
#include "core/job.hpp"
#include "text/piece_scanner.hpp"

namespace hr {

class Scanner {
public:
    // The lines that start in [begin, end), of which the first has the number `first_line`.
    struct Input {
        ReadInput read;
        u64 begin, end, first_line;
    };
    using Deliver = std::function<void(const std::shared_ptr<Piece>&, u64 reached)>;

    // `pair` is a two-byte symbol that is common among one-byte ones, or empty.
    Scanner(std::shared_ptr<const Spelling> spelling, const std::string& pair, Form form,
            size_t longest_line);
    Scanner(const Scanner&) = delete;

    void set_wording(Wording wording);
    void set_table(TableColumns columns);

    // Each returns false if it is known already, or cannot be taken.
    bool learn_size(DealSize size);
    bool learn_shape(std::vector<std::string> gaps, std::vector<int> seats, int seat_count,
                     int own);

    std::vector<std::shared_ptr<Piece>> scan(const Input& input, Job& job);

    // The same, but hands each piece to `deliver`, in order and on the calling thread, while other
    // threads scan ahead. Stops before the first piece with a declined line, and returns its start.
    u64 stream(const Input& input, Job& job, const Deliver& deliver);

private:
    size_t start(const Input& input, const Job& job);
    void make_room(size_t pieces);
    void scan_piece(const Input& input, size_t index, Piece& piece, int worker, Job& job);
    u64 number_lines(size_t index, size_t lines, int worker, Job& job);
    void keep_stand_in_apart(Slice fixed_text);

    Lessons lessons_;
    size_t piece_size_ = 0;
    std::vector<std::unique_ptr<PieceScanner>> workers_;
    std::vector<std::shared_ptr<Piece>> pieces_;  // kept for reuse: fresh memory costs page faults

    // Each piece adds its lines in turn, before it is scanned.
    std::atomic<size_t> numbered_pieces_{0};
    u64 next_line_ = 0;
};

}  // namespace hr
