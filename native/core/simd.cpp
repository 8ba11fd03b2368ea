#include "core/simd.hpp"

#include <atomic>

namespace hr {
namespace {

bool processor_has_avx2() {
#if !defined(HR_X86)
    return false;
#elif defined(HR_MSVC)
    int basic[4], extended[4];
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    constexpr int saves_state = 1 << 27, bmi_avx2_bmi2 = 1 << 3 | 1 << 5 | 1 << 8;
    return (basic[2] & saves_state) && (_xgetbv(0) & 6) == 6 &&
           (extended[1] & bmi_avx2_bmi2) == bmi_avx2_bmi2;
#else
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2");
#endif
}

std::atomic<bool> use_vectors{processor_has_avx2()};

#ifdef HR_X86
HR_AVX2 int map_whole_vectors(const ByteMap& map, const u8* from, u8* out, int count) {
    int i = 0;
    for (; i + 128 <= count; i += 128) {
        Vec bytes[4];
        for (int v = 0; v < 4; v++) bytes[v] = load_vec(from + i + 32 * v);
        map_bytes<4>(map, bytes);
        for (int v = 0; v < 4; v++) store_vec(out + i + 32 * v, bytes[v]);
    }
    return i;
}
#endif

}  // namespace

bool vector_path() { return use_vectors.load(std::memory_order_relaxed); }

void force_portable(bool forced) { use_vectors = !forced && processor_has_avx2(); }

void ByteMap::set(u8 from, u8 value) {
    const u8 change = to[from] ^ value;
    to[from] = value;
    if (from >= 128) return void(ascii = false);
    steps[from] ^= change;
    if (from < 112) steps[from + 16] ^= change;
    first_row = std::min(first_row, from / 16),
    last_row = std::max(last_row, std::min(7, from / 16 + 1));
}

void ByteMap::apply(const u8* from, u8* out, int count) const {
    int i = 0;
#ifdef HR_X86
    if (ascii && vector_path()) i = map_whole_vectors(*this, from, out, count);
#endif
    for (; i < count; i++) out[i] = to[from[i]];
}

}  // namespace hr
