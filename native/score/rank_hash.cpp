#include "score/rank_hash.hpp"

#include <numeric>

namespace hr {

bool RankHash::build(const std::vector<Entry>& entries, int cards) {
    int bits = 4;
    while (size_t(1) << bits < entries.size()) bits++;
    u64 seed = 0;
    shift_.clear();
    for (int attempt = 0; attempt < 64; attempt++) {
        const int slack = attempt / 16;  // wider sums collide less, and take more cache
        bucket_mask_ = (1u << std::min(16, bits - 2 + slack)) - 1;
        offset_mask_ = (1u << std::min(16, bits + slack / 2)) - 1;
        for (auto& row : weight)
            for (u8& byte : row) byte = u8(mix(seed++));
        if (place(entries, cards)) return true;
        // The sums were apart, but the table filled up. That is slow to find, and other weights
        // make no room.
        if (!shift_.empty()) break;
    }
    return false;
}

bool RankHash::place(const std::vector<Entry>& entries, int cards) {
    u64 spreads[KINDS];
    for (int kind = 0; kind < KINDS; kind++) spreads[kind] = spread(kind);
    const u32 buckets = bucket_mask_ + 1;
    std::vector<u32> folded(entries.size()), start(buckets + 1);
    for (size_t i = 0; i < entries.size(); i++) {
        u64 sum = 0;
        for (int c = 0; c < cards; c++) sum += spreads[entries[i].kinds[c]];
        folded[i] = fold(sum);
        start[(folded[i] & bucket_mask_) + 1]++;
    }
    std::partial_sum(start.begin(), start.end(), start.begin());

    struct Member {
        u16 offset, value;
    };
    std::vector<Member> members(entries.size());
    std::vector<u32> end(start.begin(), start.end() - 1);
    for (size_t i = 0; i < entries.size(); i++) {
        const u32 bucket = folded[i] & bucket_mask_;
        const Member member{u16(folded[i] >> 16 & offset_mask_), entries[i].value};
        for (u32 m = start[bucket]; m < end[bucket]; m++)
            if (members[m].offset == member.offset && members[m].value != member.value)
                return false;
        members[end[bucket]++] = member;
    }

    std::vector<u32> order(buckets);
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(),
                     [&](u32 a, u32 b) { return end[a] - start[a] > end[b] - start[b]; });
    constexpr u32 SHIFTS = 65536;
    std::vector<u8> taken(offset_mask_ + SHIFTS);
    value_.assign(offset_mask_ + 1, 0), shift_.assign(buckets, 0);
    for (const u32 bucket : order) {
        const Member *first = members.data() + start[bucket], *last = members.data() + end[bucket];
        u32 shift = 0;
        auto blocked = [&](const Member& m) {
            return taken[m.offset + shift] && value_[m.offset + shift] != m.value;
        };
        while (std::any_of(first, last, blocked))
            if (++shift == SHIFTS) return false;
        shift_[bucket] = u16(shift);
        // Any offset at all stays inside the table, so that a bad row may be looked up before it is
        // refused.
        value_.resize(std::max<size_t>(value_.size(), offset_mask_ + 1 + shift));
        for (const Member* m = first; m != last; m++)
            taken[m->offset + shift] = 1, value_[m->offset + shift] = m->value;
    }
    return true;
}

}  // namespace hr
