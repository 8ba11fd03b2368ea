// Chooses, at run time, between the two builds of each `*.simd.cpp` file.
#pragma once
#include "core/common.hpp"

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define HR_X86 1
#elif defined(__aarch64__) || defined(_M_ARM64)
#define HR_ARM 1
#endif

namespace hr {

enum class Backend { PLAIN, VECTOR };  // VECTOR is AVX2 or NEON

bool vector_path();
void force_portable(bool forced);

// Calls `body` with the back end as a constant: `on_backend([&](auto b) { return f<b()>(x); })`.
template <class Body>
HR_INLINE auto on_backend(Body&& body) {
    if (vector_path()) return body(std::integral_constant<Backend, Backend::VECTOR>{});
    return body(std::integral_constant<Backend, Backend::PLAIN>{});
}

#if defined(HR_X86) && !defined(HR_MSVC)
// By value: what a copy has captured cannot be overwritten by its own loops, so they vectorise.
template <class Body>
__attribute__((target("avx2,bmi,bmi2,popcnt"), flatten)) void compiled_for_avx2(Body body) {
    body();
}
#endif

// Runs ordinary loops, which the compiler vectorises by itself for each path.
template <class Body>
void on_best_path(Body body) {
#if defined(HR_X86) && !defined(HR_MSVC)
    if (vector_path()) return compiled_for_avx2(body);
#endif
    body();
}

}  // namespace hr
