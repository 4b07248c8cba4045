// Seeded networks for the tests, each beside the formulas that it stands for.
#pragma once

#include "core/generator/network/network_generator.h"
#include "core/support/random.h"
#include "tests/core/fixtures.h"

#include <fmt/format.h>

namespace wganscape::fixtures {

/// Dense layers of these widths, with the activation between them.
inline Checkpoint denseNetwork(const std::vector<Eigen::Index>& widths, const Activation& activation,
                               Random& random) {
    Graph graph(widths.front());
    int node = 0;
    for (std::size_t layer = 1; layer < widths.size(); ++layer) {
        const int matrix = graph.addWeights(fmt::format("w{}", layer), {widths[layer], widths[layer - 1]});
        node = graph.addProduct(matrix, true, node,
                                graph.addWeights(fmt::format("b{}", layer), {widths[layer]}));
        node = layer + 1 < widths.size() ? graph.addActivation(activation, node) : node;
    }
    graph.setOutput(node);
    ParameterVector weights = 0.6 * random.normals(graph.weightCount(), 1);
    return {std::move(graph), std::move(weights)};
}

/// From 2 to 2 coordinates, with every kind of node: a gate, a shared matrix, a residual path, a weight that
/// passes through a function, and operands that are repeated each way.
inline Checkpoint tangledNetwork(const Activation& activation, Random& random) {
    using enum Graph::Kind;
    Graph graph(2);
    const int shared = graph.addWeights("shared", {2, 4});
    const int hidden =
        graph.addActivation(activation, graph.addProduct(shared, false, 0, graph.addWeights("bias", {4})));
    const int gate = graph.addActivation({Activation::Kind::Sigmoid},
                                         graph.addProduct(graph.addWeights("gate", {1, 4}), true, hidden));
    const int lowRank =
        graph.addProduct(graph.addWeights("left", {1, 4}), false, graph.addWeights("right", {2, 1}));
    int node = graph.addProduct(graph.addArithmetic(Subtract, shared, lowRank), true,
                                graph.addArithmetic(Multiply, gate, hidden));
    node = graph.addArithmetic(Divide, node,
                               graph.addActivation({Activation::Kind::Exp}, graph.addWeights("scale", {2})));
    node = graph.addArithmetic(Multiply, node, graph.addWeights("gain", {1}));
    graph.setOutput(graph.addArithmetic(
        Add, graph.addArithmetic(Subtract, node, graph.addConstant({2}, Theta(0.5, -1))), 0));
    ParameterVector weights = 0.6 * random.normals(graph.weightCount(), 1);
    return {std::move(graph), std::move(weights)};
}

inline std::vector<Activation> allActivations() {
    using enum Activation::Kind;
    return {{Relu}, {LeakyRelu, 0.25}, {Elu, 1}, {Elu, 0.5}, {Tanh}, {Sigmoid}, {Softplus},
            {Gelu}, {GeluByTanh},      {Sin},    {Cos},      {Exp}};
}

inline SharedProblem problemOfNetwork(const Checkpoint& network, const Atoms& target, const Atoms& latent,
                                      const Eigen::MatrixX2d& directions) {
    return std::make_shared<const Problem>(
        Problem{.target = target,
                .latent = latent,
                .generator = {std::make_shared<const NetworkGenerator>(network.graph),
                              {network.weights, directions}}});
}

} // namespace wganscape::fixtures
