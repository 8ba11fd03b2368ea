// For rows of which a set number of own cards play: one table by ranks, and then one of the same
// sort, on the cards of each group of suits that is seen.
#include <numeric>
#include <optional>

#include "score/split_table.hpp"

namespace hr {
namespace {

class Split final : public Method, ScoresByParts {
public:
    explicit Split(const Scorer& scorer)
        : scorer_(scorer),
          plan_(scorer.plan),
          own_(scorer.own),
          board_(scorer.board),
          kind_of_(map_of(scorer.deck().cards, plan_.kinds.of)) {}

    bool build() {
        const Classes& classes = *scorer_.classes;
        require(plan_.use_own >= 1 && plan_.use_own < classes.size && classes.top <= 0xffff &&
                    !classes.positional(),
                "not a plan for a split");
        const std::vector<u8>& cards = scorer_.deck().cards;
        const std::vector<int> own_needs(plan_.looks.size(), plan_.use_own);
        const std::vector<int> board_needs(plan_.looks.size(), classes.size - plan_.use_own);
        if (!first_.build(scorer_, plan_.kinds, NO_GROUP, cards, plan_.kinds.of, board_needs))
            return false;
        own_sums_ = sums_of(cards, plan_.kinds.of, {}, classes.classifier, own_needs);
        for (size_t group = 0; group < plan_.looks.size(); group++) {
            const SecondLook& planned = plan_.looks[group];
            Look& look = looks_[planned.shares_with];
            look.groups |= GroupSet(1 << group);
            if (planned.shares_with != group) continue;
            std::vector<u8> kinds(planned.kinds.size());
            std::iota(kinds.begin(), kinds.end(), u8(0));
            if (!look.table.build(scorer_, planned.kinds, planned.looked_at, kinds, kinds.data(),
                                  {}))
                return false;
        }
        return true;
    }

    Score score_row(const u8* row) const override {
        const auto board = first_.boards.find(board_, [&](int c) { return row[own_ + c]; });
        u8 kinds[MAX_ROW];
        for (int c = 0; c < own_; c++) kinds[c] = plan_.kinds.of[row[c]];
        Score best = first_.best_part(board.value, kinds);
        if (!board.seen) return best;
        const u32 seen = board.seen & own_sums_->sum(own_, [&](int c) { return row[c]; }).seen;
        for (size_t group = 0; group < plan_.looks.size(); group++)
            if (seen >> group & 1) best = std::max(best, look_again(group, row));
        return best;
    }

    bool score_block(const Block& block, int count, Score* out) const override {
        BlockSums board, own;
        look_first(block, count, board, out);
        if (plan_.looks.empty()) return false;
        with_stages(
            [&](auto stages) { stages.sum(*own_sums_, nullptr, block.column, own_, count, own); });
        for (int i = 0; i < count; i++) board.seen[i] &= own.seen[i];
        for (const Look& look : looks_)
            if (look.groups) look_at_groups(look, block, board.seen, count, out);
        return false;
    }

    const ScoresByParts* by_parts() const override { return plan_.listable ? this : nullptr; }

    void score_ranks(const Block& block, int count, Score* out) const override {
        BlockSums board;
        look_first(block, count, board, out);
    }

    const u16* suit_table(int) const override { return nullptr; }

    Score score_suit(int suit, u32 own_set, u32 board_set) const override {
        if (plan_.looks.empty()) return 0;
        u8 row[MAX_ROW];
        std::fill_n(row, MAX_ROW, NO_CARD);  // of the kind that is passed over
        auto lay = [&](u8* to, u32 set) {
            for (; set; set &= set - 1) *to++ = scorer_.deck().natural[lowest_bit(set)][suit];
        };
        lay(row, own_set);
        lay(row + own_, board_set);
        return look_again(size_t(suit), row);
    }

private:
    // A second look, for all the groups that share it. Its rows hold kinds in place of cards.
    struct Look {
        GroupSet groups = 0;
        SplitTable table;
    };

    void look_first(const Block& block, int count, BlockSums& board, Score* out) const {
        alignas(32) Column kinds[MAX_ROW];
        for (int c = 0; c < own_; c++) kind_of_.apply(block.column[c], kinds[c], count);
        Block shared = block;
        std::copy_n(block.column + own_, board_, shared.column);
        first_.boards.find(shared, count, board, out);
        first_.best_parts(kinds, count, out);
    }

    Score look_again(size_t group, const u8* row) const {
        const SecondLook& planned = plan_.looks[group];
        const Look& look = looks_[planned.shares_with];
        u8 kinds[MAX_ROW];
        for (int c = 0; c < own_ + board_; c++) kinds[c] = planned.kinds.of[row[c]];
        const auto board = look.table.boards.find(board_, [&](int c) { return kinds[own_ + c]; });
        return look.table.best_part(board.value, kinds);
    }

    // In rounds, each of which gathers one group's kinds from every row that has any left.
    void look_at_groups(const Look& look, const Block& block, const u8* all_seen, int count,
                        Score* out) const {
        u16 rows[BLOCK + 4];
        alignas(32) u8 seen[BLOCK];
        int listed = with_stages([&](auto stages) {
            return stages.list_marked(all_seen, look.groups, count, seen, rows);
        });
        alignas(32) Column kinds[MAX_ROW];
        alignas(32) Score scores[BLOCK];
        BlockSums sums;
        while (listed) {
            const int padded = whole_vectors(listed);
            with_constant<2, MAX_ROW>(own_ + board_, [&](auto width) {
                const Block cards = block;
                for (int c = 0; c < width(); c++) std::memset(kinds[c] + padded - LANES, 0, LANES);
                for (int k = 0; k < listed; k++) {
                    const int i = rows[k];
                    const u8* kind_of = plan_.looks[size_t(lowest_bit(seen[i]))].kinds.of;
                    for (int c = 0; c < width(); c++) kinds[c][k] = kind_of[cards.column[c][i]];
                }
            });
            look.table.boards.find(Block::of(kinds + own_, board_), padded, sums, scores);
            look.table.best_parts(kinds, padded, scores);
            int left = 0;
            for (int k = 0; k < listed; k++) {
                const int i = rows[k];
                out[i] = std::max(out[i], scores[k]);
                seen[i] &= u8(seen[i] - 1);
                rows[left] = u16(i);
                left += seen[i] != 0;
            }
            listed = left;
        }
    }

    const Scorer& scorer_;
    const Plan& plan_;
    const int own_, board_;
    const ByteMap kind_of_;
    SplitTable first_;
    std::optional<CardSums> own_sums_;
    Look looks_[MAX_GROUPS];
};

}  // namespace

std::unique_ptr<Method> make_split(const Scorer& scorer) {
    auto split = std::make_unique<Split>(scorer);
    return split->build() ? std::move(split) : nullptr;
}

}  // namespace hr
