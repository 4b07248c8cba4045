#include "core/scene/editing.h"

#include "core/files/files.h"
#include "core/generator/formula.h"

#include <fmt/format.h>

#include <algorithm>

namespace wganscape {
namespace {

/// 0 if it cannot be told without reading a file.
std::size_t dimensionOf(const LawSpec& law) {
    if (law.name == "mixture")
        return law.components.empty() ? 0 : dimensionOf(law.components.front());
    return law.name == "normal" || law.name == "uniform" ? std::max(law.first.size(), law.second.size()) : 2;
}

/// Adds to `used` the coordinates with all that they move, so that a formula which is half typed does not
/// cost the plane.
void keepCoordinates(const Scene& scene, std::vector<std::string>& used) {
    for (const Parameter& coordinate : scene.parameters) {

        if (!coordinate.direction)
            continue;
        used.push_back(coordinate.name);
        for (const auto& [name, rate] : coordinate.direction->rates)
            used.push_back(name);
    }
}

/// To the second digit of `scale`.
double tidy(double value, double scale) {
    const int decimals = 1 - static_cast<int>(std::floor(std::log10(scale)));
    return decimals > 0 ? std::round(value * std::pow(10.0, decimals)) / std::pow(10.0, decimals) + 0.0
                        : std::round(value / std::pow(10.0, -decimals)) * std::pow(10.0, -decimals) + 0.0;
}

} // namespace

std::size_t statedDimension(const Source& source) {
    if (!source.formula.empty())
        return source.formula.size();
    return source.form == Source::Form::Law      ? dimensionOf(source.law)
           : source.form == Source::Form::Listed ? (source.points.empty() ? 0 : source.points.front().size())
                                                 : source.selection.columns.size();
}

void matchParametersToFormulas(Scene& scene, std::map<std::string, Parameter>& retired) {
    std::vector<std::string> used;
    for (const std::vector<std::string>* formulas : {&scene.generator, &scene.target.formula})
        for (const std::string& text : *formulas)
            std::ranges::copy(Formula::parse(text).parameters(), std::back_inserter(used));
    for (const Definition& definition : scene.definitions)
        std::ranges::copy(Formula::parse(definition.formula).parameters(), std::back_inserter(used));
    for (const Definition& definition : scene.definitions)
        std::erase(used, definition.name);
    if (used.empty() && !scene.generatorFile)
        return; // a scene needs a parameter, even one that does nothing
    keepCoordinates(scene, used);
    const auto isUnused = [&](const std::string& name) {
        return std::ranges::find(used, name) == used.end();
    };
    for (const Parameter& parameter : scene.parameters)
        if (!parameter.direction)
            retired[parameter.name] = parameter;
    const bool wantsTwoAxes = scene.axes.size() == 2 || scene.parameters.size() == 1;
    std::erase_if(scene.parameters, [&](const Parameter& parameter) { return isUnused(parameter.name); });
    for (const std::string& name : used)
        if (std::ranges::find(scene.parameters, name, &Parameter::name) == scene.parameters.end())
            scene.parameters.push_back(retired.contains(name) ? retired[name] : Parameter{name, {-2, 2}, 1});

    std::ranges::stable_partition(scene.parameters,
                                  [](const Parameter& parameter) { return !parameter.direction; });
    scene.axes.resize(wantsTwoAxes ? 2 : 1);
    for (std::string& axis : scene.axes)
        for (const Parameter& parameter : scene.parameters)
            if (isUnused(axis) && std::ranges::find(scene.axes, parameter.name) == scene.axes.end())
                axis = parameter.name;
    std::erase_if(scene.axes, isUnused);
}

void matchFormulasToTarget(Scene& scene) {
    if (scene.generatorFile)
        return;
    const std::size_t dimension = statedDimension(scene.target);
    while (scene.generator.size() < dimension) {
        const std::size_t next = scene.generator.size() + 1;
        scene.generator.push_back(next <= statedDimension(scene.latent) ? fmt::format("z{}", next) : "0");
    }
    if (dimension > 0)
        scene.generator.resize(dimension);
}

void fitGaussian(Scene& scene, const Atoms& data) {
    const int dimension = data.dimension();
    const Eigen::VectorXd mean = data.points() * data.masses();
    const Eigen::VectorXd deviation =
        ((data.points().colwise() - mean).cwiseAbs2() * data.masses()).cwiseSqrt();
    scene.latent = {.law = {.first = std::vector(dimension, 0.0), .second = std::vector(dimension, 1.0)}};
    scene.latent.samples = dimension == 1 ? std::nullopt : std::optional(128);
    scene.generator.clear();
    scene.definitions.clear();
    scene.generatorFile.reset();
    scene.checkpoints.clear();
    scene.fixedTensors.clear();
    scene.annotations.runs.clear();
    scene.parameters.clear();
    for (int k = 0; k < dimension; ++k) {
        const double spread = deviation[k] > 0 ? tidy(deviation[k], deviation[k]) : 1;
        const std::string suffix = dimension == 1 ? "" : std::to_string(k + 1);
        scene.generator.push_back(
            fmt::format("m{0} + {1}s*z{0}", suffix, spread == 1 ? "" : fmt::format("{}*", spread)));
        const auto at = [&](double deviations) { return tidy(mean[k] + deviations * spread, spread); };
        scene.parameters.push_back({"m" + suffix, {at(-2), at(2)}, at(k < 2 ? 0.5 : 0)});
    }
    scene.parameters.push_back({"s", {0, 2}, 0.7});
    scene.axes = {scene.parameters[0].name, scene.parameters[1].name};
    scene.size = {65, 65};
    if (dimension > 1 && scene.metric == Metric::Circle)
        scene.metric = Metric::Euclidean;
    scene.forgetPlaces();
}

Source listedSource(const Atoms& atoms) {
    Source source{.form = Source::Form::Listed};
    for (const auto& point : atoms.points().colwise())
        source.points.emplace_back(point.begin(), point.end());
    if (atoms.weights().minCoeff() != atoms.weights().maxCoeff())
        source.weights.assign(atoms.weights().begin(), atoms.weights().end());
    return source;
}

} // namespace wganscape
