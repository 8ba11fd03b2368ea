// A block of lines of any layouts, in order. Their hands are pooled by size, so that the scorer
// gets full blocks however much one line differs from the next.
#pragma once
#include "text/layout.hpp"

namespace hr {

class MixedBlock {
    static constexpr int MOST_HANDS = 2 * BLOCK;

    // Rows of own and board cards, one after another.
    struct Pool {
        const DealSize* size = nullptr;
        int rows = 0;
        u8 cards[MOST_HANDS * MAX_ROW + TEXT_PADDING] = {};
        Score scores[2][MOST_HANDS];
    };

public:
    static constexpr size_t MOST_TEXT = 16 << 10;  // that one line may put in `scratch`

    struct Hand {
        Slice text;
        int seat;
    };

    enum class Kind : u8 { DEAL, BLANK, DECLINED };

    // One line. Once scored, it has the same face as EvenBlock::ScoredLine.
    struct ScoredLine {
        Kind kind;
        Slice line, kept;
        const Pool* pool;
        const Hand* hand_list;
        int first_row, hand_count, seats;
        u32 leading[2];

        const DealSize& size() const { return *pool->size; }
        int hands() const { return hand_count; }
        int seat(int hand) const { return hand_list[hand].seat; }
        int seat_count() const { return seats; }
        Score score(int half, int hand) const { return pool->scores[half][first_row + hand]; }
        u32 leaders(int half) const { return leading[half]; }
        u8* put_hand(u8* out, int hand) const { return put(out, hand_list[hand].text); }
        u8* put_kept(u8* out) const { return kept.size ? put(out, kept) : out; }
        size_t kept_size() const { return kept.size; }
    };

    const ScoredLine* begin() const { return deals_; }
    const ScoredLine* end() const { return deals_ + count_; }
    bool empty() const { return !count_; }
    bool full() const {
        return count_ == BLOCK || hand_count_ > MOST_HANDS - WINNER_BITS ||
               scratch > scratch_space_ + 3 * MOST_TEXT;
    }

    // A reader fills these in, and then calls `add_deal`.
    Hand* next_hands() { return hands_ + hand_count_; }
    u8* scratch = scratch_space_;  // for text that is not in the input as it must be written

    void add(Kind kind, Slice line) {
        deals_[count_].kind = kind;
        deals_[count_++].line = line;
    }

    // `cards` has each hand in turn, then the board, and then 16 bytes of anything.
    HR_INLINE void add_deal(Slice line, const DealSize& size, const u8* cards, int hands,
                            int seat_count, Slice kept = {}) {
        const int own = size.own;
        const int width = own + size.board;
        const int all_cards = hands * own + size.board;
        if (size.shares_a_deck && may_repeat(cards, all_cards) &&
            !size.deck().supplies(cards, all_cards)) {
            return add(Kind::DECLINED, line);
        }
        u8* row = next_rows(size);
        for (int hand = 0; hand < hands; hand++) {
            std::memcpy(row + hand * width, cards + hand * own, 16);
            std::memcpy(row + hand * width + own, cards + hands * own, 16);
        }
        add_written_deal(line, size, hands, seat_count, kept);
    }

    // A reader that knows its hands to share no card may write their rows here, each with the
    // board.
    HR_INLINE u8* next_rows(const DealSize& size) {
        Pool& pool = pool_for(size);
        return pool.cards + pool.rows * (size.own + size.board);
    }

    HR_INLINE void add_written_deal(Slice line, const DealSize& size, int hands, int seat_count,
                                    Slice kept) {
        Pool& pool = pool_for(size);
        deals_[count_++] = {Kind::DEAL, line,  kept,       &pool, next_hands(),
                            pool.rows,  hands, seat_count, {}};
        pool.rows += hands;
        hand_count_ += hands;
    }

    // Finds each deal's leaders, and declines those that the deck cannot deal.
    void score();
    void clear();

private:
    static HR_INLINE bool may_repeat(const u8* cards, int count) {
        u64 seen = 0;
        u64 twice = 0;
        for (int i = 0; i < count; i++) {
            const u64 bit = u64(1) << (cards[i] & 63);
            twice |= seen & bit;
            seen |= bit;
        }
        return twice;
    }

    HR_INLINE Pool& pool_for(const DealSize& size) {
        Pool*& pool = pool_by_size_[DealSize::index_of(size.own, size.board)];
        if (!pool) {
            pool = pools_.emplace_back(std::make_unique<Pool>()).get();
            pool->size = &size;
        }
        return *pool;
    }

    static void score_pool(Pool& pool);

    int count_ = 0, hand_count_ = 0;
    ScoredLine deals_[BLOCK];
    Hand hands_[MOST_HANDS];
    u8 scratch_space_[4 * MOST_TEXT + TEXT_PADDING];
    std::vector<std::unique_ptr<Pool>> pools_;
    Pool* pool_by_size_[DealSize::COUNT] = {};
};

}  // namespace hr
