#include "core/loss/pair_loss.h"

#include "core/loss/linearity.h"
#include "core/loss/other_losses.h"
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
      cost_{problem->metric}, evaluator_(problem->generator),
      toTarget_(latent_.size(), target_.points(), cost_),
      masses_{padded(target_.masses()), padded(latent_.masses())} {}

PairLoss::Weights PairLoss::weightsOf(Partners partners, int atom) {
    return {(partners == Partners::Target ? 2 : -1) * latent_.masses()[atom],
            masses_[static_cast<int>(partners)].data()};
}

PairSums PairLoss::sum(const NodeTable& table, const PairRow& row) const {
    PairSums sums = sumLengths(table.layout(), row);
    if (table.costExponent() != 0)
        sums.value = std::ldexp(sums.value, -table.costExponent());
    return sums;
}

Eigen::ArrayXd PairLoss::ratesAt(const Eigen::ArrayXd& lengths) const {
    return Eigen::ArrayXd::Ones(lengths.size());
}

const Points& PairLoss::pointsOf(Partners partners) const {
    return partners == Partners::Target ? target_.points() : image_.positions;
}

double PairLoss::noiseOf(Partners partners, int atom) const {
    return (partners == Partners::Target ? 1 : 2) * image_.noise[atom];
}

Sample PairLoss::at(const Theta& theta, const std::stop_token& stop) {
    evaluator_.moveTo(theta);
    evaluator_.map(latent_.points(), image_);
    toTarget_.place(image_.positions);
    toGenerated_.emplace(image_.positions, image_.positions, cost_);
    const std::optional<double> ownValue = prepare(stop);

    Sample sample{0, Theta::Zero(), !image_.hasCorner, image_.branches};
    const bool moves = !image_.velocityA.isZero(0) || !image_.velocityB.isZero(0);
    Eigen::Array3d terms = Eigen::Array3d::Zero();
    if (moves || !ownValue) {
        terms[0] = addRows(Partners::Target, moves, sample, stop);
        terms[1] = moves ? addRows(Partners::Generated, moves, sample, stop)
                         : -sumWithin(*toGenerated_, masses_[1], stop);
    }
    if (!ownValue && !withinTarget_)
        withinTarget_ = sumWithin(NodeTable(target_.points(), target_.points(), cost_), masses_[0], stop);
    terms[2] = -withinTarget_.value_or(0);
    magnitude_ = terms.abs().sum();
    sample.value = ownValue.value_or(std::abs(terms.sum()) <= roundoff * magnitude_ ? 0 : terms.sum());
    if (!std::isfinite(magnitude_ + sample.value))
        throw Undefined("the distance overflows");

    if (!sample.differentiable) {
        const Theta speed(image_.velocityA.cwiseAbs().colwise().sum().dot(latent_.masses()),
                          image_.velocityB.cwiseAbs().colwise().sum().dot(latent_.masses()));
        const auto gradient =
            gradientIfLinear([&](const Theta& v) { return slopeOf(v, stop); }, problem_->axes, speed, 1e-8);
        sample.differentiable = gradient.has_value();
        sample.gradient = gradient.value_or(sample.gradient);
    }
    return sample;
}

double PairLoss::addRows(Partners partners, bool moves, Sample& sample, const std::stop_token& stop) {
    const bool isOwn = partners == Partners::Generated;
    const NodeTable& table = tableOf(partners);
    const double unit = std::ldexp(1.0, table.costExponent());
    double total = 0;
    for (int i = 0; i < latent_.size(); ++i) {
        throwIfStopped(stop);
        const auto [factor, shares] = weightsOf(partners, i);
        const PairSums sums =
            sum(table, {i, table.layout().targets(), shares, moves ? image_.velocityA.col(i).data() : nullptr,
                        image_.velocityB.col(i).data(), unit * noiseOf(partners, i)});
        total += factor * sums.value;
        sample.gradient += (isOwn ? 2 : 1) * factor * sums.gradient; // each own pair has two moving ends
        sample.piece = sample.piece * 1'000'003 + sums.sides;
        if (sample.differentiable && sums.corners > (isOwn ? 1 : 0))
            sample.differentiable = isSmooth(partners, i);
    }
    if (isOwn && hasCorners()) // a cloud that collapses to a point comes out the other way round
        sample.piece += static_cast<int>(image_.positions(0, 0) < image_.positions(0, latent_.size() - 1));
    return total;
}

/// E g between two draws of one measure, from each pair once.
double PairLoss::sumWithin(const NodeTable& table, const Eigen::ArrayXd& masses,
                           const std::stop_token& stop) const {
    double total = 0;
    for (int i = 1; i < table.layout().sources; ++i) {
        throwIfStopped(stop);
        total += 2 * masses[i] * sum(table, {i, i, masses.data()}).value;
    }
    return total;
}

/// Whether the pairs of a row that are at a corner of the metric all stay there.
bool PairLoss::isSmooth(Partners partners, int atom) const {
    const Points& others = pointsOf(partners);
    const double noise = noiseOf(partners, atom);
    Points relative(others.rows(), 2);
    for (int j = 0; j < others.cols(); ++j) {
        relative << image_.velocityA.col(atom), image_.velocityB.col(atom);
        if (partners == Partners::Generated) {
            relative.col(0) -= image_.velocityA.col(j);
            relative.col(1) -= image_.velocityB.col(j);
        }
        if (!relative.isZero(0) && !cost_
                                        .tangent(pointAt(image_.positions, atom), pointAt(others, j),
                                                 pointAt(relative, 0), pointAt(relative, 1), noise)
                                        .smooth)
            return false;
    }
    return true;
}

double PairLoss::slope(const Theta& direction) {
    return slopeOf(direction, {});
}

double PairLoss::slopeOf(const Theta& direction, const std::stop_token& stop) {
    const Departure departure = evaluator_.depart(latent_.points(), direction);
    if (departure.velocity.hasNaN())
        return notANumber;
    double total = 0;
    Points relative;
    for (const Partners partners : {Partners::Target, Partners::Generated})
        for (int i = 0; i < latent_.size(); ++i) {
            throwIfStopped(stop);
            const auto [factor, shares] = weightsOf(partners, i);
            const Eigen::ArrayXd rates = factor * ratesAt(tableOf(partners).row(i));
            relative = departure.velocity.col(i);
            for (int j = 0; j < rates.size(); ++j) {
                if (partners == Partners::Generated)
                    relative = departure.velocity.col(i) - departure.velocity.col(j);
                total += shares[j] * rates[j] *
                         cost_.slope(pointAt(image_.positions, i), pointAt(pointsOf(partners), j),
                                     pointAt(relative, 0), noiseOf(partners, i));
            }
        }
    return departure.order < 1 ? total * infinity : total;
}

} // namespace wganscape
