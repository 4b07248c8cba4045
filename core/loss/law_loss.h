#pragma once

#include "core/loss/loss.h"
#include "core/transport/pushforward.h"

namespace wganscape {

/// A loss between two laws on the line, at least one of them continuous.
///
/// Where a positive mass does something at once (it collapses to a point, meets an atom, lies exactly on the
/// target or passes a corner of the generator), each one-sided slope is the limit of the gradients nearby.
class LawLoss : public Loss {
public:
    explicit LawLoss(const SharedProblem& problem);

    Sample at(const Theta& theta, const std::stop_token& stop) final;
    double slope(const Theta& direction) final;

protected:
    /// The loss for `generated`, which is differentiable unless a positive mass does something at once.
    virtual Sample compare(Pushforward& generated) = 0;

    /// The generated law at the last θ.
    Pushforward& generated();

    SharedProblem problem_;
    Pushforward target_;
    Theta theta_ = Theta::Zero();

private:
    [[nodiscard]] bool atomsAreEventful() const;

    Pushforward generated_;
    bool hasWandered_ = false;
    Sample sample_;
};

} // namespace wganscape
