#include "core/generator/germ.h"

#include "core/generator/calculus.h"

namespace wganscape {
namespace {

Germ operator+(const Germ& a, const Germ& b) {
    if (std::isnan(a.size + b.size))
        return {notANumber, 1};
    return a.order == b.order ? Germ{a.size + b.size, a.order} : a.order < b.order ? a : b;
}

Germ operator*(double factor, const Germ& germ) {
    if (std::isnan(germ.size) || germ.order == infinity)
        return germ;
    return factor == 0 ? Germ{} : Germ{factor * germ.size, germ.order};
}

Germ operator*(const Germ& a, const Germ& b) {
    return {a.size * b.size, a.order + b.order};
}

} // namespace

Germ chain(Op op, double x, double y, const Germ& dx, const Germ& dy) {
    if (x == 0 && (op == Op::Sqrt || (op == Op::Power && y > 0))) {
        const double exponent = op == Op::Sqrt ? 0.5 : y;
        return {std::pow(dx.size, exponent), dx.order * exponent};
    }
    const auto local = calculus::differentiate<calculus::OnNumbers>(op, x, y);
    const Germ linear = local.byLeft * dx + local.byRight * dy;
    if (op == Op::Multiply)
        return linear + dx * dy;
    if (op == Op::Cos || op == Op::Sin) // the only functions with a level tangent
        return linear + (-local.value / 2) * (dx * dx);
    return linear;
}

Germ larger(const Germ& a, const Germ& b) {
    const Germ lead = a + -1.0 * b;
    return std::isnan(lead.size) ? lead : lead.size >= 0 ? a : b;
}

} // namespace wganscape
