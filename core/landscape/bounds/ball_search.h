#pragma once

#include "core/landscape/ball_bounds.h"
#include "core/landscape/bounds/box_encloser.h"
#include <functional>

namespace wganscape {

/// Finds K(z) and S(z) on a ball of any dimension, by branch and bound over boxes.
class BallSearch {
public:
    BallSearch(BoxEncloser encloser, Metric metric, Eigen::VectorXd centre, double radius)
        : encloser_(std::move(encloser)), metric_(metric), centre_(std::move(centre)), radius_(radius) {}

    /// For every z in the box `latent`.
    BallBounds::Entry bound(const std::vector<Range>& latent, double mass);

    /// If so, K does not depend on θ and is exact.
    [[nodiscard]] bool isAffine() const { return encloser_.isAffine(); }

    bool isTight = true;
    bool foundNoBound = false; ///< for some z

private:
    using Box = BoxEncloser::Box;
    /// Bounds a quantity on a box, and is exact on a point.
    using Bound = std::function<double(const Box&)>;

    double speedOver(const Box& box);
    double speedByDirections(const Box& box);
    double speedOnSides(const Box& box, int sides);
    double reachOver(const Box& box);

    double maximise(const Bound& over, double known, double effort);
    [[nodiscard]] Eigen::ArrayXd influencesOn(const Bound& over, const Box& whole) const;
    [[nodiscard]] bool shrinkToBall(Box& box) const;
    [[nodiscard]] Box outermostPoint(const Box& box, const Eigen::ArrayXd& influences) const;
    [[nodiscard]] bool isInPlane() const { return centre_.size() <= 2; }

    BoxEncloser encloser_;
    Metric metric_;
    Eigen::VectorXd centre_;
    double radius_;
    const std::vector<Range>* latent_ = nullptr;
    std::vector<Range> start_; ///< G at the centre
};

} // namespace wganscape
