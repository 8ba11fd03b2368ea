#include "text/scanner.hpp"

#include <charconv>
#include <thread>

#include "text/even_lines.hpp"

namespace hr {
namespace {

constexpr size_t MAX_LAYOUTS = 4096;
constexpr char CARD_MARK = '\0', FIELD_MARK = '\x1f';

const u8* line_end(const u8* text, const u8* end) {
    return static_cast<const u8*>(std::memchr(text, '\n', size_t(end - text)));
}

u8* write_number(u8* out, u64 number, char after) {
    char* text =
        std::to_chars(reinterpret_cast<char*>(out), reinterpret_cast<char*>(out) + 20, number).ptr;
    *text = after;
    return reinterpret_cast<u8*>(text + 1);
}

}  // namespace

u8* Bytes::room(size_t more) {
    if (size + more + Squeeze::PADDING > capacity_) {
        capacity_ = (size + more) * 3 / 2 + Squeeze::PADDING;
        std::unique_ptr<u8[]> larger(new u8[capacity_]);
        std::copy_n(data(), size, larger.get());
        bytes_ = std::move(larger);
    }
    return end();
}

// Gathers lines of one layout into a block, scores the block, and writes what was asked for.
class Scanner::Worker {
public:
    explicit Worker(const Scanner& scanner) : scanner_(scanner) {}

    void scan(const Read& read, u64 begin, u64 end, bool at_line_start, Piece& piece) {
        piece_ = &piece;
        piece.output.size = 0, piece.declined.clear(), piece.stretches.clear();
        const u8* text = read_lines(read, begin, end, at_line_start);
        const Squeeze& squeeze = scanner_.squeeze_;
        text_end_ = input_.end();
        if ((squeezed_ = squeeze.suits(text, size_t(text_end_ - text)))) {
            u8* narrow = narrow_input_.room(input_.size);
            text_end_ = squeeze.apply(text, size_t(text_end_ - text), narrow), text = narrow;
        }
        spelling_ = (squeezed_ ? scanner_.squeezed_spelling_ : scanner_.spelling_).get();
        out_ = squeezed_ ? &narrow_output_ : &piece.output;
        narrow_output_.size = 0, stretch_ = {}, declining_ = false, pending_ = 0,
        best_[0] = best_[1] = 1;
        std::memset(totals_, 0, sizeof totals_);
        take_lines(text);
        end_stretch();
    }

private:
    struct Span {
        u16 begin, end;
    };

    // Leaves the lines that start in [begin, end) in `input_`, the last with a line end.
    const u8* read_lines(const Read& read, u64 begin, u64 end, bool at_line_start) {
        const u64 from = at_line_start ? begin : begin - 1;
        const size_t own = size_t(end - from);
        input_.size = 0;
        input_.size = read(from, own + 256, input_.room(own + 256));
        size_t first = 0;
        if (!at_line_start) {
            const u8* before =
                line_end(input_.data(), input_.data() + std::min(own - 1, input_.size));
            first = before ? size_t(before + 1 - input_.data()) : input_.size;
        }
        if (first == input_.size) return input_.end();
        for (size_t searched = std::min(own, input_.size) - 1;;) {
            if (const u8* last = line_end(input_.data() + searched, input_.end())) {
                input_.cut_at(last + 1);
                break;
            }
            searched = input_.size;
            if (searched <= own + scanner_.longest_line_)
                input_.size += read(from + searched, PIECE, input_.room(PIECE));
            if (input_.size == searched) *input_.room(1) = '\n', input_.size++;
        }
        return input_.data() + first;
    }

    void take_lines(const u8* text) {
        int run = 32,
            wait = 0;  // how many even lines to try next, and how many to take singly first
        while (text < text_end_) {
            if (wait)
                wait--;
            else if (layout_ && layout_->even_length) {
                flush();
                const int length = layout_->even_length;
                const int wanted = int(std::min<ptrdiff_t>(run, (text_end_ - text) / length));
                pending_ = read_even_lines(*layout_, *spelling_, text, wanted, cards_);
                even_ = text, text += pending_ * length;
                const int taken = pending_;
                flush();
                run = taken == run ? std::min(2 * run, BLOCK) : 32;
                if (taken && taken == wanted) continue;
                wait = taken < 8 ? 64 : 0;
            }
            text = take_line(text);
        }
        flush();
    }

    // Finds the cards of one line, and so its shape.
    const u8* take_line(const u8* line) {
        const u8* end = line_end(line, text_end_);
        u8 cards[Layout::MAX_CARDS];
        Span spans[Layout::MAX_CARDS];
        char shape[Layout::MAX_LINE];
        size_t length = 0;
        int count = 0;
        const u8* p = line;
        if (size_t(end - line) < Layout::MAX_LINE)
            while (p < end && count < Layout::MAX_CARDS) {
                const int width = *p == ' ' ? 0 : spelling_->match(p, end, cards[count]);
                shape[length++] = width ? CARD_MARK : char(*p);
                if (width) spans[count++] = {u16(p - line), u16(p + width - line)};
                p += width ? width : 1;
            }
        const Layout* layout = nullptr;
        if (p == end) {
            if (shape_.compare(0, shape_.size(), shape, length) || !shape_layout_) {
                shape_.assign(shape, length);
                const auto found = scanner_.layouts_.find(shape_);
                shape_layout_ = found == scanner_.layouts_.end() ? nullptr : &found->second;
            }
            if (shape_layout_ && shape_layout_->cards() == count) layout = shape_layout_;
        }
        if (layout != layout_ || pending_ == BLOCK) flush();
        if (!layout)
            decline(line);
        else if (!count)
            accept(1, 0);
        else {
            layout_ = layout, even_ = nullptr, line_[pending_] = line;
            for (int c = 0; c < count; c++)
                cards_[c][pending_] = cards[c], spans_[pending_ * count + c] = spans[c];
            pending_++;
        }
        return end + 1;
    }

    void flush() {
        const int count = pending_;
        if (!count) return;
        pending_ = 0;
        const Layout& layout = *layout_;
        const int hands = int(layout.seats.size()), own = layout.high->own;
        bool valid = true;
        for (int half = 0; half < (layout.low ? 2 : 1); half++) {
            const Scorer& scorer = half ? *layout.low : *layout.high;
            for (int h = 0; h < hands; h++)
                valid &= score_seat(scorer, cards_ + h * own, cards_ + hands * own, count,
                                    scores_[half][h]);
            find_leaders(scores_[half], hands, count, leaders_[half]);
        }
        u8 doubtful[BLOCK];
        const bool across = layout.one_deck && hands > 1 && !layout.high->deck().unlimited;
        if (across && count > 4)
            find_repeats(cards_, layout.cards(), count, doubtful);
        else
            std::fill_n(doubtful, count, u8(across));
        int first = 0;
        if (!valid || std::memchr(doubtful, 1, size_t(count)))
            for (int i = 0; i < count; i++) {
                bool bad =
                    doubtful[i] && !one_deck_deals(layout.high->deck(), cards_, layout.cards(), i);
                for (int h = 0; h < hands; h++) bad |= scores_[0][h][i] == BAD_ROW;
                if (bad) write(first, i), decline(line_at(i)), first = i + 1;
            }
        write(first, count);
    }

    const u8* line_at(int i) const { return even_ ? even_ + i * layout_->even_length : line_[i]; }

    Span span_at(int i, int card) const {
        if (!even_) return spans_[i * layout_->cards() + card];
        return {layout_->offsets[card], u16(layout_->offsets[card] + spelling_->plain_length)};
    }

    void accept(size_t lines, size_t deals) {
        if (declining_) end_stretch();
        stretch_.lines += lines, stretch_.deals += deals;
    }

    void decline(const u8* line) {
        declining_ = true;
        const size_t length = size_t(line_end(line, text_end_) + 1 - line);
        std::string& declined = piece_->declined;
        if (!squeezed_) return void(declined.append(line, line + length));
        u8* restored = restored_.room(2 * length);
        declined.append(restored, scanner_.squeeze_.undo(line, length, restored));
    }

    void end_stretch() {
        if (scanner_.output_ == Output::TOTALS && stretch_.deals) write_totals();
        Bytes& output = piece_->output;
        if (squeezed_) {
            output.cut_at(scanner_.squeeze_.undo(narrow_output_.data(), narrow_output_.size,
                                                 output.room(2 * narrow_output_.size)));
            narrow_output_.size = 0;
        }
        stretch_.output_end = output.size, stretch_.declined_end = piece_->declined.size();
        piece_->stretches.push_back(stretch_);
        stretch_ = {}, declining_ = false;
    }

    void write(int first, int last) {
        if (first == last) return;
        accept(size_t(last - first), size_t(last - first));
        const Layout& layout = *layout_;
        if (scanner_.output_ == Output::TOTALS) return add_to_totals(first, last);
        if (scanner_.output_ == Output::WINNERS && even_ && layout.hand_length && !layout.low)
            return write_even_winners(first, last);
        for (int i = first; i < last; i++) {
            u8* out = out_->room(4 * Layout::MAX_LINE);
            if (scanner_.output_ == Output::WINNERS) {
                out = write_hands(out, i, leaders_[0][i]);
                if (layout.low && leaders_[1][i])
                    out = write_hands(std::copy_n(" | ", 3, out - 1), i, leaders_[1][i]);
            } else if (scanner_.output_ == Output::RECORDS || leads(i)) {
                out = write_record(out, i, stretch_.lines - size_t(last - i));
            } else
                continue;
            out[-1] = '\n';
            out_->cut_at(out);
        }
    }

    void write_even_winners(int first, int last) {
        const Layout& layout = *layout_;
        const int own = layout.high->own, hands = int(layout.seats.size()),
                  line_length = layout.even_length;
        const int length = layout.hand_length;
        int offset[MAX_SEATS + 1] = {};
        for (int h = 0; h < hands; h++) offset[h] = layout.offsets[h * own];
        u8* const start = out_->room(size_t(last - first) * size_t(line_length + hands));
        auto copy_by = [=, leaders = leaders_[0], text = even_](auto size) {
            u8* out = start;
            const u8* line = text + first * line_length;
            for (int i = first; i < last; i++, line += line_length) {
                u64 winners = leaders[i];
                do {  // who wins cannot be predicted, but ties are rare: no branch on the first
                    std::memcpy(out, line + offset[lowest_bit(winners | u64(1) << MAX_SEATS)],
                                size);
                    out += length + 1, out[-1] = '\t';
                } while (winners &= winners - 1);
                out[-1] = '\n';
            }
            return out;
        };
        out_->cut_at(length <= 16 ? copy_by(std::integral_constant<size_t, 16>{})
                                  : copy_by(std::integral_constant<size_t, 48>{}));
    }

    // Each hand as typed, followed by a tab.
    u8* write_hands(u8* out, int i, u32 hands) const {
        const u8* line = line_at(i);
        const int own = layout_->high->own;
        if (!hands) *out++ = '\t';
        for (; hands; hands &= hands - 1) {
            const int first = lowest_bit(hands) * own;
            if (layout_->verbatim)
                out = std::copy(line + span_at(i, first).begin,
                                line + span_at(i, first + own - 1).end, out);
            else
                for (int c = first; c < first + own; c++) {
                    if (c > first && !layout_->gaps[c].empty()) *out++ = ' ';
                    out = std::copy(line + span_at(i, c).begin, line + span_at(i, c).end, out);
                }
            *out++ = '\t';
        }
        return out;
    }

    bool leads(int i) {
        bool any = false;
        for (int half = 0; half < (layout_->low ? 2 : 1); half++)
            for (size_t h = 0; h < layout_->seats.size(); h++)
                if (scores_[half][h][i] >= best_[half])
                    best_[half] = scores_[half][h][i], any = true;
        return any;
    }

    // The line, then for each seat its score, low score and hand. An empty seat has three empty
    // fields.
    u8* write_record(u8* out, int i, size_t line) const {
        const Layout& layout = *layout_;
        out = write_number(out, line, FIELD_MARK);
        size_t h = 0;
        for (int seat = 0; seat < layout.seat_count; seat++) {
            if (h == layout.seats.size() || layout.seats[h] != seat) {
                out = std::fill_n(out, 3, u8(FIELD_MARK));
                continue;
            }
            out = write_number(out, u64(scores_[0][h][i]), FIELD_MARK);
            out = write_number(out, layout.low ? u64(scores_[1][h][i]) : 0, FIELD_MARK);
            out = write_hands(out, i, 1u << h++);
            out[-1] = FIELD_MARK;
        }
        return out;
    }

    void add_to_totals(int first, int last) {
        const Layout& layout = *layout_;
        on_best_path([&] {
            for (int half = 0; half < (layout.low ? 2 : 1); half++)
                for (size_t h = 0; h < layout.seats.size(); h++) {
                    const u32 bit = 1u << h, *leaders = leaders_[half];
                    u32 alone = 0, among = 0;
                    for (int i = first; i < last; i++)
                        alone += leaders[i] == bit, among += (leaders[i] & bit) != 0;
                    totals_[layout.seats[h]][2 * half] += alone,
                        totals_[layout.seats[h]][2 * half + 1] += among - alone;
                }
        });
        seats_seen_ = std::max(seats_seen_, layout.seat_count);
    }

    void write_totals() {
        u8* out = out_->room(MAX_SEATS * 4 * 21);
        for (int seat = 0; seat < seats_seen_; seat++)
            for (u64& total : totals_[seat]) out = write_number(out, total, ' '), total = 0;
        out_->cut_at(out);
        seats_seen_ = 0;
    }

    const Scanner& scanner_;
    Bytes input_, narrow_input_, narrow_output_, restored_, *out_ = nullptr;
    Piece* piece_ = nullptr;
    Piece::Stretch stretch_;
    const Spelling* spelling_ = nullptr;
    const u8* text_end_ = nullptr;
    bool squeezed_ = false, declining_ = false;
    std::string shape_;
    const Layout *shape_layout_ = nullptr, *layout_ = nullptr;
    Score best_[2] = {};
    u64 totals_[MAX_SEATS][4] = {};
    int seats_seen_ = 0;

    // The block being gathered: either even lines from `even_` on, or single lines with their
    // spans.
    int pending_ = 0;
    const u8 *even_ = nullptr, *line_[BLOCK];
    Span spans_[BLOCK * Layout::MAX_CARDS];
    alignas(32) Column cards_[Layout::MAX_CARDS] = {};
    alignas(32) ScoreColumn scores_[2][MAX_SEATS];
    alignas(32) u32 leaders_[2][BLOCK];
};

Scanner::Scanner(std::shared_ptr<const Spelling> spelling, const std::string& pair, Output output,
                 size_t longest_line)
    : spelling_(std::move(spelling)), output_(output), longest_line_(longest_line) {
    if (pair.empty()) return;
    require(pair.size() == 2 && pair[0] != pair[1] && pair[0] > ' ' && pair[1] > ' ', "bad pair");
    Spelling::Entries entries = spelling_->entries;
    for (auto& [text, card] : entries)
        for (size_t at; (at = text.find(pair)) != std::string::npos;)
            text.replace(at, 2, 1, char(Squeeze::STAND_IN));
    squeezed_spelling_ = std::make_shared<Spelling>(std::move(entries), true);
    if (squeezed_spelling_->plain_length == spelling_->plain_length)
        squeeze_ = {u8(pair[0]), u8(pair[1])};
}

Scanner::~Scanner() = default;

bool Scanner::learn(Layout layout) {
    require(!layout.gaps.empty(), "a line has at least one gap");
    const int cards = layout.cards(), hands = int(layout.seats.size());
    if (cards) {
        require(layout.high && hands && layout.high->own &&
                    cards == hands * layout.high->own + layout.high->board,
                "the cards do not add up");
        require(layout.seats[0] >= 0 && layout.seats.back() < layout.seat_count, "bad seats");
        require(std::adjacent_find(layout.seats.begin(), layout.seats.end(),
                                   std::greater_equal<>()) == layout.seats.end(),
                "bad seats");
    }
    if (cards > Layout::MAX_CARDS || layout.seat_count > MAX_SEATS ||
        layouts_.size() == MAX_LAYOUTS)
        return false;

    std::string shape;
    size_t at = 0;
    for (int c = 0; c <= cards; c++) {
        const std::string& gap = layout.gaps[c];
        if (at + gap.size() >= Layout::MAX_LINE ||
            gap.find_first_of({CARD_MARK, '\n'}) != std::string::npos)
            return false;
        for (const char byte : gap) layout.literals.emplace_back(u16(at++), u8(byte));
        shape += gap;
        if (c == cards) break;
        if (c % layout.high->own && c < hands * layout.high->own)
            layout.verbatim &= gap.empty() || gap == " ";
        shape += CARD_MARK;
        layout.offsets.push_back(u16(at));
        at += size_t(spelling_->plain_length);
    }
    layout.literals.emplace_back(u16(at++), u8('\n'));
    if (cards && spelling_->plain_length && at <= Layout::MAX_EVEN_LINE)
        layout.even_length = int(at);
    for (int h = 0; h < hands && layout.even_length && layout.verbatim; h++) {
        const int own = layout.high->own, length = layout.offsets[h * own + own - 1] +
                                                   spelling_->plain_length -
                                                   layout.offsets[h * own];
        layout.hand_length = h && length != layout.hand_length ? 0 : length;
    }
    return layouts_.emplace(std::move(shape), std::move(layout)).second;
}

// A piece that Python still holds is left to it.
void Scanner::make_room(size_t pieces, const Job& job) {
    if (pieces_.size() < pieces) pieces_.resize(pieces);
    for (size_t i = 0; i < pieces; i++)
        if (pieces_[i].use_count() != 1) pieces_[i] = std::make_shared<Piece>();
    if (workers_.size() < size_t(job.threads)) workers_.resize(job.threads);
}

void Scanner::scan_piece(int worker, const Read& read, u64 begin, u64 end, size_t index,
                         Piece& piece) {
    if (!workers_[worker]) workers_[worker] = std::make_unique<Worker>(*this);
    const u64 from = begin + index * PIECE;
    workers_[worker]->scan(read, from, std::min<u64>(end, from + PIECE), from == 0, piece);
}

std::vector<std::shared_ptr<Piece>> Scanner::scan(const Read& read, u64 begin, u64 end, Job& job) {
    require(begin <= end && end - begin <= u64(1) << 30, "too much at once");
    const size_t count = (end - begin + PIECE - 1) / PIECE;
    make_room(count, job);
    job.run(count, [&](int worker, size_t i) {
        scan_piece(worker, read, begin, end, i, *pieces_[i]), job.report(worker, 0);
    });
    return {pieces_.begin(), pieces_.begin() + ptrdiff_t(count)};
}

u64 Scanner::stream(const Read& read, u64 begin, u64 end, Job& job,
                    const std::function<void(const std::shared_ptr<Piece>&)>& deliver) {
    require(begin <= end, "bad range");
    const size_t count = (end - begin + PIECE - 1) / PIECE,
                 threads = std::min<size_t>(size_t(job.threads), 16), slots = 4 * threads - 3;
    make_room(slots, job);
    std::vector<std::atomic<bool>> ready(slots);
    std::atomic<size_t> claimed{0}, delivered{0};
    std::atomic<bool> finished{count == 0};
    auto deliver_ready = [&] {
        for (size_t slot; !finished && ready[slot = delivered % slots];) {
            std::shared_ptr<Piece>& piece = pieces_[slot];
            if (!piece->declined.empty()) return void(finished = true);
            deliver(piece);
            if (piece.use_count() != 1) piece = std::make_shared<Piece>();
            ready[slot] = false;
            if (++delivered == count) finished = true;
        }
    };
    // No helper leaves its item until the end, so the calling thread always gets one.
    job.run(threads, [&](int worker, size_t) {
        for (int idle = 0; !finished; job.report(worker, 0)) {
            size_t i = claimed;
            if (i < std::min(count, delivered + slots) &&
                claimed.compare_exchange_strong(i, i + 1)) {
                scan_piece(worker, read, begin, end, i, *pieces_[i % slots]);
                ready[i % slots] = true, idle = 0;
            } else if (idle < 200)
                idle++, std::this_thread::yield();
            else
                std::this_thread::sleep_for(std::chrono::microseconds(200));
            if (!worker) deliver_ready();
        }
    });
    return std::min<u64>(end, begin + delivered * PIECE);
}

}  // namespace hr
