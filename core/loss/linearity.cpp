#include "core/loss/linearity.h"

namespace wganscape {

std::optional<Theta> gradientIfLinear(const std::function<double(const Theta&)>& slope, int axes, Theta speed,
                                      double tolerance, int directions) {
    Theta gradient = Theta::Zero();
    for (int axis = 0; axis < axes; ++axis) {
        const double forward = slope(Theta::Unit(axis));
        const double backward = slope(-Theta::Unit(axis));
        speed[axis] = std::max(std::isfinite(speed[axis]) ? speed[axis] : 0, std::abs(forward));
        if (!std::isfinite(forward) || !(std::abs(forward + backward) <= tolerance * speed[axis]))
            return std::nullopt;
        gradient[axis] = (forward - backward) / 2;
    }
    const Theta unit = speed.unaryExpr([](double size) { return size > 0 ? 1 / size : 1; });
    for (int k = 0; axes == 2 && k < directions; ++k) {
        const double angle =
            (k + 0.4137) * twoPi / directions; // off the diagonals, along which lattices hide their kinks
        const Theta direction = unit.cwiseProduct(Theta(std::cos(angle), std::sin(angle)));
        if (!(std::abs(slope(direction) - gradient.dot(direction)) <= 2 * tolerance))
            return std::nullopt;
    }
    return gradient;
}

} // namespace wganscape
