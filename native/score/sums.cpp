// For rows of which any cards may play: one look-up by the ranks, and a second look for
// each group of suits that is seen.
#include "index/multisets.hpp"
#include "score/group_table.hpp"
#include "score/kind_table.hpp"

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
        return with_constant<1, MAX_ROW>(width_, [&](auto width) HR_INLINE_LAMBDA {
            auto card_at = [=](int c) { return row[c]; };
            auto [value, seen] = first_.find(width(), card_at);
            if (!plan_.groups_only_help && (seen & (seen - 1))) return scorer_.by_definition(row);
            for (; seen; seen &= GroupSet(seen - 1))
                value = std::max(plan_.groups_only_help ? value : 0,
                                 look_again<width()>(lowest_bit(seen), card_at));
            return classes_.positional() ? by_position(value, width(), card_at) : value;
        });
    }

    bool score_block(const Block& block, int count, Score* out) const override {
        BlockSums sums;
        const bool plain = first_.find(block, count, sums, out);
        if (suits_in_one_word_) {
            with_constant<1, MAX_ROW>(
                width_, [&](auto width) { look_at_suits<width()>(block, sums.seen, count, out); });
            return plain;
        }
        for (size_t group = 0; group < plan_.looks.size(); group++)
            if (shared_by_[group])
                look_at_groups(tables_[group].hash, shared_by_[group], block, sums.seen, count,
                               out);
        if (!plan_.groups_only_help && plan_.looks.size() > 1)
            redo_those_with_several(block, sums.seen, count, out);
        if (classes_.positional()) add_positions(block, count, out);
        return plain;
    }

    const ScoresByParts* by_parts() const override { return plan_.listable ? this : nullptr; }

    void score_ranks(const Block& block, int count, Score* out) const override {
        BlockSums sums;
        first_.find(block, count, sums, out);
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

        template <class CardAt>
        HR_INLINE PerfectHash::Value value_of(int width, CardAt&& card_at) const {
            u64 sum = 0;
            for (int c = 0; c < width; c++) sum += weight[card_at(c)];
            return GroupTable::value_of(sum);
        }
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
        std::vector<int> needs;
        for (const Classifier::Group& group : classes_.classifier.groups)
            needs.push_back(group.need);
        return first_.build(scorer_.deck().cards, plan_.kinds.of, plan_.kinds, width_, multisets,
                            values, classes_.classifier, needs);
    }

    bool build_second_looks() {
        for (Look& look : looks_) look = {&first_.hash(), {}};  // for counts that have overflowed
        for (size_t group = 0; group < plan_.looks.size(); group++) {
            const SecondLook& planned = plan_.looks[group];
            GroupTable& table = tables_[planned.shares_with];
            if (planned.shares_with == group && !table.build(scorer_, group)) return false;
            shared_by_[planned.shares_with] |= GroupSet(1 << group);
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
        suits_in_one_word_ = !plan_.looks.empty() && deck.suits <= 4;
        if (!suits_in_one_word_) return;
        for (int suit = 0; suit < deck.suits; suit++) table_of_suit_[suit] = suit_table(suit);
        for (const u8 card : deck.cards)
            bit_of_[card] = u64(1) << (16 * deck.suit[card] + deck.rank[card]);
    }

    template <int N, class CardAt>
    HR_INLINE Score look_again(int group, CardAt&& card_at) const {
        return looks_[group].hash->find(looks_[group].value_of(N, card_at));
    }

    // The second look with no hash: the ranks that a row has in a suit are its place in a table.
    template <int N>
    void look_at_suits(const Block block, u8* seen, int count, Score* out) const {
        const GroupSet suits = GroupSet((1 << plan_.looks.size()) - 1);
        u16 rows[BLOCK + 4];
        const int listed = with_stages(
            [&](auto stages) { return stages.list_marked(seen, suits, count, seen, rows); });
        for (int k = 0; k < listed; k++) {
            const int i = rows[k];
            u64 cards = 0;
            for (int c = 0; c < N; c++) cards |= bit_of_[block.column[c][i]];
            Score best = out[i];
            u32 left = seen[i];
            do {
                const int suit = lowest_bit(left);
                best = std::max<Score>(best, table_of_suit_[suit][u16(cards >> 16 * suit)]);
            } while (left &= left - 1);
            out[i] = best;
        }
    }

    // In rounds, each of which takes one group from every row that has any left.
    void look_at_groups(const PerfectHash& hash, GroupSet groups, const Block& block,
                        const u8* seen, int count, Score* out) const {
        alignas(32) u8 left[BLOCK];
        u16 rows[BLOCK + 4];
        u32 places[BLOCK];
        int listed = with_stages(
            [&](auto stages) { return stages.list_marked(seen, groups, count, left, rows); });
        const Score keep = plan_.groups_only_help ? -1 : 0;
        while (listed) {
            with_constant<1, MAX_ROW>(width_, [&](auto width) {
                find_places<width()>(hash, block, left, rows, listed, places);
            });
            listed = hash.table.with_items([&, listed](auto items) {
                int again = 0;
                for (int k = 0; k < listed; k++) {
                    const int i = rows[k];
                    out[i] = std::max<Score>(out[i] & keep, items[places[k]]);
                    rows[again] = u16(i);
                    again += (left[i] &= u8(left[i] - 1)) != 0;
                }
                return again;
            });
        }
    }

    // A pass apart from the look-up's second read, so that many reads are under way at once.
    template <int N>
    void find_places(const PerfectHash& hash, const Block block, const u8* seen, const u16* rows,
                     int listed, u32* __restrict places) const {
        u32 buckets[BLOCK];
        const u32 bucket_mask = hash.bucket_mask, offset_mask = hash.offset_mask;
        for (int k = 0; k < listed; k++) {
            const int i = rows[k];
            const PerfectHash::Value value =
                looks_[lowest_bit(seen[i])].value_of(N, [&](int c) { return block.column[c][i]; });
            buckets[k] = value.bucket & bucket_mask;
            places[k] = value.offset & offset_mask;
        }
        hash.shift.with_items([&](auto shift) {
            for (int k = 0; k < listed; k++) places[k] ^= u32(shift[buckets[k]]);
        });
    }

    void redo_those_with_several(const Block& block, u8* seen, int count, Score* out) const {
        u16 rows[BLOCK + 4];
        for (int i = 0; i < count; i++) seen[i] &= u8(seen[i] - 1);
        const int listed = with_stages(
            [&](auto stages) { return stages.list_marked(seen, EVERY_GROUP, count, seen, rows); });
        for (int k = 0; k < listed; k++) {
            u8 row[MAX_ROW] = {};
            block.copy_row(rows[k], width_, row);
            out[rows[k]] = classes_.best_value(row, scorer_.subsets, EVERY_GROUP);
        }
    }

    void add_positions(const Block& block, int count, Score* out) const {
        with_constant<1, MAX_PLAYING>(width_, [&](auto width) {
            on_best_path([=] {
                for (int i = 0; i < count; i++)
                    out[i] =
                        by_position(out[i], width(), [&](int c) { return block.column[c][i]; });
            });
        });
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
    KindTable first_;
    GroupTable tables_[MAX_GROUPS];
    GroupSet shared_by_[MAX_GROUPS] = {};  // the groups that each table serves
    Look looks_[MAX_GROUPS];
    std::vector<u16> by_set_[MAX_SUITS];
    // Up to four suits of a listable plan fit one word, with sixteen bits for the ranks of each.
    bool suits_in_one_word_ = false;
    u64 bit_of_[256] = {};
    const u16* table_of_suit_[4] = {};
};

}  // namespace

std::unique_ptr<Method> make_sums(const Scorer& scorer) {
    auto sums = std::make_unique<Sums>(scorer);
    return sums->build() ? std::move(sums) : nullptr;
}

}  // namespace hr
