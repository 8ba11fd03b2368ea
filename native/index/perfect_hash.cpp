#include "index/perfect_hash.hpp"

#include <numeric>

namespace hr {
namespace {

constexpr int ATTEMPTS = 96;

int bits_for(double count) {
    int bits = 4;
    while (double(u64(1) << bits) < count) bits++;
    return bits;
}

struct Member {
    u32 offset;
    Score score;
};

// The members of each bucket, one bucket after another.
struct Buckets {
    std::vector<u32> start, end;
    std::vector<Member> members;

    // False if two of a bucket share an offset but not a score, which no shift can mend.
    bool add(u32 bucket, Member member) {
        for (u32 m = start[bucket]; m < end[bucket]; m++)
            if (members[m].offset == member.offset) return members[m].score == member.score;
        members[end[bucket]++] = member;
        return true;
    }

    std::vector<u32> largest_first() const {
        std::vector<u32> order(end.size());
        std::iota(order.begin(), order.end(), 0);
        std::stable_sort(order.begin(), order.end(),
                         [&](u32 a, u32 b) { return end[a] - start[a] > end[b] - start[b]; });
        return order;
    }
};

}  // namespace

bool PerfectHash::build(const std::vector<Score>& scores, int most_bits, const Hasher& hasher) {
    const double count = double(scores.size());
    std::vector<Value> values(scores.size());
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        const int slack = attempt / 16;  // wider values collide less, and take more cache
        const int size_bits = bits_for(count / 0.93) + slack / 2;
        // A full table needs small buckets, and a large one is no quicker for large buckets.
        const bool crowded = count > 0.8 * double(u64(1) << size_bits) || count > 300'000;
        const int bucket_bits = bits_for(count / (crowded ? 4 : 6.5)) + slack;
        bucket_mask = (1u << std::min(most_bits, bucket_bits)) - 1;
        offset_mask = (1u << std::min(most_bits, size_bits)) - 1;
        hasher(u64(attempt), values.data());
        if (place(values, scores, 1u << size_bits)) return true;
    }
    return false;
}

bool PerfectHash::place(const std::vector<Value>& values, const std::vector<Score>& scores,
                        u32 size) {
    Buckets buckets{std::vector<u32>(bucket_mask + 2), {}, std::vector<Member>(values.size())};
    for (const Value& value : values) buckets.start[(value.bucket & bucket_mask) + 1]++;
    std::partial_sum(buckets.start.begin(), buckets.start.end(), buckets.start.begin());
    buckets.end.assign(buckets.start.begin(), buckets.start.end() - 1);
    Score top = 0;
    for (size_t i = 0; i < values.size(); i++) {
        if (!buckets.add(values[i].bucket & bucket_mask,
                         {values[i].offset & offset_mask, scores[i]}))
            return false;
        top = std::max(top, scores[i]);
    }

    std::vector<u8> taken(size);
    table = ScoreTable(size, top);
    shift = ScoreTable(bucket_mask + 1, Score(size - 1));
    for (const u32 bucket : buckets.largest_first()) {
        const Member* first = buckets.members.data() + buckets.start[bucket];
        const Member* last = buckets.members.data() + buckets.end[bucket];
        // Eight shifts are tried at once: they differ in the low bits, and so stay in one word.
        u32 eight = u32(mix(bucket)) & (size - 8);
        u64 blocked = 0;
        constexpr u64 ALL = 0x0101010101010101;
        for (u32 tries = 0;; tries += 8, eight = (eight + 8) & (size - 8)) {
            if (tries >= size) return false;
            blocked = 0;
            for (const Member* m = first; m != last; m++) {
                u64 word = load<u64>(&taken[(m->offset ^ eight) & ~7u]);
                if (m->offset & 4) word = word << 32 | word >> 32;
                if (m->offset & 2)
                    word = (word & 0x0000ffff0000ffff) << 16 | (word >> 16 & 0x0000ffff0000ffff);
                if (m->offset & 1)
                    word = (word & 0x00ff00ff00ff00ff) << 8 | (word >> 8 & 0x00ff00ff00ff00ff);
                blocked |= word;
            }
            if (blocked != ALL) break;
        }
        const u32 found = eight + u32(lowest_bit(blocked ^ ALL) / 8);
        shift.set(bucket, Score(found));
        for (const Member* m = first; m != last; m++) {
            taken[m->offset ^ found] = 1;
            table.set(m->offset ^ found, m->score);
        }
    }
    return true;
}

}  // namespace hr
