#pragma once

#include "core/generator/freedom.h"
#include "core/loss/loss.h"

namespace wganscape {

/// V as a function of all the generator's parameters, and not only of those in a plane.
///
/// Between atoms, the gradient is one pull-back of the loss's forces, and the solver stays warm from one call
/// to the next. With a continuous law it takes one evaluation for each two parameters. Use one per thread.
class FullLoss {
public:
    /// `spans` are those of a Freedom.
    FullLoss(SharedProblem problem, ParameterVector spans);

    struct Tangent {
        double value = 0;
        ParameterVector gradient; ///< on a kink, that of one side; zero for a parameter that is held fixed
    };

    // These throw Undefined or Cancelled.
    [[nodiscard]] Tangent at(const ParameterVector& parameters, const std::stop_token& stop = {});
    [[nodiscard]] double valueAt(const ParameterVector& parameters, const std::stop_token& stop = {});

    /// For atoms: V if these were the generated ones.
    [[nodiscard]] double valueOf(Points positions, const std::stop_token& stop = {});

    /// Like valueAt(), but where the loss is undefined the value is NaN.
    [[nodiscard]] double sample(const ParameterVector& parameters, const std::stop_token& stop = {});

    [[nodiscard]] const ParameterVector& spans() const { return spans_; }

private:
    [[nodiscard]] Tangent byPairs(const ParameterVector& parameters, const std::stop_token& stop) const;

    SharedProblem problem_;
    ParameterVector spans_;
    std::shared_ptr<Points> positions_ = std::make_shared<Points>();
    std::unique_ptr<Loss> ofPositions_; ///< null unless the problem is between atoms
};

/// The free parameters, two at a time. The last may be alone.
[[nodiscard]] std::vector<std::vector<int>> pairsOfFree(const ParameterVector& spans);

} // namespace wganscape
