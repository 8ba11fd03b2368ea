// The memory of solved deals: one that differs from an earlier one only by suits is not solved
// again.
#pragma once
#include <unordered_map>

#include "core/common.hpp"

namespace hr {

// An answer is some `Item`s, found by the deal's key. It gets its place when the deal is first met,
// on one thread, and any thread may then fill it in.
template <class Item>
class SolvedDeals {
public:
    static constexpr u32 NOWHERE = ~u32(0);
    struct Found {
        u32 place;  // NOWHERE if the deal is new, and there is no room for it
        bool is_new;
    };

    Found find_or_add(u64 key, size_t items) {
        if (const auto known = places_.find(key); known != places_.end())
            return {known->second, false};
        if (is_past(1)) return {NOWHERE, true};
        const u32 place = places_[key] = u32(items_.size());
        items_.resize(place + items);
        return {place, true};
    }

    Item* operator[](u32 place) { return &items_[place]; }

    // For a moment when no place is in use.
    void forget_if_half_full() {
        if (is_past(0.5)) forget();
    }
    void forget() {
        places_.clear();
        items_.clear();
    }

private:
    // Half of it holds every matchup of two hold'em hands.
    static constexpr double MOST_DEALS = 200'000;
    static constexpr double MOST_BYTES = 64e6;

    bool is_past(double share) const {
        return double(places_.size()) >= share * MOST_DEALS ||
               double(items_.size() * sizeof(Item)) >= share * MOST_BYTES;
    }

    std::unordered_map<u64, u32> places_;
    std::vector<Item> items_;
};

}  // namespace hr
