#pragma once

#include "core/measure/atoms.h"
#include "core/training/regulariser.h"
#include "core/transport/critic.h"

namespace wganscape {

/// The centre and size of some data. A network sees points in these units, so that one setting suits all.
struct Frame {
    Eigen::VectorXd centre;
    double size = 1;

    /// The mean, and the root mean square distance from it, of an even mixture of the two.
    [[nodiscard]] static Frame around(const Atoms& first, const Atoms& second);

    [[nodiscard]] Points toLocal(const Points& points) const { return (points.colwise() - centre) / size; }
    [[nodiscard]] Points fromLocal(const Points& points) const { return (size * points).colwise() + centre; }
};

/// f(x) = size · network((x − centre) / size), which has the network's Lipschitz constant.
class NetworkCritic : public Critic {
public:
    NetworkCritic(Network network, Frame frame) : network_(std::move(network)), frame_(std::move(frame)) {}

    [[nodiscard]] Eigen::VectorXd at(const Points& points) const override;
    [[nodiscard]] Points gradientAt(const Points& points) const;

private:
    Network network_;
    Frame frame_;
};

/// Trains a network critic on batches.
class Learner {
public:
    /// Throws InputError for the ideal critic, or a setting out of range.
    Learner(const CriticSettings& settings, Frame frame, Random& random);

    /// One step on two batches of equal size. Throws Undefined if the weights overflow.
    void learn(const Points& real, const Points& generated, Random& random);

    [[nodiscard]] NetworkCritic critic() const { return {regulariser_->effective(network_), frame_}; }

private:
    std::unique_ptr<Regulariser> regulariser_;
    Frame frame_;
    Network network_;
    Optimiser optimiser_;
};

/// What a critic minimises: mean f(generated) − mean f(real), plus the penalty at the points `between`.
struct CriticObjective {
    double value = 0;
    Eigen::VectorXd gradient; ///< by the stored parameters
};
[[nodiscard]] CriticObjective criticObjective(const Regulariser& regulariser, const Network& stored,
                                              const Points& real, const Points& generated,
                                              const Points& between);

/// A random point on the segment between each pair of columns.
[[nodiscard]] Points interpolate(const Points& from, const Points& to, Random& random);

} // namespace wganscape
