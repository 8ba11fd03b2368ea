#include "text/results.hpp"

namespace hr {

void Results::write(const EvenBlock& block, int first, int last, u64 line) {
    const Layout& layout = *block.layout;
    if (form_ == Form::TOTALS) return add_to_totals(block, first, last);
    if (form_ == Form::WINNERS && layout.hand_length && layout.size->halves == 1) {
        return copy_winners(block, first, last);
    }
    for (int row = first; row < last; row++) write(EvenBlock::ScoredLine{block, row}, line++);
}

// The commonest job of all: each winner is one copy of a fixed size.
void Results::copy_winners(const EvenBlock& block, int first, int last) {
    const Layout& layout = *block.layout;
    const int line_length = layout.even_length;
    const int length = layout.hand_length;
    int offset[WINNER_BITS + 1] = {};
    for (int hand = 0; hand < layout.hands(); hand++) {
        offset[hand] = layout.offsets[hand * layout.size->own];
    }
    u8* const start = out_->room(size_t(last - first) * size_t(line_length + layout.hands()));
    const auto copy_by = [=, leaders = block.leaders[0], text = block.line(0).begin](auto size) {
        u8* out = start;
        for (int row = first; row < last; row++) {
            const u8* line = text + row * line_length;
            u64 winners = leaders[row];
            do {
                std::memcpy(out, line + offset[lowest_bit(winners | u64(1) << WINNER_BITS)], size);
                out += length + 1;
                out[-1] = '\t';
            } while (winners &= winners - 1);
            out[-1] = '\n';
        }
        return out;
    };
    out_->cut_at(length <= 16 ? copy_by(std::integral_constant<size_t, 16>{})
                              : copy_by(std::integral_constant<size_t, 48>{}));
}

void Results::add_to_totals(const EvenBlock& block, int first, int last) {
    const Layout& layout = *block.layout;
    on_best_path([&] {
        for (int half = 0; half < layout.size->halves; half++) {
            const u32* leaders = block.leaders[half];
            for (int hand = 0; hand < layout.hands(); hand++) {
                const u32 bit = 1u << hand;
                u32 alone = 0;
                u32 among = 0;
                for (int row = first; row < last; row++) {
                    alone += leaders[row] == bit;
                    among += (leaders[row] & bit) != 0;
                }
                totals_[layout.seats[hand]][2 * half] += alone;
                totals_[layout.seats[hand]][2 * half + 1] += among - alone;
            }
        }
    });
    seats_seen_ = std::max(seats_seen_, layout.seat_count);
}

void Results::end_stretch() {
    if (!seats_seen_) return;
    u8* out = out_->room(WINNER_BITS * 4 * 21);
    for (int seat = 0; seat < seats_seen_; seat++) {
        for (u64& total : totals_[seat]) {
            out = put(put_number(out, total), " ");
            total = 0;
        }
    }
    out_->cut_at(out);
    seats_seen_ = 0;
}

}  // namespace hr
