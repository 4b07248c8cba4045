#include "core/generator/evaluator.h"

#include "core/generator/calculus.h"
#include "core/generator/germ.h"

namespace wganscape {
namespace {

[[noreturn]] void throwUndefined(Op op, double left, double right) {
    const auto cause = [&]() -> const char* {
        if (op == Op::Log)
            return left < 0 ? "takes the log of a negative number" : "takes the log of zero";
        if (op == Op::Sqrt)
            return "takes the square root of a negative number";
        if ((op == Op::Divide && right == 0) || (op == Op::Power && left == 0))
            return "divides by zero";
        if (op == Op::Power && left < 0 && right != std::round(right))
            return "raises a negative number to a fractional power";
        return "overflows";
    };
    throw Undefined(std::string("the formula ") + cause());
}

/// The chain rule where a partial derivative is infinite: what does not move contributes nothing.
void addSteep(Jet& sum, double partial, const Jet& operand) {
    using calculus::OnNumbers;
    sum.byTheta += operand.byTheta.unaryExpr([&](double rate) { return OnNumbers::times(partial, rate); });
    sum.byLatent += OnNumbers::times(partial, operand.byLatent);
}

} // namespace

Evaluator::Evaluator(const Generator& generator)
    : generator_(&generator), jets_(generator.steps().size()), batch_(generator) {
    for (int index = 0; index < std::ssize(jets_); ++index)
        (generator.steps()[index].usesLatent ? latentSteps_ : sharedSteps_).push_back(index);
}

void Evaluator::moveTo(const Theta& theta) {
    theta_ = theta;
    shared_ = {};
    execute(sharedSteps_, {}, shared_);
}

void Evaluator::run(Point latent) {
    own_ = {.corner = shared_.corner};
    execute(latentSteps_, latent, own_);
}

bool Evaluator::tied(const Jet& left, const Jet& right) const {
    const double carried = (left.byTheta - right.byTheta).cwiseProduct(theta_).cwiseAbs().sum();
    return calculus::areTied(left.value, right.value, std::isfinite(carried) ? carried : 0);
}

void Evaluator::execute(const std::vector<int>& steps, Point latent, Path& path) {
    const std::vector<Generator::Step>& program = generator_->steps();
    for (const int index : steps) {
        const Generator::Step& step = program[index];
        Jet& jet = jets_[index];
        if (step.op <= Op::Latent) {
            jet = step.op == Op::Constant ? Jet{step.constant}
                  : step.op == Op::Axis   ? Jet{theta_[step.left], Theta::Unit(step.left)}
                                          : Jet{latent[step.left], Theta::Zero(), step.left == 0 ? 1.0 : 0.0};
            continue;
        }
        const Jet& left = jets_[step.left];
        const Jet& right = jets_[step.right];
        if (step.op == Op::Max) {
            const bool takesLeft = left.value >= right.value;
            jet = takesLeft ? left : right;
            path.corner |= left.byTheta != right.byTheta && tied(left, right);
            path.branches = calculus::branched(path.branches, takesLeft);
            continue;
        }
        const auto local = calculus::differentiate<calculus::OnNumbers>(step.op, left.value, right.value);
        jet = {local.value, local.byLeft * left.byTheta + local.byRight * right.byTheta,
               local.byLeft * left.byLatent + local.byRight * right.byLatent};
        if (step.op == Op::Power && left.value == 0) // a fractional power is defined on one side only
            path.corner |= program[step.left].degree > 0 && right.value != std::round(right.value);
        if (std::isfinite(jet.value + jet.byLatent))
            continue;
        if (!std::isfinite(jet.value))
            throwUndefined(step.op, left.value, right.value);
        jet = {local.value};
        addSteep(jet, local.byLeft, left);
        addSteep(jet, local.byRight, right);
        path.corner |=
            (!std::isfinite(local.byLeft) && program[step.left].degree > 0) || !jet.byTheta.allFinite();
    }
}

const Jet& Evaluator::outputByLatent() {
    using calculus::OnNumbers;
    byLatent_.resize(jets_.size());
    for (const int index : latentSteps_) {
        const Generator::Step& step = generator_->steps()[index];
        Jet& jet = byLatent_[index] = {jets_[index].byLatent};
        if (step.op == Op::Latent)
            continue;
        const Jet& left = jets_[step.left];
        const Jet& right = jets_[step.right];
        if (step.op == Op::Max) {
            jet = byLatent_[left.value >= right.value ? step.left : step.right];
            continue;
        }
        const auto local = calculus::differentiate<OnNumbers>(step.op, left.value, right.value);
        const auto [byLeftTwice, byBoth, byRightTwice] =
            calculus::bendOf<OnNumbers>(step.op, left.value, right.value, local);
        const auto add = [&](double partial, const Jet& operand) {
            if (!std::isfinite(partial)) {
                addSteep(jet, partial, operand);
            } else if (partial != 0) {
                jet.byTheta += partial * operand.byTheta;
                jet.byLatent += partial * operand.byLatent;
            }
        };
        add(local.byLeft, byLatent_[step.left]);
        add(local.byRight, byLatent_[step.right]);
        add(OnNumbers::times(byLeftTwice, left.byLatent) + OnNumbers::times(byBoth, right.byLatent), left);
        add(OnNumbers::times(byBoth, left.byLatent) + OnNumbers::times(byRightTwice, right.byLatent), right);
    }
    return byLatent_[generator_->outputs()[0]];
}

void Evaluator::map(const Points& latent, Image& image) {
    const int dimension = generator_->dimension();
    for (Points* points : {&image.positions, &image.velocityA, &image.velocityB})
        points->resize(dimension, latent.cols());
    image.noise.resize(latent.cols());
    if (latent.cols() < Batch::size || shared_.corner || !batch_.map(theta_, jets_, latent, image))
        mapOneByOne(latent, image);
    image.branches += shared_.branches;
}

void Evaluator::mapOneByOne(const Points& latent, Image& image) {
    image.hasCorner = false;
    image.branches = 0;
    for (int i = 0; i < latent.cols(); ++i) {
        run(pointAt(latent, i));
        double noise = 0;
        for (int k = 0; k < generator_->dimension(); ++k) {
            const Jet& jet = output(k);
            image.positions(k, i) = jet.value;
            image.velocityA(k, i) = jet.byTheta[0];
            image.velocityB(k, i) = jet.byTheta[1];
            const double carried = roundoff * jet.byTheta.cwiseProduct(theta_).cwiseAbs().sum();
            noise = std::max(noise, roundoff * std::abs(jet.value) + (carried < infinity ? carried : 0));
        }
        image.noise[i] = noise;
        image.hasCorner |= own_.corner;
        image.branches += calculus::branchesOfAtom(i, own_.branches);
    }
}

Departure Evaluator::depart(const Points& latent, const Theta& direction) {
    const std::vector<Generator::Step>& program = generator_->steps();
    Departure departure{Points::Zero(generator_->dimension(), latent.cols())};
    std::vector<Germ> germs(program.size());
    for (int i = 0; i < latent.cols(); ++i) {
        run(pointAt(latent, i));
        for (std::size_t index = 0; own_.corner && index < program.size(); ++index) {
            const Generator::Step& step = program[index];
            if (step.op == Op::Axis)
                germs[index] = Germ::moving(direction[step.left]);
            else if (step.degree == 0)
                continue;
            else if (const Jet& left = jets_[step.left], &right = jets_[step.right]; step.op != Op::Max)
                germs[index] = chain(step.op, left.value, right.value, germs[step.left], germs[step.right]);
            else if (tied(left, right))
                germs[index] = larger(germs[step.left], germs[step.right]);
            else
                germs[index] = germs[left.value > right.value ? step.left : step.right];
        }
        for (int k = 0; k < generator_->dimension(); ++k) {
            const Germ germ = own_.corner ? germs[generator_->outputs()[k]]
                                          : Germ::moving(output(k).byTheta.dot(direction));
            if (germ.order < departure.order) {
                departure.velocity *= 0; // keeps NaN
                departure.order = germ.order;
            }
            const bool lost = std::isnan(germ.size) || (germ.order < 1 && germ.size == 0);
            departure.velocity(k, i) = lost ? notANumber : germ.order == departure.order ? germ.size : 0;
        }
    }
    return departure;
}

Points generate(const Generator& generator, const Theta& theta, const Points& latent) {
    Evaluator evaluator(generator);
    evaluator.moveTo(theta);
    Image image;
    evaluator.map(latent, image);
    return std::move(image.positions);
}

} // namespace wganscape
