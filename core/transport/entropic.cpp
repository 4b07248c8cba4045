#include "core/transport/entropic.h"

#include "core/support/error.h"
#include "core/support/job.h"

#include <deque>
#include <ranges>
#include <utility>

namespace wganscape {
namespace {

constexpr double marginalTolerance = 1e-10;

[[noreturn]] void throwUnconverged() {
    throw Undefined("the Sinkhorn iteration does not converge; raise epsilon");
}

} // namespace

EntropicSolver::EntropicSolver(const Eigen::VectorXd& source, const Eigen::VectorXd& target, double epsilon)
    : source_(&source), target_(&target), logTarget_(target.array().log()), epsilon_(epsilon), blur_(epsilon),
      potentials_(Eigen::VectorXd::Zero(target.size())) {}

/// A source's potential, −ε log Σ βⱼ exp((gⱼ − dⱼ)/ε), and the share of its mass that each target gets.
double EntropicSolver::transform(const Eigen::VectorXd& potentials,
                                 const Eigen::Ref<const Eigen::ArrayXd>& lengths,
                                 Eigen::ArrayXd& shares) const {
    shares = logTarget_ + (potentials.array() - lengths) * (1 / blur_);
    const double top = shares.maxCoeff();
    shares = (shares - top).max(-200).exp(); // denormal numbers are slow
    const double total = shares.sum();
    shares *= 1 / total;
    return -blur_ * (top + std::log(total));
}

double EntropicSolver::row(int source, const Eigen::Ref<const Eigen::ArrayXd>& lengths,
                           Eigen::ArrayXd& plan) const {
    const double potential = transform(potentials_, lengths, plan);
    plan *= (*source_)[source];
    return (*source_)[source] * (potential + potentials_.dot(*target_));
}

EntropicSolver::Dual EntropicSolver::evaluate(NodeTable& table, Eigen::VectorXd potentials,
                                              const std::stop_token& stop) const {
    const double onTarget = potentials.dot(*target_);
    Dual dual{std::move(potentials), onTarget, *target_};
    Eigen::ArrayXd shares;
    for (int i = 0; i < source_->size(); ++i) {
        throwIfStopped(stop);
        dual.value += (*source_)[i] * transform(dual.potentials, table.row(i), shares);
        dual.gradient -= (*source_)[i] * shares.matrix();
    }
    return dual;
}

/// Goes by slopes, which stay accurate after the gain in value is lost to rounding.
EntropicSolver::Dual EntropicSolver::searchLine(NodeTable& table, const Dual& from,
                                                const Eigen::VectorXd& direction,
                                                const std::stop_token& stop) const {
    const double start = from.gradient.dot(direction);
    const double least = from.value - 1e-13 * (std::abs(from.value) + blur_);
    Eigen::Array2d bracket(0, infinity);
    for (double step = 1, tries = 0;; ++tries) {
        Dual next = evaluate(table, from.potentials + step * direction, stop);
        const double slope = next.gradient.dot(direction);
        if ((std::abs(slope) <= 0.9 * start && next.value >= least) || tries == 40)
            return next;
        bracket[slope > 0 ? 0 : 1] = step;
        step = bracket[1] == infinity ? 4 * step : bracket.mean();
    }
}

/// L-BFGS, preconditioned so that its first step is Sinkhorn's.
bool EntropicSolver::ascend(NodeTable& table, double tolerance, int mostSteps, const std::stop_token& stop) {
    struct Secant {
        Eigen::VectorXd step;
        Eigen::VectorXd fall; ///< of the gradient
        double curvature = 0;
        double share = 0;
    };
    std::deque<Secant> history;
    Dual dual = evaluate(table, potentials_, stop);
    const auto isDone = [&] {
        const double scale = std::abs(dual.value) + dual.potentials.lpNorm<Eigen::Infinity>();
        return dual.gradient.lpNorm<1>() <= tolerance + std::min(roundoff * scale / blur_, 1e-7);
    };
    for (int steps = 0; steps < mostSteps && !isDone(); ++steps) {
        Eigen::VectorXd direction = dual.gradient;
        for (Secant& secant : history) {
            secant.share = secant.step.dot(direction) / secant.curvature;
            direction -= secant.share * secant.fall;
        }
        direction = blur_ * direction.cwiseQuotient(*target_);
        for (const Secant& secant : std::views::reverse(history))
            direction += (secant.share - secant.fall.dot(direction) / secant.curvature) * secant.step;
        Dual next = searchLine(table, dual, direction, stop);
        Secant secant{next.potentials - dual.potentials, dual.gradient - next.gradient};
        secant.curvature = secant.step.dot(secant.fall);
        if (secant.curvature > 0)
            history.push_front(std::move(secant));
        else if (std::exchange(history, {}).empty())
            break;
        if (history.size() > 60)
            history.pop_back();
        dual = std::move(next);
    }
    potentials_ = dual.potentials.array() - dual.potentials.dot(*target_);
    return isDone();
}

void EntropicSolver::solve(NodeTable& table, const std::stop_token& stop) {
    if (!std::exchange(isWarm_, false) || !ascend(table, marginalTolerance, 400, stop)) {
        potentials_.setZero();
        for (blur_ = std::min(table.row(0).maxCoeff(), 1e300); blur_ > 2 * epsilon_; blur_ /= 4)
            ascend(table, 1e-4, 100, stop);
        blur_ = epsilon_;
        if (!ascend(table, marginalTolerance, 20'000, stop))
            throwUnconverged();
    }
    isWarm_ = true;
}

void EntropicSolver::solveSymmetric(NodeTable& table, const std::stop_token& stop) {
    Eigen::VectorXd next(potentials_.size());
    Eigen::ArrayXd shares;
    for (int steps = 0; steps < 1000; ++steps) {
        for (int i = 0; i < next.size(); ++i) {
            throwIfStopped(stop);
            next[i] = transform(potentials_, table.row(i), shares);
        }
        const double change = (next - potentials_).lpNorm<Eigen::Infinity>();
        potentials_ = (potentials_ + next) / 2;
        if (change <= marginalTolerance * epsilon_)
            return;
    }
    throwUnconverged();
}

} // namespace wganscape
