#pragma once

#include "core/support/numeric.h"

namespace wganscape {

/// The function that a layer applies to each of its units.
struct Activation {
    enum class Kind { Relu, LeakyRelu, Elu, Tanh, Sigmoid, Softplus, Gelu, GeluByTanh, Sin, Cos, Exp };

    Kind kind = Kind::Relu;
    double alpha = 0; ///< for the first three, the slope just below zero

    /// If it has one, it is at zero, where the slope changes from `alpha` to 1.
    [[nodiscard]] bool hasCorner() const { return kind <= Kind::Elu && alpha != 1; }

    /// On a corner, the slope is the one below.
    void apply(const Eigen::Ref<const Eigen::ArrayXd>& inputs, Eigen::Ref<Eigen::ArrayXd> values,
               Eigen::Ref<Eigen::ArrayXd> slopes) const;

    struct Bounds {
        Range value;
        Range slope;
    };
    [[nodiscard]] Bounds over(const Range& input) const;

    bool operator==(const Activation&) const = default;
};

} // namespace wganscape
