#pragma once

#include "core/loss/loss.h"
#include "core/transport/node_table.h"
#include "core/transport/pair_kernels.h"

namespace wganscape {

/// Σ weight · (1 − k) over a row, for the kernel k of `mmd`, and its gradient.
[[nodiscard]] PairSums sumDrops(const NodeTable& table, const PairRow& row, double bandwidth);

/// The frozen critic of `mmd` at `theta`, where it has `sample`. A law is given as the atoms of a quadrature
/// rule.
[[nodiscard]] Frozen freezeWitness(const Atoms& target, const std::function<Atoms(const Theta&)>& generatedAt,
                                   const Theta& theta, double bandwidth, const Sample& sample);

} // namespace wganscape
