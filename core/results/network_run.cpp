#include "core/results/network_run.h"

#include "core/results/race.h"
#include "core/scene/loaded_network.h"
#include "core/scene/planes.h"
#include "core/support/error.h"
#include "core/support/stopwatch.h"

namespace wganscape {

Scene NetworkRun::onPlane(Scene scene, bool isRandom) const {
    scene.network.step = step;
    scene.title = "A plane through a network's weights";
    scene.description = "The trained generator is at a = b = 0. Its checkpoints lie off the plane, and are "
                        "projected onto it.";
    std::vector<NetworkFile> files;
    std::ranges::transform(checkpoints, std::back_inserter(files), embedded);
    const auto seed = static_cast<int>(inputs.spec.run.forNetwork().seed);
    takeNetwork(scene, std::move(files), isRandom ? std::optional(seed) : std::nullopt);
    for (int axis = 0; axis < 2; ++axis) {
        const std::string name = axis == 0 ? "a" : "b";
        if (scene.hasParameter(name))
            throw InputError("the plane's axes are a and b; rename the parameter of target.formula");
        scene.parameter(scene.axes[axis]).name = name;
        scene.axes[axis] = name;
    }
    return scene;
}

std::optional<NetworkInputs> NetworkProducer::inputsFrom(Reader& reader) {
    return Inputs{reader.model().firstProblem, reader.scene().network};
}

NetworkRun NetworkProducer::produce(const Inputs& inputs, const Work<Result>& work) {
    const NetworkSpec& spec = inputs.spec;
    // A step that is cancelled has used up random numbers, so the run is kept only once it is through.
    std::unique_ptr<NetworkGan> gan = std::move(gan_);
    if (!gan || !inputs.follows(trainedTo_))
        gan = std::make_unique<NetworkGan>(inputs.measures, spec.run.forNetwork(), spec.width);
    const auto describe = [&] {
        return NetworkRun{inputs, gan->stepsDone(), gan->failure(), gan->critic(), gan->checkpoints()};
    };
    for (Stopwatch stopwatch; gan->stepsDone() < spec.step && gan->step(work.job.stop);) {
        if (stopwatch.elapsed() < trainingBetweenPreviews)
            continue;
        work.job.report(static_cast<double>(gan->stepsDone()) / spec.step);
        if (work.preview)
            work.preview(describe());
        stopwatch = {};
    }
    NetworkRun run = describe();
    gan_ = std::move(gan);
    trainedTo_ = inputs;
    return run;
}

} // namespace wganscape
