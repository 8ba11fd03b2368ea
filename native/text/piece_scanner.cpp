#include "text/piece_scanner.hpp"

#include "text/search.hpp"

namespace hr {
namespace {

constexpr size_t LOOK_AHEAD = 256, LONG_STEP = 64 << 10;  // for the end of a piece's last line

size_t lines_in(Slice text) {
    return on_backend([&](auto backend) { return count_lines<backend()>(text); });
}

}  // namespace

PieceScanner::PieceScanner(const Lessons& lessons)
    : lessons_(lessons),
      lines_(lessons.layouts),
      rows_(*lessons.spelling, lessons.sizes, lessons.layouts),
      results_(lessons.form, lessons.wording) {}

void PieceScanner::load(const ReadInput& read, u64 begin, u64 end) {
    const u64 from = begin ? begin - 1 : 0;  // the byte before tells whether a line starts here
    const size_t own = size_t(end - from);
    input_.size = 0;
    input_.size = read(from, own + LOOK_AHEAD, input_.room(own + LOOK_AHEAD));
    size_t first = 0;
    if (begin) {
        const u8* text = input_.data();
        const u8* before = find_byte(text, text + std::min(own - 1, input_.size), '\n');
        first = before ? size_t(before + 1 - text) : input_.size;
    }
    for (size_t searched = std::min(own, input_.size) - 1; first < input_.size;) {
        if (const u8* last = find_byte(input_.data() + searched, input_.end(), '\n')) {
            input_.cut_at(last + 1);
            break;
        }
        searched = input_.size;
        if (searched <= own + lessons_.longest_line) {
            input_.size += read(from + searched, LONG_STEP, input_.room(LONG_STEP));
        }
        if (input_.size == searched) input_.cut_at(put(input_.room(1), "\n"));
    }
    loaded_ = slice(input_.data() + first, input_.end());
}

size_t PieceScanner::line_count() const { return lines_in(loaded_); }

void PieceScanner::scan(u64 first_line, Piece& piece) {
    piece_ = &piece;
    piece.output.size = 0;
    piece.declined.clear();
    piece.stretches.clear();
    stretch_ = {};
    declining_ = false;
    squeezed_ = false;
    squeezed_output_.size = 0;
    line_ = first_line;
    mixed_.clear();
    const Slice text = lessons_.table ? loaded_ : tidied_lines();
    spelling_ = (squeezed_ ? lessons_.squeezed_spelling : lessons_.spelling).get();
    results_.start(squeezed_ ? squeezed_output_ : piece.output);
    if (lessons_.table) {
        scan_rows();
    } else {
        scan_lines(text);
    }
    end_stretch();
}

// Comments and two-byte ranks make lines uneven, so both are taken out.
Slice PieceScanner::tidied_lines() {
    Slice text = loaded_;
    if (find_byte(text.begin, text.end(), '#')) {
        u8* out = uncommented_.room(text.size);
        const u8* end =
            on_backend([&](auto backend) { return drop_comments<backend()>(text, out); });
        text = slice(out, end);
    }
    squeezed_ = lessons_.squeeze.suits(text);
    if (!squeezed_) return text;
    u8* out = squeezed_input_.room(text.size);
    return slice(out, lessons_.squeeze.apply(text, out));
}

// After two lines of one layout it tries a run of even lines, and doubles the run while that works.
void PieceScanner::scan_lines(Slice text) {
    constexpr int FIRST_RUN = 32, POOR_RUN = 8, PAUSE = 256;
    int run = FIRST_RUN;
    int pause = 0;  // lines to take singly, after a poor run
    bool repeated = true;
    for (const u8* at = text.begin; at < text.end();) {
        if (pause) {
            pause--;
        } else if (repeated && last_layout_ && last_layout_->even_length) {
            const int length = last_layout_->even_length;
            const int wanted = int(std::min<ptrdiff_t>(run, (text.end() - at) / length));
            const int taken = take_even_lines(*last_layout_, at, wanted);
            at += taken * length;
            run = taken == run ? std::min(2 * run, BLOCK) : FIRST_RUN;
            if (taken && taken == wanted) continue;
            if (taken < POOR_RUN) pause = PAUSE;
        }
        if (mixed_.full()) write_mixed();
        const u8* end = find_byte(at, text.end(), '\n');
        const Slice line = slice(at, end + 1);
        const Layout* layout = lines_.read(*spelling_, slice(at, end));
        if (layout && layout->size) {
            lines_.add_deal(mixed_, line);
            repeated = layout == last_layout_;
            last_layout_ = layout;
        } else {
            mixed_.add(layout ? MixedBlock::Kind::BLANK : MixedBlock::Kind::DECLINED, line);
        }
        at = line.end();
    }
    write_mixed();
}

void PieceScanner::scan_rows() {
    rows_.start(*lessons_.table, loaded_, lessons_.longest_line, lessons_.form == Form::JSON);
    while (!rows_.done()) {
        rows_.fill(mixed_);
        write_mixed();
    }
}

int PieceScanner::take_even_lines(const Layout& layout, const u8* text, int most) {
    write_mixed();
    const int count = even_.take(layout, *spelling_, text, most);
    for (int row = 0; row < count;) {
        const int bad = even_.next_bad(row, count);
        const size_t good = size_t(bad - row);
        if (good) results_.write(even_, row, bad, accept(good, good));
        if (bad < count) decline(even_.line(bad));
        row = bad + 1;
    }
    return count;
}

void PieceScanner::write_mixed() {
    if (mixed_.empty()) return;
    mixed_.score();
    for (const MixedBlock::ScoredLine& deal : mixed_) {
        if (deal.kind == MixedBlock::Kind::DEAL) {
            results_.write(deal, accept(1, 1));
        } else if (deal.kind == MixedBlock::Kind::BLANK) {
            accept(1, 0);
        } else {
            decline(deal.line);
        }
    }
    mixed_.clear();
}

// Returns the first line's number: in the input for CSV and JSON, and otherwise in the stretch.
inline u64 PieceScanner::accept(size_t lines, size_t deals) {
    if (declining_) end_stretch();
    const u64 first = has_line_numbers(lessons_.form) ? line_ : stretch_.lines;
    line_ += lines;
    stretch_.lines += lines;
    stretch_.deals += deals;
    return first;
}

void PieceScanner::decline(Slice line) {
    declining_ = true;
    line_ += lines_in(line);
    if (squeezed_) {
        u8* out = restored_.room(2 * line.size);
        line = slice(out, lessons_.squeeze.undo(line, out));
    }
    piece_->declined.append(reinterpret_cast<const char*>(line.begin), line.size);
}

void PieceScanner::end_stretch() {
    results_.end_stretch();
    TextBuffer& output = piece_->output;
    if (squeezed_) {
        const Slice narrow{squeezed_output_.data(), squeezed_output_.size};
        output.cut_at(lessons_.squeeze.undo(narrow, output.room(2 * narrow.size)));
        squeezed_output_.size = 0;
    }
    stretch_.output_end = output.size;
    stretch_.declined_end = piece_->declined.size();
    piece_->stretches.push_back(stretch_);
    stretch_ = {};
    declining_ = false;
}

}  // namespace hr
