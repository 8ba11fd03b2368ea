#include "equity/payouts.hpp"

#include "bindings/held_deal.hpp"
#include "bindings/int_array.hpp"

namespace hr {
namespace {

template <class Amount>
i64 pay(std::shared_ptr<const Scorer> high, std::shared_ptr<const Scorer> low, nb::handle cards,
        nb::handle board_cards, nb::handle active, bool one_deck, nb::handle contributions,
        nb::handle out, nb::handle odd_chips, int threads) {
    const Buffer hands(cards, PyBUF_RECORDS_RO);
    const OptionalBoard boards(board_cards);
    const Buffer put_in(contributions);
    const Buffer paid(out, Buffer::OUTPUT);
    const Buffer odd(odd_chips, Buffer::OUTPUT);
    std::optional<Buffer> playing;
    if (!active.is_none()) playing.emplace(active);
    const DealArrays deals = {int_array(hands, 3), boards.array,
                              playing ? playing->data() : nullptr, one_deck};
    const Chips<Amount> chips = {items_of<Amount>(put_in), items_of<Amount>(paid), odd.data()};
    const size_t count = deals.hands.rows * deals.hands.seats;
    require(count && put_in.size() == count * sizeof(Amount) && paid.size() == put_in.size() &&
                odd.size() == deals.hands.rows && (!playing || playing->size() == count),
            "the arrays differ in size");
    const Scorers scorers(std::move(high), std::move(low));
    return without_gil(threads, nb::none(),
                       [&](Job& job) { return pay_showdowns(scorers, deals, chips, job); });
}

template <class Amount>
void define(nb::module_& module, const char* name) {
    module.def(name, pay<Amount>, "high"_a, "low"_a.none(), "hands"_a, "boards"_a.none(),
               "active"_a.none(), "one_deck"_a, "put_in"_a, "paid"_a, "odd_chips"_a, "threads"_a);
}

}  // namespace

void bind_payouts(nb::module_& module) {
    define<i64>(module, "pay_chips");
    define<double>(module, "pay_floats");
}

}  // namespace hr
