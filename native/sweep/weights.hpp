// Weights of any size, in a form that a sweep can subtract with no loss.
//
// In plain doubles, (1 + 1e-20) - 1 is 0. So the weights are cut into *layers*. Within a layer all
// are multiples of one unit, and so few of them that every sum and difference is exact. The first
// layer has the leading digits of the heaviest weights, the next has what that left over, and so
// on. Each is swept apart, and the results are added up, which loses nothing that matters.
#pragma once
#include "sweep/field.hpp"

namespace hr {

// A number for each of two sets of weights, which are swept side by side.
struct Two {
    double of[2];

    HR_INLINE Two operator+(Two o) const { return {{of[0] + o.of[0], of[1] + o.of[1]}}; }
    HR_INLINE Two operator*(double by) const { return {{of[0] * by, of[1] * by}}; }
};

// One layer of each set, and then the next layer of each. It fills one vector register.
struct alignas(32) Lanes {
    double of[4];

    HR_INLINE Lanes operator+(const Lanes& o) const {
        return {{of[0] + o.of[0], of[1] + o.of[1], of[2] + o.of[2], of[3] + o.of[3]}};
    }
    HR_INLINE Lanes operator-(const Lanes& o) const {
        return {{of[0] - o.of[0], of[1] - o.of[1], of[2] - o.of[2], of[3] - o.of[3]}};
    }
    HR_INLINE Two joined() const { return {{of[0] + of[2], of[1] + of[3]}}; }
};

// What one sweep carries. Its two sides may be of one set of weights, or of two.
struct Pass {
    struct Side {
        size_t set;
        double root;  // results are to be multiplied by this twice; its square may overflow
    };

    std::unique_ptr<Lanes[]> amounts;  // by entry
    Side side[2];
    int sides = 0;
};

// Whether all are finite, and from 0 up.
bool are_weights(const double* numbers, size_t count);

class Layers {
public:
    // `weights` has `sets` rows, with a finite number from 0 up for each hand of the field.
    Layers(const Field& field, const double* weights, size_t sets);

    // Fills in the next pass, or returns false if there is none.
    bool next(Pass& pass);

private:
    bool load_next_set();
    double cut(double* first, double* second);

    const Field& field_;
    const double* const weights_;
    const size_t sets_;
    const size_t count_;  // of entries
    size_t loaded_ = 0;
    double heaviest_ = 0;  // of the rest
    // By entry: the weights, what the layers so far have left of them, and the four lanes.
    std::unique_ptr<double[]> room_;
};

}  // namespace hr
