#include "core/transport/pushforward.h"
#include "core/transport/sorting.h"
#include "ui/views/snapshot.h"

namespace wganscape {
namespace {

/// Room around the points, unless the last window holds them and is not much too large.
std::array<Range, 2> windowAround(std::array<Range, 2> extent, int axes, const Spot* last) {
    const double size = std::max(padded(extent[0], 0).width(), axes == 2 ? extent[1].width() : 0);
    bool lastFits = last != nullptr &&
                    std::max(last->window[0].width(), axes == 2 ? last->window[1].width() : 0) < 2.2 * size;
    for (int axis = 0; axis < axes; ++axis) {
        lastFits = lastFits && last->window[axis].low < extent[axis].low - 0.03 * size &&
                   last->window[axis].high > extent[axis].high + 0.03 * size;
        extent[axis] = {extent[axis].low - 0.14 * size, extent[axis].high + 0.14 * size};
    }
    return lastFits ? last->window : extent;
}

const Critic* criticToShow(const Scene& scene, const Frozen& frozen) {
    return (scene.view.shows(Layer::RawCritic) && frozen.rawCritic ? frozen.rawCritic : frozen.critic).get();
}

void describePlane(const Scene& scene, Spot& spot, const Spot* last) {
    const Atoms& target = spot.problem->targetAtoms();
    const auto shown = shownCoordinates(scene, target.dimension());
    std::array<Range, 2> extent;
    for (int axis = 0; axis < 2; ++axis) {
        const Eigen::VectorXd data = target.points().row(shown[axis]);
        const Eigen::VectorXd generated = spot.probe.frozen.positions.row(shown[axis]);
        extent[axis] = rangeOf({data.data(), data.data() + data.size()},
                               rangeOf({generated.data(), generated.data() + generated.size()}));
    }
    spot.window = windowAround(extent, 2, last);
    const Critic* critic = criticToShow(scene, spot.probe.frozen);
    if (critic == nullptr)
        return;
    // The axes widen one range to fit the panel, so the critic covers more than the window, and finely only
    // within it.
    const int count =
        std::clamp(static_cast<int>(std::sqrt(6e6 / target.size() / target.dimension())), 40, 160);
    const double reach = std::max(spot.window[0].width(), spot.window[1].width()) / 2;
    for (int axis = 0; axis < 2; ++axis) {
        std::vector<double>& steps = axis == 0 ? spot.critic.xs : spot.critic.ys;
        for (const double t : evenSteps({-1, 1}, count))
            steps.push_back(spot.window[axis].middle() + reach * (1.5 * t + 3.5 * std::pow(t, 9)));
    }
    const Eigen::VectorXd values =
        critic->anchoredAt(planeThroughData(scene, *spot.problem, spot.critic.xs, spot.critic.ys));
    spot.critic.values.assign(values.begin(), values.end());
}

/// A measure on the line, with neighbouring atoms merged where they are too many to tell apart. Its CDF is
/// off by less than one part in 20,000.
Measure drawable(const Measure& measure, const std::stop_token& stop) {
    constexpr int most = 20'000;
    const auto* atoms = std::get_if<Atoms>(&measure);
    if (atoms == nullptr || atoms->size() <= most)
        return measure;
    std::vector<double> places;
    std::vector<double> masses;
    SortedOrder order;
    order.update({atoms->points().data(), atoms->points().data() + atoms->size()});
    throwIfStopped(stop);
    for (const int i : order.indices()) {
        if (masses.empty() || masses.back() + atoms->masses()[i] > 1.0 / most) {
            places.push_back(atoms->points()(0, i));
            masses.push_back(0);
        }
        masses.back() += atoms->masses()[i];
    }
    return Atoms(Eigen::Map<Points>(places.data(), 1, std::ssize(places)),
                 Eigen::Map<Eigen::VectorXd>(masses.data(), std::ssize(masses)));
}

void describeLine(const Scene& scene, Spot& spot, const Spot* last, const std::stop_token& stop) {
    const Problem& problem = *spot.problem;
    const bool isLaw = std::holds_alternative<Law>(problem.latent);
    const Measure target = drawable(problem.target, stop);
    const Measure placed =
        isLaw ? Measure()
              : drawable(Atoms(spot.probe.frozen.positions, problem.latentAtoms().weights()), stop);
    const Generator identity = Generator::identity(1);
    std::array laws{Pushforward(problem.targetMap, target),
                    isLaw ? Pushforward(problem.generator, problem.latent) : Pushforward(identity, placed)};
    laws[0].moveTo(Theta::Zero());
    laws[1].moveTo(spot.probe.at);
    const Range extent = rangeOf(std::array{laws[0].quantile(0.002), laws[0].quantile(0.998),
                                            laws[1].quantile(0.002), laws[1].quantile(0.998)});
    const bool isCircle = problem.metric == Metric::Circle;
    spot.window = windowAround({extent, {}}, 1, last);

    std::vector<double> steps = evenSteps(spot.window[0], 400);
    for (const Pushforward& law : laws)
        for (const Pushforward::Atom& atom : law.atoms())
            if (law.atoms().size() <= 1000)
                steps.push_back(atom.position());
    std::ranges::sort(steps);
    for (int side = 0; side < 2; ++side) {
        Spot::Profile& profile = spot.profiles[side];
        for (const double x : steps) {
            const Pushforward::Local local = laws[side].at(x);
            profile.cdf << QPointF(x, laws[side].at(x, Pushforward::Side::Below).tails.below)
                        << QPointF(x, local.tails.below);
            if (!laws[side].pieces().empty())
                profile.density << QPointF(x, std::min(local.density, 1e30));
        }
        const double together = extent.width() / 2000;
        for (const Pushforward::Atom& atom : laws[side].atoms()) {
            if (profile.atoms.isEmpty() || atom.position() - profile.atoms.back().x() > together)
                profile.atoms << QPointF(atom.position(), 0);
            profile.atoms.back().ry() += atom.origin.mass;
        }
    }
    if (const Critic* critic = criticToShow(scene, spot.probe.frozen)) {
        spot.critic.xs = isCircle ? evenSteps({0, twoPi}, 361) : steps;
        const Eigen::VectorXd values =
            critic->anchoredAt(planeThroughData(scene, problem, spot.critic.xs, {0}));
        spot.critic.values.assign(values.begin(), values.end());
    }
}

} // namespace

std::array<int, 2> shownCoordinates(const Scene& scene, int dimension) {
    const auto [first, second] = scene.view.projection;
    return first != second && std::max(first, second) < dimension ? scene.view.projection : std::array{0, 1};
}

Points planeThroughData(const Scene& scene, const Problem& problem, const std::vector<double>& xs,
                        const std::vector<double>& ys) {
    if (problem.dimension() == 1)
        return Eigen::Map<const Points>(xs.data(), 1, std::ssize(xs));
    const Atoms& target = problem.targetAtoms();
    const auto shown = shownCoordinates(scene, target.dimension());
    Points points = (target.points() * target.masses()).replicate(1, std::ssize(xs) * std::ssize(ys));
    for (int k = 0; k < points.cols(); ++k) {
        points(shown[0], k) = xs[k % xs.size()];
        points(shown[1], k) = ys[k / xs.size()];
    }
    return points;
}

void addLearnedCritic(const Scene& scene, Spot& spot, std::shared_ptr<const Critic> critic) {
    if (!critic || spot.critic.values.empty())
        return;
    spot.learned = spot.critic;
    const Eigen::VectorXd values =
        critic->anchoredAt(planeThroughData(scene, *spot.problem, spot.critic.xs, spot.critic.ys));
    spot.learned.values.assign(values.begin(), values.end());
    spot.learnedCritic = std::move(critic);
}

Spot computeSpot(const Scene& scene, const SharedProblem& problem, Loss& loss, const Spot* last,
                 const std::stop_token& stop) {
    Spot spot{problem, {scene.theta()}};
    try {
        spot.probe = probeAt(*problem, loss, scene.theta(), stop);
        if (const auto* latent = std::get_if<Atoms>(&problem->latent);
            latent != nullptr && spot.probe.frozen.positions.size() == 0)
            spot.probe.frozen.positions = generate(problem->generator, spot.probe.at, latent->points());
        problem->dimension() == 1 ? describeLine(scene, spot, last, stop) : describePlane(scene, spot, last);
    } catch (const Undefined& reason) {
        spot.failure = reason.what();
    }
    return spot;
}

} // namespace wganscape
