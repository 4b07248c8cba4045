#pragma once

#include "core/generator/evaluator.h"
#include "core/loss/loss.h"
#include "core/transport/node_table.h"

namespace wganscape {

/// A loss that is a smooth function of the distances between all pairs of atoms.
///
/// Its corners are therefore those of the metric and the generator. Pairs are visited a row at a time, so
/// memory stays linear.
class PairLoss : public Loss {
public:
    /// Whether the loss feels the corner that a distance has at zero.
    enum class Contact { Corner, Smooth };

    PairLoss(const SharedProblem& problem, Contact contact);

    Sample at(const Theta& theta, const std::stop_token& stop) override;
    double slope(const Theta& direction) override;

protected:
    /// What a generated atom is paired with.
    enum class Partners { Target, Generated };
    using Lengths = Eigen::Map<Eigen::ArrayXd>;

    /// Called once the atoms have moved, before any row is weighed.
    virtual void prepare(const std::stop_token& /*stop*/) {}

    /// Returns one row's share of the loss, and sets `rates` to the loss's derivative by each length.
    virtual double weigh(Partners partners, int atom, const Lengths& lengths, Eigen::ArrayXd& rates) = 0;

    /// The term of the target with itself, which does not depend on θ.
    virtual double constantTerm(const std::stop_token& stop) = 0;

    [[nodiscard]] const Eigen::VectorXd& massesOf(Partners partners) const {
        return (partners == Partners::Target ? target_ : latent_).masses();
    }

    SharedProblem problem_;
    const Atoms& latent_;
    const Atoms& target_;
    Cost cost_;
    Evaluator evaluator_;
    Image image_;
    NodeTable toTarget_;
    std::optional<NodeTable> toGenerated_;

private:
    void addRow(Partners partners, int atom, const Lengths& lengths, Sample& sample);
    void addEuclideanRow(Partners partners, int atom, const Lengths& lengths, Sample& sample);
    [[nodiscard]] Lengths row(Partners partners, int atom);
    [[nodiscard]] const Points& pointsOf(Partners partners) const;

    Contact contact_;
    std::optional<double> constant_;
    std::array<Eigen::ArrayXXd, 2> coordinates_; ///< of each kind of partner, one row a point
    Eigen::ArrayXd rates_;
};

/// 2E g(x, y) − E g(x, x′) − E g(y, y′) for a function g of the distance.
class KernelLoss : public PairLoss {
public:
    using PairLoss::PairLoss;

protected:
    /// Returns Σ masses · g(lengths), and sets `rates` to g′(lengths).
    virtual double meanOf(const Lengths& lengths, const Eigen::VectorXd& masses, Eigen::ArrayXd& rates) = 0;

private:
    double weigh(Partners partners, int atom, const Lengths& lengths, Eigen::ArrayXd& rates) final;
    double constantTerm(const std::stop_token& stop) final;
};

} // namespace wganscape
