#include "core/generator/plane.h"

#include <cassert>

namespace wganscape {

Plane Plane::ofAxes(ParameterVector values, const std::vector<int>& axes) {
    assert(axes.size() <= 2);
    Eigen::MatrixX2d directions = Eigen::MatrixX2d::Zero(values.size(), 2);
    for (int axis = 0; axis < std::ssize(axes); ++axis) {
        values[axes[axis]] = 0;
        directions(axes[axis], axis) = 1;
    }
    return {std::move(values), std::move(directions)};
}

Plane Plane::ofLine(ParameterVector origin, const ParameterVector& direction) {
    Plane line{std::move(origin), Eigen::MatrixX2d::Zero(direction.size(), 2)};
    line.directions.col(0) = direction;
    return line;
}

Theta Plane::shadowOf(const ParameterVector& parameters) const {
    const auto first = directions.col(0);
    const auto second = directions.col(1);
    const auto rateAlong = [](const auto& direction, const ParameterVector& offset) {
        return direction.isZero(0) ? 0 : direction.dot(offset) / direction.squaredNorm();
    };
    const ParameterVector offset = parameters - origin;
    const ParameterVector across = second - rateAlong(first, second) * first;
    const double v = rateAlong(across, offset);
    return {rateAlong(first, offset - v * second), v};
}

} // namespace wganscape
