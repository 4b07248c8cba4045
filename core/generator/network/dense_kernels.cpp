// Eigen chooses its instructions when it is compiled, so CMake compiles this file once for each set. It names
// the result by WGANSCAPE_KERNELS and renames Eigen's namespace, so that the copies share no code.

#include "core/generator/network/dense_kernels.h"

#include <Eigen/Core>

namespace wganscape {
namespace {

/// A generator's first and last layers are this thin, and packing them for the general kernel costs more than
/// it gains.
constexpr std::ptrdiff_t thin = 4;

void addProductOf(double* sum, Factor left, Factor right) {
    const Eigen::Map<const Eigen::MatrixXd> a(left.data, left.rows, left.columns);
    const Eigen::Map<const Eigen::MatrixXd> b(right.data, right.rows, right.columns);
    Eigen::Map<Eigen::MatrixXd> result(sum, left.isTransposed ? left.columns : left.rows,
                                       right.isTransposed ? right.rows : right.columns);
    if (!right.isTransposed && result.rows() <= thin) {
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

void setAffineOf(double* result, Factor left, Factor right, const double* bias) {
    const Eigen::Map<const Eigen::MatrixXd> a(left.data, left.rows, left.columns);
    const Eigen::Map<const Eigen::MatrixXd> b(right.data, right.rows, right.columns);
    Eigen::Map<Eigen::MatrixXd> sum(result, left.isTransposed ? left.columns : left.rows, right.columns);
    Eigen::VectorXd start = Eigen::VectorXd::Zero(sum.rows());
    if (bias != nullptr)
        start = Eigen::Map<const Eigen::VectorXd>(bias, sum.rows());
    if (b.rows() > thin) {
        for (std::ptrdiff_t point = 0; point < b.cols(); ++point)
            sum.col(point) = start;
        return addProductOf(result, left, right);
    }
    const Eigen::MatrixXd columns = left.isTransposed ? Eigen::MatrixXd(a.transpose()) : Eigen::MatrixXd(a);
    const std::ptrdiff_t last = b.rows() - 1;
    for (std::ptrdiff_t point = 0; point < b.cols(); ++point) {
        sum.col(point) =
            start + b(0, point) * columns.col(0) + (last > 0 ? b(last, point) : 0) * columns.col(last);
        for (std::ptrdiff_t k = 1; k < last; ++k)
            sum.col(point) += b(k, point) * columns.col(k);
    }
}

void scaleEach(const double* factors, const double* inputs, std::ptrdiff_t count, double* products) {
    using Entries = Eigen::Map<const Eigen::ArrayXd>;
    Eigen::Map<Eigen::ArrayXd>(products, count) = Entries(factors, count) * Entries(inputs, count);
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

const DenseKernels WGANSCAPE_KERNELS{addProductOf, setAffineOf, scaleEach, rectifyEach, watchCornersOf};

} // namespace wganscape
