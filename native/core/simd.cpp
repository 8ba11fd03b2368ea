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
    return (basic[2] & saves_state) && (_xgetbv(0) & 6) == 6 && (extended[1] & bmi_avx2_bmi2) == bmi_avx2_bmi2;
#else
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
#endif
}

std::atomic<bool> use_vectors{processor_has_avx2()};

#ifdef HR_X86
HR_AVX2 int map_whole_vectors(const ByteMap& map, const u8* from, u8* out, int count) {
    int i = 0;
    for (; i + 32 <= count; i += 32) store_vec(out + i, map_bytes(map, load_vec(from + i)));
    return i;
}
#endif

}  // namespace

bool vector_path() { return use_vectors.load(std::memory_order_relaxed); }

void force_portable(bool forced) { use_vectors = !forced && processor_has_avx2(); }

void ByteMap::set(u8 from, u8 value) {
    to[from] = value;
    const u8 row = from & 0xf0;
    if (from >= 128) ascii = false;
    else if (std::find(rows, rows + row_count, row) == rows + row_count) rows[row_count++] = row;
}

void ByteMap::apply(const u8* from, u8* out, int count) const {
    int i = 0;
#ifdef HR_X86
    if (ascii && vector_path()) i = map_whole_vectors(*this, from, out, count);
#endif
    for (; i < count; i++) out[i] = to[from[i]];
}

}  // namespace hr
