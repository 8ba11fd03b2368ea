#include "draws/space.hpp"

#include <cmath>
#include <numeric>

namespace hr {
namespace {

constexpr u32 RUN = 4096;
constexpr double MOST_PLACES = 1 << 30;

Keep first_slots(int count) {
    require(count >= 0 && count <= MAX_ROW, "bad number of cards");
    return (Keep(1) << count) - 1;
}

}  // namespace

DrawSpace::DrawSpace(std::vector<u8> card_numbers, std::vector<u8> card_supplies, int size,
                     bool unlimited, bool ordered)
    : numbers(std::move(card_numbers)),
      supplies(std::move(card_supplies)),
      cards(int(numbers.size())),
      size(size),
      unlimited(unlimited),
      ordered(ordered),
      all(first_slots(size)) {
    require(size >= 1 && cards >= 1 && cards < NO_CARD, "bad number of cards");
    require(supplies.size() == numbers.size(), "a supply is needed for each card");
    require(*std::min_element(supplies.begin(), supplies.end()) > 0, "a card has no copies");
    step_ = !ordered && !unlimited && *std::max_element(supplies.begin(), supplies.end()) == 1;
    std::memset(card_of_, NO_CARD, sizeof card_of_);
    for (int card = 0; card < cards; card++) card_of_[numbers[card]] = u8(card);
    for (Keep keep = 0; keep <= all; keep++) kept_.push_back(u8(count_bits(keep)));
    drawn_.assign(kept_.rbegin(), kept_.rend());
    list_holds();
    lay_out();
}

void DrawSpace::list_holds() {
    const int deck = std::accumulate(supplies.begin(), supplies.end(), 0);
    require(unlimited || deck >= size, "the deck cannot deal a hand");
    require(std::pow(deck, size) < 0x1p63, "too many ways to deal");
    const int most = unlimited ? size : std::min(size, deck - size);
    weight_[most] = 1;
    for (int draws = most - 1; draws >= 0; draws--)
        weight_[draws] = weight_[draws + 1] * u64(unlimited ? deck : deck - size - draws);
    for (int draws = 0; draws <= most; draws++)
        for (Keep keep = all + 1; keep--;)
            if (drawn(keep) == draws) holds_.push_back(keep);
}

void DrawSpace::lay_out() {
    // How many parts of `count` cards there are among the lowest `among`.
    const auto parts = [&](int among, int count) {
        if (ordered) return std::pow(among, count);
        return double(count ? binomial(u64(among + (step_ ? 0 : count - 1)), count) : 1);
    };
    require(std::pow(cards, size) < 0x1p63, "too many hands");
    double next = 0;
    for (Keep slots = 0; slots <= all; slots++) {
        const Keep shape = ordered ? slots : first_slots(kept_[slots]);
        const double count = parts(cards, kept_[slots]);
        require(next + count < MOST_PLACES, "too many hands");
        start_.push_back(shape == slots ? u32(next) : start_[shape]);
        count_.push_back(u32(count));
        if (shape == slots) next += count;
    }
    term_.resize(size);
    for (int i = 0; i < size; i++)
        for (int card = 0; card < cards; card++)
            term_[i][card] = u32(ordered ? card * parts(cards, i) : parts(card, i + 1));
}

std::vector<Keep> DrawSpace::shapes() const {
    std::vector<Keep> found;
    for (Keep slots = all; slots--;)
        if (ordered || slots == first_slots(kept_[slots])) found.push_back(slots);
    return found;
}

u8 DrawSpace::card_of(u8 number) const {
    require(card_of_[number] != NO_CARD, "not a card of the deck");
    return card_of_[number];
}

DrawHand DrawSpace::arrange(const u8* row, DrawHand& hand) const {
    DrawHand position = {};
    for (int i = 0; i < size; i++) {
        // Of equal cards the first comes last, and so is the first to be kept.
        int at = ordered ? i : 0;
        for (int j = 0; j < size && !ordered; j++)
            at += card_of_[row[j]] < card_of_[row[i]] + (j > i);
        hand[at] = card_of(row[i]);
        position[at] = u8(i);
    }
    require(step_ == 0 || std::adjacent_find(&hand[0], &hand[0] + size) == &hand[0] + size,
            "a card is there twice");
    return position;
}

PartialHand DrawSpace::part(const DrawHand& hand, Keep keep) const {
    PartialHand part;
    part.slots = ordered ? keep : first_slots(kept_[keep]);
    for (int i = 0; i < size; i++)
        if (keep >> i & 1) part.card[part.count++] = hand[i];
    return part;
}

PartialHand DrawSpace::with(PartialHand part, int slot, u8 card) const {
    u8* const end = part.card.data() + part.count;
    u8* const at = ordered ? part.card.data() + kept_[part.slots & first_slots(slot)]
                           : std::upper_bound(part.card.data(), end, card);
    std::copy_backward(at, end, end + 1);
    *at = card;
    part.slots |= Keep(1) << slot;
    part.count++;
    return part;
}

u32 DrawSpace::place(const PartialHand& part) const {
    u32 place = start_[part.slots];
    for (int i = 0; i < part.count; i++) place += term_[i][part.card[i]];
    return place;
}

void DrawSpace::places(const DrawHand& hand, u32* place) const {
    with_constant<1, 6>(std::min(size, 6), [&](auto unrolled) {
        const int count = unrolled < 6 ? unrolled : size;
        place[0] = 0;
        for (int i = 0; i < count; i++)
            for (Keep keep = 0; keep < Keep(1) << i; keep++)
                place[keep | 1 << i] = place[keep] + term_[kept_[keep]][hand[i]];
        for (Keep keep = 0; keep < Keep(1) << count; keep++) place[keep] += start_[keep];
    });
}

void DrawSpace::extensions(const PartialHand& part, u32* place, u32* copies) const {
    const int slot = lowest_bit(~u64(part.slots));
    const u32 start = start_[part.slots | Keep(1) << slot];
    u32 others = start;
    for (int i = 0; i < part.count; i++) others += term_[i + 1][part.card[i]];
    int from = 0;
    for (int at = 0; at <= slot; at++) {
        // These cards would stand at `at`.
        const int to = at == slot ? cards : ordered ? 0 : part.card[at];
        const u32* term = term_[at].data();
        for (int card = from; card < to; card++) place[card] = others + term[card];
        from = to;
        if (at < slot) others += term_[at][part.card[at]] - term_[at + 1][part.card[at]];
    }
    std::copy(supplies.begin(), supplies.end(), copies);
    for (int i = 0; i < part.count && !unlimited; i++) {
        const u8 card = part.card[i];
        if (copies[card] > 0) copies[card]--;
        if (copies[card] == 0) place[card] = start;  // a set has no place for a second copy
    }
}

u64 DrawSpace::ways(const DrawHand& hand) const {
    u64 copies = 1;
    u64 orders = 1;
    for (int i = 0; i < size; i++) {
        const int earlier = int(std::count(&hand[0], &hand[0] + i, hand[i]));
        copies *= u64(std::max(0, supplies[hand[i]] - (unlimited ? 0 : earlier)));
        if (ordered) continue;
        orders *= u64(i + 1);
        if (earlier) orders /= u64(earlier + 1);
    }
    return copies * orders;
}

PartialHand DrawSpace::part_at(Keep slots, u32 index) const {
    PartialHand part;
    part.slots = slots;
    part.count = kept_[slots];
    for (int i = part.count; i--;) {
        const u32* term = term_[i].data();
        part.card[i] = u8(std::upper_bound(term, term + cards, index) - term - 1);
        index -= term[part.card[i]];
    }
    return part;
}

void DrawSpace::each_run(Keep slots, Job& job, const Visit& visit) const {
    const u32 count = count_[slots];
    // A hand has two to the power of its size holds, and a run must end soon.
    const u32 run = RUN >> std::max(0, size - 7);
    job.run((count + run - 1) / run, [&](int worker, size_t item) {
        const u32 first = u32(item) * run;
        job.report(worker, double(first) / count);
        visit(worker, part_at(slots, first), start_[slots] + first, std::min(run, count - first));
    });
}

}  // namespace hr
