// Two known cards against any two, with no opposing hand dealt or scored.
//
// Ranks decide all but flushes. So on one board the opposing hands are a square of pairs of ranks,
// each with its number of ways, and the scores of that square are looked up by the board's ranks.
// Where the board lets a suit matter, a second square is looked up by its cards in that suit.
#pragma once
#include "walk/deal.hpp"
#include "walk/pick.hpp"

namespace hr {

class PairTables {
public:
    // Scores must go by parts, and no board may let two suits matter.
    static std::shared_ptr<PairTables> of(const Scorer& scorer);
    explicit PairTables(const Scorer& scorer);

    // Seat 0 holds two cards, and no card is dead. `pick` is of the rest of the board, if any.
    double strength(const Deal& deal, Pick* pick) const;
    // Starts to fetch what a row will need, if these cards, unchecked, are a whole board.
    void expect(const u8* board, size_t width) const;

private:
    static constexpr int RANKS = 16;
    using Lane = std::int16_t;
    struct alignas(32) Line {
        Lane of[RANKS];
    };

    // A square is a line for each first rank, and then its diagonal as one more.
    struct SuitSquares {
        const u16* by_set;
        std::vector<u32> start;  // by the board's set
        std::vector<Line> lines;
    };

    // What is known of a deal, with a bit for each rank in the sets.
    struct Known {
        Line left;
        u8 own_ranks[2];
        u8 shown_in[MAX_SUITS];
        u16 own_set[MAX_SUITS];
        u16 board_set[MAX_SUITS];
        u32 board;  // its ranks, as a place in `after_`, or among the squares once it is whole
        int suit_that_matters;  // or -1
    };

    // Keeps the order of scores, in the signed lanes that every processor compares.
    static Lane lane_of(Score score) { return Lane(score - 0x8000); }

    void link_boards();
    void fill_by_ranks(const Scorer& scorer);
    void fill_by_suit(SuitSquares& squares, int fewest);
    const Line* square_of(u32 board) const { return &by_ranks_[board * u32(deck_.ranks + 1)]; }
    void fetch(u32 board) const;
    SuitThresholds needs(const Deal& deal) const;
    Known known_in(const Deal& deal) const;
    void show(Known& known, u8 card) const;
    // Over ordered pairs of opposing cards: two for each that is beaten, and one for each tie.
    int points(const Known& known) const;
    int points_with_suit(const Known& known, const Line* plain, Lane mine) const;

    const Deck deck_;
    const int board_;
    int matters_at_[MAX_SUITS];  // cards of the suit on the board
    Line supply_ = {};
    u16 whole_set_[MAX_SUITS] = {};
    std::vector<u16> after_;  // by part of a board and a rank: the part with that rank added
    std::vector<Line> by_ranks_;
    std::shared_ptr<SuitSquares> by_suit_[MAX_SUITS];
};

}  // namespace hr
