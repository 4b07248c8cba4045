#include "core/loss/mass_loss.h"

#include "core/loss/linearity.h"
#include "core/support/job.h"
#include "core/transport/node_table.h"

namespace wganscape {
namespace {

using Judge = Verdict (*)(Overlay&);

/// The indicator of closed intervals, given from left to right.
class IntervalCritic : public Critic {
public:
    IntervalCritic(const std::vector<Cell>& cells, const Verdict& verdict) {
        if (verdict.halfLine)
            intervals.push_back(*verdict.halfLine);
        const std::vector<bool>& chosen = verdict.chosen;
        for (std::size_t k = 0; k < chosen.size(); ++k) {
            if (!chosen[k])
                continue;
            // A point keeps its ends; an interval leaves them to its neighbours.
            const Cell& cell = cells[k];
            const Range own =
                cell.isPoint ? Range{cell.from, cell.to}
                             : Range{std::nextafter(cell.from, infinity), std::nextafter(cell.to, -infinity)};
            if (k > 0 && chosen[k - 1] && !(cell.isPoint && cells[k - 1].isPoint))
                intervals.back().high = own.high;
            else
                intervals.push_back(own);
        }
    }

    [[nodiscard]] Eigen::VectorXd at(const Points& points) const override {
        return points.row(0).transpose().unaryExpr([this](double x) {
            const auto next = std::ranges::lower_bound(intervals, x, {}, &Range::high);
            return next != intervals.end() && next->low <= x ? 1.0 : 0.0;
        });
    }

    [[nodiscard]] double massUnder(Pushforward& law) const {
        double mass = 0;
        for (const auto& [low, high] : intervals)
            mass += law.at(high).tails.below - law.at(low, Pushforward::Side::Below).tails.below;
        return mass;
    }

    std::vector<Range> intervals;
};

/// The indicator of a finite set, each point as wide as rounding.
class PointCritic : public Critic {
public:
    PointCritic(Points members, Eigen::ArrayXd radii, Metric metric)
        : members_(std::move(members)), radii_(std::move(radii)), metric_(metric) {}

    [[nodiscard]] Eigen::VectorXd at(const Points& points) const override {
        Eigen::VectorXd values = Eigen::VectorXd::Zero(points.cols());
        if (radii_.size() == 0)
            return values;
        NodeTable table(points, members_, {metric_});
        for (int i = 0; i < points.cols(); ++i)
            values[i] = (table.row(i) <= radii_).any() ? 1 : 0;
        return values;
    }

private:
    Points members_;
    Eigen::ArrayXd radii_;
    Metric metric_;
};

/// What the two kinds share: all they know of V is its value at any θ.
class MassLoss : public Loss {
public:
    MassLoss(const SharedProblem& problem, Judge judge) : problem_(problem), judge_(judge) {}

    Sample at(const Theta& theta, const std::stop_token& stop) final {
        throwIfStopped(stop);
        theta_ = theta;
        const Verdict verdict = judgeAt(theta);
        value_ = verdict.value;
        if (std::isinf(value_))
            return {value_};
        std::optional<Theta> gradient = gradientOnPiece(verdict);
        if (!gradient)
            gradient = gradientIfLinear([&](const Theta& v) { return slope(v); }, problem_->axes,
                                        problem_->span.cwiseInverse(), 1e-6);
        return {value_, gradient.value_or(Theta::Zero()), gradient.has_value(),
                problem_->isContinuous() ? verdict.piece : 0};
    }

    /// A difference quotient that does not settle as the step halves is a jump, or a vertical tangent.
    double slope(const Theta& direction) final {
        const double reach = direction.cwiseQuotient(problem_->span).norm();
        if (reach == 0 || std::isinf(value_))
            return reach == 0 ? 0 : notANumber;
        std::array<double, 3> quotients{};
        double step = 8e-6 / reach;
        for (double& quotient : quotients) {
            step /= 2;
            const double rise = verdictNear(step * direction).value - value_;
            if (!std::isfinite(rise))
                return rise;
            quotient = std::abs(rise) <= 4 * roundoff ? 0 : rise / step;
        }
        const double last = quotients[2] - quotients[1];
        const bool diverges = std::abs(last) > 0.9 * std::abs(quotients[1] - quotients[0]) &&
                              std::abs(last) > 1e-3 * std::abs(quotients[2]) && std::abs(last) * step > 1e-13;
        return diverges ? last * infinity : quotients[2] + last;
    }

protected:
    /// Also leaves the cells in `overlay_`.
    virtual Verdict judgeAt(const Theta& theta) = 0;

    /// Nothing if θ may be on a kink or a jump. Called straight after judging θ.
    virtual std::optional<Theta> gradientOnPiece(const Verdict& here) = 0;

    Verdict verdictNear(const Theta& offset) {
        try {
            return judgeAt(theta_ + offset);
        } catch (const Undefined&) {
            return {notANumber};
        }
    }

    SharedProblem problem_;
    Judge judge_;
    Overlay overlay_;
    Theta theta_ = Theta::Zero();
    double value_ = 0;
};

class AtomMassLoss : public MassLoss {
public:
    AtomMassLoss(const SharedProblem& problem, Judge judge)
        : MassLoss(problem, judge), evaluator_(problem->generator) {}

    Frozen freeze(const std::stop_token& /*stop*/) override {
        const Verdict verdict = judgeAt(theta_);
        Frozen frozen{.positions = image_.positions};
        if (!verdict.hasCritic())
            return frozen;
        const Atoms& target = problem_->targetAtoms();
        frozen.critic = criticOf(verdict, target);
        frozen.lower = [problem = problem_, critic = frozen.critic,
                        onTarget =
                            frozen.critic->at(target.points()).dot(target.masses())](const Theta& theta) {
            const Atoms& latent = problem->latentAtoms();
            return onTarget -
                   critic->at(generate(problem->generator, theta, latent.points())).dot(latent.masses());
        };
        return frozen;
    }

private:
    [[nodiscard]] std::shared_ptr<const Critic> criticOf(const Verdict& verdict, const Atoms& target) const {
        if (target.dimension() == 1 && problem_->metric != Metric::Circle)
            return std::make_shared<const IntervalCritic>(overlay_.cells, verdict);
        const std::vector<bool>& chosen = verdict.chosen;
        Points members(target.dimension(), std::ranges::count(chosen, true));
        Eigen::ArrayXd radii(members.cols());
        for (int k = 0, next = 0; k < std::ssize(chosen); ++k)
            if (const Cell& cell = overlay_.cells[k]; chosen[k]) {
                members.col(next) = cell.atom < target.size()
                                        ? target.points().col(cell.atom)
                                        : image_.positions.col(cell.atom - target.size());
                radii[next++] = cell.to - cell.from + 2 * target.dimension() * image_.noise.maxCoeff();
            }
        return std::make_shared<const PointCritic>(std::move(members), std::move(radii), problem_->metric);
    }

    Verdict judgeAt(const Theta& theta) override {
        const Atoms& latent = problem_->latentAtoms();
        evaluator_.moveTo(theta);
        evaluator_.map(latent.points(), image_);
        overlay_.cells =
            partitionAtoms(image_, latent.masses(), problem_->targetAtoms(), problem_->metric).cells;
        return judge_(overlay_);
    }

    std::optional<Theta> gradientOnPiece(const Verdict& /*here*/) override {
        const auto isShared = [](const Cell& cell) { return cell.target > 0 && cell.generated > 0; };
        if (image_.hasCorner || std::ranges::any_of(overlay_.cells, isShared))
            return std::nullopt;
        return Theta::Zero();
    }

    Evaluator evaluator_;
    Image image_;
};

class LawMassLoss : public MassLoss {
public:
    LawMassLoss(const SharedProblem& problem, Judge judge)
        : MassLoss(problem, judge), target_(problem->targetMap, problem->target),
          generated_(problem->generator, problem->latent) {
        if (problem->metric == Metric::Circle)
            throw InputError("on the circle a law must be sampled; give it samples = 256, say");
        target_.moveTo(Theta::Zero());
    }

    Frozen freeze(const std::stop_token& /*stop*/) override {
        const Verdict verdict = judgeAt(theta_);
        if (!verdict.hasCritic())
            return {};
        const auto critic = std::make_shared<const IntervalCritic>(overlay_.cells, verdict);
        Frozen frozen{.critic = critic};
        frozen.lower = [problem = problem_, critic,
                        onTarget = critic->massUnder(target_)](const Theta& theta) {
            Pushforward there(problem->generator, problem->latent);
            there.moveTo(theta);
            return onTarget - critic->massUnder(there);
        };
        return frozen;
    }

private:
    Verdict judgeAt(const Theta& theta) override {
        generated_.moveTo(theta);
        Partition partition = partitionLine(generated_, target_);
        overlay_ = {std::move(partition.cells), &generated_, &target_};
        Verdict verdict = judge_(overlay_);
        verdict.piece = scramble(verdict.piece + partition.order) + generated_.shape();
        return verdict;
    }

    std::optional<Theta> gradientOnPiece(const Verdict& here) override {
        if (generated_.hasCorner())
            return std::nullopt;
        Theta gradient = Theta::Zero();
        for (int axis = 0; axis < problem_->axes; ++axis) {
            gradient[axis] = notANumber;
            for (double share = 1e-6; share > 1e-10 && !std::isfinite(gradient[axis]); share /= 16) {
                const Theta step = share * problem_->span[axis] * Theta::Unit(axis);
                const Verdict ahead = verdictNear(step);
                const Verdict behind = verdictNear(-step);
                if (ahead.piece == here.piece && behind.piece == here.piece)
                    gradient[axis] = (ahead.value - behind.value) / (2 * step[axis]);
            }
        }
        return gradient.allFinite() ? std::optional(gradient) : std::nullopt;
    }

    Pushforward target_;
    Pushforward generated_;
};

} // namespace

std::unique_ptr<Loss> makeMassLoss(const SharedProblem& problem, Judge judge) {
    if (problem->isContinuous())
        return std::make_unique<LawMassLoss>(problem, judge);
    return std::make_unique<AtomMassLoss>(problem, judge);
}

} // namespace wganscape
