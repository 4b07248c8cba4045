#pragma once

#include <Eigen/Core>

#include <algorithm>
#include <vector>

namespace wganscape {

/// Cuts the span of some numbers into as many equal buckets. Few share a bucket as a rule, so sorting and
/// searching take about constant time a number.
class Buckets {
public:
    explicit Buckets(const Eigen::Ref<const Eigen::ArrayXd>& keys);

    [[nodiscard]] int size() const { return static_cast<int>(last_) + 1; }
    /// It never falls as the key rises.
    [[nodiscard]] int of(double key) const {
        return static_cast<int>(std::min(last_, std::max(0.0, (key - low_) * density_)));
    }

private:
    double low_;
    double last_;
    double density_;
};

struct Keyed {
    double key;
    int index;
};

/// The keys with their indices, in rising order.
[[nodiscard]] std::vector<Keyed> inOrder(const Eigen::Ref<const Eigen::ArrayXd>& keys);

} // namespace wganscape
