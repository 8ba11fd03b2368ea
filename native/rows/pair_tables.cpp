#include "rows/pair_tables.hpp"

#include "equity/pot.hpp"
#include "index/multisets.hpp"
#include "simd/backend.hpp"

// A loop over one line must stay a loop, or the compiler will not make it one vector.
#ifdef HR_MSVC
#define HR_ONE_VECTOR
#else
#define HR_ONE_VECTOR _Pragma("GCC unroll 1")
#endif

namespace hr {
namespace {

constexpr int MOST_BOARD = 5;
// Boards wait in a queue while their squares are fetched.
constexpr int QUEUE = 16;

}  // namespace

std::shared_ptr<PairTables> PairTables::of(const Scorer& scorer) {
    const Plan& plan = scorer.plan;
    require(plan.listable && plan.index == Plan::Index::SUMS && scorer.own == 2 &&
                scorer.board >= 1 && scorer.board <= MOST_BOARD && scorer.deck().ranks <= RANKS,
            "not a plan for pair tables");
    require(scorer.method().by_parts(), "no hash was found for a listable plan");
    return std::make_shared<PairTables>(scorer);
}

PairTables::PairTables(const Scorer& scorer) : deck_(scorer.deck()), board_(scorer.board) {
    for (const u8 card : deck_.cards) {
        supply_.of[deck_.rank[card]]++;
        whole_set_[deck_.suit[card]] |= u16(1 << deck_.rank[card]);
    }
    link_boards();
    fill_by_ranks(scorer);
    std::fill_n(matters_at_, MAX_SUITS, SuitThresholds::NEVER);
    for (int suit = 0; suit < deck_.suits; suit++) {
        if (scorer.plan.seen_at[suit] > MAX_PLAYING) continue;
        matters_at_[suit] = scorer.plan.seen_at[suit] - 2;
        by_suit_[suit] = by_suit_[scorer.plan.looks[size_t(suit)].shares_with];
        if (by_suit_[suit]) continue;
        by_suit_[suit] = std::make_shared<SuitSquares>();
        by_suit_[suit]->by_set = scorer.method().by_parts()->suit_table(suit);
        fill_by_suit(*by_suit_[suit], matters_at_[suit]);
    }
}

void PairTables::link_boards() {
    const size_t ranks = size_t(deck_.ranks);
    u32 start = 0;
    for (int size = 0; size < board_; size++) {
        const u32 end = start + u32(multiset_span(ranks, size, false));
        const u32 next = size + 1 < board_ ? end : 0;
        after_.resize(end * RANKS);
        each_multiset(std::vector<int>(ranks, MOST_BOARD), size, [&](const u8* part) {
            u16* links = &after_[(start + multiset_number(part, size, false)) * RANKS];
            u8 longer[MAX_PLAYING] = {};
            std::copy_n(part, size, longer);
            for (size_t rank = 0; rank < ranks; rank++) {
                longer[size] = u8(rank);
                links[rank] = u16(next + multiset_number(longer, size + 1, false));
            }
        });
        start = end;
    }
}

void PairTables::fill_by_ranks(const Scorer& scorer) {
    const int ranks = deck_.ranks;
    const int cells = whole_vectors(ranks * RANKS);
    u8 example[RANKS];
    std::fill_n(example, RANKS, deck_.cards[0]);
    for (const u8 card : deck_.cards) example[deck_.rank[card]] = card;
    alignas(32) Column columns[2 + MOST_BOARD];
    alignas(32) Score scores[BLOCK];
    for (int cell = 0; cell < cells; cell++) {
        columns[0][cell] = example[cell / RANKS];
        columns[1][cell] = example[cell % RANKS];
    }
    const ScoresByParts& parts = *scorer.method().by_parts();
    by_ranks_.resize(multiset_span(size_t(ranks), board_, false) * size_t(ranks + 1));
    each_multiset({supply_.of, supply_.of + ranks}, board_, [&](const u8* board) {
        for (int c = 0; c < board_; c++)
            std::memset(columns[2 + c], example[board[c]], size_t(cells));
        parts.score_ranks(Block::of(columns, 2 + board_), cells, scores);
        Line* square = &by_ranks_[multiset_number(board, board_, false) * size_t(ranks + 1)];
        for (int a = 0; a < ranks; a++) {
            for (int b = 0; b < RANKS; b++) square[a].of[b] = lane_of(u16(scores[a * RANKS + b]));
            square[ranks].of[a] = square[a].of[a];
        }
    });
}

void PairTables::fill_by_suit(SuitSquares& squares, int fewest) {
    const int ranks = deck_.ranks;
    squares.start.resize(size_t(1) << ranks);
    for (u32 set = 0; set < squares.start.size(); set++) {
        if (count_bits(set) < fewest || count_bits(set) > board_) continue;
        squares.start[set] = u32(squares.lines.size());
        squares.lines.resize(squares.lines.size() + size_t(ranks + 1));
        Line* square = &squares.lines[squares.start[set]];
        for (int a = 0; a < ranks; a++) {
            for (int b = 0; b < ranks; b++)
                square[a].of[b] = lane_of(squares.by_set[set | 1u << a | 1u << b]);
            square[ranks].of[a] = square[a].of[a];
        }
    }
}

HR_INLINE void PairTables::fetch(u32 board) const {
    const Line* square = square_of(board);
    for (int line = 0; line <= deck_.ranks + 1; line += 2)
        prefetch(square, line * int(sizeof(Line)));
}

void PairTables::expect(const u8* cards, size_t width) const {
    if (width < size_t(board_)) return;
    u32 board = 0;
    for (int c = 0; c < board_; c++) board = after_[board * RANKS + deck_.rank[cards[c]]];
    fetch(board);
}

HR_INLINE void PairTables::show(Known& known, u8 card) const {
    const int rank = deck_.rank[card];
    const int suit = deck_.suit[card];
    known.left.of[rank]--;
    known.board = after_[known.board * RANKS + u32(rank)];
    known.board_set[suit] |= u16(1 << rank);
    if (++known.shown_in[suit] >= matters_at_[suit]) known.suit_that_matters = suit;
}

HR_INLINE PairTables::Known PairTables::known_in(const Deal& deal) const {
    Known known = {supply_, {}, {}, {}, {}, 0, -1};
    for (int c = 0; c < 2; c++) {
        const u8 card = deal.row[0][c];
        known.own_ranks[c] = deck_.rank[card];
        known.left.of[deck_.rank[card]]--;
        known.own_set[deck_.suit[card]] |= u16(1 << deck_.rank[card]);
    }
    for (int c = 0; c < deal.shown; c++) show(known, deal.row[0][2 + c]);
    return known;
}

HR_INLINE int PairTables::points(const Known& known) const {
    const int ranks = deck_.ranks;
    const Line* plain = square_of(known.board);
    const Lane mine = plain[known.own_ranks[0]].of[known.own_ranks[1]];
    if (known.suit_that_matters >= 0) return points_with_suit(known, plain, mine);
    Line sums = {};
    for (int a = 0; a < ranks; a++) {
        const Lane first = known.left.of[a];
        HR_ONE_VECTOR
        for (int b = 0; b < RANKS; b++)
            sums.of[b] += Lane(first * halves_won(mine, plain[a].of[b]));
    }
    // The diagonal takes out the pairs of a card with itself.
    u16 total = 0;
    HR_ONE_VECTOR
    for (int b = 0; b < RANKS; b++)
        total += u16(known.left.of[b] * (sums.of[b] - halves_won(mine, plain[ranks].of[b])));
    return total;
}

// An opposing hand has two cards of the suit, or one, or none. Each way has its own sums.
HR_INLINE int PairTables::points_with_suit(const Known& known, const Line* plain, Lane mine) const {
    static constexpr u16 BIT[RANKS] = {1,   2,   4,    8,    16,   32,   64,    128,
                                       256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    const int ranks = deck_.ranks;
    const int suit = known.suit_that_matters;
    const SuitSquares& squares = *by_suit_[suit];
    const u16 shown = known.board_set[suit];
    const u16 live = whole_set_[suit] & ~(shown | known.own_set[suit]);
    const Line* suited = &squares.lines[squares.start[shown]];
    const Lane of_board = lane_of(squares.by_set[shown]);
    mine = std::max(mine, lane_of(squares.by_set[shown | known.own_set[suit]]));
    const Lane cap = halves_won(mine, of_board);

    Line in_suit;
    Line off_suit;
    Line cap_with;  // what a hand can be worth at most, given its one card of the suit
    HR_ONE_VECTOR
    for (int b = 0; b < RANKS; b++) {
        in_suit.of[b] = (live & BIT[b]) != 0;
        off_suit.of[b] = Lane(known.left.of[b] - in_suit.of[b]);
        cap_with.of[b] = halves_won(mine, suited[ranks].of[b]);
    }
    Line two = {};
    Line one = {};
    Line none = {};
    for (int a = 0; a < ranks; a++) {
        const Lane first_in = in_suit.of[a];
        const Lane first_off = off_suit.of[a];
        HR_ONE_VECTOR
        for (int b = 0; b < RANKS; b++) {
            const Lane by_ranks = halves_won(mine, plain[a].of[b]);
            const Lane by_suit = halves_won(mine, suited[a].of[b]);
            const Lane by_card = cap_with.of[b];
            two.of[b] += Lane(first_in * std::min(by_ranks, by_suit));
            one.of[b] += Lane(first_off * std::min(by_ranks, by_card));
            none.of[b] += Lane(first_off * std::min(by_ranks, cap));
        }
    }
    u16 total = 0;
    HR_ONE_VECTOR
    for (int b = 0; b < RANKS; b++) {
        const Lane paired = halves_won(mine, plain[ranks].of[b]);
        const Lane by_card = cap_with.of[b];
        total += u16(in_suit.of[b] * (two.of[b] + 2 * one.of[b] - std::min(paired, by_card)));
        total += u16(off_suit.of[b] * (none.of[b] - std::min(paired, cap)));
    }
    return total;
}

SuitThresholds PairTables::needs(const Deal& deal) const {
    SuitThresholds needs;
    std::copy_n(matters_at_, MAX_SUITS, needs.of);
    for (int c = 0; c < deal.shown; c++) {
        int& need = needs.of[deck_.suit[deal.row[0][2 + c]]];
        need -= need > 0;
    }
    return needs;
}

double PairTables::strength(const Deal& deal, Pick* pick) const {
    const u64 unseen = deck_.cards.size() - 2 - size_t(board_);
    const u64 most_points = 2 * unseen * (unseen - 1);
    u64 won = 0;
    u64 boards = 0;
    if (!pick) {
        on_best_path([&] { won = u64(points(known_in(deal))); });
        return double(won) / double(most_points);
    }
    const Symmetry symmetry = pick->count > 1 ? deal.symmetry() : Symmetry();
    const Known before = known_in(deal);
    Known queue[QUEUE];
    u64 ways[QUEUE];
    int queued = 0;
    const auto flush = [&] {
        on_best_path([&] {
            for (int i = 0; i < queued; i++) won += ways[i] * u64(points(queue[i]));
        });
        queued = 0;
    };
    pick->each(needs(deal), symmetry, [&](const PickRun& run) {
        for (int i = 0; i < run.size; i++) {
            Known& known = queue[queued] = before;
            for (int c = 0; c + 1 < pick->count; c++) show(known, run.cards[c]);
            show(known, run.last[i]);
            fetch(known.board);
            boards += ways[queued] = run.ways[i];
            if (++queued == QUEUE) flush();
        }
    });
    flush();
    return double(won) / double(boards * most_points);
}

}  // namespace hr
