#pragma once

#include "core/generator/program/program.h"
#include "core/scene/problem_spec.h"

namespace wganscape {

/// One output for each formula. They may use the `definitions`, and so may those themselves, in any order.
/// Throws InputError, quoting the formula.
[[nodiscard]] Program compile(const std::vector<std::string>& formulas, const Program::Names& names,
                              const std::vector<Definition>& definitions = {});

} // namespace wganscape
