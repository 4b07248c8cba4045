#include "core/generator/network/graph_pass.h"
#include "core/generator/network/dense.h"
#include "core/generator/placement.h"
#include "core/support/error.h"
#include <algorithm>
#include <cassert>
#include <fmt/format.h>
#include <utility>

namespace wganscape {

Eigen::Index GraphPass::batchFor(const Graph& graph) {
    return std::clamp<Eigen::Index>(graph.widest(), 64, 256);
}

int GraphPass::partsOf(int node) const {
    return graph_[node].usesWeights ? static_cast<int>(vectors_.size()) : 1;
}

Eigen::Index GraphPass::columnsOf(int node) const {
    return graph_[node].usesLatent ? points_ : graph_[node].columns;
}

GraphPass::Matrix GraphPass::at(int node, int part) const {
    assert(part < partsOf(node));
    const Node& about = graph_[node];
    const Eigen::Index columns = columnsOf(node);
    const double* data = about.kind == Graph::Kind::Latent    ? latent_
                         : about.kind == Graph::Kind::Weights ? vectors_[part] + about.offset
                         : about.kind == Graph::Kind::Constant
                             ? about.constant.data()
                             : stores_[node].parts.col(part * columns).data();
    return {data, about.rows, columns};
}

GraphPass::Array GraphPass::slot(int node, int part) {
    return {stores_[node].parts.col(part * columnsOf(node)).data(), graph_[node].rows, columnsOf(node)};
}

/// A part of an operand, repeated to the shape of `node`.
Eigen::ArrayXXd GraphPass::spreadOver(int node, int operand, int part) const {
    const Matrix values = at(operand, part);
    return values.replicate(graph_[node].rows / values.rows(), columnsOf(node) / values.cols());
}

void GraphPass::setWeights(const double* weights, std::vector<const double*> directions,
                           std::optional<Theta> nearness) {
    assert(!nearness || directions.size() >= 2);
    vectors_ = std::move(directions);
    vectors_.insert(vectors_.begin(), weights);
    nearness_ = std::move(nearness);
    corners_ = {};
    execute(false);
    sharedCorners_ = corners_;
}

void GraphPass::run(const Eigen::Ref<const Points>& latent) {
    assert(latent.cols() > 0 && (latent.cols() == 1 || latent.outerStride() == latent.rows()));
    if (latent.rows() != graph_.latentWidth())
        throw Undefined(fmt::format("the network takes a latent point of {} coordinates, not {}",
                                    graph_.latentWidth(), latent.rows()));
    latent_ = latent.data();
    points_ = latent.cols();
    corners_ = sharedCorners_;
    execute(true);
}

void GraphPass::execute(bool usesLatent) {
    for (int index = 1; index < graph_.size(); ++index) {
        const Node& node = graph_[index];
        if (node.isTensor() || node.usesLatent != usesLatent)
            continue;
        stores_[index].parts.resize(node.rows, partsOf(index) * columnsOf(index));
        if (node.kind == Graph::Kind::Product)
            multiply(index);
        else if (node.kind == Graph::Kind::Activate)
            activate(index);
        else
            combine(index);
    }
}

/// (Wx + b)′ = Wx′ + W′x + b′
void GraphPass::multiply(int index) {
    const Node& node = graph_[index];
    const auto matrix = [&](int part) { return factorOf(at(node.left, part), node.transposesLeft); };
    for (int part = 0; part < partsOf(index); ++part) {
        const bool hasBias = node.addend >= 0 && part < partsOf(node.addend);
        if (part < partsOf(node.left))
            denseKernels().setAffine(slot(index, part).data(), matrix(part), factorOf(at(node.right)),
                                     hasBias ? at(node.addend, part).data() : nullptr);
        else if (hasBias)
            slot(index, part) = spreadOver(index, node.addend, part);
        else
            slot(index, part).setZero();
    }
    // The derivatives of a node that was computed lie side by side, so one product serves them all.
    const int together = graph_[node.right].isTensor() ? 1 : partsOf(node.right) - 1;
    for (int part = 1; part < partsOf(node.right); part += together) {
        Factor rates = factorOf(at(node.right, part));
        rates.columns *= together;
        denseKernels().addProduct(slot(index, part).data(), matrix(0), rates);
    }
}

void GraphPass::combine(int index) {
    using enum Graph::Kind;
    const Node& node = graph_[index];
    const Eigen::ArrayXXd x = spreadOver(index, node.left);
    const Eigen::ArrayXXd y = spreadOver(index, node.right);
    const auto rateOf = [&](int operand, int part) -> Eigen::ArrayXXd {
        return part < partsOf(operand) ? spreadOver(index, operand, part)
                                       : Eigen::ArrayXXd::Zero(x.rows(), x.cols());
    };
    const double sign = node.kind == Subtract ? -1 : 1;
    Array value = slot(index, 0);
    if (node.kind == Multiply)
        value = x * y;
    else if (node.kind == Divide)
        value = x / y;
    else
        value = x + sign * y;
    for (int part = 1; part < partsOf(index); ++part)
        if (node.kind == Multiply)
            slot(index, part) = rateOf(node.left, part) * y + x * rateOf(node.right, part);
        else if (node.kind == Divide)
            slot(index, part) = (rateOf(node.left, part) - value * rateOf(node.right, part)) / y;
        else
            slot(index, part) = rateOf(node.left, part) + sign * rateOf(node.right, part);
}

void GraphPass::activate(int index) {
    const Node& node = graph_[index];
    const Eigen::Index count = node.rows * columnsOf(index);
    const auto input = [&](int part) {
        return Eigen::Map<const Eigen::ArrayXd>(at(node.left, part).data(), count);
    };
    const auto result = [&](int part) { return Eigen::Map<Eigen::ArrayXd>(slot(index, part).data(), count); };
    Eigen::ArrayXd& slopes = stores_[index].slopes;
    slopes.resize(count);
    node.activation.apply(input(0), result(0), slopes);
    for (int part = 1; part < partsOf(index); ++part)
        denseKernels().scale(slopes.data(), input(part).data(), count, result(part).data());
    if (nearness_ && node.usesWeights && node.activation.hasCorner())
        watchCorners(index);
}

void GraphPass::watchCorners(int index) {
    const Node& node = graph_[index];
    const Matrix x = at(node.left);
    const Matrix a = at(node.left, 1);
    const Matrix b = at(node.left, 2);
    const double nearA = (*nearness_)[0];
    const double nearB = (*nearness_)[1];
    while (std::ssize(keys_) < x.size())
        keys_.push_back(scramble(keys_.size()));
    corners_.sides = scramble(corners_.sides);
    corners_.isOnOne |= denseKernels().watchCorners(x.data(), a.data(), b.data(), nearA, nearB, keys_.data(),
                                                    x.size(), corners_.sides);
    constexpr int oneSided = 3;
    if (partsOf(index) <= oneSided)
        return;
    const Matrix rates = at(node.left, oneSided);
    for (Eigen::Index k = 0; k < x.size(); ++k)
        if (std::abs(x(k)) <= std::abs(a(k)) * nearA + std::abs(b(k)) * nearB)
            slot(index, oneSided)(k) = rates(k) * (rates(k) > 0 ? 1 : node.activation.alpha);
}

/// A node's *adjoint* is the derivative of Σ cotangent·G by its value. Each hands its own on to its operands.
void GraphPass::pullBack(const Eigen::Ref<const Points>& cotangents, ParameterVector& gradient) {
    using enum Graph::Kind;
    assert(gradient.size() == graph_.weightCount() && cotangents.cols() == points_);

    const auto adjointOf = [&](int node) -> Eigen::Map<Points> {
        const Eigen::Index rows = graph_[node].rows;
        if (graph_[node].kind == Weights)
            return {gradient.data() + graph_[node].offset, rows, columnsOf(node)};
        Store& store = stores_[node];
        if (!std::exchange(store.hasAdjoint, true))
            store.adjoint.setZero(rows, columnsOf(node));
        return {store.adjoint.data(), rows, columnsOf(node)};
    };
    // What was repeated to a shape gets the sum over its copies.
    const auto handOn = [&](int node, const Points& share) {
        if (node < 0 || !graph_[node].usesWeights)
            return;
        Eigen::Map<Points> adjoint = adjointOf(node);
        if (adjoint.size() == share.size())
            adjoint += share;
        else if (adjoint.size() == 1)
            adjoint(0) += share.sum();
        else if (adjoint.rows() == share.rows())
            for (const auto& column : share.colwise())
                adjoint += column;
        else
            adjoint += share.colwise().sum();
    };

    handOn(graph_.output(), cotangents);
    for (int index = graph_.size() - 1; index > 0; --index) {
        const Node& node = graph_[index];
        Points& own = stores_[index].adjoint;
        if (!std::exchange(stores_[index].hasAdjoint, false))
            continue;
        if (node.kind == Product) {
            const Matrix input = at(node.right);
            if (graph_[node.left].usesWeights)
                denseKernels().addProduct(adjointOf(node.left).data(),
                                          node.transposesLeft ? factorOf(input) : factorOf(own),
                                          node.transposesLeft ? factorOf(own, true) : factorOf(input, true));
            if (graph_[node.right].usesWeights)
                denseKernels().addProduct(adjointOf(node.right).data(),
                                          factorOf(at(node.left), !node.transposesLeft), factorOf(own));
            handOn(node.addend, own);
        } else if (node.kind == Activate) {
            Eigen::Map<Eigen::ArrayXd>(own.data(), own.size()) *= stores_[index].slopes;
            if (graph_[node.left].kind == Product && !std::exchange(stores_[node.left].hasAdjoint, true))
                stores_[node.left].adjoint.swap(own); // as is usual, and it saves a copy
            else
                handOn(node.left, own);
        } else if (node.kind == Multiply) {
            handOn(node.left, own.array() * spreadOver(index, node.right));
            handOn(node.right, own.array() * spreadOver(index, node.left));
        } else if (node.kind == Divide) {
            own.array() /= spreadOver(index, node.right);
            handOn(node.left, own);
            handOn(node.right, -own.cwiseProduct(at(index)));
        } else {
            handOn(node.left, own);
            handOn(node.right, node.kind == Add ? own : Points(-own));
        }
    }
}

} // namespace wganscape
