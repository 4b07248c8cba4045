#include "core/transport/kernels.h"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/transport/kernels.cpp"
#include <hwy/foreach_target.h> // compiles this file once per instruction set

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wganscape::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Reals = hn::ScalableTag<double>;
using Indices = hn::RebindToSigned<Reals>;
using Vector = hn::Vec<Reals>;
constexpr Reals reals;
constexpr Indices indices;

/// Differences in coordinate k between a source and the targets from `target` on.
HWY_INLINE Vector gapTo(const NodeLayout& layout, int k, int source, int target) {
    const double* row = layout.coordinates + k * layout.stride;
    return hn::Sub(hn::Set(reals, row[source]), hn::LoadU(reals, row + target));
}

/// Costs from `gap(k)`, the differences in coordinate k.
template <class Gap>
HWY_INLINE Vector costsOf(const NodeLayout& layout, Gap gap) {
    Vector total = hn::Zero(reals);
    for (int k = 0; k < layout.dimension; ++k) {
        const Vector d = gap(k);
        switch (layout.cost.metric) {
        case Metric::Euclidean: total = hn::MulAdd(d, d, total); break;
        case Metric::Manhattan: total = hn::Add(total, hn::Abs(d)); break;
        case Metric::Chebyshev: total = hn::Max(total, hn::Abs(d)); break;
        case Metric::Circle: total = hn::Min(hn::Abs(d), hn::Sub(hn::Set(reals, twoPi), hn::Abs(d))); break;
        }
    }
    const bool isSquare = layout.cost.metric == Metric::Euclidean;
    if (layout.cost.shape == Cost::Shape::Squared)
        return isSquare ? total : hn::Mul(total, total);
    total = isSquare ? hn::Sqrt(total) : total;
    return layout.cost.shape == Cost::Shape::Capped ? hn::Min(total, hn::Set(reals, layout.cap)) : total;
}

/// Appends the targets where `measure(target)` is under `bound(limit − potential)`.
template <class Measure, class Bound>
HWY_INLINE void collect(const NodeLayout& layout, int source, double limit, const double* potentials,
                        Pairs& pairs, Measure measure, Bound bound) {
    const auto lanes = static_cast<int>(hn::Lanes(reals));
    std::int64_t* found = pairs.ends.data() + pairs.size;
    for (int first = layout.sources; first < layout.nodes; first += 64) {
        std::uint64_t hits = 0;
#pragma GCC unroll 8
        for (int bit = 0; bit < 64; bit += lanes) {
            const Vector room = hn::Sub(hn::Set(reals, limit), hn::LoadU(reals, potentials + first + bit));
            std::uint64_t mask = 0;
            hn::StoreMaskBits(reals, hn::Lt(measure(first + bit), bound(room)),
                              reinterpret_cast<std::uint8_t*>(&mask));
            hits |= mask << bit;
        }
        for (; hits != 0; hits &= hits - 1)
            *found++ = source | std::int64_t{first + std::countr_zero(hits)} << 32;
    }
    pairs.size = found - pairs.ends.data();
}

} // namespace

void scanRowKernel(const NodeLayout& shared, int source, double limit, const double* potentials,
                   Pairs& pairs) {
    const NodeLayout layout = shared; // a copy that the stores cannot alias
    const auto gap = [&](int k, int target) { return gapTo(layout, k, source, target); };
    if (layout.cost.metric != Metric::Euclidean || layout.cost.shape != Cost::Shape::Distance) {
        const auto costs = [&](int target) { return costsOf(layout, [&](int k) { return gap(k, target); }); };
        collect(layout, source, limit, potentials, pairs, costs, [](Vector bound) { return bound; });
        return;
    }
    // Comparing squares leaves the slow square root to the few pairs that are kept.
    const auto signedSquare = [](Vector bound) { return hn::Mul(bound, hn::Abs(bound)); };
    const double* xs = layout.coordinates;
    const double* ys = xs + (layout.dimension - 1) * layout.stride;
    const auto planar = [xs, ys, x = xs[source], y = ys[source]](int target) {
        const Vector dx = hn::Sub(hn::Set(reals, x), hn::LoadU(reals, xs + target));
        const Vector dy = hn::Sub(hn::Set(reals, y), hn::LoadU(reals, ys + target));
        return hn::MulAdd(dy, dy, hn::Mul(dx, dx));
    };
    const auto general = [&](int target) {
        Vector total = hn::Zero(reals);
        for (int k = 0; k < layout.dimension; ++k)
            total = hn::MulAdd(gap(k, target), gap(k, target), total);
        return total;
    };
    if (layout.dimension == 2)
        collect(layout, source, limit, potentials, pairs, planar, signedSquare);
    else
        collect(layout, source, limit, potentials, pairs, general, signedSquare);
}

void rowCostsKernel(const NodeLayout& shared, int source, double* costs) {
    const NodeLayout layout = shared;
    for (int target = layout.sources; target < layout.nodes; target += static_cast<int>(hn::Lanes(reals)))
        hn::StoreU(costsOf(layout, [&](int k) { return gapTo(layout, k, source, target); }), reals,
                   costs + target - layout.sources);
}

void refreshCostsKernel(const NodeLayout& layout, Pairs& pairs, std::size_t first) {
    for (std::size_t at = first; at < pairs.size; at += hn::Lanes(reals)) {
        const auto ends =
            hn::IfThenElseZero(hn::FirstN(indices, pairs.size - at), hn::LoadU(indices, &pairs.ends[at]));
        const auto sources = hn::And(ends, hn::Set(indices, 0xFFFFFFFF));
        const auto targets = hn::ShiftRight<32>(ends);
        const auto gap = [&](int k) {
            const double* row = layout.coordinates + k * layout.stride;
            return hn::Sub(hn::GatherIndex(reals, row, sources), hn::GatherIndex(reals, row, targets));
        };
        hn::StoreU(costsOf(layout, gap), reals, &pairs.costs[at]);
    }
}

void relaxRowKernel(double* row, const double* fromVia, double toVia, std::size_t count) {
    for (std::size_t k = 0; k < count; k += hn::Lanes(reals)) {
        const Vector detour = hn::Add(hn::Set(reals, toVia), hn::LoadU(reals, fromVia + k));
        hn::StoreU(hn::Min(hn::LoadU(reals, row + k), detour), reals, row + k);
    }
}

} // namespace wganscape::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wganscape {

HWY_EXPORT(scanRowKernel);
HWY_EXPORT(rowCostsKernel);
HWY_EXPORT(refreshCostsKernel);
HWY_EXPORT(relaxRowKernel);

void scanRow(const NodeLayout& layout, int source, double limit, const double* potentials, Pairs& pairs) {
    pairs.makeRoom(layout.nodes - layout.sources);
    const std::size_t first = pairs.size;
    HWY_DYNAMIC_DISPATCH(scanRowKernel)(layout, source, limit, potentials, pairs);
    HWY_DYNAMIC_DISPATCH(refreshCostsKernel)(layout, pairs, first);
}

void rowCosts(const NodeLayout& layout, int source, double* costs) {
    HWY_DYNAMIC_DISPATCH(rowCostsKernel)(layout, source, costs);
}

void refreshCosts(const NodeLayout& layout, Pairs& pairs) {
    HWY_DYNAMIC_DISPATCH(refreshCostsKernel)(layout, pairs, 0);
}

void relaxRow(double* row, const double* fromVia, double toVia, std::size_t count) {
    HWY_DYNAMIC_DISPATCH(relaxRowKernel)(row, fromVia, toVia, count);
}

} // namespace wganscape
#endif
