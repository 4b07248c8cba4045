#include "core/generator/network/dense.h"
#include <hwy/targets.h>

namespace wganscape {

const DenseKernels& denseKernels() {
#ifdef WGANSCAPE_X86_KERNELS
    static const auto supported = hwy::SupportedTargets();
    if ((supported & HWY_AVX3) != 0)
        return avx512Kernels;
    if ((supported & HWY_AVX2) != 0)
        return avx2Kernels;
#endif
    return plainKernels;
}

Points productOf(Factor left, Factor right) {
    Points product = Points::Zero(left.isTransposed ? left.columns : left.rows,
                                  right.isTransposed ? right.rows : right.columns);
    denseKernels().addProduct(product.data(), left, right);
    return product;
}

} // namespace wganscape
