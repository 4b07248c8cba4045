#include "core/support/symmetric.h"
#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>
#include <algorithm>
#include <vector>

namespace wganscape {
namespace {

/// As shortestMixture() of the vectors in `support`, but the weights may be negative.
Eigen::VectorXd shortestCombination(const Eigen::MatrixXd& dots, const std::vector<Eigen::Index>& support) {
    const Eigen::Map<const Eigen::VectorX<Eigen::Index>> indices(support.data(), std::ssize(support));
    Eigen::MatrixXd system = dots(indices, indices);
    system.array() += system.diagonal().maxCoeff();
    const Eigen::VectorXd solution = system.ldlt().solve(Eigen::VectorXd::Ones(system.rows()));
    Eigen::VectorXd weights = Eigen::VectorXd::Zero(dots.rows());
    weights(indices) = solution / solution.sum();
    return weights;
}

} // namespace

Spectrum spectrumOf(const Eigen::MatrixXd& symmetric) {
    const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(symmetric);
    return {solver.eigenvalues().reverse(), solver.eigenvectors().rowwise().reverse()};
}

/// Wolfe's method: take in the vector that shortens the mixture fastest, and drop those whose weights would
/// turn negative.
Eigen::VectorXd shortestMixture(const Eigen::MatrixXd& dots) {
    Eigen::VectorXd weights = Eigen::VectorXd::Unit(dots.rows(), 0);
    std::vector<Eigen::Index> support{0};
    const double noise = 16 * roundoff * dots.diagonal().maxCoeff();
    for (Eigen::Index round = 0; round < 4 * dots.rows(); ++round) { // a guard: it takes about one a vector
        const Eigen::VectorXd alongMixture = dots * weights;
        Eigen::Index best = 0;
        if (!(alongMixture.minCoeff(&best) < alongMixture.dot(weights) - noise) || weights[best] > 0)
            break;
        support.push_back(best);
        for (Eigen::Index emptied = 0; emptied >= 0;) {
            const Eigen::VectorXd aim = shortestCombination(dots, support);
            if (!aim.allFinite())
                return weights;
            double share = 1;
            emptied = -1;
            for (const Eigen::Index k : support)
                if (aim[k] < 0 && weights[k] / (weights[k] - aim[k]) < share) {
                    share = weights[k] / (weights[k] - aim[k]);
                    emptied = k;
                }
            weights += share * (aim - weights);
            if (emptied >= 0)
                weights[emptied] = 0;
            std::erase(support, emptied);
        }
    }
    return weights;
}

} // namespace wganscape
