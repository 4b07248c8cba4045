#include "core/loss/other_losses.h"
#include "core/loss/pair_loss.h"
#include "core/loss/settling.h"
#include "core/loss/witness.h"
#include "core/support/job.h"

namespace wganscape {
namespace {

/// MMD² between atoms at `places` and the same atoms moved by `shifts`, both in bandwidths. No term is larger
/// than the shifts make it, so it keeps its digits however small they are.
double squareOfShift(const Points& places, const Points& shifts, const Eigen::VectorXd& masses,
                     const std::stop_token& stop) {
    const Eigen::VectorXd halfSquares = shifts.colwise().squaredNorm() / 2;
    double total = 0;
    double magnitude = 0;
    Eigen::VectorXd apart;
    for (int i = 0; i < places.cols(); ++i) {
        throwIfStopped(stop);
        for (int k = 0; k <= i; ++k) {
            apart = places.col(i) - places.col(k);
            if (apart.squaredNorm() > 100)
                continue;
            // Moving one end multiplies the kernel by 1 + first, the other by 1 + second, and both by 1 +
            // both more.
            const double first = std::expm1(-apart.dot(shifts.col(i)) - halfSquares[i]);
            const double second = std::expm1(apart.dot(shifts.col(k)) - halfSquares[k]);
            const double both = std::expm1(shifts.col(i).dot(shifts.col(k)));
            const double term = (k == i ? 1 : 2) * masses[i] * masses[k] *
                                std::exp(-apart.squaredNorm() / 2) *
                                (first * second + (1 + first) * (1 + second) * both);
            total += term;
            magnitude += std::abs(term);
        }
    }
    return total <= 16 * roundoff * magnitude ? 0 : total;
}

class AtomMmd : public PairLoss {
public:
    explicit AtomMmd(const SharedProblem& problem) : PairLoss(problem), bandwidth_(problem->loss.bandwidth) {}

    Sample at(const Theta& theta, const std::stop_token& stop) override {
        theta_ = theta;
        sample_ = PairLoss::at(theta, stop);
        if (sample_.value < 1e-10 * magnitude_) // the sum has lost most of its digits
            sample_.value = squareNearTarget(stop).value_or(sample_.value);
        sample_.value = std::sqrt(std::max(sample_.value, 0.0));
        if (sample_.value > 0) {
            sample_.gradient /= 2 * sample_.value;
        } else {
            sample_.gradient.setZero();
            settle(
                sample_, [&](const Theta& v) { return slopeAtZero(v, stop); }, problem_->axes, Theta::Zero(),
                slopeTolerance, stop);
        }
        return sample_;
    }

    double slope(const Theta& direction) override {
        return sample_.value > 0 ? PairLoss::slope(direction) / (2 * sample_.value)
                                 : slopeAtZero(direction, {});
    }

    Frozen freeze(const std::stop_token& /*stop*/) override {
        const auto generatedAt = [problem = problem_](const Theta& theta) {
            const Atoms& latent = problem->latentAtoms();
            return Atoms(generate(problem->generator, theta, latent.points()), latent.weights());
        };
        Frozen frozen = freezeWitness(target_, generatedAt, theta_, bandwidth_, sample_);
        frozen.positions = image_.positions;
        return frozen;
    }

private:
    [[nodiscard]] PairSums sum(const PairTable& table, const PairRow& row) const override {
        return sumKernelDrops(table, row, bandwidth_);
    }

    [[nodiscard]] bool hasCorners() const override { return false; }

    [[nodiscard]] Eigen::ArrayXd ratesAt(const Eigen::ArrayXd& lengths) const override {
        const Eigen::ArrayXd scaled = (lengths / bandwidth_).min(30);
        return (-scaled.square() / 2).exp() * scaled / bandwidth_;
    }

    /// MMD², if moving each generated atom a little, onto its nearest target, makes the two measures equal.
    std::optional<double> squareNearTarget(const std::stop_token& stop) {
        Points places(image_.positions.rows(), latent_.size());
        Eigen::VectorXd unmet = target_.masses();
        PairTable across(image_.positions, target_.points(), cost_.metric);
        PairTable among(target_.points(), target_.points(), cost_.metric);
        const auto nearest = [&](PairTable& table, int source) { // the first of equals
            throwIfStopped(stop);
            const auto lengths = table.lengths(source);
            return std::min_element(lengths.begin(), lengths.end()) - lengths.begin();
        };
        for (int j = 0; j < target_.size(); ++j) {
            const double mass = std::exchange(unmet[j], 0);
            unmet[nearest(among, j)] += mass;
        }
        for (int i = 0; i < latent_.size(); ++i) {
            const auto j = nearest(across, i);
            unmet[j] -= latent_.masses()[i];
            places.col(i) = target_.points().col(j);
        }
        const Points shifts = image_.positions - places;
        if (unmet.lpNorm<1>() > 1e-13 || shifts.lpNorm<Eigen::Infinity>() > 0.01 * bandwidth_)
            return std::nullopt;
        if (shifts.lpNorm<Eigen::Infinity>() <= image_.noise.maxCoeff())
            return 0;
        return squareOfShift((places.colwise() - places.col(0)) / bandwidth_, shifts / bandwidth_,
                             latent_.masses(), stop);
    }

    /// The norm of the kernel mean's velocity, from a step too short for anything else to show.
    double slopeAtZero(const Theta& direction, const std::stop_token& stop) {
        const Departure departure = evaluator_.depart(latent_.points(), direction);
        const double fastest = departure.velocity.lpNorm<Eigen::Infinity>();
        if (departure.velocity.hasNaN() || fastest == 0)
            return departure.velocity.hasNaN() ? notANumber : 0;
        constexpr double step = 1e-30;
        const Points places = (image_.positions.colwise() - image_.positions.col(0)) / bandwidth_;
        const double square =
            squareOfShift(places, departure.velocity / fastest * step, latent_.masses(), stop);
        const double speed = std::sqrt(square) / step * fastest / bandwidth_;
        return departure.order < 1 ? speed * infinity : speed;
    }

    double bandwidth_;
    Theta theta_ = Theta::Zero();
    Sample sample_;
};

} // namespace

std::unique_ptr<Loss> makeMmd(const SharedProblem& problem) {
    if (!problem->isEuclidean())
        throw InputError("mmd needs the euclidean metric: under the " + metricNames()[problem->metric.kind] +
                         " metric its kernel is not positive definite");
    if (problem->isContinuous())
        return makeLawMmd(problem);
    return std::make_unique<AtomMmd>(problem);
}

} // namespace wganscape
