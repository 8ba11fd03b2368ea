// The last pick from a single deck, as flat loops over a list made once, with no branch to
// mispredict. Its classes are those that `Pick` visits one by one.
#pragma once
#include "score/deals.hpp"
#include "walk/rank_list.hpp"
#include "walk/seat_rows.hpp"

namespace hr {

// Each multiset of ranks starts with all its ways. The classes in which a suit matters take theirs
// out of it, and what is left goes by ranks alone.
class ListedPick {
public:
    // `seat` is -1 for the board.
    ListedPick(const Deal& deal, int seat, int cards, const RankList& list);

    template <class Visitor>
    void walk(const Deal& deal, const SuitThresholds& needs, const Symmetry& symmetry, u64 times,
              Visitor& visitor) {
        prepare(deal);
        on_best_path([&] {
            for (int suit = 0; suit < deal.deck().suits; suit++)
                if (needs.of[suit] <= cards_ && symmetry.stands_for(suit))
                    walk_suit(deal, suit, std::max(0, needs.of[suit]),
                              u32(symmetry.stands_for(suit)), times, visitor);
            const Score* columns[2 * MAX_PLAYERS] = {};
            for (size_t at = 0; at < loose_.size(); at += BLOCK) {
                for (size_t h = 0; h < hands_.size(); h++)
                    columns[h] = hands_[h].picks ? &hands_[h].by_ranks[at] : hands_[h].scores;
                visitor.add_block(columns, &loose_[at],
                                  int(std::min<size_t>(BLOCK, loose_.size() - at)), times);
            }
        });
    }

private:
    static constexpr int CHUNK = 16;  // rows are copied in whole chunks, past their ends

    // One half of one seat.
    struct Hand {
        Hand() {}  // leaves `scores` unset

        const Scorer* scorer;
        const ScoresByParts* parts;
        int seat;
        bool picks;
        u64 known_ranks = 0;  // stands for those that `by_ranks` was made for
        std::vector<Score> by_ranks;
        const u16* by_suit;            // by the set picked in the suit in hand
        std::vector<u16> own_by_suit;  // where the scorer has no such table
        alignas(32) ScoreColumn scores;
    };

    void prepare(const Deal& deal);
    void score_ranks(const Deal& deal, Hand& hand);
    // Returns the ranks of which the suit has no card left.
    u32 prepare_suit(const Deal& deal, int suit, int need);
    void score_sets(const Deal& deal, Hand& hand, int suit, int need, u32 gone);
    void count_ways(const u8* of_rank, int size, u32* ways) const;

    template <class Visitor>
    void walk_suit(const Deal& deal, int suit, int need, u32 alike, u64 times, Visitor& visitor) {
        const u32 gone = prepare_suit(deal, suit, need);
        int filled = 0;
        auto make_room = [&] {
            if (filled >= BLOCK - CHUNK) score_block(std::exchange(filled, 0), times, visitor);
        };
        for (int size = need; size <= cards_; size++) {
            const RankList::Splits& splits = list_.splits(size);
            const int rests = int(list_.count(cards_ - size));
            const u32* rest_ways = &rest_ways_[list_.start[cards_ - size]];
            const u16 *sets = splits.sets.data(), *wholes = splits.whole.data();
            u16* __restrict open = open_.data();
            int opens = 0;
            for (size_t i = 0, end = splits.sets.size(); i < end; i++) {
                open[opens] = u16(i);
                opens += !(sets[i] & gone);
            }
            for (int i = 0; i < opens; i++) {
                const u16 set = sets[open[i]], *whole = wholes + size_t(open[i]) * size_t(rests);
                if (size == cards_) {
                    make_room();
                    whole_[filled] = *whole;
                    set_[filled] = set;
                    ways_[filled++] = alike;
                    continue;
                }
                for (int at = 0; at < rests; at += CHUNK) {
                    make_room();
                    u32 ways[CHUNK];
                    for (int c = 0; c < CHUNK; c++) ways[c] = rest_ways[at + c] * alike;
                    std::memcpy(ways_ + filled, ways, sizeof ways);
                    std::memcpy(whole_ + filled, whole + at, CHUNK * sizeof(u16));
                    std::fill_n(set_ + filled, CHUNK, set);
                    filled += std::min(CHUNK, rests - at);
                }
            }
        }
        score_block(filled, times, visitor);
    }

    template <class Visitor>
    HR_INLINE void score_block(int count, u64 times, Visitor& visitor) {
        u32* __restrict loose = loose_.data();
        for (int i = 0; i < count; i++) loose[whole_[i]] -= ways_[i];
        const Score* columns[2 * MAX_PLAYERS] = {};
        for (size_t h = 0; h < hands_.size(); h++) {
            Score* __restrict scores = hands_[h].scores;
            columns[h] = scores;
            if (!hands_[h].picks) continue;
            const Score* by_ranks = hands_[h].by_ranks.data();
            const u16* by_suit = hands_[h].by_suit;
            for (int i = 0; i < count; i++)
                scores[i] = std::max<Score>(by_ranks[whole_[i]], by_suit[set_[i]]);
        }
        visitor.add_block(columns, ways_, count, times);
    }

    const bool to_board_;
    const int cards_;
    const RankList& list_;
    u8 choose_[MAX_SUITS + 1][MAX_PLAYING + 1] = {};
    u8 in_rank_[MAX_RANKS];
    std::vector<u8> example_[MAX_PLAYING];  // cards of the ranks of each multiset
    std::vector<u32> all_ways_, rest_ways_, loose_;
    std::vector<u16> open_;
    std::vector<Hand> hands_;
    SeatRows seat_rows_;

    // A block of classes in which one suit matters.
    alignas(32) u16 whole_[BLOCK], set_[BLOCK];
    alignas(32) u32 ways_[BLOCK];
};

}  // namespace hr
