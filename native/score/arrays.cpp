#include "score/arrays.hpp"

namespace hr {
namespace {

// Rows that lie end to end are narrowed to bytes as one run, which vectorises.
template <class T>
void read_as(const IntArray& array, const u8* first, int done, int count, Column* columns) {
    const T limit = sizeof(T) == 1 && array.is_signed ? 127 : 255;
    // In the other byte order, a small number has its one byte at the far end.
    const int shift = array.swapped ? 8 * (int(sizeof(T)) - 1) : 0;
    const auto card_at = [shift, other_bits = T(~(u64(limit) << shift))](const u8* at) {
        const T value = load<T>(at);
        return u8(u8(value >> shift) | (value & other_bits ? NO_CARD : 0));
    };
    const ptrdiff_t stride = array.row_stride, width = ptrdiff_t(array.width);
    if (count == BLOCK && !done && array.card_stride == sizeof(T) &&
        stride == width * array.card_stride) {
        u8 bytes[BLOCK * MAX_ROW + 16];
        on_best_path([=, &bytes] {
            for (ptrdiff_t i = 0; i < BLOCK * width; i++)
                bytes[i] = card_at(first + i * ptrdiff_t(sizeof(T)));
        });
        std::fill_n(bytes + BLOCK * width, 16, 0);
        return with_stages(
            [&](auto stages) { stages.to_columns(bytes, width, int(width), BLOCK, columns); });
    }
    for (ptrdiff_t c = 0; c < width; c++) {
        const u8* from = first + c * array.card_stride;
        u8* __restrict to = columns[c];
        for (int i = done; i < count; i++) to[i] = card_at(from + i * stride);
    }
}

// Rows of plain bytes, as far as vector loads stay inside the array. Returns how many it read.
int read_byte_rows(const IntArray& array, const u8* first, size_t rows_left, int count,
                   Column* columns) {
    const size_t spare_rows = size_t(16 / array.row_stride) + 1;
    if (rows_left <= spare_rows) return 0;
    const int whole = int(std::min(size_t(count), rows_left - spare_rows)) / LANES * LANES;
    with_stages([&](auto stages) {
        stages.to_columns(first, array.row_stride, int(array.width), whole, columns);
    });
    return whole;
}

Upcoming::Rows rows_from(const void* data, ptrdiff_t stride, size_t row) {
    return {reinterpret_cast<std::intptr_t>(data) + ptrdiff_t(row) * stride, stride};
}

void check_shapes(const Scorer& scorer, const IntArray& own, const IntArray& board) {
    require(own.width == size_t(scorer.own) && board.width == size_t(scorer.board),
            "wrong number of cards");
    require(!board.width || board.rows == own.rows, "a board is needed for each row");
}

// A byte for each seat of each deal. `mark_leaders` has a bit for each, so more seats than bits
// go in parts, each of which faces the best of all.
void flag_leaders(const ScoreColumn* scores, size_t seats, int count, u8* out) {
    constexpr size_t PART = WINNER_BITS - 1;
    ScoreColumn best = {};
    for (size_t seat = 0; seats > PART && seat < seats; seat++)
        for (int i = 0; i < count; i++) best[i] = std::max(best[i], scores[seat][i]);
    for (size_t first = 0; first < seats; first += PART) {
        const int part = int(std::min(PART, seats - first));
        const Score* columns[WINNER_BITS];
        for (int seat = 0; seat < part; seat++) columns[seat] = scores[first + size_t(seat)];
        columns[part] = best;
        u32 leaders[BLOCK];
        on_best_path([&] { mark_leaders(columns, part + (seats > PART), count, leaders); });
        for (int seat = 0; seat < part; seat++) {
            u8* __restrict to = out + first + size_t(seat);
            for (int i = 0; i < count; i++) to[size_t(i) * seats] = leaders[i] >> seat & 1;
        }
    }
}

}  // namespace

void IntArray::read(size_t first_row, int count, size_t seat, Column* columns) const {
    if (!width) return;
    const u8* first = data + ptrdiff_t(first_row) * row_stride + ptrdiff_t(seat) * seat_stride;
    int done = 0;
    if (item_size == 1 && !is_signed && card_stride == 1 && row_stride >= ptrdiff_t(width))
        done = read_byte_rows(*this, first, rows - first_row, count, columns);
    if (done == count) return;
    if (item_size == 1)
        read_as<u8>(*this, first, done, count, columns);
    else if (item_size == 2)
        read_as<u16>(*this, first, done, count, columns);
    else if (item_size == 4)
        read_as<u32>(*this, first, done, count, columns);
    else
        read_as<u64>(*this, first, done, count, columns);
}

i64 score_rows(const Scorer& scorer, const IntArray& own, const IntArray& board, void* out,
               int out_size, Job& job) {
    check_shapes(scorer, own, board);
    require(out_size == 4 || scorer.classes->top <= 0x7fff, "the scores do not fit");
    return first_bad_row(own.rows, scorer.cost(), job, [&](int, size_t first, int count) {
        alignas(32) Score scores[BLOCK];
        alignas(32) Column columns[MAX_ROW];
        own.read(first, count, 0, columns);
        board.read(first, count, 0, columns + scorer.own);
        const size_t next = first + BLOCK;
        const Upcoming upcoming{rows_from(own.data, own.row_stride, next),
                                rows_from(board.width ? board.data : out, board.row_stride, next),
                                rows_from(out, out_size, next)};
        Block block = Block::of(columns, scorer.width);
        block.upcoming = &upcoming;
        const bool valid = scorer.score_block(block, count, scores);
        if (!valid) return int(std::find(scores, scores + count, BAD_ROW) - scores);
        if (out_size == 4)
            std::copy_n(scores, count, static_cast<Score*>(out) + first);
        else
            on_best_path([&scores, count, to = static_cast<u16*>(out) + first] {
                for (int i = 0; i < count; i++) to[i] = u16(scores[i]);
            });
        return -1;
    });
}

ScoredDeals::ScoredDeals(const DealArrays& deals, const Scorer& high, const Scorer* low)
    : deals_(deals), high_(high), low_(low) {
    check_shapes(high, deals.hands, deals.boards);
    const size_t seats = deals.hands.seats;
    require(seats >= 1 && seats <= 1024, "bad number of seats");
    cards_.reset(new Column[seats * size_t(high.own) + size_t(high.board)]());
    scores_.reset(new ScoreColumn[low ? 2 * seats : seats]());
}

int ScoredDeals::read(size_t first, int count) {
    const size_t seats = deals_.hands.seats;
    const int own_cards = high_.own;
    const u8* const active = deals_.active;
    Column* board = cards_.get() + seats * own_cards;
    deals_.boards.read(first, count, 0, board);
    int bad = count;
    for (size_t seat = 0; seat < seats; seat++) {
        Column* own = cards_.get() + seat * own_cards;
        Score* high = scores_[seat];
        deals_.hands.read(first, count, seat, own);
        const bool valid = score_seat(high_, own, board, count, high);
        if (low_) score_seat(*low_, own, board, count, scores_[seats + seat]);
        for (int i = 0; active && i < count; i++) {
            const u8 out_of_play = active[(first + i) * seats + seat] ? 0 : NO_CARD;
            high[i] = out_of_play ? 0 : high[i];
            for (int c = 0; c < own_cards; c++) own[c][i] |= out_of_play;
        }
        if (!valid) bad = int(std::find(high, high + bad, BAD_ROW) - high);
    }
    if (deals_.one_deck && !high_.deck().unlimited) {
        const int columns = int(seats) * own_cards + high_.board;
        u8 repeated[BLOCK];
        find_repeats(cards_.get(), columns, count, repeated);
        for (int i = 0; i < bad; i++)
            if (repeated[i] && !one_deck_deals(high_.deck(), cards_.get(), columns, i)) return i;
    }
    return bad < count ? bad : -1;
}

i64 find_winners(const Scorer& scorer, const DealArrays& deals, u8* out, Job& job) {
    const size_t seats = deals.hands.seats;
    PerWorker<ScoredDeals> blocks(job);
    const auto flag_block = [&](int worker, size_t first, int count) {
        ScoredDeals& block = blocks.get(worker, deals, scorer);
        const int bad = block.read(first, count);
        flag_leaders(block.scores(), seats, count, out + first * seats);
        return bad;
    };
    return first_bad_row(deals.hands.rows, scorer.cost() * double(seats), job, flag_block);
}

}  // namespace hr
