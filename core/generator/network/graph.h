#pragma once

#include "core/generator/network/activation.h"
#include "core/generator/plane.h"
#include <cstdint>
#include <string>
#include <vector>

namespace wganscape {

/// A network as a list of operations on matrices, without the values of its weights.
///
/// A node that depends on z has one column for each latent point. A tensor of the shape [r, c], stored row by
/// row, is here the matrix of c rows and r columns, so its numbers stay in their order. Nodes are added one
/// at a time and named by their index. Adding one throws InputError if the shapes do not fit.
class Graph {
public:
    enum class Kind { Latent, Weights, Constant, Product, Add, Subtract, Multiply, Divide, Activate };
    using Shape = std::vector<std::int64_t>;

    struct Node {
        Kind kind = Kind::Latent;
        Eigen::Index rows = 1;
        Eigen::Index columns = 1; ///< for each latent point, if it depends on z
        bool usesLatent = false;
        bool usesWeights = false;

        int left = -1; ///< earlier nodes; a Product is left · right + addend
        int right = -1;
        int addend = -1;
        bool transposesLeft = false;
        Activation activation;

        std::string name; ///< of Weights, and of a Constant that was Weights
        Shape shape;
        Eigen::Index offset = 0; ///< of Weights among the parameters
        Points constant;

        [[nodiscard]] bool isTensor() const { return kind == Kind::Weights || kind == Kind::Constant; }
        [[nodiscard]] Eigen::Index size() const { return rows * columns; }

        /// The part of `vector`, which is laid out like the parameters, that belongs to these Weights.
        template <class Vector>
        [[nodiscard]] auto partOf(Vector& vector) const {
            return vector.segment(offset, size()).reshaped(rows, columns);
        }
    };

    /// The latent points are node 0.
    explicit Graph(Eigen::Index latentWidth);

    int addWeights(std::string name, Shape shape);
    int addConstant(Shape shape, const Eigen::VectorXd& values);
    int addProduct(int left, bool transposesLeft, int right, int addend = -1);
    /// Add, Subtract, Multiply or Divide. An operand of one row or one column is repeated.
    int addArithmetic(Kind kind, int left, int right);
    /// The same with a constant vector on the right.
    int addWithConstant(int node, Kind kind, const Eigen::VectorXd& constant);
    int addActivation(const Activation& activation, int operand);
    void setOutput(int node);

    [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
    [[nodiscard]] const Node& operator[](int node) const { return nodes_[node]; }
    [[nodiscard]] int size() const { return static_cast<int>(nodes_.size()); }
    [[nodiscard]] int output() const { return output_; }
    [[nodiscard]] int latentWidth() const { return static_cast<int>(nodes_.front().rows); }
    [[nodiscard]] int dimension() const { return static_cast<int>(nodes_[output_].rows); }
    [[nodiscard]] Eigen::Index weightCount() const { return weightCount_; }

    /// The most rows of a node that depends on z.
    [[nodiscard]] Eigen::Index widest() const;
    /// The widths of z and of each product, as in "2-64-64-2".
    [[nodiscard]] std::string outline() const;

private:
    friend struct Checkpoint;
    int add(Node node);

    std::vector<Node> nodes_;
    Eigen::Index weightCount_ = 0;
    int output_ = 0;
};

/// A network with the values of its weights.
struct Checkpoint {
    Graph graph;
    ParameterVector weights;
    std::string name;
    bool isSingle = false; ///< its numbers are saved in single precision

    /// With the tensors of these names made constants. Throws InputError if there is none, or no weight is
    /// left.
    [[nodiscard]] Checkpoint holding(const std::vector<std::string>& names) const;

    /// These weights in the order of another graph's. Exporters merge tensors that happen to be equal and
    /// drop biases of zero, so weights are matched by where they are used. Throws InputError unless the two
    /// do the same with the same shapes.
    [[nodiscard]] ParameterVector weightsFor(const Graph& other) const;
};

} // namespace wganscape
