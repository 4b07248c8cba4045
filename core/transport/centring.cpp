#include "core/transport/centring.h"

#include "core/support/job.h"
#include "core/transport/node_table.h"

#include <boost/pending/disjoint_sets.hpp>

#include <algorithm>
#include <numeric>

namespace wganscape {
namespace {

enum class Way { Outward, Inward };

/// The slack between groups of atoms. The plan ties a group together, so its heights move as one.
class SlackGraph {
public:
    SlackGraph(const Points& sources, const Points& targets, Cost cost, const Plan& plan,
               const Eigen::VectorXd& heights)
        : targets_{.table = {targets, sources, cost}, .heights = heights},
          sources_{.table = {sources, targets, cost}, .heights = Eigen::ArrayXd::Zero(sources.cols())} {
        const auto n = static_cast<int>(sources.cols());
        for (int i = 0; i < n; ++i)
            sources_.heights[i] = (targets_.heights - sources_.table.row(i)).maxCoeff();
        boost::disjoint_sets_with_storage<> sets(n + targets.cols());
        for (const Move& move : plan)
            sets.union_set(move.source, n + move.target);
        std::vector<int> groupOfRoot(n + targets.cols(), -1);
        for (int node = 0; node < std::ssize(groupOfRoot); ++node) {
            int& group = groupOfRoot[sets.find_set(node)];
            if (group < 0) {
                group = groups();
                sources_.members.emplace_back();
                targets_.members.emplace_back();
            }
            Side& side = node < n ? sources_ : targets_;
            side.members[group].push_back(static_cast<int>(side.group.size()));
            side.group.push_back(group);
        }
    }

    [[nodiscard]] int groups() const { return static_cast<int>(sources_.members.size()); }
    [[nodiscard]] int groupOfTarget(int target) const { return targets_.group[target]; }
    [[nodiscard]] double share(int group) const {
        return static_cast<double>(targets_.members[group].size()) /
               static_cast<double>(targets_.group.size());
    }
    [[nodiscard]] Eigen::VectorXd heights() const { return targets_.heights; }

    /// How far each other group may rise against `group` (outward), or `group` against it (inward), in one
    /// step.
    [[nodiscard]] Eigen::ArrayXd slacks(int group, Way way) {
        Side& from = way == Way::Outward ? sources_ : targets_;
        const Side& to = way == Way::Outward ? targets_ : sources_;
        const double sign = way == Way::Outward ? 1 : -1;
        Eigen::ArrayXd least = Eigen::ArrayXd::Constant(groups(), infinity);
        for (const int atom : from.members[group]) {
            auto slack = from.table.row(atom);
            slack += sign * (from.heights[atom] - to.heights);
            for (int other = 0; other < slack.size(); ++other)
                least[to.group[other]] = std::min(least[to.group[other]], slack[other]);
        }
        least[group] = infinity;
        return least.max(0.0);
    }

    void raise(const Eigen::ArrayXd& byGroup) {
        const Eigen::ArrayXd finite =
            byGroup.isFinite().select(byGroup, 0); // a group of negligible mass is free
        sources_.heights += finite(sources_.group);
        targets_.heights += finite(targets_.group);
    }

private:
    struct Side {
        NodeTable table; ///< from this side to the other
        Eigen::ArrayXd heights;
        std::vector<int> group;
        std::vector<std::vector<int>> members;
    };
    Side targets_;
    Side sources_;
};

/// Floyd–Warshall, a block of intermediate groups at a time so that their rows stay in cache.
Eigen::ArrayXd shiftByClosure(SlackGraph& graph, const std::stop_token& stop) {
    constexpr int block = NodeLayout::padding;
    const int count = graph.groups();
    const int padded = (count + block - 1) / block * block;
    Eigen::MatrixXd from = Eigen::MatrixXd::Zero(padded, count); // column j holds D[j, ·]
    Eigen::VectorXd shares(count);
    for (int j = 0; j < count; ++j) {
        from.col(j).head(count) = graph.slacks(j, Way::Outward);
        from(j, j) = 0;
        shares[j] = graph.share(j);
    }
    const auto relax = [&](int j, int via, int vias) {
        relaxRow(from.col(j).data(), from.col(via).data(), &from(via, j), vias, padded);
    };
    for (int first = 0; first < count; first += block) {
        throwIfStopped(stop);
        const int last = std::min(first + block, count);
        for (int via = first; via < last; ++via)
            for (int j = first; j < last; ++j)
                relax(j, via, 1);
        for (int j = 0; j < count; ++j)
            relax(j, first, last - first);
    }
    const auto closure = from.topRows(count);
    return (closure * shares - closure.transpose() * shares) / 2;
}

Eigen::ArrayXd shortestPaths(SlackGraph& graph, int start, Way way, const std::stop_token& stop) {
    Eigen::ArrayXd lengths = Eigen::ArrayXd::Constant(graph.groups(), infinity);
    Eigen::ArrayXd settled = Eigen::ArrayXd::Zero(graph.groups()); // infinite once a length is final
    lengths[start] = 0;
    for (int next = start; (lengths + settled).minCoeff(&next) < infinity;) {
        throwIfStopped(stop);
        settled[next] = infinity;
        lengths = lengths.min(lengths[next] + graph.slacks(next, way));
    }
    return lengths;
}

void centreFromLandmarks(SlackGraph& graph, const Points& targets, const std::stop_token& stop) {
    std::vector<int> indices(targets.cols());
    std::iota(indices.begin(), indices.end(), 0);
    const auto [first, last] = std::ranges::minmax(indices, [&](int a, int b) {
        return std::ranges::lexicographical_compare(pointAt(targets, a), pointAt(targets, b));
    });
    Eigen::ArrayXd shift = Eigen::ArrayXd::Zero(graph.groups());
    for (const int landmark : {graph.groupOfTarget(first), graph.groupOfTarget(last)})
        shift += shortestPaths(graph, landmark, Way::Outward, stop) -
                 shortestPaths(graph, landmark, Way::Inward, stop);
    graph.raise(shift / 4);

    for (int round = 0; round < 12; ++round) {
        Eigen::ArrayXd headroom = Eigen::ArrayXd::Constant(graph.groups(), infinity);
        for (int group = 0; group < graph.groups(); ++group) {
            throwIfStopped(stop);
            const Eigen::ArrayXd slacks = graph.slacks(group, Way::Outward);
            headroom = headroom.min(slacks);
            shift[group] = slacks.minCoeff();
        }
        graph.raise((headroom - shift) / 3); // less than half, so that two neighbours never use up a slack
    }
}

} // namespace

Eigen::VectorXd centredHeights(const Points& sources, const Points& targets, Cost cost, const Plan& plan,
                               const Eigen::VectorXd& heights, const std::stop_token& stop,
                               int mostForClosure) {
    SlackGraph graph(sources, targets, cost, plan, heights);
    if (graph.groups() <= mostForClosure)
        graph.raise(shiftByClosure(graph, stop));
    else
        centreFromLandmarks(graph, targets, stop);
    return graph.heights();
}

} // namespace wganscape
