#pragma once

#include "core/measure/metric.h"

namespace wganscape {

/// The most that the metric's length of Jv can be, for v of Euclidean length 1. Under the Manhattan metric,
/// for over two columns and over ten rows, it is only a bound.
[[nodiscard]] double operatorNorm(Metric metric, const Eigen::MatrixXd& jacobian);

} // namespace wganscape
