#include "core/landscape/joining.h"

#include <algorithm>
#include <tuple>

namespace wganscape {
namespace {

/// Crossing k has two ends, 2k and 2k + 1, which face the cells before and after its edge.
struct End {
    int cell = -1;
    int partner = -1;
    std::vector<KinkVertex> tail;
};

/// The unit normal of a kink, in a plane where cells are unit squares.
Theta normalOf(const KinkVertex& vertex, const Theta& cell) {
    return vertex.change.cwiseProduct(cell).stableNormalized();
}

/// How badly two crossings fit one smooth curve; 1 or more if they do not.
double misfit(const Crossing& a, const Crossing& b, const Theta& cell) {
    const double ratio = a.vertex.change.stableNorm() / b.vertex.change.stableNorm();
    const Theta chord = (b.vertex.at - a.vertex.at).cwiseQuotient(cell);
    if (a.vertex.change.isZero(0) || b.vertex.change.isZero(0)) // the nearest fit best, and a hairpin worst
        return a.edge == b.edge ? 0.99 : 0.5 + chord.norm() / 4;
    if (a.kind != b.kind || a.edge == b.edge)
        return infinity;
    const Theta first = normalOf(a.vertex, cell);
    Theta second = normalOf(b.vertex, cell);
    second *= first.dot(second) < 0 ? -1 : 1;
    const double turn = (first - second).norm();
    const double skew = std::abs((first + second).dot(chord)) / (chord.norm() + 1e-3);
    return turn / 0.5 + skew / 0.08 + std::abs(std::log(ratio)) / 4;
}

std::vector<End> pairUp(const Tiling& tiling, const std::vector<Crossing>& crossings) {
    const Theta cell = tiling.cellSize();
    std::vector<End> ends(2 * crossings.size());
    std::map<int, std::vector<int>> byCell;
    for (int end = 0; end < std::ssize(ends); ++end) {
        ends[end].cell = tiling.cellBeside(crossings[end / 2].edge, end % 2);
        if (ends[end].cell >= 0)
            byCell[ends[end].cell].push_back(end);
    }
    for (const auto& [index, members] : byCell) {
        std::vector<std::tuple<double, int, int>> fits;
        for (const int a : members)
            for (const int b : members)
                if (const double bad = a < b ? misfit(crossings[a / 2], crossings[b / 2], cell) : 1; bad < 1)
                    fits.emplace_back(bad, a, b);
        std::ranges::sort(fits);
        for (const auto& [bad, a, b] : fits)
            if (ends[a].partner < 0 && ends[b].partner < 0) {
                ends[a].partner = b;
                ends[b].partner = a;
            }
    }
    return ends;
}

/// Steps along the kink into the cell, looking for it on short segments across the way.
std::vector<KinkVertex> follow(const Lattice& lattice, const Crossing& start, int side, double minJump,
                               SegmentSearch& search) {
    const int index = lattice.cellBeside(start.edge, side);
    const Theta corner = lattice.station(index).at;
    const Theta cell = lattice.station(index + lattice.columns() + 1).at - corner;
    std::vector<KinkVertex> tail;
    KinkVertex last = start.vertex;
    Theta heading = Theta::Unit(1 - start.edge % 2) * (side == 0 ? -1 : 1);
    for (double stride = 0.5; stride > 1.0 / 40 && tail.size() < 12;) {
        const Theta normal = normalOf(last, cell);
        heading = Theta(-normal[1], normal[0]) * (Theta(-normal[1], normal[0]).dot(heading) < 0 ? -1 : 1);
        const Theta ahead = last.at + stride * heading.cwiseProduct(cell);
        const Theta across = 0.3 * stride * normal.cwiseProduct(cell);
        const auto from = search.stationNear(ahead - 0.97 * across, across / 64);
        const auto to = search.stationNear(ahead + across, across / 64);
        search.found.clear();
        if (from && to)
            search.search({*from, *to}, std::max(minJump, last.change.stableNorm() / 3));
        std::erase_if(search.found, [&](const Crossing& next) {
            const Theta place = (next.vertex.at - corner).cwiseQuotient(cell);
            return misfit({last, start.kind, 0}, next, cell) >= 1 || place.minCoeff() < 0 ||
                   place.maxCoeff() > 1;
        });
        if (search.found.empty())
            stride /= 2;
        else
            tail.push_back(last = search.found.front().vertex);
    }
    return tail;
}

std::vector<Kink> chain(const std::vector<Crossing>& crossings, const std::vector<End>& ends) {
    std::vector<Kink> curves;
    std::vector<bool> used(crossings.size());
    for (const bool closed : {false, true}) // what is left after the open curves is loops
        for (int first = 0; first < std::ssize(ends); ++first) {
            if (used[first / 2] || (!closed && ends[first].partner >= 0))
                continue;
            Kink curve{crossings[first / 2].kind, {ends[first].tail.rbegin(), ends[first].tail.rend()}};
            for (int entry = first; entry >= 0; entry = ends[entry ^ 1].partner) {
                curve.vertices.push_back(crossings[entry / 2].vertex);
                if (used[entry / 2])
                    break;
                used[entry / 2] = true;
                std::ranges::copy(ends[entry ^ 1].tail, std::back_inserter(curve.vertices));
            }
            curves.push_back(std::move(curve));
        }
    return curves;
}

} // namespace

std::vector<Kink> joinCrossings(const Lattice& lattice, const std::vector<Crossing>& crossings,
                                double minJump, std::size_t mostFollowed, Workers& workers,
                                const std::stop_token& stop) {
    std::vector<End> ends = pairUp(lattice, crossings);
    std::vector<int> loose;
    for (int end = 0; end < std::ssize(ends); ++end)
        if (ends[end].cell >= 0 && ends[end].partner < 0)
            loose.push_back(end);
    std::ranges::stable_sort(loose, std::greater(), [&](int end) { return crossings[end / 2].vertex.jump; });
    loose.resize(std::min(loose.size(), mostFollowed));
    std::ranges::sort(loose);
    workers.forEach(loose.size(), [&](Loss& loss, std::size_t k) {
        SegmentSearch search(loss, lattice.grid().span(), stop);
        ends[loose[k]].tail = follow(lattice, crossings[loose[k] / 2], loose[k] % 2, minJump, search);
    });
    return chain(crossings, ends);
}

std::vector<Kink> joinCrossings(const Tiling& tiling, const std::vector<Crossing>& crossings) {
    return chain(crossings, pairUp(tiling, crossings));
}

} // namespace wganscape
