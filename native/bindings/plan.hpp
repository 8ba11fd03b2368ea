// Hands the kernel what Python's compiler has made.
#pragma once
#include "bindings/support.hpp"
#include "score/plan.hpp"

namespace hr {

// `plan` is a `handrank.compiler.plan.Plan`.
Plan read_plan(nb::handle plan, std::shared_ptr<const Scorer> inner);

void bind_classes(nb::module_& module);

}  // namespace hr
