#include "core/landscape/full/extreme_directions.h"
#include "core/generator/network/dense.h"
#include "core/support/error.h"
#include "core/support/random.h"
#include "core/support/symmetric.h"
#include <algorithm>

namespace wganscape {
namespace {

/// One column each, over the free parameters. They are taken in opposite pairs, so that they are centred.
Eigen::MatrixXd gradientsAround(FullLoss& loss, const ParameterVector& at, const std::vector<int>& free,
                                Random& random, const Job& job) {
    constexpr double radius = 1.0 / 32; // of the spans: well across the kinks that sampling makes
    constexpr Eigen::Index mostNumbers = 20'000'000;
    const auto size = std::ssize(free);
    const Eigen::Index count = std::clamp<Eigen::Index>(std::min(32 * size, mostNumbers / size), 4, 256);
    Eigen::MatrixXd gradients = Eigen::MatrixXd::Zero(size, count);
    ParameterVector step = ParameterVector::Zero(at.size());
    for (Eigen::Index k = 0; k < count; ++k) {
        job.report(static_cast<double>(k) / static_cast<double>(count));
        if (k % 2 == 0)
            step(free) = radius * random.normals(size, 1).normalized();
        try {
            gradients.col(k) = loss.at(at + (k % 2 == 0 ? 1 : -1) * step.cwiseProduct(loss.spans()), job.stop)
                                   .gradient(free);
        } catch (const Undefined&) {
            gradients.col(k).setZero();
        }
    }
    return gradients;
}

} // namespace

Eigen::MatrixX2d steepestAndFlattest(FullLoss& loss, const ParameterVector& at, const Job& job) {
    const std::vector<int> free = freeIn(loss.spans());
    if (free.size() < 2)
        throw InputError("a plane needs two parameters that are not held fixed");
    Random random(0);
    const Eigen::MatrixXd gradients = gradientsAround(loss, at, free, random, job);
    if (gradients.isZero(0))
        throw InputError("V is flat or undefined all round this point, so no direction is the steepest");

    Eigen::VectorXd steepest;
    Eigen::VectorXd flattest;
    if (gradients.rows() <= gradients.cols()) {
        const Spectrum spectrum = spectrumOf(productOf(factorOf(gradients), factorOf(gradients, true)));
        steepest = spectrum.vectors.col(0);
        flattest = spectrum.vectors.rightCols<1>();
    } else {
        const Spectrum spectrum = spectrumOf(productOf(factorOf(gradients, true), factorOf(gradients)));
        steepest = (gradients * spectrum.vectors.col(0)).normalized();
        flattest = random.normals(gradients.rows(), 1);
        constexpr double lostBelow = 1e-12; // of the largest: the rounding of the products
        for (Eigen::Index k = 0;
             k < spectrum.values.size() && spectrum.values[k] > lostBelow * spectrum.values[0]; ++k) {
            const Eigen::VectorXd along = (gradients * spectrum.vectors.col(k)).normalized();
            flattest -= along.dot(flattest) * along;
        }
        flattest.normalize();
    }
    Eigen::MatrixX2d directions = Eigen::MatrixX2d::Zero(at.size(), 2);
    directions.col(0)(free) = steepest.dot(gradients.rowwise().sum()) < 0 ? -steepest : steepest;
    directions.col(1)(free) = flattest;
    return directions;
}

} // namespace wganscape
