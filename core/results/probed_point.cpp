#include "core/results/probed_point.h"
#include "core/training/learner.h"

#include "core/laws/pushforward.h"
#include "core/transport/sorting.h"

#include <algorithm>

namespace wganscape {
namespace {

using Window = ProbedPoint::Window;

/// Room around the points, unless the last window holds them and is not much too large.
Window windowAround(Window extent, int axes, bool isToScale, const ProbedPoint* last) {
    // In sizes of the cloud. The margin is well above the least, so that points can move before it must.
    constexpr double widest = 2.2;
    constexpr double leastMargin = 0.03;
    const double usualMargin = isToScale ? 0.14 : 0.08;
    const int longer = axes == 2 && extent[1].width() > extent[0].width() ? 1 : 0;
    Window window = extent;
    bool lastFits = last != nullptr && last->isToScale == isToScale;
    for (int axis = 0; axis < axes; ++axis) {
        const double size = padded(extent[isToScale ? longer : axis], 0).width();
        lastFits = lastFits && last->window[axis].width() < widest * size &&
                   last->window[axis].low < extent[axis].low - leastMargin * size &&
                   last->window[axis].high > extent[axis].high + leastMargin * size;
        window[axis] = {extent[axis].low - usualMargin * size, extent[axis].high + usualMargin * size};
    }
    return lastFits ? last->window : window;
}

const Critic* criticToShow(const ProbedPoint& point) {
    const Frozen& frozen = point.probe.frozen;
    return (point.outlook.showsRawCritic && frozen.rawCritic ? frozen.rawCritic : frozen.critic).get();
}

std::vector<double> valuesOnLattice(const Critic& critic, const ProbedPoint& point) {
    const Eigen::VectorXd values = critic.anchoredAt(point.lattice(point.critic.xs, point.critic.ys));
    return {values.begin(), values.end()};
}

Range extentOf(const Points& points, int coordinate, std::optional<Range> start = std::nullopt) {
    const Eigen::VectorXd values = points.row(coordinate);
    return rangeOf({values.data(), values.data() + values.size()}, start);
}

/// One scale for both coordinates shows distances as they are, but makes a needle of a cloud whose
/// coordinates differ much in spread, as those in different units do. A few atoms, or a level line of them,
/// are geometry, and keep to scale. Only the data decides, so that the choice holds while θ moves.
bool suitsOneScale(const Atoms& data, const Window& extent) {
    constexpr int leastCloud = 10;
    constexpr double longestShape = 2;
    const auto isFlat = [](const Range& range) { return range.width() <= 1e-9 * range.magnitude(); };
    const double shape = extent[0].width() / extent[1].width();
    return data.size() < leastCloud || isFlat(extent[0]) || isFlat(extent[1]) ||
           std::max(shape, 1 / shape) <= longestShape;
}

void framePlane(ProbedPoint& point, const ProbedPoint* last) {
    const Atoms& target = point.problem->targetAtoms();
    const auto shown = point.coordinates();
    Window extent{extentOf(target.points(), shown[0]), extentOf(target.points(), shown[1])};
    point.isToScale = suitsOneScale(target, extent);
    for (int axis = 0; axis < 2; ++axis)
        extent[axis] = extentOf(point.probe.frozen.positions, shown[axis], extent[axis]);
    point.window = windowAround(extent, 2, point.isToScale, last);
}

void describePlane(ProbedPoint& point) {
    const Atoms& target = point.problem->targetAtoms();
    const Critic* critic = criticToShow(point);
    if (critic == nullptr)
        return;
    constexpr double termsPerFrame = 6e6; // of distances to the atoms: what a drag can afford
    // Axes of one scale widen a range to fit the panel, so there the critic covers more than the window, and
    // finely only within it.
    const int count =
        std::clamp(static_cast<int>(std::sqrt(termsPerFrame / target.size() / target.dimension())), 40, 160);
    const double reach = std::max(point.window[0].width(), point.window[1].width()) / 2;
    for (int axis = 0; axis < 2; ++axis) {
        std::vector<double>& steps = axis == 0 ? point.critic.xs : point.critic.ys;
        steps = evenSteps(point.isToScale ? Range{-1, 1} : point.window[axis], count);
        if (point.isToScale)
            for (double& t : steps)
                t = point.window[axis].middle() + reach * (1.5 * t + 3.5 * std::pow(t, 9));
    }
    point.critic.values = valuesOnLattice(*critic, point);
}

/// A measure on the line, with neighbouring atoms merged where they are too many to tell apart. Its CDF is
/// off by less than one part in 20,000.
Measure drawable(const Measure& measure, const std::stop_token& stop) {
    constexpr int most = 20'000;
    const auto* atoms = atomsIn(measure);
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

/// μ and Pθ at a point on the line.
class LineLaws {
public:
    LineLaws(const ProbedPoint& point, const std::stop_token& stop)
        : problem_(*point.problem), theta_(point.probe.at), target_(drawable(problem_.target, stop)),
          placed_(
              hasLatentLaw()
                  ? Measure()
                  : drawable(Atoms(point.probe.frozen.positions, problem_.latentAtoms().weights()), stop)) {}

    /// With the circle's metric they are wrapped onto one turn. They must not outlive this object.
    [[nodiscard]] std::array<Pushforward, 2> under(const Metric& metric) const {
        std::array laws{Pushforward(problem_.targetMap, target_, metric),
                        hasLatentLaw() ? Pushforward(problem_.generator, problem_.latent, metric)
                                       : Pushforward(identity_, placed_, metric)};
        laws[0].moveTo(Theta::Zero());
        laws[1].moveTo(theta_);
        return laws;
    }

private:
    [[nodiscard]] bool hasLatentLaw() const { return atomsIn(problem_.latent) == nullptr; }

    const Problem& problem_;
    Theta theta_;
    Measure target_;
    Measure placed_;
    GeneratorOnPlane identity_ = GeneratorOnPlane::identity(1);
};

void frameLine(ProbedPoint& point, const LineLaws& line, const ProbedPoint* last) {

    std::vector<double> ends;
    for (Pushforward& law : line.under(Metric::Euclidean)) {
        const bool isFew = law.pieces().empty() && static_cast<double>(law.atoms().size()) < 1 / tailLeftOut;
        const double tail = isFew ? 1e-12 : tailLeftOut; // of a few atoms, none is left out
        // A heavy tail would leave the bulk a needle.
        const Range bulk{law.quantile(0.02), law.quantile(0.98)};
        const double room = law.pieces().empty() || bulk.width() == 0 ? infinity : bulk.width() / 4;
        for (const double share : {tail, 1 - tail})
            ends.push_back(std::clamp(law.quantile(share), bulk.low - room, bulk.high + room));
    }
    point.window = windowAround({rangeOf(ends), {}}, 1, true, last);
}

void describeLine(ProbedPoint& point, const LineLaws& line) {
    const Problem& problem = *point.problem;
    const bool isCircle = problem.metric == Metric::Circle;
    std::array laws = line.under(problem.metric);
    const std::vector<double> steps = stepsOver(isCircle ? laws[0].turn() : point.window[0], laws);
    point.profiles = {profileOf(laws[0], problem.target, steps, isCircle),
                      profileOf(laws[1], problem.latent, steps, isCircle)};
    if (const Critic* critic = criticToShow(point)) {
        point.critic.xs = isCircle ? evenSteps({0, problem.metric.period}, 361) : steps;
        point.critic.values = valuesOnLattice(*critic, point);
    }
}

} // namespace

std::array<int, 2> DataOutlook::coordinatesIn(int dimension) const {
    const auto [first, second] = projection;
    return first != second && std::max(first, second) < dimension ? projection : std::array{0, 1};
}

Points ProbedPoint::lattice(const std::vector<double>& xs, const std::vector<double>& ys) const {
    if (problem->dimension() == 1)
        return Eigen::Map<const Points>(xs.data(), 1, std::ssize(xs));
    const Atoms& target = problem->targetAtoms();
    const auto shown = coordinates();
    Points points = (target.points() * target.masses()).replicate(1, std::ssize(xs) * std::ssize(ys));
    for (int k = 0; k < points.cols(); ++k) {
        points(shown[0], k) = xs[k % xs.size()];
        points(shown[1], k) = ys[k / xs.size()];
    }
    return points;
}

void ProbedPoint::addLearnedCritic(std::shared_ptr<const Critic> trained) {
    if (!trained || critic.values.empty())
        return;
    learned = {critic.xs, critic.ys, valuesOnLattice(*trained, *this)};
    isDiscriminator = dynamic_cast<const Discriminator*>(trained.get()) != nullptr;
    learnedCritic = std::move(trained);
}

ProbedPoint ProbedPoint::reframed(const Window& next) const {
    ProbedPoint point = *this;
    if (next == window)
        return point;
    point.window = next;
    problem->dimension() == 1 ? describeLine(point, LineLaws(point, {})) : describePlane(point);
    point.addLearnedCritic(learnedCritic);
    return point;
}

ProbedPoint probePoint(const SharedProblem& problem, Loss& loss, const Theta& theta,
                       const DataOutlook& outlook, const ProbedPoint* last, const std::stop_token& stop) {
    if (last != nullptr && last->problem->dimension() != problem->dimension())
        last = nullptr;
    ProbedPoint point{problem, {theta}, outlook};
    try {
        point.probe = probeAt(*problem, loss, theta, stop);
        if (const auto* latent = atomsIn(problem->latent);
            latent != nullptr && point.probe.frozen.positions.size() == 0)
            point.probe.frozen.positions = generate(problem->generator, theta, latent->points());
        if (problem->dimension() == 1) {
            const LineLaws line(point, stop);
            frameLine(point, line, last);
            describeLine(point, line);
        } else {
            framePlane(point, last);
            describePlane(point);
        }
    } catch (const Undefined& reason) {
        point.failure = reason.what();
    }
    return point;
}

std::optional<PointProducer::Inputs> PointProducer::inputsFrom(Reader& reader) {
    const Scene& scene = reader.scene();
    return Inputs{
        reader.model().problem, scene.theta(), {scene.view.projection, scene.view.shows(Layer::RawCritic)}};
}

ProbedPoint PointProducer::produce(const Inputs& inputs, const Work<Result>& work) {
    return probePoint(inputs.problem, loss_.of(inputs.problem), inputs.theta, inputs.outlook,
                      work.previous.get(), work.job.stop);
}

} // namespace wganscape
