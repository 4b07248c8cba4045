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

PairLoss::PairLoss(const SharedProblem& problem, Contact contact)
    : problem_(withFewAtoms(problem)), latent_(problem->latentAtoms()), target_(problem->targetAtoms()),
      cost_{problem->metric}, evaluator_(problem->generator),
      toTarget_(latent_.size(), target_.points(), cost_), contact_(contact),
      coordinates_{target_.points().transpose()} {}

PairLoss::Lengths PairLoss::row(Partners partners, int atom) {
    return (partners == Partners::Target ? toTarget_ : *toGenerated_).row(atom);
}

const Points& PairLoss::pointsOf(Partners partners) const {
    return partners == Partners::Target ? target_.points() : image_.positions;
}

Sample PairLoss::at(const Theta& theta, const std::stop_token& stop) {
    evaluator_.moveTo(theta);
    evaluator_.map(latent_.points(), image_);
    toTarget_.place(image_.positions);
    toGenerated_.emplace(image_.positions, image_.positions, cost_);
    coordinates_[1] = image_.positions.transpose();
    if (!constant_)
        constant_ = constantTerm(stop);
    prepare(stop);

    Sample sample{*constant_, Theta::Zero(), !image_.hasCorner, image_.branches};
    double magnitude = std::abs(*constant_);
    for (const Partners partners : {Partners::Target, Partners::Generated}) {
        double total = 0;
        for (int i = 0; i < latent_.size(); ++i) {
            throwIfStopped(stop);
            const Lengths lengths = row(partners, i);
            total += weigh(partners, i, lengths, rates_);
            if (partners == Partners::Generated)
                rates_ *= 2; // each pair has two moving ends
            addRow(partners, i, lengths, sample);
        }
        sample.value += total;
        magnitude += std::abs(total);
    }
    if (!std::isfinite(magnitude))
        throw Undefined("the distance overflows");
    if (std::abs(sample.value) <= roundoff * magnitude)
        sample.value = 0;
    if (contact_ == Contact::Corner) // a cloud that collapses to a point comes out the other way round
        sample.piece += static_cast<int>(image_.positions(0, 0) < image_.positions(0, latent_.size() - 1));

    if (!sample.differentiable) {
        const Theta speed(image_.velocityA.cwiseAbs().colwise().sum().dot(latent_.masses()),
                          image_.velocityB.cwiseAbs().colwise().sum().dot(latent_.masses()));
        const auto gradient =
            gradientIfLinear([&](const Theta& v) { return PairLoss::slope(v); }, problem_->axes, speed, 1e-8);
        sample.differentiable = gradient.has_value();
        sample.gradient = gradient.value_or(sample.gradient);
    }
    return sample;
}

void PairLoss::addRow(Partners partners, int atom, const Lengths& lengths, Sample& sample) {
    const bool isOwn = partners == Partners::Generated;
    const bool isEuclidean = cost_.metric == Metric::Euclidean;
    const auto movesAgainst = [&](int other) {
        const auto differs = [&](const Points& velocity) {
            return isOwn ? velocity.col(atom) != velocity.col(other) : !velocity.col(atom).isZero(0);
        };
        return differs(image_.velocityA) || differs(image_.velocityB);
    };
    const double noise = (isOwn ? 2 : 1) * image_.noise[atom];
    if (isEuclidean) {
        for (int j = 0; contact_ == Contact::Corner && j < lengths.size(); ++j)
            sample.differentiable &= lengths[j] > noise || !movesAgainst(j);
        return addEuclideanRow(partners, atom, lengths, sample);
    }
    for (int j = 0; j < lengths.size(); ++j) {
        if (isOwn && j == atom)
            continue;
        const Cost::Tangent tangent =
            cost_.tangent(pointAt(image_.positions, atom), pointAt(pointsOf(partners), j),
                          pointAt(image_.velocityA, atom), pointAt(image_.velocityB, atom), noise);
        sample.gradient += rates_[j] * tangent.gradient;
        sample.differentiable &= tangent.smooth || !(isOwn || movesAgainst(j));
        if (contact_ == Contact::Corner)
            sample.piece = sample.piece * 1'000'003 + tangent.side;
    }
}

void PairLoss::addEuclideanRow(Partners partners, int atom, const Lengths& lengths, Sample& sample) {
    const Eigen::ArrayXXd& others = coordinates_[static_cast<int>(partners)];
    const Eigen::ArrayXd reach = lengths.max(image_.noise[atom] + std::numeric_limits<double>::min());
    for (int k = 0; k < others.cols(); ++k) {
        const Eigen::ArrayXd cosines = (image_.positions(k, atom) - others.col(k)) / reach;
        sample.gradient +=
            (cosines * rates_).sum() * Theta(image_.velocityA(k, atom), image_.velocityB(k, atom));
        // Atoms pass through each other on a curve of θ, and not only at a point, when they share a line.
        if (contact_ == Contact::Corner)
            sample.piece = sample.piece * 1'000'003 + (cosines >= 1 - roundoff).count();
    }
}

double PairLoss::slope(const Theta& direction) {
    const Departure departure = evaluator_.depart(latent_.points(), direction);
    if (departure.velocity.hasNaN())
        return notANumber;
    double total = 0;
    Points relative;
    for (const Partners partners : {Partners::Target, Partners::Generated})
        for (int i = 0; i < latent_.size(); ++i) {
            const bool isOwn = partners == Partners::Generated;
            weigh(partners, i, row(partners, i), rates_);
            for (int j = 0; j < rates_.size(); ++j) {
                relative = departure.velocity.col(i);
                if (isOwn)
                    relative -= departure.velocity.col(j);
                total += rates_[j] * cost_.slope(pointAt(image_.positions, i), pointAt(pointsOf(partners), j),
                                                 pointAt(relative, 0), (isOwn ? 2 : 1) * image_.noise[i]);
            }
        }
    return departure.order < 1 ? total * infinity : total;
}

double KernelLoss::weigh(Partners partners, int atom, const Lengths& lengths, Eigen::ArrayXd& rates) {
    const double factor = (partners == Partners::Target ? 2 : -1) * latent_.masses()[atom];
    const double mean = meanOf(lengths, massesOf(partners), rates);
    rates *= factor * massesOf(partners).array();
    return factor * mean;
}

double KernelLoss::constantTerm(const std::stop_token& stop) {
    NodeTable table(target_.points(), target_.points(), cost_);
    Eigen::ArrayXd rates;
    double total = 0;
    for (int j = 0; j < target_.size(); ++j) {
        throwIfStopped(stop);
        total -= target_.masses()[j] * meanOf(table.row(j), target_.masses(), rates);
    }
    return total;
}

} // namespace wganscape
