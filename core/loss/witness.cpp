#include "core/loss/witness.h"

#include "core/transport/pair_kernels.h"

namespace wganscape {
namespace {

/// f = (∫k dμ − ∫k dPθ) / MMD, or zero where the two agree.
class Witness : public Critic {
public:
    Witness(Atoms target, Atoms generated, double bandwidth, double mmd)
        : target_(std::move(target)), generated_(std::move(generated)), bandwidth_(bandwidth),
          factor_(mmd > 0 ? 1 / mmd : 0) {}

    [[nodiscard]] Eigen::VectorXd at(const Points& points) const override {
        return factor_ * (meanDrop(generated_, points) - meanDrop(target_, points));
    }

    [[nodiscard]] double meanOver(const Atoms& atoms) const { return at(atoms.points()).dot(atoms.masses()); }

private:
    [[nodiscard]] Eigen::VectorXd meanDrop(const Atoms& atoms, const Points& points) const {
        const PairTable table(points, atoms.points(), Metric::Euclidean);
        const Eigen::ArrayXd masses = padded(atoms.masses());
        Eigen::VectorXd values(points.cols());
        for (int i = 0; i < points.cols(); ++i)
            values[i] = sumKernelDrops(table, {i, atoms.size(), masses.data()}, bandwidth_).value;
        return values;
    }

    Atoms target_;
    Atoms generated_;
    double bandwidth_;
    double factor_;
};

} // namespace

Frozen freezeWitness(const Atoms& target, const std::function<Atoms(const Theta&)>& generatedAt,
                     const Theta& theta, double bandwidth, const Sample& sample) {
    const auto critic = std::make_shared<const Witness>(target, generatedAt(theta), bandwidth, sample.value);
    Frozen frozen{.critic = critic};
    frozen.lower = [critic, generatedAt, onTarget = critic->meanOver(target)](const Theta& there) {
        return onTarget - critic->meanOver(generatedAt(there));
    };
    if (sample.differentiable)
        frozen.criticGradient = sample.gradient;
    return frozen;
}

} // namespace wganscape
