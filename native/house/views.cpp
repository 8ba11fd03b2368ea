#include "house/views.hpp"

#include "index/multisets.hpp"

namespace hr::house {
namespace {

enum Place { OWN, BOARD, SEEN, DEAD };

void take(const Deck& deck, View& view, const u8* cards, int count, Place place) {
    for (int c = 0; c < count; c++) {
        require(view.left[cards[c]], "a card is not in the deck");
        view.left[cards[c]] = u8(view.left[cards[c]] - !deck.unlimited);
        if (place == BOARD) view.board[view.board_size++] = cards[c];
        if (place == SEEN) view.seen[view.seen_size++] = cards[c];
    }
    view.marks.add(deck.grid, cards, count, place);
}

}  // namespace

View::View(const Game& game, const Question& question) {
    const Deck& deck = game.player->deck();
    std::copy_n(deck.supply, 256, left);
    take(deck, *this, question.own.data(), int(question.own.size()), OWN);
    take(deck, *this, question.board.data(), int(question.board.size()), BOARD);
    take(deck, *this, question.seen.data(), int(question.seen.size()), SEEN);
    take(deck, *this, question.dead.data(), int(question.dead.size()), DEAD);
    symmetry = Symmetry(deck).without(~u32(0) << game.suits_swapped).keeping(marks);
}

LaterViews::LaterViews(const Deck& deck, const View& start, const Stage& stage)
    : deck_(deck),
      start_(start),
      board_(stage.board - start.board_size),
      seen_(stage.seen - start.seen_size),
      index_(deck.grid, start.left, deck.unlimited, start.symmetry, {board_, seen_}) {}

View LaterViews::view(u64 number) const {
    u8 cards[2 * MAX_ROW];
    index_.cards(number, cards);
    View view = start_;
    take(deck_, view, cards, board_, BOARD);
    take(deck_, view, cards + board_, seen_, SEEN);
    view.symmetry = start_.symmetry.keeping(view.marks);
    view.ways *= ways(number);
    view.number = number;
    return view;
}

void LaterViews::follow(const LaterViews& earlier) {
    earlier_ = &earlier.index_;
    each_choice(board_, earlier.board_, [&](const u8* of_board) {
        each_choice(seen_, earlier.seen_, [&](const u8* of_seen) {
            places_.insert(places_.end(), of_board, of_board + earlier.board_);
            for (int c = 0; c < earlier.seen_; c++) places_.push_back(u8(board_ + of_seen[c]));
            splits_++;
        });
    });
}

}  // namespace hr::house
