#include "core/loss/cells.h"

#include <boost/math/tools/minima.hpp>
#include <boost/math/tools/toms748_solve.hpp>

#include <bit>

namespace wganscape {
namespace {

double atomMass(const Pushforward& law, double low, double high) {
    double mass = 0;
    for (auto atom = std::ranges::lower_bound(law.atoms(), low, {}, &Pushforward::Atom::position);
         atom != law.atoms().end() && atom->position() <= high; ++atom)
        mass += atom->origin.mass;
    return mass;
}

using Edges = std::span<const Pushforward::Edge>;

Edges edgesIn(Pushforward& law, const Range& place) {
    const std::vector<Pushforward::Edge>& edges = law.edges();
    return {std::ranges::lower_bound(edges, place.low, {}, &Pushforward::Edge::position),
            std::ranges::upper_bound(edges, place.high, {}, &Pushforward::Edge::position)};
}

/// A border with the mass of each law beside it.
struct Side {
    Border border;
    Tails target;
    Tails generated;
};

Side sideAt(double x, Pushforward& generated, Pushforward& target, Pushforward::Side side) {
    const Pushforward::Local own = generated.at(x, side);
    return {{.x = x, .generatedRate = -own.flux}, target.at(x, side).tails, own.tails};
}

Cell cellBetween(const Side& left, const Side& right) {
    return {left.border, right.border, std::max(0.0, excessOf(right.target, left.target)),
            std::max(0.0, excessOf(right.generated, left.generated))};
}

/// Lets the two sides of a place move with the generated edges there.
void carry(const Edges& edges, const Range& place, Pushforward& generated, Pushforward& target,
           Border& before, Border& after) {
    const Pushforward::Local passing = generated.passing(place);
    before.velocity = edges.front().velocity;
    before.targetRate = target.passing(place).density * before.velocity;
    before.generatedRate = passing.density * before.velocity - passing.flux;
    after = before;
    for (const Pushforward::Edge& edge : edges) {
        before.generatedRate += edge.inflow[0];
        after.generatedRate -= edge.inflow[1];
    }
}

/// Where `function` changes sign on [low, high]. A dip between samples is followed to its bottom.
template <class Function>
std::vector<double> signChanges(const Function& function, double low, double high) {
    constexpr int parts = 6;
    const double margin = std::max(1e-9, 2 * roundoff * std::max(-low, high) / (high - low)); // off the ends
    if (margin > 0.1)
        return {};
    std::vector<std::pair<double, double>> samples;
    for (int k = 0; k <= parts; ++k) {
        const double x = std::lerp(low, high, std::clamp(static_cast<double>(k) / parts, margin, 1 - margin));
        samples.emplace_back(x, function(x));
    }
    for (int k = 0; k <= parts; ++k) {
        const int middle = std::clamp(k, 1, parts - 1);
        const int sign = signOf(samples[k].second);
        const double size = std::abs(samples[k].second);
        const auto [from, before] = samples[std::max(k - 1, 0)];
        const auto [to, after] = samples[std::min(k + 1, parts)];
        const double bend =
            samples[middle - 1].second - 2 * samples[middle].second + samples[middle + 1].second;
        if (sign * before < size || sign * after < size || sign * bend <= size)
            continue;
        const auto placed = [start = from, end = to](double share) { return std::lerp(start, end, share); };
        const auto [share, depth] = boost::math::tools::brent_find_minima(
            [&](double at) { return sign * function(placed(at)); }, 0.0, 1.0, 16);
        samples.emplace_back(placed(share), sign * depth);
    }
    std::ranges::sort(samples);
    std::vector<double> roots;
    for (std::size_t k = 1; k < samples.size(); ++k) {
        const auto [left, before] = samples[k - 1];
        const auto [right, after] = samples[k];
        if (signOf(before) == signOf(after))
            continue;
        const auto isNarrow = [&](double a, double b) { return b - a <= 1e-13 * (high - low); };
        std::uintmax_t steps = 50;
        const auto [from, to] =
            boost::math::tools::toms748_solve(function, left, right, before, after, isNarrow, steps);
        roots.push_back(std::midpoint(from, to));
    }
    return roots;
}

} // namespace

Partition partitionLine(Pushforward& generated, Pushforward& target) {
    std::vector<double> marks;
    std::ranges::merge(generated.landmarks(), target.landmarks(), std::back_inserter(marks));
    const double scale = std::abs(marks[marks.size() / 4]) + std::abs(marks[3 * marks.size() / 4]);
    Partition partition;
    partition.cells.reserve(marks.size());
    Side left;
    for (std::size_t first = 0, last = 0; first < marks.size(); first = ++last) {
        while (last + 1 < marks.size() &&
               marks[last + 1] - marks[last] <= 2 * roundoff * std::max(scale, std::abs(marks[last])))
            ++last;
        const Range place{marks[first], marks[last]};
        const Edges own = edgesIn(generated, place);
        const Edges others = edgesIn(target, place);
        const double targetMass = atomMass(target, place.low, place.high);
        const double generatedMass = atomMass(generated, place.low, place.high);
        const bool hasAtom = targetMass + generatedMass > 0;
        Side before = sideAt(place.low, generated, target, Pushforward::Side::Below);
        Side after = hasAtom ? sideAt(place.high, generated, target, Pushforward::Side::Above) : before;
        if (!own.empty())
            carry(own, place, generated, target, before.border, after.border);
        after.border.x = place.high;
        for (const Edges& edges : {own, others})
            before.border.isSteep = after.border.isSteep |=
                std::ranges::any_of(edges, &Pushforward::Edge::isSteep);
        for (const Pushforward::Edge& edge : own) {
            const Theta other = others.empty() ? own.front().velocity : Theta::Zero();
            partition.isTorn |=
                !((edge.velocity - other).norm() <= 1e-8 * other.norm() + 1e3 * roundoff * scale);
        }

        if (first > 0)
            partition.cells.push_back(cellBetween(left, before));
        if (hasAtom)
            partition.cells.push_back({before.border, after.border, targetMass, generatedMass, true});
        left = after; // the mass of a sliver without an atom joins the next interval
        if (!own.empty() || !others.empty())
            partition.order = scramble(partition.order + (others.empty() ? 0 : 1) + (own.empty() ? 0 : 2));
    }
    return partition;
}

void cutAtCrossings(std::vector<Cell>& cells, Pushforward& generated, Pushforward& target) {
    const auto sideOf = [&](double x) { return sideAt(x, generated, target, Pushforward::Side::Above); };
    const auto surplus = [&](double x) {
        const double own = std::min(generated.density(x), 1e300);
        const double other = std::min(target.density(x), 1e300);
        return std::abs(own - other) <= 1e-13 * other ? 0 : own - other;
    };
    std::vector<Cell> result;
    result.reserve(cells.size() + 4);
    for (Cell rest : cells) {
        if (!rest.isPoint && std::min(rest.target, rest.generated) > 1e-18)
            for (const double x : signChanges(surplus, rest.from.x, rest.to.x)) {
                Side start = sideOf(rest.from.x);
                start.border = rest.from;
                const Cell& part = result.emplace_back(cellBetween(start, sideOf(x)));
                rest = {part.to, rest.to, rest.target - part.target, rest.generated - part.generated};
            }
        result.push_back(rest);
    }
    cells = std::move(result);
}

Eigen::ArrayXd massesOf(const std::vector<Cell>& cells, double Cell::* side) {
    Eigen::ArrayXd masses(cells.size());
    std::ranges::transform(cells, masses.data(), side);
    return masses;
}

std::uint64_t orderOfAtoms(const Pushforward& law) {
    std::uint64_t order = 0;
    for (const Pushforward::Atom& atom : law.atoms())
        if (atom.origin.component == nullptr)
            order = scramble(order + std::bit_cast<std::uint64_t>(atom.origin.first));
    return order;
}

} // namespace wganscape
