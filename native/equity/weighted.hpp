// Sums in which each term has a weight, however small.
#pragma once
#include <cmath>

namespace hr {

// A product of weights from 0 to 1, which may be too small for a double: `value`, times STEP to the
// power of `steps`.
struct Weight {
    static constexpr int STEP_BITS = 200;
    static constexpr double STEP = 0x1p-200;

    double value = 1;
    int steps = 0;

    // `factor` is above 0.
    Weight operator*(double factor) const {
        Weight product = *this;
        for (; factor < STEP; product.steps++) factor /= STEP;
        for (product.value *= factor; product.value < STEP; product.steps++) product.value /= STEP;
        return product;
    }
};

// The sums are right only in their ratios: they are kept in the scale of the heaviest weight.
template <class Sums>
struct Weighted {
    Sums sums{};
    int steps = 1000;

    void add(const Sums& more, Weight weight) {
        if (weight.steps < steps) {
            sums = sums * std::ldexp(1, Weight::STEP_BITS * (weight.steps - steps));
            steps = weight.steps;
        }
        if (weight.steps > steps)
            weight.value = std::ldexp(weight.value, Weight::STEP_BITS * (steps - weight.steps));
        sums = sums + more * weight.value;
    }
};

}  // namespace hr
