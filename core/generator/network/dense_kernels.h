#pragma once

#include <cstddef>
#include <cstdint>

namespace wganscape {

/// A column-major matrix that is read in place, or its transpose.
struct Factor {
    const double* data;
    std::ptrdiff_t rows; ///< as it is stored
    std::ptrdiff_t columns;
    bool isTransposed;
};

/// The inner loops of a network. dense_kernels.cpp is compiled once for each instruction set.
struct DenseKernels {
    /// sum += left · right. At most one of them is transposed.
    void (*addProduct)(double* sum, Factor left, Factor right);

    /// result = left · right + bias, where the bias is one column, or null for none. `right` is not
    /// transposed.
    void (*setAffine)(double* result, Factor left, Factor right, const double* bias);

    /// products = factors · inputs, entry by entry.
    void (*scale)(const double* factors, const double* inputs, std::ptrdiff_t count, double* products);

    /// x above zero and alpha·x elsewhere, with its slope.
    void (*rectify)(const double* inputs, std::ptrdiff_t count, double alpha, double* values, double* slopes);

    /// Whether some |x| is under |a|·nearA + |b|·nearB. Adds the `keys` of the positive x to `hash`.
    bool (*watchCorners)(const double* x, const double* a, const double* b, double nearA, double nearB,
                         const std::uint64_t* keys, std::ptrdiff_t count, std::uint64_t& hash);
};

extern const DenseKernels plainKernels, avx2Kernels, avx512Kernels;

} // namespace wganscape
