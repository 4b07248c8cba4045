#include "core/landscape/ball_bounds.h"

#include "core/landscape/bounds/ball_search.h"
#include "core/measure/latent_line.h"
#include "core/support/analysis.h"
#include "core/support/error.h"
#include "core/support/job.h"

#include <cassert>
#include <functional>

#include <utility>

namespace wganscape {
namespace {

/// Bounds the slices of one component of a continuous latent law.
class SliceBounds {
public:
    /// An enclosure over a slice bounds its integral. Where K(z) is exact, its mean is taken instead.
    SliceBounds(BallSearch& search, const LatentLine& line) : search_(search), line_(line) {}

    void addAll(const std::function<void(const BallBounds::Entry&)>& add) {
        constexpr int slicesPerStretch = 32;
        const Range core = line_.core();
        std::vector<double> knots{core.low};
        for (const double knot : line_.mesh())
            if (const double from = knots.back(); knot > from && knot <= core.high)
                for (int k = 1; k <= slicesPerStretch; ++k)
                    knots.push_back(std::lerp(from, knot, k / double{slicesPerStretch}));
        std::vector<BallBounds::Entry> entries(1);
        for (std::size_t k = 2; k + 1 < knots.size(); ++k)
            entries.push_back(over(knots[k - 1], knots[k]));
        entries.front() = outermost(knots[1], knots.front());
        entries.push_back(outermost(knots[knots.size() - 2], knots.back()));
        std::ranges::for_each(entries, add);
    }

private:
    /// A tail is followed until a step adds less than this share. If it never does, the integral diverges.
    static constexpr double negligibleShare = 1e-10;

    BallBounds::Entry over(double from, double to) {
        const auto [low, high] = std::minmax(from, to);
        const Range latent{line_.latentAt(low), line_.latentAt(high)};
        const double mass = line_.massBetween(low, high);
        const BallBounds::Entry entry =
            search_.isAffine() ? meanOver(low, high, mass) : search_.bound({latent}, mass);
        totals_ += Eigen::Array2d(entry.envelope, entry.reach) * mass;
        return entry;
    }

    BallBounds::Entry meanOver(double low, double high, double mass) {
        const auto integrand = [&](double t) -> Eigen::Array2d {
            const BallBounds::Entry entry = search_.bound({{line_.latentAt(t), line_.latentAt(t)}}, 0);
            return line_.densityAt(t) / mass * Eigen::Array2d(entry.envelope, entry.reach);
        };
        constexpr double finiteFloor = 1e300; // the mass may be next to nothing
        Quadrature<2> quadrature(negligibleShare);
        quadrature.floor = (negligibleShare * totals_ / mass).min(finiteFloor);
        Eigen::Array2d mean = quadrature.add(integrand, low, high);
        // Quadrature falls short by more than this share only at a pole that has no integral.
        constexpr double mostShortfall = 1e-6;
        mean = (quadrature.shortfall <= mostShortfall * mean).select(mean + quadrature.shortfall, infinity);
        return {line_.latentAt(std::midpoint(low, high)), mass, mean[0], mean[1]};
    }

    /// The slice from `inner` to the `end` of the core, with all that lies beyond. It goes out along a normal
    /// law's tail, or ever nearer to a uniform law's end, where the formula may have a pole.
    BallBounds::Entry outermost(double inner, double end) {
        const double outward = signOf(end - inner);
        BallBounds::Entry result{line_.latentAt(std::midpoint(inner, end))};
        Eigen::Array2d sums = Eigen::Array2d::Zero();
        Eigen::Array2d added = Eigen::Array2d::Constant(infinity);
        const auto matters = [&] { return !(added <= negligibleShare * totals_); };
        constexpr double tailStep = 0.125;     // standard deviations
        constexpr double nearerBy = 4;         // each step towards an end
        constexpr double nearestToEnd = 1e-15; // the rounding of t
        for (double from = inner; matters().any() && sums.isFinite().any();) {
            const double to = line_.isNormal() ? from + outward * tailStep : end - (end - from) / nearerBy;
            if (line_.isNormal() ? std::abs(to) > line_.mesh().back() : std::abs(end - to) < nearestToEnd)
                break;
            const BallBounds::Entry part = over(std::exchange(from, to), to);
            added = part.mass * Eigen::Array2d(part.envelope, part.reach);
            sums += added;
            result.mass += part.mass;
        }
        const Eigen::Array2d mean =
            matters().select(infinity, (sums + added) / result.mass); // the last for the rest
        result.envelope = mean[0];
        result.reach = mean[1];
        return result;
    }

    BallSearch& search_;
    const LatentLine& line_;

    Eigen::Array2d totals_ = Eigen::Array2d::Zero(); ///< of K and S so far
};

/// Adds the classes of a series that come after those shown. Each one that moves adds no less than a fixed
/// amount to ∫K dρ, so infinitely many make it infinite.
void addLaterClasses(BallBounds& bounds, BallSearch& search, double lastClass) {
    bounds.diverges = lastClass == infinity;
    bounds.lipschitz += bounds.diverges ? infinity : 0;
    for (int index = shownClasses + 1; !bounds.diverges && index <= lastClass; ++index) {
        const auto z = static_cast<double>(index);
        bounds.lipschitz += std::ldexp(search.bound({{z, z}}, 0).envelope, -index);
    }
    if (lastClass > shownClasses) // outputs stay within [0, 1]
        bounds.continuity += std::ldexp(1.0, -shownClasses);
}

BallBounds searchBall(const Problem& problem, BallSearch search, double centre, double radius,
                      const std::stop_token& stop) {
    BallBounds bounds{radius};
    const auto add = [&](const BallBounds::Entry& entry) {
        throwIfStopped(stop);
        bounds.entries.push_back(entry);
        bounds.lipschitz += entry.mass > 0 ? entry.mass * entry.envelope : 0;
        bounds.continuity += entry.mass > 0 ? entry.mass * entry.reach : 0;
    };
    const auto addAtoms = [&](const Atoms& atoms) {
        std::vector<Range> latent(atoms.dimension());
        for (int i = 0; i < atoms.size(); ++i) {
            std::ranges::transform(pointAt(atoms.points(), i), latent.begin(),
                                   [](double z) { return Range{z, z}; });
            add(search.bound(latent, atoms.masses()[i]));
        }
    };
    const auto addSlices = [&](const Law& law) {
        for (const Component& component : law.components()) {
            if (const double z = component.centre[0]; component.spread[0] == 0) {
                add(search.bound({{z, z}}, component.weight));
            } else {
                const LatentLine line(component);
                SliceBounds(search, line).addAll(add);
            }
        }
    };
    visitMeasure(problem.latent, addAtoms, addSlices);
    switch (problem.kind()) {
    case ProblemKind::Atoms:
    case ProblemKind::LawOnLine: // every K(z) is finite but in the tails, where it grows too fast
        bounds.diverges = bounds.lipschitz == infinity && !search.foundNoBound;
        break;
    case ProblemKind::Series:
        addLaterClasses(bounds, search, lastMovingClass(*problem.series, {centre - radius, centre + radius}));
        break;
    }
    bounds.isTight = search.isTight;
    return bounds;
}

/// From the generator's own envelope, if it has one.
std::optional<BallBounds> ownBounds(const Problem& problem, const ParameterBall& ball,
                                    const std::stop_token& stop) {
    const Atoms* latent = atomsIn(problem.latent);
    const auto envelope = latent != nullptr
                              ? problem.generator.whole()->envelopeOver(ball, latent->points(), stop)
                              : std::nullopt;
    if (!envelope)
        return std::nullopt;
    constexpr double roundingMargin = 1e-9; // its long sums round to nearest, not outwards
    const double perEuclidean = problem.metric == Metric::Manhattan ? std::sqrt(problem.dimension()) : 1;
    BallBounds bounds{.radius = ball.radius, .isTight = false};
    for (int i = 0; i < latent->size(); ++i) {
        const double speed = (*envelope)[i] * perEuclidean * (1 + roundingMargin);
        const double reach = speed < infinity ? speed * ball.radius : infinity;
        bounds.entries.push_back({latent->points()(0, i), latent->masses()[i], speed, reach});
        bounds.lipschitz += latent->masses()[i] * speed;
        bounds.continuity += latent->masses()[i] * reach;
    }
    return bounds;
}

} // namespace

BallBounds ballBounds(const Problem& problem, const Theta& centre, double radius,
                      const std::stop_token& stop) {
    assert(radius >= 0 && problem.axes > 0);
    const Plane& plane = problem.generator.plane();
    if (auto own = ownBounds(problem, {plane.at(centre), radius, &plane.directions}, stop))
        return std::move(*own);
    return searchBall(problem,
                      {BoxEncloser(problem.generator), problem.metric, centre.head(problem.axes), radius},
                      centre[0], radius, stop);
}

BallBounds fullBallBounds(const Problem& problem, const ParameterVector& centre, const Freedom& freedom,
                          double radius, const std::stop_token& stop) {
    const std::vector<int> free = freeIn(freedom.spansAt(centre));
    assert(radius >= 0 && !free.empty());
    if (auto own = ownBounds(problem, {centre, radius}, stop))
        return std::move(*own);
    const Program* formula = problem.generator.whole()->formula();
    if (formula == nullptr)
        throw InputError("the bounds over all parameters need a generator that is a formula or a network");
    return searchBall(problem, {BoxEncloser(*formula, centre, free), problem.metric, centre(free), radius},
                      centre[free.front()], radius, stop);
}

} // namespace wganscape
