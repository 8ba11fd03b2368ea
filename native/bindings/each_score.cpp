#include "walk/each_score.hpp"

#include "bindings/held_deal.hpp"
#include "bindings/support.hpp"

namespace hr {

void bind_each_score(nb::module_& module) {
    module.def("ways_by_score",
               [](const HeldDeal& held, bool ordered, int threads, nb::handle progress) {
                   const std::vector<u64> ways = without_gil(threads, progress, [&](Job& job) {
                       return ways_by_score(held.deal, ordered, job);
                   });
                   return nb::bytes(ways.data(), ways.size() * sizeof(u64));
               });
    module.def("hand_of_each_score",
               [](const HeldDeal& held, bool ordered, const nb::bytes& wild, nb::handle progress) {
                   const std::vector<u8> wild_cards = bytes_of(wild);
                   const std::vector<u8> hands = without_gil(1, progress, [&](Job& job) {
                       return hand_of_each_score(held.deal, ordered, wild_cards, job);
                   });
                   return nb::bytes(hands.data(), hands.size());
               });
}

}  // namespace hr
