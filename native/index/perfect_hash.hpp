// Takes known hash values to scores in two loads, with no branch and no key stored.
#pragma once
#include <functional>

#include "index/score_table.hpp"

namespace hr {

// A hash value is a bucket and an offset. Each bucket has a shift, chosen so that its offsets land
// on free places. Any value at all stays inside the table, so that a bad row may be looked up
// before it is refused.
class PerfectHash {
public:
    struct Value {
        u32 bucket, offset;
    };
    // Fills in a value for each score, by a different function on each attempt.
    using Hasher = std::function<void(u64 attempt, Value* values)>;

    // Takes no more than `most_bits` of each part. False if no attempt succeeds.
    bool build(const std::vector<Score>& scores, int most_bits, const Hasher& hasher);

    HR_INLINE Score find(Value value) const {
        return table[(value.offset & offset_mask) ^ u32(shift[value.bucket & bucket_mask])];
    }

    u32 bucket_mask = 0, offset_mask = 0;
    ScoreTable shift, table;

private:
    bool place(const std::vector<Value>& values, const std::vector<Score>& scores, u32 size);
};

}  // namespace hr
