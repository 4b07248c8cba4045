#include "core/generator/batch.h"

#include "core/generator/calculus.h"

#include <cstring>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/generator/batch.cpp"
#include <hwy/foreach_target.h> // compiles this file once per instruction set; the compiler vectorises it

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wganscape::HWY_NAMESPACE {
namespace {

using Jets = Batch::Jets;
using Lanes = Batch::Lanes;
constexpr int size = Batch::size;

/// What the lanes have met on their way through the steps.
struct Trail {
    Lanes sums{}; ///< of all results, and so finite if they are
    Lanes corners{};
    std::array<std::uint64_t, size> branches{};
};

HWY_INLINE void fill(Lanes& lanes, double value) {
    for (int k = 0; k < size; ++k)
        lanes[k] = value;
}

HWY_INLINE void copy(const double* from, std::ptrdiff_t fromStride, double* to, std::ptrdiff_t toStride) {
    if (fromStride == 1 && toStride == 1)
        std::memcpy(to, from, sizeof(Lanes));
    else
        for (int k = 0; k < size; ++k)
            to[k * toStride] = from[k * fromStride];
}

/// A constant for `op`, which leaves a loop that the compiler can vectorise.
template <Op op>
constexpr std::integral_constant<Op, op> always;

// These are not inlined, since GCC would then forget that the result overlaps nothing.

HWY_NOINLINE void apply(auto op, const Jets& left, const Jets& right, Jets& __restrict result,
                        Trail& __restrict trail) {
    for (int k = 0; k < size; ++k) {
        const auto local = calculus::differentiate<calculus::OnNumbers>(op, left.value[k], right.value[k]);
        result.value[k] = local.value;
        result.byA[k] = local.byLeft * left.byA[k] + local.byRight * right.byA[k];
        result.byB[k] = local.byLeft * left.byB[k] + local.byRight * right.byB[k];
        trail.sums[k] += result.value[k] + result.byA[k] + result.byB[k];
    }
}

HWY_NOINLINE void takeLarger(const Jets& left, const Jets& right, double a, double b, Jets& __restrict result,
                             Trail& __restrict trail) {
    for (int k = 0; k < size; ++k) {
        const double x = left.value[k], xByA = left.byA[k], xByB = left.byB[k];
        const double y = right.value[k], yByA = right.byA[k], yByB = right.byB[k];
        const double carried = std::abs((xByA - yByA) * a) + std::abs((xByB - yByB) * b);
        const double parting = std::abs(xByA - yByA) + std::abs(xByB - yByB);
        trail.corners[k] = std::max(trail.corners[k], calculus::areTied(x, y, carried) ? parting : 0.0);
        trail.sums[k] += carried;
        result.value[k] = x >= y ? x : y;
        result.byA[k] = x >= y ? xByA : yByA;
        result.byB[k] = x >= y ? xByB : yByB;
        trail.branches[k] = calculus::branched(trail.branches[k], x >= y);
    }
}

HWY_INLINE void runSteps(const Generator& generator, const Theta& theta, const Points& latent, int first,
                         Jets* jets, Trail& trail) {
    Jets* result = jets;
    for (const Generator::Step& step : generator.steps()) {
        Jets& own = *result++;
        if (!step.usesLatent)
            continue;
        if (step.op == Op::Latent) {
            copy(&latent(step.left, first), latent.rows(), own.value.data(), 1);
            continue;
        }
        const Jets& left = jets[step.left];
        const Jets& right = jets[step.right];
        switch (step.op) {
        case Op::Add: apply(always<Op::Add>, left, right, own, trail); break;
        case Op::Subtract: apply(always<Op::Subtract>, left, right, own, trail); break;
        case Op::Multiply: apply(always<Op::Multiply>, left, right, own, trail); break;
        case Op::Divide: apply(always<Op::Divide>, left, right, own, trail); break;
        case Op::Negate: apply(always<Op::Negate>, left, right, own, trail); break;
        case Op::Max: takeLarger(left, right, theta[0], theta[1], own, trail); break;
        default: apply(step.op, left, right, own, trail);
        }
    }
}

HWY_INLINE void writeOutputs(const Generator& generator, const Theta& theta, const Jets* jets, int first,
                             Image& image, Trail& __restrict trail) {
    const int dimension = generator.dimension();
    const double a = theta[0], b = theta[1];
    Lanes noise{};
    for (int row = 0; row < dimension; ++row) {
        const Jets& output = jets[generator.outputs()[row]];
        copy(output.value.data(), 1, &image.positions(row, first), dimension);
        copy(output.byA.data(), 1, &image.velocityA(row, first), dimension);
        copy(output.byB.data(), 1, &image.velocityB(row, first), dimension);
        for (int k = 0; k < size; ++k) {
            const double carried = std::abs(output.byA[k] * a) + std::abs(output.byB[k] * b);
            const double own = roundoff * (std::abs(output.value[k]) + carried);
            noise[k] = noise[k] < own ? own : noise[k];
            trail.sums[k] += own;
        }
    }
    copy(noise.data(), 1, &image.noise[first], 1);
}

} // namespace

bool mapKernel(const Generator& generator, const Theta& theta, const std::vector<Jet>& shared,
               const Points& latent, Jets* jets, Image& image) {
    bool branches = false;
    for (std::size_t index = 0; index < shared.size(); ++index) {
        const Generator::Step& step = generator.steps()[index];
        branches |= step.usesLatent && step.op == Op::Max;
        if (!step.usesLatent) {
            fill(jets[index].value, shared[index].value);
            fill(jets[index].byA, shared[index].byTheta[0]);
            fill(jets[index].byB, shared[index].byTheta[1]);
        }
    }
    const auto count = static_cast<int>(latent.cols());
    Trail trail;
    image.branches = 0;
    for (int next = 0; next < count; next += size) {
        const int first = std::min(next, count - size); // the last batch overlaps the one before
        runSteps(generator, theta, latent, first, jets, trail);
        writeOutputs(generator, theta, jets, first, image, trail);
        if (!branches)
            continue;
        std::uint64_t sum = 0;
        for (int k = 0; k < size; ++k)
            sum += first + k < next ? 0 : calculus::branchesOfAtom(first + k, trail.branches[k]);
        image.branches += sum;
        trail.branches = {};
    }
    image.hasCorner = branches && std::ranges::max(trail.corners) > 0;
    return std::isfinite(std::reduce(trail.sums.begin(), trail.sums.end()));
}

} // namespace wganscape::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wganscape {

HWY_EXPORT(mapKernel);

bool Batch::map(const Theta& theta, const std::vector<Jet>& shared, const Points& latent, Image& image) {
    jets_.resize(shared.size());
    return HWY_DYNAMIC_DISPATCH(mapKernel)(*generator_, theta, shared, latent, jets_.data(), image);
}

} // namespace wganscape
#endif
