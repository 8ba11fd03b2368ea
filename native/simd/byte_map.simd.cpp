#include "simd/vector.hpp"

namespace hr {
namespace {

template <int N>
HR_INLINE int map_vectors(const ByteMap& map, const u8* from, u8* out, int done, int count) {
    for (; done + N * LANES <= count; done += N * LANES) {
        Bytes bytes[N];
        for (int v = 0; v < N; v++) bytes[v] = Bytes::load(from + done + LANES * v);
        apply_map<N>(map, bytes);
        for (int v = 0; v < N; v++) bytes[v].store(out + done + LANES * v);
    }
    return done;
}

}  // namespace

template <Backend>
void map_column(const ByteMap& map, const u8* from, u8* out, int count) {
    int done = 0;
    if constexpr (Bytes::QUICK_SHUFFLE) {
        done = map_vectors<4>(map, from, out, done, count);
        done = map_vectors<1>(map, from, out, done, count);
    }
    for (; done < count; done++) out[done] = map.to[from[done]];
}

template void map_column<BACKEND>(const ByteMap&, const u8*, u8*, int);

}  // namespace hr
