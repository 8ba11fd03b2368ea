#include "text/scanner.hpp"

#include <thread>

namespace hr {
namespace {

// A piece and its output stay in the second cache, from the read to the result.
constexpr size_t PIECE = 192 << 10, WORDY_PIECE = 64 << 10;

void back_off(int& times) {
    if (times++ < 200) return std::this_thread::yield();
    std::this_thread::sleep_for(std::chrono::microseconds(200));
}

}  // namespace

Scanner::Scanner(std::shared_ptr<const Spelling> spelling, const std::string& pair, Form form,
                 size_t longest_line)
    : piece_size_(has_line_numbers(form) ? WORDY_PIECE : PIECE) {
    require(spelling && longest_line <= 1 << 28, "bad scanner");
    lessons_.spelling = spelling;
    lessons_.form = form;
    lessons_.longest_line = longest_line;
    if (pair.empty()) return;
    require(pair.size() == 2 && pair[0] != pair[1] && pair[0] > ' ' && pair[1] > ' ', "bad pair");
    Spelling::Entries entries = spelling->entries;
    for (auto& [text, card] : entries) {
        for (size_t at; (at = text.find(pair)) != std::string::npos;) {
            text.replace(at, 2, 1, char(Squeeze::STAND_IN));
        }
    }
    lessons_.squeezed_spelling = std::make_shared<Spelling>(std::move(entries), true);
    if (lessons_.squeezed_spelling->plain_length == spelling->plain_length) {
        lessons_.squeeze = {u8(pair[0]), u8(pair[1])};
    }
}

// Undoing the squeeze must change nothing in the output but its cards.
void Scanner::keep_stand_in_apart(Slice fixed_text) {
    if (find_byte(fixed_text.begin, fixed_text.end(), Squeeze::STAND_IN)) lessons_.squeeze = {};
}

void Scanner::set_wording(Wording wording) {
    keep_stand_in_apart(wording.head);
    lessons_.wording = std::move(wording);
}

void Scanner::set_table(TableColumns columns) {
    columns.check();
    lessons_.table = std::move(columns);
}

bool Scanner::learn_size(DealSize size) {
    require(size.own >= 1, "a hand has no cards");
    for (const Phrase& name : size.categories.all()) keep_stand_in_apart(name);
    return lessons_.sizes.add(std::move(size));
}

bool Scanner::learn_shape(std::vector<std::string> gaps, std::vector<int> seats, int seat_count,
                          int own) {
    require(own >= 0 && own <= MAX_ROW, "bad size");
    Layout layout;
    layout.gaps = std::move(gaps);
    layout.seats = std::move(seats);
    layout.seat_count = seat_count;
    layout.size = lessons_.sizes.find(own, layout.cards() - layout.hands() * own);
    return lessons_.layouts.add(std::move(layout), lessons_.spelling->plain_length);
}

// Returns the number of pieces.
size_t Scanner::start(const Input& input, const Job& job) {
    require(input.begin <= input.end && input.end < u64(1) << 62, "bad range");
    if (workers_.size() < size_t(job.threads)) workers_.resize(job.threads);
    numbered_pieces_ = 0;
    next_line_ = input.first_line;
    return size_t((input.end - input.begin + piece_size_ - 1) / piece_size_);
}

// A piece that Python still holds is left to it.
void Scanner::make_room(size_t pieces) {
    if (pieces_.size() < pieces) pieces_.resize(pieces);
    for (size_t i = 0; i < pieces; i++) {
        if (pieces_[i].use_count() != 1) pieces_[i] = std::make_shared<Piece>();
    }
}

// Returns the number of a piece's first line. Pieces are claimed in order, so the wait is short.
u64 Scanner::number_lines(size_t index, size_t lines, int worker, Job& job) {
    for (int pauses = 0; numbered_pieces_ != index; back_off(pauses)) job.report(worker, 0);
    const u64 first = next_line_;
    next_line_ += lines;
    numbered_pieces_++;
    return first;
}

void Scanner::scan_piece(const Input& input, size_t index, Piece& piece, int worker, Job& job) {
    if (!workers_[worker]) workers_[worker] = std::make_unique<PieceScanner>(lessons_);
    PieceScanner& scanner = *workers_[worker];
    const u64 begin = input.begin + index * piece_size_;
    scanner.load(input.read, begin, std::min<u64>(input.end, begin + piece_size_));
    const bool numbered = has_line_numbers(lessons_.form);
    scanner.scan(numbered ? number_lines(index, scanner.line_count(), worker, job) : 0, piece);
}

std::vector<std::shared_ptr<Piece>> Scanner::scan(const Input& input, Job& job) {
    const size_t count = start(input, job);
    require(input.end - input.begin <= u64(1) << 30, "too much at once");
    make_room(count);
    job.run(count, [&](int worker, size_t index) {
        scan_piece(input, index, *pieces_[index], worker, job);
        job.report(worker, 0);
    });
    return {pieces_.begin(), pieces_.begin() + ptrdiff_t(count)};
}

u64 Scanner::stream(const Input& input, Job& job, const Deliver& deliver) {
    const size_t count = start(input, job);
    // With wordy output, more threads would only wait for the one that writes, and hold memory.
    const size_t threads = size_t(std::min(job.threads, has_line_numbers(lessons_.form) ? 6 : 16));
    const size_t slots = 4 * threads - 3;
    make_room(slots);
    std::vector<std::atomic<bool>> ready(slots);
    std::atomic<size_t> claimed{0}, delivered{0};
    std::atomic<bool> finished{count == 0};

    const auto reached = [&](size_t pieces) {
        return std::min<u64>(input.end, input.begin + pieces * piece_size_);
    };
    const auto deliver_ready = [&] {
        while (!finished && ready[delivered % slots]) {
            const size_t slot = delivered % slots;
            std::shared_ptr<Piece>& piece = pieces_[slot];
            if (!piece->declined.empty()) {
                finished = true;
                return;
            }
            deliver(piece, reached(delivered + 1));
            if (piece.use_count() != 1) piece = std::make_shared<Piece>();
            ready[slot] = false;
            if (++delivered == count) finished = true;
        }
    };
    // No helper leaves its item until the end, so the calling thread always gets one.
    job.run(threads, [&](int worker, size_t) {
        for (int pauses = 0; !finished; job.report(worker, 0)) {
            size_t index = claimed;
            const bool has_slot = index < std::min(count, delivered + slots);
            if (has_slot && claimed.compare_exchange_strong(index, index + 1)) {
                scan_piece(input, index, *pieces_[index % slots], worker, job);
                ready[index % slots] = true;
                pauses = 0;
            } else {
                back_off(pauses);
            }
            if (!worker) deliver_ready();
        }
    });
    return reached(delivered);
}

}  // namespace hr
