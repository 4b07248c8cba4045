#include "core/training/learner.h"
#include "core/generator/program/calculus.h"

#include "core/support/error.h"

#include <cassert>

namespace wganscape {
namespace {

std::unique_ptr<Regulariser> checkedRegulariser(const CriticSettings& settings) {
    std::unique_ptr<Regulariser> regulariser = makeRegulariser(settings);
    if (!regulariser)
        throw InputError("this needs a network critic, such as gp");
    if (settings.width < 2 || settings.width % 2 != 0)
        throw InputError("a critic's width must be even, and at least 2");
    if (std::min({settings.depth, settings.batch, settings.steps}) < 1)
        throw InputError("a critic's depth, batch and steps must be at least 1");
    if (settings.penalty < 0 || settings.clip <= 0)
        throw InputError("a critic's penalty must be at least zero, and its clip above zero");
    return regulariser;
}

std::vector<int> widthsOf(const CriticSettings& settings, Eigen::Index dimension) {
    std::vector<int> widths(settings.depth + 2, settings.width);
    widths.front() = static_cast<int>(dimension);
    widths.back() = 1;
    return widths;
}

} // namespace

Frame Frame::around(const Atoms& first, const Atoms& second) {
    const Eigen::VectorXd centre = (first.points() * first.masses() + second.points() * second.masses()) / 2;
    const auto spread = [&](const Atoms& atoms) {
        const Points offsets = (atoms.points().colwise() - centre) * atoms.masses().cwiseSqrt().asDiagonal();
        return offsets.reshaped().stableNorm();
    };
    const double size = std::hypot(spread(first), spread(second)) / std::numbers::sqrt2;
    return {centre, size > 0 ? size : 1};
}

Eigen::VectorXd NetworkCritic::at(const Points& points) const {
    // A pass keeps every layer, so a picture's worth of points would not fit the cache.
    constexpr Eigen::Index run = 256;
    Eigen::VectorXd values(points.cols());
    for (Eigen::Index first = 0; first < points.cols(); first += run) {
        const Eigen::Index count = std::min(run, points.cols() - first);
        values.segment(first, count) =
            frame_.size *
            network_.forward(frame_.toLocal(points.middleCols(first, count))).output.transpose();
    }
    return values;
}

Points NetworkCritic::gradientAt(const Points& points) const {
    Network::Pass pass = network_.forward(frame_.toLocal(points));
    network_.backward(pass, Points::Ones(1, points.cols()));
    return std::move(pass.byInput);
}

Eigen::VectorXd Discriminator::at(const Points& points) const {
    return logitsAt(points).unaryExpr(&calculus::OnNumbers::sigmoid);
}

Points Discriminator::gradientAt(const Points& points) const {
    return NetworkCritic::gradientAt(points) * (at(points) / (2 * frame_.size)).asDiagonal();
}

double Discriminator::onData(const Atoms& data) const {
    return std::numbers::ln2 -
           (-logitsAt(data.points())).unaryExpr(&calculus::OnNumbers::softplus).dot(data.masses()) / 2;
}

double Discriminator::onGenerated(const Points& points, const Eigen::VectorXd& masses) const {
    return logitsAt(points).unaryExpr(&calculus::OnNumbers::softplus).dot(masses) / 2;
}

std::shared_ptr<const NetworkCritic> Learner::critic() const {
    if (regulariser_->isDiscriminator())
        return std::make_shared<const Discriminator>(network_, frame_);
    return std::make_shared<const NetworkCritic>(regulariser_->effective(network_), frame_);
}

Learner::Learner(const CriticSettings& settings, Frame frame, Random& random)
    : regulariser_(checkedRegulariser(settings)), frame_(std::move(frame)),
      network_(widthsOf(settings, frame_.centre.size()), regulariser_->activation(), random),
      optimiser_(settings.optimiser, network_.parameters.size()) {
    regulariser_->settle(network_);
}

void Learner::learn(const Points& real, const Points& generated, Random& random) {
    assert(real.cols() == generated.cols());
    const Points from = frame_.toLocal(real);
    const Points to = frame_.toLocal(generated);
    const Eigen::VectorXd step = optimiser_.step(
        criticObjective(*regulariser_, network_, from, to, interpolate(from, to, random)).gradient);
    if (!step.allFinite())
        throw Undefined("the critic's weights overflow");
    network_.parameters += step;
    regulariser_->settle(network_);
}

CriticObjective criticObjective(const Regulariser& regulariser, const Network& stored, const Points& real,
                                const Points& generated, const Points& between) {
    const Network network = regulariser.effective(stored);
    CriticObjective objective{0, Eigen::VectorXd::Zero(stored.parameters.size())};
    for (const auto& [batch, sign] : {std::pair(&generated, 1.0), {&real, -1.0}}) {
        Network::Pass pass = network.forward(*batch);
        Points terms = sign * pass.output;
        Points slopes = Points::Constant(1, batch->cols(), sign / static_cast<double>(batch->cols()));
        if (regulariser.isDiscriminator()) {
            slopes.array() *= terms.array().unaryExpr(&calculus::OnNumbers::sigmoid);
            terms = terms.unaryExpr(&calculus::OnNumbers::softplus);
        }
        network.backward(pass, std::move(slopes));
        objective.value += terms.mean();
        objective.gradient += network.gradient(pass);
    }
    objective.value += regulariser.penalise(network, between, objective.gradient);
    regulariser.pullBack(stored, objective.gradient);
    return objective;
}

Points interpolate(const Points& from, const Points& to, Random& random) {
    Points between = from;
    for (int i = 0; i < from.cols(); ++i)
        between.col(i) += random.uniform() * (to.col(i) - from.col(i));
    return between;
}

} // namespace wganscape
