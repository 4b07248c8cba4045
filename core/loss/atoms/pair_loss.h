#pragma once

#include "core/generator/evaluator.h"
#include "core/loss/atoms/matcher.h"
#include "core/loss/loss.h"
#include "core/transport/pair_kernels.h"

namespace wganscape {

/// 2E g(x, y) − E g(x, x′) − E g(y, y′) for a function g of the distance d, or a loss with the gradient of
/// such a sum. Unless a subclass says otherwise g is d, which makes it the energy distance.
///
/// Its corners are those of the metric and the generator. Pairs are visited a row at a time, so memory stays
/// linear.
class PairLoss : public Loss {
public:
    explicit PairLoss(const SharedProblem& problem);

    Sample at(const Theta& theta, const std::stop_token& stop) override;
    double slope(const Theta& direction) override;
    std::optional<Points> forces() override;

protected:
    /// What a generated atom is paired with.
    enum class Partners { Target, Generated };

    /// The weights of one generated atom's pairs: `factor` times each of the padded `shares`.
    struct Weights {
        double factor;
        const double* shares;
    };
    virtual Weights weightsOf(Partners partners, int atom);

    /// Σ weight · g over a row, and its gradient.
    [[nodiscard]] virtual PairSums sum(const PairTable& table, const PairRow& row) const;
    /// Whether g feels the corner that a distance has at zero.
    [[nodiscard]] virtual bool hasCorners() const { return true; }
    /// g′ at each length.
    [[nodiscard]] virtual Eigen::ArrayXd ratesAt(const Eigen::ArrayXd& lengths) const;

    /// Called once the atoms have moved. Returns the value, for a loss whose value is not the sum.
    virtual std::optional<double> prepare(const std::stop_token& /*stop*/) { return std::nullopt; }

    /// Whether so much cancelled in a `value` of the last call that it may have under nine digits left.
    [[nodiscard]] bool hasLostDigits(double value) const;

    /// Pθ − μ as moves from generated atoms to targets, as short as they can be; none has length zero. What
    /// cancels between the two laws is gone from these, so sums over them keep their digits.
    [[nodiscard]] Plan shortestMoves(const std::stop_token& stop);

    SharedProblem problem_;
    const Atoms& latent_;
    const Atoms& target_;
    Cost cost_;
    std::unique_ptr<Evaluator> evaluator_;
    Placement placed_;

private:
    [[nodiscard]] double addRows(Partners partners, bool moves, Sample& sample, const std::stop_token& stop);
    [[nodiscard]] double sumWithinTarget(const std::stop_token& stop) const;
    [[nodiscard]] bool isSmooth(Partners partners, int atom) const;
    [[nodiscard]] const Points& pointsOf(Partners partners) const;
    [[nodiscard]] double noiseOf(Partners partners, int atom) const;
    [[nodiscard]] double slopeOf(const Theta& direction, const std::stop_token& stop);

    std::array<Eigen::ArrayXd, 2> masses_; ///< of each kind of partner, padded
    std::optional<double> withinTarget_;
    double magnitude_ = 0; ///< of the terms that cancel in the last value
    std::unique_ptr<Matcher> matcher_;
};

} // namespace wganscape
