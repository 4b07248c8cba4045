// Eigen chooses its instructions when it is compiled, so CMake compiles this file once for each set. It names
// the result by WGANSCAPE_KERNELS and renames Eigen's namespace, so that the copies share no code.

#include "core/generator/network/dense_kernels.h"

#include <Eigen/Core>

namespace wganscape {
namespace {

void addProductOf(double* sum, Factor left, Factor right) {
    const Eigen::Map<const Eigen::MatrixXd> a(left.data, left.rows, left.columns);
    const Eigen::Map<const Eigen::MatrixXd> b(right.data, right.rows, right.columns);
    Eigen::Map<Eigen::MatrixXd> result(sum, left.isTransposed ? left.columns : left.rows,
                                       right.isTransposed ? right.rows : right.columns);
    // A generator's first and last layers are thin, and packing those for the general kernel costs more than
    // it gains.
    constexpr std::ptrdiff_t thin = 4;
    const std::ptrdiff_t depth = left.isTransposed ? left.rows : left.columns;
    if (!right.isTransposed && depth <= thin) {
        const Eigen::MatrixXd columns =
            left.isTransposed ? Eigen::MatrixXd(a.transpose()) : Eigen::MatrixXd(a);
        for (std::ptrdiff_t point = 0; point < b.cols(); ++point)
            for (std::ptrdiff_t k = 0; k < depth; ++k)
                result.col(point) += b(k, point) * columns.col(k);
    } else if (!right.isTransposed && result.rows() <= thin) {
        const Eigen::MatrixXd rows = left.isTransposed ? Eigen::MatrixXd(a) : Eigen::MatrixXd(a.transpose());
        result.noalias() += rows.transpose().lazyProduct(b);
    } else if (left.isTransposed) {
        result.noalias() += a.transpose() * b;
    } else if (right.isTransposed) {
        result.noalias() += a * b.transpose();
    } else {
        result.noalias() += a * b;
    }
}

// These two are loops, as the compiler vectorises comparisons and Eigen 3.4 does not.

void rectifyEach(const double* inputs, std::ptrdiff_t count, double alpha, double* values, double* slopes) {
    for (std::ptrdiff_t k = 0; k < count; ++k) {
        const double x = inputs[k];
        const double slope = x > 0 ? 1 : alpha;
        slopes[k] = slope;
        values[k] = slope * x;
    }
}

bool watchCornersOf(const double* x, const double* a, const double* b, double nearA, double nearB,
                    const std::uint64_t* keys, std::ptrdiff_t count, std::uint64_t& hash) {
    std::uint64_t ties = 0;
    std::uint64_t sum = 0;
    for (std::ptrdiff_t k = 0; k < count; ++k) {
        const std::uint64_t key = keys[k];
        ties += std::fabs(x[k]) < std::fabs(a[k]) * nearA + std::fabs(b[k]) * nearB ? 1 : 0;
        sum += x[k] > 0 ? key : 0;
    }
    hash += sum;
    return ties > 0;
}

} // namespace

const DenseKernels WGANSCAPE_KERNELS{addProductOf, rectifyEach, watchCornersOf};

} // namespace wganscape
