#include "core/transport/masses.h"

#include <bit>
#include <numeric>

namespace wganscape {
namespace {

constexpr int mantissaBits = 53;

/// The smallest integers in exactly the proportions of `weights`.
std::vector<Wide> proportions(const Eigen::VectorXd& weights) {
    std::uint64_t divisor = 0;
    int lowestBit = std::numeric_limits<int>::max();
    for (const double weight : weights) {
        int exponent = 0;
        const auto mantissa =
            static_cast<std::uint64_t>(std::ldexp(std::frexp(weight, &exponent), mantissaBits));
        const int zeros = std::countr_zero(mantissa);
        divisor = divisor == 1 ? 1 : std::gcd(divisor, mantissa >> zeros);
        lowestBit = std::min(lowestBit, exponent - mantissaBits + zeros);
    }
    std::vector<Wide> integers;
    integers.reserve(weights.size());
    for (const double weight : weights)
        integers.push_back(scaledWide(weight, -lowestBit) / divisor);
    return integers;
}

std::vector<std::int64_t> narrowed(const std::vector<Wide>& integers) {
    std::vector<std::int64_t> result;
    result.reserve(integers.size());
    for (const Wide& integer : integers)
        result.push_back(integer.convert_to<std::int64_t>());
    return result;
}

} // namespace

double scaledDouble(const Wide& value, int exponent) {
    if (value == 0)
        return 0;
    const Wide size = abs(value);
    const int dropped = std::max(0, static_cast<int>(msb(size)) - 62);
    const auto leading = static_cast<double>((size >> dropped).convert_to<std::int64_t>());
    return std::ldexp(value.sign() * leading, exponent + dropped);
}

Wide scaledWide(double value, int exponent) {
    int own = 0;
    const Wide mantissa = static_cast<std::int64_t>(std::ldexp(std::frexp(value, &own), mantissaBits));
    const int shift = own - mantissaBits + exponent;
    return shift >= 0 ? mantissa << shift : mantissa >> -shift;
}

double fraction(const Wide& part, const Wide& total) {
    const int bits = static_cast<int>(msb(total));
    return scaledDouble(part, -bits) / scaledDouble(total, -bits);
}

ExactMasses exactMasses(const Atoms& source, const Atoms& target) {
    const auto isEven = [](const Atoms& atoms) {
        return (atoms.weights().array() == atoms.weights()[0]).all();
    };
    if (isEven(source) && isEven(target)) {
        const std::int64_t n = source.size();
        const std::int64_t m = target.size();
        return IntegerMasses<std::int64_t>{std::vector(n, m), std::vector(m, n), n * m};
    }
    IntegerMasses<Wide> masses{proportions(source.weights()), proportions(target.weights()), 0};
    const Wide supply = std::reduce(masses.source.begin(), masses.source.end());
    const Wide demand = std::reduce(masses.target.begin(), masses.target.end());
    const Wide divisor = gcd(supply, demand);
    const Wide sourceFactor = demand / divisor;
    const Wide targetFactor = supply / divisor;
    for (Wide& mass : masses.source)
        mass *= sourceFactor;
    for (Wide& mass : masses.target)
        mass *= targetFactor;
    masses.total = supply * sourceFactor;
    if (msb(masses.total) >= 62)
        return masses;
    return IntegerMasses<std::int64_t>{narrowed(masses.source), narrowed(masses.target),
                                       masses.total.convert_to<std::int64_t>()};
}

} // namespace wganscape
