#pragma once
#include "bindings/support.hpp"

namespace hr {

void bind_scanner(nb::module_& module);

}  // namespace hr
