#include "core/generator/network/dense.h"
#include "core/generator/network/graph_pass.h"
#include "core/generator/network/network_bounds.h"
#include "core/support/job.h"
#include <algorithm>
#include <set>

namespace wganscape {
namespace {

/// At least the largest singular value σ of W. The Frobenius norm of (WᵀW)ᵏ is at least σ²ᵏ, and its root
/// comes nearer to σ with each squaring.
double spectralBound(const GraphPass::Matrix& matrix, const std::stop_token& stop) {
    const bool isTall = matrix.rows() > matrix.cols();
    Points power = productOf(factorOf(matrix, isTall), factorOf(matrix, !isTall));
    constexpr double affordable = 4e9;  // multiplications: a few tenths of a second
    constexpr double mostSquarings = 8; // after which it is within 1%
    const auto squarings = static_cast<int>(std::min(affordable / std::pow(power.rows(), 3), mostSquarings));
    double bound = 1;
    for (int k = 0;; ++k) {
        const double norm = power.norm();
        bound *= std::pow(norm, std::ldexp(1.0, -k - 1));
        if (k == squarings || !(norm > 0))
            return bound;
        throwIfStopped(stop);
        power /= norm;
        power = productOf(factorOf(power), factorOf(power));
    }
}

/// Bounds how fast each node can change as the weights move at unit speed in a ball. A node that depends on z
/// has one bound for each point, in the Euclidean norm. Any other has one, in the Frobenius norm.
class SpeedBounds {
public:
    SpeedBounds(const Graph& graph, const ParameterBall& ball, const std::stop_token& stop)
        : graph_(graph), radius_(ball.radius), pass_(graph), speeds_(graph.size()), spectral_(graph.size()) {
        pass_.setWeights(ball.centre.data());
        for (const Graph::Node& node : graph.nodes())
            if (node.kind == Graph::Kind::Product)
                spectral_[node.left] = spectralBound(pass_.at(node.left), stop);
    }

    Eigen::ArrayXd of(const Eigen::Ref<const Points>& latent) {
        pass_.run(latent);
        points_ = latent.cols();
        for (int index = 0; index < graph_.size(); ++index)
            speeds_[index] = speedOf(index);
        return speeds_[graph_.output()].bound;
    }

private:
    struct Speed {
        Eigen::ArrayXd bound;
        std::set<int> tensors; ///< of the weights that it depends on

        Speed operator*(const Eigen::ArrayXd& factor) const {
            return {(bound == 0).select(0, bound * factor), tensors};
        }

        /// Two changes that come from different weights share the unit speed, so they add as squares.
        Speed operator+(const Speed& other) const {
            Speed sum{bound + other.bound, tensors};
            sum.tensors.insert(other.tensors.begin(), other.tensors.end());
            if (sum.tensors.size() == tensors.size() + other.tensors.size())
                sum.bound = (bound.square() + other.bound.square()).sqrt();
            return sum;
        }
    };

    [[nodiscard]] Eigen::ArrayXd forAll(double value) const {
        return Eigen::ArrayXd::Constant(points_, value);
    }

    /// `measure` of each point's column, or else of the whole matrix.
    template <class Measure>
    [[nodiscard]] Eigen::ArrayXd measured(int node, const Measure& measure) const {
        const GraphPass::Matrix values = pass_.at(node);
        if (!graph_[node].usesLatent)
            return forAll(measure(values));
        Eigen::ArrayXd each(points_);
        for (Eigen::Index i = 0; i < points_; ++i)
            each[i] = measure(GraphPass::Matrix(values.col(i).data(), values.rows(), 1));
        return each;
    }

    [[nodiscard]] Eigen::ArrayXd reachOf(int node) const { return radius_ * speeds_[node].bound; }

    [[nodiscard]] Eigen::ArrayXd largestOf(int node) const {
        return reachOf(node) +
               measured(node, [](const auto& values) { return values.cwiseAbs().maxCoeff(); });
    }

    /// At most the least size of an entry. A divisor is often an activation that is never zero.
    [[nodiscard]] Eigen::ArrayXd smallestOf(int index) const {
        const Graph::Node& node = graph_[index];
        Eigen::ArrayXd least =
            measured(index, [](const auto& values) { return values.cwiseAbs().minCoeff(); }) - reachOf(index);
        if (node.kind != Graph::Kind::Activate)
            return least;
        return least.max(largestOf(node.left).unaryExpr(
            [&](double largest) { return node.activation.over({-largest, largest}).value.low; }));
    }

    /// That of an operand once it is repeated to the shape of `node`.
    [[nodiscard]] Speed repeated(const Graph::Node& node, int operand) const {
        return speeds_[operand] * forAll(std::sqrt(static_cast<double>(node.size()) /
                                                   static_cast<double>(graph_[operand].size())));
    }

    [[nodiscard]] Speed speedOf(int index) const {
        using enum Graph::Kind;
        const Graph::Node& node = graph_[index];
        switch (node.kind) {
        case Latent:
        case Constant: break;
        case Weights: return {forAll(1), {index}};
        case Product: {
            const Eigen::ArrayXd length =
                reachOf(node.right) + measured(node.right, [](const auto& values) { return values.norm(); });
            const Speed speed = speeds_[node.left] * length +
                                speeds_[node.right] * (spectral_[node.left] + reachOf(node.left));
            return node.addend < 0 ? speed : speed + repeated(node, node.addend);
        }
        case Add:
        case Subtract: return repeated(node, node.left) + repeated(node, node.right);
        case Multiply:
            return repeated(node, node.left) * largestOf(node.right) +
                   repeated(node, node.right) * largestOf(node.left);
        case Divide: {
            const Eigen::ArrayXd least = smallestOf(node.right);
            const Eigen::ArrayXd inverse = (least > 0).select(least.inverse(), infinity);
            return repeated(node, node.left) * inverse +
                   repeated(node, node.right) * (largestOf(node.left) * inverse.square());
        }
        case Activate:
            return speeds_[node.left] * largestOf(node.left).unaryExpr([&](double largest) {
                return node.activation.over({-largest, largest}).slope.magnitude();
            });
        }
        return {forAll(0)};
    }

    const Graph& graph_;
    double radius_;
    GraphPass pass_;
    Eigen::Index points_ = 0;
    std::vector<Speed> speeds_;
    std::vector<double> spectral_; ///< of each node that is a product's matrix
};

} // namespace

Eigen::ArrayXd envelopeOfAllWeights(const Graph& graph, const ParameterBall& ball, const Points& latent,
                                    const std::stop_token& stop) {
    SpeedBounds bounds(graph, ball, stop);
    Eigen::ArrayXd envelope(latent.cols());
    forEachBatch(graph, latent.cols(), [&](Eigen::Index first, Eigen::Index count) {
        throwIfStopped(stop);
        envelope.segment(first, count) = bounds.of(latent.middleCols(first, count));
    });
    return envelope.isNaN().select(infinity, envelope);
}

} // namespace wganscape
