#include "core/training/network_gan.h"
#include <fmt/format.h>

#include "core/support/job.h"

namespace wganscape {
namespace {

Frame frameOf(const Sampler& sampler) {
    constexpr int enough = 2048; // points, to tell a centre and a size to a few percent
    const Atoms points = sampler.summary(enough);
    return Frame::around(points, points);
}

/// G(z) = centre + size · layers(z), with the centre and size of the data, and z in units of its own law.
Graph generatorGraph(const Frame& data, const Frame& noise, int width) {
    if (width < 1)
        throw InputError("a generator's width must be at least 1");
    using enum Graph::Kind;
    Graph graph(noise.centre.size());
    const double unit =
        noise.size / std::sqrt(noise.centre.size()); // so that a standard normal law stays as it is
    int node = graph.addWithConstant(0, Subtract, noise.centre);
    node = graph.addWithConstant(node, Divide, Eigen::VectorXd::Constant(1, unit));
    const std::array<Eigen::Index, 4> widths{noise.centre.size(), width, width, data.centre.size()};
    for (std::size_t layer = 1; layer < widths.size(); ++layer) {
        const int matrix =
            graph.addWeights(fmt::format("layer{}.weight", layer), {widths[layer - 1], widths[layer]});
        node = graph.addProduct(matrix, false, node,
                                graph.addWeights(fmt::format("layer{}.bias", layer), {widths[layer]}));
        if (layer + 1 < widths.size())
            node = graph.addActivation({Activation::Kind::Relu}, node);
    }
    node = graph.addWithConstant(node, Multiply, Eigen::VectorXd::Constant(1, data.size));
    graph.setOutput(graph.addWithConstant(node, Add, data.centre));
    return graph;
}

/// Uniform within ±1/√inputs.
ParameterVector firstWeights(const Graph& graph, Random& random) {
    ParameterVector weights(graph.weightCount());
    for (const Graph::Node& node : graph.nodes())
        if (node.kind == Graph::Kind::Product)
            for (const int tensor : {node.left, node.addend})
                for (double& weight : weights.segment(graph[tensor].offset, graph[tensor].size()))
                    weight = random.uniform(-1, 1) / std::sqrt(graph[node.right].rows);
    return weights;
}

} // namespace

TrainingSettings usualNetworkTraining() {
    return {{.name = "gp", .penalty = 0.1, .optimiser = {.rate = 3e-3}}, {.rate = 2e-3}, 4000};
}

NetworkGan::NetworkGan(SharedProblem problem, const TrainingSettings& settings, int width)
    : problem_(std::move(problem)), settings_(settings), random_(settings.seed),
      target_(Sampler::ofTarget(*problem_)), latent_(Sampler::ofLatent(*problem_)), frame_(frameOf(target_)),
      generator_(generatorGraph(frame_, frameOf(latent_), width)),
      weights_(firstWeights(generator_.graph(), random_)), optimiser_(settings.optimiser, weights_.size()),
      learner_(settings.critic, frame_, random_) {
    requireLearnable(*problem_, settings.critic);
}

bool NetworkGan::step(const std::stop_token& stop) {
    if (!failure_.empty() || stepsDone_ >= settings_.steps)
        return false;
    const CriticSettings& critic = settings_.critic;
    try {
        for (int k = 0; k < (stepsDone_ == 0 ? critic.warmUp : critic.steps); ++k) {
            throwIfStopped(stop);
            const Points real = target_.drawEvenly(critic.batch, random_);
            const Points fake = generate(latent_.drawEvenly(critic.batch, random_));
            learner_.learn(real, fake, random_);
        }
        const Points latent = latent_.drawEvenly(critic.batch, random_);
        const Linearisation generator = generator_.linearise(weights_, latent);
        const Points forces =
            learner_.critic()->gradientAt(generator.positions) / (-frame_.size * critic.batch);
        const Eigen::VectorXd move =
            settings_.shareOfRate(stepsDone_) * optimiser_.step(generator.pullBack(forces));
        constexpr double largestWeight = 1e6; // in units in which the data has size 1
        if (!((weights_ + move).array().abs() < largestWeight).all())
            throw Undefined("the generator's weights grow without bound");
        constexpr int stages = 25; // enough to draw the path, and few enough to save with a scene
        if (stepsDone_ % ((settings_.steps + stages - 1) / stages) == 0)
            stages_.push_back(checkpoint());
        weights_ += move;
        ++stepsDone_;
    } catch (const Undefined& error) {
        failure_ = divergenceMessage(stepsDone_ + 1, error);
    }
    return failure_.empty();
}

Checkpoint NetworkGan::checkpoint() const {
    return {generator_.graph(), weights_, fmt::format("step {}", stepsDone_)};
}

std::vector<Checkpoint> NetworkGan::checkpoints() const {
    std::vector<Checkpoint> all = stages_;
    all.push_back(checkpoint());
    return all;
}

} // namespace wganscape
