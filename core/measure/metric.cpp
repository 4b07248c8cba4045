#include "core/measure/metric.h"

#include <algorithm>
#include <cassert>
#include <optional>
#include <utility>

namespace wganscape {
namespace {

double offset(Metric metric, double x, double y) {
    return metric == Metric::Circle ? principal(x - y, metric.period) : x - y;
}

double lengthOf(Point vector) {
    return Eigen::Map<const Eigen::VectorXd>(vector.data(), std::ssize(vector)).stableNorm();
}

/// The one-sided derivative of |gap| as the gap changes at `rate`.
double absSlope(double gap, double rate, double noise) {
    return std::abs(gap) <= noise ? std::abs(rate) : gap > 0 ? rate : -rate;
}

double distanceSlope(Metric metric, Point x, Point y, double length, Point velocity, double noise) {
    double slope = 0;
    switch (metric.kind) {
    case Metric::Euclidean:
        if (length <= noise)
            return lengthOf(velocity);
        for (std::size_t k = 0; k < x.size(); ++k)
            slope += (x[k] - y[k]) / length * velocity[k];
        return slope;
    case Metric::Manhattan:
        for (std::size_t k = 0; k < x.size(); ++k)
            slope += absSlope(x[k] - y[k], velocity[k], noise);
        return slope;
    case Metric::Chebyshev:
        slope = -infinity;
        for (std::size_t k = 0; k < x.size(); ++k)
            if (std::abs(x[k] - y[k]) >= length - noise)
                slope = std::max(slope, absSlope(x[k] - y[k], velocity[k], noise));
        return slope;
    case Metric::Circle:
        return length >= metric.period / 2 - noise ? -std::abs(velocity[0])
                                                   : absSlope(offset(metric, x[0], y[0]), velocity[0], noise);
    }
    return slope;
}

double costSlope(const Cost& cost, Point x, Point y, double length, Point velocity, double noise) {
    const double rate = distanceSlope(cost.metric, x, y, length, velocity, noise);
    if (cost.shape == Cost::Shape::Squared)
        return length <= noise ? 0 : 2 * length * rate;
    if (cost.shape == Cost::Shape::Capped && length >= Cost::cap - noise)
        return length <= Cost::cap + noise ? std::min(rate, 0.0) : 0;
    return rate;
}

/// The metrics other than the Euclidean subtract numbers as large as the length to find their corners.
double cornerNoise(Metric metric, double length, double noise) {
    return metric == Metric::Circle ? noise + roundoff * metric.period : noise + roundoff * length;
}

} // namespace

const std::vector<std::string>& metricNames() {
    static const std::vector<std::string> names{"euclidean", "manhattan", "chebyshev", "circle"};
    return names;
}

double distance(Metric metric, Point x, Point y) {
    assert(x.size() == y.size());
    double total = 0;
    if (metric == Metric::Euclidean) {
        const auto vector = [](Point point) {
            return Eigen::Map<const Eigen::VectorXd>(point.data(), std::ssize(point));
        };
        total = (vector(x) - vector(y)).squaredNorm();
        if (isSafeSquare(total))
            return std::sqrt(total);
        total = 0;
    }
    for (std::size_t k = 0; k < x.size(); ++k) {
        const double gap = std::abs(offset(metric, x[k], y[k]));
        total = metric == Metric::Euclidean   ? std::hypot(total, gap)
                : metric == Metric::Chebyshev ? std::max(total, gap)
                                              : total + gap;
    }
    return total;
}

double Cost::slope(Point x, Point y, Point velocity, double noise) const {
    const double length = distance(metric, x, y);
    return costSlope(*this, x, y, length, velocity, cornerNoise(metric, length, noise));
}

void Cost::addGradient(Point x, Point y, double weight, std::span<double> sum) const {
    const double length = distance(metric, x, y);
    if (length == 0 || (shape == Shape::Capped && length > cap))
        return;
    weight *= shape == Shape::Squared ? 2 * length : 1;
    for (std::size_t k = 0; k < x.size(); ++k) {
        const double gap = offset(metric, x[k], y[k]);
        if (metric == Metric::Chebyshev && std::abs(gap) < length)
            continue;
        sum[k] += weight * (metric == Metric::Euclidean ? gap / length : signOf(gap));
        if (metric == Metric::Chebyshev)
            return;
    }
}

Cost::Tangent Cost::generalTangent(Point x, Point y, Point velocityA, Point velocityB, double noise) const {
    const double length = distance(metric, x, y);
    const double near = cornerNoise(metric, length, noise);
    if (shape == Shape::Capped && length > cap + near) // nearly all pairs can be, and then they all tie
        return {.cost = cap, .side = ~0ULL};
    Tangent result{.cost = ofLength(length), .smooth = length > near};
    std::optional<Theta> rateOfLongest;
    for (std::size_t k = 0; k < x.size(); ++k) {
        const double gap = offset(metric, x[k], y[k]);
        const bool isLongest = metric == Metric::Chebyshev && std::abs(gap) >= length - near;
        // A corner that x stays on, as when a coordinate does not depend on θ, bends nothing.
        const Theta rate = std::copysign(1.0, gap) * Theta(velocityA[k], velocityB[k]);
        result.smooth &= metric != Metric::Manhattan || std::abs(gap) > near || rate.isZero(0);
        if (isLongest)
            result.smooth &= std::exchange(rateOfLongest, rate).value_or(rate) == rate;
        result.side = 5 * result.side + (gap > 0 ? 1 : 0) + (isLongest ? 2 : 0);
    }
    result.smooth &= metric != Metric::Circle || length < metric.period / 2 - near;
    if (shape == Shape::Capped) {
        result.smooth &= std::abs(length - cap) > near;
        result.side = length > cap ? ~0ULL : result.side;
    }
    result.gradient = {costSlope(*this, x, y, length, velocityA, near),
                       costSlope(*this, x, y, length, velocityB, near)};
    return result;
}

} // namespace wganscape
