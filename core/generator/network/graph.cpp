#include "core/generator/network/graph.h"
#include "core/support/error.h"
#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <ranges>

namespace wganscape {
namespace {

Graph::Node tensorNode(Graph::Kind kind, Graph::Shape shape) {
    Graph::Node node{.kind = kind, .shape = std::move(shape)};
    const auto rank = std::ssize(node.shape);
    node.rows = rank > 0 ? node.shape[rank - 1] : 1;
    node.columns = rank > 1 ? node.shape[rank - 2] : 1;
    if (rank > 2 &&
        std::any_of(node.shape.begin(), node.shape.end() - 2, [](auto size) { return size != 1; }))
        throw InputError(
            fmt::format("a tensor of the shape {} is neither a vector nor a matrix", node.shape));
    return node;
}

std::string describeShape(const Graph::Node& node) {
    return node.isTensor()   ? fmt::format("{}", node.shape)
           : node.usesLatent ? fmt::format("[batch, {}]", node.rows)
                             : fmt::format("[{}, {}]", node.columns, node.rows);
}

[[noreturn]] void refuseShapes(const Graph::Node& first, const Graph::Node& second) {
    throw InputError(
        fmt::format("the shapes {} and {} do not fit", describeShape(first), describeShape(second)));
}

std::vector<const Graph::Node*> operationsOf(const Graph& graph) {
    std::vector<const Graph::Node*> operations;
    for (const Graph::Node& node : graph.nodes())
        if (!node.isTensor())
            operations.push_back(&node);
    return operations;
}

} // namespace

Graph::Graph(Eigen::Index latentWidth) : nodes_{{.rows = latentWidth, .usesLatent = true}} {}

int Graph::add(Node node) {
    for (const int operand : {node.left, node.right, node.addend})
        if (operand >= 0) {
            node.usesLatent |= nodes_[operand].usesLatent;
            node.usesWeights |= nodes_[operand].usesWeights;
        }
    constexpr Eigen::Index mostNumbers =
        20'000'000; // four times the most weights: no real network comes near
    if (node.size() > mostNumbers)
        throw InputError("a result has over 20 million numbers");
    nodes_.push_back(std::move(node));
    return size() - 1;
}

int Graph::addWeights(std::string name, Shape shape) {
    Node node = tensorNode(Kind::Weights, std::move(shape));
    node.name = std::move(name);
    node.usesWeights = true;
    node.offset = weightCount_;
    weightCount_ += node.size();
    return add(std::move(node));
}

int Graph::addConstant(Shape shape, const Eigen::VectorXd& values) {
    Node node = tensorNode(Kind::Constant, std::move(shape));
    node.constant = values.reshaped(node.rows, node.columns);
    return add(std::move(node));
}

int Graph::addProduct(int left, bool transposesLeft, int right, int addend) {
    const Node& matrix = nodes_[left];
    if (matrix.usesLatent)
        throw InputError("the second factor depends on the latent points, which would mix them");
    if ((transposesLeft ? matrix.rows : matrix.columns) != nodes_[right].rows)
        refuseShapes(nodes_[right], matrix);
    const Eigen::Index rows = transposesLeft ? matrix.columns : matrix.rows;
    const bool isBias = addend >= 0 && !nodes_[addend].usesLatent && nodes_[addend].rows == rows &&
                        nodes_[addend].columns == 1;
    const int product = add({.kind = Kind::Product,
                             .rows = rows,
                             .columns = nodes_[right].columns,
                             .left = left,
                             .right = right,
                             .addend = isBias ? addend : -1,
                             .transposesLeft = transposesLeft});
    return addend < 0 || isBias ? product : addArithmetic(Kind::Add, product, addend);
}

int Graph::addArithmetic(Kind kind, int left, int right) {
    const Node& a = nodes_[left];
    const Node& b = nodes_[right];
    const auto fit = [](Eigen::Index first, Eigen::Index second) {
        return first == second || first == 1 || second == 1;
    };
    const Eigen::Index columns = std::max(a.columns, b.columns);
    if (!fit(a.rows, b.rows) || !fit(a.columns, b.columns) || ((a.usesLatent || b.usesLatent) && columns > 1))
        refuseShapes(a, b);
    return add(
        {.kind = kind, .rows = std::max(a.rows, b.rows), .columns = columns, .left = left, .right = right});
}

int Graph::addWithConstant(int node, Kind kind, const Eigen::VectorXd& constant) {
    return addArithmetic(kind, node, addConstant({constant.size()}, constant));
}

int Graph::addActivation(const Activation& activation, int operand) {
    return add({.kind = Kind::Activate,
                .rows = nodes_[operand].rows,
                .columns = nodes_[operand].columns,
                .left = operand,
                .activation = activation});
}

void Graph::setOutput(int node) {
    if (!nodes_[node].usesLatent)
        throw InputError("its output does not depend on its input");
    if (!nodes_[node].usesWeights)
        throw InputError("its output depends on no weights; export it with its parameters");
    output_ = node;
}

Eigen::Index Graph::widest() const {
    Eigen::Index most = 1;
    for (const Node& node : nodes_)
        most = std::max(most, node.usesLatent ? node.rows : 1);
    return most;
}

std::string Graph::outline() const {
    std::vector<Eigen::Index> widths;
    for (const Node& node : nodes_)
        if (node.usesLatent && (node.kind == Kind::Latent || node.kind == Kind::Product))
            widths.push_back(node.rows);
    return fmt::to_string(fmt::join(widths, "-"));
}

Checkpoint Checkpoint::holding(const std::vector<std::string>& names) const {
    std::vector<std::string> known;
    std::vector<double> left;
    Graph held(graph.latentWidth());
    for (Graph::Node node : graph.nodes() | std::views::drop(1)) {
        const bool wereWeights = node.kind == Graph::Kind::Weights;
        if (wereWeights)
            known.push_back(node.name);
        if (wereWeights && std::ranges::count(names, node.name) == 0) {
            std::copy_n(&weights[node.offset], node.size(), std::back_inserter(left));
            held.addWeights(node.name, node.shape);
            continue;
        }
        if (wereWeights) {
            node.kind = Graph::Kind::Constant;
            node.constant = node.partOf(weights);
        }
        node.usesWeights = false; // until its operands say so
        held.add(std::move(node));
    }
    for (const std::string& wanted : names)
        static_cast<void>(indexOfName(wanted, known, "tensor"));
    if (!held[graph.output()].usesWeights)
        throw InputError("every weight is held fixed; free at least one tensor");
    held.setOutput(graph.output());
    return {std::move(held), Eigen::Map<const ParameterVector>(left.data(), std::ssize(left)), name,
            isSingle};
}

ParameterVector Checkpoint::weightsFor(const Graph& other) const {
    const auto require = [&](bool areAlike) {
        if (!areAlike)
            throw InputError(graph.outline() == other.outline()
                                 ? "its operations differ from those of the other network; export each in "
                                   "one way, with optimize=False"
                                 : fmt::format("its shape is {}, but that of the other network is {}",
                                               graph.outline(), other.outline()));
    };
    const std::vector<const Graph::Node*> own = operationsOf(graph);
    const std::vector<const Graph::Node*> wanted = operationsOf(other);
    require(own.size() == wanted.size());
    ParameterVector result = ParameterVector::Zero(other.weightCount());
    for (std::size_t k = 0; k < own.size(); ++k) {
        const auto purposeOf = [](const Graph::Node* node) {
            return std::tie(node->kind, node->rows, node->columns, node->transposesLeft, node->activation);
        };
        require(purposeOf(own[k]) == purposeOf(wanted[k]));
        for (const auto operand : {&Graph::Node::left, &Graph::Node::right, &Graph::Node::addend}) {
            if (own[k]->*operand < 0) // at most a bias is missing, which then stays zero
                continue;
            require(wanted[k]->*operand >= 0);
            const Graph::Node& from = graph[own[k]->*operand];
            const Graph::Node& to = other[wanted[k]->*operand];
            require(from.isTensor() == to.isTensor() && from.rows == to.rows && from.columns == to.columns);
            if (to.kind == Graph::Kind::Weights)
                to.partOf(result) =
                    from.kind == Graph::Kind::Weights ? Points(from.partOf(weights)) : from.constant;
        }
    }
    return result;
}

} // namespace wganscape
