#pragma once

#include "core/generator/freedom.h"
#include "core/loss/loss.h"

namespace wganscape {

/// What a training run moves: the two coordinates of a problem's plane, or all the free parameters.
class Trainee {
public:
    virtual ~Trainee() = default;

    [[nodiscard]] virtual Eigen::VectorXd coordinatesAt(const Theta& theta) const = 0;
    [[nodiscard]] virtual Theta shadowOf(const Eigen::VectorXd& coordinates) const = 0;
    /// The length of a change in the coordinates, in widths of their ranges.
    [[nodiscard]] virtual double spansIn(const Eigen::VectorXd& change) const = 0;

    struct Truth {
        double value = 0;
        Eigen::VectorXd gradient; ///< on a kink, what the ideal critic follows in its place
        bool isOnKink = false;
    };
    /// Throws Undefined or Cancelled.
    virtual Truth truthAt(const Eigen::VectorXd& coordinates, const std::stop_token& stop) = 0;

    /// Sets the place for linearise().
    virtual void moveTo(const Eigen::VectorXd& coordinates) = 0;
    /// It is valid until the next call, and while `latent` lives.
    [[nodiscard]] virtual Linearisation linearise(const Points& latent) = 0;
};

/// It moves all parameters if `freedom` is given.
[[nodiscard]] std::unique_ptr<Trainee> makeTrainee(const SharedProblem& problem,
                                                   const std::optional<Freedom>& freedom);

} // namespace wganscape
