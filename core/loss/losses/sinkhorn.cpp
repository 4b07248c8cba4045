#include "core/loss/atoms/pair_loss.h"
#include "core/loss/catalogue.h"
#include "core/support/error.h"
#include "core/transport/entropic/entropic.h"

#include <algorithm>

namespace wganscape {
namespace {

/// A divergence is given only if rounding leaves it this accurate, beside itself or the data's short
/// distances.
constexpr double worstAccuracy = 1e-7;

/// At least the longest distance between the two sets.
double diameterOf(const Points& first, const Points& second, Metric metric) {
    const Points low = first.rowwise().minCoeff().cwiseMin(second.rowwise().minCoeff());
    const Points high = first.rowwise().maxCoeff().cwiseMax(second.rowwise().maxCoeff());
    return metric == Metric::Circle ? std::min(high(0) - low(0), metric.period / 2)
                                    : distance(metric, pointAt(low, 0), pointAt(high, 0));
}

/// The lower quartile of the positive distances from a few of the sources, which outliers do not move.
double shortDistanceIn(PairTable& table) {
    constexpr int fewSources = 16;
    std::vector<double> lengths;
    const auto sources = static_cast<int>(table.sources.cols());
    for (int i = 0; i < sources; i += 1 + sources / fewSources)
        std::ranges::copy_if(table.lengths(i), std::back_inserter(lengths),
                             [](double length) { return length > 0; });
    const auto quartile = lengths.begin() + std::ssize(lengths) / 4;
    std::ranges::nth_element(lengths, quartile);
    return lengths.empty() ? infinity : *quartile;
}

/// The entropic plan is unique, so the derivative by each distance is the mass on that pair.
class Sinkhorn : public PairLoss {
public:
    explicit Sinkhorn(const SharedProblem& problem)
        : PairLoss(problem), epsilon_(problem->loss.setting("epsilon")),
          across_(latent_.masses(), target_.masses(), epsilon_),
          within_(latent_.masses(), latent_.masses(), epsilon_) {}

    Sample at(const Theta& theta, const std::stop_token& stop) override {
        Sample sample = PairLoss::at(theta, stop);
        if (hasPlan_)
            return sample;
        return {.value = sample.value,
                .whyNoSlopes = "epsilon is lost in the rounding of the distances; raise it, or use w1"};
    }

    double slope(const Theta& direction) override {
        return hasPlan_ ? PairLoss::slope(direction) : notANumber;
    }

    std::optional<Points> forces() override { return hasPlan_ ? PairLoss::forces() : std::nullopt; }

private:
    std::optional<double> prepare(const std::stop_token& stop) override {
        const Points& generated = placed_.positions;
        const Points& targets = target_.points();
        if (!ofTarget_) {
            PairTable table(targets, targets, cost_.metric);
            ofTarget_ = EntropicSolver(target_.masses(), target_.masses(), epsilon_)
                            .solveSymmetric(table, diameterOf(targets, targets, cost_.metric), stop);
        }
        toTarget_.emplace(generated, targets, cost_.metric);
        toGenerated_.emplace(generated, generated, cost_.metric);
        const auto across = across_.solve(*toTarget_, diameterOf(generated, targets, cost_.metric), stop);
        const auto within =
            within_.solveSymmetric(*toGenerated_, diameterOf(generated, generated, cost_.metric), stop);

        const double value = across.value - (within.value + ofTarget_->value) / 2;
        const double error = across.error + (within.error + ofTarget_->error) / 2;
        if (error > worstAccuracy * std::abs(value) && error > worstAccuracy * shortDistanceIn(*toTarget_))
            throw Undefined("the Sinkhorn divergence is lost in rounding, since the data has outliers far "
                            "beyond the rest; remove them");
        hasPlan_ = across.hasPlan;
        return std::abs(value) <= error ? 0 : value;
    }

    Weights weightsOf(Partners partners, int atom) override {
        const bool isOwn = partners == Partners::Generated;
        const double factor = (isOwn ? within_ : across_).planRow(atom, plan_);
        return {isOwn ? factor / -2 : factor, plan_.data()};
    }

    double epsilon_;
    std::optional<PairTable> toTarget_;
    std::optional<PairTable> toGenerated_;
    EntropicSolver across_;
    EntropicSolver within_;
    std::optional<EntropicSolver::Solution> ofTarget_;
    Eigen::ArrayXd plan_;
    bool hasPlan_ = true;
};

} // namespace

/// OT(Pθ, μ) − ½OT(Pθ, Pθ) − ½OT(μ, μ), where OT(α, β) is the least of ∫d dπ + ε KL(π‖α⊗β) over plans π.
LossDescription describeSinkhorn() {
    return {.name = "sinkhorn",
            .title = "Sinkhorn divergence",
            .settings = {{"epsilon", "Blur ε", "E", "The blur of sinkhorn", 0.1}},
            .onAtoms = construct<Sinkhorn>};
}

} // namespace wganscape
