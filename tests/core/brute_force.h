#pragma once

#include "tests/core/fixtures.h"

#include <algorithm>
#include <numeric>

namespace wganscape::fixtures {

/// W1 by trying every matching. Weights must be whole numbers with the same small sum on both sides.
class BruteForce {
public:
    explicit BruteForce(SharedProblem problem)
        : problem_(std::move(problem)), sources_(units(problem_->latentAtoms())),
          targets_(units(problem_->targetAtoms())) {}

    struct Matching {
        double cost = infinity;
        std::vector<int> targets; ///< by unit of source mass
    };

    [[nodiscard]] Matching best(const Theta& theta) const {
        const Eigen::MatrixXd costs = costsAt(theta);
        Matching best;
        std::vector<int> order = targets_;
        do {
            if (const double cost = total(costs, order); cost < best.cost)
                best = {cost, order};
        } while (std::ranges::next_permutation(order).found);
        return best;
    }

    [[nodiscard]] double value(const Theta& theta) const { return best(theta).cost; }

    /// A one-sided difference, extrapolated.
    [[nodiscard]] double slope(const Theta& theta, const Theta& direction) const {
        return (4 * value(theta + step * direction) - value(theta + 2 * step * direction) -
                3 * value(theta)) /
               (2 * step);
    }

    /// The gradient of one matching's cost.
    [[nodiscard]] Theta gradient(const Theta& theta, const Matching& matching) const {
        const auto along = [&](const Theta& offset) {
            return total(costsAt(theta + offset), matching.targets) -
                   total(costsAt(theta - offset), matching.targets);
        };
        return Theta(along({step, 0}), along({0, step})) / (2 * step);
    }

    [[nodiscard]] Eigen::MatrixXd costsAt(const Theta& theta) const {
        const Points positions = generate(problem_->generator, theta, problem_->latentAtoms().points());
        const Points& targets = problem_->targetAtoms().points();
        return Eigen::MatrixXd::NullaryExpr(positions.cols(), targets.cols(), [&](int i, int j) {
            return distance(problem_->metric, pointAt(positions, i), pointAt(targets, j));
        });
    }

private:
    static constexpr double step = 0x1p-21;

    static std::vector<int> units(const Atoms& atoms) {
        std::vector<int> indices;
        for (int i = 0; i < atoms.size(); ++i)
            indices.insert(indices.end(), std::lround(atoms.weights()[i]), i);
        return indices;
    }

    [[nodiscard]] double total(const Eigen::MatrixXd& costs, const std::vector<int>& order) const {
        double sum = 0;
        for (std::size_t k = 0; k < order.size(); ++k)
            sum += costs(sources_[k], order[k]);
        return sum / static_cast<double>(order.size());
    }

    SharedProblem problem_;
    std::vector<int> sources_;
    std::vector<int> targets_;
};

} // namespace wganscape::fixtures
