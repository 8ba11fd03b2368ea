#include "text/layout.hpp"

#include <functional>

namespace hr {
namespace {

void check(const Layout& layout) {
    require(!layout.gaps.empty(), "a line has at least one gap");
    const std::vector<int>& seats = layout.seats;
    if (!layout.size) return require(!layout.cards() && seats.empty(), "the size is not known");
    require(!seats.empty() && seats[0] >= 0 && seats.back() < layout.seat_count, "bad seats");
    require(std::adjacent_find(seats.begin(), seats.end(), std::greater_equal<>()) == seats.end(),
            "bad seats");
    require(layout.cards() == layout.hands() * layout.size->own + layout.size->board,
            "the cards do not add up");
}

bool is_verbatim(const Layout& layout) {
    for (int card = 0; card < layout.hands() * layout.size->own; card++) {
        const std::string& gap = layout.gaps[card];
        if (card % layout.size->own && !gap.empty() && gap != " ") return false;
    }
    return true;
}

void find_columns(Layout& layout, int plain_length) {
    const int length = int(layout.shape.size()) + layout.cards() * (plain_length - 1) + 1;
    if (!plain_length || length > Layout::MAX_EVEN_LINE) return;
    layout.even_length = length;
    int at = 0;
    for (const char byte : layout.shape + '\n') {
        if (byte == Layout::CARD_MARK) {
            layout.offsets.push_back(u16(at));
            at += plain_length;
        } else {
            layout.literals.emplace_back(u16(at++), u8(byte));
        }
    }
    if (!layout.verbatim) return;
    const int own = layout.size->own;
    const auto length_of = [&](int hand) {
        return layout.offsets[hand * own + own - 1] + plain_length - layout.offsets[hand * own];
    };
    for (int hand = 1; hand < layout.hands(); hand++) {
        if (length_of(hand) != length_of(0)) return;
    }
    layout.hand_length = length_of(0);
}

}  // namespace

bool Layouts::add(Layout layout, int plain_length) {
    check(layout);
    if (layout.cards() > Layout::MAX_CARDS || layout.seat_count > WINNER_BITS) return false;
    for (const std::string& gap : layout.gaps) {
        if (gap.find_first_of({Layout::CARD_MARK, '\n'}) != std::string::npos) return false;
        layout.shape += gap + Layout::CARD_MARK;
    }
    layout.shape.pop_back();
    if (layout.shape.size() >= Layout::MAX_LINE || by_shape_.size() == MOST) return false;
    if (find(layout.shape)) return false;
    if (layout.size) {
        layout.verbatim = is_verbatim(layout);
        find_columns(layout, plain_length);
    }
    auto owned = std::make_unique<Layout>(std::move(layout));
    const std::string_view key = owned->shape;
    by_shape_.emplace(key, std::move(owned));
    return true;
}

}  // namespace hr
