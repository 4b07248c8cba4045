#pragma once

#include "core/results/swept_landscape.h"
#include "ui/figure/label.h"

namespace wganscape {

/// "V", or the name of another loss.
[[nodiscard]] Label lossLabel(const LossChoice& loss);

/// The same, or else which batches it is the mean over.
[[nodiscard]] Label labelOf(const Quantity& quantity);

struct LandscapeBase;
/// The name of an axis of a landscape, with its share of the checkpoints' variance if there are any.
[[nodiscard]] Label axisLabel(const LandscapeBase& base, int axis);

/// What the coordinates of data space are called.
struct CoordinateNames {
    [[nodiscard]] static CoordinateNames of(const Scene& scene, const Model& model);

    /// Standardised data says so, and has lost its unit.
    [[nodiscard]] Label labelOf(int coordinate) const;

    std::vector<std::string> names;
    int dimension = 0;
    bool isStandardised = false;

    bool operator==(const CoordinateNames&) const = default;
};

} // namespace wganscape
