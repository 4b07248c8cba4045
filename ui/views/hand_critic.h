#pragma once

#include "ui/views/snapshot.h"

namespace wganscape {

/// A critic drawn by hand through one handle at each atom on the line, and always held 1-Lipschitz.
struct HandCritic {
    /// It has no handles unless both sides are a few atoms on the line.
    explicit HandCritic(const Snapshot& snapshot);

    /// Puts one handle at a height, and drags its neighbours along where a slope would pass 1.
    void pull(std::size_t handle, double height);

    /// ∫f dμ − ∫f dPθ.
    [[nodiscard]] double score() const;

    std::vector<double> places;
    std::vector<double> surplus; ///< μ − Pθ at each place
    std::vector<double> heights;
};

} // namespace wganscape
