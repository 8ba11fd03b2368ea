#include "simd/byte_map.hpp"

#include "checks/checks.hpp"

namespace hr {
namespace {

const Check maps("byte maps", [](Seeded& random) {
    ByteMap map;
    const int first = random.below(256), span = 1 + random.below(256 - first);
    for (int i = 0; i < span; i++) map.set(u8(first + random.below(span)), u8(random.below(256)));
    u8 bytes[BLOCK];
    for (u8& byte : bytes) byte = u8(random.below(256));
    const int count = random.below(BLOCK + 1);
    map.apply(bytes, bytes, count);
    return as_text(bytes, BLOCK);
});

}  // namespace
}  // namespace hr
