#include "core/training/regulariser.h"

#include "core/support/error.h"

#include <array>

namespace wganscape {
namespace {

/// Arjovsky, Chintala and Bottou (2017).
class Clipping : public Regulariser {
public:
    explicit Clipping(const CriticSettings& settings) : bound_(settings.clip) {}

    void settle(Network& stored) override {
        stored.parameters = stored.parameters.cwiseMax(-bound_).cwiseMin(bound_);
    }

private:
    double bound_;
};

/// λ max(‖∇f‖ − 1, least)²: with no least, Gulrajani et al. (2017); with 0, Petzka et al. (2018).
class SlopePenalty : public Regulariser {
public:
    SlopePenalty(double weight, double least) : weight_(weight), least_(least) {}

    double penalise(const Network& network, const Points& between, Eigen::VectorXd& gradient) const override {
        Network::Pass pass = network.forward(between);
        network.backward(pass, Points::Ones(1, between.cols()));
        const Eigen::ArrayXd slopes = pass.byInput.colwise().norm();
        const Eigen::ArrayXd excess = (slopes - 1).max(least_);
        const double share = weight_ / static_cast<double>(between.cols());
        constexpr double leastSlope = 1e-12; // a flat critic has no direction to be pulled in
        const Eigen::VectorXd pull = 2 * share * excess / slopes.max(leastSlope);
        gradient += network.mixedGradient(pass, pass.byInput * pull.asDiagonal());
        return share * excess.square().sum();
    }

private:
    double weight_;
    double least_;
};

struct TwoSidedPenalty : SlopePenalty {
    explicit TwoSidedPenalty(const CriticSettings& settings) : SlopePenalty(settings.penalty, -infinity) {}
};

struct OneSidedPenalty : SlopePenalty {
    explicit OneSidedPenalty(const CriticSettings& settings) : SlopePenalty(settings.penalty, 0) {}
};

/// Miyato et al. (2018): each layer over its top singular value, from one power iteration a step.
class SpectralNorm : public Regulariser {
public:
    explicit SpectralNorm(const CriticSettings& /*settings*/) {}

    void settle(Network& stored) override {
        constexpr int firstIterations = 30; // later ones start from the last, which is nearly right
        const int iterations = tops_.empty() ? firstIterations : 1;
        tops_.resize(stored.layers());
        for (int layer = 0; layer < stored.layers(); ++layer) {
            auto& [left, right] = tops_[layer];
            if (left.size() == 0)
                left.setOnes(stored.weights(layer).rows());
            for (int k = 0; k < iterations; ++k) {
                right = (stored.weights(layer).transpose() * left).normalized();
                left = (stored.weights(layer) * right).normalized();
            }
        }
    }

    [[nodiscard]] Network effective(Network stored) const override {
        for (int layer = 0; layer < stored.layers(); ++layer)
            stored.weightsIn(stored.parameters, layer) /= gain(stored, layer);
        return stored;
    }

    void pullBack(const Network& stored, Eigen::VectorXd& gradient) const override {
        for (int layer = 0; layer < stored.layers(); ++layer) {
            auto part = stored.weightsIn(gradient, layer);
            const double sigma = gain(stored, layer);
            const double outward = part.cwiseProduct(stored.weights(layer)).sum() / sigma;
            part = (part - outward * tops_[layer].left * tops_[layer].right.transpose()) / sigma;
        }
    }

private:
    struct SingularPair {
        Eigen::VectorXd left;
        Eigen::VectorXd right;
    };

    [[nodiscard]] double gain(const Network& stored, int layer) const {
        return tops_[layer].left.dot(stored.weights(layer) * tops_[layer].right);
    }

    std::vector<SingularPair> tops_;
};

/// Anil, Lucas and Grosse (2019): orthonormal layers and MaxMin, which both keep the gradient's length.
class GroupSort : public Regulariser {
public:
    explicit GroupSort(const CriticSettings& /*settings*/) {}

    [[nodiscard]] Network::Activation activation() const override { return Network::Activation::MaxMin; }

    /// Björck's iteration W ← W − W(WᵀW − I)/2, which finds the nearest matrix with orthonormal columns.
    void settle(Network& stored) override {
        for (int layer = 0; layer < stored.layers(); ++layer) {
            Eigen::MatrixXd columns = upright(stored.weights(layer));
            constexpr int mostRounds = 100;     // a guard: after a step, a few do
            constexpr double convergesUpTo = 2; // for squared singular values; from 3, signs would flip
            constexpr double lastExcess = 1e-5; // each round squares it
            for (int k = 0; k < mostRounds; ++k) {
                Eigen::MatrixXd excess = columns.transpose() * columns;
                if (const double bound = excess.cwiseAbs().rowwise().sum().maxCoeff();
                    bound > convergesUpTo) {
                    columns /= std::sqrt(bound);
                    excess /= bound;
                }
                excess.diagonal().array() -= 1;
                columns -= columns * excess / 2;
                if (!(excess.norm() > lastExcess))
                    break;
            }
            assign(stored.weightsIn(stored.parameters, layer), columns);
        }
    }

    /// Only the part of a step that keeps a layer orthonormal survives settle().
    void pullBack(const Network& stored, Eigen::VectorXd& gradient) const override {
        for (int layer = 0; layer < stored.layers(); ++layer) {
            const Eigen::MatrixXd columns = upright(stored.weights(layer));
            const Eigen::MatrixXd part = upright(stored.weightsIn(gradient, layer));
            const Eigen::MatrixXd stretch = columns.transpose() * part;
            assign(stored.weightsIn(gradient, layer), part - columns * (stretch + stretch.transpose()) / 2);
        }
    }

private:
    static Eigen::MatrixXd upright(Eigen::MatrixXd matrix) {
        if (matrix.rows() < matrix.cols())
            matrix.transposeInPlace();
        return matrix;
    }

    static void assign(Eigen::Map<Eigen::MatrixXd> layer, const Eigen::MatrixXd& columns) {
        if (layer.rows() < layer.cols())
            layer = columns.transpose();
        else
            layer = columns;
    }
};

/// Goodfellow et al. (2014).
struct Unbounded : Regulariser {
    explicit Unbounded(const CriticSettings& /*settings*/) {}
    [[nodiscard]] bool isDiscriminator() const override { return true; }
};

template <class Kind>
std::unique_ptr<Regulariser> make(const CriticSettings& settings) {
    return std::make_unique<Kind>(settings);
}

struct Registration {
    const char* name;
    std::unique_ptr<Regulariser> (*make)(const CriticSettings&);
};

constexpr std::array registry{Registration{"ideal", nullptr},
                              Registration{"clip", make<Clipping>},
                              Registration{"gp", make<TwoSidedPenalty>},
                              Registration{"lp", make<OneSidedPenalty>},
                              Registration{"spectral", make<SpectralNorm>},
                              Registration{"groupsort", make<GroupSort>},
                              Registration{"gan", make<Unbounded>}};

} // namespace

std::vector<std::string> criticNames() {
    std::vector<std::string> names;
    names.reserve(registry.size());
    for (const Registration& entry : registry)
        names.emplace_back(entry.name);
    return names;
}

std::unique_ptr<Regulariser> makeRegulariser(const CriticSettings& settings) {
    const Registration& entry = registry[indexOfName(settings.name, criticNames(), "critic")];
    return entry.make != nullptr ? entry.make(settings) : nullptr;
}

} // namespace wganscape
