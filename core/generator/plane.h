#pragma once

#include "core/support/numeric.h"

#include <vector>

namespace wganscape {

/// All of a generator's parameters, or a direction among them. A Theta, by contrast, is a place on a Plane.
using ParameterVector = Eigen::VectorXd;

/// The parameters that a landscape is drawn over: origin + θ₁·(first direction) + θ₂·(second direction).
struct Plane {
    ParameterVector origin;
    /// One column each. They need not be orthogonal or of unit length. With one axis the second is zero.
    Eigen::MatrixX2d directions;

    /// The plane on which θ is the parameters at the one or two indices `axes`, and the others keep their
    /// `values`. The values given for the axes themselves have no effect.
    [[nodiscard]] static Plane ofAxes(ParameterVector values, const std::vector<int>& axes);

    /// The line on which θ₁ goes along `direction`.
    [[nodiscard]] static Plane ofLine(ParameterVector origin, const ParameterVector& direction);

    /// The θ that is nearest to some parameters: their *shadow* on the plane.
    [[nodiscard]] Theta shadowOf(const ParameterVector& parameters) const;

    [[nodiscard]] ParameterVector at(const Theta& theta) const { return origin + along(theta); }
    [[nodiscard]] ParameterVector along(const Theta& direction) const { return directions * direction; }
};

} // namespace wganscape
