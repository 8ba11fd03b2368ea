// Checks of the vector back end against the plain one. They need no Python, so they can be
// cross-compiled and run under an emulator.
#pragma once
#include <string>

#include "simd/backend.hpp"

namespace hr {

class Seeded {
public:
    explicit Seeded(u64 seed) : state_(mix(seed)) {}
    int below(int bound) { return int(mix(state_++) % u64(bound)); }

private:
    u64 state_;
};

// `run` works on input drawn from its argument, and returns all that it made. For each seed,
// that must be the same on both back ends.
struct Check {
    Check(const char* name, std::string (*run)(Seeded&));

    const char* name;
    std::string (*run)(Seeded&);
};

template <class T>
std::string as_text(const T* items, size_t count) {
    return {reinterpret_cast<const char*>(items), count * sizeof(T)};
}

}  // namespace hr
