#include "core/generator/network/activation.h"
#include "core/generator/network/dense.h"
#include "core/generator/program/calculus.h"
#include "core/generator/program/program.h"
#include "core/support/unreachable.h"
#include <algorithm>
#include <cmath>

namespace wganscape {
namespace {

using ValueAndSlope = calculus::Local<double>;

/// x·Φ(x) for the normal distribution function Φ.
ValueAndSlope gelu(double x) {
    const double below = std::erfc(-x / std::numbers::sqrt2) / 2;
    return {x * below, below + x * std::exp(-x * x / 2) / std::sqrt(twoPi)};
}

/// The same with Φ(x) ≈ ½ + ½ tanh(√(2/π) (x + 0.044715 x³)), as ONNX defines it.
ValueAndSlope geluByTanh(double x) {
    constexpr double cubic = 0.044715;
    const double scale = 2 * std::sqrt(2 / std::numbers::pi);
    const double below = calculus::OnNumbers::sigmoid(scale * (x + cubic * x * x * x));
    return {x * below,
            below + calculus::OnNumbers::times(below * (1 - below), x * scale * (1 + 3 * cubic * x * x))};
}

ValueAndSlope activated(const Activation& activation, double x) {
    using enum Activation::Kind;
    using calculus::OnNumbers;
    const double alpha = activation.alpha;
    switch (activation.kind) {
    case Relu:
    case LeakyRelu: return x > 0 ? ValueAndSlope{x, 1} : ValueAndSlope{alpha * x, alpha};
    case Elu: return x > 0 ? ValueAndSlope{x, 1} : ValueAndSlope{alpha * std::expm1(x), alpha * std::exp(x)};
    case Tanh: return calculus::differentiate<OnNumbers>(Op::Tanh, x, x);
    case Sigmoid: return calculus::differentiate<OnNumbers>(Op::Sigmoid, x, x);
    case Softplus: return calculus::differentiate<OnNumbers>(Op::Softplus, x, x);
    case Gelu: return gelu(x);
    case GeluByTanh: return geluByTanh(x);
    case Sin: return calculus::differentiate<OnNumbers>(Op::Sin, x, x);
    case Cos: return calculus::differentiate<OnNumbers>(Op::Cos, x, x);
    case Exp: return calculus::differentiate<OnNumbers>(Op::Exp, x, x);
    }
    unreachable();
}

Range spanning(double a, double b) {
    return {std::min(a, b), std::max(a, b)};
}

Range slopesOver(const Activation& activation, const Range& input) {
    using enum Activation::Kind;
    // For a slope that rises and falls: from its middle value, its greatest rate of change and its extremes.
    const auto aroundMiddle = [&](double bend, const Range& ever) {
        const double middle = activated(activation, input.middle()).byLeft;
        const double reach = bend * input.width() / 2;
        return Range{std::fmax(middle - reach, ever.low), std::fmin(middle + reach, ever.high)};
    };
    const auto betweenEnds = [&] {
        return spanning(activated(activation, input.low).byLeft, activated(activation, input.high).byLeft);
    };
    switch (activation.kind) {
    case Relu:
    case LeakyRelu:
    case Elu: {
        const Range ends = betweenEnds();
        const bool holdsCorner = input.low <= 0 && input.high >= 0;
        return holdsCorner ? Range{std::min({ends.low, activation.alpha, 1.0}),
                                   std::max({ends.high, activation.alpha, 1.0})}
                           : ends;
    }
    case Softplus:
    case Exp: return betweenEnds();
    case Tanh: return aroundMiddle(0.77, {0, 1});
    case Sigmoid: return aroundMiddle(0.097, {0, 0.25});
    case Gelu:
    case GeluByTanh: return aroundMiddle(0.8, {-0.13, 1.13});
    case Sin:
    case Cos: return aroundMiddle(1, {-1, 1});
    }
    unreachable();
}

} // namespace

void Activation::apply(const Eigen::Ref<const Eigen::ArrayXd>& inputs, Eigen::Ref<Eigen::ArrayXd> values,
                       Eigen::Ref<Eigen::ArrayXd> slopes) const {
    if (kind <= Kind::LeakyRelu)
        return denseKernels().rectify(inputs.data(), inputs.size(), alpha, values.data(), slopes.data());
    for (Eigen::Index k = 0; k < inputs.size(); ++k) {
        const ValueAndSlope local = activated(*this, inputs[k]);
        values[k] = local.value;
        slopes[k] = local.byLeft;
    }
}

Activation::Bounds Activation::over(const Range& input) const {
    const Range slope = slopesOver(*this, input);
    if (slope.low >= 0 || slope.high <= 0)
        return {spanning(activated(*this, input.low).value, activated(*this, input.high).value), slope};
    const double middle = activated(*this, input.middle()).value;
    const double reach = slope.magnitude() * input.width() / 2;
    return {{middle - reach, middle + reach}, slope};
}

} // namespace wganscape
