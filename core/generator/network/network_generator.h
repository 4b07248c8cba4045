#pragma once

#include "core/generator/generator.h"
#include "core/generator/network/graph.h"
#include <mutex>

namespace wganscape {

class GraphPass;

/// A generator given by a network. Its parameters are the weights.
class NetworkGenerator final : public Generator {
public:
    explicit NetworkGenerator(Graph graph) : graph_(std::move(graph)) {}

    [[nodiscard]] const Graph& graph() const { return graph_; }

    [[nodiscard]] int parameterCount() const override { return static_cast<int>(graph_.weightCount()); }
    [[nodiscard]] int dimension() const override { return graph_.dimension(); }
    [[nodiscard]] Points positions(const ParameterVector& parameters, const Points& latent) const override;
    [[nodiscard]] Points velocities(const ParameterVector& parameters, const Points& latent,
                                    const ParameterVector& direction) const override;
    [[nodiscard]] ParameterVector pullBack(const ParameterVector& parameters, const Points& latent,
                                           const Points& cotangents) const override;
    [[nodiscard]] Linearisation linearise(const ParameterVector& parameters,
                                          const Points& latent) const override;
    [[nodiscard]] bool isSmooth() const override;
    [[nodiscard]] std::unique_ptr<Evaluator> evaluatorOn(const Plane& plane) const override;
    [[nodiscard]] std::optional<Eigen::ArrayXd> envelopeOver(const ParameterBall& ball, const Points& latent,
                                                             const std::stop_token& stop) const override;

private:
    [[nodiscard]] std::shared_ptr<GraphPass> idlePass() const;

    Graph graph_;
    mutable std::mutex mutex_;
    mutable std::vector<std::shared_ptr<GraphPass>> idlePasses_; ///< fresh memory would cost as much as a run
};

} // namespace wganscape
