// How lines fall into hands. A line's shape is its text with a mark in place of each card.
#pragma once
#include <unordered_map>

#include "text/deal_size.hpp"

namespace hr {

// The hands come first, all of one size, and then the board.
struct Layout {
    static constexpr int MAX_CARDS = 128;
    static constexpr size_t MAX_LINE = 2048;
    static constexpr int MAX_EVEN_LINE = 192;
    static constexpr char CARD_MARK = '\0';

    std::vector<std::string> gaps;  // before each card, and after the last
    std::vector<int> seats;         // of each hand
    int seat_count = 0;
    const DealSize* size = nullptr;  // none for a blank line

    int cards() const { return int(gaps.size()) - 1; }
    int hands() const { return int(seats.size()); }

    // Layouts::add works out the rest.
    std::string shape;
    bool verbatim = true;  // each hand is written just as it stands

    // A line is even if each card has the spelling's plain length. All such have the same columns.
    int even_length = 0;                       // or 0 where they cannot be read as columns
    int hand_length = 0;                       // or 0 unless all are verbatim and equally long
    std::vector<u16> offsets;                  // of each card
    std::vector<std::pair<u16, u8>> literals;  // each other byte, after its offset
};

class Layouts {
public:
    static constexpr size_t MOST = 8192;

    // False if the shape is known already, or is past a limit.
    bool add(Layout layout, int plain_length);

    const Layout* find(std::string_view shape) const {
        const auto found = by_shape_.find(shape);
        return found == by_shape_.end() ? nullptr : found->second.get();
    }

private:
    std::unordered_map<std::string_view, std::unique_ptr<Layout>> by_shape_;
};

}  // namespace hr
