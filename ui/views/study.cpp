#include "core/generator/evaluator.h"
#include "ui/views/snapshot.h"

#include <QtMath>

namespace wganscape {
namespace {

/// Steps across the window, with θ0 among them.
std::vector<double> stepsAcross(const Grid& grid, const Theta& origin, const Theta& direction, int count) {
    Range reach{-infinity, infinity};
    for (int axis = 0; axis < grid.axes(); ++axis)
        if (direction[axis] != 0) {
            const double first =
                (std::min(grid.range[axis].low, origin[axis]) - origin[axis]) / direction[axis];
            const double last =
                (std::max(grid.range[axis].high, origin[axis]) - origin[axis]) / direction[axis];
            reach = {std::max(reach.low, std::min(first, last)), std::min(reach.high, std::max(first, last))};
        }
    std::vector<double> steps = evenSteps(reach, count);
    steps.insert(std::ranges::lower_bound(steps, 0.0), 0.0);
    return steps;
}

/// Fewer points where each takes long.
int stepCount(const Problem& problem) {
    if (problem.isContinuous())
        return 161;
    const double atoms = problem.latentAtoms().size() + problem.targetAtoms().size();
    return atoms < 200 ? 401 : atoms < 700 ? 129 : 49;
}

std::vector<double> onDisc(const std::vector<Theta>& disc,
                           const std::function<double(const Theta&)>& function, const std::stop_token& stop) {
    std::vector<double> values;
    for (std::size_t k = 0; function && k < disc.size(); ++k) {
        throwIfStopped(stop);
        values.push_back(Slice{.origin = disc[k], .steps = {0}}.tabulate(function)[0]);
    }
    return values;
}

/// What V does within the ball, for comparison with the bounds.
void observeBall(Study& study, Loss& loss, const std::stop_token& stop) {
    const Probe& probe = study.spot->probe;
    const double radius = study.bounds->radius;
    study.steepestInBall = std::fmax(std::abs(study.slopes[0]), std::abs(study.slopes[1]));
    const auto observe = [&](double step, double value) {
        study.changeInBall = std::fmax(study.changeInBall, std::abs(value - probe.sample.value));
        study.steepestInBall = std::fmax(study.steepestInBall, std::abs((value - probe.sample.value) / step));
    };
    for (const double end : {-radius, radius})
        observe(end, loss.sample(study.slice.thetaAt(end), stop).value);
    for (std::size_t k = 0; k < study.slice.steps.size(); ++k)
        if (const double step = study.slice.steps[k];
            std::abs(step) <= radius && std::abs(step) > 1e-6 * radius)
            observe(step, study.slice.value[k]);
}

/// Q(z): how far f(G(z)) is from its tangent at θ0 after a step of the radius, over that step.
Eigen::VectorXd remaindersAt(const Study& study, const Points& latent) {
    const Problem& problem = *study.spot->problem;
    const auto scoreAt = [&](double step) {
        return study.spot->probe.frozen.critic->at(
            generate(problem.generator, study.slice.thetaAt(step), latent));
    };
    const Eigen::VectorXd start = scoreAt(0);
    const double radius = study.bounds->radius;
    const double tiny = 1e-8 * problem.span.norm();
    return ((scoreAt(radius) - start) / radius - (scoreAt(tiny) - start) / tiny).cwiseAbs();
}

void addRemainders(Study& study) {
    const Measure& latent = study.spot->problem->latent;
    const auto* law = std::get_if<Law>(&latent);
    const Atoms atoms = law != nullptr ? law->sample(1 << 16, 0) : std::get<Atoms>(latent);
    Points drawn = law != nullptr ? Points(1, study.bounds->entries.size()) : atoms.points();
    for (int i = 0; law != nullptr && i < drawn.cols(); ++i)
        drawn(0, i) = study.bounds->entries[i].latent;
    try {
        study.meanRemainder = remaindersAt(study, atoms.points()).dot(atoms.masses());
        std::ranges::copy(remaindersAt(study, drawn), std::back_inserter(study.remainders));
    } catch (const Undefined&) {
        study.remainders.clear();
    }
}

} // namespace

Theta sliceDirection(const Scene& scene) {
    const double angle = scene.axes.size() == 1 ? 0 : qDegreesToRadians(scene.view.sliceAngle);
    const Theta onMap = Theta(std::cos(angle), std::sin(angle)).unaryExpr([](double x) {
        return std::abs(x) < 1e-12 ? 0 : x;
    });
    return onMap.cwiseProduct(scene.grid().span()).stableNormalized();
}

Study studySlice(const Scene& scene, std::shared_ptr<const Spot> spot, Loss& loss,
                 const std::stop_token& stop) {
    Study study{std::move(spot)};
    const Probe& probe = study.spot->probe;
    const Theta direction = sliceDirection(scene);
    study.slice =
        sliceAlong(loss, probe, direction,
                   stepsAcross(scene.grid(), probe.at, direction, stepCount(*study.spot->problem)), stop);
    study.jumps = jumpsAlong(*study.spot->problem, loss, probe.at, direction, study.slice.steps, stop);
    if (!std::isnan(loss.sample(probe.at, stop).value))
        study.slopes = {loss.slope(direction), loss.slope(-direction)};
    return study;
}

Study computeStudy(const Scene& scene, std::shared_ptr<const Spot> spot, Loss& loss,
                   const std::stop_token& stop) {
    Study study = studySlice(scene, std::move(spot), loss, stop);
    const Problem& problem = *study.spot->problem;
    const Probe& probe = study.spot->probe;
    const Grid grid = scene.grid();
    for (const auto& pin : scene.view.pins)
        if (!std::isnan(loss.sample(Theta(pin.data()), stop).value))
            study.pinned.push_back(study.slice.tabulate(loss.freeze(stop).lower));
    if (!study.spot->failure.empty())
        return study;

    if (scene.loss.name == "w1") {
        study.bounds =
            ballBounds(problem, probe.at, scene.view.radius.value_or(defaultRadius(problem)), stop);
        study.hypotheses = judgeHypotheses(problem, probe, *study.bounds);
        observeBall(study, loss, stop);
        if (scene.view.shows(Layer::Remainder) && probe.frozen.critic && !problem.series)
            addRemainders(study);
    }
    for (int ring = 0; ring <= Study::rings && grid.axes() == 2; ++ring)
        for (int spoke = 0; spoke < Study::spokes; ++spoke) {
            const Theta way(std::cos(twoPi * spoke / Study::spokes), std::sin(twoPi * spoke / Study::spokes));
            const Theta at = probe.at + 0.28 * ring / Study::rings * way.cwiseProduct(grid.span());
            study.disc.emplace_back(at.cwiseMax(grid.low()).cwiseMin(grid.high()));
        }
    if (scene.view.shows(Layer::Lower))
        study.lowerOnDisc = onDisc(study.disc, probe.frozen.lower, stop);
    if (scene.view.shows(Layer::Upper))
        study.upperOnDisc = onDisc(study.disc, probe.frozen.upper, stop);
    return study;
}

} // namespace wganscape
