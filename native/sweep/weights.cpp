#include "sweep/weights.hpp"

#include <cfloat>
#include <cmath>

namespace hr {
namespace {

// What is left of a weight is dropped once it is this small beside the weight.
constexpr double NEGLIGIBLE = 0x1p-44;

// Doubles with no sign compare as their bits do, and in that form the loop vectorises.
double largest_size(const double* numbers, size_t count) {
    i64 largest = 0;
    on_best_path([=, &largest] {
        i64 most = 0;
        for (size_t i = 0; i < count; i++)
            most = std::max(most, load<i64>(numbers + i) & INT64_MAX);
        largest = most;
    });
    return load<double>(&largest);
}

}  // namespace

bool are_weights(const double* numbers, size_t count) {
    u64 faults = 0;
    on_best_path([=, &faults] {
        u64 found = 0;
        for (size_t i = 0; i < count; i++)
            found |= u64(!(numbers[i] >= 0)) | u64(numbers[i] > DBL_MAX);
        faults = found;
    });
    return !faults;
}

Layers::Layers(const Field& field, const double* weights, size_t sets)
    : field_(field),
      weights_(weights),
      sets_(sets),
      count_(field.entries.size()),
      room_(new double[6 * count_]) {}

bool Layers::load_next_set() {
    if (loaded_ == sets_) return false;
    const double* by_hand = weights_ + loaded_++ * field_.hand_count();
    double* whole = room_.get();
    if (field_.single)
        std::copy_n(by_hand, count_, whole);
    else
        for (size_t i = 0; i < count_; i++)
            whole[i] = by_hand[field_.hand_of[i]] * field_.orders(i);
    std::copy_n(whole, count_, whole + count_);
    heaviest_ = largest_size(whole, count_);
    require(std::isfinite(heaviest_), "a weight is not finite");
    return true;
}

// Takes two layers off the rest, scaled to below 1. Returns the root of that scale.
double Layers::cut(double* first, double* second) {
    const double root = std::ldexp(1, (std::ilogb(heaviest_) + 2) >> 1);
    // A sweep adds up to `count_` numbers, and each of them once for each subset of a hand.
    const int bits = 51 - std::ilogb(double(count_)) - field_.size;
    require(bits >= 8, "too many hands to sweep");
    // Adding one of these, and taking it off again, rounds a number to the layer's unit.
    const double coarse = std::ldexp(1.5, 52 - bits);
    const double fine = std::ldexp(1.5, 52 - 2 * bits);
    double* rest = room_.get() + count_;
    on_best_path([=, count = count_, whole = room_.get(), down = 1 / root] {
        for (size_t i = 0; i < count; i++) {
            const double scaled = rest[i] * down * down;
            first[i] = scaled + coarse - coarse;
            second[i] = scaled - first[i] + fine - fine;
        }
        for (size_t i = 0; i < count; i++) {
            const double left = rest[i] - (first[i] + second[i]) * root * root;
            rest[i] = std::abs(left) > whole[i] * NEGLIGIBLE ? left : 0;
        }
    });
    heaviest_ = largest_size(rest, count_);
    return root;
}

bool Layers::next(Pass& pass) {
    double* lanes = room_.get() + 2 * count_;
    for (pass.sides = 0; pass.sides < 2; pass.sides++) {
        while (heaviest_ == 0 && load_next_set()) {
        }
        if (heaviest_ == 0) break;
        double* first = lanes + size_t(pass.sides) * count_;
        pass.side[pass.sides] = {loaded_ - 1, cut(first, first + 2 * count_)};
    }
    if (!pass.sides) return false;
    if (pass.sides == 1) pass.side[1] = {0, 0};
    if (!pass.amounts) pass.amounts.reset(new Lanes[count_]);
    // A side that is not in use repeats the other, and has the scale 0.
    on_best_path([a = lanes, b = lanes + size_t(pass.sides - 1) * count_, n = count_,
                  to = pass.amounts.get()] {
        for (size_t i = 0; i < n; i++) to[i] = Lanes{{a[i], b[i], a[2 * n + i], b[2 * n + i]}};
    });
    return true;
}

}  // namespace hr
