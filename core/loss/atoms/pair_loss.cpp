#include "core/loss/atoms/pair_loss.h"

#include "core/loss/catalogue.h"
#include "core/loss/settling.h"
#include "core/support/job.h"

namespace wganscape {
namespace {

SharedProblem withFewAtoms(SharedProblem problem) {
    requireFewAtoms(*problem);
    return problem;
}

} // namespace

PairLoss::PairLoss(const SharedProblem& problem)
    : problem_(withFewAtoms(problem)), latent_(problem->latentAtoms()), target_(problem->targetAtoms()),
      cost_{problem->metric}, evaluator_(problem->generator.evaluator()),
      masses_{padded(target_.masses()), padded(latent_.masses())} {}

PairLoss::Weights PairLoss::weightsOf(Partners partners, int atom) {
    return {(partners == Partners::Target ? 2 : -1) * latent_.masses()[atom],
            masses_[static_cast<int>(partners)].data()};
}

PairSums PairLoss::sum(const PairTable& table, const PairRow& row) const {
    return sumLengths(table, row);
}

Eigen::ArrayXd PairLoss::ratesAt(const Eigen::ArrayXd& lengths) const {
    return Eigen::ArrayXd::Ones(lengths.size());
}

const Points& PairLoss::pointsOf(Partners partners) const {
    return partners == Partners::Target ? target_.points() : placed_.positions;
}

double PairLoss::noiseOf(Partners partners, int atom) const {
    return (partners == Partners::Target ? 1 : 2) * placed_.noise[atom];
}

Sample PairLoss::at(const Theta& theta, const std::stop_token& stop) {
    evaluator_->moveTo(theta);
    evaluator_->map(latent_.points(), placed_);
    const std::optional<double> ownValue = prepare(stop);

    Sample sample{0, Theta::Zero(), !placed_.hasCorner, placed_.branches};
    const bool moves = !placed_.velocityA.isZero(0) || !placed_.velocityB.isZero(0);
    Eigen::Array3d terms = Eigen::Array3d::Zero();
    if (moves || !ownValue) {
        terms[0] = addRows(Partners::Target, moves, sample, stop);
        terms[1] = addRows(Partners::Generated, moves, sample, stop);
    }
    if (!ownValue && !withinTarget_)
        withinTarget_ = sumWithinTarget(stop);
    terms[2] = -withinTarget_.value_or(0);
    magnitude_ = terms.abs().sum();
    sample.value = ownValue.value_or(std::abs(terms.sum()) <= roundoff * magnitude_ ? 0 : terms.sum());
    if (!std::isfinite(magnitude_ + sample.value))
        throw Undefined("the distance overflows");

    constexpr double tolerance = 1e-8; // looser than slopeTolerance, as a slope sums over all pairs
    if (!sample.differentiable)
        settleBySlopes(
            sample, [&](const Theta& v) { return slopeOf(v, stop); }, problem_->axes,
            speedOf(placed_, latent_), tolerance, stop);
    return sample;
}

bool PairLoss::hasLostDigits(double value) const {
    constexpr double leastShare = 1e-6;     // of fifteen digits, six may cancel
    constexpr double underflowing = 1e-290; // below this, terms that matter are denormal
    return std::abs(value) < leastShare * magnitude_ || magnitude_ < underflowing;
}

Plan PairLoss::shortestMoves(const std::stop_token& stop) {
    if (!matcher_)
        matcher_ = makeMatcher(*problem_, cost_);
    Plan moves = matcher_->solve(placed_, stop);
    std::erase_if(moves, [&](const Move& move) {
        return placed_.positions.col(move.source) == target_.points().col(move.target);
    });
    return moves;
}

double PairLoss::addRows(Partners partners, bool moves, Sample& sample, const std::stop_token& stop) {
    const bool isOwn = partners == Partners::Generated;
    PairTable table(placed_.positions, pointsOf(partners), cost_.metric);
    if (moves)
        table.move(placed_.velocityA, placed_.velocityB, isOwn);
    const int copies = isOwn ? 2 : 1; // each own pair is visited once
    double total = 0;
    for (int i = 0; i < latent_.size(); ++i) {
        throwIfStopped(stop);
        const auto [factor, shares] = weightsOf(partners, i);
        const PairSums sums = sum(table, {i, isOwn ? i : target_.size(), shares, noiseOf(partners, i)});
        total += copies * factor * sums.value;
        sample.gradient += copies * factor * sums.gradient;
        sample.piece = extendedHash(sample.piece, sums.sides);
        if (sample.differentiable && sums.corners > 0)
            sample.differentiable = isSmooth(partners, i);
    }
    if (isOwn && hasCorners()) // a cloud that collapses to a point comes out the other way round
        sample.piece += static_cast<int>(placed_.positions(0, 0) < placed_.positions(0, latent_.size() - 1));
    return total;
}

double PairLoss::sumWithinTarget(const std::stop_token& stop) const {
    const PairTable table(target_.points(), target_.points(), cost_.metric);
    double total = 0;
    for (int j = 1; j < target_.size(); ++j) {
        throwIfStopped(stop);
        total += 2 * target_.masses()[j] * sum(table, {j, j, masses_[0].data()}).value;
    }
    return total;
}

/// Whether the pairs of a row that are at a corner of the metric all stay there.
bool PairLoss::isSmooth(Partners partners, int atom) const {
    const Points& others = pointsOf(partners);
    const double noise = noiseOf(partners, atom);
    Points relative(others.rows(), 2);
    for (int j = 0; j < others.cols(); ++j) {
        relative << placed_.velocityA.col(atom), placed_.velocityB.col(atom);
        if (partners == Partners::Generated) {
            relative.col(0) -= placed_.velocityA.col(j);
            relative.col(1) -= placed_.velocityB.col(j);
        }
        if (!relative.isZero(0) && !cost_
                                        .tangent(pointAt(placed_.positions, atom), pointAt(others, j),
                                                 pointAt(relative, 0), pointAt(relative, 1), noise)
                                        .smooth)
            return false;
    }
    return true;
}

std::optional<Points> PairLoss::forces() {
    Points forces = Points::Zero(placed_.positions.rows(), placed_.positions.cols());
    for (const Partners partners : {Partners::Target, Partners::Generated}) {
        PairTable table(placed_.positions, pointsOf(partners), cost_.metric);
        const int copies =
            partners == Partners::Generated ? 2 : 1; // an atom is at both ends of its own pairs
        for (int i = 0; i < latent_.size(); ++i) {
            const auto [factor, shares] = weightsOf(partners, i);
            const Eigen::ArrayXd rates = copies * factor * ratesAt(table.lengths(i));
            for (int j = 0; j < rates.size(); ++j)
                cost_.addGradient(pointAt(placed_.positions, i), pointAt(pointsOf(partners), j),
                                  shares[j] * rates[j], slotAt(forces, i));
        }
    }
    return forces;
}

double PairLoss::slope(const Theta& direction) {
    return slopeOf(direction, {});
}

double PairLoss::slopeOf(const Theta& direction, const std::stop_token& stop) {
    const Departure departure = evaluator_->depart(latent_.points(), direction);
    if (departure.velocity.hasNaN())
        return notANumber;
    double total = 0;
    Points relative;
    for (const Partners partners : {Partners::Target, Partners::Generated}) {
        PairTable table(placed_.positions, pointsOf(partners), cost_.metric);
        for (int i = 0; i < latent_.size(); ++i) {
            throwIfStopped(stop);
            const auto [factor, shares] = weightsOf(partners, i);
            const Eigen::ArrayXd rates = factor * ratesAt(table.lengths(i));
            relative = departure.velocity.col(i);
            for (int j = 0; j < rates.size(); ++j) {
                if (partners == Partners::Generated)
                    relative = departure.velocity.col(i) - departure.velocity.col(j);
                total += shares[j] * rates[j] *
                         cost_.slope(pointAt(placed_.positions, i), pointAt(pointsOf(partners), j),
                                     pointAt(relative, 0), noiseOf(partners, i));
            }
        }
    }
    return departure.order < 1 ? total * infinity : total;
}

} // namespace wganscape
