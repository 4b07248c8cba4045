#pragma once

// The value and the partial derivatives of each smooth operation, written once for numbers and intervals.

#include "core/generator/generator.h"

#include <algorithm>
#include <cmath>

namespace wganscape::calculus {

struct OnNumbers {
    static double square(double x) { return x * x; }
    /// A product in which zero wins over infinity and NaN.
    static double times(double x, double y) { return x == 0 || y == 0 ? 0 : x * y; }
    static double power(double x, double y) { return y == 2 ? x * x : y == 1 ? x : std::pow(x, y); }
    static double sigmoid(double x) { return 1 / (1 + std::exp(-x)); }
    static double softplus(double x) { return std::max(x, 0.0) + std::log1p(std::exp(-std::abs(x))); }
};

template <class Number>
struct Local {
    Number value;
    Number byLeft;
    Number byRight = Number(0);
};

/// `Functions` supplies what OnNumbers does, for the number type.
template <class Functions, class Number>
[[gnu::always_inline]] inline Local<Number> differentiate(Op op, const Number& x, const Number& y) {
    using std::cos, std::exp, std::log, std::sin, std::sqrt, std::tan, std::tanh;
    const Number one(1);
    switch (op) {
    case Op::Add: return {x + y, one, one};
    case Op::Subtract: return {x - y, one, -one};
    case Op::Multiply: return {x * y, y, x};
    case Op::Divide: return {x / y, one / y, -(x / y) / y};
    case Op::Power: {
        const Number value = Functions::power(x, y);
        return {value, Functions::times(y, Functions::power(x, y - one)), Functions::times(value, log(x))};
    }
    case Op::Negate: return {-x, -one};
    case Op::Sin: return {sin(x), cos(x)};
    case Op::Cos: return {cos(x), -sin(x)};
    case Op::Tan: return {tan(x), one + Functions::square(tan(x))};
    case Op::Exp: return {exp(x), exp(x)};
    case Op::Log: return {log(x), one / x};
    case Op::Sqrt: return {sqrt(x), Number(0.5) / sqrt(x)};
    case Op::Tanh: return {tanh(x), one - Functions::square(tanh(x))};
    case Op::Sigmoid: return {Functions::sigmoid(x), Functions::sigmoid(x) * Functions::sigmoid(-x)};
    case Op::Softplus: return {Functions::softplus(x), Functions::sigmoid(x)};
    default: return {x, one};
    }
}

} // namespace wganscape::calculus
