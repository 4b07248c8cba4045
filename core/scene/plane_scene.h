#pragma once

#include "core/scene/scene.h"

namespace wganscape {

struct WeightPlane;

/// `scene` with its generator replaced by the plane, and the path of the weights projected onto it.
[[nodiscard]] Scene planeScene(Scene scene, const WeightPlane& plane, const Eigen::MatrixXd& path);

} // namespace wganscape
