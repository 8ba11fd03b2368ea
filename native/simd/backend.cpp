#include "simd/backend.hpp"

#include <atomic>

#if defined(HR_X86) && defined(HR_MSVC)
#include <immintrin.h>
#elif defined(HR_X86)
#include <cpuid.h>
#endif

namespace hr {
namespace {

bool processor_has_vectors() {
#if defined(HR_ARM)
    return true;
#elif !defined(HR_X86)
    return false;
#elif defined(HR_MSVC)
    int basic[4], extended[4];
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    constexpr int saves_state = 1 << 27, bmi_avx2_bmi2 = 1 << 3 | 1 << 5 | 1 << 8;
    return (basic[2] & saves_state) && (_xgetbv(0) & 6) == 6 &&
           (extended[1] & bmi_avx2_bmi2) == bmi_avx2_bmi2;
#else
    // Not __builtin_cpu_supports: built by Zig, it says no on a processor that has them all.
    unsigned a, b, c, d;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE)) return false;
    __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    const bool saves_state = (a & 6) == 6;
    constexpr unsigned wanted = bit_BMI | bit_AVX2 | bit_BMI2;
    return saves_state && __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & wanted) == wanted;
#endif
}

std::atomic<bool> use_vectors{processor_has_vectors()};

}  // namespace

bool vector_path() { return use_vectors.load(std::memory_order_relaxed); }

void force_portable(bool forced) { use_vectors = !forced && processor_has_vectors(); }

}  // namespace hr
