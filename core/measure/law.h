#pragma once

#include "core/measure/atoms.h"

#include <vector>

namespace wganscape {

/// The mass on either side of a point. Each is accurate in its own tail, where 1 − the other is not.
struct Tails {
    double below = 0;
    double above = 0;
};

/// How much more mass lies below in `first` than in `second`, from whichever tail is the more accurate.
[[nodiscard]] inline double excessOf(const Tails& first, const Tails& second) {
    return first.below + second.below < 1 ? first.below - second.below : second.above - first.above;
}

/// One part of a mixture: `centre + spread * t` in each coordinate, for a standard variable t.
struct Component {
    enum class Shape {
        Uniform,  ///< t is uniform on [−1, 1]
        Normal,   ///< t is standard normal
        SwissRoll ///< t lies on the planar spiral of the toy set
    };
    Shape shape = Shape::Normal;
    Eigen::VectorXd centre;
    Eigen::VectorXd spread;
    double weight = 1;
};

[[nodiscard]] double standardDensity(Component::Shape shape, double t);
[[nodiscard]] Tails standardTails(Component::Shape shape, double t);
[[nodiscard]] double standardQuantile(Component::Shape shape, double share);
/// From whichever tail is the more accurate.
[[nodiscard]] double standardQuantile(Component::Shape shape, const Tails& share);

/// A mixture of components of one dimension.
class Law {
public:
    /// Scales the weights to sum to 1 and leaves out those that are zero.
    explicit Law(std::vector<Component> components);

    [[nodiscard]] const std::vector<Component>& components() const { return components_; }
    [[nodiscard]] int dimension() const { return static_cast<int>(components_.front().centre.size()); }

    /// Mid-quantiles in one dimension; above it, Sobol points shifted by the seed.
    [[nodiscard]] Atoms sample(int count, std::uint64_t seed) const;

private:
    [[nodiscard]] double quantile(double share) const;

    std::vector<Component> components_;
};

/// The toy sets of Gulrajani et al., "Improved Training of Wasserstein GANs" (2017).
[[nodiscard]] Law eightGaussians();
[[nodiscard]] Law twentyFiveGaussians();
[[nodiscard]] Law swissRoll();

} // namespace wganscape
