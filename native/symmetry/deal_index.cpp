#include "symmetry/deal_index.hpp"

#include <numeric>

namespace hr {
namespace {

// Suits are sorted by one key. From its top: the first alike suit, the sizes, the content, the
// suit.
constexpr int FIRST_SHIFT = 60;
constexpr int SIZES_SHIFT = 48;
constexpr int CONTENT_SHIFT = 4;
constexpr u32 MOST_SIZES = 1 << (FIRST_SHIFT - SIZES_SHIFT);
constexpr u64 MOST_CONTENTS = u64(1) << (SIZES_SHIFT - CONTENT_SHIFT);
constexpr u64 MOST_LISTED = 1 << 15;

void limit(bool holds) {
    if (!holds) throw std::overflow_error("the index is too large");
}

HR_INLINE u32 sizes_in(u64 key) { return u32(key >> SIZES_SHIFT) % MOST_SIZES; }
HR_INLINE u64 shape_key(u64 so_far, u32 sizes) { return (so_far + sizes) * 0x9e3779b97f4a7c15 + 1; }

// The last place below `count` whose value is at most `most`, with no branch to mispredict.
template <class ValueAt>
HR_INLINE u64 last_up_to(u64 most, u64 count, ValueAt&& value_at) {
    u64 found = 0;
    for (; count > 1; count -= count / 2)
        found = value_at(found + count / 2) <= most ? found + count / 2 : found;
    return found;
}

}  // namespace

DealIndex::DealIndex(const CardGrid& grid, const u8* supply, bool unlimited,
                     const Symmetry& symmetry, std::vector<int> groups)
    : width(std::accumulate(groups.begin(), groups.end(), 0)),
      grid_(grid),
      unlimited_(unlimited),
      symmetry_(symmetry),
      groups_(std::move(groups)) {
    for (const int size : groups_) require(size >= 0 && size <= MAX_CARDS, "bad size of group");
    require(width <= MAX_CARDS && groups_.size() <= MAX_CARDS, "too many cards");
    bool has_cards[SLOTS] = {};
    for (int card = 0; card < NO_CARD; card++) {
        if (!supply[card]) continue;
        supply_[card] = unlimited ? u8(MAX_CARDS) : supply[card];
        has_cards[grid.suit[card]] = true;
        ranks_ = std::max(ranks_, grid.rank[card] + 1);
    }
    has_cards[0] |= !ranks_;
    for (int suit = 0; suit < SLOTS; suit++)
        if (has_cards[suit]) suit_at_[slots_++] = u8(suit);
    std::stable_sort(suit_at_, suit_at_ + slots_,
                     [&](u8 a, u8 b) { return symmetry.first(a) < symmetry.first(b); });
    list_sizes();
    for (int slot = 0; slot < slots_; slot++) {
        const int suit = suit_at_[slot];
        empty_key_[slot] = u64(symmetry.first(suit)) << FIRST_SHIFT | u64(suit);
        if (symmetry.first(suit) == suit) number_contents(suit);
        const u64* steps = contents_[symmetry.first(suit)].step.data();
        for (int rank = 0; rank < ranks_; rank++) {
            const u8 card = grid.card[rank][suit];
            if (!supply_[card]) continue;
            place_of_[card] = ++last_place_;
            card_at_[last_place_] = {steps + size_t(rank) * all_sizes_ * takes_.size(),
                                     supply_[card], u8(slot)};
        }
    }
    // The terms for the first of a multiset are left at 0: see `term`.
    small_terms_.resize(size_t(slots_ + 1) * SMALL);
    for (size_t at = 2 * SMALL; at < small_terms_.size(); at++)
        if (const u64 content = at % SMALL)
            small_terms_[at] =
                small_terms_[at - 1] + (at < 3 * SMALL ? content : small_terms_[at - SMALL]);

    Shape shape = {};
    u64 steps = 0;
    list_shapes(shape, 0, all_sizes_ - 1, steps);
    size_t places = 16;
    while (places < 8 * shapes_.size()) places *= 2;
    shape_by_key_.assign(places, ~u32(0));
    for (u32 i = 0; i < shapes_.size(); i++) {
        size_t place = shapes_[i].key >> 32;
        while (shape_by_key_[place % places] != ~u32(0)) place++;
        shape_by_key_[place % places] = i;
    }
}

void DealIndex::list_sizes() {
    u16* unit = unit_;
    for (const int size : groups_) {
        unit = std::fill_n(unit, size, u16(all_sizes_));
        all_sizes_ *= u32(size + 1);
        limit(all_sizes_ <= MOST_SIZES);
    }
    most_copies_ = *std::max_element(supply_, supply_ + 256);
    for (u32 sizes = 0; sizes < all_sizes_; sizes++) {
        u32 rest = sizes;
        int cards = 0;
        for (const int size : groups_) {
            digits_.push_back(u8(rest % u32(size + 1)));
            cards += digits_.back();
            rest /= u32(size + 1);
        }
        cards_in_.push_back(u8(cards));
        take_of_.push_back(u16(takes_.size()));
        if (cards <= most_copies_) takes_.push_back(u16(sizes));
    }
    limit(size_t(ranks_) * all_sizes_ * takes_.size() <= 1 << 22);
}

bool DealIndex::fits(u32 part, u32 sizes) const {
    for (size_t group = 0; group < groups_.size(); group++)
        if (in_group(part, group) > in_group(sizes, group)) return false;
    return true;
}

// Contents are ordered by the take of the highest rank, then by that of the next, and so on.
void DealIndex::number_contents(int suit) {
    Contents& contents = contents_[suit];
    contents.count.resize(size_t(ranks_ + 1) * all_sizes_);
    contents.step.resize(size_t(ranks_) * all_sizes_ * takes_.size());
    contents.count[0] = 1;
    for (int rank = 0; rank < ranks_; rank++)
        for (u32 sizes = 0; sizes < all_sizes_; sizes++) {
            u64& earlier = contents.count[size_t(rank + 1) * all_sizes_ + sizes];
            for (const u16 take : takes_) {
                if (cards_in_[take] > supply_[grid_.card[rank][suit]] || !fits(take, sizes))
                    continue;
                const size_t from = size_t(rank) * all_sizes_ + sizes - take;
                contents.step[from * takes_.size() + take_of_[take]] =
                    u64(take) << SIZES_SHIFT | earlier << CONTENT_SHIFT;
                earlier += contents.count[from];
                limit(earlier < MOST_CONTENTS);
            }
        }
    contents.listed.resize(all_sizes_);
    u64 room = 8 * MOST_LISTED;
    for (u32 sizes = 0; sizes < all_sizes_; sizes++) {
        const u64 all = count(suit, ranks_, sizes);
        if (all > std::min(room, MOST_LISTED)) continue;
        room -= all;
        std::vector<u8>& listed = contents.listed[sizes];
        listed.resize(all * cards_in_[sizes] + 1);
        for (u64 content = 0; content < all; content++)
            ranks_of(suit, sizes, content, &listed[content * cards_in_[sizes]]);
    }
}

// Group by group, and falling within each.
void DealIndex::ranks_of(int suit, u32 sizes, u64 content, u8* ranks) const {
    u8* next[MAX_CARDS];
    for (size_t group = 0; group < groups_.size(); group++) {
        next[group] = ranks;
        ranks += in_group(sizes, group);
    }
    for (int rank = ranks_ - 1; sizes; rank--) {
        if (content < count(suit, rank, sizes)) continue;
        for (const u16 take : takes_) {
            if (cards_in_[take] > supply_[grid_.card[rank][suit]] || !fits(take, sizes)) continue;
            if (const u64 passed = count(suit, rank, sizes - take); content >= passed) {
                content -= passed;
                continue;
            }
            for (size_t group = 0; group < groups_.size(); group++)
                for (int copy = 0; copy < in_group(take, group); copy++) *next[group]++ = u8(rank);
            sizes -= take;
            break;
        }
    }
}

void DealIndex::list_shapes(Shape& shape, int slot, u32 sizes_left, u64& steps) {
    if (slot == slots_) return add_shape(shape);
    const int suit = suit_at_[slot];
    const bool follows_alike = slot && symmetry_.first(suit) != suit;
    const u32 least = follows_alike ? shape.slot[slot - 1].sizes : 0;
    for (u32 sizes = slot + 1 < slots_ ? least : std::max(least, sizes_left); sizes <= sizes_left;
         sizes++) {
        limit(++steps < 30'000'000 && shapes_.size() < 200'000);
        const u64 contents = count(suit, ranks_, sizes);
        if (!contents || !fits(sizes, sizes_left)) continue;
        const int nth = follows_alike && sizes == least ? shape.slot[slot - 1].nth + 1 : 1;
        shape.slot[slot] = {contents, 0, u16(sizes), u8(nth)};
        list_shapes(shape, slot + 1, sizes_left - sizes, steps);
    }
}

void DealIndex::add_shape(Shape shape) {
    u64 classes = 1;
    double roughly = 1;
    for (int slot = 0; slot < slots_; slot++) {
        Shape::Slot& here = shape.slot[slot];
        shape.key = shape_key(shape.key, here.sizes);
        here.stride = here.nth == 1 ? classes : shape.slot[slot - 1].stride;
        roughly *= double(here.contents + here.nth - 1) / here.nth;
        limit(double(size()) + roughly < 9.2e18);
        classes = here.stride * term(here.contents, here.nth);
    }
    int card = 0;
    u8 placed[SLOTS] = {};
    for (size_t group = 0; group < groups_.size(); group++)
        for (int slot = slots_ - 1; slot >= 0; slot--)
            for (int n = in_group(shape.slot[slot].sizes, group); n > 0; n--) {
                shape.slot_of[card] = u8(slot);
                shape.place_of[card++] = placed[slot]++;
            }
    shapes_.push_back(shape);
    starts_.push_back(size() + classes);
}

// It is the binomial coefficient (content + nth - 1, nth). The first two of a multiset are kept
// from the branch: they come at random, and their contents are often large.
HR_INLINE u64 DealIndex::term(u64 content, int nth) const {
    const u64 first = content & (0 - u64(nth == 1));
    const u64 second = content & (0 - u64(nth == 2));
    const u64 later = content - first - second;
    if (later >= SMALL) return binomial(content + u64(nth) - 1, nth);
    // The limit in `add_shape` keeps this product below 2^64.
    return first + second * (second + 1) / 2 + small_terms_[u64(nth) * SMALL + later];
}

i64 DealIndex::number(const u8* cards, Renaming* to_member) const {
    u8 places[MAX_CARDS];
    u16 take[256];  // by place, and only of those dealt
    const int count = width;
    for (int c = 0; c < count; c++) take[places[c] = place_of_[cards[c]]] = 0;
    for (int c = 0; c < count; c++) take[places[c]] = u16(take[places[c]] + unit_[c]);
    // A set of the cards gives each of them once, and by rising rank within a suit.
    const int words = last_place_ / 64 + 1;
    const auto held_in = [&](int word) {
        u64 held = 0;
        for (int c = 0; c < count; c++) held |= u64(places[c] / 64 == word) << places[c] % 64;
        return held;
    };
    return with_constant<1, SLOTS>(slots_, [&](auto slots) {
        u64 key[slots()];
        std::copy_n(empty_key_, slots(), key);
        const size_t takes = takes_.size();
        for (int word = 0; word < words; word++)
            for (u64 bits = held_in(word); bits; bits &= bits - 1) {
                const size_t place = 64 * size_t(word) + unsigned(lowest_bit(bits));
                const Card& card = card_at_[place];
                if (cards_in_[take[place]] > card.supply) return NO_DEAL;
                u64& its = key[card.slot];
                its += card.steps[sizes_in(its) * takes + take_of_[take[place]]];
            }
        for (int end = 1; end < slots; end++)
            for (int at = end; at > 0; at--) {
                const u64 first = key[at - 1];
                const u64 second = key[at];
                key[at - 1] = first < second ? first : second;
                key[at] = first ^ second ^ key[at - 1];
            }
        u64 wanted = 0;
        for (int slot = 0; slot < slots; slot++) wanted = shape_key(wanted, sizes_in(key[slot]));
        const size_t mask = shape_by_key_.size() - 1;
        size_t place = wanted >> 32;
        while (shapes_[shape_by_key_[place & mask]].key != wanted) place++;
        const u32 found = shape_by_key_[place & mask];
        const Shape& shape = shapes_[found];
        u64 number = starts_[found];
        for (int slot = 0; slot < slots; slot++) {
            const Shape::Slot& here = shape.slot[slot];
            number += here.stride * term((key[slot] >> CONTENT_SHIFT) % MOST_CONTENTS, here.nth);
        }
        for (int slot = 0; to_member && slot < slots; slot++)
            to_member->to[key[slot] % (1 << CONTENT_SHIFT)] = suit_at_[slot];
        return i64(number);
    });
}

HR_INLINE const DealIndex::Shape& DealIndex::take_apart(u64 number, u64* contents) const {
    const u64 found = last_up_to(number, shapes_.size(), [&](u64 i) { return starts_[i]; });
    const Shape& shape = shapes_[found];
    number -= starts_[found];
    for (int slot = slots_ - 1; slot >= 0; slot--) {
        const Shape::Slot& here = shape.slot[slot];
        // Many processors divide 32 bits several times as fast as 64.
        u64 digit =
            (number | here.stride) >> 32 ? number / here.stride : u32(number) / u32(here.stride);
        contents[slot] = digit;
        if (here.nth > 1) {
            contents[slot] =
                last_up_to(digit, here.contents, [&](u64 i) { return term(i, here.nth); });
            digit = term(contents[slot], here.nth);
        }
        number -= digit * here.stride;
    }
    return shape;
}

void DealIndex::cards(u64 number, u8* cards) const {
    u64 contents[SLOTS];
    const Shape& shape = take_apart(number, contents);
    u8 unlisted[SLOTS][MAX_CARDS];
    const u8* ranks[SLOTS];
    for (int slot = 0; slot < slots_; slot++) {
        const u32 sizes = shape.slot[slot].sizes;
        const std::vector<u8>& listed = contents_[symmetry_.first(suit_at_[slot])].listed[sizes];
        if (listed.empty()) ranks_of(suit_at_[slot], sizes, contents[slot], unlisted[slot]);
        ranks[slot] = listed.empty() ? unlisted[slot] : &listed[contents[slot] * cards_in_[sizes]];
    }
    for (int c = 0, end = width; c < end; c++) {
        const int slot = shape.slot_of[c];
        cards[c] = grid_.card[ranks[slot][shape.place_of[c]]][suit_at_[slot]];
    }
}

u64 DealIndex::ways(u64 number) const {
    u64 contents[SLOTS];
    const Shape& shape = take_apart(number, contents);
    SuitMarks marks;
    for (int slot = 0; slot < slots_; slot++)
        marks.of[suit_at_[slot]] = contents[slot] * MOST_SIZES + shape.slot[slot].sizes;
    u64 ways = symmetry_.class_size(marks);
    if (most_copies_ == 1) return ways;
    u8 deal[MAX_CARDS];
    cards(number, deal);
    const u8* card = deal;
    for (const int size : groups_)
        for (const u8* const end = card + size; card != end;) {
            const int copies = int(std::count(card, end, *card));  // they lie together
            const auto dealt = std::count<const u8*>(deal, card, *card);
            const auto among = unlimited_ ? end - card : supply_[*card] - dealt;
            if (double(ways) * combinations(double(among), copies) > 9.2e18) return 0;
            ways *= binomial(u64(among), copies);
            card += copies;
        }
    return ways;
}

}  // namespace hr
