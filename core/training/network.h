#pragma once

#include "core/support/random.h"

#include <vector>

namespace wganscape {

/// A dense network with a piecewise-linear activation, its parameters in one vector.
class Network {
public:
    enum class Activation {
        Relu,
        MaxMin ///< sorts each unit of a layer's first half against its twin in the second
    };

    /// `widths` runs from the input to the output. Parameters start uniform within ±1/√inputs.
    Network(std::vector<int> widths, Activation activation, Random& random);

    Eigen::VectorXd parameters;

    [[nodiscard]] int layers() const { return static_cast<int>(widths_.size()) - 1; }

    /// One layer's part of `parameters`, or of any vector laid out like it.
    [[nodiscard]] Eigen::Map<Eigen::MatrixXd> weightsIn(Eigen::VectorXd& vector, int layer) const;
    [[nodiscard]] Eigen::Map<Eigen::VectorXd> biasesIn(Eigen::VectorXd& vector, int layer) const;
    [[nodiscard]] Eigen::Map<const Eigen::MatrixXd> weights(int layer) const;
    [[nodiscard]] Eigen::Map<const Eigen::VectorXd> biases(int layer) const;

    /// What a batch leaves in each layer. One column a point.
    struct Pass {
        std::vector<Points> inputs;
        std::vector<Eigen::ArrayXXd> gates; ///< 1 where a hidden unit passes, or a pair is in order; else 0
        Points output;
        std::vector<Points> byOutputs; ///< an objective's derivative by each layer's output, before its gate
        Points byInput;
    };

    [[nodiscard]] Pass forward(Points input) const;

    /// Fills in the derivatives of Σ byOutput · output.
    void backward(Pass& pass, Points byOutput) const;

    /// That sum's gradient by the parameters, after backward().
    [[nodiscard]] Eigen::VectorXd gradient(const Pass& pass) const;

    /// The gradient of Σ directions · byInput by the parameters, after backward(). The gates are locally
    /// constant, so one linear pass gives this second derivative.
    [[nodiscard]] Eigen::VectorXd mixedGradient(const Pass& pass, Points directions) const;

private:
    /// The activation as a linear map, which is its own transpose.
    void applyGates(const Eigen::ArrayXXd& gates, Points& values) const;

    std::vector<int> widths_;
    std::vector<int> offsets_{0};
    Activation activation_;
};

} // namespace wganscape
