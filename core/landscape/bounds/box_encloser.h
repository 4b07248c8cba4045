#pragma once

#include "core/generator/encloser.h"
#include "core/generator/generator_on_plane.h"
#include <memory>
#include <vector>

namespace wganscape {

/// Bounds G and its Jacobian over a box of any number of coordinates.
///
/// An Encloser differentiates by two. So there is one for each pair, and it takes the others' intervals as
/// further latent coordinates.
class BoxEncloser {
public:
    using Box = std::vector<Range>;

    /// Over the two coordinates of a plane. Throws InputError unless the generator has bounds there.
    explicit BoxEncloser(const GeneratorOnPlane& generator);

    /// Over the parameters at the indices `free`. The others keep their `values`.
    BoxEncloser(const Program& formula, const ParameterVector& values, const std::vector<int>& free);

    /// Fills in the three results. `sides` is as for Encloser::over().
    void enclose(const Box& box, std::span<const Range> latent, int sides = Encloser::bothSides);

    std::vector<Range> positions;
    Eigen::MatrixXd middle; ///< of the Jacobian's intervals
    Eigen::MatrixXd spread; ///< half their widths

    /// That of the first two coordinates. Its corners are those of the others.
    [[nodiscard]] Encloser& first() { return *pairs_.front(); }

    [[nodiscard]] bool isAffine() const { return isAffine_; }
    /// Roughly, for one call.
    [[nodiscard]] int operations() const { return operations_; }

private:
    std::vector<std::unique_ptr<Encloser>> pairs_;
    std::vector<Range> inputs_; ///< the box, and then z
    bool isAffine_ = false;
    int operations_ = 0;
};

} // namespace wganscape
