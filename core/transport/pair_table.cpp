#include "core/transport/pair_table.h"

namespace wganscape {
namespace {

PairTable::Packed packed(const Points& points, double unit) {
    PairTable::Packed values((points.cols() + PairTable::block - 1) / PairTable::block * PairTable::block *
                             points.rows());
    for (int j = 0; j < points.cols(); ++j)
        for (int k = 0; k < points.rows(); ++k)
            values[PairTable::placeOf(j, k, points.rows())] = unit * points(k, j);
    return values;
}

double unitFor(const Points& from, const Points& to) {
    const double largest = std::max(from.lpNorm<Eigen::Infinity>(), to.lpNorm<Eigen::Infinity>());
    return largest > 0 ? std::ldexp(1.0, std::clamp(-std::ilogb(largest), -1000, 1000)) : 1;
}

} // namespace

PairTable::PairTable(const Points& from, const Points& to, Metric distance)
    : metric(distance), count(static_cast<int>(to.cols())),
      unit(metric == Metric::Circle ? 1 : unitFor(from, to)), sources(unit * from),
      partners(packed(to, unit)) {}

void PairTable::move(const Points& velocityA, const Points& velocityB, bool isOwn) {
    velocities = {&velocityA, &velocityB};
    if (isOwn)
        partnerVelocities = {packed(velocityA, 1), packed(velocityB, 1)};
}

} // namespace wganscape
