#include "equity/range_picker.hpp"

#include <cmath>

namespace hr {
namespace {

// A block that needs more attempts than this is given up: about one in 100,000 must succeed.
constexpr u64 MOST_ATTEMPTS = 100'000 * u64(BLOCK);

// A table in the making. Where `mass` is empty, the rows are equally likely.
struct Rows {
    PickTable table;
    std::vector<double> mass;

    const u8* row(size_t i) const { return table.cards + i * size_t(table.width); }
    double mass_of(size_t i) const { return mass.empty() ? 1 : mass[i]; }
    // Brings the heaviest near 2^490, so that two tiny masses still have a product. As it is a
    // power of two, it changes no digit.
    double scale() const {
        const double heaviest = mass.empty() ? 1 : *std::max_element(mass.begin(), mass.end());
        return std::ldexp(1, std::min(1020, 490 - std::ilogb(std::max(heaviest, 1e-300))));
    }
};

// As if each card were put back: `mark_by_copies` then fails the picks that took one copy twice.
double ways_with_replacement(const u8* hand, int size, const Deal& deal) {
    double ways = ways_to_deal(hand, size, deal.left, true);
    for (int c = 0; c < size; c++) ways *= deal.left[hand[c]];
    return ways;
}

Rows rows_of(const Hands& hands, const Deal& deal) {
    Rows rows{{hands[0], hands.size(), u32(hands.count()), {}, {}}, {}};
    const bool single = deal.deck().single;
    if (hands.even() && single) return rows;
    rows.mass.resize(hands.count());
    for (size_t i = 0; i < hands.count(); i++)
        rows.mass[i] = hands.relative_weight(i) *
                       (single ? 1 : ways_with_replacement(hands[i], hands.size(), deal));
    return rows;
}

// For a deck with one of each card.
Rows join(const Rows& first, const Rows& second) {
    const int left = first.table.width;
    const int right = second.table.width;
    Rows both{{nullptr, left + right, 0, {}, {}}, {}};
    const size_t most = size_t(first.table.rows) * second.table.rows;
    both.table.joined_cards.resize(most * size_t(left + right) + Hands::PADDING);
    u8* to = both.table.joined_cards.data();
    both.table.cards = to;
    const double first_scale = first.scale();
    const double second_scale = second.scale();
    const bool even = first.mass.empty() && second.mass.empty();
    for (size_t i = 0; i < first.table.rows; i++) {
        bool held[256] = {};
        for (int c = 0; c < left; c++) held[first.row(i)[c]] = true;
        for (size_t j = 0; j < second.table.rows; j++) {
            const u8* hand = second.row(j);
            if (std::any_of(hand, hand + right, [&](u8 card) { return held[card]; })) continue;
            to = std::copy_n(hand, right, std::copy_n(first.row(i), left, to));
            both.table.rows++;
            if (!even)
                both.mass.push_back(first.mass_of(i) * first_scale *
                                    (second.mass_of(j) * second_scale));
        }
    }
    if (!both.table.rows) throw Crowded{};
    return both;
}

std::vector<PickTable::Alias> aliases_for(std::vector<double> mass) {
    double total = 0;
    for (const double each : mass) total += each;
    if (!mass.empty() && !(total > 0)) throw Crowded{};
    const u32 count = u32(mass.size());
    std::vector<PickTable::Alias> aliases(count);
    std::vector<u32> light;
    std::vector<u32> heavy;
    for (u32 i = 0; i < count; i++) {
        aliases[i] = {0, i};
        mass[i] = mass[i] / total * count;
        (mass[i] < 1 ? light : heavy).push_back(i);
    }
    while (!light.empty() && !heavy.empty()) {
        const u32 small = light.back();
        const u32 large = heavy.back();
        light.pop_back();
        aliases[small] = {u32(std::max(0.0, mass[small]) * 4294967296.0), large};
        mass[large] -= 1 - mass[small];
        if (mass[large] < 1) {
            heavy.pop_back();
            light.push_back(large);
        }
    }
    return aliases;
}

template <int COUNT>
HR_INLINE void extract(const u32* __restrict words, int place, u8* __restrict column) {
    for (int i = 0; i < COUNT; i++) column[i] = u8(words[i] >> 8 * place);
}

// Eight loads before any store, so that their waits for the cache overlap.
template <int COUNT>
HR_INLINE void gather(const u8* cards, size_t width, const u32* rows, volatile u32* words) {
    for (int at = 0; at < COUNT; at += 8) {
        u32 loaded[8];
        for (int i = 0; i < 8; i++) loaded[i] = load<u32>(cards + rows[at + i] * width);
        for (int i = 0; i < 8; i++) words[at + i] = loaded[i];
    }
}

}  // namespace

std::vector<PickTable> pick_tables(const Contest& contest, u64 most) {
    std::vector<Rows> groups;
    for (const auto& range : contest.ranges) {
        if (!range) continue;
        Rows rows = rows_of(*range, contest.deal);
        if (!groups.empty() && contest.deal.deck().single &&
            u64(groups.back().table.rows) * rows.table.rows <= most)
            groups.back() = join(groups.back(), rows);
        else
            groups.push_back(std::move(rows));
    }
    std::vector<PickTable> tables;
    for (Rows& group : groups) {
        group.table.aliases = aliases_for(std::move(group.mass));
        tables.push_back(std::move(group.table));
    }
    return tables;
}

RangePicker::RangePicker(const Deal& deal, const std::vector<PickTable>& tables)
    : deal_(deal), tables_(tables) {
    for (const PickTable& table : tables) {
        for (int c = 0; c < table.width; c += 4)
            words_.push_back({width_ + c, std::min(4, table.width - c), {}});
        width_ += table.width;
    }
    tried_.resize(size_t(width_));
}

void RangePicker::pick(Random& random, int count, Column* const* cards,
                       const std::function<void()>& pause) {
    const u64 start = attempts;
    for (int kept = 0; kept < count;) {
        if (attempts - start > MOST_ATTEMPTS) throw Crowded{};
        attempts += BATCH;
        if ((attempts - start) % 65536 == 0) pause();
        pick_rows(random, kept);
        if (deal_.deck().single)
            mark_repeats();
        else if (!deal_.deck().unlimited)
            mark_by_copies(random);
        kept = close_gaps(kept);
    }
    on_best_path([=] {
        for (Words& words : words_) {
            std::fill(words.kept + count, words.kept + BLOCK, words.kept[0]);
            for (int c = 0; c < words.columns; c++)
                extract<BLOCK>(words.kept, c, *cards[words.first_column + c]);
        }
    });
}

void RangePicker::pick_rows(Random& random, int kept) {
    on_best_path([&] {
        alignas(32) u32 bits[BATCH];
        alignas(32) u32 row[BATCH];
        alignas(32) u8 failed[BATCH] = {};
        Words* words = words_.data();
        for (const PickTable& table : tables_) {
            // Multiply and shift; the few products that would favour some rows fail the attempt.
            const u32 rows = table.rows;
            const u32 unfair = (0 - rows) % rows;
            random.fill_words<BATCH>(bits);
            for (int i = 0; i < BATCH; i++) row[i] = u32(u64(bits[i]) * rows >> 32);
            for (int i = 0; i < BATCH; i++) failed[i] |= u8(bits[i] * rows < unfair);
            if (!table.aliases.empty()) {
                const PickTable::Alias* aliases = table.aliases.data();
                random.fill_words<BATCH>(bits);
                for (int i = 0; i < BATCH; i++) {
                    const PickTable::Alias alias = aliases[row[i]];
                    row[i] ^= (row[i] ^ alias.other) & (0 - u32(bits[i] >= alias.keep));
                }
            }
            const size_t width = size_t(table.width);
            for (size_t first = 0; first < width; first += 4, words++) {
                gather<BATCH>(table.cards + first, width, row, words->kept + kept);
                for (int c = 0; c < words->columns; c++)
                    extract<BATCH>(words->kept + kept, c,
                                   tried_[size_t(words->first_column + c)].cards);
            }
        }
        std::memcpy(failed_, failed, BATCH);
    });
}

// A table's own rows hold no card twice.
void RangePicker::mark_repeats() {
    on_best_path([&] {
        alignas(32) u8 failed[BATCH];
        std::memcpy(failed, failed_, BATCH);
        const TriedColumn* tried = tried_.data();
        int earlier = 0;
        for (const PickTable& table : tables_) {
            for (int a = earlier; a < earlier + table.width; a++)
                for (int b = 0; b < earlier; b++)
                    for (int i = 0; i < BATCH; i++)
                        failed[i] |= u8(tried[a].cards[i] == tried[b].cards[i]);
            earlier += table.width;
        }
        std::memcpy(failed_, failed, BATCH);
    });
}

// Each card is one of its copies at random, and fails if that copy is taken.
void RangePicker::mark_by_copies(Random& random) {
    u8 taken[256] = {};
    for (int i = 0; i < BATCH; i++) {
        for (const TriedColumn& column : tried_) {
            const u8 card = column.cards[i];
            if (taken[card] && random.below(deal_.left[card]) < taken[card]) failed_[i] = 1;
            taken[card]++;
        }
        for (const TriedColumn& column : tried_) taken[column.cards[i]] = 0;
    }
}

// Moves the good attempts at the end of the batch into the gaps before them. Which attempts move
// depends only on the marks, so those that are kept stay independent.
int RangePicker::close_gaps(int kept) {
    static_assert(BATCH == 128);
    u64 failed[2] = {};
    for (int i = 0; i < BATCH; i += 8)
        failed[i / 64] |= (load<u64>(failed_ + i) * 0x0102040810204080 >> 56) << i % 64;
    const int good = BATCH - count_bits(failed[0]) - count_bits(failed[1]);
    u8 gaps[BATCH];
    u8 fillers[BATCH];
    int gap_count = 0;
    int filler_count = 0;
    for (int half = 0; half < 2; half++) {
        const int within = std::clamp(good - 64 * half, 0, 64);
        const u64 staying = within == 64 ? ~u64(0) : (u64(1) << within) - 1;
        for (u64 bits = failed[half] & staying; bits; bits &= bits - 1)
            gaps[gap_count++] = u8(64 * half + lowest_bit(bits));
        for (u64 bits = ~failed[half] & ~staying; bits; bits &= bits - 1)
            fillers[filler_count++] = u8(64 * half + lowest_bit(bits));
    }
    for (Words& words : words_) {
        u32* batch = words.kept + kept;
        for (int i = 0; i < gap_count; i++) batch[gaps[i]] = batch[fillers[i]];
    }
    return kept + good;
}

}  // namespace hr
