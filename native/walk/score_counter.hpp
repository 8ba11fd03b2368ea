// The walker's visitor for a census: the ways of each band of scores, and which scores occur.
#pragma once
#include <numeric>

#include "walk/deal.hpp"

namespace hr {

class ScoreCounter {
public:
    static constexpr bool BY_SCORES = true;

    explicit ScoreCounter(const std::vector<u8>& band_of)
        : band_of_(band_of.data()), seen_(band_of.size()) {}

    void visit(const Deal& deal, u64 ways) {
        const Score score = deal.high->score_valid_row(deal.row[0]), *column = &score;
        add_block(&column, &ways, 1, 1);
    }

    // Neighbours often share a band, so they add to different copies of its sum.
    template <class Ways>
    HR_INLINE void add_block(const Score* const* columns, const Ways* ways, int count, u64 times) {
        const Score* scores = columns[0];
        const u8* band_of = band_of_;
        u8* seen = seen_.data();
        for (unsigned i = 0; i < unsigned(count); i++) {
            const Score score = scores[i] & -Score(ways[i] != 0);
            by_band_[band_of[score]][i % COPIES] += times * ways[i];
            seen[score] = 1;
        }
    }

    u64 ways_in(size_t band) const {
        return std::accumulate(by_band_[band], by_band_[band] + COPIES, u64(0));
    }
    bool has_seen(size_t score) const { return seen_[score]; }

private:
    static constexpr unsigned COPIES = 8;

    const u8* band_of_;
    u64 by_band_[256][COPIES] = {};
    std::vector<u8> seen_;
};

}  // namespace hr
