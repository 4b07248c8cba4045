#include "core/loss/atoms/kernel_moves.h"
#include "core/loss/atoms/pair_loss.h"
#include "core/loss/catalogue.h"
#include "core/loss/continuous/law_mmd.h"
#include "core/loss/settling.h"
#include "core/loss/witness.h"
#include "core/support/job.h"

namespace wganscape {
namespace {

class AtomMmd : public PairLoss {
public:
    explicit AtomMmd(const SharedProblem& problem)
        : PairLoss(problem), bandwidth_(problem->loss.setting("bandwidth")) {}

    Sample at(const Theta& theta, const std::stop_token& stop) override {
        theta_ = theta;
        pulls_.reset();
        sample_ = PairLoss::at(theta, stop);
        if (hasLostDigits(sample_.value)) {
            resampleByMoves(stop);
        } else {
            sample_.value = std::sqrt(sample_.value);
            sample_.gradient /= 2 * sample_.value;
        }
        return sample_;
    }

    double slope(const Theta& direction) override { return slopeAlong(direction, {}); }

    std::optional<Points> forces() override {
        return pulls_ ? *pulls_
                      : Points(*PairLoss::forces() * (sample_.value > 0 ? 1 / (2 * sample_.value) : 0));
    }

    Frozen freeze(const std::stop_token& /*stop*/) override {
        const auto generatedAt = [problem = problem_](const Theta& theta) {
            const Atoms& latent = problem->latentAtoms();
            return Atoms(generate(problem->generator, theta, latent.points()), latent.weights());
        };
        Frozen frozen = freezeWitness(target_, generatedAt, theta_, bandwidth_, sample_);
        frozen.positions = placed_.positions;
        return frozen;
    }

private:
    [[nodiscard]] PairSums sum(const PairTable& table, const PairRow& row) const override {
        constexpr double widest = 1e140; // beyond it 1/σ² loses digits; sums of zero leave all to the moves
        return bandwidth_ * table.unit > widest ? PairSums() : sumKernelDrops(table, row, bandwidth_);
    }

    [[nodiscard]] bool hasCorners() const override { return false; }

    [[nodiscard]] Eigen::ArrayXd ratesAt(const Eigen::ArrayXd& lengths) const override {
        const Eigen::ArrayXd scaled = lengths / bandwidth_;
        return (scaled < KernelMoves::reach).select((-scaled.square() / 2).exp() * scaled / bandwidth_, 0);
    }

    /// Takes the sample from the moves that take the data to the generated atoms, in which nothing cancels.
    void resampleByMoves(const std::stop_token& stop) {
        const Plan moves = shortestMoves(stop);
        Points places(placed_.positions.rows(), moves.size());
        Points ends(places.rows(), places.cols());
        Eigen::VectorXd masses(moves.size());
        bool isRounding = problem_->axes > 0; // without axes the positions are data, which has none
        for (int k = 0; const Move& move : moves) {
            places.col(k) = target_.points().col(move.target);
            ends.col(k) = placed_.positions.col(move.source);
            isRounding &=
                (ends.col(k) - places.col(k)).lpNorm<Eigen::Infinity>() <= placed_.noise[move.source];
            masses[k++] = move.mass;
        }
        const KernelMoves difference = KernelMoves::between(places, ends, masses, bandwidth_, stop);
        sample_ = {isRounding ? 0 : difference.norm(), Theta::Zero(), false, sample_.piece};
        if (sample_.value > 0 && problem_->axes > 0) {
            pulls_ = difference.normGradientAt(placed_.positions, stop) * latent_.masses().asDiagonal();
            sample_.gradient = {pulls_->cwiseProduct(placed_.velocityA).sum(),
                                pulls_->cwiseProduct(placed_.velocityB).sum()};
            sample_.differentiable = !placed_.hasCorner;
        }
        if (!sample_.differentiable)
            settleBySlopes(
                sample_, [&](const Theta& v) { return slopeAlong(v, stop); }, problem_->axes, Theta::Zero(),
                slopeTolerance, stop);
    }

    double slopeAlong(const Theta& direction, const std::stop_token& stop) {
        if (sample_.value > 0 && !pulls_)
            return PairLoss::slope(direction) / (2 * sample_.value);
        const Departure departure = evaluator_->depart(latent_.points(), direction);
        if (departure.velocity.hasNaN())
            return notANumber;
        const double slope = pulls_ ? pulls_->cwiseProduct(departure.velocity).sum()
                                    : KernelMoves::speed(placed_.positions, departure.velocity,
                                                         latent_.masses(), bandwidth_, stop);
        return departure.order < 1 ? slope * infinity : slope;
    }

    double bandwidth_;
    Theta theta_ = Theta::Zero();
    Sample sample_;
    std::optional<Points> pulls_; ///< the derivatives of V by the atoms' positions, if it came from the moves
};

} // namespace

/// The maximum mean discrepancy: MMD² = E k(x, x′) − 2E k(x, y) + E k(y, y′) for k = exp(−d²/2σ²). The critic
/// is the witness of unit norm.
LossDescription describeMmd() {
    const auto requireEuclidean = [](const Problem& problem) {
        if (!problem.isEuclidean())
            throw InputError("mmd needs the euclidean metric: under the " +
                             metricNames()[problem.metric.kind] +
                             " metric its kernel is not positive definite");
    };
    return {.name = "mmd",
            .title = "MMD",
            .settings = {{"bandwidth", "Bandwidth σ", "S", "The kernel width of mmd", 1}},
            .requireSuitable = requireEuclidean,
            .onAtoms = construct<AtomMmd>,
            .onLineLaw = makeLawMmd};
}

} // namespace wganscape
