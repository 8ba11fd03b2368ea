// A whole hand against a range with at most one card to come: the range is scored in blocks.
#pragma once
#include "equity/hands.hpp"
#include "walk/deal.hpp"

namespace hr {

// Seat 0's share of the pot, which is NaN if no hand of the range can be dealt.
double scan_range(const Deal& deal, const Hands& range, const std::function<void(double)>& report);

}  // namespace hr
