#include "core/landscape/kinks.h"

#include "core/landscape/budget.h"
#include "core/landscape/cones.h"
#include "core/landscape/joining.h"
#include "core/landscape/jump_tracing.h"
#include "core/landscape/series_kinks.h"

#include <algorithm>
#include <set>

namespace wganscape {
namespace {

/// Refines the lattice's edges in levels of falling jump.
class EdgeSearch {
public:
    EdgeSearch(const Lattice& lattice, Workers& workers, const Job& job)
        : lattice_(lattice), workers_(workers), job_(job) {
        for (int edge = 0; edge < 2 * lattice.size(); ++edge)
            if (const auto segment = lattice.segment(edge)) {
                steepest_ = std::max(steepest_, segment->from.sample.gradient.stableNorm());
                if (segment->suspicion() > 0)
                    open_.push_back(*segment);
            }
    }

    /// Goes down to `required`, and on as far as `budget` evaluations allow. Returns the size reached.
    double run(std::optional<double> required, double budget) {
        const double typical = typicalSlope();
        const double floor = std::max(required.value_or(0) / 8, (required ? 1e-8 : 1e-5) * typical);
        double reached = std::max(4 * steepest_, floor);
        while (reached > floor) {
            double next = std::max(reached / 1.25, floor);
            next = required && reached > *required ? std::max(next, *required) : next;
            double estimate = 0;
            for (const Segment& segment : open_)
                estimate += std::min(std::floor(segment.suspicion() / next), 6.0) * 1.5;
            if (spent_ + estimate > budget && reached <= required.value_or(infinity) && spent_ > 0) {
                isOverBudget = !required;
                break;
            }
            if (estimate > 0)
                refine(next);
            reached = next;
            job_.report(0.7 * std::min(1.0, spent_ / budget));
        }
        return reached;
    }

    [[nodiscard]] bool isExhaustive() const { return open_.empty(); }

    std::vector<Crossing> crossings;
    bool isOverBudget = false;

private:
    [[nodiscard]] double typicalSlope() const {
        double total = 0;
        for (int node = 0; node < lattice_.size(); ++node)
            if (const Sample& sample = lattice_.station(node).sample; sample.differentiable)
                total += sample.gradient.stableNorm() / lattice_.size();
        return total > 0 ? total : 1;
    }

    void refine(double level) {
        const auto due =
            std::ranges::stable_partition(open_, [&](const Segment& s) { return !(s.suspicion() >= level); });
        std::vector<Segment> work(due.begin(), due.end());
        open_.erase(due.begin(), due.end());
        // Bands of rows, back and forth, keep each solver near its last θ.
        std::ranges::stable_sort(work, {}, [&](const Segment& segment) {
            const int band = segment.edge / 2 / lattice_.columns() / 4;
            return std::pair(band, band % 2 == 0 ? segment.from.at[0] : -segment.from.at[0]);
        });
        std::vector<std::optional<SegmentSearch>> results(work.size());
        workers_.forEach(work.size(), [&](Loss& loss, std::size_t k) {
            results[k].emplace(loss, lattice_.grid().span(), job_.stop).search(work[k], level);
        });
        for (const auto& result : results) {
            spent_ += result->evaluations;
            std::ranges::copy(result->found, std::back_inserter(crossings));
            std::ranges::copy(result->open, std::back_inserter(open_));
        }
    }

    const Lattice& lattice_;
    Workers& workers_;
    const Job& job_;
    std::vector<Segment> open_;
    double steepest_ = 0;
    double spent_ = 0;
};

/// Along an edge without a traced kink, what the gradient does beyond its smooth continuation is small kinks.
Eigen::MatrixXd densityBelow(const Lattice& lattice, const std::vector<Crossing>& crossings, Workers& workers,
                             const std::stop_token& stop) {
    std::set<int> traced;
    for (const Crossing& crossing : crossings)
        traced.insert(crossing.edge);
    Eigen::MatrixXd density =
        Eigen::MatrixXd::Zero(std::min(lattice.columns(), 20), std::min(lattice.rows(), 20));
    workers.forEach(density.size(), [&](Loss& loss, std::size_t k) {
        const auto across = static_cast<int>(density.rows());
        const int y = static_cast<int>(k) / across;
        const int x = y % 2 == 0 ? static_cast<int>(k) % across : across - 1 - static_cast<int>(k) % across;
        const int row = y * (lattice.rows() - 1) / std::max(1, static_cast<int>(density.cols()) - 1);
        const int node = row * lattice.columns() + x * (lattice.columns() - 1) / (across - 1);
        if (!loss.sample(lattice.station(node).at, stop).differentiable)
            return;
        double jumps = 0;
        double length = 0;
        for (const int edge : {2 * node, 2 * node + 1, 2 * (node - 1), 2 * (node - lattice.columns()) + 1}) {
            const auto segment = traced.contains(edge) ? std::nullopt : lattice.segment(edge);
            if (!segment)
                continue;
            const Station& other = edge / 2 == node ? segment->to : segment->from;
            jumps +=
                (other.sample.gradient - loss.continuedGradient(other.at).value_or(other.sample.gradient))
                    .norm();
            length += (segment->to.at - segment->from.at).norm();
        }
        density(x, y) = length > 0 ? jumps / length : 0;
    });
    return density.isZero(0) ? Eigen::MatrixXd() : density;
}

/// A kink of the continuous problem keeps its jump from n samples to 4n; one made by sampling shrinks.
void tellOrigins(Kinks& kinks, const SharedProblem& finer, const Theta& window, const std::stop_token& stop) {
    std::vector<Kink*> all;
    for (std::vector<Kink>* group : {&kinks.curves, &kinks.points})
        for (Kink& kink : *group) {
            kink.origin = Kink::Origin::Untested;
            all.push_back(&kink);
        }
    std::ranges::stable_sort(all, std::greater(), [](const Kink* kink) { return kink->strongest().jump; });
    all.resize(std::min(all.size(), 4 + static_cast<std::size_t>(affordableEvaluations(*finer) / 4)));
    Workers(finer).forEach(all.size(), [&](Loss& loss, std::size_t k) {
        const KinkVertex& vertex = all[k]->vertices[all[k]->vertices.size() / 2];
        const Theta step = 1e-6 * vertex.change.cwiseProduct(window).stableNormalized().cwiseProduct(window);
        const Theta before = loss.sample(vertex.at - step, stop).gradient;
        const double jump = (loss.sample(vertex.at + step, stop).gradient - before).stableNorm();
        const double expected = vertex.jump < infinity ? vertex.jump : vertex.change.stableNorm() / 100;
        all[k]->origin = jump > 0.6 * expected ? Kink::Origin::Law : Kink::Origin::Sampling;
    });
}

/// A lattice fine enough to join curves on, and coarse enough to hold.
Landscape searchable(const SharedProblem& problem, const Landscape& landscape, const std::stop_token& stop) {
    constexpr int fewest = 48;
    Grid grid = landscape.grid;
    for (int axis = 0; axis < grid.axes(); ++axis)
        grid.size[axis] = std::max(grid.size[axis], fewest);
    if (grid != landscape.grid && affordableEvaluations(*problem) > grid.size[0] * grid.size[1])
        return sweep(problem, grid, {stop});
    return landscape.thinned(grid.axes() == 1 ? 1 : 1 + (std::max(grid.size[0], grid.size[1]) - 1) / 512);
}

} // namespace

const KinkVertex& Kink::strongest() const {
    return *std::ranges::max_element(vertices, {}, &KinkVertex::jump);
}

const char* nameOf(Kink::Kind kind) {
    return std::array{"ridge", "valley", "cone"}[static_cast<int>(kind)];
}

const char* nameOf(Kink::Origin origin) {
    return std::array{"exact", "law", "sampling", "untested"}[static_cast<int>(origin)];
}

Kinks traceKinks(const SharedProblem& problem, const Landscape& landscape, const KinkSearch& search,
                 const Job& job) {
    if (problem->series)
        return seriesKinks(problem, landscape.grid.range[0], search.minJump.value_or(0));
    Workers workers(problem);
    Kinks kinks{.minJump = search.minJump.value_or(0)};
    if (canJump(*problem)) {
        traceJumps(*problem, landscape.grid, workers, kinks, job.stop);
        if (!problem->isContinuous()) // V is flat between its jumps
            return kinks;
    }
    const Lattice lattice(searchable(problem, landscape, job.stop), workers, job.stop);
    const double budget = std::max(0.2 * lattice.size(), affordableEvaluations(*problem));
    const auto affordable = [&](double evaluationsEach) {
        return search.minJump ? std::numeric_limits<std::size_t>::max()
                              : static_cast<std::size_t>(budget / evaluationsEach);
    };

    EdgeSearch edges(lattice, workers, job);
    kinks.minJump = std::max(edges.run(search.minJump, budget), kinks.minJump);
    kinks.isOverBudget = edges.isOverBudget;
    kinks.cells = (lattice.columns() - 1) * std::max(1, lattice.rows() - 1);
    kinks.skippedCells = lattice.cellsWithUnknownCorner();
    if (landscape.grid.axes() == 2) {
        Cones cones = findCones(*problem, lattice, kinks.minJump, affordable(20), workers, job.stop);
        kinks.points = std::move(cones.tips);
        kinks.isOverBudget |= cones.minJump > kinks.minJump;
        kinks.minJump = cones.minJump;
    }
    job.report(0.8);

    std::vector<Crossing>& crossings = edges.crossings;
    const bool hasSmaller =
        std::erase_if(crossings, [&](const Crossing& c) { return c.vertex.jump < kinks.minJump; }) > 0;
    std::ranges::sort(crossings, {},
                      [](const Crossing& c) { return std::pair(c.edge, c.vertex.at[c.edge % 2]); });
    if (landscape.grid.axes() == 2)
        kinks.curves = joinCrossings(lattice, crossings, kinks.minJump, affordable(60), workers, job.stop);
    else
        for (const Crossing& crossing : crossings)
            kinks.points.push_back({crossing.kind, {crossing.vertex}});
    job.report(0.9);

    if (hasSmaller || !edges.isExhaustive())
        kinks.density = densityBelow(lattice, crossings, workers, job.stop);
    if (search.finer)
        tellOrigins(kinks, search.finer, landscape.grid.span(), job.stop);
    return kinks;
}

} // namespace wganscape
