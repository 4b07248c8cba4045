#include "core/loss/law_transport.h"

#include "core/loss/law_loss.h"
#include "core/support/analysis.h"
#include "core/transport/crossings.h"

#include <algorithm>
#include <bit>
#include <mutex>
#include <unordered_map>
#include <utility>

namespace wganscape {
namespace {

using Side = Pushforward::Side;

/// The mass below each generated atom, its own excluded. Atoms that coincide are stacked in their order.
std::vector<Tails> massBeside(Pushforward& law) {
    std::vector<Tails> beside;
    double stackedAt = notANumber;
    Tails next;
    for (const Pushforward::Atom& atom : law.atoms()) {
        if (std::exchange(stackedAt, atom.position()) != atom.position())
            next = law.at(atom.position(), Side::Below).tails;
        beside.push_back(next);
        next = {next.below + atom.origin.mass, next.above - atom.origin.mass};
    }
    return beside;
}

/// The monotone plan at θ0, as a map from each latent point to its place in the target.
class FrozenCoupling {
public:
    FrozenCoupling(const SharedProblem& problem, const Theta& theta)
        : problem_(problem), target_(problem->targetMap, problem->target),
          start_(problem->generator, problem->latent), moved_(problem->generator) {
        target_.moveTo(Theta::Zero());
        start_.moveTo(theta);
        beside_ = massBeside(start_);
    }

    double costAt(const Theta& theta) {
        const std::scoped_lock lock(mutex_);
        moved_.moveTo(theta);
        Quadrature<1> quadrature(1e-10);
        const auto travel = [&](double latent, double share) {
            const auto [entry, isNew] = destinations_.try_emplace(share);
            if (isNew)
                entry->second = target_.quantile(share);
            moved_.run({&latent, 1});
            return Quadrature<1>::Values(std::abs(moved_.output(0).value - entry->second));
        };
        for (const Pushforward::Piece& piece : start_.pieces()) {
            const auto integrand = [&](double t) -> Quadrature<1>::Values {
                const double latent = piece.latentAt(t);
                return piece.densityAt(t) * travel(latent, start_.at(start_.run(latent).value).tails.below);
            };
            quadrature.floor = roundoff * std::max(std::abs(piece.start), std::abs(piece.end));
            quadrature.add(integrand, piece.first, piece.last);
        }
        for (std::size_t k = 0; k < beside_.size(); ++k) {
            const Pushforward::Piece& piece = start_.atoms()[k].origin;
            const double below = beside_[k].below;
            const auto overPiece = [&](double t) -> Quadrature<1>::Values {
                return piece.densityAt(t) *
                       travel(piece.latentAt(t), below + piece.massBetween(piece.first, t));
            };
            if (piece.component != nullptr)
                quadrature.add(overPiece, piece.first, piece.last);
            else
                quadrature.add([&](double share) { return travel(piece.first, share); }, below,
                               below + piece.mass);
        }
        return quadrature.sum[0];
    }

private:
    SharedProblem problem_;
    Pushforward target_;
    Pushforward start_;
    Evaluator moved_;
    std::vector<Tails> beside_;
    std::unordered_map<double, double>
        destinations_; ///< by share: one θ after another asks for the same ones
    std::mutex mutex_;
};

class LawTransport : public LawLoss {
public:
    using LawLoss::LawLoss;

    Frozen freeze(const std::stop_token& /*stop*/) override {
        Pushforward& law = generated();
        const auto critic = std::make_shared<const LineCritic>(criticOf(compareCdfs(law, target_)));
        Frozen frozen{.critic = critic, .cornerOfGenerator = law.hasCorner()};
        if (const auto* atoms = std::get_if<Atoms>(&problem_->latent))
            frozen.positions = generate(problem_->generator, theta_, atoms->points());
        frozen.lower = [problem = problem_, critic,
                        onTarget = target_.mean(*critic).value](const Theta& theta) {
            Pushforward there(problem->generator, problem->latent);
            there.moveTo(theta);
            return onTarget - there.mean(*critic).value;
        };
        frozen.upper = [coupling = std::make_shared<FrozenCoupling>(problem_, theta_)](const Theta& theta) {
            return coupling->costAt(theta);
        };

        Theta gradient = -law.mean(*critic).gradient;
        for (const Pushforward::Atom& atom : law.atoms()) {
            const int slope = critic->slopeAbove(atom.position() + atom.noise);
            const bool onKnot =
                slope != critic->slopeAbove(std::nextafter(atom.position() - atom.noise, -infinity));
            const bool atCorner = atom.splits && atom.origin.component == nullptr;
            frozen.cornerOfGenerator |= atCorner;
            if (atCorner || (onKnot && (atom.splits || !atom.velocity.isZero(0))))
                frozen.cornerMass += atom.origin.mass;
            gradient -= slope * atom.origin.mass * atom.velocity;
        }
        for (int i = 0; i < frozen.positions.cols(); ++i)
            if (std::ranges::binary_search(critic->knots(), frozen.positions(0, i)) &&
                critic->slopeAbove(frozen.positions(0, i)) !=
                    critic->slopeAbove(std::nextafter(frozen.positions(0, i), -infinity)))
                frozen.cornerAtoms.push_back(i);
        if (frozen.cornerMass < 1e-12 && !frozen.cornerOfGenerator)
            frozen.criticGradient = gradient;
        return frozen;
    }

private:
    Sample compare(Pushforward& law) override {
        const std::vector<Stretch> stretches = compareCdfs(law, target_);
        const LineCritic critic = criticOf(stretches);
        const Pushforward::Mean mean = law.mean(critic);
        Sample sample{std::max(0.0, target_.mean(critic).value - mean.value), -mean.gradient, true,
                      law.shape()};
        if (!std::isfinite(mean.value))
            throw Undefined("the distance overflows");

        double shared = 0;
        for (const Stretch& stretch : stretches)
            shared += stretch.mass;
        sample.differentiable = shared < 1e-10 && sample.gradient.allFinite();

        // A kink needs a positive mass to change direction at once, which then shows at some piece.
        for (const Pushforward::Piece& piece : law.pieces())
            if (piece.mass > 1e-9)
                for (const double along : {0.17, 0.83})
                    sample.piece +=
                        scramble(std::bit_cast<std::uint64_t>(piece.component->centre[0] + along) +
                                 (piece.first < 0 ? 7 : 0) +
                                 critic.slopeAbove(std::lerp(piece.start, piece.end, along)));

        // An atom that moves right adds the area of the gap before it and takes away that of the gap after
        // it.
        const std::vector<Tails> beside = massBeside(law);
        for (std::size_t k = 0; k < beside.size(); ++k) {
            const Pushforward::Atom& atom = law.atoms()[k];
            const double before = excessOf(beside[k], target_.at(atom.position()).tails);
            sample.gradient += (std::abs(before) - std::abs(before + atom.origin.mass)) * atom.velocity;
            const auto rank =
                std::ranges::lower_bound(target_.atoms(), atom.position(), {}, &Pushforward::Atom::position);
            sample.piece = scramble(
                sample.piece +
                std::bit_cast<std::uint64_t>(atom.origin.component != nullptr ? 0 : atom.origin.first) +
                (rank - target_.atoms().begin()));
        }
        return sample;
    }
};

} // namespace

std::unique_ptr<Loss> makeLawTransport(const SharedProblem& problem) {
    return std::make_unique<LawTransport>(problem);
}

} // namespace wganscape
