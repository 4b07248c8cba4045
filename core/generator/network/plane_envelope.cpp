#include "core/generator/network/dense.h"
#include "core/generator/network/graph_pass.h"
#include "core/generator/network/network_bounds.h"
#include "core/support/job.h"
#include <algorithm>
#include <array>

namespace wganscape {
namespace {

/// A matrix of intervals, each as its middle and half its width. An empty one is zero, of any shape.
struct Intervals {
    Eigen::ArrayXXd middle;
    Eigen::ArrayXXd spread;

    [[nodiscard]] static Intervals exactly(const Eigen::ArrayXXd& values) {
        return {values, Eigen::ArrayXXd::Zero(values.rows(), values.cols())};
    }
    [[nodiscard]] bool isZero() const { return middle.size() == 0; }
    [[nodiscard]] Range at(Eigen::Index k) const { return {middle(k) - spread(k), middle(k) + spread(k)}; }
    void set(Eigen::Index k, const Range& range) {
        middle(k) = range.middle();
        spread(k) = range.width() / 2;
    }

    [[nodiscard]] Intervals repeatedTo(Eigen::Index rows, Eigen::Index columns) const {
        if (isZero())
            return {};
        return {middle.replicate(rows / middle.rows(), columns / middle.cols()),
                spread.replicate(rows / middle.rows(), columns / middle.cols())};
    }

    [[nodiscard]] Intervals reciprocal() const {
        const Eigen::ArrayXXd product = middle.square() - spread.square();
        return {middle / product, (product > 0).select(spread / product, infinity)};
    }

    Intervals operator-() const { return {-middle, spread}; }
    Intervals operator+(const Intervals& other) const {
        return isZero()         ? other
               : other.isZero() ? *this
                                : Intervals{middle + other.middle, spread + other.spread};
    }
    Intervals operator*(const Intervals& other) const {
        if (isZero() || other.isZero())
            return {};
        return {middle * other.middle,
                middle.abs() * other.spread + spread * (other.middle.abs() + other.spread)};
    }
};

Intervals matrixProduct(const Intervals& left, bool isTransposed, const Intervals& right) {
    if (left.isZero() || right.isZero())
        return {};
    const auto product = [&](const Eigen::ArrayXXd& a, const Eigen::ArrayXXd& b) -> Eigen::ArrayXXd {
        if (a.isZero(0) || b.isZero(0))
            return Eigen::ArrayXXd::Zero(isTransposed ? a.cols() : a.rows(), b.cols());
        return productOf(factorOf(a, isTransposed), factorOf(b));
    };
    return {product(left.middle, right.middle), product(left.middle.abs(), right.spread) +
                                                    product(left.spread, right.middle.abs() + right.spread)};
}

/// A value, and its derivatives by the two coordinates of the plane.
using IntervalJet = std::array<Intervals, 3>;

IntervalJet activatedJet(const Activation& activation, const IntervalJet& x) {
    Intervals value = x[0];
    Intervals slope = x[0];
    for (Eigen::Index k = 0; k < value.middle.size(); ++k) {
        const Activation::Bounds bounds = activation.over(x[0].at(k));
        value.set(k, bounds.value);
        slope.set(k, bounds.slope);
    }
    return {value, slope * x[1], slope * x[2]};
}

IntervalJet arithmeticJet(Graph::Kind kind, const IntervalJet& x, IntervalJet y) {
    if (kind == Graph::Kind::Subtract)
        y = {-y[0], -y[1], -y[2]};
    if (kind == Graph::Kind::Divide) {
        const Intervals inverse = y[0].reciprocal();
        y = {inverse, -(inverse * inverse * y[1]), -(inverse * inverse * y[2])};
    }
    if (kind == Graph::Kind::Add || kind == Graph::Kind::Subtract)
        return {x[0] + y[0], x[1] + y[1], x[2] + y[2]};
    return {x[0] * y[0], x[1] * y[0] + x[0] * y[1], x[2] * y[0] + x[0] * y[2]};
}

/// Encloses the network over a box of the plane, given by its offset from the ball's centre.
IntervalJet encloseGraph(const Graph& graph, const ParameterBall& ball, const Theta& offset,
                         const Theta& halfWidth, const Points& latent) {
    std::vector<IntervalJet> jets(graph.size());
    jets[0] = {Intervals::exactly(latent)};
    for (int index = 1; index < graph.size(); ++index) {
        const Graph::Node& node = graph[index];
        const auto repeated = [&](int operand) {
            IntervalJet jet;
            for (int part = 0; part < 3 && operand >= 0; ++part)
                jet[part] =
                    jets[operand][part].repeatedTo(node.rows, node.usesLatent ? latent.cols() : node.columns);
            return jet;
        };
        if (node.kind == Graph::Kind::Constant) {
            jets[index] = {Intervals::exactly(node.constant)};
        } else if (node.kind == Graph::Kind::Weights) {
            const auto first = ball.directions->col(0);
            const auto second = ball.directions->col(1);
            const Eigen::ArrayXXd a = node.partOf(first);
            const Eigen::ArrayXXd b = node.partOf(second);
            jets[index] = {Intervals{node.partOf(ball.centre).array() + offset[0] * a + offset[1] * b,
                                     halfWidth[0] * a.abs() + halfWidth[1] * b.abs()},
                           Intervals::exactly(a), Intervals::exactly(b)};
        } else if (node.kind == Graph::Kind::Product) {
            const auto product = [&](int ofLeft, int ofRight) {
                return matrixProduct(jets[node.left][ofLeft], node.transposesLeft, jets[node.right][ofRight]);
            };
            jets[index] =
                arithmeticJet(Graph::Kind::Add,
                              {product(0, 0), product(1, 0) + product(0, 1), product(2, 0) + product(0, 2)},
                              repeated(node.addend));
        } else if (node.kind == Graph::Kind::Activate) {
            jets[index] = activatedJet(node.activation, jets[node.left]);
        } else {
            jets[index] = arithmeticJet(node.kind, repeated(node.left), repeated(node.right));
        }
    }
    return std::move(jets[graph.output()]);
}

/// For each i, the operator norm of the matrix whose two columns are the i-th of `a` and of `b`.
Eigen::ArrayXd normsOfPairs(const Eigen::ArrayXXd& a, const Eigen::ArrayXXd& b) {
    const Eigen::ArrayXd aa = a.square().colwise().sum();
    const Eigen::ArrayXd bb = b.square().colwise().sum();
    const Eigen::ArrayXd ab = (a * b).colwise().sum();
    return ((aa + bb) / 2 + (((aa - bb) / 2).square() + ab.square()).sqrt()).sqrt();
}

} // namespace

Eigen::ArrayXd envelopeInPlane(const Graph& graph, const ParameterBall& ball, const Points& latent,
                               const std::stop_token& stop) {
    constexpr double affordable = 1.5e8; // weights times points times boxes: about a tenth of a second
    constexpr int weightsPerUnit = 100;  // that cost as much as the rest of the work on one unit
    constexpr int mostAcross = 16;
    const double each = static_cast<double>(graph.weightCount() + weightsPerUnit * graph.widest()) *
                        static_cast<double>(latent.cols());
    const int across = std::clamp(static_cast<int>(std::sqrt(affordable / each)), 1, mostAcross);

    Eigen::ArrayXd most = Eigen::ArrayXd::Zero(latent.cols());
    const Theta halfWidth = Theta::Constant(ball.radius / across);
    for (int box = 0; box < across * across; ++box) {
        const int row = box / across;
        const Theta offset =
            Theta(2 * (box % across) + 1 - across, 2 * row + 1 - across).cwiseProduct(halfWidth);
        if ((offset.cwiseAbs() - halfWidth).cwiseMax(0).norm() > ball.radius)
            continue;
        forEachBatch(graph, latent.cols(), [&](Eigen::Index first, Eigen::Index count) {
            throwIfStopped(stop);
            const auto [value, a, b] =
                encloseGraph(graph, ball, offset, halfWidth, latent.middleCols(first, count));
            const Eigen::ArrayXd bound = normsOfPairs(a.middle, b.middle) + normsOfPairs(a.spread, b.spread);
            const Eigen::ArrayXd doubt = value.spread.colwise().sum();
            most.segment(first, count) =
                (bound + doubt).isFinite().select(bound.max(most.segment(first, count)), infinity);
        });
    }
    return most;
}

} // namespace wganscape
