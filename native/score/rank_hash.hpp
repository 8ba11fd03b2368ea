// A perfect hash from a multiset of ranks to a number.
#pragma once
#include "core/common.hpp"

namespace hr {

// The hash is four independent byte-wide sums, so that byte shuffles and byte adds hash 32 hands at
// once. Scalar code keeps the same sums in the 16-bit lanes of one integer, whose top bits it may
// borrow.
class RankHash {
public:
    static constexpr int KINDS = MAX_RANKS + 1;  // the wild cards are one more rank
    static constexpr size_t MAX_ENTRIES = 200'000;

    struct Entry {
        u8 kinds[MAX_PLAYING];
        u16 value;
    };

    // Plain pointers for a hot loop to keep in registers.
    struct View {
        const u16 *shift, *value;
        u32 bucket_mask, offset_mask;

        HR_INLINE u16 at(u32 bucket, u32 offset) const {
            return value[size_t(offset) + shift[bucket]];
        }
        HR_INLINE u16 at(u32 folded) const {
            return at(folded & bucket_mask, folded >> 16 & offset_mask);
        }
        HR_INLINE u16 find(u64 sum) const { return at(fold(sum)); }
    };

    alignas(16) u8 weight[4][48] = {};  // bucket low and high, then offset low and high

    // False if a bounded number of tries finds no hash.
    bool build(const std::vector<Entry>& entries, int cards);

    View view() const { return {shift_.data(), value_.data(), bucket_mask_, offset_mask_}; }

    u64 spread(int kind) const {
        return weight[0][kind] | u64(weight[2][kind]) << 16 | u64(weight[1][kind]) << 32 |
               u64(weight[3][kind]) << 48;
    }

    // The four sums, side by side.
    static HR_INLINE u32 fold(u64 sum) {
        const u64 bytes = sum & 0x00ff00ff00ff00ff;
        return u32(bytes | bytes >> 24);
    }

private:
    bool place(const std::vector<Entry>& entries, int cards);

    std::vector<u16> shift_, value_;
    u32 bucket_mask_ = 0, offset_mask_ = 0;
};

}  // namespace hr
