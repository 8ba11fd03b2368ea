// Values are 64 bits wide where Python has proved that enough, and else 128. Both read alike.
#pragma once
#include "house/house.hpp"

namespace hr::house {

inline Sum widened(u64 number) { return {{u32(number), u32(number >> 32), 0, 0}}; }
inline Sum widened(const Sum& number) { return number; }

template <class Number>
HR_INLINE Number product(u64 one, u64 other) {
    if constexpr (std::is_same_v<Number, Sum>)
        return widened(one) * other;
    else
        return one * other;
}

inline double to_double(u64 number) { return double(number); }
inline double to_double(const Sum& number) {
    double result = 0;
    for (int i = 3; i >= 0; i--) result = result * 0x1p32 + number.limb[i];
    return result;
}

// Long division, a bit at a time. The divisor is below 2^63.
inline Sum operator/(const Sum& number, u64 divisor) {
    Sum quotient;
    u64 rest = 0;
    for (int bit = 127; bit >= 0; bit--) {
        rest = rest << 1 | (number.limb[bit / 32] >> bit % 32 & 1);
        if (rest < divisor) continue;
        rest -= divisor;
        quotient.limb[bit / 32] |= u32(1) << bit % 32;
    }
    return quotient;
}

}  // namespace hr::house
