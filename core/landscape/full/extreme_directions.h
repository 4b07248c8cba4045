#pragma once

#include "core/loss/full_loss.h"
#include "core/support/job.h"

namespace wganscape {

/// The orthonormal directions in which V is steepest and flattest around a point: those of the greatest and
/// the least mean squared slope over a small ball. Where V has a gradient the first is nearly along it;
/// unlike the gradient, both have a meaning on a kink and at a minimum.
///
/// Among more parameters than gradients are taken, the second is a random one along which none of these has a
/// slope. Throws InputError unless two parameters are free, and Cancelled.
[[nodiscard]] Eigen::MatrixX2d steepestAndFlattest(FullLoss& loss, const ParameterVector& at,
                                                   const Job& job = {});

} // namespace wganscape
