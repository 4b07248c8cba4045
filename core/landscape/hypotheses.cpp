#include "core/landscape/hypotheses.h"

#include "core/laws/pushforward.h"
#include "core/support/unreachable.h"

#include <fmt/format.h>

#include <algorithm>

namespace wganscape {
namespace {

/// Whether the law that `generator` makes of `measure` lies on a bounded set.
bool isBounded(const GeneratorOnPlane& generator, const Measure& measure, const Theta& theta) {
    const auto ofLaw = [&](const Law&) {
        Pushforward law(generator, measure);
        law.moveTo(theta);
        return std::isfinite(law.support().magnitude());
    };
    return visitMeasure(measure, [](const Atoms&) { return true; }, ofLaw);
}

const char* whyBounded(ProblemKind kind) {
    switch (kind) {
    case ProblemKind::Atoms: return "Both are finite sets of atoms.";
    case ProblemKind::LawOnLine:
    case ProblemKind::Series: return "Both laws lie on bounded intervals.";
    }
    unreachable();
}

std::string whyNoEnvelope(ProblemKind kind, const BallBounds& bounds) {
    if (!bounds.diverges)
        return fmt::format(
            "Within {:.3g} of θ₀ some step of the generator may be undefined or have an unbounded "
            "derivative, so no finite K was found.",
            bounds.radius);
    switch (kind) {
    case ProblemKind::Atoms:
    case ProblemKind::LawOnLine:
        return fmt::format(
            "Within {:.3g} of θ₀, K(z) grows so fast in a tail of the latent law that ∫K dρ does "
            "not converge.",
            bounds.radius);
    case ProblemKind::Series:
        return "Each class has a finite K(z), but infinitely many move near θ₀ and ∫K dρ diverges.";
    }
    unreachable();
}

const char* whyOneSided(ProblemKind kind) {
    switch (kind) {
    case ProblemKind::Atoms:
    case ProblemKind::LawOnLine: return "θ₀ is on the edge of where the formula is defined.";
    case ProblemKind::Series: return "On one side of θ₀ the difference quotient has no limit.";
    }
    unreachable();
}

Hypothesis compactness(const Problem& problem, const Theta& theta) {
    Hypothesis result{"compact", "The laws have compact support", true};
    if (problem.metric == Metric::Circle) {
        result.reason = "The circle is compact.";
        return result;
    }
    const bool isTargetBounded = isBounded(problem.targetMap, problem.target, Theta::Zero());
    const bool isGeneratedBounded = isBounded(problem.generator, problem.latent, theta);
    result.holds = isTargetBounded && isGeneratedBounded;
    if (result.holds)
        result.reason = whyBounded(problem.kind());
    else
        result.reason = fmt::format("{} finite, so W1 and the conclusions extend to {}.",
                                    isTargetBounded      ? "The generated law is unbounded. Its mean is"
                                    : isGeneratedBounded ? "The data's law is unbounded. Its mean is"
                                                         : "Both laws are unbounded. Their means are",
                                    isTargetBounded || isGeneratedBounded ? "it" : "them");
    return result;
}

Hypothesis continuity(const BallBounds& bounds) {
    const bool holds = bounds.continuity < infinity;
    return {"continuous", "The generator is continuous in θ", holds,
            holds
                ? fmt::format("Within {:.3g} of θ₀, V changes by at most ∫S dρ = {:.4g}.", bounds.radius,
                              bounds.continuity)
                : fmt::format("Within {:.3g} of θ₀ the generator may be undefined, or ∫S dρ infinite. Try a "
                              "smaller radius.",
                              bounds.radius)};
}

Hypothesis envelope(const Problem& problem, const BallBounds& bounds) {
    const bool holds = bounds.lipschitz < infinity;
    return {"envelope", "The generator has an integrable Lipschitz envelope K(z)", holds,
            holds ? fmt::format("Within {:.3g} of θ₀, no slope of V exceeds ∫K dρ = {:.4g}{}.", bounds.radius,
                                bounds.lipschitz, bounds.isTight ? "" : " (a loose bound)")
                  : whyNoEnvelope(problem.kind(), bounds)};
}

Hypothesis smoothness(const Problem& problem, const Probe& probe) {
    Hypothesis result{"differentiable", "V is differentiable at θ₀", probe.sample.differentiable,
                      "Its one-sided slopes are linear in the direction."};
    result.isKnown = probe.sample.whyNoSlopes == nullptr;
    if (!result.isKnown)
        result.reason = std::string("It cannot be told, as ") + probe.sample.whyNoSlopes + ".";
    if (result.holds || probe.sides.empty())
        return result;
    const double ahead = probe.sides[0].slope;
    const double back = probe.sides[1].slope;
    if (std::isnan(ahead + back) && !std::isinf(ahead))
        result.reason = whyOneSided(problem.kind());
    else
        result.reason =
            fmt::format("Leaving θ₀ one way the slope is {:.4g}, and the opposite way {:.4g}: V bends {}.",
                        ahead, back, ahead + back < 0 ? "down" : "up");
    return result;
}

Hypothesis criticSmoothness(const Probe& probe) {
    const Frozen& frozen = probe.frozen;
    Hypothesis result{"critic_differentiable", "f(G(z)) is differentiable in θ for almost all z",
                      frozen.criticGradient.has_value(), "No generated mass sits on a corner of the critic."};
    if (result.holds)
        return result;
    if (probe.sample.whyNoSlopes != nullptr) {
        result.isKnown = false;
        result.reason = "It cannot be told without the slopes of V.";
        return result;
    }
    const std::size_t atoms = frozen.cornerAtoms.size();
    const std::string who =
        atoms == 0   ? "A positive mass sits"
        : atoms == 1 ? fmt::format("One atom, {:.3g}% of the mass, sits", 100 * frozen.cornerMass)
                     : fmt::format("{} atoms, {:.3g}% of the mass, sit", atoms, 100 * frozen.cornerMass);
    result.reason =
        who + (frozen.cornerOfGenerator
                   ? " on a corner of the generator."
                   : " on a corner of the critic, as an atom does when it is split between targets, torn "
                     "between plans or on its own target.");
    return result;
}

} // namespace

std::vector<Hypothesis> judgeHypotheses(const Problem& problem, const Probe& probe,
                                        const BallBounds& bounds) {
    return {compactness(problem, probe.at), continuity(bounds), envelope(problem, bounds),
            criticSmoothness(probe), smoothness(problem, probe)};
}

} // namespace wganscape
