#include "core/scene/loaded_network.h"
#include "core/files/files.h"
#include "core/generator/network/weight_directions.h"
#include "core/onnx/onnx.h"
#include "core/scene/dataset.h"
#include "core/support/error.h"
#include <fmt/format.h>
#include <mutex>

namespace wganscape {
namespace {

/// All that a LoadedNetwork is made from.
struct NetworkSources {
    explicit NetworkSources(const ProblemSpec& spec)
        : network(*spec.generatorFile), checkpoints(spec.checkpoints), fixed(spec.fixedTensors) {
        for (const Parameter& parameter : spec.parameters)
            if (parameter.direction)
                directions.emplace_back(parameter.name, *parameter.direction);
        for (const std::string& path : spec.files())
            if (path != spec.target.file && path != spec.latent.file)
                versions.insert(versions.end(),
                                {versionOf(path), versionOf(path + ".data")}); // as PyTorch names it
    }

    NetworkFile network;
    std::vector<NetworkFile> checkpoints;
    std::vector<std::pair<std::string, Direction>> directions;
    std::vector<std::string> fixed;
    std::vector<FileVersion> versions;

    bool operator==(const NetworkSources&) const = default;
};

ParameterVector weightsIn(const NetworkFile& file, const Graph& graph) {
    const Checkpoint checkpoint = loadCheckpoint(file);
    return under(checkpoint.name, [&] { return checkpoint.weightsFor(graph); });
}

/// One column a checkpoint.
Eigen::MatrixXd offsetsOf(const std::vector<NetworkFile>& checkpoints, const Checkpoint& origin) {
    if (checkpoints.size() * origin.weights.size() > mostNumbers)
        throw InputError(
            fmt::format("{} checkpoints of {} weights are over the limit of 100 million numbers; take fewer",
                        checkpoints.size(), origin.weights.size()));
    constexpr std::size_t mostCheckpoints = 1000; // their principal directions take the cube of this
    if (checkpoints.size() > mostCheckpoints)
        throw InputError(
            fmt::format("{} checkpoints are over the limit of {}", checkpoints.size(), mostCheckpoints));
    Eigen::MatrixXd offsets(origin.weights.size(), std::ssize(checkpoints));
    for (int k = 0; k < offsets.cols(); ++k)
        offsets.col(k) = weightsIn(checkpoints[k], origin.graph) - origin.weights;
    return offsets;
}

LoadedNetwork readNetwork(const NetworkSources& sources) {
    Checkpoint origin = under("generator.network", [&] { return loadCheckpoint(sources.network); });
    if (!sources.fixed.empty())
        origin = under("generator.fixed", [&] { return origin.holding(sources.fixed); });
    Eigen::MatrixXd centred =
        under("generator.checkpoints", [&] { return offsetsOf(sources.checkpoints, origin); });
    const ParameterVector mean = centred.rowwise().sum() / std::max<double>(1, centred.cols());
    centred.colwise() -= mean;

    Eigen::MatrixX2d principal;
    int principalsUsed = 0;
    const auto random = [&](int seed, std::size_t index) {
        return filterNormalised(origin.graph, origin.weights, scramble(seed) + index);
    };
    const auto vectorOf = [&](const Direction& direction, std::size_t index) -> ParameterVector {
        if (direction.kind == Direction::Kind::Listed)
            throw InputError(R"(a network's direction is "principal", "random" or an ONNX file)");
        if (direction.kind == Direction::Kind::Weights)
            return weightsIn(direction.file, origin.graph);
        if (direction.kind == Direction::Kind::Random)
            return random(direction.seed, index);
        if (centred.cols() < 2 || principalsUsed == 2)
            throw InputError("a principal direction needs at least two checkpoints, and there are only two "
                             "such directions");
        if (principalsUsed == 0) {
            principal.resize(centred.rows(), 2);
            principal << random(0, 0), random(0, 1);
            principal = principalDirections(centred, std::move(principal));
        }
        return principal.col(principalsUsed++);
    };

    LoadedNetwork network{.isSingle = origin.isSingle};
    for (const auto& [name, direction] : sources.directions) {
        const std::size_t index = network.axes.size();
        LoadedNetwork::Axis& axis = network.axes[name];
        axis.direction = under("plane." + name, [&, &stated = direction] { return vectorOf(stated, index); });
        if (centred.cols() < 2)
            continue;
        const double squaredLength = axis.direction.squaredNorm();
        const Eigen::VectorXd along = centred.transpose() * axis.direction / squaredLength;
        const double middle = mean.dot(axis.direction) / squaredLength;
        axis.varianceShare = along.squaredNorm() * squaredLength / centred.squaredNorm();
        axis.reach = {middle + along.minCoeff(), middle + along.maxCoeff()};
    }
    network.generator = std::make_shared<const NetworkGenerator>(std::move(origin.graph));
    network.weights = std::move(origin.weights);
    return network;
}

} // namespace

Checkpoint loadCheckpoint(const NetworkFile& file) {
    return file.path.empty() ? parseOnnx(*file.bytes) : readOnnx(file.path);
}

NetworkFile embedded(const Checkpoint& checkpoint) {
    return {"", formatOnnx(checkpoint)};
}

NetworkFile LoadedNetwork::with(ParameterVector others) const {
    return embedded({generator->graph(), std::move(others), "", isSingle});
}

std::shared_ptr<const LoadedNetwork> loadNetwork(const ProblemSpec& spec) {
    if (!spec.generatorFile)
        return nullptr;
    static std::mutex mutex;
    static std::optional<NetworkSources> lastSources;
    static std::shared_ptr<const LoadedNetwork> last;

    NetworkSources sources(spec);
    if (const std::scoped_lock lock(mutex); sources == lastSources)
        return last;
    auto network = std::make_shared<const LoadedNetwork>(readNetwork(sources));
    const std::scoped_lock lock(mutex);
    lastSources = std::move(sources);
    return last = std::move(network);
}

} // namespace wganscape
