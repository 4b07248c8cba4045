#include "core/transport/critic.h"

#include "core/support/job.h"
#include "core/transport/min_plus.h"
#include "core/transport/node_table.h"

#include <algorithm>
#include <cassert>
#include <numeric>

namespace wganscape {

Eigen::VectorXd Critic::stoppableAt(const Points& points, const std::stop_token& stop) const {
    constexpr Eigen::Index part = 512; // each repeats the setting up of at(), and delays a stop
    Eigen::VectorXd values(points.cols());
    for (Eigen::Index first = 0; first < points.cols(); first += part) {
        throwIfStopped(stop);
        const Eigen::Index count = std::min(part, points.cols() - first);
        values.segment(first, count) = at(points.middleCols(first, count));
    }
    return values;
}

ConeCritic::ConeCritic(Points peaks, const Eigen::VectorXd& heights, Cost cost)
    : peaks_(std::move(peaks)), depths_(-heights), cost_(cost) {
    assert(peaks_.cols() == depths_.size());
}

Eigen::VectorXd ConeCritic::at(const Points& points) const {
    NodeTable table(points, peaks_, cost_);
    Eigen::VectorXd values(points.cols());
    for (int i = 0; i < points.cols(); ++i)
        values[i] = -leastSum(table.row(i), depths_).value;
    return values;
}

std::vector<std::vector<int>> ConeCritic::conesAt(const Points& points, const Eigen::VectorXd& noise,
                                                  const std::stop_token& stop) const {
    // The heights are sums along a tree of pairs, so they carry many roundings: this allows for 256.
    constexpr double heightRounding = 0x1p-44;
    // The noise of a far point could otherwise exceed the costs, and make every cone tie.
    constexpr double mostNoiseInRoundings = 1e3;
    NodeTable table(points, peaks_, cost_);
    std::vector<std::vector<int>> cones(points.cols());
    const double typicalHeight = depths_.abs().mean();
    for (int i = 0; i < points.cols(); ++i) {
        throwIfStopped(stop);
        const auto costs = table.row(i);
        const auto [depth, top] = leastSum(costs, depths_);
        const double rounding = heightRounding * (typicalHeight + std::abs(depths_[top]) + costs[top]);
        const double limit = depth + rounding + std::min(noise[i], mostNoiseInRoundings * rounding);
        for (int j = 0; j < costs.size(); ++j)
            if (costs[j] + depths_[j] <= limit)
                cones[i].push_back(j);
    }
    return cones;
}

void LineCritic::extend(double from, double to, int slope) {
    assert(std::abs(slope) <= 1);
    if (knots_.empty()) {
        knots_ = {from};
        slopes_ = {1, -1};
    }
    if (const double end = knots_.back(); from > end) {
        append(std::midpoint(end, from), -1);
        append(from, 1);
    }
    append(to, slope);
}

void LineCritic::append(double to, int slope) {
    if (to <= knots_.back())
        return;
    slopes_.pop_back();
    if (slopes_.back() == slope)
        knots_.pop_back();
    else
        slopes_.push_back(slope);
    knots_.push_back(to);
    slopes_.push_back(-1);
}

void LineCritic::anchorAt(double x) {
    assert(std::ranges::is_sorted(knots_) && slopes_.size() == knots_.size() + 1);
    anchor_ = x;
    knotsBeforeAnchor_ = knotsUpTo(x);
    heights_.resize(knots_.size());
    double height = 0;
    for (std::size_t k = knotsBeforeAnchor_; k < knots_.size(); x = knots_[k++])
        heights_[k] = height += slopes_[k] * (knots_[k] - x);
    height = 0;
    x = anchor_;
    for (std::size_t k = knotsBeforeAnchor_; k-- > 0; x = knots_[k])
        heights_[k] = height += slopes_[k + 1] * (knots_[k] - x);
}

std::size_t LineCritic::knotsUpTo(double x) const {
    return std::ranges::upper_bound(knots_, x) - knots_.begin();
}

double LineCritic::valueAt(double x) const {
    x = placeOf(x);
    const std::size_t next = knotsUpTo(x);
    if (next == knotsBeforeAnchor_)
        return slopes_[next] * (x - anchor_);
    const std::size_t base = next < knotsBeforeAnchor_ ? next : next - 1;
    return heights_[base] + slopes_[next] * (x - knots_[base]);
}

double LineCritic::slopeAlong(double x, double velocity, double noise) const {
    // On the circle, wrapping `x` and the knots has rounded both.
    const double ahead = x + std::copysign(noise + 2 * roundoff * period_, velocity);
    return velocity * slopeAbove(velocity > 0 ? ahead : std::nextafter(ahead, -infinity));
}

Eigen::VectorXd LineCritic::at(const Points& points) const {
    return points.row(0).transpose().unaryExpr([this](double x) { return valueAt(x); });
}

Points ConeCritic::gradientAt(const Points& points) const {
    Points gradients = Points::Zero(points.rows(), points.cols());
    const std::vector<std::vector<int>> cones = conesAt(points, Eigen::VectorXd::Zero(points.cols()));
    for (int i = 0; i < points.cols(); ++i)
        cost_.addGradient(pointAt(points, i), pointAt(peaks_, cones[i].front()), -1, slotAt(gradients, i));
    return gradients;
}

Points LineCritic::gradientAt(const Points& points) const {
    return points.unaryExpr([this](double x) { return static_cast<double>(slopeAbove(x)); });
}

} // namespace wganscape
