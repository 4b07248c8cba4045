#include "core/landscape/search/meetings.h"

#include "core/generator/evaluator.h"
#include "core/support/job.h"
#include "core/support/unreachable.h"

#include <Eigen/Cholesky>
#include <Eigen/LU>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

namespace wganscape {
namespace {

constexpr int patches = 24; ///< per axis: G is taken to be nearly affine on each
/// Solutions nearer than this share of the window are one.
constexpr double sameWithin = 1e-9;
/// The patches overhang the window by uneven shares, which keeps round numbers off their borders.
constexpr double patchOverhang = 0.7e-7;
constexpr double patchStretch = 3e-7;
/// A target is tried if it is within this share of a patch's reach, so that none on a border is missed.
constexpr double patchSlack = 0.05;

/// How an atom misses a target at some θ, to first order and in units of the window.
struct Miss {
    Eigen::Matrix2d normal = Eigen::Matrix2d::Zero();
    Theta pull = Theta::Zero();
    double squared = 0; ///< infinite where the generator is undefined
    double beyondRounding = 0;
    double speed = 0;
};

Miss missAt(Evaluator& evaluator, Point latent, Point target, const Theta& theta, const Theta& window) {
    try {
        evaluator.moveTo(theta);
        evaluator.run(latent);
    } catch (const Undefined&) {
        return {.squared = infinity};
    }
    Miss miss;
    for (int k = 0; k < std::ssize(target); ++k) {
        const Jet& jet = evaluator.output(k);
        const Theta row = jet.byTheta.cwiseProduct(window);
        const double gap = target[k] - jet.value;
        miss.normal += row * row.transpose();
        miss.pull += row * gap;
        miss.squared += gap * gap;
        miss.beyondRounding += std::max(0.0, std::abs(gap) - roundoff * std::abs(target[k]));
        miss.speed += jet.byTheta.norm();
    }
    return miss;
}

/// Gauss–Newton from `start`: each step solves JᵀJ·move = Jᵀ(y − G), and is halved until it helps.
/// `mostJump` is per unit mass.
std::optional<Meeting> solvePair(Evaluator& evaluator, Point latent, Point target, const Theta& start,
                                 const Theta& window) {
    constexpr int mostSteps = 40;
    constexpr int mostHalvings = 30;
    constexpr double leastSineSquared = 1e-12; // between the axes' velocities; else the solutions are a curve
    constexpr double solvedWithin = 1e-11;     // of the window: well inside sameWithin
    constexpr double stalledBelow = solvedWithin / 100; // the atom is as near as it gets, and misses
    constexpr double farthestFromStart = 2.0 / patches; // what lies beyond is found from another patch
    Theta theta = start;
    Miss miss = missAt(evaluator, latent, target, theta, window);
    for (int step = 0; step < mostSteps; ++step) {
        if (!(miss.normal.determinant() > leastSineSquared * miss.normal.diagonal().prod()))
            break;
        Theta move = miss.normal.inverse() * miss.pull;
        if (miss.beyondRounding < solvedWithin * std::sqrt(miss.normal.trace()) && move.norm() < sameWithin) {
            const Eigen::Matrix2d shape = Eigen::Matrix2d(miss.normal.llt().matrixU()).inverse();
            return Meeting{theta + move.cwiseProduct(window), 2 * miss.speed,
                           window.asDiagonal() * shape * (std::numbers::sqrt2 / shape.norm())};
        }
        if (move.norm() < stalledBelow || (theta - start).cwiseQuotient(window).norm() > farthestFromStart)
            break;
        const double before = miss.squared;
        for (int halving = 0; halving < mostHalvings; ++halving, move /= 2) {
            miss = missAt(evaluator, latent, target, theta + move.cwiseProduct(window), window);
            if (miss.squared <= before * (1 + roundoff))
                break;
        }
        theta += move.cwiseProduct(window);
    }
    return std::nullopt;
}

/// The latent atoms that are tried.
struct WatchedAtoms {
    WatchedAtoms(const Atoms& latent, int count) : points(latent.points()), masses(latent.masses()) {
        if (count >= latent.size())
            return;
        std::vector<int> order(latent.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, std::greater(), [&](int i) { return latent.masses()[i]; });
        order.resize(count);
        points = latent.points()(Eigen::indexing::all, order);
        masses = latent.masses()(order);
        standsFor = static_cast<double>(latent.size() - 1) / (count - 1);
    }

    Points points;
    Eigen::VectorXd masses;
    double standsFor = 1; ///< atoms, for each that joins a first in a meeting
};

std::vector<Meeting> merged(std::vector<Meeting> meetings, const Theta& window, double minJump,
                            double standsFor) {
    std::ranges::sort(meetings, {}, [](const Meeting& meeting) { return meeting.at[0]; });
    std::vector<Meeting> result;
    for (auto first = meetings.begin(); first != meetings.end(); ++first) {
        if (first->mostJump == 0)
            continue;
        for (auto other = first + 1;
             other != meetings.end() && other->at[0] - first->at[0] < sameWithin * window[0]; ++other)
            if (std::abs(other->at[1] - first->at[1]) < sameWithin * window[1])
                first->mostJump += standsFor * std::exchange(other->mostJump, 0);
        if (first->mostJump >= minJump)
            result.push_back(*first);
    }
    return result;
}

/// A rectangle of θ, with the generated atoms at its corners and in its middle.
class Patch {
public:
    static constexpr int middle = 4;

    Patch(const Problem& problem, const WatchedAtoms& latent, const Grid& window, int index)
        : problem_(problem), latent_(latent), window_(window.span()),
          evaluator_(problem.generator.evaluator()), size_(window_ * (1 + patchStretch) / patches),
          low_(window.low() - patchOverhang * window_ +
               size_.cwiseProduct(Theta(index % patches, index / patches))) {
        std::array<bool, 5> isDefined{};
        for (int place = 0; place <= middle; ++place) {
            places_[place] =
                low_ + size_.cwiseProduct(place < middle ? Theta(place % 2, place / 2) : Theta(0.5, 0.5));
            isDefined[place] = map(places_[place], placements_[place]);
        }
        isEmpty_ = std::ranges::count(isDefined, true) == 0;
        hasHole_ = std::ranges::count(isDefined, false) > 0;
        // A place in a hole moves to its rim, along a side of the patch if it can.
        for (int place = 0; place <= middle && !isEmpty_; ++place) {
            const int corner = place % middle;
            const std::array others{corner ^ 1, corner ^ 2, middle, corner ^ 3, corner};
            if (!isDefined[place])
                moveToRim(place, *std::ranges::find_if(others, [&](int other) { return isDefined[other]; }));
        }
    }

    std::vector<Meeting> meetings(const std::vector<int>& order, const std::stop_token& stop) {
        std::vector<Meeting> found;
        for (int atom = 0; atom < latent_.masses.size() && !isEmpty_; ++atom) {
            throwIfStopped(stop);
            addMeetingsOf(atom, order, found);
        }
        return found;
    }

private:
    bool map(const Theta& theta, Placement& placed) {
        try {
            evaluator_->moveTo(theta);
            evaluator_->map(latent_.points, placed);
            return true;
        } catch (const Undefined&) {
            return false;
        }
    }

    void moveToRim(int place, int inside) {
        constexpr int halvings = 30; // to a billionth of the patch
        Theta outside = std::exchange(places_[place], places_[inside]);
        for (int halving = 0; halving < halvings; ++halving) {
            const Theta between = (places_[place] + outside) / 2;
            (map(between, placements_[place]) ? places_[place] : outside) = between;
        }
        map(places_[place], placements_[place]);
    }

    /// The atom's moves as θ goes half across the patch.
    void loadVelocity(int place, int atom) {
        velocity_.resize(problem_.dimension(), 2);
        velocity_ << placements_[place].velocityA.col(atom) * size_[0] / 2,
            placements_[place].velocityB.col(atom) * size_[1] / 2;
    }

    void addMeetingsOf(int atom, const std::vector<int>& order, std::vector<Meeting>& found) {
        const Atoms& target = problem_.targetAtoms();
        corners_.resize(problem_.dimension(), middle + 1);
        for (int place = 0; place <= middle; ++place)
            corners_.col(place) = placements_[place].positions.col(atom);
        const Eigen::ArrayXd least = corners_.rowwise().minCoeff();
        const Eigen::ArrayXd most = corners_.rowwise().maxCoeff();
        const Eigen::ArrayXd bend = (corners_.rowwise().mean() - corners_.col(middle)).array().abs();
        const Eigen::ArrayXd margin = 2 * bend + patchSlack * (most - least) + roundoff * most.abs();
        // Where the atom would have to go if G were affine, in halves of the patch from its middle.
        loadVelocity(middle, atom);
        const Eigen::Matrix2Xd inverse =
            (velocity_.transpose() * velocity_).inverse() * velocity_.transpose();
        double unevenness = hasHole_ ? infinity : 0;
        for (int place = 0; place < middle; ++place)
            unevenness = std::max(unevenness, (inverse * (corners_.col(place) - corners_.col(middle)) -
                                               Theta(place % 2 * 2 - 1, place / 2 * 2 - 1))
                                                  .norm());
        // Beyond a fold the atom may meet the same target again.
        const auto isBeyondFold = [&](int place) {
            loadVelocity(place, atom);
            return !(Eigen::Matrix2d(inverse * velocity_).determinant() > 0);
        };

        const auto firstCoordinate = [&](int j) { return target.points()(0, j); };
        for (auto j = std::ranges::lower_bound(order, least[0] - margin[0], {}, firstCoordinate);
             j != order.end() && firstCoordinate(*j) <= most[0] + margin[0]; ++j) {
            const auto y = target.points().col(*j);
            if ((y.array() < least - margin).any() || (y.array() > most + margin).any() ||
                (inverse * (y - corners_.col(middle))).lpNorm<Eigen::Infinity>() >
                    1 + patchSlack + 2 * unevenness)
                continue;
            const std::size_t first = found.size();
            for (int place = middle; place >= 0; --place)
                if (place == middle || isBeyondFold(place))
                    addMeeting(atom, *j, places_[place], first, found);
        }
    }

    /// Those found from `first` on are of the same pair.
    void addMeeting(int atom, int target, const Theta& start, std::size_t first,
                    std::vector<Meeting>& found) {

        const Atoms& targets = problem_.targetAtoms();
        auto meeting = solvePair(*evaluator_, pointAt(latent_.points, atom),
                                 pointAt(targets.points(), target), start, window_);
        const auto isSame = [&](const Meeting& other) {
            return (other.at - meeting->at).cwiseQuotient(window_).norm() < sameWithin;
        };
        if (!meeting || (meeting->at.array() < low_.array()).any() ||
            (meeting->at.array() >= (low_ + size_).array()).any() ||
            std::any_of(found.begin() + static_cast<std::ptrdiff_t>(first), found.end(), isSame))
            return;
        meeting->mostJump *= std::min(latent_.masses[atom], targets.masses()[target]);
        found.push_back(*meeting);
    }

    const Problem& problem_;
    const WatchedAtoms& latent_;
    Theta window_;
    std::unique_ptr<Evaluator> evaluator_;
    Theta size_;
    Theta low_;
    std::array<Theta, 5> places_;
    std::array<Placement, 5> placements_;
    bool hasHole_ = false;
    bool isEmpty_ = false; ///< the generator is undefined at all five places
    Points corners_;
    Eigen::MatrixX2d velocity_;
};

bool hasIsolatedMeetings(const Problem& problem) {
    switch (problem.kind()) {
    case ProblemKind::Atoms: return problem.dimension() >= 2;
    case ProblemKind::LawOnLine:
    case ProblemKind::Series: return false;
    }
    unreachable();
}

} // namespace

int affordableMeetingAtoms(const Problem& problem) {
    constexpr int usualOperations = 200; // up to this, as for most formulas, the solves cost far more
    constexpr double patience = 1e9;     // operations of the generator: about a second
    constexpr int runsPerTarget = 8;
    const int operations = problem.generator.operationsPerPoint();
    if (!hasIsolatedMeetings(problem) || operations <= usualOperations)
        return everyAtom;
    const int runs = patches * patches * (Patch::middle + 1) + runsPerTarget * problem.targetAtoms().size();
    return static_cast<int>(patience / operations / runs);
}

std::vector<int> byFirstCoordinate(const Atoms& atoms) {
    std::vector<int> order(atoms.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int j) { return atoms.points()(0, j); });
    return order;
}

std::vector<Meeting> findMeetings(const Problem& problem, const Grid& window, double minJump, int watched,
                                  const std::stop_token& stop) {
    if (!hasIsolatedMeetings(problem) || watched < std::min(2, problem.latentAtoms().size()))
        return {};
    const WatchedAtoms latent(problem.latentAtoms(), watched);
    const std::vector<int> order = byFirstCoordinate(problem.targetAtoms());
    std::vector<std::vector<Meeting>> byPatch(std::size_t{patches} * patches);
    tbb::parallel_for(0, patches * patches, [&](int patch) {
        byPatch[patch] = merged(Patch(problem, latent, window, patch).meetings(order, stop), window.span(),
                                minJump, latent.standsFor);
    });
    std::vector<Meeting> meetings;
    for (const std::vector<Meeting>& some : byPatch)
        meetings.insert(meetings.end(), some.begin(), some.end());
    return meetings;
}

} // namespace wganscape
