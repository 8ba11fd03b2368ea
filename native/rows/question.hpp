// What is asked of every row, and how Python has chosen to answer it.
#pragma once
#include <cmath>
#include <limits>

#include "equity/hands.hpp"
#include "rows/pair_tables.hpp"

namespace hr {

// What is made of a hand's strength on each way to finish the board. With neither a power nor bins,
// it is the hand's equity.
struct Summary {
    double power = 1;
    size_t bins = 0;

    bool is_equity() const { return power == 1 && !bins; }
    size_t results() const { return std::max<size_t>(bins, 1); }

    // A sum for each bin, or else one sum and its divisor.
    size_t sums() const { return bins ? bins : 2; }

    // On these boards the hand takes `won` of the opposing weight `met`. Its sums lie `apart`.
    HR_INLINE void add(double* sums, size_t apart, double ways, double won, double met) const {
        if (!(met > 0)) return;
        const double strength = won / met;
        if (bins) {
            sums[apart * std::min(bins - 1, size_t(i64(strength * double(bins))))] += ways;
        } else if (power == 1) {
            sums[0] += ways * won;
            sums[apart] += ways * met;
        } else {
            sums[0] += ways * (power == 2 ? strength * strength : std::pow(strength, power));
            sums[apart] += ways;
        }
    }

    // They are NaN if no opposing hand was ever met.
    void finish(const double* sums, size_t apart, double* out) const {
        double divisor = bins ? 0 : sums[apart];
        for (size_t i = 0; i < bins; i++) divisor += sums[i * apart];
        if (!(divisor > 0)) divisor = std::nan("");
        for (size_t i = 0; i < results(); i++) out[i] = sums[i * apart] / divisor;
    }
};

struct RowQuestion {
    Scorers scorers;
    bool facing;                         // whether each row's one hand faces an unknown one
    std::shared_ptr<const Hands> range;  // of that hand, or null for any
    Summary summary;
    u64 trials;  // 0 for exact answers
    u64 seed;
};

// For all the rows that have as many cards in each place. analysis/equity/methods.py explains it.
struct RowPlan {
    enum class Method { WALK, SAMPLE, PAIRS, SCAN, MATCHUPS };

    Method method;  // unless the summary is of equity, it is for each finished board
    double work;
    double sweep_work;  // of all the rows on one board together; infinite if they cannot be swept
    std::shared_ptr<const PairTables> pairs;

    bool may_sweep() const { return sweep_work < std::numeric_limits<double>::infinity(); }
};

}  // namespace hr
