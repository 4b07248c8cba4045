#pragma once

#include "core/scene/scene.h"
#include "core/support/job.h"

namespace wganscape {

// Changes of a scene's plane, and of the point that it goes through. They throw InputError or Cancelled.

/// The plane's coordinates if it has any, and else the first two parameters that are not fixed.
[[nodiscard]] std::vector<std::string> usualAxes(const ProblemSpec& spec);

/// Adds a coordinate for each direction, called u and v unless those names are taken.
void addCoordinates(ProblemSpec& spec, const std::array<Direction, 2>& directions, const Range& range);

/// Makes these the generator's own parameters, with θ0 on them. Ranges widen to hold them.
void setParameters(Scene& scene, const ParameterVector& parameters);

/// The bytes of an ONNX file of the scene's network, with its weights at θ0.
[[nodiscard]] std::string networkAtTheta(const ProblemSpec& spec);

/// For a scene that gains a second axis: the many nodes of a curve would make a huge surface.
void suitSizeToSurface(Scene& scene);

/// Makes one or two parameters or coordinates the axes.
void setAxes(Scene& scene, std::vector<std::string> axes);

/// The same for parameters, with no coordinate left. θ0 stays where it is.
void takeAxes(Scene& scene, std::vector<std::string> axes);

/// The plane through θ0 along two directions. The ranges are chosen to suit them.
void takePlane(Scene& scene, const std::array<Direction, 2>& directions);

/// The plane through θ0 on which V is steepest one way and flattest the other. `problem` is the scene's.
void takeSteepestPlane(Scene& scene, const SharedProblem& problem, const Job& job = {});

/// Makes the last of the files the generator, in place of whatever it was. If there are several they are its
/// checkpoints, and the plane is their principal one, unless `randomSeed` asks for a random one. A latent law
/// of another width becomes a standard normal one. Returns notes on what else has changed.
std::vector<std::string> takeNetwork(Scene& scene, std::vector<NetworkFile> files,
                                     std::optional<int> randomSeed = {});

/// Sorts by the numbers in the files' names, so that 2 is before 10. A name without any goes last.
void sortAsCheckpoints(std::vector<std::string>& paths);

} // namespace wganscape
