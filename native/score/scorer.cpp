// Scoring, on the portable path and the vector one.
#include "score/scorer.hpp"

#include "core/simd.hpp"

namespace hr {
namespace {

// For marks of 0 or 1, with room for eight more. Hot loops mark rows rather than list them, because
// a store whose address depends on the data holds up every later load where store bypass is off.
template <class Visit>
HR_INLINE void each_marked(u8* marks, int first, int count, Visit&& visit) {
    std::fill_n(marks + count, 8, u8(0));
    for (int start = first; start < count; start += 64) {
        u64 bits = 0;
        for (int i = start; i < std::min(count, start + 64); i += 8)
            bits |= (load<u64>(marks + i) * 0x0102040810204080 >> 56) << (i - start);
        for (; bits; bits &= bits - 1) visit(start + lowest_bit(bits));
    }
}

}  // namespace

Score Scorer::best_subset(const u8* row) const {
    return with_constant<1, MAX_PLAYING>(classes->size, [&](auto size) {
        constexpr int SIZE = decltype(size)::value;
        const Classes& table = *classes;
        Score best = 0;
        for (const u8 *subset = subsets_.data(), *end = subset + subsets_.size(); subset != end;
             subset += SIZE) {
            u8 cards[SIZE];
            for (int c = 0; c < SIZE; c++) cards[c] = row[subset[c]];
            best = std::max(best, table.score<SIZE>(cards));
        }
        return best;
    });
}

// For a row in which a suit may be seen.
HR_INLINE Score Scorer::with_suits(const u8* row, int cards, Score by_ranks) const {
    if (!by_mask_) return best_subset(row);
    u64 sets = 0;
    for (int c = 0; c < cards; c++) sets |= suit_bit_[row[c]];
    const u16* scores = by_suit_.data();
    if (by_suit_has_wilds_) scores += size_t(cards - count_bits(sets)) << deck().ranks;
    const u16 first = std::max(scores[u16(sets)], scores[u16(sets >> 16)]);
    const u16 second = std::max(scores[u16(sets >> 32)], scores[sets >> 48]);
    return std::max<Score>(by_ranks, std::max(first, second));
}

template <int N, bool CHECKED>
HR_INLINE Score Scorer::sum_row(const u8* row) const {
    u64 sum = bias_, any = 0, all = 0;
    for (int c = 0; c < N; c++)
        sum += sum_of_[row[c]], any |= bit_of_[row[c]], all += bit_of_[row[c]];
    if (CHECKED && ((any ^ all) | (any & FOREIGN)) && !deck().supplies(row, N)) return BAD_ROW;
    const Score by_ranks = hash_.view().find(sum);
    return sum & SUIT_SEEN ? with_suits(row, N, by_ranks) : by_ranks;
}

Score Scorer::pairs_with_suits(const u8* row, int suit, Score best) const {
    u64 own_sets = 0, board_sets = 0;
    for (int c = 0; c < own; c++) own_sets |= suit_bit_[row[c]];
    for (int c = own; c < width; c++) board_sets |= suit_bit_[row[c]];
    const u32 mine = u16(own_sets >> 16 * suit), shared = u16(board_sets >> 16 * suit);
    auto with_each_pair = [&](u32 part) {
        for (u32 first = mine; first & (first - 1); first &= first - 1)
            for (u32 second = first & (first - 1); second; second &= second - 1)
                best = std::max<Score>(
                    best, by_suit_[part | (first & (0 - first)) | (second & (0 - second))]);
    };
    const int wanted = classes->size - 2;
    if (count_bits(shared) == wanted)
        with_each_pair(shared);
    else
        for (u32 part = shared; part; part = (part - 1) & shared)
            if (count_bits(part) == wanted) with_each_pair(part);
    return best;
}

// OWN and BOARD are 0 where they are not known in advance.
template <int OWN, int BOARD, bool CHECKED>
HR_INLINE Score Scorer::pair_row(const u8* row) const {
    const int mine = OWN ? OWN : own, cards = mine + (BOARD ? BOARD : board);
    u64 own_sum = bias_, board_sum = board_bias_, any = 0, all = 0;
    for (int c = 0; c < mine; c++) own_sum += sum_of_[row[c]] & SUIT_COUNTS;
    for (int c = mine; c < cards; c++) board_sum += sum_of_[row[c]];
    if (CHECKED) {
        for (int c = 0; c < cards; c++) any |= bit_of_[row[c]], all += bit_of_[row[c]];
        if (((any ^ all) | (any & FOREIGN)) && !deck().supplies(row, cards)) return BAD_ROW;
    }
    const u16* scores = by_pair_.data() + hash_.view().find(board_sum) * pair_count_;
    const u8* rank = deck().rank;
    Score best = 0;
    for (int a = 1; a < mine; a++)
        for (int b = 0; b < a; b++)
            best = std::max<Score>(best, scores[pair_of_[rank[row[a]]][rank[row[b]]]]);
    for (u64 seen = own_sum & board_sum & SUIT_SEEN; seen; seen &= seen - 1)
        best = pairs_with_suits(row, lowest_bit(seen) / 16, best);
    return best;
}

template <bool CHECKED>
HR_INLINE Score Scorer::any_row(const u8* row) const {
    if (method_ == Method::SUMS)
        return with_constant<1, MAX_PLAYING>(
            width, [&](auto n) { return sum_row<decltype(n)::value, CHECKED>(row); });
    if (method_ == Method::PAIRS)
        return own == 4 && board == 5 ? pair_row<4, 5, CHECKED>(row) : pair_row<0, 0, CHECKED>(row);
    return !CHECKED || deck().supplies(row, width) ? best_subset(row) : BAD_ROW;
}

Score Scorer::score_row(const u8* row) const { return any_row<true>(row); }
Score Scorer::score_valid_row(const u8* row) const { return any_row<false>(row); }

// The portable path. It hashes, then looks up, with no branch; and last takes a second look at the
// rows it marked.
template <int N>
bool Scorer::sum_block(const Block& block, int first, int count, Score* out) const {
    const RankHash::View hash = hash_.view();
    const u64 bias = bias_;
    u32 folded[BLOCK];
    u8 doubtful[BLOCK + 8];
    auto first_pass = [&](auto card_at) {
        for (int i = first; i < count; i++) {
            u64 sum = bias, any = 0, all = 0;
            for (int c = 0; c < N; c++) {
                const u8 card = card_at(i, c);
                sum += sum_of_[card], any |= bit_of_[card], all += bit_of_[card];
            }
            folded[i] = RankHash::fold(sum);
            doubtful[i] = ((any ^ all) | (any & FOREIGN) | (sum & SUIT_SEEN)) != 0;
        }
    };
    const Block b = block;
    if (b.rows_end)
        first_pass([&](int i, int c) { return b.column[0][i * b.stride + c]; });
    else
        first_pass([&](int i, int c) { return b.column[c][i * b.stride]; });
    volatile Score* to = out;  // plain stores beat the vectors that a compiler would build
    for (int i = first; i < count; i++) to[i] = hash.at(folded[i]);
    Score signs = 0;
    each_marked(doubtful, first, count, [&](int i) {
        u8 row[N];
        b.copy_row(i, N, row);
        signs |= out[i] = sum_row<N, true>(row);
    });
    return signs >= 0;
}

// In passes with no branch, so that many loads from the large table are under way at once.
template <int OWN, int BOARD>
bool Scorer::pair_block(const Block& from, int count, Score* out) const {
    const Block block = from;
    const RankHash::View hash = hash_.view();
    const u64 own_bias = bias_, board_bias = board_bias_;
    u32 place[BLOCK];
    u8 doubtful[BLOCK + 8];
    for (int i = 0; i < count; i++) {
        u64 sums[2] = {own_bias, board_bias}, any = 0, all = 0;
        for (int c = 0; c < OWN + BOARD; c++) {
            const u8 card = block.column[c][i];
            sums[c >= OWN] += sum_of_[card], any |= bit_of_[card], all += bit_of_[card];
        }
        place[i] = u32(hash.find(sums[1]) * pair_count_);
        doubtful[i] = ((any ^ all) | (any & FOREIGN) | (sums[0] & sums[1] & SUIT_SEEN)) != 0;
    }
    const u8* rank = deck().rank;
    const u16* by_pair = by_pair_.data();
    for (int i = 0; i < count; i++) {
        size_t ranks[OWN];
        for (int c = 0; c < OWN; c++) ranks[c] = rank[block.column[c][i]];
        const u16* scores = by_pair + place[i];
        Score best = 0;
        for (int a = 1; a < OWN; a++)
            for (int b = 0; b < a; b++)
                best = std::max<Score>(best, scores[pair_of_[ranks[a]][ranks[b]]]);
        out[i] = best;
    }
    Score signs = 0;
    each_marked(doubtful, 0, count, [&](int i) {
        u8 row[OWN + BOARD];
        block.copy_row(i, OWN + BOARD, row);
        signs |= out[i] = pair_row<OWN, BOARD, true>(row);
    });
    return signs >= 0;
}

#ifdef HR_X86
struct VectorScorer {
    static HR_AVX2 HR_INLINE void store_pairs(u16* to, Vec low, Vec high, Vec mask) {
        const Vec a = _mm256_and_si256(_mm256_unpacklo_epi8(low, high), mask);
        const Vec b = _mm256_and_si256(_mm256_unpackhi_epi8(low, high), mask);
        store_vec(to, _mm256_permute2x128_si256(a, b, 0x20));
        store_vec(to + 16, _mm256_permute2x128_si256(a, b, 0x31));
    }

    // How many rows, in whole vectors, can be loaded without reading past the block.
    static int loadable(const Block& block, int count) {
        if (!block.rows_end) return block.stride == 1 ? count & ~31 : 0;
        const ptrdiff_t room = block.rows_end - block.column[0] - 16;
        return room < 0 ? 0 : int(std::min<ptrdiff_t>(count, room / block.stride + 1)) & ~31;
    }

    // `count` is a multiple of 32.
    template <int N, bool WILDS>
    static HR_AVX2 bool score(const Scorer& scorer, const Block& from, int count, Score* out) {
        const Block block = from;
        const Scorer::Shuffles& s = scorer.shuffles_;
        const RankHash::View hash = scorer.hash_.view();
        alignas(32) u16 bucket[BLOCK], offset[BLOCK];
        u32 suited[BLOCK / 32 + 1], doubtful[BLOCK / 32], any_doubt = 0;
        const int seen_at = scorer.classes->classifier.suited;
        const Vec nibble = _mm256_set1_epi8(15), low_suits = _mm256_set1_epi32(0x00001001);
        const Vec high_suits = _mm256_set1_epi32(0x10010000);
        // A nibble for each suit starts so high that its top bit sets when the suit is seen.
        const Vec start = _mm256_set1_epi8(char(seen_at ? (8 - seen_at) * 0x11 : 0));
        const Vec repeats_matter = _mm256_set1_epi8(scorer.deck().unlimited ? 0 : -1);
        const __m128i shift = _mm_cvtsi32_si128(s.shift);

        for (int i = 0; i < count; i += 32) {
            Vec card[16];
            if (!block.rows_end)
                for (int c = 0; c < N; c++) card[c] = load_vec(block.column[c] + i);
            else if (block.stride <= 8)
                transpose_narrow(block.column[0] + i * block.stride, block.stride, card);
            else
                transpose_wide(block.column[0] + i * block.stride, block.stride, card);

            Vec sum[4], count_a = start, count_b = start, highest = card[0], lowest = card[0];
            Vec repeats = _mm256_setzero_si256();
            for (Vec& lane : sum) lane = _mm256_setzero_si256();
            for (int c = 0; c < N; c++) {
                const Vec rank = _mm256_and_si256(_mm256_srl_epi16(card[c], shift), nibble);
                for (int lane = 0; lane < 4; lane++)
                    sum[lane] = _mm256_add_epi8(
                        sum[lane], _mm256_shuffle_epi8(in_both_halves(s.weight[lane]), rank));
                Vec a = _mm256_shuffle_epi8(low_suits, card[c]),
                    b = _mm256_shuffle_epi8(high_suits, card[c]);
                if (WILDS) {
                    const Vec wild = _mm256_shuffle_epi8(in_both_halves(s.wild), rank);
                    a = _mm256_or_si256(a, wild), b = _mm256_or_si256(b, wild);
                }
                count_a = _mm256_add_epi8(count_a, a), count_b = _mm256_add_epi8(count_b, b);
                highest = _mm256_max_epu8(highest, card[c]),
                lowest = _mm256_min_epu8(lowest, card[c]);
                for (int d = 0; d < c; d++)
                    repeats = _mm256_or_si256(repeats, _mm256_cmpeq_epi8(card[c], card[d]));
            }
            store_pairs(bucket + i, sum[0], sum[1], _mm256_set1_epi16(short(hash.bucket_mask)));
            store_pairs(offset + i, sum[2], sum[3], _mm256_set1_epi16(short(hash.offset_mask)));
            const Vec outside =
                _mm256_or_si256(_mm256_subs_epu8(highest, _mm256_set1_epi8(char(s.highest))),
                                _mm256_subs_epu8(_mm256_set1_epi8(char(s.lowest)), lowest));
            const Vec wrong = _mm256_or_si256(outside, _mm256_and_si256(repeats, repeats_matter));
            const u32 doubts =
                ~u32(_mm256_movemask_epi8(_mm256_cmpeq_epi8(wrong, _mm256_setzero_si256())));
            const Vec counts = _mm256_or_si256(count_a, count_b);
            suited[i / 32] =
                u32(_mm256_movemask_epi8(_mm256_or_si256(counts, _mm256_slli_epi16(counts, 4)))) &
                ~doubts;
            any_doubt |= doubtful[i / 32] = doubts;
        }
        suited[count / 32] = 0;

        // Meanwhile the next block's rows are fetched. Plain stores beat the vectors that a
        // compiler would build.
        const ptrdiff_t span = count * block.stride;
        const bool more = block.rows_end && block.rows_end - block.column[0] > 2 * span;
        volatile Score* to = out;
        for (int i = 0; i < count; i += 8) {
            if (more)
                _mm_prefetch(
                    reinterpret_cast<const char*>(block.column[0] + span + i * block.stride),
                    _MM_HINT_T0);
            for (int j = i; j < i + 8; j++) to[j] = hash.at(bucket[j], offset[j]);
        }

        u8 row[N];
        if (seen_at) {
            // Listing the rows four at a time avoids a branch on how many a word has.
            u16 listed[BLOCK + 4];
            int total = 0;
            for (int i = 0; i < count; i += 64) {
                u64 bits = load<u64>(suited + i / 32);
                u16* next = listed + total;
                total += int(_mm_popcnt_u64(bits));
                do {
                    for (int k = 0; k < 4; k++)
                        *next++ = u16(i + _tzcnt_u64(bits)), bits = _blsr_u64(bits);
                } while (bits);
            }
            Score fixed[BLOCK];
            for (int k = 0; k < total; k++) {
                block.copy_row(listed[k], N, row);
                fixed[k] = scorer.with_suits(row, N, out[listed[k]]);
            }
            for (int k = 0; k < total; k++) out[listed[k]] = fixed[k];
        }
        Score signs = 0;
        for (int i = 0; any_doubt && i < count; i += 32)
            for (u32 bits = doubtful[i / 32]; bits; bits &= bits - 1) {
                block.copy_row(i + lowest_bit(bits), N, row);
                signs |= out[i + lowest_bit(bits)] = scorer.score_row(row);
            }
        return signs >= 0;
    }
};
#endif

bool Scorer::score_block(const Block& block, int count, Score* out) const {
    if (method_ == Method::SUMS)
        return with_constant<1, MAX_PLAYING>(width, [&](auto n) {
            constexpr int N = decltype(n)::value;
            int done = 0;
            bool valid = true;
#ifdef HR_X86
            if (count >= 32 && shuffles_.usable && vector_path()) {
                done = VectorScorer::loadable(block, count);
                valid = shuffles_.wilds ? VectorScorer::score<N, true>(*this, block, done, out)
                                        : VectorScorer::score<N, false>(*this, block, done, out);
            }
#endif
            return (done == count || sum_block<N>(block, done, count, out)) && valid;
        });
    if (method_ == Method::PAIRS && own == 4 && board == 5 && block.stride == 1)
        return pair_block<4, 5>(block, count, out);
    Score signs = 0;
    u8 row[MAX_ROW] = {};
    for (int i = 0; i < count; i++) block.copy_row(i, width, row), signs |= out[i] = score_row(row);
    return signs >= 0;
}

}  // namespace hr
