// Derives a scorer's fast tables from the class table.
#include "score/scorer.hpp"

namespace hr {

Scorer::Scorer(std::shared_ptr<const Classes> table, int own, int board, std::vector<u8> subsets,
               int use_own, bool suits_only_help)
    : classes(std::move(table)),
      own(own),
      board(board),
      width(int(i64(own) + board)),
      use_own(use_own),
      subsets_(std::move(subsets)) {
    const int size = classes->size;
    require(own >= 0 && own <= MAX_ROW && board >= 0 && board <= MAX_ROW, "bad row width");
    require(width >= size && width <= MAX_ROW, "bad row width");
    require(use_own == -1 ||
                (use_own >= 0 && use_own <= std::min(own, size) && size - use_own <= board),
            "bad split");
    require(!subsets_.empty() && subsets_.size() % size == 0, "subsets of the wrong size");
    for (const u8 index : subsets_) require(index < width, "subset outside the row");

    const Classifier& classifier = classes->classifier;
    bool one_of_each = !deck().unlimited;
    for (const u8 card : deck().cards) {
        kind_key_[kind_of(card)] = classifier.card_key(card);
        kind_supply_[kind_of(card)] += deck().unlimited ? MAX_ROW : deck().supply[card];
        one_of_each &= deck().wild[card] || deck().supply[card] == 1;
    }
    by_mask_ = suits_only_help && classifier.suited == size && one_of_each && deck().ranks <= 16 &&
               deck().suits <= 4;
    // Where small suits count, nearly every row would need the general method after all.
    const bool mostly_ranks =
        !classifier.named && (!classifier.suited || classifier.suited >= std::min(size, 3));
    if (!mostly_ranks || classes->positional() || classes->top > 0xffff) return;

    if (use_own < 0 && width <= MAX_PLAYING && build_sums())
        method_ = Method::SUMS;
    else if (use_own == 2 && size > 2 && board <= MAX_PLAYING && build_pairs())
        method_ = Method::PAIRS;
    else
        return;
    if (by_mask_) build_by_suit();
    build_card_keys();
    if (method_ == Method::SUMS) build_shuffles();
}

double Scorer::cost() const {
    const double by_subsets = 6.0 + 8.0 * double(subsets_.size() / classes->size);
    const double fixing = by_mask_ || !classes->classifier.suited ? 0 : by_subsets / 4;
    return method_ == Method::SUMS ? 5 + fixing : method_ == Method::PAIRS ? 4.0 * own : by_subsets;
}

// Empty if there are too many.
std::vector<RankHash::Entry> Scorer::rank_multisets(int cards) const {
    std::vector<RankHash::Entry> entries;
    RankHash::Entry entry{};
    auto extend = [&](auto& self, int from, int filled) -> void {
        if (filled == cards) return entries.push_back(entry);
        for (int kind = from; kind <= deck().ranks && entries.size() <= RankHash::MAX_ENTRIES;
             kind++)
            for (int n = 1; n <= std::min(kind_supply_[kind], cards - filled); n++) {
                entry.kinds[filled + n - 1] = u8(kind);
                self(self, kind + 1, filled + n);
            }
    };
    extend(extend, 0, 0);
    if (entries.size() > RankHash::MAX_ENTRIES) entries.clear();
    return entries;
}

bool Scorer::build_sums() {
    auto entries = rank_multisets(width);
    with_constant<1, MAX_PLAYING>(classes->size, [&](auto size) {
        for (auto& entry : entries) {
            u64 keys[MAX_PLAYING];
            for (int c = 0; c < width; c++) keys[c] = kind_key_[entry.kinds[c]];
            Score best = 0;
            for (size_t at = 0; at < subsets_.size(); at += size) {
                u64 key = 0;
                for (int c = 0; c < size; c++) key += keys[subsets_[at + c]];
                best = std::max(best, classes->find(key));
            }
            entry.value = u16(best);
        }
    });
    bias_ = seen_at(classes->classifier.suited);
    return !entries.empty() && hash_.build(entries, width);
}

bool Scorer::build_pairs() {
    const int ranks = deck().ranks, from_board = classes->size - 2;
    if (deck().wild_supply || (classes->classifier.suited && !by_mask_)) return false;
    auto boards = rank_multisets(board), parts = rank_multisets(from_board);
    std::vector<u64> pair_keys;
    for (int a = 0; a < ranks; a++)
        for (int b = 0; b <= a; b++) {
            pair_of_[a][b] = pair_of_[b][a] = u16(pair_keys.size());
            pair_keys.push_back(kind_key_[a] + kind_key_[b]);
        }
    pair_count_ = pair_keys.size();
    if (boards.empty() || parts.empty() || std::max(boards.size(), parts.size()) > 0xffff)
        return false;

    // First each pair with each part of a board, then each board as the best of its parts.
    std::vector<u16> by_part;
    for (size_t i = 0; i < parts.size(); i++) {
        parts[i].value = u16(i);
        u64 key = 0;
        for (int c = 0; c < from_board; c++) key += kind_key_[parts[i].kinds[c]];
        for (const u64 pair : pair_keys) by_part.push_back(u16(classes->find(key + pair)));
    }
    RankHash part_hash;
    if (!part_hash.build(parts, from_board)) return false;
    std::vector<u32> picks;
    for (u32 pick = 0; pick < 1u << board; pick++)
        if (count_bits(pick) == from_board) picks.push_back(pick);
    by_pair_.assign(boards.size() * pair_count_, 0);
    for (size_t i = 0; i < boards.size(); i++) {
        boards[i].value = u16(i);
        u16* best = &by_pair_[i * pair_count_];
        for (u32 pick : picks) {
            u64 sum = 0;
            for (; pick; pick &= pick - 1)
                sum += part_hash.spread(boards[i].kinds[lowest_bit(pick)]);
            const u16* scores = &by_part[part_hash.view().find(sum) * pair_count_];
            for (size_t pair = 0; pair < pair_count_; pair++)
                best[pair] = std::max(best[pair], scores[pair]);
        }
    }
    if (by_mask_) bias_ = seen_at(2), board_bias_ = seen_at(from_board);
    return hash_.build(boards, board);
}

void Scorer::build_by_suit() {
    const int ranks = deck().ranks, size = classes->size,
              most_wilds = std::min(deck().wild_supply, width);
    by_suit_has_wilds_ = most_wilds > 0;
    by_suit_.assign(size_t(most_wilds + 1) << ranks, 0);
    for (size_t at = 0; at < by_suit_.size(); at++) {
        const u32 set = u32(at) & ((1u << ranks) - 1);
        const int wilds = int(at >> ranks), cards = count_bits(set) + wilds;
        if (cards == size) {
            u64 naturals = 0;
            for (u32 bits = set; bits; bits &= bits - 1) naturals += kind_key_[lowest_bit(bits)];
            const u64 seen = Classifier::seen_suit_key(naturals) * u64(set ? 1 : deck().suits);
            by_suit_[at] = u16(classes->find(naturals + kind_key_[ranks] * u64(wilds) + seen));
        } else if (cards > size && cards <= width) {
            u16 best = wilds ? by_suit_[at - (size_t(1) << ranks)] : u16(0);
            for (u32 bits = set; bits; bits &= bits - 1)
                best = std::max(best, by_suit_[at ^ size_t(1) << lowest_bit(bits)]);
            by_suit_[at] = best;
        }
    }
}

// Counters and bits are shared where a deck has too many suits or cards. That only sends more rows
// to an exact second look.
void Scorer::build_card_keys() {
    std::fill_n(bit_of_, 256, FOREIGN);
    for (const u8 card : deck().cards) {
        const bool wild = deck().wild[card];
        const u64 counted = wild ? SUIT_ONES : u64(0x800) << 16 * (deck().suit[card] % 4);
        sum_of_[card] = hash_.spread(kind_of(card)) + (classes->classifier.suited ? counted : 0);
        bit_of_[card] = deck().unlimited ? 0 : u64(1) << card % 60;
        if (by_mask_ && !wild)
            suit_bit_[card] = u64(1) << (16 * deck().suit[card] + deck().rank[card]);
    }
}

void Scorer::build_shuffles() {
    Shuffles& s = shuffles_;
    const bool sees_suits = classes->classifier.suited;
    s.lowest = deck().cards.front(), s.highest = deck().cards.back();
    s.shift = s.highest < 16 && !sees_suits ? 0 : 2;
    if (s.highest >= 64 || deck().cards.size() != size_t(s.highest - s.lowest + 1)) return;
    int kind_at[16], suit_at[4];
    std::fill_n(kind_at, 16, -1), std::fill_n(suit_at, 4, -1);
    for (const u8 card : deck().cards) {
        const int index = card >> s.shift, kind = kind_of(card);
        if (kind_at[index] >= 0 && kind_at[index] != kind) return;
        kind_at[index] = kind;
        for (int lane = 0; lane < 4; lane++) s.weight[lane][index] = hash_.weight[lane][kind];
        if (!sees_suits) continue;
        if (deck().wild[card])
            s.wilds = true, s.wild[index] = 0x11;
        else {
            int& lane = suit_at[deck().suit[card] % 4];
            if (deck().suits > 4 || (lane >= 0 && lane != card % 4)) return;
            lane = card % 4;
        }
    }
    s.usable = true;
}

}  // namespace hr
