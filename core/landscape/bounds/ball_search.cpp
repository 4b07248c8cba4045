#include "core/landscape/bounds/ball_search.h"
#include "core/landscape/bounds/operator_norm.h"
#include <algorithm>
#include <queue>

namespace wganscape {
namespace {

BoxEncloser::Box pointBox(const Eigen::VectorXd& point) {
    BoxEncloser::Box box;
    box.reserve(point.size());
    for (const double x : point)
        box.push_back({x, x});
    return box;
}

} // namespace

BallBounds::Entry BallSearch::bound(const std::vector<Range>& latent, double mass) {
    latent_ = &latent;
    BallBounds::Entry entry{latent[0].middle(), mass};
    if (isAffine()) {
        entry.envelope = speedOver(pointBox(centre_));
        entry.reach = entry.envelope * radius_;
    } else {
        entry.envelope = maximise([&](const Box& box) { return speedOver(box); }, infinity, 1);
        encloser_.enclose(pointBox(centre_), latent);
        start_ = encloser_.positions;
        // S depends on every coordinate, so among many, boxes seldom do better than K times the radius.
        constexpr double effortAmongMany = 0.05;
        const bool wasTight = isTight;
        entry.reach = maximise([&](const Box& box) { return reachOver(box); }, entry.envelope * radius_,
                               isInPlane() ? 1 : effortAmongMany);
        isTight = isInPlane() ? isTight : wasTight;
    }
    if (metric_ == Metric::Circle && entry.reach < infinity) // or else G may be undefined
        entry.reach = std::min(entry.reach, metric_.period / 2);
    foundNoBound |= entry.envelope == infinity;
    return entry;
}

/// Each side of a corner is bounded by itself, since their hull can be far larger than either.
double BallSearch::speedOver(const Box& box) {
    double speed = speedOnSides(box, Encloser::bothSides);
    constexpr int mostCorners = 4; // each doubles the work
    if (const int corners = encloser_.first().corners(); corners > 0 && corners <= mostCorners) {
        speed = 0;
        for (int sides = 0; sides < 1 << corners; ++sides)
            speed = std::max(speed, speedOnSides(box, sides));
    }
    return encloser_.first().hasTip() && centre_.size() == 2 ? std::min(speed, speedByDirections(box))
                                                             : speed;
}

double BallSearch::speedOnSides(const Box& box, int sides) {
    encloser_.enclose(box, *latent_, sides);
    const Eigen::MatrixXd& middle = encloser_.middle;
    const Eigen::MatrixXd& spread = encloser_.spread;
    if (spread.isZero(0))
        return operatorNorm(metric_, middle);
    return std::min(operatorNorm(metric_, middle) + operatorNorm(metric_, spread),
                    operatorNorm(metric_, middle.cwiseAbs() + spread));
}

/// Round the tip of a cone each partial derivative reaches its extreme, but never both at once.
double BallSearch::speedByDirections(const Box& box) {
    // The fastest direction is within half a spacing of one that is tried, which costs a cosine: here 2%.
    constexpr int turns = 4;
    constexpr double spacing = twoPi / 4 / turns;
    double most = 0;
    for (int turn = turns - 1; turn >= 0; --turn) {
        encloser_.first().turnAxes(turn * spacing);
        encloser_.enclose(box, *latent_);
        for (int axis = 0; axis < 2; ++axis)
            most = std::max(most, operatorNorm(metric_, encloser_.middle.col(axis).cwiseAbs() +
                                                            encloser_.spread.col(axis)));
    }
    return most / std::cos(spacing / 2);
}

double BallSearch::reachOver(const Box& box) {
    encloser_.enclose(box, *latent_);
    Eigen::MatrixXd gaps(std::ssize(start_), 1);
    for (int k = 0; k < gaps.size(); ++k)
        gaps(k) = std::max(encloser_.positions[k].high - start_[k].low,
                           start_[k].high - encloser_.positions[k].low);
    return operatorNorm(metric_, gaps);
}

/// How much the bound falls when each coordinate is held at the centre. Of many, most do not matter: the
/// Jacobian does not depend on a shift.
Eigen::ArrayXd BallSearch::influencesOn(const Bound& over, const Box& whole) const {
    Eigen::ArrayXd influences = Eigen::ArrayXd::Ones(centre_.size());
    const double bound = isInPlane() ? infinity : over(whole);
    if (bound == infinity)
        return influences;
    for (int k = 0; k < centre_.size(); ++k) {
        Box held = whole;
        held[k] = {centre_[k], centre_[k]};
        influences[k] = std::max(0.0, bound - over(held));
    }
    return influences.isZero(0) ? influences + 1 : influences;
}

/// False if nothing of the box is in the ball. In many dimensions a box's corners lie far outside it.
bool BallSearch::shrinkToBall(Box& box) const {
    const auto gapOf = [&](int k) { return std::clamp(centre_[k], box[k].low, box[k].high) - centre_[k]; };
    double spare = radius_ * radius_;
    for (int k = 0; k < centre_.size(); ++k)
        spare -= gapOf(k) * gapOf(k);
    for (int k = 0; k < centre_.size() && spare >= 0 && !isInPlane(); ++k) {
        const double reach = std::sqrt(spare + gapOf(k) * gapOf(k));
        box[k] = {std::clamp(centre_[k] - reach, box[k].low, box[k].high),
                  std::clamp(centre_[k] + reach, box[k].low, box[k].high)};
    }
    return spare >= 0;
}

/// The box's far corner, drawn back into the ball.
BallSearch::Box BallSearch::outermostPoint(const Box& box, const Eigen::ArrayXd& influences) const {
    Eigen::VectorXd offset(centre_.size());
    for (int k = 0; k < centre_.size(); ++k)
        offset[k] =
            influences[k] == 0 ? 0 : (box[k].middle() < centre_[k] ? box[k].low : box[k].high) - centre_[k];
    return pointBox(centre_ + offset * std::min(1.0, radius_ / offset.norm()));
}

/// `known` bounds the quantity anyway. `effort` is a share of the usual number of splits.
double BallSearch::maximise(const Bound& over, double known, double effort) {
    struct Candidate {
        double bound;
        int depth;
        Box box;
        bool operator<(const Candidate& other) const {
            return std::tie(bound, depth) < std::tie(other.bound, other.depth);
        }
    };
    Box whole;
    for (const double x : centre_)
        whole.push_back({x - radius_, x + radius_});
    const Eigen::ArrayXd influences = influencesOn(over, whole);

    std::priority_queue<Candidate> queue;
    double attained = 0;
    const auto consider = [&](Box box, int depth) {
        if (!shrinkToBall(box))
            return;
        attained = std::max(attained, over(outermostPoint(box, influences)));
        queue.push({std::min(over(box), known), depth, std::move(box)});
    };
    const auto axisToSplit = [&](const Candidate& candidate) {
        int axis = candidate.depth % static_cast<int>(centre_.size());
        for (int k = 0; k < centre_.size() && !isInPlane(); ++k)
            if (influences[k] * candidate.box[k].width() > influences[axis] * candidate.box[axis].width())
                axis = k;
        return axis;
    };
    consider(whole, 0);

    constexpr double tightWithin = 1.15; // of a value that is attained
    constexpr int deepest = 80;          // 40 halvings of each of two axes leave a box near the rounding of θ
    constexpr double usualSplits = 600;
    // A generator much longer than this is slow to enclose, and settles for a loose bound.
    constexpr double usualOperations = 200;
    const double length = encloser_.operations() / usualOperations;
    const int mostSplits = static_cast<int>(effort * usualSplits / std::max(1.0, length * length));
    for (int splits = 0; queue.top().bound > tightWithin * attained; ++splits) {
        const Candidate worst = queue.top();
        if (splits == mostSplits || worst.depth == deepest) {
            isTight = false;
            break;
        }
        queue.pop();
        const int axis = axisToSplit(worst);
        std::array halves{worst.box, worst.box};
        halves[0][axis].high = halves[1][axis].low = worst.box[axis].middle();
        for (const Box& half : halves)
            consider(half, worst.depth + 1);
    }
    constexpr double roundingMargin = 1e-12; // the intervals round to nearest, not outwards
    return queue.top().bound * (1 + roundingMargin);
}

} // namespace wganscape
