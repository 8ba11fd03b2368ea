// The second look of the sums method: a row's value, given that one group of suits is seen in it.
#pragma once
#include "score/scorer.hpp"

namespace hr {

// It hashes the sum of a weight for each card. Cards that the plan passes over weigh nothing.
struct GroupTable {
    // False if no hash is found.
    bool build(const Scorer& scorer, size_t group);

    static HR_INLINE PerfectHash::Value value_of(u64 sum) { return {u32(sum >> 32), u32(sum)}; }

    PerfectHash hash;
    std::vector<u64> weight;  // by kind
};

}  // namespace hr
