#include "draws/symmetry.hpp"

namespace hr {

SuitOrder::SuitOrder(const std::vector<u8>& ranks, const std::vector<u8>& suits,
                     const std::vector<u8>& labels)
    : count_(int(labels.size())) {
    require(labels.size() <= MAX_SUITS && ranks.size() == suits.size() && ranks.size() < NO_CARD,
            "too many suits or cards");
    std::memset(card_, NO_CARD, sizeof card_);
    for (size_t card = 0; card < ranks.size(); card++) {
        const bool suited = suits[card] != NO_CARD;
        require(ranks[card] <= MAX_RANKS && (!suited || suits[card] < count_), "bad face");
        rank_[card] = ranks[card];
        suit_[card] = suited ? suits[card] : u8(MAX_SUITS);
        card_[rank_[card]][suit_[card]] = u8(card);
        one_in_suit_[card] = suited ? u64(1) << 8 * suits[card] : 0;
        base_ = std::max(base_, ranks[card] + u64(2));
    }
    for (int suit = 0; suit < count_; suit++) {
        int before = -1;
        for (int other = 0; other < suit; other++)
            if (labels[other] == labels[suit]) before = other;
        before_[suit] = before;
        first_[suit] = before < 0 ? suit : first_[before];
        earlier_[suit] = before < 0 ? 0 : earlier_[before] + 1;
        alike_[first_[suit]][earlier_[suit]] = u8(suit);
        if (before < 0) continue;
        any_alike_ = true;
        if (before == suit - 1) neighbours_ |= u64(0x80) << 8 * suit;
        for (const auto& of_rank : card_)
            require((of_rank[suit] == NO_CARD) == (of_rank[before] == NO_CARD), "unlike suits");
    }
}

SuitOrder::Held SuitOrder::held_in(const PartialHand& hand) const {
    Held held = {};
    for (int i = 0; i < hand.count; i++) {
        u64& ranks = held[suit_[hand.card[i]]];
        ranks = ranks * base_ + rank_[hand.card[i]] + 1;
    }
    return held;
}

// Turns most hands away by the lengths of their suits alone.
HR_INLINE bool SuitOrder::may_fall(const PartialHand& hand) const {
    u64 lengths = 0;
    for (int i = 0; i < hand.count; i++) lengths += one_in_suit_[hand.card[i]];
    return (((lengths << 8 | 0x8080808080808080) - lengths) & neighbours_) == neighbours_;
}

u64 SuitOrder::renamings(const PartialHand& hand) const {
    if (!may_fall(hand)) return 0;
    const Held held = held_in(hand);
    u32 orders = 1;
    u32 orders_of_equals = 1;
    u32 equal[MAX_SUITS] = {};
    for (int suit = 0; suit < count_; suit++) {
        const int before = before_[suit];
        if (before >= 0 && held[suit] > held[before]) return 0;
        equal[suit] = before >= 0 && held[suit] == held[before] ? equal[before] + 1 : 1;
        orders *= u32(earlier_[suit] + 1);
        orders_of_equals *= equal[suit];
    }
    return orders / orders_of_equals;
}

PartialHand SuitOrder::standing_for(const PartialHand& hand) const {
    const Held held = held_in(hand);
    DrawHand renamed = hand.card;
    for (int i = 0; i < hand.count; i++) {
        const int suit = suit_[hand.card[i]];
        if (suit == MAX_SUITS) continue;
        int ahead = 0;
        for (int other = 0; other < count_; other++)
            ahead += (first_[other] == first_[suit]) & (held[other] + (other < suit) > held[suit]);
        renamed[i] = card_[rank_[hand.card[i]]][alike_[first_[suit]][ahead]];
    }
    PartialHand sorted = hand;
    for (int i = 0; i < hand.count; i++) {
        int below = 0;
        for (int j = 0; j < hand.count; j++) below += renamed[j] < renamed[i] + (j < i);
        sorted.card[below] = renamed[i];
    }
    return sorted;
}

PartRows::PartRows(std::shared_ptr<const DrawSpace> held, const SuitOrder& suit_order, Job& job)
    : space(std::move(held)), order(suit_order), row_of(space->first_whole()) {
    const bool renames = order.any_alike() && !space->ordered;
    std::vector<u32> standing(row_of.size());
    for (const Keep slots : space->shapes())
        space->each_run(slots, job, [&](int, PartialHand part, u32 first, u32 count) {
            for (u32 place = first; place < first + count; place++) {
                standing[place] = renames ? space->place(order.standing_for(part)) : place;
                space->advance(part);
            }
        });
    for (u32 place = 0; place < standing.size(); place++) {
        if (standing[place] != place) continue;
        row_of[place] = u32(place_of.size());
        place_of.push_back(place);
    }
    for (u32 place = 0; place < standing.size(); place++) row_of[place] = row_of[standing[place]];
}

DistinctDeals::DistinctDeals(const PartRows& parts, Job& job) : space(parts.space) {
    require(!space->ordered, "deals are listed only where order does not count");
    PerWorker<std::vector<Entry>> found(job);
    const DrawSpace& hands = *space;
    hands.each_run(hands.all, job, [&](int worker, PartialHand hand, u32, u32 count) {
        auto& own = found.get(worker);
        for (u32 i = 0; i < count; i++) {
            const u64 renamings = parts.order.renamings(hand);
            if (const u64 ways = renamings ? renamings * hands.ways(hand.card) : 0)
                own.push_back({hand.card, ways});
            hands.advance(hand);
        }
    });
    found.each([&](std::vector<Entry>& own) {
        if (entries.empty()) entries.swap(own);
        entries.insert(entries.end(), own.begin(), own.end());
    });
}

}  // namespace hr
