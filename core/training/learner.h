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

/// A trained network that scores points. Its *estimate* of the loss is onData() − onGenerated().
class NetworkCritic : public Critic {
public:
    NetworkCritic(Network network, Frame frame) : network_(std::move(network)), frame_(std::move(frame)) {}

    /// f(x) = size · network((x − centre) / size), which has the network's Lipschitz constant.
    [[nodiscard]] Eigen::VectorXd at(const Points& points) const override;

    /// Of what onGenerated() takes the mean of, which is what the generator climbs.
    [[nodiscard]] Points gradientAt(const Points& points) const override;

    [[nodiscard]] virtual double onData(const Atoms& data) const {
        return at(data.points()).dot(data.masses());
    }
    [[nodiscard]] virtual double onGenerated(const Points& points, const Eigen::VectorXd& masses) const {
        return at(points).dot(masses);
    }
    [[nodiscard]] virtual bool isDiscriminator() const { return false; }

protected:
    Network network_;
    Frame frame_;
};

/// The original GAN's D(x) = sigmoid(network((x − centre) / size)), its belief that x is data. It estimates
/// the Jensen–Shannon divergence, as log 2 + ½∫log D dμ + ½∫log(1 − D) dPθ.
class Discriminator final : public NetworkCritic {
public:
    using NetworkCritic::NetworkCritic;

    [[nodiscard]] Eigen::VectorXd at(const Points& points) const override;
    [[nodiscard]] Eigen::VectorXd anchoredAt(const Points& points) const override { return at(points); }
    [[nodiscard]] Points gradientAt(const Points& points) const override;
    [[nodiscard]] double onData(const Atoms& data) const override;
    [[nodiscard]] double onGenerated(const Points& points, const Eigen::VectorXd& masses) const override;
    [[nodiscard]] bool isDiscriminator() const override { return true; }

private:
    [[nodiscard]] Eigen::VectorXd logitsAt(const Points& points) const {
        return NetworkCritic::at(points) / frame_.size;
    }
};

/// Trains a network critic on batches.
class Learner {
public:
    /// Throws InputError for the ideal critic, or a setting out of range.
    Learner(const CriticSettings& settings, Frame frame, Random& random);

    /// One step on two batches of equal size. Throws Undefined if the weights overflow.
    void learn(const Points& real, const Points& generated, Random& random);

    [[nodiscard]] std::shared_ptr<const NetworkCritic> critic() const;

private:
    std::unique_ptr<Regulariser> regulariser_;
    Frame frame_;
    Network network_;
    Optimiser optimiser_;
};

/// What a critic minimises: mean f(generated) − mean f(real), plus the penalty at the points `between`. A
/// discriminator has softplus(f) and −softplus(−f) in place of those two f.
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
