#include "score/split_table.hpp"

#include <cmath>
#include <string>
#include <unordered_map>

#include "index/multisets.hpp"

namespace hr {
namespace {

constexpr int PARTS_AT_ONCE = 10, AHEAD = 12;

// `lines` has each row's line, and as many again as are looked ahead.
template <int PARTS>
void take_best(const u16* const* lines, const u16 (*parts)[BLOCK], int count, Score* best) {
    volatile Score* to = best;  // plain stores beat the vectors that a compiler would build
    for (int i = 0; i < count; i++) {
        for (int bytes = 0; bytes < 192; bytes += 64) prefetch(lines[i + AHEAD], bytes);
        const u16* line = lines[i];
        Score score = line[parts[0][i]];
        for (int p = 1; p < PARTS; p++) score = std::max<Score>(score, line[parts[p][i]]);
        to[i] = score;
    }
}

}  // namespace

// A line for each multiset of the board cards that play.
std::vector<u16> SplitTable::part_scores(const Scorer& scorer, const Kinds& kinds,
                                         GroupSet looked_at) const {
    const Classes& classes = *scorer.classes;
    const int from_board = classes.size - use_own_;
    const std::vector<u8> whole = choices(classes.size, classes.size);
    std::vector<u16> scores(multiset_span(kinds_, from_board, false) * line_size_);
    std::vector<int> supply = kinds.supply;
    for (size_t kind = 0; kind < kinds_; kind++)
        if (kinds.example[kind] == NO_CARD) supply[kind] = 0;
    each_multiset(supply, from_board, [&](const u8* shared) {
        u16* line = &scores[multiset_number(shared, from_board, false) * line_size_];
        u8 row[MAX_PLAYING];
        for (int c = 0; c < from_board; c++) row[use_own_ + c] = kinds.example[shared[c]];
        each_multiset(supply, use_own_, [&](const u8* own) {
            for (int c = 0; c < use_own_; c++) row[c] = kinds.example[own[c]];
            line[multiset_number(own, use_own_, false)] =
                u16(classes.best_value(row, whole, looked_at));
        });
    });
    return scores;
}

bool SplitTable::build(const Scorer& scorer, const Kinds& kinds, GroupSet looked_at,
                       const std::vector<u8>& cards, const u8* kind_of,
                       const std::vector<int>& needs) {
    use_own_ = scorer.plan.use_own;
    kinds_ = kinds.size();
    const int from_board = scorer.classes->size - use_own_;
    const double orders = std::pow(double(kinds_), use_own_);
    require(orders <= 65536 && std::pow(double(kinds_), from_board) < 1e8, "too many parts");
    line_size_ = size_t(multiset_span(kinds_, use_own_, false));
    // Whole lines of the processor's cache, so that a row reads as few as can be.
    if (line_size_ > 32) line_size_ = (line_size_ + 31) / 32 * 32;
    parts_ = choices(scorer.own, use_own_);
    small_parts_ = SmallMultisets::of(0, int(kinds_) - 1, 0, use_own_);
    for (size_t order = 0; order < size_t(orders); order++) {
        u8 part[MAX_PLAYING];
        for (size_t c = 0, rest = order; c < size_t(use_own_); c++, rest /= kinds_)
            part[c] = u8(rest % kinds_);
        number_of_.push_back(u16(multiset_number(part, use_own_, false)));
    }

    const std::vector<u16> by_part = part_scores(scorer, kinds, looked_at);
    const std::vector<u8> picks = choices(scorer.board, from_board);
    std::unordered_map<std::u16string, Score> number_of_line;  // equal lines are kept once
    std::vector<u8> multisets;
    std::vector<Score> line_numbers;
    std::vector<u16> lines;
    each_multiset(kinds.supply, scorer.board, [&](const u8* board) {
        std::u16string line(line_size_, 0);
        for (size_t at = 0; at < picks.size();) {
            u8 part[MAX_PLAYING];
            for (int c = 0; c < from_board; c++) part[c] = board[picks[at++]];
            const u16* scores = &by_part[multiset_number(part, from_board, false) * line_size_];
            char16_t* __restrict best = line.data();
            for (size_t own = 0; own < line_size_; own++)
                best[own] = std::max(best[own], char16_t(scores[own]));
        }
        const auto [known, is_new] = number_of_line.emplace(line, Score(number_of_line.size()));
        if (is_new) lines.insert(lines.end(), line.begin(), line.end());
        multisets.insert(multisets.end(), board, board + scorer.board);
        line_numbers.push_back(known->second);
    });
    scores_ = ScoreTable(lines.size(), 0xffff);
    std::copy(lines.begin(), lines.end(), scores_.narrow());
    return boards.build(cards, kind_of, kinds, scorer.board, multisets, line_numbers,
                        scorer.classes->classifier, needs);
}

void SplitTable::number_parts(const u8* const* kinds, int count, u16* numbers) const {
    with_stages([&](auto stages) {
        if (small_parts_ && vector_path()) {
            stages.number(*small_parts_, kinds, count, numbers);
            return;
        }
        alignas(32) u32 wide[BLOCK];
        stages.unordered_index(kinds, use_own_, false, count, wide);
        for (int i = 0; i < count; i++) numbers[i] = u16(wide[i]);
    });
}

void SplitTable::best_parts(const Column* own_kinds, int count, Score* out) const {
    alignas(32) const u16* lines[BLOCK + AHEAD];
    alignas(32) u16 numbers[PARTS_AT_ONCE][BLOCK];
    alignas(32) Score later[BLOCK];
    on_best_path([=, &lines, scores = scores_.narrow(), line_size = u32(line_size_)] {
        for (int i = 0; i < count; i++) lines[i] = scores + u32(out[i]) * line_size;
    });
    std::fill_n(lines + count, AHEAD, scores_.narrow());
    for (size_t at = 0; at < parts_.size();) {
        Score* best = at ? later : out;
        int parts = 0;
        for (; parts < PARTS_AT_ONCE && at < parts_.size(); parts++) {
            const u8* part[MAX_PLAYING];
            for (int c = 0; c < use_own_; c++) part[c] = own_kinds[parts_[at++]];
            number_parts(part, count, numbers[parts]);
        }
        with_constant<1, PARTS_AT_ONCE>(
            parts, [&](auto n) { take_best<n()>(lines, numbers, count, best); });
        for (int i = 0; best == later && i < count; i++) out[i] = std::max(out[i], later[i]);
    }
}

}  // namespace hr
