#include "sweep/weights.hpp"

#include <cfloat>
#include <cmath>

namespace hr {
namespace {

// What is left of a weight is dropped once it is this small beside the weight.
constexpr double NEGLIGIBLE = 0x1p-44;

// Adding the `rounder`, and taking it off again, rounds a number to a layer's unit.
HR_INLINE double rounded(double number, double rounder) { return number + rounder - rounder; }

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
    : field_(field), weights_(weights), sets_(sets), count_(field.entries.size()) {
    // A sweep adds up to `count_` numbers, and each of them once for each subset of a hand.
    const int bits = 51 - std::ilogb(double(count_)) - field.size;
    require(bits >= 8, "too many hands to sweep");
    coarse_ = std::ldexp(1.5, 52 - bits);
    fine_ = std::ldexp(1.5, 52 - 2 * bits);
    least_held_ = std::ldexp(1 / NEGLIGIBLE, -2 * bits);
}

// Doubles with no sign compare as their bits do, and in that form the loop vectorises.
void Layers::measure_rest() {
    on_best_path([this, rest = rest_, count = count_] {
        i64 least = INT64_MAX;
        i64 greatest = 0;
        for (size_t i = 0; i < count; i++) {
            const i64 size = load<i64>(rest + i) & INT64_MAX;
            least = std::min(least, (size - 1) & INT64_MAX);  // 0 wraps round to the top
            greatest = std::max(greatest, size);
        }
        lightest_ = load<double>(&least);
        heaviest_ = load<double>(&greatest);
    });
    require(std::isfinite(heaviest_), "a weight is not finite");
}

bool Layers::load_next_set() {
    if (loaded_ == sets_) return false;
    rest_ = whole_ = weights_ + loaded_++ * field_.hand_count();
    if (!field_.single) {
        whole_room_.resize(count_);
        for (size_t i = 0; i < count_; i++)
            whole_room_[i] = whole_[field_.hand_of[i]] * field_.orders(i);
        rest_room_ = whole_room_;
        whole_ = whole_room_.data();
        rest_ = rest_room_.data();
    }
    measure_rest();
    return true;
}

// Leaves in the rest what two layers do not hold of it, once it is divided by `root` squared.
void Layers::take_off(double root) {
    heaviest_ = 0;
    if (lightest_ / root / root >= least_held_) return;
    rest_room_.resize(count_);
    on_best_path([=, before = rest_, after = rest_room_.data(), count = count_, whole = whole_,
                  coarse = coarse_, fine = fine_, down = 1 / root] {
        for (size_t i = 0; i < count; i++) {
            const double scaled = before[i] * down * down;
            const double first = rounded(scaled, coarse);
            const double left = before[i] - (first + rounded(scaled - first, fine)) * root * root;
            after[i] = std::abs(left) > whole[i] * NEGLIGIBLE ? left : 0;
        }
    });
    rest_ = rest_room_.data();
    measure_rest();
}

bool Layers::next(Pass& pass) {
    const double* numbers[2];
    int sides = 0;
    for (; sides < 2; sides++) {
        while (heaviest_ == 0 && load_next_set()) {
        }
        if (heaviest_ == 0) break;
        pass.side[sides] = {loaded_ - 1, std::ldexp(1, (std::ilogb(heaviest_) + 2) >> 1)};
        numbers[sides] = rest_;
        side_room_[sides].swap(rest_room_);  // so that the next rest does not overwrite them
        take_off(pass.side[sides].root);
    }
    if (!sides) return false;
    // A side that is not in use repeats the other, and has the scale 0.
    if (sides == 1) pass.side[1] = {pass.side[0].set, 0};
    if (!pass.amounts) pass.amounts.reset(new Lanes[count_]);
    on_best_path([a = numbers[0], a_down = 1 / pass.side[0].root, b = numbers[sides - 1],
                  b_down = 1 / pass.side[sides - 1].root, coarse = coarse_, fine = fine_,
                  count = count_, to = reinterpret_cast<double*>(pass.amounts.get())] {
        for (size_t i = 0; i < count; i++) {
            const double scaled[] = {a[i] * a_down * a_down, b[i] * b_down * b_down};
            for (size_t side = 0; side < 2; side++) {
                const double first = rounded(scaled[side], coarse);
                to[4 * i + side] = first;
                to[4 * i + 2 + side] = rounded(scaled[side] - first, fine);
            }
        }
    });
    return true;
}

}  // namespace hr
