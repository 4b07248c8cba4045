#include "core/landscape/search/cones.h"

#include "core/landscape/search/homing.h"
#include "core/landscape/search/meetings.h"
#include "core/landscape/search/rings.h"

#include <algorithm>
#include <set>

namespace wganscape {
namespace {

/// A meeting is known to be an isolated point, so a plain ring need only tell it from a curve.
constexpr TipTest testOfMeeting{{.stations = 8, .halvings = 0}, 3};
/// Homing also ends at junctions of curves, and on cones that are only a narrow wedge.
constexpr TipTest testAfterHoming{{.stations = 8, .halvings = wedgeHalvings}, 5};

/// Keeps at most `most` of the meetings, by raising the size of jump that is sought.
void keepStrongest(std::vector<Meeting>& meetings, std::size_t most, Kinks& kinks) {
    constexpr double justAbove = 1 + 1e-6; // so that meetings that are equal but for rounding go together
    if (meetings.size() <= most)
        return;
    std::vector<Meeting> sorted = meetings;
    std::ranges::sort(sorted, std::greater(), &Meeting::mostJump);
    kinks.minJump = sorted[most].mostJump * justAbove;
    kinks.isOverBudget = true;
    std::erase_if(meetings, [&](const Meeting& meeting) { return meeting.mostJump < kinks.minJump; });
}

/// The cells that a curve crosses, and the four nearest to each meeting.
std::set<int> explainedCells(const Lattice& lattice, const std::vector<Crossing>& crossings,
                             const std::vector<Meeting>& meetings) {
    std::set<int> explained;
    for (const Crossing& crossing : crossings)
        explained.insert({lattice.cellBeside(crossing.edge, 0), lattice.cellBeside(crossing.edge, 1)});
    for (const Meeting& meeting : meetings) {
        const Theta place = (meeting.at - lattice.grid().low()).cwiseQuotient(lattice.cellSize());
        for (const double x : {place[0] - 0.5, place[0] + 0.5})
            for (const double y : {place[1] - 0.5, place[1] + 0.5})
                explained.insert(static_cast<int>(y) * lattice.columns() + static_cast<int>(x));
    }
    return explained;
}

/// The sharp cells to home in from: the sharpest few, and as many as can be afforded of the peaks that no
/// curve or meeting explains.
std::vector<SharpCell> cellsToTry(const Lattice& lattice, const std::vector<Crossing>& crossings,
                                  const std::vector<Meeting>& meetings, std::size_t mostTested,
                                  Kinks& kinks) {
    constexpr std::size_t costOfHoming = 24; // in tests of a meeting
    // A cone may hide in a cell that a curve explains, so some are tried regardless: more, if they are cheap.
    constexpr std::size_t fewestRegardless = 4;
    constexpr std::size_t mostRegardless = 24;
    const std::size_t sharpest = std::clamp(mostTested / costOfHoming, fewestRegardless, mostRegardless);
    const std::set<int> explained = explainedCells(lattice, crossings, meetings);
    std::vector<SharpCell> cells;
    for (const SharpCell& cell : sharpCells(lattice, kinks.minJump)) {
        const bool isLead = cell.isPeak && !explained.contains(cell.cell);
        if (cells.size() < sharpest || (isLead && cells.size() < sharpest + mostTested / costOfHoming))
            cells.push_back(cell);
        else if (isLead)
            ++kinks.untestedPlaces;
    }
    return cells;
}

/// A tip on the border may be placed just outside it.
bool ringMeetsWindow(const Theta& tip, const Grid& grid) {
    const Theta place = (tip - grid.low()).cwiseQuotient(grid.span());
    return place.minCoeff() > -ringRadius && place.maxCoeff() < 1 + ringRadius;
}

bool isListed(const Theta& tip, const std::vector<Kink>& points, const Theta& window) {
    constexpr double sameTipWithin = 1e-6; // of the window: any point within a ring of a tip may pass for it
    return std::ranges::any_of(points, [&](const Kink& other) {
        return (other.vertices[0].at - tip).cwiseQuotient(window).norm() < sameTipWithin;
    });
}

} // namespace

void findCones(const Problem& problem, const Lattice& lattice, const std::vector<Crossing>& crossings,
               std::size_t mostTested, Workers& workers, Kinks& kinks, const std::stop_token& stop) {
    const Theta window = lattice.grid().span();
    const bool isThorough = mostTested == std::numeric_limits<std::size_t>::max();
    const int watched = isThorough ? everyAtom : affordableMeetingAtoms(problem);
    if (problem.holdsAtoms() && watched < problem.latentAtoms().size())
        ++kinks.untestedPlaces;
    std::vector<Meeting> meetings = findMeetings(problem, lattice.grid(), kinks.minJump, watched, stop);
    keepStrongest(meetings, mostTested, kinks);
    const std::vector<SharpCell> cells = cellsToTry(lattice, crossings, meetings, mostTested, kinks);

    std::vector<std::optional<Kink>> tips(meetings.size() + cells.size());
    workers.forEach(tips.size(), [&](Loss& loss, std::size_t k) {
        SegmentSearch search(loss, window, stop);
        if (k < meetings.size())
            tips[k] = tipAt(search, meetings[k].at, meetings[k].shape, window, kinks.minJump, testOfMeeting);
        else if (const auto at = homeInOnTip(search, cells[k - meetings.size()], window))
            tips[k] = tipAt(search, *at, window.asDiagonal(), window, kinks.minJump, testAfterHoming);
    });
    for (std::size_t k = 0; k < tips.size(); ++k) {
        if (!tips[k] || tips[k]->vertices[0].jump < kinks.minJump)
            continue;
        const Theta& at = tips[k]->vertices[0].at;
        // The meetings are distinct already, but homing may end on any tip.
        if (ringMeetsWindow(at, lattice.grid()) &&
            (k < meetings.size() || !isListed(at, kinks.points, window)))
            kinks.points.push_back(*tips[k]);
    }
}

} // namespace wganscape
