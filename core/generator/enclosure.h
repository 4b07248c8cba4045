#pragma once

#include "core/generator/generator.h"
#include "core/support/numeric.h"

#include <array>
#include <cstdint>
#include <span>

namespace wganscape {

/// Bounds on one data coordinate and its derivatives.
struct Enclosure {
    Range value;
    std::array<Range, 2> byTheta;
    Range byLatent;
};

/// Bounds a generator over a box of θ and z by interval arithmetic. Use one per thread.
///
/// Where a step may be undefined or infinite in the box, the bounds are infinite.
class Encloser {
public:
    explicit Encloser(const Generator& generator);

    /// One enclosure per data coordinate. It covers both sides of each corner that the box may hold, unless
    /// `sides` is given: then the derivatives take, at the k-th such corner, the side that bit k names.
    const std::vector<Enclosure>& over(const std::array<Range, 2>& theta, std::span<const Range> latent,
                                       int sides = -1);

    /// From now on, `byTheta` is along the axes turned by `angle`.
    void turnAxes(double angle);

    /// Whether the last box may hold the tip of a root, such as √(a² + b²) has at the origin.
    [[nodiscard]] bool hasTip() const { return hasTip_; }

    /// How many corners the last box may hold.
    [[nodiscard]] int corners() const { return corners_; }

private:
    void boundRoot(const Generator::Step& step, Enclosure& result);
    [[nodiscard]] double rootRate(int index, int variable) const;

    const Generator* generator_;
    std::vector<Enclosure> steps_;
    std::vector<Enclosure> outputs_;
    int corners_ = 0;
    bool hasTip_ = false;
    double cosine_ = 1;
    double sine_ = 0;
};

} // namespace wganscape
