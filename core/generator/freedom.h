#pragma once

#include "core/generator/plane.h"
#include <vector>

namespace wganscape {

/// Which of a generator's parameters count as "all", and how much each of them typically changes.
struct Freedom {
    /// Such as the width of its range, or 0 for one that is held fixed. If empty, all are free and as large
    /// as each other, as a network's weights are.
    std::vector<double> spans;

    [[nodiscard]] ParameterVector spansAt(const ParameterVector& parameters) const {
        if (!spans.empty())
            return Eigen::Map<const ParameterVector>(spans.data(), std::ssize(spans));
        const double typical = parameters.norm() / std::sqrt(static_cast<double>(parameters.size()));
        return ParameterVector::Constant(parameters.size(), typical > 0 ? 2 * typical : 1);
    }

    bool operator==(const Freedom&) const = default;
};

/// The indices of the spans that are above zero.
[[nodiscard]] inline std::vector<int> freeIn(const ParameterVector& spans) {
    std::vector<int> indices;
    for (int k = 0; k < spans.size(); ++k)
        if (spans[k] > 0)
            indices.push_back(k);
    return indices;
}

} // namespace wganscape
