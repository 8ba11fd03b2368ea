#include "walk/class_list.hpp"

#include <unordered_map>

namespace hr {
namespace {

// With no lock, so that a fork at any moment is safe. Of two threads that both make one, the later
// drops its own.
template <class T, class Make>
const T* made_once(std::atomic<const T*>& slot, Make&& make) {
    const T* known = slot.load(std::memory_order_acquire);
    if (known) return known;
    std::unique_ptr<const T> made = make();
    return slot.compare_exchange_strong(known, made.get()) ? made.release() : known;
}

}  // namespace

Multisets::Multisets(int ranks, int most, int cards)
    : entries{{0, 0, 0}}, ranks_(ranks), cards_(cards) {
    start[1] = 1;
    for (int size = 1; size <= cards; size++) {
        for (int count = 1; count <= std::min(most, size); count++)
            for (u32 parent = start[size - count]; parent < start[size - count + 1]; parent++)
                for (int rank = parent ? entries[parent].rank + 1 : 0; rank < ranks; rank++)
                    entries.push_back({parent, u8(rank), u8(count)});
        start[size + 1] = u32(entries.size());
    }
}

const Multisets* Multisets::of(const Deck& deck, int cards) {
    static std::atomic<const Multisets*> made[17][MAX_SUITS + 1][MAX_PLAYING + 1];
    if (deck.ranks > 16 || cards > MAX_PLAYING ||
        binomial(u64(deck.ranks + cards - 1), cards) > 0xffff)
        return nullptr;
    return made_once(made[deck.ranks][deck.suits][cards],
                     [&] { return std::make_unique<Multisets>(deck.ranks, deck.suits, cards); });
}

const Multisets::Splits& Multisets::splits(int in_suit) const {
    return *made_once(splits_[in_suit], [&] {
        std::vector<u64> counts(entries.size());  // four bits for each rank
        std::unordered_map<u64, u16> place_of;
        for (size_t m = 1; m < entries.size(); m++)
            counts[m] = counts[entries[m].parent] + (u64(entries[m].count) << 4 * entries[m].rank);
        for (u32 place = 0; place < count(cards_); place++)
            place_of[counts[start[cards_] + place]] = u16(place);
        auto splits = std::make_unique<Splits>();
        for (u32 set = 0; set < 1u << ranks_; set++) {
            if (count_bits(set) != in_suit) continue;
            u64 suited = 0;
            for (u32 bits = set; bits; bits &= bits - 1) suited += u64(1) << 4 * lowest_bit(bits);
            splits->sets.push_back(u16(set));
            for (u32 rest = start[cards_ - in_suit]; rest < start[cards_ - in_suit + 1]; rest++) {
                const auto found = place_of.find(suited + counts[rest]);
                splits->whole.push_back(
                    found == place_of.end() ? u16(0) : found->second);  // one that has no ways
            }
        }
        splits->whole.resize(splits->whole.size() + 32);
        return splits;
    });
}

ListedDraw::ListedDraw(const Deal& deal, int seat, int cards, const Multisets& list)
    : seat_(seat),
      cards_(cards),
      list_(list),
      sums_(list.entries.size()),
      all_ways_(list.entries.size()),
      rest_ways_(list.entries.size() + CHUNK),
      loose_(list.count(cards)),
      open_(binomial(u64(deal.deck().ranks), std::min(cards, deal.deck().ranks / 2)) + 1) {
    for (int n = 0; n <= MAX_SUITS; n++)
        for (int k = 0; k <= MAX_PLAYING; k++)
            choose_[n][k] = k ? n ? u8(choose_[n - 1][k - 1] + choose_[n - 1][k]) : u8(0) : u8(1);
    u64 rank_sum[MAX_RANKS];
    for (int rank = 0; rank < deal.deck().ranks; rank++) rank_sum[rank] = deal.high->rank_sum(rank);
    for (size_t m = 1; m < sums_.size(); m++) {
        const Multisets::Entry entry = list.entries[m];
        sums_[m] = sums_[entry.parent] + rank_sum[entry.rank] * entry.count;
    }
    // Values that no deal has, so that the first one is worked out.
    std::fill_n(in_rank_, MAX_RANKS, NO_CARD), std::fill_n(known_sum_, MAX_PLAYERS, ~u64(0));
    for (int other = 0; other < deal.seats; other++) {
        scores_[other][0] = BAD_ROW;
        if (draws(other)) by_ranks_[other].resize(loose_.size());
    }
}

}  // namespace hr
