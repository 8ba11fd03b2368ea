// The cards that lie face up, and the classes of those that come next.
#pragma once
#include "house/house.hpp"
#include "symmetry/deal_index.hpp"

namespace hr::house {

struct View {
    View(const Game& game, const Question& question);

    u8 board[MAX_ROW] = {};
    u8 seen[MAX_ROW] = {};  // the dealer's
    int board_size = 0;
    int seen_size = 0;
    u8 left[256];
    SuitMarks marks;
    Symmetry symmetry;  // the swaps that keep this view, and each view that it came from
    u64 ways = 1;       // the views that it stands for
    // Which class it is, in the first stage and in its own.
    u64 opening = 0;
    u64 number = 0;
};

// The views of a stage that can follow from one view, up to suits.
class LaterViews {
public:
    LaterViews(const Deck& deck, const View& start, const Stage& stage);

    u64 size() const { return index_.size(); }
    // How many of the new cards' deals a class has.
    u64 ways(u64 number) const { return index_.ways(number); }
    View view(u64 number) const;

    // Tells it which views come just before its own. They must have the same start.
    void follow(const LaterViews& earlier);
    // How many ways there are to say which of a view's new cards came earlier.
    size_t splits() const { return splits_; }
    // For each of those, calls visit(the earlier class, the renaming that leads to its view).
    template <class Visit>
    void each_earlier(const View& view, Visit&& visit) const {
        u8 all[2 * MAX_ROW];
        std::copy_n(view.board + start_.board_size, board_, all);
        std::copy_n(view.seen + start_.seen_size, seen_, all + board_);
        const u8* place = places_.data();
        for (size_t first = 0; first < splits_; first += DealIndex::AT_ONCE) {
            const int count = int(std::min<size_t>(DealIndex::AT_ONCE, splits_ - first));
            u8 cards[DealIndex::AT_ONCE * 2 * MAX_ROW];
            for (int c = 0; c < count * earlier_->width; c++) cards[c] = all[*place++];
            i64 numbers[DealIndex::AT_ONCE];
            Renaming renamings[DealIndex::AT_ONCE];
            earlier_->numbers(cards, count, numbers, renamings);
            for (int i = 0; i < count; i++) visit(u64(numbers[i]), renamings[i]);
        }
    }

private:
    const Deck& deck_;
    const View start_;
    const int board_;  // new cards
    const int seen_;
    const DealIndex index_;
    const DealIndex* earlier_ = nullptr;
    size_t splits_ = 0;
    std::vector<u8> places_;  // by split: where the earlier cards are among the new
};

}  // namespace hr::house
