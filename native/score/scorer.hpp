// The one block scorer: rows of card numbers in, scores out, every row checked.
#pragma once
#include "score/classes.hpp"
#include "score/rank_hash.hpp"

namespace hr {

// Card `c` of row `i` is column[c][i * stride].
struct Block {
    const u8* column[MAX_ROW];
    ptrdiff_t stride = 1;
    // Set where the rows lie one after another, to the end of what may be read.
    const u8* rows_end = nullptr;

    HR_INLINE void copy_row(int i, int width, u8* row) const {
        for (int c = 0; c < width; c++) row[c] = column[c][i * stride];
    }
};

using Column = u8[BLOCK];

// Scores rows of `own` cards followed by `board` cards, as the best of the subsets that Python
// lists. The faster methods are tables derived from that definition.
class Scorer {
public:
    enum class Method { SUBSETS, SUMS, PAIRS };

    // `use_own` is how many own cards every subset takes, or -1 where all subsets of the row are
    // listed. `suits_only_help` is Python's proof that a hand of one suit is never worse than its
    // ranks alone.
    Scorer(std::shared_ptr<const Classes> classes, int own, int board, std::vector<u8> subsets,
           int use_own, bool suits_only_help);

    const std::shared_ptr<const Classes> classes;
    const int own, board, width, use_own;

    const Deck& deck() const { return classes->deck(); }
    Method method() const { return method_; }
    // Roughly in nanoseconds, for judging work before doing it.
    double cost() const;

    // Up to BLOCK rows. A row that the deck cannot deal gets BAD_ROW, and makes the result false.
    bool score_block(const Block& block, int count, Score* out) const;
    Score score_row(const u8* row) const;
    Score score_valid_row(const u8* row) const;

    // For a walker that keeps its own sums: the score is the larger of hash.find(sum of rank_sum)
    // and by_suit[a suit's set of ranks].
    bool walks_by_sums() const {
        return method_ == Method::SUMS && !deck().wild_supply &&
               (by_mask_ || !classes->classifier.suited);
    }
    RankHash::View hash() const { return hash_.view(); }
    u64 rank_sum(int rank) const { return hash_.spread(rank); }
    u64 suit_bit(u8 card) const { return suit_bit_[card]; }
    const u16* by_suit() const { return by_suit_.data(); }

private:
    friend struct VectorScorer;

    // What 32 rows at a time need, where the card numbers allow it.
    struct Shuffles {
        bool usable = false, wilds = false;
        int shift = 0;
        u8 lowest = 0, highest = 0;
        alignas(16) u8 weight[4][16] = {};
        alignas(16) u8 wild[16] = {};
    };
    static constexpr u64 FOREIGN = u64(1) << 63;
    static constexpr u64 SUIT_ONES = 0x0800080008000800, SUIT_SEEN = SUIT_ONES * 16,
                         SUIT_COUNTS = SUIT_ONES * 31;
    static u64 seen_at(int count) { return count ? SUIT_ONES * u64(16 - count) : 0; }

    int kind_of(u8 card) const { return deck().wild[card] ? deck().ranks : deck().rank[card]; }
    std::vector<RankHash::Entry> rank_multisets(int cards) const;
    bool build_sums();
    bool build_pairs();
    void build_by_suit();
    void build_card_keys();
    void build_shuffles();

    Score best_subset(const u8* row) const;
    Score with_suits(const u8* row, int cards, Score by_ranks) const;
    template <bool CHECKED>
    Score any_row(const u8* row) const;
    Score pairs_with_suits(const u8* row, int suit, Score by_ranks) const;
    template <int N, bool CHECKED>
    Score sum_row(const u8* row) const;
    template <int OWN, int BOARD, bool CHECKED>
    Score pair_row(const u8* row) const;
    template <int OWN, int BOARD>
    bool pair_block(const Block& block, int count, Score* out) const;
    template <int N>
    bool sum_block(const Block& block, int first, int count, Score* out) const;

    std::vector<u8> subsets_;
    Method method_ = Method::SUBSETS;
    bool by_mask_, by_suit_has_wilds_ = false;
    u64 kind_key_[RankHash::KINDS] = {};
    int kind_supply_[RankHash::KINDS] = {};
    u64 sum_of_[256] = {};    // the hash lanes, with a counter for each suit above them
    u64 bit_of_[256] = {};    // for finding repeats; FOREIGN for a number outside the deck
    u64 suit_bit_[256] = {};  // 16 bits of ranks for each suit
    u64 bias_ = 0, board_bias_ = 0;
    RankHash hash_;
    std::vector<u16> by_suit_{0};  // [wild cards << ranks | a suit's set of ranks]
    std::vector<u16> by_pair_;     // [board's ranks * pair_count_ + own pair]
    u16 pair_of_[MAX_RANKS][MAX_RANKS] = {};
    size_t pair_count_ = 0;
    Shuffles shuffles_;
};

// The scorers of one game for one number of own and board cards.
struct Scorers {
    std::shared_ptr<const Scorer> high, low;

    Scorers(std::shared_ptr<const Scorer> high_half, std::shared_ptr<const Scorer> low_half)
        : high(std::move(high_half)), low(std::move(low_half)) {
        require(bool(high), "a scorer is needed");
        require(!low || (low->own == high->own && low->board == high->board),
                "the halves differ in size");
    }
};

}  // namespace hr
