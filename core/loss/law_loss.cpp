#include "core/loss/law_loss.h"

#include "core/loss/settling.h"
#include "core/support/job.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace wganscape {

LawLoss::LawLoss(const SharedProblem& problem)
    : problem_(problem), target_(problem->targetMap, problem->target, problem->metric),
      generated_(problem->generator, problem->latent, problem->metric) {
    if (problem->metric == Metric::Circle && problem->loss.name != "w1")
        throw InputError("on the circle only w1 takes a continuous law; give it samples = 256, say");
    target_.moveTo(Theta::Zero());
}

Pushforward& LawLoss::generated() {
    if (std::exchange(hasWandered_, false))
        generated_.moveTo(theta_);
    return generated_;
}

Sample LawLoss::at(const Theta& theta, const std::stop_token& stop) {
    throwIfStopped(stop);
    generated_.stop = target_.stop = stop;
    // Later calls are not this token's to cancel.
    const auto forget = [](LawLoss* loss) { loss->generated_.stop = loss->target_.stop = {}; };
    const std::unique_ptr<LawLoss, decltype(forget)> whileHere(this);
    theta_ = theta;
    hasWandered_ = true;
    sample_ = compare(generated());
    sample_.differentiable &= !generated_.hasCorner() && !atomsAreEventful();
    if (sample_.differentiable || !std::isfinite(sample_.value))
        return sample_;

    Theta speed = Theta::Zero();
    for (const Pushforward::Atom& atom : generated_.atoms())
        speed += atom.origin.mass * atom.velocity.cwiseAbs();
    for (const Pushforward::Piece& piece : generated_.pieces())
        speed += piece.mass *
                 generated_.run(piece.latentAt(std::midpoint(piece.first, piece.last))).byTheta.cwiseAbs();
    settle(sample_, [&](const Theta& v) { return slope(v); }, problem_->axes, speed, 1e-7, stop);
    return sample_;
}

bool LawLoss::atomsAreEventful() const {
    const auto& atoms = generated_.atoms();
    for (auto atom = atoms.begin(); atom != atoms.end(); ++atom) {
        const auto next = atom + 1;
        const auto met = std::ranges::lower_bound(target_.atoms(), atom->position() - atom->noise, {},
                                                  &Pushforward::Atom::position);
        const bool meetsTarget =
            met != target_.atoms().end() && met->position() <= atom->position() + atom->noise;
        const bool meetsNext = next != atoms.end() &&
                               next->position() - atom->position() <= atom->noise + next->noise &&
                               atom->feels(next->velocity - atom->velocity);
        if (atom->origin.mass > 1e-10 &&
            (atom->splits || meetsNext || (meetsTarget && atom->feels(atom->velocity))))
            return true;
    }
    return false;
}

double LawLoss::slope(const Theta& direction) {
    const double reach = direction.cwiseQuotient(problem_->span).norm();
    if (sample_.differentiable || reach == 0)
        return sample_.gradient.dot(direction);
    if (!std::isfinite(sample_.value))
        return notANumber;
    hasWandered_ = true;
    std::array<double, 3> slopes{};
    double step = 4e-6 / reach;
    for (double& nearby : slopes) {
        try {
            generated_.moveTo(theta_ + step * direction);
        } catch (const Undefined&) {
            return notANumber;
        }
        const Sample there = compare(generated_);
        const double rise = there.value - sample_.value;
        nearby = there.gradient.dot(direction);
        if (std::isinf(rise) ||
            std::abs(rise) > 1e3 * step * std::abs(nearby) + 1e-4 * std::abs(sample_.value) + 1e-9) // a jump
            return rise * infinity;
        step /= 2;
    }
    // Aitken's extrapolation is exact for an error that goes as any power of the step.
    const double last = slopes[2] - slopes[1];
    const double ratio = last / (slopes[1] - slopes[0]);
    if (ratio >= 1 && std::abs(last) > 1e-3 * std::abs(slopes[2]) &&
        std::abs(slopes[2]) > std::abs(slopes[1]))
        return slopes[2] * infinity;
    return ratio > 0 && ratio < 0.9 ? slopes[2] + last * ratio / (1 - ratio) : slopes[2];
}

} // namespace wganscape
