// Weights of any size, in a form that a sweep can subtract with no loss.
//
// In plain doubles, (1 + 1e-20) - 1 is 0. So the weights are cut into *layers*. Within a layer all
// are multiples of one unit, and so few of them that every sum and difference is exact. The first
// layer has the leading digits of the heaviest weights, the next has what that left over, and so
// on. Each is swept apart, and the results are added up, which loses nothing that matters.
#pragma once
#include "sweep/field.hpp"

namespace hr {

// Some doubles that are worked on side by side. Compilers do not find the vector in a plain array
// of them, so those that can be told are.
template <int COUNT>
struct alignas(8 * COUNT) Doubles {
#ifdef HR_MSVC
    double of[COUNT];

    template <class Operation>
    Doubles with(Doubles other, Operation operation) const {
        for (int i = 0; i < COUNT; i++) other.of[i] = operation(of[i], other.of[i]);
        return other;
    }
    Doubles operator+(const Doubles& other) const { return with(other, std::plus<>()); }
    Doubles operator-(const Doubles& other) const { return with(other, std::minus<>()); }
    Doubles operator*(const Doubles& other) const { return with(other, std::multiplies<>()); }
#else
    typedef double Vector __attribute__((vector_size(8 * COUNT)));
    Vector of;

    HR_INLINE Doubles operator+(const Doubles& other) const { return {of + other.of}; }
    HR_INLINE Doubles operator-(const Doubles& other) const { return {of - other.of}; }
    HR_INLINE Doubles operator*(const Doubles& other) const { return {of * other.of}; }
#endif
};

// A number for each of two sets of weights.
using Two = Doubles<2>;
// One layer of each set, and then the next layer of each.
using Lanes = Doubles<4>;

HR_INLINE Two both_layers(const Lanes& lanes) {
    return Two{{lanes.of[0], lanes.of[1]}} + Two{{lanes.of[2], lanes.of[3]}};
}

// What one sweep carries. Its two sides may be of one set of weights, or of two.
struct Pass {
    struct Side {
        size_t set;
        double root;  // results are to be multiplied by this twice; its square may overflow
    };

    std::unique_ptr<Lanes[]> amounts;  // by entry
    Side side[2];
};

// Whether all are finite, and from 0 up.
bool are_weights(const double* numbers, size_t count);

class Layers {
public:
    // `weights` has `sets` rows, with a finite number from 0 up for each hand of the field.
    Layers(const Field& field, const double* weights, size_t sets);

    // Fills in the next pass, or returns false if there is none.
    bool next(Pass& pass);
    // How many sets have been begun, and what fraction that is.
    size_t begun() const { return loaded_; }
    double done() const { return double(loaded_) / double(sets_); }

private:
    bool load_next_set();
    void measure_rest();
    void take_off(double root);

    const Field& field_;
    const double* const weights_;
    const size_t sets_;
    const size_t count_;  // of entries
    size_t loaded_ = 0;

    // Of numbers scaled to below 1: what rounds them to each layer, and the least of which two
    // layers hold all that matters.
    double coarse_;
    double fine_;
    double least_held_;

    // By entry: the set that is being cut, and what the layers so far have left of it. Where they
    // can, they point at the caller's weights.
    const double* whole_ = nullptr;
    const double* rest_ = nullptr;
    double heaviest_ = 0;  // of the rest
    double lightest_ = 0;  // of those that are not 0
    std::vector<double> whole_room_, rest_room_, side_room_[2];
};

}  // namespace hr
