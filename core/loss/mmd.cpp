#include "core/loss/law_loss.h"
#include "core/loss/linearity.h"
#include "core/loss/other_losses.h"
#include "core/loss/pair_loss.h"

#include <boost/math/quadrature/gauss.hpp>

namespace wganscape {
namespace {

/// 1 − k at each length, to full precision near zero.
Eigen::ArrayXd kernelDrop(const Eigen::Ref<const Eigen::ArrayXd>& lengths, double bandwidth) {
    const Eigen::ArrayXd u = ((lengths / bandwidth).square() / 2).min(300);
    Eigen::ArrayXd drop = 1 - (-u).exp();
    for (int j = 0; j < u.size(); ++j)
        if (u[j] < 1e-3)
            drop[j] = -std::expm1(-u[j]);
    return drop;
}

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
        NodeTable table(points, atoms.points(), {});
        Eigen::VectorXd values(points.cols());
        for (int i = 0; i < points.cols(); ++i)
            values[i] = kernelDrop(table.row(i), bandwidth_).matrix().dot(atoms.masses());
        return values;
    }

    Atoms target_;
    Atoms generated_;
    double bandwidth_;
    double factor_;
};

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

class AtomMmd : public KernelLoss {
public:
    explicit AtomMmd(const SharedProblem& problem)
        : KernelLoss(problem, Contact::Smooth), bandwidth_(problem->loss.bandwidth) {}

    Sample at(const Theta& theta, const std::stop_token& stop) override {
        theta_ = theta;
        sample_ = KernelLoss::at(theta, stop);
        sample_.value = std::sqrt(std::max(sample_.value, 0.0));
        if (sample_.value > 0) {
            sample_.gradient /= 2 * sample_.value;
        } else {
            sample_.gradient.setZero();
            sample_.differentiable =
                gradientIfLinear([&](const Theta& v) { return slope(v); }, problem_->axes, Theta::Zero())
                    .has_value();
        }
        return sample_;
    }

    double slope(const Theta& direction) override {
        return sample_.value > 0 ? KernelLoss::slope(direction) / (2 * sample_.value)
                                 : slopeAtZero(direction);
    }

    Frozen freeze(const std::stop_token& /*stop*/) override {
        const auto generatedAt = [problem = problem_](const Theta& theta) {
            const Atoms& latent = problem->latentAtoms();
            return Atoms(generate(problem->generator, theta, latent.points()), latent.weights());
        };
        Frozen frozen = freezeWitness(target_, generatedAt, theta_, bandwidth_, sample_);
        frozen.positions = image_.positions;
        return frozen;
    }

private:
    double meanOf(const Lengths& lengths, const Eigen::VectorXd& masses, Eigen::ArrayXd& rates) override {
        const Eigen::ArrayXd drop = kernelDrop(lengths, bandwidth_);
        rates = (1 - drop) * lengths / bandwidth_ / bandwidth_;
        return drop.matrix().dot(masses);
    }

    /// The norm of the kernel mean's velocity: √(ΣΣ aᵢaⱼ vᵢᵀ ∂ₓ∂ᵧk vⱼ).
    double slopeAtZero(const Theta& direction) {
        const Departure departure = evaluator_.depart(latent_.points(), direction);
        const Points& v = departure.velocity;
        double total = 0;
        double magnitude = 0;
        for (int i = 0; i < latent_.size(); ++i) {
            const Points offsets = (image_.positions.colwise() - image_.positions.col(i)) / bandwidth_;
            const Eigen::ArrayXd kernel = 1 - kernelDrop(toGenerated_->row(i), bandwidth_);
            const Eigen::ArrayXd along = offsets.cwiseProduct(v).colwise().sum().transpose();
            const Eigen::ArrayXd terms =
                latent_.masses()[i] * latent_.masses().array() * kernel *
                ((v.transpose() * v.col(i)).array() - (offsets.transpose() * v.col(i)).array() * along);
            total += terms.sum();
            magnitude += terms.abs().sum();
        }
        const double speed = total <= 16 * roundoff * magnitude ? 0 : std::sqrt(total) / bandwidth_;
        return departure.order < 1 ? speed * infinity : speed;
    }

    double bandwidth_;
    Theta theta_ = Theta::Zero();
    Sample sample_;
};

/// A quadrature rule for a law, fine enough that the kernel is a polynomial between neighbouring nodes.
class Nodes {
public:
    Nodes(Pushforward& law, double bandwidth) : bandwidth_(bandwidth) {
        for (const Pushforward::Atom& atom : law.atoms())
            add(atom.position(), atom.origin.mass, atom.velocity);
        for (const Pushforward::Piece& piece : law.pieces())
            cover(law, piece, piece.first, piece.last);
    }

    [[nodiscard]] Atoms atoms() const {
        const auto count = std::ssize(masses);
        return Atoms(Eigen::Map<const Points>(positions.data(), 1, count),
                     Eigen::Map<const Eigen::VectorXd>(masses.data(), count));
    }

    std::vector<double> positions;
    std::vector<double> masses;
    std::vector<Theta> velocities;

private:
    void add(double position, double mass, const Theta& velocity) {
        if (masses.size() > 40'000)
            throw Undefined("the law is too wide for this bandwidth to be integrated exactly; set samples");
        if (mass <= 0)
            return;
        positions.push_back(position);
        masses.push_back(mass);
        velocities.push_back(velocity);
    }

    void cover(Pushforward& law, const Pushforward::Piece& piece, double low, double high) {
        using Gauss = boost::math::quadrature::gauss<double, 10>;
        const double mass = piece.massBetween(low, high);
        if (mass < 1e-18)
            return;
        const auto at = [&](double t) { return law.run(piece.latentAt(t)).value; };
        const double middle = low / 2 + high / 2;
        const double half = (high - low) / 2;
        const double start = at(low);
        const double end = at(high);
        const double bend =
            std::abs(at(middle) - (start + end) / 2) + std::abs(at(low + half / 2) - (3 * start + end) / 4);
        const bool isCurved = bend > 0.1 * std::abs(end - start) && mass * bend > 1e-12 * bandwidth_;
        if (mass > 1e-11 && (std::abs(end - start) > 2 * bandwidth_ || isCurved)) {
            cover(law, piece, low, middle);
            return cover(law, piece, middle, high);
        }
        for (std::size_t k = 0; k < Gauss::abscissa().size(); ++k)
            for (const double t :
                 {middle - half * Gauss::abscissa()[k], middle + half * Gauss::abscissa()[k]}) {
                const Jet& jet = law.run(piece.latentAt(t));
                add(jet.value, half * Gauss::weights()[k] * piece.densityAt(t), jet.byTheta);
            }
    }

    double bandwidth_;
};

class LawMmd : public LawLoss {
public:
    explicit LawMmd(const SharedProblem& problem)
        : LawLoss(problem), bandwidth_(problem->loss.bandwidth), data_(Nodes(target_, bandwidth_).atoms()) {
        for (int j = 0; j < data_.size(); ++j)
            constant_ -= data_.masses()[j] * meanDrop(data_, data_.points()(0, j))[0];
    }

    Frozen freeze(const std::stop_token& stop) override {
        const auto generatedAt = [problem = problem_](const Theta& theta) {
            Pushforward law(problem->generator, problem->latent);
            law.moveTo(theta);
            return Nodes(law, problem->loss.bandwidth).atoms();
        };
        return freezeWitness(data_, generatedAt, theta_, bandwidth_, at(Theta(theta_), stop));
    }

private:
    /// The mean of 1 − k(x, ·), and its derivative in x.
    [[nodiscard]] Eigen::Array2d meanDrop(const Atoms& atoms, double x) const {
        const Eigen::ArrayXd offsets = x - atoms.points().row(0).transpose().array();
        const Eigen::ArrayXd drop = kernelDrop(offsets, bandwidth_);
        return {drop.matrix().dot(atoms.masses()),
                ((1 - drop) * offsets).matrix().dot(atoms.masses()) / bandwidth_ / bandwidth_};
    }

    Sample compare(Pushforward& law) override {
        const Nodes nodes(law, bandwidth_);
        const Atoms own = nodes.atoms();
        double square = constant_;
        Theta gradient = Theta::Zero();
        for (int i = 0; i < own.size(); ++i) {
            const Eigen::Array2d across = meanDrop(data_, nodes.positions[i]);
            const Eigen::Array2d within = meanDrop(own, nodes.positions[i]);
            square += own.masses()[i] * (2 * across[0] - within[0]);
            gradient += own.masses()[i] * (across[1] - within[1]) * nodes.velocities[i];
        }
        if (square <= -8 * roundoff * constant_)
            return {0, Theta::Zero(), false, 0};
        return {std::sqrt(square), gradient / std::sqrt(square), gradient.allFinite(), law.shape()};
    }

    double bandwidth_;
    Atoms data_;
    double constant_ = 0;
};

} // namespace

std::unique_ptr<Loss> makeMmd(const SharedProblem& problem) {
    if (problem->metric == Metric::Circle ||
        (problem->metric != Metric::Euclidean && problem->dimension() > 1))
        throw InputError("mmd needs the euclidean metric: under the " +
                         metricNames()[static_cast<int>(problem->metric)] +
                         " metric its kernel is not positive definite");
    if (problem->isContinuous())
        return std::make_unique<LawMmd>(problem);
    return std::make_unique<AtomMmd>(problem);
}

} // namespace wganscape
