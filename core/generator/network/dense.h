#pragma once

#include "core/generator/network/dense_kernels.h"
#include "core/support/numeric.h"

namespace wganscape {

/// The quickest that this processor can run.
[[nodiscard]] const DenseKernels& denseKernels();

/// `matrix` must be contiguous, and outlive the factor.
template <class Matrix>
[[nodiscard]] Factor factorOf(const Matrix& matrix, bool isTransposed = false) {
    return {matrix.data(), matrix.rows(), matrix.cols(), isTransposed};
}

[[nodiscard]] Points productOf(Factor left, Factor right);

} // namespace wganscape
