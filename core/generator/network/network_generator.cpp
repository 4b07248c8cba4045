#include "core/generator/network/network_generator.h"
#include "core/generator/evaluator.h"
#include "core/generator/network/graph_pass.h"
#include "core/generator/network/network_bounds.h"
#include "core/support/error.h"
#include <algorithm>
#include <cassert>

namespace wganscape {
namespace {

/// Runs the pass on one batch after another, and calls `take(first, count)` after each.
template <class Take>
void runInBatches(const Graph& graph, GraphPass& pass, const Points& latent, const Take& take) {
    forEachBatch(graph, latent.cols(), [&](Eigen::Index first, Eigen::Index count) {
        pass.run(latent.middleCols(first, count));
        take(first, count);
    });
}

/// One part of the output, for all the points.
Points gatheredOutput(const Graph& graph, GraphPass& pass, const Points& latent, int part) {
    Points result(graph.dimension(), latent.cols());
    runInBatches(graph, pass, latent, [&](Eigen::Index first, Eigen::Index count) {
        result.middleCols(first, count) = pass.output(part);
    });
    return result;
}

void requireFiniteOutput(const Points& values) {
    if (!values.allFinite())
        throw Undefined("the network overflows or divides by zero");
}

class NetworkEvaluator final : public Evaluator {
public:
    NetworkEvaluator(const Graph& graph, const Plane& plane) : graph_(graph), plane_(plane), pass_(graph) {}

    void moveTo(const Theta& theta) override {
        if (weights_.size() == 0) {
            const Eigen::Array2d lengths = plane_.directions.colwise().norm();
            originInTheta_ = (lengths > 0).select(plane_.origin.norm() / lengths, 0);
        }
        weights_ = plane_.origin + theta[0] * plane_.directions.col(0) + theta[1] * plane_.directions.col(1);
        // Where the origin is zero too, a unit at zero must still count as on its corner.
        constexpr double leastSize = 1e-100;
        size_ = (theta.cwiseAbs() + originInTheta_).cwiseMax(leastSize);
    }

    void map(const Points& latent, Placement& placed) override {
        pass_.setWeights(weights_.data(), {axis(0), axis(1)}, roundoff * size_);
        const std::array parts{&placed.positions, &placed.velocityA, &placed.velocityB};
        for (Points* part : parts)
            part->resize(graph_.dimension(), latent.cols());
        placed.hasCorner = false;
        placed.branches = 0;
        runInBatches(graph_, pass_, latent, [&](Eigen::Index first, Eigen::Index count) {
            for (int part = 0; part < std::ssize(parts); ++part)
                parts[part]->middleCols(first, count) = pass_.output(part);
            placed.hasCorner |= pass_.corners().isOnOne;
            placed.branches = extendedHash(placed.branches, pass_.corners().sides);
        });
        for (const Points* part : parts)
            requireFiniteOutput(*part);
        placed.noise = roundoff * (placed.positions.cwiseAbs() + size_[0] * placed.velocityA.cwiseAbs() +
                                   size_[1] * placed.velocityB.cwiseAbs())
                                      .colwise()
                                      .maxCoeff();
    }

    Departure depart(const Points& latent, const Theta& direction) override {
        const ParameterVector along = plane_.along(direction);
        pass_.setWeights(weights_.data(), {axis(0), axis(1), along.data()}, roundoff * size_);
        return {gatheredOutput(graph_, pass_, latent, 3)};
    }

    Points positionsAt(const Theta& theta, const Points& latent) override {
        moveTo(theta);
        pass_.setWeights(weights_.data());
        Points positions = gatheredOutput(graph_, pass_, latent, 0);
        requireFiniteOutput(positions);
        return positions;
    }

private:
    [[nodiscard]] const double* axis(int index) const { return plane_.directions.col(index).data(); }

    const Graph& graph_;
    const Plane& plane_;
    GraphPass pass_;
    ParameterVector weights_;
    Theta originInTheta_ = Theta::Zero(); ///< its length, in units of each direction
    Theta size_ = Theta::Zero(); ///< likewise of the weights, whose rounding acts like that of such a θ
};

} // namespace

Points NetworkGenerator::positions(const ParameterVector& parameters, const Points& latent) const {
    assert(parameters.size() == parameterCount());
    const std::shared_ptr<GraphPass> pass = idlePass();
    pass->setWeights(parameters.data());
    return gatheredOutput(graph_, *pass, latent, 0);
}

Points NetworkGenerator::velocities(const ParameterVector& parameters, const Points& latent,
                                    const ParameterVector& direction) const {
    GraphPass pass(graph_);
    pass.setWeights(parameters.data(), {direction.data()});
    return gatheredOutput(graph_, pass, latent, 1);
}

ParameterVector NetworkGenerator::pullBack(const ParameterVector& parameters, const Points& latent,
                                           const Points& cotangents) const {
    GraphPass pass(graph_);
    pass.setWeights(parameters.data());
    ParameterVector gradient = ParameterVector::Zero(parameterCount());
    runInBatches(graph_, pass, latent, [&](Eigen::Index first, Eigen::Index count) {
        pass.pullBack(cotangents.middleCols(first, count), gradient);
    });
    return gradient;
}

/// It becomes idle again once its last user has let go of it.
std::shared_ptr<GraphPass> NetworkGenerator::idlePass() const {
    const std::scoped_lock lock(mutex_);
    if (idlePasses_.empty())
        idlePasses_.push_back(std::make_shared<GraphPass>(graph_));
    const std::shared_ptr<GraphPass> pass = std::move(idlePasses_.back());
    idlePasses_.pop_back();
    return {pass.get(), [this, pass](GraphPass* /*pass*/) {
                const std::scoped_lock again(mutex_);
                idlePasses_.push_back(pass);
            }};
}

Linearisation NetworkGenerator::linearise(const ParameterVector& parameters, const Points& latent) const {
    constexpr Eigen::Index mostKept =
        8'000'000; // numbers: beyond that, running again is better than holding them
    if (graph_.widest() * graph_.size() * latent.cols() > mostKept)
        return Generator::linearise(parameters, latent);
    const std::shared_ptr<GraphPass> pass = idlePass();
    pass->setWeights(parameters.data());
    pass->run(latent);
    return {pass->output(), [pass, count = parameterCount()](const Points& cotangents) {
                ParameterVector gradient = ParameterVector::Zero(count);
                pass->pullBack(cotangents, gradient);
                return gradient;
            }};
}

bool NetworkGenerator::isSmooth() const {
    return std::ranges::none_of(graph_.nodes(), [](const Graph::Node& node) {
        return node.kind == Graph::Kind::Activate && node.usesWeights && node.activation.hasCorner();
    });
}

std::unique_ptr<Evaluator> NetworkGenerator::evaluatorOn(const Plane& plane) const {
    return std::make_unique<NetworkEvaluator>(graph_, plane);
}

std::optional<Eigen::ArrayXd> NetworkGenerator::envelopeOver(const ParameterBall& ball, const Points& latent,
                                                             const std::stop_token& stop) const {
    return ball.directions != nullptr ? envelopeInPlane(graph_, ball, latent, stop)
                                      : envelopeOfAllWeights(graph_, ball, latent, stop);
}

} // namespace wganscape
