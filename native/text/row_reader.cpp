#include "text/row_reader.hpp"

#include "text/kept_cells.hpp"

namespace hr {
namespace {

constexpr size_t LONGEST_CELL = 160;  // of cards
constexpr size_t MOST_KEPT = MixedBlock::MOST_TEXT / 2;

bool says_nothing(Slice cell) {
    return std::all_of(cell.begin, cell.end(), [](u8 byte) { return byte == ' ' || byte == '-'; });
}

}  // namespace

void RowReader::start(const TableColumns& columns, Slice rows, size_t longest_row,
                      bool keeps_json) {
    columns_ = &columns;
    keeps_json_ = keeps_json;
    after_deal_ = false;
    splitter_.start(rows, columns.delimiter, columns.width, longest_row);
    cells_ = splitter_.cells();
    usual_own_ = 0;
    hand_columns_.clear();
    for (const auto& seat : columns.seats) {
        if (seat.size() == 1) hand_columns_.push_back(seat[0]);
    }
    if (hand_columns_.size() < columns.seats.size()) hand_columns_.clear();
}

// Cards with at most a space between them, so that the cell is the hand as it must be written.
HR_INLINE int RowReader::read_spaced(Slice cell, u8* cards) const {
    if (const int count = spelling_.read_even_hand(cell.begin, cell.size, cards)) return count;
    const u8* const end = cell.end();
    const u8* at = cell.begin;
    for (int count = 0; count < MAX_ROW;) {
        const int width = spelling_.match(at, end, cards[count++]);
        if (!width) break;
        at += width;
        if (at == end) return count;
        if (*at == ' ') {
            at++;
        } else if (!spelling_.run_together()) {
            break;
        }
    }
    return NOT_CARDS;
}

// Up to `most` cards among any marks. It writes each as typed, with a space where they were apart.
int RowReader::read_any(Slice cell, u8* cards, int most, u8*& typed) const {
    if (cell.size > LONGEST_CELL) return NOT_CARDS;
    int count = 0;
    bool apart = false;
    for (const u8* at = cell.begin; at < cell.end();) {
        u8 card = 0;
        if (const int width = spelling_.match(at, cell.end(), card)) {
            if (count == most || (count && !apart && !spelling_.run_together())) return NOT_CARDS;
            if (count && apart) *typed++ = ' ';
            typed = put(typed, Slice{at, size_t(width)});
            cards[count++] = card;
            at += width;
            apart = false;
            continue;
        }
        const std::string_view rest(reinterpret_cast<const char*>(at), size_t(cell.end() - at));
        const auto& marks = columns_->marks;
        const auto mark = std::find_if(marks.begin(), marks.end(), [&](const std::string& text) {
            return text[0] == rest[0] && rest.substr(0, text.size()) == text;
        });
        if (mark == marks.end()) return NOT_CARDS;
        at += mark->size();
        apart = true;
    }
    return count;
}

HR_INLINE int RowReader::read_seat(size_t seat, u8* cards, Slice& typed, u8*& scratch) const {
    const std::vector<size_t>& columns = columns_->seats[seat];
    if (columns.size() == 1) {
        typed = cells_[columns[0]];
        const int count = read_spaced(typed, cards);
        if (count != NOT_CARDS) return count;
    }
    const u8* const start = scratch;
    int count = 0;
    for (const size_t column : columns) {
        *scratch = ' ';
        u8* out = scratch + (count > 0);
        const int more = read_any(cells_[column], cards + count, MAX_ROW - count, out);
        if (more == NOT_CARDS) return NOT_CARDS;
        if (more) scratch = out;
        count += more;
    }
    typed = slice(start, scratch);
    return count;
}

HR_INLINE int RowReader::read_board(u8* cards) const {
    int count = 0;
    bool ended = false;
    for (const TableColumns::Street& street : columns_->board) {
        const Slice cell = cells_[street.column];
        int more = cell.size ? read_spaced(cell, cards + count) : 0;
        if (more == NOT_CARDS) {
            u8 unused[LONGEST_CELL + TEXT_PADDING];
            u8* out = unused;
            more = read_any(cell, cards + count, MAX_ROW, out);
        }
        count += more;
        const bool misfits = ended | ((street.cards != 0) & (more != street.cards));
        if ((count > MAX_ROW) | ((more != 0) & misfits)) return NOT_CARDS;
        ended |= !more;
    }
    return count;
}

HR_INLINE bool RowReader::holds_stray_hand(int own) const {
    for (const size_t column : columns_->watched) {
        const Slice cell = cells_[column];
        if (cell.size < size_t(2 * own)) continue;
        u8 cards[MAX_ROW];
        u8 unused[LONGEST_CELL + TEXT_PADDING];
        u8* out = unused;
        const u8 first = cell.begin[0];
        const bool is_alphanumeric = u8((first | 32) - 'a') < 26 || u8(first - '0') < 10;
        if (is_alphanumeric && !spelling_.may_start(first)) continue;
        if (read_any(cell, cards, MAX_ROW, out) == own) return true;
    }
    return false;
}

// After anything but a deal, it may lie within a quoted cell. And a quote in it may hide cards.
bool RowReader::add_blank(MixedBlock& block, Slice row) const {
    if (!after_deal_ || find_byte(row.begin, row.end(), '"')) return false;
    block.add(Kind::BLANK, row);
    return true;
}

// How many streets were dealt cannot be predicted, so cards are read whether they are there or not.
HR_INLINE RowReader::Packed RowReader::read_usual_board() const {
    const auto card_at = spelling_.by_two_bytes();
    Packed board;
    bool wrong = false;
    bool ended = false;
    for (const TableColumns::Street& street : columns_->board) {
        const Slice cell = cells_[street.column];
        if (street.cards == 1) {
            const u8 card = card_at(cell.begin);
            const bool present = cell.size != 0;
            wrong |= present & (ended | (cell.size != 2) | (card == NO_CARD));
            board.add(card, present);
            ended |= !present;
            continue;
        }
        const bool spaced = (cell.size <= 2) | (cell.begin[2] == ' ');
        const size_t step = 2 + spaced;
        const size_t most = street.cards ? size_t(street.cards) : 5;
        const size_t span = cell.size ? cell.size + spaced : 0;
        const int before = board.count;
        for (size_t c = 0; c < most; c++) {
            const bool present = c * step < span;
            const u8* text = cell.begin + c * step;
            const u8 card = card_at(text);
            wrong |= present & ((card == NO_CARD) | (c && (spaced & (text[-1] != ' '))));
            board.add(card, present);
        }
        const int more = board.count - before;
        wrong |= (size_t(more) * step != span) | (!spaced & !spelling_.run_together());
        wrong |= (more != 0) & (ended | ((street.cards != 0) & (more != street.cards)));
        ended |= !more;
    }
    if (!wrong) return board;
    u8 cards[2 * MAX_ROW];
    const int count = read_board(cards);
    board = {};
    for (int c = 0; c < count && count <= Packed::MOST; c++) board.add(cards[c]);
    board.count = count;
    return board;
}

// A row with hands like the last, and with no card twice. For any other it adds nothing.
template <int OWN>
HR_INLINE bool RowReader::add_usual(MixedBlock& block, Slice row, Slice kept) const {
    const Packed board = read_usual_board();
    const DealSize* const size = sizes_.find(OWN, board.count);
    if (!size || board.count > Packed::MOST) return false;
    const Slice* const cells = cells_;
    const size_t* const columns = hand_columns_.data();
    const int seats = int(hand_columns_.size());
    u32 filled = 0;
    for (int seat = 0; seat < seats; seat++) {
        const Slice cell = cells[columns[seat]];
        filled |= u32(cell.size > (cell.begin[0] == '-')) << seat;
    }
    const auto card_at = spelling_.by_two_bytes();
    const int step = usual_step_;
    const size_t length = size_t(OWN * step - step + 2);
    MixedBlock::Hand* const hands = block.next_hands();
    u8* out = block.next_rows(*size);
    Packed hand = board;
    int hand_count = 0;
    for (; filled; filled &= filled - 1) {
        const int seat = lowest_bit(filled);
        const Slice cell = cells[columns[seat]];
        u8 cards[MAX_ROW];
        bool wrong = cell.size != length;
        for (int c = 0; c < OWN; c++) {
            const u8* text = cell.begin + c * step;
            cards[c] = card_at(text);
            wrong |= (cards[c] == NO_CARD) | (c && ((step == 3) & (text[-1] != ' ')));
        }
        if (wrong && (cell.size > 64 || read_spaced(cell, cards) != OWN)) return false;
        for (int c = 0; c < OWN; c++) {
            hand.add(cards[c]);
            out[c] = cards[c];
        }
        std::memcpy(out + OWN, &board.cards, sizeof board.cards);
        out += OWN + board.count;
        hands[hand_count++] = {cell, seat};
    }
    if (!hand_count || (hand.twice && size->shares_a_deck) || holds_stray_hand(OWN)) return false;
    block.add_written_deal(row, *size, hand_count, seats, kept);
    return true;
}

bool RowReader::add_seats(MixedBlock& block, Slice row, Slice kept) {
    const auto& seats = columns_->seats;
    if (seats.size() > WINNER_BITS) return false;
    // Which seats are filled cannot be predicted, so they are found with no branch for each.
    u32 filled = 0;
    for (size_t seat = 0; seat < seats.size(); seat++) {
        filled |= (u32(cells_[seats[seat][0]].size != 0) | u32(seats[seat].size() > 1)) << seat;
    }
    u8 cards[(WINNER_BITS + 2) * MAX_ROW + 16];
    MixedBlock::Hand* const hands = block.next_hands();
    u8* scratch = block.scratch;
    int hand_count = 0;
    int own = 0;
    size_t typed_size = 0;
    for (; filled; filled &= filled - 1) {
        MixedBlock::Hand& hand = hands[hand_count];
        hand.seat = lowest_bit(filled);
        const int count =
            read_seat(size_t(hand.seat), cards + hand_count * own, hand.text, scratch);
        if (!count) continue;
        if (count == NOT_CARDS || (own && count != own)) return false;
        typed_size += hand.text.size;
        if (typed_size > Layout::MAX_LINE) return false;
        own = count;
        hand_count++;
    }
    const int board = read_board(cards + hand_count * own);
    if (!hand_count && !board) return add_blank(block, row);
    const DealSize* size = sizes_.find(own, board);
    if (!size || holds_stray_hand(own)) return false;
    block.scratch = scratch;
    block.add_deal(row, *size, cards, hand_count, int(seats.size()), kept);
    const size_t length = hands[0].text.size;
    const bool spaced = length == size_t(3 * own - 1);
    const bool joined = length == size_t(2 * own) && spelling_.run_together();
    if ((spaced || joined) && own <= MAX_PLAYING && !hand_columns_.empty()) {
        usual_own_ = own;
        usual_step_ = spaced ? 3 : 2;
    }
    after_deal_ = true;
    return true;
}

bool RowReader::add_as_line(MixedBlock& block, Slice row, Slice kept) {
    const u8* const start = block.scratch;
    u8* out = block.scratch;
    const auto join = [&](size_t column, u8 ending) {
        Slice cell = cells_[column];
        while (cell.size && *cell.begin == ' ') cell = slice(cell.begin + 1, cell.end());
        if (size_t(out - start) + cell.size >= Layout::MAX_LINE) return false;
        out = put(out, cell);
        *out++ = ending;
        return true;
    };
    for (const size_t column : columns_->seats[0]) {
        if (!join(column, ' ')) return false;
    }
    out[-1] = TableColumns::BOARD_MARK;
    for (const TableColumns::Street& street : columns_->board) {
        if (!join(street.column, TableColumns::STREET_MARK)) return false;
    }
    const Layout* layout = lines_.read(spelling_, slice(start, out - 1));
    if (!layout) return false;
    if (!layout->size) return add_blank(block, row);
    if (holds_stray_hand(layout->size->own)) return false;
    block.scratch = out;
    lines_.add_deal(block, row, kept);
    after_deal_ = true;
    return true;
}

HR_INLINE bool RowReader::put_kept(u8*& out, Slice row) const {
    const u8* const start = out;
    for (const TableColumns::Kept& kept : columns_->kept) {
        const Slice cell = cells_[kept.column];
        if (size_t(out - start) + kept.label.size() + 2 * cell.size + 3 > MOST_KEPT) return false;
        u8* const value = put(out, kept.label);
        u8* const end = (keeps_json_ ? put_json_string : put_csv_cell)(value, cell, row);
        if (!end) return false;
        out = end;
    }
    return true;
}

HR_INLINE bool RowReader::add_row(MixedBlock& block, Slice row) {
    for (const size_t column : columns_->blank) {
        if (!says_nothing(cells_[column])) return false;
    }
    const u8* const start = block.scratch;
    if (!put_kept(block.scratch, row)) return false;
    const Slice kept = slice(start, block.scratch);
    const auto as_usual = [&](auto own) { return add_usual<own()>(block, row, kept); };
    if (usual_own_ && with_constant<1, MAX_PLAYING>(usual_own_, as_usual)) {
        after_deal_ = true;
        return true;
    }
    return columns_->seats.size() > 1 ? add_seats(block, row, kept) : add_as_line(block, row, kept);
}

void RowReader::fill(MixedBlock& block) {
    while (!done() && !block.full()) {
        const u8* const begin = splitter_.next_row();
        const bool plain = splitter_.split_row();
        const Slice row = slice(begin, splitter_.next_row());
        if (plain && add_row(block, row)) continue;
        block.add(Kind::DECLINED, row);
        after_deal_ = false;
    }
}

}  // namespace hr
