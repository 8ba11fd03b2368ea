// On each board, sorts a field by score, and adds up what each combination beats.
#pragma once
#include <utility>

#include "equity/field.hpp"
#include "score/deals.hpp"

namespace hr::sweep {

class Sweeper {
public:
    static constexpr bool BY_SCORES = false;

    // For each combination, the weight of either range that it beats, and that it beats or ties.
    // The second is short by the combination's own weight, which both of its cards take out.
    struct Counted {
        Both part[2];
    };
    std::vector<Counted> beaten;

    explicit Sweeper(const Field& field)
        : beaten(field.size()),
          field_(field),
          padded_((field.size() + 31) & ~size_t(31)),
          first_(padded_),
          second_(padded_),
          alive_(padded_),
          scores_(padded_),
          position_(padded_),
          sorted_(padded_),
          on_this_board_(padded_),
          place_(size_t(field.boards.high->classes->top) + 1),
          occurs_(place_.size() / 64 + 1) {}

    void visit(const Deal& deal, u64 ways) {
        score_combos(deal);
        sort_by_score();
        Both total;
        Both with_card[256];
        const Both* weight = field_.weight.data();
        const Entry* sorted = sorted_.data();
        Counted* found = on_this_board_.data();
        // The combinations that hold a card of the board come first, and take no part.
        u32 before = ends_[0];
        u32 begin = before;
        std::fill_n(found, begin, Counted{});
        for (size_t group = 1; group <= ends_.size(); group++) {
            // The totals so far are what the last group beats or ties, and what this one beats.
            const u32 end = group < ends_.size() ? ends_[group] : begin;
            for (u32 i = before; i < end; i++)
                found[i].part[i < begin] =
                    total - with_card[sorted[i].first] - with_card[sorted[i].second];
            for (u32 i = begin; i < end; i++) {
                const Entry entry = sorted[i];
                const Both w = weight[entry.combo];
                total = total + w;
                with_card[entry.first] = with_card[entry.first] + w;
                with_card[entry.second] = with_card[entry.second] + w;
            }
            before = begin;
            begin = end;
        }
        on_best_path([found, times = double(ways), position = position_.data(),
                      sums = beaten.data(), size = beaten.size()] {
            for (size_t i = 0; i < size; i++) {
                const Counted here = found[position[i]];
                sums[i] = {{sums[i].part[0] + here.part[0] * times,
                            sums[i].part[1] + here.part[1] * times}};
            }
        });
    }

private:
    struct Entry {
        u16 combo;
        u8 first;
        u8 second;
    };

    // A combination that cannot be dealt is scored as one that can, and then given 0.
    void score_combos(const Deal& deal) {
        const u8* board = deal.row[0] + 2;
        const size_t size = field_.size();
        u8* first = first_.data();
        u8* second = second_.data();
        u8* alive = alive_.data();
        std::copy_n(field_.first.data(), size, first);
        std::copy_n(field_.second.data(), size, second);
        std::fill_n(alive, size, u8(0xff));
        Block block;
        for (int c = 0; c < deal.board; c++) {
            std::memset(board_[c], board[c], BLOCK);
            block.column[2 + c] = board_[c];
            on_best_path([=, card = board[c]] {
                for (size_t i = 0; i < size; i++)
                    alive[i] &= u8(0 - ((first[i] != card) & (second[i] != card)));
            });
        }
        const size_t example = size_t(std::find(alive, alive + size, u8(0xff)) - alive);
        if (example == size) return std::fill(scores_.begin(), scores_.end(), 0);
        on_best_path([=, a = first[example], b = second[example], padded = padded_] {
            for (size_t i = 0; i < padded; i++)
                first[i] = u8((first[i] & alive[i]) | (a & ~alive[i]));
            for (size_t i = 0; i < padded; i++)
                second[i] = u8((second[i] & alive[i]) | (b & ~alive[i]));
        });
        for (size_t at = 0; at < padded_; at += BLOCK) {
            block.column[0] = first + at;
            block.column[1] = second + at;
            require(deal.high->score_block(block, int(std::min<size_t>(BLOCK, padded_ - at)),
                                           &scores_[at]),
                    "dealt an impossible hand");
        }
        on_best_path([=, scores = scores_.data(), padded = padded_] {
            for (size_t i = 0; i < padded; i++) scores[i] &= -Score(alive[i] & 1);
        });
    }

    // A counting sort that visits only the scores which occur. Each loop loads a batch before it
    // stores any of it, because a store to an address not yet known may hold up later loads.
    void sort_by_score() {
        constexpr size_t BATCH = 8;
        const Score* scores = scores_.data();
        u16* place = place_.data();
        u16* position = position_.data();
        u64* occurs = occurs_.data();
        for (size_t at = 0; at < padded_; at += BATCH) {
            Score batch[BATCH];
            std::copy_n(scores + at, BATCH, batch);
            for (size_t i = 0; i < BATCH; i++) {
                position[at + i] = place[batch[i]]++;
                occurs[batch[i] >> 6] |= u64(1) << (batch[i] & 63);
            }
        }
        ends_.clear();
        distinct_.clear();
        occurs[0] |= 1;
        u32 filled = 0;
        for (size_t word = 0; word < occurs_.size(); word++)
            for (u64 bits = std::exchange(occurs[word], 0); bits; bits &= bits - 1) {
                const size_t score = word * 64 + size_t(lowest_bit(bits));
                const u32 count = place[score];
                place[score] = u16(filled);
                filled += count;
                ends_.push_back(filled);
                distinct_.push_back(u32(score));
            }
        const u8* first = first_.data();
        const u8* second = second_.data();
        for (size_t at = 0; at < padded_; at += BATCH) {
            u16 to[BATCH];
            for (size_t i = 0; i < BATCH; i++)
                to[i] = u16(position[at + i] + place[scores[at + i]]);
            for (size_t i = 0; i < BATCH; i++) {
                position[at + i] = to[i];
                sorted_[to[i]] = {u16(at + i), first[at + i], second[at + i]};
            }
        }
        for (const u32 score : distinct_) place[score] = 0;
    }

    const Field& field_;
    const size_t padded_;  // to whole vectors, which is cheaper than a scalar tail
    std::vector<u8> first_;
    std::vector<u8> second_;
    std::vector<u8> alive_;
    std::vector<Score> scores_;
    std::vector<u16> position_;
    std::vector<Entry> sorted_;
    std::vector<Counted> on_this_board_;
    std::vector<u16> place_;
    std::vector<u64> occurs_;
    std::vector<u32> ends_;
    std::vector<u32> distinct_;
    Column board_[MAX_ROW];
};

}  // namespace hr::sweep
