#include "core/loss/cells.h"

#include "core/transport/crossings.h"

#include <boost/math/tools/minima.hpp>

#include <bit>

namespace wganscape {
namespace {

using Side = Pushforward::Side;

/// Both laws at one place.
struct Both {
    Pushforward::Local generated;
    Pushforward::Local target;
};

Cell cellBetween(double from, double to, const Both& left, const Both& right) {
    return {from, to, std::max(0.0, excessOf(right.target.tails, left.target.tails)),
            std::max(0.0, excessOf(right.generated.tails, left.generated.tails))};
}

double atomMass(const Pushforward& law, double low, double high) {
    double mass = 0;
    for (auto atom = std::ranges::lower_bound(law.atoms(), low, {}, &Pushforward::Atom::position);
         atom != law.atoms().end() && atom->position() <= high; ++atom)
        mass += atom->origin.mass;
    return mass;
}

/// The ends of a normal law's mesh are no edge: the density is negligible on both sides.
bool isEdge(const Pushforward::Local& left, const Pushforward::Local& right, double reach) {
    const auto [low, high] = std::minmax(left.density, right.density);
    return low < (1 - 1e-6) * high && high * reach > 1e-15;
}

/// Where `function` changes sign on [low, high]. A dip between samples is followed to its bottom.
template <class Function>
std::vector<double> signChanges(const Function& function, double low, double high) {
    constexpr int parts = 6;
    std::vector<std::pair<double, double>> samples;
    for (int k = 0; k <= parts; ++k) {
        const double x = std::lerp(low, high, std::clamp(static_cast<double>(k) / parts, 1e-9, 1 - 1e-9));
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
        auto [left, right] = std::pair(samples[k - 1].first, samples[k].first);
        if (signOf(samples[k - 1].second) == signOf(samples[k].second))
            continue;
        for (int halvings = 0; halvings < 26; ++halvings) { // the error in mass is this one squared
            const double middle = std::midpoint(left, right);
            (signOf(function(middle)) == signOf(samples[k - 1].second) ? left : right) = middle;
        }
        roots.push_back(std::midpoint(left, right));
    }
    return roots;
}

} // namespace

Partition partitionLine(Pushforward& generated, Pushforward& target) {
    std::vector<double> marks;
    std::ranges::merge(generated.landmarks(), target.landmarks(), std::back_inserter(marks));
    const double scale = std::abs(marks[marks.size() / 4]) + std::abs(marks[3 * marks.size() / 4]);
    Partition partition;
    Both left;
    for (std::size_t first = 0, last = 0; first < marks.size(); first = ++last) {
        while (last + 1 < marks.size() &&
               marks[last + 1] - marks[last] <= 2 * roundoff * std::max(scale, std::abs(marks[last])))
            ++last;
        const double low = marks[first];
        const double high = marks[last];
        const Both before{generated.at(low, Side::Below), target.at(low, Side::Below)};
        const Both after{generated.at(high), target.at(high)};
        if (first > 0)
            partition.cells.push_back(cellBetween(marks[first - 1], low, left, before));
        const Cell point{low, high, atomMass(target, low, high), atomMass(generated, low, high), true};
        const bool hasAtom = point.target + point.generated > 0;
        if (hasAtom)
            partition.cells.push_back(point);
        left = hasAtom ? after : before; // a sliver without an atom joins the next interval
        const int events = (point.target > 0 || isEdge(before.target, after.target, scale) ? 1 : 0) +
                           (point.generated > 0 || isEdge(before.generated, after.generated, scale) ? 2 : 0);
        if (events != 0)
            partition.order = scramble(partition.order + events);
    }
    return partition;
}

Partition partitionAtoms(const Image& image, const Eigen::VectorXd& masses, const Atoms& target,
                         Metric metric) {
    struct Entry {
        double key;
        double noise;
        int atom;
    };
    const auto pointOf = [&](int atom) {
        return atom < target.size() ? pointAt(target.points(), atom)
                                    : pointAt(image.positions, atom - target.size());
    };
    // Sorting along a skew direction brings equal points together, and few others.
    std::vector<Entry> entries;
    for (int atom = 0; atom < target.size() + masses.size(); ++atom) {
        Entry entry{0, atom < target.size() ? 0 : image.noise[atom - target.size()], atom};
        for (double k = 0; const double coordinate : pointOf(atom)) {
            entry.key += std::cos(k++) * coordinate;
            entry.noise = std::max(entry.noise, roundoff * std::abs(coordinate));
        }
        if (metric == Metric::Circle) // cut where no round angle lies
            entry.key = std::remainder(entry.key - std::numbers::e, twoPi);
        entries.push_back(entry);
    }
    std::ranges::stable_sort(entries, {}, &Entry::key);

    Partition partition;
    std::vector<Cell>& cells = partition.cells;
    for (const auto& [key, noise, atom] : entries) {
        const double reach =
            2 * noise * target.dimension() + (metric == Metric::Circle ? roundoff * twoPi : 0);
        auto cell = cells.rbegin();
        const auto isNear = [&, at = key] { return cell != cells.rend() && at - reach <= cell->to; };
        while (isNear() &&
               distance(metric, pointOf(atom), pointOf(cell->atom)) > reach + cell->to - cell->from)
            ++cell;
        Cell& home = isNear() ? *cell : cells.emplace_back(Cell{key - noise, key + noise, 0, 0, true, atom});
        if (atom < target.size())
            home.target += target.masses()[atom];
        else
            home.generated += masses[atom - target.size()];
    }
    return partition;
}

void cutAtCrossings(std::vector<Cell>& cells, Pushforward& generated, Pushforward& target) {
    const auto both = [&](double x) { return Both{generated.at(x), target.at(x)}; };
    const auto surplus = [&](double x) {
        const double own = generated.at(x).density;
        const double other = target.at(x).density;
        return std::abs(own - other) <= 1e-13 * other ? 0 : own - other;
    };
    std::vector<Cell> result;
    for (Cell rest : cells) {
        if (!rest.isPoint && std::min(rest.target, rest.generated) > 1e-18)
            for (const double x : signChanges(surplus, rest.from, rest.to)) {
                const Cell part = cellBetween(rest.from, x, both(rest.from), both(x));
                result.push_back(part);
                rest = {x, rest.to, rest.target - part.target, rest.generated - part.generated};
            }
        result.push_back(rest);
    }
    cells = std::move(result);
}

std::uint64_t orderOfAtoms(const Pushforward& law) {
    std::uint64_t order = 0;
    for (const Pushforward::Atom& atom : law.atoms())
        if (atom.origin.component == nullptr)
            order = scramble(order + std::bit_cast<std::uint64_t>(atom.origin.first));
    return order;
}

} // namespace wganscape
