// For rows of which any cards may play: one look-up by a hash of the ranks, and a second look for
// each group of suits that is seen.
#include <optional>

#include "index/multisets.hpp"
#include "score/group_table.hpp"

namespace hr {
namespace {

class Sums final : public Method, ScoresByParts {
public:
    explicit Sums(const Scorer& scorer)
        : scorer_(scorer), classes_(*scorer.classes), plan_(scorer.plan), width_(scorer.width) {}

    bool build() {
        require(plan_.use_own < 0 && (!classes_.positional() || width_ == classes_.size),
                "not a plan for sums");
        if (!build_first_look() || !build_second_looks()) return false;
        if (plan_.listable) build_suit_tables();
        return true;
    }

    Score score_row(const u8* row) const override {
        return with_constant<1, MAX_ROW>(width_, [&](auto width) {
            auto card_at = [=](int c) { return row[c]; };
            const CardSums::Sum sum = sums_->sum(width(), card_at);
            Score value = first_.table.find(sum.hash);
            if (!plan_.groups_only_help && (sum.seen & (sum.seen - 1)))
                return scorer_.by_definition(row);
            for (u32 seen = sum.seen; seen; seen &= seen - 1)
                value = std::max(plan_.groups_only_help ? value : 0,
                                 look_again<width()>(lowest_bit(seen), card_at));
            return classes_.positional() ? by_position(value, width(), card_at) : value;
        });
    }

    void score_block(const Block& block, int count, Score* out) const override {
        BlockSums sums;
        look_first(block, count, sums, out);
        if (!plan_.looks.empty()) {
            u16 rows[BLOCK + 4];
            const int listed = with_stages(
                [&](auto stages) { return stages.list_marked(sums.seen, count, rows); });
            with_constant<1, MAX_ROW>(width_, [&](auto width) {
                look_at_groups<width()>(block, sums.seen, rows, listed, out);
            });
        }
        if (!classes_.positional()) return;
        with_constant<1, MAX_PLAYING>(width_, [&](auto width) {
            on_best_path([=] {
                for (int i = 0; i < count; i++)
                    out[i] =
                        by_position(out[i], width(), [&](int c) { return block.column[c][i]; });
            });
        });
    }

    const ScoresByParts* by_parts() const override { return plan_.listable ? this : nullptr; }

    void score_ranks(const Block& block, int count, Score* out) const override {
        BlockSums sums;
        look_first(block, count, sums, out);
    }

    const u16* suit_table(int suit) const override {
        return by_set_[plan_.looks.empty() ? 0 : plan_.looks[size_t(suit)].shares_with].data();
    }

    Score score_suit(int suit, u32 own_set, u32 board_set) const override {
        return suit_table(suit)[own_set | board_set];
    }

private:
    struct Look {
        const PerfectHash* hash;
        u64 weight[256];  // by card
    };

    bool build_first_look() {
        std::vector<u8> multisets;
        std::vector<Score> values;
        each_multiset(plan_.kinds.supply, width_, [&](const u8* kinds) {
            u8 row[MAX_ROW] = {};
            for (int c = 0; c < width_; c++) row[c] = plan_.kinds.example[kinds[c]];
            multisets.insert(multisets.end(), kinds, kinds + width_);
            values.push_back(classes_.best_value(row, scorer_.subsets, NO_GROUP));
        });
        if (!first_.build(plan_.kinds.size(), width_, multisets, values)) return false;
        std::vector<int> needs;
        for (const Classifier::Group& group : classes_.classifier.groups)
            needs.push_back(group.need);
        sums_ = sums_of(scorer_.deck().cards, plan_.kinds.of, first_, classes_.classifier, needs);
        return true;
    }

    bool build_second_looks() {
        for (Look& look : looks_) look = {&first_.table, {}};  // for counts that have overflowed
        for (size_t group = 0; group < plan_.looks.size(); group++) {
            const SecondLook& planned = plan_.looks[group];
            GroupTable& table = tables_[planned.shares_with];
            if (planned.shares_with == group && !table.build(scorer_, group)) return false;
            looks_[group].hash = &table.hash;
            for (const u8 card : scorer_.deck().cards)
                looks_[group].weight[card] = table.weight[planned.kinds.of[card]];
        }
        return true;
    }

    // A listable plan has no groups, or one for each suit.
    void build_suit_tables() {
        const Deck& deck = scorer_.deck();
        by_set_[0].resize(size_t(1) << deck.ranks);
        for (size_t suit = 0; suit < plan_.looks.size(); suit++) {
            if (plan_.looks[suit].shares_with != suit) continue;
            const Look& look = looks_[suit];
            std::vector<u64> sums(size_t(1) << deck.ranks);
            by_set_[suit].resize(sums.size());
            for (u32 set = 1; set < sums.size(); set++) {
                sums[set] =
                    sums[set & (set - 1)] + look.weight[deck.natural[lowest_bit(set)][suit]];
                if (count_bits(set) >= classes_.size && count_bits(set) <= width_)
                    by_set_[suit][set] = u16(look.hash->find(GroupTable::value_of(sums[set])));
            }
        }
    }

    void look_first(const Block& block, int count, BlockSums& sums, Score* out) const {
        with_stages([&](auto stages) {
            stages.sum(*sums_, &first_.table, block.column, width_, count, sums);
            stages.look_up(first_.table, sums, count, out);
        });
    }

    template <int N, class CardAt>
    HR_INLINE Score look_again(int group, CardAt&& card_at) const {
        const Look& look = looks_[group];
        u64 sum = 0;
        for (int c = 0; c < N; c++) sum += look.weight[card_at(c)];
        return look.hash->find(GroupTable::value_of(sum));
    }

    // In rounds, each of which takes one group from every row that has any left.
    template <int N>
    void look_at_groups(const Block block, u8* seen, u16* rows, int listed, Score* out) const {
        const Score keep = plan_.groups_only_help ? -1 : 0;
        while (listed) {
            int left = 0;
            for (int k = 0; k < listed; k++) {
                const int i = rows[k];
                const u32 groups = seen[i];
                const Score value =
                    look_again<N>(lowest_bit(groups), [&](int c) { return block.column[c][i]; });
                out[i] = std::max(out[i] & keep, value);
                seen[i] = u8(groups & (groups - 1));
                rows[left] = u16(i);
                left += (groups & (groups - 1)) != 0;
            }
            listed = left;
            if (!keep) break;
        }
        for (int k = 0; k < listed; k++) {
            u8 row[N];
            block.copy_row(rows[k], N, row);
            out[rows[k]] = classes_.best_value(row, scorer_.subsets, EVERY_GROUP);
        }
    }

    template <class CardAt>
    HR_INLINE Score by_position(Score value, int width, CardAt&& card_at) const {
        const Positions& positions = classes_.positions();
        u32 position = 0;
        for (int c = 0; c < width; c++) position += positions.weight[size_t(256 * c + card_at(c))];
        return positions.score(value, position);
    }

    const Scorer& scorer_;
    const Classes& classes_;
    const Plan& plan_;
    const int width_;
    KindHash first_;
    std::optional<CardSums> sums_;
    GroupTable tables_[MAX_GROUPS];
    Look looks_[MAX_GROUPS];
    std::vector<u16> by_set_[MAX_SUITS];
};

}  // namespace

std::unique_ptr<Method> make_sums(const Scorer& scorer) {
    auto sums = std::make_unique<Sums>(scorer);
    return sums->build() ? std::move(sums) : nullptr;
}

}  // namespace hr
