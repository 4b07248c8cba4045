#include "core/landscape/bounds/operator_norm.h"
#include "core/support/symmetric.h"
#include <algorithm>

namespace wganscape {
namespace {

double largestSingularValue(const Eigen::MatrixXd& matrix) {
    if (matrix.rows() == 1 || matrix.cols() == 1)
        return matrix.norm();
    const auto ofTwo = [](const auto& first, const auto& second) {
        const double a = first.squaredNorm();
        const double b = second.squaredNorm();
        return std::sqrt((a + b) / 2 + std::hypot((a - b) / 2, first.dot(second)));
    };
    if (matrix.cols() == 2)
        return ofTwo(matrix.col(0), matrix.col(1));
    if (matrix.rows() == 2)
        return ofTwo(matrix.row(0), matrix.row(1));
    const Eigen::MatrixXd wide = matrix.rows() < matrix.cols() ? matrix : Eigen::MatrixXd(matrix.transpose());
    return std::sqrt(spectrumOf(wide.lazyProduct(wide.transpose())).values[0]);
}

/// The longest sum of the rows, each with a sign.
double longestSignedSum(const Eigen::MatrixXd& rows) {
    double most = 0;
    if (rows.cols() == 2) {
        // The best signs are those on either side of a line, which can be turned until it meets a row.
        for (int k = 0; k < rows.rows(); ++k) {
            Theta sum = Theta::Zero();
            for (const auto& row : rows.rowwise()) {
                const double side = rows(k, 0) * row[1] - rows(k, 1) * row[0];
                sum += signOf(side != 0 ? side : rows.row(k).dot(row)) * row.transpose();
            }
            most = std::max(most, sum.norm());
        }
        return most;
    }
    constexpr int mostRows = 10; // each doubles the choices
    if (rows.rows() > mostRows || rows.cols() == 1)
        return std::min(rows.rowwise().norm().sum(), std::sqrt(rows.rows()) * largestSingularValue(rows));
    for (int signs = 0; signs < 1 << (rows.rows() - 1); ++signs) {
        Eigen::RowVectorXd sum = Eigen::RowVectorXd::Zero(rows.cols());
        for (int k = 0; k < rows.rows(); ++k)
            sum += ((signs >> k & 1) != 0 ? -1 : 1) * rows.row(k);
        most = std::max(most, sum.norm());
    }
    return most;
}

} // namespace

double operatorNorm(Metric metric, const Eigen::MatrixXd& jacobian) {
    const double scale = jacobian.lpNorm<Eigen::Infinity>();
    if (scale == 0 || !jacobian.allFinite())
        return scale == 0 ? 0 : infinity;
    const Eigen::MatrixXd rows = jacobian / scale;
    return scale * (metric == Metric::Euclidean   ? largestSingularValue(rows)
                    : metric == Metric::Manhattan ? longestSignedSum(rows)
                                                  : rows.rowwise().norm().maxCoeff());
}

} // namespace wganscape
