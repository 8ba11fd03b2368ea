// What a showdown pays in each of many deals, side pots and all. engine/pots.py is the definition.
#pragma once
#include "score/arrays.hpp"

namespace hr {

// Each array has an item for each seat of each deal. `Amount` is i64 for chips, or double.
template <class Amount>
struct Chips {
    const Amount* put_in;  // from 0 up, and each deal's total fits
    Amount* paid;
    u8* has_odd_chips;  // for each deal: whether any went to the first of some winners
};

// Returns the first deal that has a bad card or no active seat, or NO_BAD_ROW.
i64 pay_showdowns(const Scorers& scorers, const DealArrays& deals, const Chips<i64>& chips,
                  Job& job);
i64 pay_showdowns(const Scorers& scorers, const DealArrays& deals, const Chips<double>& chips,
                  Job& job);

}  // namespace hr
