#include "core/landscape/meetings.h"

#include "core/generator/evaluator.h"
#include "core/support/job.h"

#include <Eigen/LU>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

namespace wganscape {
namespace {

constexpr int patches = 24; ///< per axis: G is taken to be nearly affine on each
constexpr double sameWithin = 1e-9;

/// Gauss–Newton from `theta`. `mostJump` is per unit mass.
std::optional<Meeting> solvePair(Evaluator& evaluator, Point latent, Point target, Theta theta,
                                 const Theta& window) {
    for (int step = 0; step < 16; ++step) {
        evaluator.moveTo(theta);
        evaluator.run(latent);
        Eigen::Matrix2d normal = Eigen::Matrix2d::Zero();
        Theta pull = Theta::Zero();
        double miss = 0;
        double speed = 0;
        for (int k = 0; k < std::ssize(target); ++k) {
            const Jet& jet = evaluator.output(k);
            const Theta row = jet.byTheta.cwiseProduct(window);
            normal += row * row.transpose();
            pull += row * (target[k] - jet.value);
            miss += std::max(0.0, std::abs(target[k] - jet.value) - roundoff * std::abs(target[k]));
            speed += jet.byTheta.norm();
        }
        if (!(normal.determinant() > 1e-12 * normal.trace() * normal.trace()))
            break;
        const Theta move = normal.inverse() * pull;
        theta += move.cwiseProduct(window);
        if (miss < 1e-11 * std::sqrt(normal.trace()))
            return Meeting{theta, 2 * speed};
        if (move.norm() > 4.0 / patches || move.norm() < 1e-13)
            break;
    }
    return std::nullopt;
}

std::vector<Meeting> merged(std::vector<Meeting> meetings, const Theta& window, double minJump) {
    std::ranges::sort(meetings, {}, [](const Meeting& meeting) { return meeting.at[0]; });
    std::vector<Meeting> result;
    for (auto first = meetings.begin(); first != meetings.end(); ++first) {
        if (first->mostJump == 0)
            continue;
        for (auto other = first + 1;
             other != meetings.end() && other->at[0] - first->at[0] < sameWithin * window[0]; ++other)
            if (std::abs(other->at[1] - first->at[1]) < sameWithin * window[1])
                first->mostJump += std::exchange(other->mostJump, 0);
        if (first->mostJump >= minJump)
            result.push_back(*first);
    }
    return result;
}

std::vector<Meeting> meetingsInPatch(const Problem& problem, const Grid& window, int patch,
                                     const std::vector<int>& order, const std::stop_token& stop) {
    const Atoms& latent = problem.latentAtoms();
    const Atoms& target = problem.targetAtoms();
    // The patches overhang the window by an uneven amount, which keeps round numbers off their borders.
    const Theta size = window.span() * (1 + 3e-7) / patches;
    const Theta low =
        window.low() - 0.7e-7 * window.span() + size.cwiseProduct(Theta(patch % patches, patch / patches));
    Evaluator evaluator(problem.generator);
    std::vector<Meeting> meetings;
    try {
        std::array<Image, 5> images; // at the corners, and in the middle
        for (int place = 0; place < 5; ++place) {
            evaluator.moveTo(low +
                             size.cwiseProduct(place < 4 ? Theta(place % 2, place / 2) : Theta(0.5, 0.5)));
            evaluator.map(latent.points(), images[place]);
        }
        const Image& middle = images[4];
        Points corners(problem.dimension(), 5);
        for (int i = 0; i < latent.size(); ++i) {
            throwIfStopped(stop);
            for (int place = 0; place < 5; ++place)
                corners.col(place) = images[place].positions.col(i);
            const Eigen::ArrayXd least = corners.rowwise().minCoeff();
            const Eigen::ArrayXd most = corners.rowwise().maxCoeff();
            const Eigen::ArrayXd bend = (corners.rowwise().mean() - corners.col(4)).array().abs();
            const Eigen::ArrayXd margin = 2 * bend + 0.05 * (most - least) + roundoff * most.abs();
            // Where the atom would have to go if G were affine, in halves of the patch from its middle.
            Eigen::MatrixX2d velocity(corners.rows(), 2);
            velocity << middle.velocityA.col(i) * size[0] / 2, middle.velocityB.col(i) * size[1] / 2;
            const Eigen::Matrix2Xd inverse =
                (velocity.transpose() * velocity).inverse() * velocity.transpose();
            double unevenness = 0;
            for (int place = 0; place < 4; ++place)
                unevenness = std::max(unevenness, (inverse * (corners.col(place) - corners.col(4)) -
                                                   Theta(place % 2 * 2 - 1, place / 2 * 2 - 1))
                                                      .norm());

            const auto firstCoordinate = [&](int j) { return target.points()(0, j); };
            for (auto j = std::ranges::lower_bound(order, least[0] - margin[0], {}, firstCoordinate);
                 j != order.end() && firstCoordinate(*j) <= most[0] + margin[0]; ++j) {
                const auto y = target.points().col(*j);
                if ((y.array() < least - margin).any() || (y.array() > most + margin).any() ||
                    (inverse * (y - corners.col(4))).lpNorm<Eigen::Infinity>() > 1.05 + 2 * unevenness)
                    continue;
                const auto meeting = solvePair(evaluator, pointAt(latent.points(), i),
                                               pointAt(target.points(), *j), low + size / 2, window.span());
                if (meeting && (meeting->at.array() >= low.array()).all() &&
                    (meeting->at.array() < (low + size).array()).all())
                    meetings.push_back(
                        {meeting->at, meeting->mostJump * std::min(latent.masses()[i], target.masses()[*j])});
            }
        }
    } catch (const Undefined&) { // NOLINT(bugprone-empty-catch): so is V, in at least part of the patch
    }
    return meetings;
}

} // namespace

std::vector<int> byFirstCoordinate(const Atoms& atoms) {
    std::vector<int> order(atoms.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int j) { return atoms.points()(0, j); });
    return order;
}

std::vector<Meeting> findMeetings(const Problem& problem, const Grid& window, double minJump,
                                  const std::stop_token& stop) {
    if (problem.isContinuous() || problem.dimension() < 2)
        return {};
    const std::vector<int> order = byFirstCoordinate(problem.targetAtoms());
    std::vector<std::vector<Meeting>> byPatch(std::size_t{patches} * patches);
    tbb::parallel_for(0, patches * patches, [&](int patch) {
        byPatch[patch] = merged(meetingsInPatch(problem, window, patch, order, stop), window.span(), minJump);
    });
    std::vector<Meeting> meetings;
    for (const std::vector<Meeting>& some : byPatch)
        meetings.insert(meetings.end(), some.begin(), some.end());
    return meetings;
}

} // namespace wganscape
