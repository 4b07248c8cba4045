// Vectors whose size is not known when compiling cannot be members of a struct.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)

#include "core/transport/pair_kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/transport/pair_kernels.cpp"
#include <hwy/foreach_target.h> // compiles this file once per instruction set

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wganscape::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Reals = hn::CappedTag<double, 8>;
using Vector = hn::Vec<Reals>;
constexpr Reals reals;
constexpr int lanes = static_cast<int>(hn::MaxLanes(reals));

HWY_INLINE Vector all(double value) {
    return hn::Set(reals, value);
}

HWY_INLINE double sumOf(Vector values) {
    return hn::GetLane(hn::SumOfLanes(reals, values));
}

HWY_INLINE auto firstOf(int count) {
    return hn::FirstN(reals, static_cast<std::size_t>(std::clamp(count, 0, lanes)));
}

/// A vector of distances with their rates of change, built up a coordinate at a time. A Euclidean one is
/// squared, and its rates are those of half the square.
template <Metric metric, bool moves>
struct Lengths {
    Vector total = all(0);
    Vector rateA = all(0);
    Vector rateB = all(0);
    Vector margin =
        all(metric == Metric::Chebyshev ? 0 : infinity); ///< from a corner; or the second longest gap
    Vector side = all(0);

    HWY_INLINE Lengths() {} // NOLINT(modernize-use-equals-default): that one would not use these instructions

    HWY_INLINE void include(Vector gap, int k, Vector velocityA, Vector velocityB) {
        if constexpr (metric == Metric::Euclidean) {
            total = hn::MulAdd(gap, gap, total);
            if constexpr (moves) {
                addRates(gap, velocityA, velocityB);
                side = hn::Max(side, gap);
            }
        } else if constexpr (metric == Metric::Chebyshev) {
            const auto isLongest = hn::Gt(hn::Abs(gap), total);
            const Vector sign = hn::CopySign(all(1), gap);
            margin = hn::Max(margin, hn::Min(total, hn::Abs(gap)));
            total = hn::Max(total, hn::Abs(gap));
            rateA = hn::IfThenElse(isLongest, hn::Mul(sign, velocityA), rateA);
            rateB = hn::IfThenElse(isLongest, hn::Mul(sign, velocityB), rateB);
            side = hn::IfThenElse(isLongest, hn::Mul(sign, all(k + 1)), side);
        } else {
            if constexpr (metric == Metric::Circle) {
                gap = hn::NegMulAdd(all(twoPi), hn::Round(hn::Mul(gap, all(1 / twoPi))), gap);
                margin = hn::Sub(all(std::numbers::pi), hn::Abs(gap));
            }
            const Vector sign = hn::IfThenZeroElse(hn::Eq(gap, all(0)), hn::CopySign(all(1), gap));
            total = hn::Add(total, hn::Abs(gap));
            addRates(sign, velocityA, velocityB);
            margin = hn::Min(margin, hn::Abs(gap));
            side = hn::MulAdd(sign, all(k + 1), side);
        }
    }

    HWY_INLINE void addRates(Vector pull, Vector velocityA, Vector velocityB) {
        rateA = hn::MulAdd(pull, velocityA, rateA);
        rateB = hn::MulAdd(pull, velocityB, rateB);
    }
};

template <Metric metric, bool moves, bool isKernel>
struct Totals {
    Vector sharpness;
    Vector noise;
    Vector value = all(0);
    Vector rateA = all(0);
    Vector rateB = all(0);
    Vector sides = all(0);
    std::size_t corners = 0;

    /// Takes in the first `count` of the lengths.
    HWY_INLINE void add(Lengths<metric, moves> lengths, const double* weights, int count) {
        const auto counts = firstOf(count);
        Vector weight = hn::IfThenElseZero(counts, hn::LoadU(reals, weights));
        if constexpr (isKernel) {
            const Vector power = hn::Min(hn::Mul(lengths.total, sharpness), all(300));
            const Vector change = hn::Expm1(reals, hn::Neg(power));
            value = hn::NegMulAdd(weight, change, value);
            weight = hn::MulAdd(weight, change, weight);
        } else if constexpr (metric == Metric::Euclidean) {
            const Vector length = lengths.margin = hn::Sqrt(lengths.total);
            value = hn::MulAdd(weight, length, value);
            weight = hn::Div(weight, hn::Max(length, noise));
            // Atoms pass through each other on a curve of θ, and not only at a point, when they share a line.
            lengths.side =
                hn::IfThenElseZero(hn::Ge(lengths.side, hn::Mul(length, all(1 - roundoff))), all(1));
        } else {
            value = hn::MulAdd(weight, lengths.total, value);
            if constexpr (metric == Metric::Chebyshev)
                lengths.margin = hn::Sub(lengths.total, lengths.margin);
        }
        if constexpr (moves) {
            rateA = hn::MulAdd(weight, lengths.rateA, rateA);
            rateB = hn::MulAdd(weight, lengths.rateB, rateB);
        }
        if constexpr (moves && !isKernel) {
            const Vector near =
                hn::MulAdd(lengths.total, all(metric == Metric::Euclidean ? 0 : roundoff), noise);
            corners += hn::CountTrue(reals, hn::And(counts, hn::Le(lengths.margin, near)));
            sides = hn::Add(sides, hn::IfThenElseZero(counts, lengths.side));
        }
    }
};

/// Four vectors go at once, which hides the latency of each.
template <Metric metric, bool moves, bool isKernel>
HWY_NOINLINE PairSums sumPairs(const NodeLayout& layout, const PairRow& row, double sharpness) {
    Totals<metric, moves, isKernel> totals{all(sharpness),
                                           all(row.noise + std::numeric_limits<double>::min())};
    for (int first = 0; first < row.count; first += 4 * lanes) {
        Lengths<metric, moves> a, b, c, d;
        for (int k = 0; k < layout.dimension; ++k) {
            const double* coordinates = layout.coordinates + k * layout.stride;
            const double* targets = coordinates + layout.sources + first;
            const Vector own = all(coordinates[row.source]);
            const Vector velocityA = all(moves ? row.velocityA[k] : 0);
            const Vector velocityB = all(moves ? row.velocityB[k] : 0);
            a.include(hn::Sub(own, hn::LoadU(reals, targets)), k, velocityA, velocityB);
            b.include(hn::Sub(own, hn::LoadU(reals, targets + lanes)), k, velocityA, velocityB);
            c.include(hn::Sub(own, hn::LoadU(reals, targets + 2 * lanes)), k, velocityA, velocityB);
            d.include(hn::Sub(own, hn::LoadU(reals, targets + 3 * lanes)), k, velocityA, velocityB);
        }
        const double* weights = row.weights + first;
        const int left = row.count - first;
        totals.add(a, weights, left);
        totals.add(b, weights + lanes, left - lanes);
        totals.add(c, weights + 2 * lanes, left - 2 * lanes);
        totals.add(d, weights + 3 * lanes, left - 3 * lanes);
    }
    return {sumOf(totals.value),
            (isKernel ? 2 * sharpness : 1) * Theta(sumOf(totals.rateA), sumOf(totals.rateB)),
            static_cast<int>(totals.corners), static_cast<std::int64_t>(sumOf(totals.sides))};
}

template <Metric metric, bool isKernel = false>
PairSums sumRow(const NodeLayout& layout, const PairRow& row, double sharpness = 0) {
    return row.velocityA != nullptr ? sumPairs<metric, true, isKernel>(layout, row, sharpness)
                                    : sumPairs<metric, false, isKernel>(layout, row, sharpness);
}

} // namespace

PairSums sumLengthsKernel(const NodeLayout& layout, const PairRow& row) {
    switch (layout.cost.metric) {
    case Metric::Euclidean: return sumRow<Metric::Euclidean>(layout, row);
    case Metric::Manhattan: return sumRow<Metric::Manhattan>(layout, row);
    case Metric::Chebyshev: return sumRow<Metric::Chebyshev>(layout, row);
    case Metric::Circle: break;
    }
    return sumRow<Metric::Circle>(layout, row);
}

PairSums sumKernelDropsKernel(const NodeLayout& layout, const PairRow& row, double sharpness) {
    return sumRow<Metric::Euclidean, true>(layout, row, sharpness);
}

double gibbsRowKernel(const double* lengths, const double* potentials, int count, double blur,
                      double* gibbs) {
    Vector highest = all(-infinity);
    for (int j = 0; j < count; j += lanes) {
        const Vector gain = hn::Sub(hn::LoadU(reals, potentials + j), hn::LoadU(reals, lengths + j));
        highest = hn::IfThenElse(firstOf(count - j), hn::Max(highest, gain), highest);
    }
    const Vector top = hn::MaxOfLanes(reals, highest);
    for (int j = 0; j < count; j += lanes) {
        const Vector gain = hn::Sub(hn::LoadU(reals, potentials + j), hn::LoadU(reals, lengths + j));
        const Vector power = hn::Mul(hn::Sub(gain, top), all(1 / blur));
        const Vector term = hn::Exp(reals, hn::Max(power, all(-300))); // denormal numbers are slow
        hn::StoreU(hn::IfThenElseZero(firstOf(count - j), term), reals, gibbs + j);
    }
    return hn::GetLane(top);
}

double spreadRowKernel(const double* gibbs, const double* scalings, int count, double mass,
                       double* received) {
    Vector even = all(0);
    Vector odd = all(0);
    for (int j = 0; j < count; j += 2 * lanes) {
        even = hn::MulAdd(hn::LoadU(reals, gibbs + j), hn::LoadU(reals, scalings + j), even);
        odd = hn::MulAdd(hn::LoadU(reals, gibbs + j + lanes), hn::LoadU(reals, scalings + j + lanes), odd);
    }
    const double total = sumOf(hn::Add(even, odd));
    const Vector share = all(mass / total);
    for (int j = 0; received != nullptr && j < count; j += lanes)
        hn::StoreU(hn::MulAdd(share, hn::LoadU(reals, gibbs + j), hn::LoadU(reals, received + j)), reals,
                   received + j);
    return total;
}

} // namespace wganscape::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wganscape {

HWY_EXPORT(sumLengthsKernel);
HWY_EXPORT(sumKernelDropsKernel);
HWY_EXPORT(gibbsRowKernel);
HWY_EXPORT(spreadRowKernel);

PairSums sumLengths(const NodeLayout& layout, const PairRow& row) {
    return HWY_DYNAMIC_DISPATCH(sumLengthsKernel)(layout, row);
}

PairSums sumKernelDrops(const NodeLayout& layout, const PairRow& row, double sharpness) {
    return HWY_DYNAMIC_DISPATCH(sumKernelDropsKernel)(layout, row, sharpness);
}

double gibbsRow(const double* lengths, const double* potentials, int count, double blur, double* gibbs) {
    return HWY_DYNAMIC_DISPATCH(gibbsRowKernel)(lengths, potentials, count, blur, gibbs);
}

double spreadRow(const double* gibbs, const double* scalings, int count, double mass, double* received) {
    return HWY_DYNAMIC_DISPATCH(spreadRowKernel)(gibbs, scalings, count, mass, received);
}

} // namespace wganscape
#endif
