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
    : source_(&source), target_(&target), epsilon_(epsilon), kernel_(source, target),
      dual_{Eigen::VectorXd::Zero(target.size())} {}

EntropicSolver::Dual EntropicSolver::evaluate(Eigen::VectorXd potentials, const std::stop_token& stop) {
    Eigen::VectorXd received;
    const double value =
        kernel_.transform(potentials, &received, stop).dot(*source_) + potentials.dot(*target_);
    return {std::move(potentials), value, *target_ - received};
}

/// Goes by slopes, which stay accurate after the gain in value is lost to rounding.
EntropicSolver::Dual EntropicSolver::searchLine(const Dual& from, const Eigen::VectorXd& direction,
                                                const std::stop_token& stop) {
    const double start = from.gradient.dot(direction);
    const double least = from.value - 1e-13 * (std::abs(from.value) + epsilon_);
    Eigen::Array2d bracket(0, infinity);
    for (double step = 1, tries = 0;; ++tries) {
        Dual next = evaluate(from.potentials + step * direction, stop);
        const double slope = next.gradient.dot(direction);
        if ((std::abs(slope) <= 0.9 * start && next.value >= least) || tries == 40)
            return next;
        bracket[slope > 0 ? 0 : 1] = step;
        step = bracket[1] == infinity ? 4 * step : bracket.mean();
    }
}

/// L-BFGS, preconditioned so that its first step is Sinkhorn's.
bool EntropicSolver::ascend(PairTable& table, double blur, double tolerance, int mostSteps,
                            const std::stop_token& stop) {
    struct Secant {
        Eigen::VectorXd step;
        Eigen::VectorXd fall; ///< of the gradient
        double curvature = 0;
        double share = 0;
    };
    std::deque<Secant> history;
    kernel_.reset(table, blur);
    Dual dual = evaluate(dual_.potentials.array() - dual_.potentials.dot(*target_), stop);
    const auto isDone = [&] {
        const double scale = std::abs(dual.value) + dual.potentials.lpNorm<Eigen::Infinity>();
        return dual.gradient.lpNorm<1>() <= tolerance + std::min(roundoff * scale / blur, 1e-7);
    };
    for (int steps = 0; steps < mostSteps && !isDone(); ++steps) {
        Eigen::VectorXd direction = dual.gradient;
        for (Secant& secant : history) {
            secant.share = secant.step.dot(direction) / secant.curvature;
            direction -= secant.share * secant.fall;
        }
        direction = blur * direction.cwiseQuotient(*target_);
        for (const Secant& secant : std::views::reverse(history))
            direction += (secant.share - secant.fall.dot(direction) / secant.curvature) * secant.step;
        Dual next = searchLine(dual, direction, stop);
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
    dual_ = dual;
    return isDone();
}

double EntropicSolver::solve(PairTable& table, const std::stop_token& stop) {
    if (!std::exchange(isWarm_, false) || !ascend(table, epsilon_, marginalTolerance, 400, stop)) {
        dual_.potentials.setZero();
        for (double blur = std::min(table.lengths(0).maxCoeff(), 1e300) / 16; blur > 2 * epsilon_; blur /= 4)
            ascend(table, blur, 1e-4, 100, stop);
        if (!ascend(table, epsilon_, marginalTolerance, 20'000, stop))
            throwUnconverged();
    }
    isWarm_ = true;
    return dual_.value;
}

double EntropicSolver::solveSymmetric(PairTable& table, const std::stop_token& stop) {
    kernel_.reset(table, epsilon_);
    Eigen::VectorXd& potentials = dual_.potentials;
    for (int steps = 0; steps < 1000; ++steps) {
        const Eigen::VectorXd next = kernel_.transform(potentials, nullptr, stop);
        const double change = (next - potentials).lpNorm<Eigen::Infinity>();
        potentials = (potentials + next) / 2;
        if (change <= marginalTolerance * epsilon_)
            return 2 * potentials.dot(*target_);
    }
    throwUnconverged();
}

} // namespace wganscape
