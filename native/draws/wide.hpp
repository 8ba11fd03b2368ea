// Unsigned integers of a fixed width. They wrap, so only a final result need fit.
#pragma once
#include "core/common.hpp"

namespace hr {

template <int LIMBS>
struct Wide {
    u32 limb[LIMBS] = {};  // lowest first

    Wide& operator+=(const Wide& other) {
        u64 carry = 0;
        for (int i = 0; i < LIMBS; i++) {
            carry += u64(limb[i]) + other.limb[i];
            limb[i] = u32(carry);
            carry >>= 32;
        }
        return *this;
    }

    Wide& operator-=(const Wide& other) {
        u64 borrow = 0;
        for (int i = 0; i < LIMBS; i++) {
            const u64 difference = u64(limb[i]) - other.limb[i] - borrow;
            limb[i] = u32(difference);
            borrow = difference >> 63;
        }
        return *this;
    }

    Wide operator*(u64 factor) const {
        if (factor == 1) return *this;
        Wide product;
        for (int shift = 0; factor; shift++) {
            u64 carry = 0;
            for (int i = shift; i < LIMBS; i++) {
                carry += u64(limb[i - shift]) * u32(factor) + product.limb[i];
                product.limb[i] = u32(carry);
                carry >>= 32;
            }
            factor >>= 32;
        }
        return product;
    }

    bool operator==(const Wide& other) const { return std::equal(limb, limb + LIMBS, other.limb); }

    bool operator<(const Wide& other) const {
        int i = LIMBS - 1;
        while (i > 0 && limb[i] == other.limb[i]) i--;
        return limb[i] < other.limb[i];
    }
};

}  // namespace hr
