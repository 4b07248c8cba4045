#include "core/loss/sites.h"

#include "core/transport/sorting.h"

#include <numeric>

namespace wganscape {
namespace {

constexpr int mostProbes = 5;

/// Sorting along a skew direction brings equal points together, and few others.
Eigen::ArrayXd keysOf(const Points& points, Metric metric) {
    if (metric == Metric::Circle) // cut where no round angle lies
        return points.reshaped().unaryExpr(
            [](double x) { return std::remainder(x - std::numbers::e, twoPi); });
    Eigen::ArrayXd keys = points.row(0).transpose();
    for (int k = 1; k < points.rows(); ++k)
        keys += std::cos(k) * points.row(k).transpose().array();
    return keys;
}

} // namespace

Sites::Sites(const Atoms& atoms, Metric metric) : Sites(atoms, metric, keysOf(atoms.points(), metric)) {}

Sites::Sites(const Atoms& atoms, Metric metric, const Eigen::ArrayXd& keys)
    : atoms_(&atoms), metric_(metric), keys_(keys.size() + mostProbes + 1, infinity),
      masses_(Eigen::ArrayXd::Zero(2 * keys.size() + 1)) {
    SortedOrder order;
    order.update({keys.data(), keys.data() + keys.size()});
    members_.reserve(keys.size());
    for (int near = 0; const int atom : order.indices()) {
        const Point point = pointAt(atoms.points(), atom);
        const double reach = reachOf(point, 0);
        while (keys_[near] < keys[atom] - reach)
            ++near;
        int site = match(near, point, keys[atom], reach);
        if (site < 0) {
            site = static_cast<int>(members_.size());
            keys_[site] = keys[atom];
            members_.push_back(atom);
        }
        masses_[2 * site + 1] += atoms.masses()[atom];
    }
    const std::size_t count = members_.size();
    masses_.conservativeResize(2 * std::ssize(members_) + 1);

    lastBucket_ = 2 * static_cast<double>(count);
    bucketsPerUnit_ = keys_[count - 1] > keys_[0] ? lastBucket_ / (keys_[count - 1] - keys_[0]) : 0;
    firstInBucket_.resize(2 * count + 2);
    for (std::size_t site = 0; site < count; ++site)
        probes_ = std::max(probes_, ++firstInBucket_[bucketOf(keys_[site]) + 1]);
    probes_ = std::min(probes_, mostProbes);
    std::partial_sum(firstInBucket_.begin(), firstInBucket_.end(), firstInBucket_.begin());
}

inline int Sites::bucketOf(double key) const {
    return static_cast<int>(std::min(lastBucket_, std::max(0.0, (key - keys_[0]) * bucketsPerUnit_)));
}

inline double Sites::reachOf(Point point, double noise) const {
    for (const double coordinate : point)
        noise = std::max(noise, roundoff * std::abs(coordinate));
    return 3 * noise * static_cast<double>(point.size()) + (metric_ == Metric::Circle ? roundoff * twoPi : 0);
}

inline int Sites::match(int site, Point point, double key, double reach) const {
    for (; site < std::ssize(members_) && keys_[site] <= key + reach; ++site)
        if (point.size() == 1 || distance(metric_, point, pointAt(atoms_->points(), members_[site])) <= reach)
            return site;
    return -1;
}

inline int Sites::firstFrom(double key) const {
    const int bucket = bucketOf(key);
    const int first = firstInBucket_[bucket];
    if (const double* keys = keys_.data(); keys[first + probes_] < key)
        return static_cast<int>(std::lower_bound(keys + first, keys + firstInBucket_[bucket + 1], key) -
                                keys);
    int next = first;
    for (int k = 0; k < probes_; ++k) // counting takes no branch, which could not be predicted
        next += static_cast<int>(keys_[first + k] < key);
    return next;
}

std::vector<int> Sites::cellsOf(const Points& points, const Eigen::VectorXd& noise) const {
    const Eigen::ArrayXd keys = keysOf(points, metric_);
    std::vector<int> cells(keys.size());
    for (int i = 0; i < keys.size(); ++i) {
        const double reach = reachOf(pointAt(points, i), noise[i]);
        const int next = firstFrom(keys[i] - reach);
        const int site = match(next, pointAt(points, i), keys[i], reach);
        cells[i] = site < 0 ? 2 * next : 2 * site + 1;
    }
    return cells;
}

} // namespace wganscape
