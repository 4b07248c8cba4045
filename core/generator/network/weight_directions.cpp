#include "core/generator/network/weight_directions.h"
#include "core/generator/network/dense.h"
#include "core/support/random.h"
#include "core/support/symmetric.h"

namespace wganscape {

ParameterVector filterNormalised(const Graph& graph, const ParameterVector& weights, std::uint64_t seed) {
    Random random(seed);
    ParameterVector direction = ParameterVector::Zero(weights.size());
    for (const Graph::Node& node : graph.nodes()) {
        if (node.kind != Graph::Kind::Product || graph[node.left].kind != Graph::Kind::Weights)
            continue;
        const Graph::Node& matrix = graph[node.left];
        Points units = matrix.partOf(weights); // one column each, once it is turned
        if (!node.transposesLeft)
            units.transposeInPlace();
        for (auto unit : units.colwise())
            unit = unit.norm() * random.normals(unit.size(), 1).normalized();
        matrix.partOf(direction) = node.transposesLeft ? units : Points(units.transpose());
    }
    if (!direction.isZero(0))
        return direction;
    return random.normals(weights.size(), 1).normalized() * (weights.isZero(0) ? 1 : weights.norm());
}

Eigen::MatrixX2d principalDirections(const Eigen::MatrixXd& centred, Eigen::MatrixX2d spare) {
    const Spectrum spectrum = spectrumOf(productOf(factorOf(centred, true), factorOf(centred)));
    constexpr double lostBelow = 1e-13; // of the largest variance: the rounding of the products
    Eigen::MatrixX2d directions = std::move(spare);
    for (int axis = 0; axis < 2; ++axis) {
        auto direction = directions.col(axis);
        if (axis < spectrum.values.size() && spectrum.values[axis] > lostBelow * spectrum.values[0])
            direction = centred * spectrum.vectors.col(axis);
        if (axis == 1)
            direction -= directions.col(0).dot(direction) * directions.col(0);
        direction.normalize();
        if (direction.dot(centred.rightCols<1>() - centred.col(0)) < 0)
            direction = -direction;
    }
    return directions;
}

} // namespace wganscape
