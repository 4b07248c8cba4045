#include "core/loss/line_order.h"

#include <boost/sort/pdqsort/pdqsort.hpp>

#include <numeric>

namespace wganscape {

Buckets::Buckets(const Eigen::Ref<const Eigen::ArrayXd>& keys)
    : low_(keys.minCoeff()), last_(static_cast<double>(keys.size()) - 1),
      density_(keys.maxCoeff() > low_ ? last_ / (keys.maxCoeff() - low_) : 0) {}

std::vector<Keyed> inOrder(const Eigen::Ref<const Eigen::ArrayXd>& keys) {
    const Buckets buckets(keys);
    std::vector<int> ends(buckets.size() + 1);
    for (const double key : keys)
        ++ends[buckets.of(key) + 1];
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    std::vector<Keyed> sorted(keys.size());
    for (int index = 0; index < keys.size(); ++index)
        sorted[ends[buckets.of(keys[index])]++] = {keys[index], index};
    const auto isLess = [](const Keyed& a, const Keyed& b) { return a.key < b.key; };
    for (int start = 0; const int end : ends)
        if (const int first = std::exchange(start, end); end - first > 24)
            boost::sort::pdqsort_branchless(sorted.begin() + first, sorted.begin() + end, isLess);
    for (auto next = sorted.begin() + 1; next < sorted.end(); ++next) { // nothing is now far from its place
        const Keyed item = *next;
        auto place = next;
        for (; place != sorted.begin() && isLess(item, place[-1]); --place)
            *place = place[-1];
        *place = item;
    }
    return sorted;
}

} // namespace wganscape
