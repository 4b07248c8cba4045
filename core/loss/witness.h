#pragma once

#include "core/loss/loss.h"

namespace wganscape {

/// The frozen critic of `mmd` at `theta`, where it has `sample`. A law is given as the atoms of a quadrature
/// rule.
[[nodiscard]] Frozen freezeWitness(const Atoms& target, const std::function<Atoms(const Theta&)>& generatedAt,
                                   const Theta& theta, double bandwidth, const Sample& sample);

} // namespace wganscape
