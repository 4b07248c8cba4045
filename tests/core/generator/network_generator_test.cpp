#include "core/generator/evaluator.h"
#include "core/generator/network/dense.h"
#include "core/generator/network/weight_directions.h"
#include "core/landscape/ball_bounds.h"
#include "core/landscape/kinks.h"
#include "tests/core/networks.h"

#include <hwy/targets.h>

namespace wganscape {
namespace {

using namespace fixtures;

/// The Jacobian of one point by all weights, from central differences.
Eigen::MatrixXd jacobianByDifferences(const Generator& generator, const ParameterVector& weights,
                                      const Points& z) {
    Eigen::MatrixXd jacobian(generator.dimension(), weights.size());
    for (int k = 0; k < weights.size(); ++k) {
        const ParameterVector step = 1e-6 * ParameterVector::Unit(weights.size(), k);
        jacobian.col(k) =
            (generator.positions(weights + step, z) - generator.positions(weights - step, z)) / 2e-6;
    }
    return jacobian;
}

/// Of a matrix with two rows.
double largestStretch(const Eigen::MatrixXd& matrix) {
    const Eigen::Matrix2d square = matrix * matrix.transpose();
    return std::sqrt(square.trace() / 2 + std::hypot((square(0, 0) - square(1, 1)) / 2, square(0, 1)));
}

TEST_CASE("A dense network is its matrix products, for any number of points") {
    Random random(1);
    const Checkpoint network = denseNetwork({3, 70, 2}, {Activation::Kind::LeakyRelu, 0.25}, random);
    const Points latent = random.normals(3, GENERATE(1, 69, 70, 211));
    const ParameterVector& w = network.weights;
    Points hidden = (w.head(210).reshaped(3, 70).transpose() * latent).colwise() + w.segment(210, 70);
    hidden = hidden.cwiseMax(0.25 * hidden);
    const Points expected = (w.segment(280, 140).reshaped(70, 2).transpose() * hidden).colwise() + w.tail(2);
    CHECK(NetworkGenerator(network.graph).positions(w, latent).isApprox(expected, 1e-13));
}

TEST_CASE("The kernels of every instruction set agree") {
    Random random(2);
    const Points left = random.normals(37, 21);
    const Points right = random.normals(37, 45);
    std::vector<const DenseKernels*> sets{&plainKernels, &denseKernels()};
#if defined(__x86_64__) && !defined(_MSC_VER)
    if ((hwy::SupportedTargets() & HWY_AVX2) != 0)
        sets.push_back(&avx2Kernels);
#endif
    for (const DenseKernels* kernels : sets) {
        Points sum = Points::Ones(21, 45);
        kernels->addProduct(sum.data(), factorOf(left, true), factorOf(right));
        CHECK(sum.isApprox(Points::Ones(21, 45) + left.transpose().lazyProduct(right), 1e-13));
    }
}

TEST_CASE("A network's derivatives match differences, forwards and backwards") {
    Random random(3);
    for (const Activation& activation : allActivations()) {
        CAPTURE(activation.kind);
        const Checkpoint network = tangledNetwork(activation, random);
        const NetworkGenerator generator(network.graph);
        const Points latent = random.normals(2, 70);
        const Points cotangents = random.normals(2, 70);
        const ParameterVector direction = random.normals(network.weights.size(), 1);
        const Points velocities = generator.velocities(network.weights, latent, direction);
        ParameterVector gradient = ParameterVector::Zero(direction.size());
        for (int i = 0; i < latent.cols(); ++i) {
            const Eigen::MatrixXd jacobian = jacobianByDifferences(generator, network.weights, latent.col(i));
            CHECK(velocities.col(i).isApprox(jacobian * direction, 1e-6));
            gradient += jacobian.transpose() * cotangents.col(i);
        }
        CHECK(generator.pullBack(network.weights, latent, cotangents).isApprox(gradient, 1e-6));
        CHECK(generator.linearise(network.weights, latent).pullBack(cotangents).isApprox(gradient, 1e-6));
    }
}

TEST_CASE("On the corners of units, a network's derivatives are one-sided") {
    Random random(4);
    const Activation activation = GENERATE(Activation{}, Activation{Activation::Kind::LeakyRelu, 0.25},
                                           Activation{Activation::Kind::Elu, 0.5});
    Checkpoint network = denseNetwork({2, 5, 5, 2}, activation, random);
    for (const Graph::Node& node :
         network.graph.nodes()) // with no bias, z = 0 is on every corner of both layers
        if (node.shape.size() == 1)
            node.partOf(network.weights).setZero();
    const NetworkGenerator generator(network.graph);
    const Plane plane{network.weights, random.normals(network.weights.size(), 2)};
    const auto evaluator = generator.evaluatorOn(plane);
    const Points origin = Points::Zero(2, 1);
    Placement placed;
    evaluator->moveTo({0, 0});
    evaluator->map(random.normals(2, 3), placed);
    CHECK(!placed.hasCorner);
    evaluator->map(origin, placed);
    CHECK(placed.hasCorner);
    for (const double angle : {0.3, 2.0, 0.3 + pi, 5.0})
        CHECK(evaluator->depart(origin, heading(angle))
                  .velocity.isApprox(generator.positions(plane.at(1e-8 * heading(angle)), origin) / 1e-8,
                                     1e-6));
}

TEST_CASE("A network has the landscape and the kinks of its formula") {
    Random random(5);
    const Checkpoint network = denseNetwork({1, 2, 1}, {}, random);
    const Eigen::MatrixX2d directions = 0.5 * random.normals(7, 2);
    const auto w = [&](int k) {
        return fmt::format("({} + {}*a + {}*b)", network.weights[k], directions(k, 0), directions(k, 1));
    };
    const std::string formula =
        fmt::format("{}*relu({}*z + {}) + {}*relu({}*z + {}) + {}", w(4), w(0), w(2), w(5), w(1), w(3), w(6));
    const Atoms latent = onLine({-1, 0.7});
    const SharedProblem ours = problemOfNetwork(network, onLine({-9}), latent, directions);
    const SharedProblem spelled = problemOf(onLine({-9}), latent, {formula});

    const Landscape landscape = sweep(ours, gridOf(49, 49));
    const Landscape expected = sweep(spelled, gridOf(49, 49));
    for (std::size_t k = 0; k < expected.nodes.size(); ++k) {
        CHECK(landscape.nodes[k].value == within(expected.nodes[k].value, 1e-12));
        CHECK((landscape.nodes[k].gradient - expected.nodes[k].gradient).norm() < 1e-12);
    }
    // Every kink is where a unit's input is zero at a latent point.
    const auto lengthOfMarks = [&](const Kinks& kinks) {
        double length = 0;
        for (const Kink& curve : kinks.curves)
            for (std::size_t k = 1; k < curve.vertices.size(); ++k) {
                const ParameterVector p = network.weights + directions * curve.vertices[k].at;
                CHECK((p.head(2) * latent.points() + p.segment(2, 2).replicate(1, 2)).cwiseAbs().minCoeff() <
                      1e-3);
                length += (curve.vertices[k].at - curve.vertices[k - 1].at).norm();
            }
        return length;
    };
    const double length = lengthOfMarks(traceKinks(spelled, expected, {}));
    CHECK(length > 4);
    CHECK(lengthOfMarks(traceKinks(ours, landscape, {})) == relatively(length, 0.05));
}

TEST_CASE("A network's envelope holds everywhere in the ball") {
    Random random(6);
    for (const Activation& activation : allActivations())
        for (const Checkpoint& network :
             {tangledNetwork(activation, random), denseNetwork({2, 5, 4, 2}, activation, random)}) {
            CAPTURE(activation.kind, network.graph.size());
            const auto count = network.weights.size();
            const Atoms latent(random.normals(2, 3));
            const Eigen::MatrixX2d directions = random.normals(count, 2).colwise().normalized();
            const SharedProblem problem = problemOfNetwork(network, latent, latent, directions);
            const double radius = random.uniform(0.01, 0.3);
            const BallBounds inPlane = ballBounds(*problem, {0, 0}, radius);
            const BallBounds overAll = fullBallBounds(*problem, network.weights, {}, radius);
            for (int i = 0; i < latent.size(); ++i) {
                const auto jacobianAt = [&](const ParameterVector& step) {
                    return jacobianByDifferences(*problem->generator.whole(), network.weights + step,
                                                 latent.points().col(i));
                };
                double seenInPlane = 0;
                double seenOverAll = 0;
                for (int k = 0; k < 8; ++k) {
                    seenInPlane = std::max(
                        seenInPlane,
                        largestStretch(jacobianAt(radius * directions * heading(k * pi / 4)) * directions));
                    seenOverAll =
                        std::max(seenOverAll,
                                 largestStretch(jacobianAt(radius * random.normals(count, 1).normalized())));
                }
                CHECK(inPlane.entries[i].envelope >= seenInPlane * (1 - 1e-6));
                CHECK(inPlane.entries[i].envelope <
                      (activation.kind == Activation::Kind::Exp ? infinity : 4 * seenInPlane));
                CHECK(overAll.entries[i].envelope >= seenOverAll);
                CHECK(overAll.entries[i].envelope < infinity);
            }
        }
}

TEST_CASE("An activation's bounds hold on any interval") {
    Random random(7);
    for (const Activation& activation : allActivations())
        for (int trial = 0; trial < 50; ++trial) {
            const double low = random.uniform(-4, 3);
            const Eigen::ArrayXd x =
                Eigen::ArrayXd::LinSpaced(41, low, low + std::exp(random.uniform(-4, 2)));
            Eigen::ArrayXd values(41);
            Eigen::ArrayXd slopes(41);
            activation.apply(x, values, slopes);
            const auto [value, slope] = activation.over({x[0], x[40]});
            CAPTURE(activation.kind, x[0], x[40]);
            CHECK((values >= value.low - 1e-12 && values <= value.high + 1e-12).all());
            CHECK((slopes >= slope.low - 1e-12 && slopes <= slope.high + 1e-12).all());
        }
}

TEST_CASE("Random directions are as long as each unit's weights, and principal ones hold a flat path") {
    Random random(8);
    const Checkpoint network = denseNetwork({3, 4, 2}, {}, random);
    const ParameterVector direction = filterNormalised(network.graph, network.weights, 1);
    for (int unit = 0; unit < 4; ++unit)
        CHECK(direction.segment(3 * unit, 3).norm() ==
              relatively(network.weights.segment(3 * unit, 3).norm()));
    CHECK(direction.segment(12, 4).isZero(0));

    const int rank = GENERATE(1, 2);
    Eigen::MatrixXd path = random.normals(26, rank) * random.normals(rank, 9);
    path = path.colwise() - path.rowwise().mean().eval();
    const Eigen::MatrixX2d principal = principalDirections(path, random.normals(26, 2));
    const Eigen::MatrixXd shadow = principal.transpose() * path;
    CHECK((principal.transpose() * principal).isIdentity(1e-12));
    CHECK(path.isApprox(principal * shadow));
    CHECK(shadow.row(0).norm() > shadow.row(1).norm());
    CHECK(shadow.row(0).dot(shadow.row(1)) == within(0));
}

} // namespace

} // namespace wganscape
