#pragma once

#include "core/generator/network/graph.h"
#include <optional>

namespace wganscape {

/// Runs a graph, which must outlive it, on a batch of latent points. Each value carries its derivatives along
/// some directions (forward mode), and a gradient can be pulled back through the run (reverse mode).
class GraphPass {
public:
    using Matrix = Eigen::Map<const Points>;

    explicit GraphPass(const Graph& graph) : graph_(graph), stores_(graph.size()) {}

    /// Also runs the nodes that do not depend on z. The vectors are read in place until the next call.
    ///
    /// If `nearness` is given, corners are watched: a unit is on one if steps that long along the first two
    /// directions could take it there. A third direction is then followed one-sidedly through the corners.
    void setWeights(const double* weights, std::vector<const double*> directions = {},
                    std::optional<Theta> nearness = {});

    /// `latent` is read in place until the next call. Throws Undefined if it has the wrong width.
    void run(const Eigen::Ref<const Points>& latent);

    /// Part 0 is a node's value, and part k its derivative along the k-th direction, if it uses weights.
    [[nodiscard]] Matrix at(int node, int part = 0) const;
    [[nodiscard]] Matrix output(int part = 0) const { return at(graph_.output(), part); }

    /// Of the last run, if they are watched.
    struct Corners {
        bool isOnOne = false;
        std::uint64_t sides = 0; ///< a hash of the sides taken
    };
    [[nodiscard]] const Corners& corners() const { return corners_; }

    /// Adds Σᵢ DG(zᵢ)ᵀ·cotangentᵢ, over the last run, to `gradient`.
    void pullBack(const Eigen::Ref<const Points>& cotangents, ParameterVector& gradient);

    /// Points for one run: enough for products to reach their speed, and no more, so as to stay in the cache.
    [[nodiscard]] static Eigen::Index batchFor(const Graph& graph);

private:
    using Node = Graph::Node;
    using Array = Eigen::Map<Eigen::ArrayXXd>;

    struct Store {
        Points parts;          ///< side by side
        Eigen::ArrayXd slopes; ///< of an activation
        Points adjoint;
        bool hasAdjoint = false;
    };

    [[nodiscard]] int partsOf(int node) const;
    [[nodiscard]] Eigen::Index columnsOf(int node) const;
    [[nodiscard]] Array slot(int node, int part);
    [[nodiscard]] Eigen::ArrayXXd spreadOver(int node, int operand, int part = 0) const;

    void execute(bool usesLatent);
    void multiply(int index);
    void combine(int index);
    void activate(int index);
    void watchCorners(int index);

    const Graph& graph_;
    std::vector<const double*> vectors_; ///< the weights, and then the directions
    std::optional<Theta> nearness_;
    const double* latent_ = nullptr;
    Eigen::Index points_ = 0;
    std::vector<Store> stores_;
    std::vector<std::uint64_t> keys_; ///< random, one for each entry of a node
    Corners corners_;
    Corners sharedCorners_; ///< of the nodes that do not depend on z
};

/// Calls `take(first, count)` for each batch of so many points.
template <class Take>
void forEachBatch(const Graph& graph, Eigen::Index points, const Take& take) {
    const Eigen::Index batch = GraphPass::batchFor(graph);
    for (Eigen::Index first = 0; first < points; first += batch)
        take(first, std::min(batch, points - first));
}

} // namespace wganscape
