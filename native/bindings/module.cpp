#include "bindings/support.hpp"
#include "simd/byte_map.hpp"

namespace hr {
void bind_each_score(nb::module_& module);
void bind_hold_values(nb::module_& module);
void bind_house(nb::module_& module);
void bind_rows(nb::module_& module);
void bind_deal_index(nb::module_& module);
void bind_payouts(nb::module_& module);
}  // namespace hr

NB_MODULE(_native, module) {
    // Tables are kept for the life of the process on purpose.
    nb::set_leak_warnings(false);
    module.def("vector_path", &hr::vector_path);
    module.def("force_portable", &hr::force_portable);
    hr::bind_scoring(module);
    hr::bind_text(module);
    hr::bind_score_call(module);
    hr::bind_walks(module);
    hr::bind_each_score(module);
    hr::bind_hold_values(module);
    hr::bind_house(module);
    hr::bind_equity(module);
    hr::bind_draws(module);
    hr::bind_rows(module);
    hr::bind_deal_index(module);
    hr::bind_payouts(module);
}
