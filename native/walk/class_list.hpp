// The classes of a draw from a single deck, listed once, so that a walk's last draw is flat loops
// with no branch to mispredict. They are the classes that `Draw` visits one by one.
#pragma once
#include <atomic>

#include "score/deals.hpp"
#include "walk/deal.hpp"

namespace hr {

// Every multiset of up to `cards` ranks, smaller ones first.
struct Multisets {
    struct Entry {
        u32 parent;  // the same without its highest rank
        u8 rank, count;
    };
    std::vector<Entry> entries;
    u32 start[MAX_PLAYING + 2] = {};  // of each size

    // The sets of one size that a suit may hold. With each multiset of the other cards, a set makes
    // a multiset of the whole draw: `whole` has a row for each set, of places among those of that
    // size.
    struct Splits {
        std::vector<u16> sets, whole;
    };

    // Both are made on first use and kept for good. Null where there would be too many.
    static const Multisets* of(const Deck& deck, int cards);
    const Splits& splits(int in_suit) const;

    u32 count(int size) const { return start[size + 1] - start[size]; }

    Multisets(int ranks, int most, int cards);

private:
    int ranks_, cards_;
    mutable std::atomic<const Splits*> splits_[MAX_PLAYING + 1] = {};
};

// Scores the classes from sums of keys, with the scorer's own tables. A visitor has
// add_block(scores of each seat, ways, count, a factor for all the ways).
class ListedDraw {
public:
    static bool suits(const Deal& deal) {
        return !deal.low && deal.deck().single && deal.high->walks_by_sums();
    }
    ListedDraw(const Deal& deal, int seat, int cards, const Multisets& list);

    template <class Visitor>
    void walk(const Deal& deal, const Needs& needs, const Twins& twins, u64 times,
              Visitor& visitor) {
        on_best_path([&] {
            prepare(deal);
            for (int suit = 0; suit < deal.deck().suits; suit++)
                if (needs.of[suit] <= cards_ && twins.stands_for[suit])
                    walk_suit(deal, suit, std::max(0, needs.of[suit]), u32(twins.stands_for[suit]),
                              times, visitor);
            const Score* columns[MAX_PLAYERS] = {};
            for (size_t at = 0; at < loose_.size(); at += BLOCK) {
                for (int seat = 0; seat < deal.seats; seat++)
                    columns[seat] = draws(seat) ? &by_ranks_[seat][at] : scores_[seat];
                visitor.add_block(columns, &loose_[at],
                                  int(std::min<size_t>(BLOCK, loose_.size() - at)), times);
            }
        });
    }

private:
    static constexpr int CHUNK = 16;  // rows are copied in whole chunks, past their ends

    bool draws(int seat) const { return seat_ < 0 || seat == seat_; }

    // The ways to draw each multiset of up to `size` ranks from so many cards of each rank.
    void count_ways(const u8* of_rank, int size, u32* __restrict ways) const {
        const Multisets::Entry* entries = list_.entries.data();
        ways[0] = 1;
        for (u32 m = 1, end = list_.start[size + 1]; m < end; m++)
            ways[m] = ways[entries[m].parent] * choose_[of_rank[entries[m].rank]][entries[m].count];
    }

    // An outer draw visits all the suits of one rank multiset in a row, so this often has nothing
    // to do.
    void prepare(const Deal& deal) {
        const Deck& deck = deal.deck();
        const Scorer& scorer = *deal.high;
        const u32 first = list_.start[cards_], count = list_.count(cards_);
        u8 in_rank[MAX_RANKS] = {};
        for (int rank = 0, ranks = deck.ranks, suits = deck.suits; rank < ranks; rank++) {
            int left = 0;
            for (int suit = 0; suit < suits; suit++) left += deal.left[deck.natural[rank][suit]];
            in_rank[rank] = u8(left);
        }
        if (std::memcmp(in_rank, in_rank_, MAX_RANKS))
            std::memcpy(in_rank_, in_rank, MAX_RANKS),
                count_ways(in_rank, cards_, all_ways_.data());
        std::copy_n(&all_ways_[first], count, loose_.data());

        for (int seat = 0; seat < deal.seats; seat++) {
            if (!draws(seat)) {
                const Score score = scorer.score_valid_row(deal.row[seat]);
                if (score != scores_[seat][0]) std::fill_n(scores_[seat], BLOCK, score);
                continue;
            }
            u64 sum = 0, sets = 0;
            auto know = [&](u8 card) {
                sum += scorer.rank_sum(deck.rank[card]), sets |= scorer.suit_bit(card);
            };
            std::for_each(deal.row[seat], deal.row[seat] + deal.held[seat], know);
            std::for_each(deal.row[seat] + deal.own, deal.row[seat] + deal.own + deal.shown, know);
            known_sets_[seat] = sets;
            if (sum == known_sum_[seat]) continue;
            known_sum_[seat] = sum;
            const RankHash::View hash = scorer.hash();
            const u64* sums = &sums_[first];
            Score* __restrict scores = by_ranks_[seat].data();
            for (u32 m = 0; m < count; m++) scores[m] = hash.find(sum + sums[m]);
        }
    }

    template <class Visitor>
    void walk_suit(const Deal& deal, int suit, int need, u32 twins, u64 times, Visitor& visitor) {
        const Deck& deck = deal.deck();
        u8 off_suit[MAX_RANKS];
        u32 gone = 0;
        for (int rank = 0; rank < deck.ranks; rank++) {
            const u8 here = deal.left[deck.natural[rank][suit]];
            off_suit[rank] = u8(in_rank_[rank] - here), gone |= u32(!here) << rank;
        }
        count_ways(off_suit, cards_ - need, rest_ways_.data());
        int filled = 0;
        for (int size = need; size <= cards_; size++) {
            const Multisets::Splits& splits = list_.splits(size);
            const int rests = int(list_.count(cards_ - size));
            const u32* rest_ways = &rest_ways_[list_.start[cards_ - size]];
            const u16 *sets = splits.sets.data(), *wholes = splits.whole.data();
            u16* __restrict open = open_.data();
            int opens = 0;
            for (size_t i = 0, end = splits.sets.size(); i < end; i++)
                open[opens] = u16(i), opens += !(sets[i] & gone);
            for (int i = 0; i < opens; i++) {
                const u16 set = sets[open[i]], *whole = wholes + size_t(open[i]) * size_t(rests);
                if (rests == 1) {
                    if (filled >= BLOCK - CHUNK)
                        score_block(deal, suit, filled, times, visitor), filled = 0;
                    whole_[filled] = *whole, set_[filled] = set, ways_[filled++] = twins;
                    continue;
                }
                for (int at = 0; at < rests; at += CHUNK) {
                    if (filled >= BLOCK - CHUNK)
                        score_block(deal, suit, filled, times, visitor), filled = 0;
                    u32 ways[CHUNK];
                    for (int c = 0; c < CHUNK; c++) ways[c] = rest_ways[at + c] * twins;
                    std::memcpy(ways_ + filled, ways, sizeof ways);
                    std::memcpy(whole_ + filled, whole + at, CHUNK * sizeof(u16));
                    std::fill_n(set_ + filled, CHUNK, set);
                    filled += std::min(CHUNK, rests - at);
                }
            }
        }
        score_block(deal, suit, filled, times, visitor);
    }

    template <class Visitor>
    HR_INLINE void score_block(const Deal& deal, int suit, int count, u64 times, Visitor& visitor) {
        u32* __restrict loose = loose_.data();
        for (int i = 0; i < count; i++) loose[whole_[i]] -= ways_[i];
        const Score* columns[MAX_PLAYERS] = {};
        for (int seat = 0; seat < deal.seats; seat++) {
            Score* __restrict scores = scores_[seat];
            columns[seat] = scores;
            if (!draws(seat)) continue;
            const Score* by_ranks = by_ranks_[seat].data();
            // The sets drawn share no rank with the one known, so adding them is joining them.
            const u16* by_suit = deal.high->by_suit() + u16(known_sets_[seat] >> 16 * suit);
            for (int i = 0; i < count; i++)
                scores[i] = std::max<Score>(by_ranks[whole_[i]], by_suit[set_[i]]);
        }
        visitor.add_block(columns, ways_, count, times);
    }

    const int seat_, cards_;
    const Multisets& list_;
    u8 choose_[MAX_SUITS + 1][MAX_PLAYING + 1];
    u8 in_rank_[MAX_RANKS];
    u64 known_sum_[MAX_PLAYERS], known_sets_[MAX_PLAYERS] = {};
    std::vector<u64> sums_;
    std::vector<u32> all_ways_, rest_ways_, loose_;
    std::vector<u16> open_;
    std::vector<Score> by_ranks_[MAX_PLAYERS];

    // A block of classes in which one suit matters.
    alignas(32) u16 whole_[BLOCK], set_[BLOCK];
    alignas(32) u32 ways_[BLOCK];
    alignas(32) ScoreColumn scores_[MAX_PLAYERS];
};

}  // namespace hr
