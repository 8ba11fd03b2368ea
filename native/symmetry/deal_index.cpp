#include "symmetry/deal_index.hpp"

#include <cmath>
#include <numeric>

#include "simd/backend.hpp"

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

// A mask, because compilers do not vectorise a choice as surely.
HR_INLINE u16 all_if(bool holds) { return u16(0 - holds); }

HR_INLINE u32 sizes_in(u64 key) { return u32(key >> SIZES_SHIFT) % MOST_SIZES; }
HR_INLINE u64 content_in(u64 key) { return (key >> CONTENT_SHIFT) % MOST_CONTENTS; }
HR_INLINE u32 suit_in(u64 key) { return u32(key) % (1 << CONTENT_SHIFT); }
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
    no_steps_.resize(all_sizes_ * takes_.size());
    std::fill_n(card_, 256, Card{no_steps_.data(), 0xffff, 0});
    for (int slot = 0; slot < slots_; slot++) {
        const int suit = suit_at_[slot];
        empty_key_[slot] = u64(symmetry.first(suit)) << FIRST_SHIFT | u64(suit);
        if (symmetry.first(suit) == suit) number_contents(suit);
        const u64* steps = contents_[symmetry.first(suit)].step.data();
        for (int rank = 0; rank < ranks_; rank++) {
            const u8 card = grid.card[rank][suit];
            if (!supply_[card]) continue;
            card_[card] = {steps + size_t(rank) * all_sizes_ * takes_.size(), u16(slot << 8 | rank),
                           u8(slot)};
        }
    }
    for (int nth = 0; nth <= slots_; nth++)
        for (u64 content = 0; content < SMALL; content++)
            small_terms_.push_back(nth < 3 ? 0 : binomial(content + u64(nth) - 1, nth));

    Shape shape = {};
    u64 steps = 0;
    list_shapes(shape, 0, all_sizes_ - 1, steps);
    size_t places = 16;
    while (places < 8 * shapes_.size()) places *= 2;
    shape_by_key_.resize(places);
    for (const Shape& listed : shapes_) {
        size_t place = listed.key >> 32;
        while (shape_by_key_[place % places]) place++;
        shape_by_key_[place % places] = &listed;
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
        take_of_.push_back(u16(cards <= most_copies_ ? takes_.size() : 0));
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
    shape.start = size();
    shapes_.push_back(shape);
    starts_.push_back(size() + classes);
}

// It is the binomial coefficient (content + nth - 1, nth).
HR_INLINE u64 DealIndex::term(u64 content, int nth) const {
    // The first two come at random, so they share a formula: content, or content * (content + 1)
    // / 2. The limit in `add_shape` keeps the product below 2^64.
    if (nth <= 2) return content * (content * u64(nth - 1) + u64(3 - nth)) / 2;
    if (content < SMALL) return small_terms_[u64(nth) * SMALL + content];
    return binomial(content + u64(nth) - 1, nth);
}

// Each card adds a step to the key of its suit. The step depends on what the lower cards of that
// suit have put in each group, which is found by comparing every two cards, so nothing is sorted.
// Cards that the supply cannot give have no step, and the deal then has too few for any shape.
HR_INLINE void DealIndex::find_keys(const u8* cards, int count, ByDeal* keys) const {
    const int size = width;
    const u32 takes = u32(takes_.size());
    const u16* take_of = take_of_.data();
    for (int ahead = 0; ahead < count * size; ahead += 64) prefetch(cards, 2048 + ahead);
    u16 places[MAX_CARDS][AT_ONCE];
    for (int c = 0; c < size; c++) {
        for (int i = 0; i < count; i++) places[c][i] = card_[cards[i * size + c]].place;
        std::fill(places[c] + count, places[c] + AT_ONCE, 0);
    }
    for (int slot = 0; slot < slots_; slot++) std::fill_n(keys[slot], AT_ONCE, empty_key_[slot]);
    for (int c = 0; c < size; c++) {
        u16 lower[AT_ONCE] = {};
        u16 take[AT_ONCE] = {};
        for (int other = 0; other < size; other++) {
            const u16 unit = unit_[other];
            for (int i = 0; i < AT_ONCE; i++) {
                const u16 above = u16(places[c][i] - places[other][i]);
                lower[i] += unit & all_if(u16(above - 1) < MAX_RANKS);
                take[i] += unit & all_if(above == 0);
            }
        }
        // The first copy of a card has taken for them all.
        for (int other = 0; other < c; other++)
            for (int i = 0; i < AT_ONCE; i++) take[i] &= all_if(places[c][i] != places[other][i]);
        for (int i = 0; i < count; i++) {
            const Card card = card_[cards[i * size + c]];
            keys[card.slot][i] += card.steps[lower[i] * takes + take_of[take[i]]];
        }
    }
}

// An insertion sort of each deal's keys, with no branch.
HR_INLINE void DealIndex::sort_keys(ByDeal* keys) const {
    for (int end = 1; end < slots_; end++)
        for (int at = end; at > 0; at--)
            for (int i = 0; i < AT_ONCE; i++) {
                const u64 first = keys[at - 1][i];
                const u64 second = keys[at][i];
                keys[at - 1][i] = first < second ? first : second;
                keys[at][i] = first < second ? second : first;
            }
}

// Null if there is none.
HR_INLINE const DealIndex::Shape* DealIndex::find_shape(u64 key) const {
    for (size_t place = key >> 32;; place++) {
        const Shape* shape = shape_by_key_[place & (shape_by_key_.size() - 1)];
        if (!shape || shape->key == key) return shape;
    }
}

// The deals go through each stage together, so that one need not wait for its own last step.
void DealIndex::numbers(const u8* cards, int count, i64* numbers, Renaming* to_members) const {
    on_best_path([=] {
        ByDeal keys[SLOTS];
        find_keys(cards, count, keys);
        sort_keys(keys);
        with_constant<1, SLOTS>(slots_, [&](auto slots) {
            const Shape* shapes[AT_ONCE];
            for (int i = 0; i < count; i++) {
                u64 key = 0;
                for (int slot = 0; slot < slots; slot++)
                    key = shape_key(key, sizes_in(keys[slot][i]));
                shapes[i] = find_shape(key);
            }
            for (int i = 0; i < count; i++) {
                u64 number = shapes[i] ? shapes[i]->start : u64(NO_DEAL);
                for (int slot = 0; shapes[i] && slot < slots; slot++) {
                    const Shape::Slot& here = shapes[i]->slot[slot];
                    number += here.stride * term(content_in(keys[slot][i]), here.nth);
                }
                numbers[i] = i64(number);
            }
        });
        for (int i = 0; to_members && i < count; i++)
            for (int slot = 0; slot < slots_; slot++)
                to_members[i].to[suit_in(keys[slot][i])] = suit_at_[slot];
    });
}

// The largest content whose term is at most `digit`.
HR_INLINE u64 DealIndex::highest_content(u64 digit, const Shape::Slot& slot) const {
    if (slot.nth > 2)
        return last_up_to(digit, slot.contents, [&](u64 i) { return term(i, slot.nth); });
    const u64 root = u64(i64(std::sqrt(2 * double(i64(digit)))));  // right, or 1 too many
    return root - (term(root, 2) > digit);
}

HR_INLINE void DealIndex::take_apart(const u64* numbers, int count, const Shape** shapes,
                                     ByDeal* contents) const {
    u64 rest[AT_ONCE];
    for (int i = 0; i < count; i++) {
        shapes[i] =
            &shapes_[last_up_to(numbers[i], shapes_.size(), [&](u64 n) { return starts_[n]; })];
        rest[i] = numbers[i] - shapes[i]->start;
    }
    for (int slot = slots_ - 1; slot >= 0; slot--)
        for (int i = 0; i < count; i++) {
            const Shape::Slot& here = shapes[i]->slot[slot];
            // Many processors divide 32 bits several times as fast as 64.
            u64 digit = (rest[i] | here.stride) >> 32 ? rest[i] / here.stride
                                                      : u32(rest[i]) / u32(here.stride);
            contents[slot][i] = digit;
            if (here.nth > 1) {
                contents[slot][i] = highest_content(digit, here);
                digit = term(contents[slot][i], here.nth);
            }
            rest[i] -= digit * here.stride;
        }
}

void DealIndex::cards(const u64* numbers, int count, u8* __restrict cards) const {
    const Shape* shapes[AT_ONCE];
    ByDeal contents[SLOTS];
    take_apart(numbers, count, shapes, contents);
    for (int i = 0; i < count; i++) {
        const Shape& shape = *shapes[i];
        u8 unlisted[SLOTS][MAX_CARDS];
        const u8* ranks[SLOTS] = {};
        for (int slot = 0; slot < slots_; slot++) {
            const int suit = suit_at_[slot];
            const u32 sizes = shape.slot[slot].sizes;
            const u64 content = contents[slot][i];
            const std::vector<u8>& listed = contents_[symmetry_.first(suit)].listed[sizes];
            if (listed.empty()) ranks_of(suit, sizes, content, unlisted[slot]);
            ranks[slot] = listed.empty() ? unlisted[slot] : &listed[content * cards_in_[sizes]];
        }
        for (int c = 0; c < width; c++) {
            const int slot = shape.slot_of[c];
            *cards++ = grid_.card[ranks[slot][shape.place_of[c]]][suit_at_[slot]];
        }
    }
}

u64 DealIndex::ways(u64 number) const {
    const Shape* shape;
    ByDeal contents[SLOTS];
    take_apart(&number, 1, &shape, contents);
    SuitMarks marks;
    for (int slot = 0; slot < slots_; slot++)
        marks.of[suit_at_[slot]] = contents[slot][0] * MOST_SIZES + shape->slot[slot].sizes;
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
