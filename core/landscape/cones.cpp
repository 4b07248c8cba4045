#include "core/landscape/cones.h"

#include "core/landscape/meetings.h"

#include <Eigen/LU>

#include <algorithm>

namespace wganscape {
namespace {

constexpr double ringRadius = 1e-7;
constexpr int wedgeHalvings = 5;

/// The two stations whose gradients differ most, and by how much.
struct Spread {
    double size = 0;
    const Station* from = nullptr;
    const Station* to = nullptr;
};

Spread spreadOf(const std::vector<Station>& stations) {
    Spread spread;
    for (const Station& a : stations)
        for (const Station& b : stations)
            if (const double size = (b.sample.gradient - a.sample.gradient).stableNorm(); size > spread.size)
                spread = {size, &a, &b};
    return spread;
}

/// `count` stations round an ellipse. Arcs over which the gradient does much of its changing are halved up to
/// `halvings` times, since a cone may be flat but for a narrow wedge.
std::vector<Station> ring(SegmentSearch& search, const Theta& centre, const Theta& radius, int count,
                          int halvings) {
    std::vector<Station> stations;
    std::vector<double> angles;
    const auto insert = [&](std::ptrdiff_t place, double angle, double arc) {
        const Theta out = radius.cwiseProduct(Theta(std::cos(angle), std::sin(angle)));
        const Theta sideways = radius.cwiseProduct(Theta(-std::sin(angle), std::cos(angle)));
        if (const auto station = search.stationNear(centre + out, sideways * arc / 16)) {
            stations.insert(stations.begin() + place, *station);
            angles.insert(angles.begin() + place, angle);
        }
    };
    for (int k = 0; k < count; ++k)
        insert(std::ssize(stations), (k + 0.29) * twoPi / count, twoPi / count);
    const double much = 0.3 * spreadOf(stations).size;
    for (int halving = 0; halving < halvings; ++halving)
        for (auto k = std::ssize(stations); k > 0; --k) {
            const auto next = k % std::ssize(stations);
            const double arc = angles[next] - angles[k - 1] + (next == 0 ? twoPi : 0);
            if ((stations[next].sample.gradient - stations[k - 1].sample.gradient).stableNorm() > much)
                insert(k, angles[k - 1] + arc / 2, arc);
        }
    return stations;
}

/// A curve shows two gradients, and a junction three or four.
std::optional<Kink> tipAt(SegmentSearch& search, const Theta& at, const Theta& window, double minJump,
                          int leastGradients, int halvings) {
    const std::vector<Station> stations = ring(search, at, ringRadius * window, 8, halvings);
    const Spread spread = spreadOf(stations);
    if (spread.size < 0.9 * minJump)
        return std::nullopt;
    int gradients = 0;
    for (std::size_t k = 0; k < stations.size(); ++k)
        gradients += static_cast<int>(
            (stations[k].sample.gradient - stations[(k + 1) % stations.size()].sample.gradient).stableNorm() >
            1e-3 * spread.size);
    if (gradients < leastGradients)
        return std::nullopt;
    // The same two directions, nearer in: a cone's gradients stay, a smooth bend's close up, a cusp's grow.
    const auto nearer = [&](const Station& station) {
        const Theta out = station.at - at;
        return search.stationNear(at + out / 8, Theta(-out[1], out[0]) / 4096)
            .value_or(station)
            .sample.gradient;
    };
    const double kept = (nearer(*spread.to) - nearer(*spread.from)).stableNorm() / spread.size;
    if (kept < 0.75)
        return std::nullopt;
    const double jump =
        kept > 1.5 ? infinity
                   : std::max(spread.size, spreadOf(ring(search, at, ringRadius * window, 9, 3)).size);
    return Kink{Kink::Kind::Cone, {{at, spread.to->sample.gradient - spread.from->sample.gradient, jump}}};
}

/// Every tangent plane of a cone passes through its tip, so the planes around a guess give a better one.
std::optional<Theta> homeIn(SegmentSearch& search, Theta centre, Theta radius, const Theta& window) {
    std::vector<Station> stations = ring(search, centre, radius, 5, wedgeHalvings);
    const double firstSpread = spreadOf(stations).size;
    for (int round = 0; round < 20 && stations.size() >= 3 && spreadOf(stations).size > firstSpread / 8;
         ++round) {
        const Station origin = stations.front();
        Eigen::Matrix3d normal = Eigen::Matrix3d::Zero();
        Eigen::Vector3d right = Eigen::Vector3d::Zero();
        const double unit = firstSpread * radius.maxCoeff();
        for (const auto& [at, sample] : stations) {
            const Theta tilt = sample.gradient - origin.sample.gradient;
            const Eigen::Vector3d row(tilt[0] * radius[0] / unit, tilt[1] * radius[1] / unit, 1);
            normal += row * row.transpose();
            right +=
                row * (sample.gradient.dot(at - origin.at) - (sample.value - origin.sample.value)) / unit;
        }
        const Theta move = (normal.inverse() * right).head<2>() + (origin.at - centre).cwiseQuotient(radius);
        if (!(move.norm() < 4))
            break;
        centre += move.cwiseProduct(radius);
        radius *= std::clamp(move.norm(), 0.2, 0.7);
        if (radius[0] < ringRadius / 16 * window[0])
            return centre;
        stations = ring(search, centre, radius, 5, wedgeHalvings);
    }
    return std::nullopt;
}

std::vector<Station> cornersOf(const Lattice& lattice, int cell) {
    const auto below = lattice.segment(2 * cell);
    const auto above = lattice.segment(2 * (cell + lattice.columns()));
    return below && above ? std::vector{below->from, below->to, above->to, above->from}
                          : std::vector<Station>();
}

/// The cells round which the gradient sweeps a larger area than round any neighbour. A curve sweeps none.
std::vector<int> sharpestCells(const Lattice& lattice, double minJump, std::size_t most) {
    Eigen::MatrixXd swept = Eigen::MatrixXd::Zero(lattice.columns() + 2, lattice.rows() + 2);
    const auto place = [&](int cell) {
        return std::pair(cell % lattice.columns(), cell / lattice.columns());
    };
    const auto area = [&](int cell) -> double& {
        return swept(place(cell).first + 1, place(cell).second + 1);
    };
    for (int cell = 0; cell < lattice.size(); ++cell)
        if (const std::vector<Station> corners = cornersOf(lattice, cell);
            spreadOf(corners).size >= minJump / 2) {
            const Theta first = (corners[2].sample.gradient - corners[0].sample.gradient) / minJump;
            const Theta second = (corners[3].sample.gradient - corners[1].sample.gradient) / minJump;
            area(cell) = std::abs(first[0] * second[1] - first[1] * second[0]);
        }
    std::vector<int> cells;
    for (int cell = 0; cell < lattice.size(); ++cell)
        if (area(cell) > 0 &&
            area(cell) == swept.block<3, 3>(place(cell).first, place(cell).second).maxCoeff())
            cells.push_back(cell);
    std::ranges::stable_sort(cells, std::greater(), area);
    cells.resize(std::min(cells.size(), most));
    return cells;
}

} // namespace

Cones findCones(const Problem& problem, const Lattice& lattice, double minJump, std::size_t mostTested,
                Workers& workers, const std::stop_token& stop) {
    const Theta window = lattice.grid().span();
    Cones cones{.minJump = minJump};
    std::vector<Meeting> meetings = findMeetings(problem, lattice.grid(), minJump, stop);
    if (meetings.size() > mostTested) {
        std::vector<Meeting> sorted = meetings;
        std::ranges::sort(sorted, std::greater(), &Meeting::mostJump);
        cones.minJump = sorted[mostTested].mostJump * (1 + 1e-6);
        std::erase_if(meetings, [&](const Meeting& meeting) { return meeting.mostJump < cones.minJump; });
    }
    const std::vector<int> cells =
        sharpestCells(lattice, cones.minJump, std::clamp<std::size_t>(mostTested / 24, 4, 24));

    std::vector<std::optional<Kink>> tips(meetings.size() + cells.size());
    workers.forEach(tips.size(), [&](Loss& loss, std::size_t k) {
        SegmentSearch search(loss, window, stop);
        if (k < meetings.size())
            tips[k] = tipAt(search, meetings[k].at, window, cones.minJump, 3, 0);
        else if (const auto at =
                     homeIn(search, lattice.station(cells[k - meetings.size()]).at + lattice.cellSize() / 2,
                            lattice.cellSize(), window))
            tips[k] = tipAt(search, *at, window, cones.minJump, 5, wedgeHalvings);
    });
    for (std::size_t k = 0; k < tips.size(); ++k) {
        if (!tips[k] || tips[k]->vertices[0].jump < cones.minJump)
            continue;
        const Theta place = (tips[k]->vertices[0].at - lattice.grid().low()).cwiseQuotient(window);
        const auto isSame = [&](const Kink& other) {
            return (other.vertices[0].at - tips[k]->vertices[0].at).cwiseQuotient(window).norm() < 1e-6;
        };
        const bool isInside = place.minCoeff() > -1e-7 && place.maxCoeff() < 1 + 1e-7;
        if (isInside && (k < meetings.size() || std::ranges::none_of(cones.tips, isSame)))
            cones.tips.push_back(*tips[k]);
    }
    return cones;
}

} // namespace wganscape
