#include "core/scene/model.h"

#include "core/generator/evaluator.h"
#include "core/loss/loss.h"
#include "core/scene/series_scene.h"

#include <fmt/format.h>

#include <algorithm>

namespace wganscape {
namespace {

constexpr int usualSamples = 256;

template <class Build>
auto under(std::string_view key, const Build& build) {
    try {
        return build();
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", key, error.what()));
    }
}

Law buildLaw(const LawSpec& spec) {
    if (spec.name == "eight_gaussians")
        return eightGaussians();
    if (spec.name == "twenty_five_gaussians")
        return twentyFiveGaussians();
    if (spec.name == "swiss_roll")
        return swissRoll();
    std::vector<Component> components;
    if (spec.name == "mixture") {
        for (const LawSpec& part : spec.components)
            for (const Law law = buildLaw(part); Component component : law.components()) {
                component.weight *= part.weight;
                components.push_back(std::move(component));
            }
        return Law(std::move(components));
    }
    const bool isUniform = spec.name == "uniform";
    const auto dimension = std::max(std::ssize(spec.first), std::ssize(spec.second));
    const auto widened = [&](const std::vector<double>& values) -> Eigen::VectorXd {
        if (values.empty() || (values.size() > 1 && std::ssize(values) < dimension))
            throw InputError(isUniform ? "low and high differ in dimension"
                                       : "mean and sd differ in dimension");
        return Eigen::Map<const Eigen::VectorXd>(values.data(), std::ssize(values))
            .replicate(dimension / std::ssize(values), 1);
    };
    const Eigen::VectorXd first = widened(spec.first);
    const Eigen::VectorXd second = widened(spec.second);
    const Component component =
        isUniform ? Component{Component::Shape::Uniform, first / 2 + second / 2, second / 2 - first / 2}
                  : Component{Component::Shape::Normal, first, second};
    if (component.spread.minCoeff() < 0)
        throw InputError(isUniform ? "high is below low" : "sd is below zero");
    if (dimension > 1000)
        throw InputError("a law can have at most 1000 coordinates");
    return Law({component});
}

Atoms listedAtoms(const Source& source) {
    Points points(source.points.empty() ? 0 : source.points[0].size(), source.points.size());
    for (int i = 0; i < points.cols(); ++i) {
        if (std::ssize(source.points[i]) != points.rows())
            throw InputError(fmt::format("point {} has {} coordinates but the first has {}", i + 1,
                                         source.points[i].size(), points.rows()));
        std::ranges::copy(source.points[i], points.col(i).begin());
    }
    return Atoms(std::move(points),
                 Eigen::Map<const Eigen::VectorXd>(source.weights.data(), std::ssize(source.weights)));
}

/// One side before it is known whether its law stays continuous.
struct Side {
    Dataset data;
    std::optional<Law> law;

    explicit Side(const Source& source) {
        if (source.form == Source::Form::Law)
            law = buildLaw(source.law);
        else if (source.form == Source::Form::Listed)
            data.atoms = listedAtoms(source);
        else
            data = select(*loadTable(source.file, source.format), source.selection);
        if (source.form == Source::Form::File && source.standardize)
            data.atoms = standardized(data.atoms);
        if (source.form == Source::Form::File && source.samples)
            data.atoms = subsample(data.atoms, *source.samples, source.seed);
    }

    [[nodiscard]] int dimension() const { return law ? law->dimension() : data.atoms.dimension(); }

    void requireWithinLimits(const Source& source, int dataDimension, Metric metric) const {
        const int count = law ? source.samples.value_or(usualSamples) : data.atoms.size();
        requireSolvable(count, dataDimension, metric,
                        source.form == Source::Form::Listed ? "put the points in a file and set samples"
                                                            : "set samples to that or fewer");
        if (static_cast<std::size_t>(count) * dimension() > mostNumbers)
            throw InputError("there would be over 100 million coordinates; set samples lower");
    }

    Measure finish(const Source& source, bool isOnLine) {
        if (law && !source.samples && isOnLine)
            return *law;
        return law ? law->sample(source.samples.value_or(usualSamples), source.seed) : std::move(data.atoms);
    }
};

Generator compile(const std::vector<std::string>& formulas, const Generator::Names& names) {
    Generator generator;
    for (const std::string& text : formulas) {
        try {
            generator.addOutput(Formula::parse(text), names);
        } catch (const FormulaError& error) {
            throw InputError(fmt::format("in {}: {}", inQuotes(text), error.what()));
        }
    }
    return generator;
}

Generator::Names namesOf(const Scene& scene, int latentDimension) {
    Generator::Names names{scene.axes, {}, latentDimension};
    for (const Parameter& parameter : scene.parameters) {
        if (parameter.name == "pi" || latentIndex(parameter.name) >= 0)
            throw InputError("parameters: the name " + inQuotes(parameter.name) +
                             " is taken; choose another");
        if (std::ranges::find(scene.axes, parameter.name) == scene.axes.end())
            names.constants[parameter.name] = parameter.value;
    }
    return names;
}

std::array<FileVersion, 2> filesOf(const Scene& scene) {
    return {versionOf(scene.target.file), versionOf(scene.latent.file)};
}

void setGenerator(Problem& problem, const Scene& scene, const Generator::Names& names, int dimension) {
    problem.generator = under("generator.formula", [&] { return compile(scene.generator, names); });
    problem.axes = static_cast<int>(scene.axes.size());
    problem.span = scene.grid().span();
    problem.series = seriesOf(scene);
    if (problem.dimension() != dimension)
        throw InputError(fmt::format("generator.formula: the data has dimension {}, so it needs {} "
                                     "formula{}, one per coordinate, not {}",
                                     dimension, dimension, dimension == 1 ? "" : "s", problem.dimension()));
}

/// The scene with each sampled law given `samples(count)` instead. Nothing if no law is sampled.
template <class Samples>
std::optional<Scene> resampled(Scene scene, const Problem& problem, const Samples& samples) {
    bool changed = false;
    for (const auto& [source, measure] :
         {std::pair(&scene.target, &problem.target), {&scene.latent, &problem.latent}})
        if (const auto* atoms = std::get_if<Atoms>(measure);
            atoms != nullptr && source->form == Source::Form::Law) {
            source->samples = samples(atoms->size());
            changed = true;
        }
    return changed ? std::optional(std::move(scene)) : std::nullopt;
}

SharedProblem problemIfSolvable(const std::optional<Scene>& scene) {
    try {
        return scene ? buildModel(*scene).problem : nullptr;
    } catch (const InputError&) {
        return nullptr;
    }
}

} // namespace

std::vector<std::string> notesOnTurns(const Points& points, std::string_view origin) {
    constexpr double roundedTurn = 6.3; // 2π, however it was rounded
    const double low = points.minCoeff();
    const double high = points.maxCoeff();
    if (std::max({-low, high, high - low}) <= roundedTurn)
        return {};
    return {fmt::format("{}: the values run from {:g} to {:g}, beyond one turn of 2π; if they are not "
                        "radians, give the period, as in --period 360 or, in a scene, period = 360",
                        origin, low, high)};
}

std::vector<std::string> notesOnTurns(const Points& points, std::string_view origin, const Scene& scene) {
    const bool lacksPeriod = scene.metric == Metric(Metric::Circle) && !scene.statesRadians;
    return lacksPeriod ? notesOnTurns(points, origin) : std::vector<std::string>();
}

void requireSolvable(int count, int dimension, Metric metric, std::string_view wayOut) {
    const bool isLine = dimension == 1;
    if (count > (isLine ? 10'000'000 : 20'000))
        throw InputError(fmt::format(
            "{} atoms are over the limit of {}; {}", count,
            isLine ? "10 million in one dimension" : "20,000 a side above one dimension", wayOut));
    if (metric == Metric::Circle && dimension != 1)
        throw InputError(
            fmt::format("the circle metric is for angles, but the data has {} coordinates", dimension));
}

Model buildModel(const Scene& scene) {
    const auto files = filesOf(scene);
    Side target = under("target", [&] { return Side(scene.target); });
    Side latent = under("latent", [&] { return Side(scene.latent); });
    if (scene.latent.selection.columns.empty())
        matchColumns(latent.data, target.data.names);

    const Generator::Names names = namesOf(scene, latent.dimension());
    Problem problem{.metric = scene.metric, .loss = scene.loss};
    const bool isMapped = !scene.target.formula.empty();
    if (isMapped)
        problem.targetMap = under("target.formula", [&] {
            return compile(scene.target.formula, {{}, names.constants, target.dimension()});
        });
    const int dimension = isMapped ? problem.targetMap.dimension() : target.dimension();
    setGenerator(problem, scene, names, dimension);

    const bool isOnLine = dimension == 1 && target.dimension() == 1 && latent.dimension() == 1;
    under("target", [&] { target.requireWithinLimits(scene.target, dimension, scene.metric); });
    under("latent", [&] { latent.requireWithinLimits(scene.latent, dimension, scene.metric); });
    problem.target = under("target", [&] { return target.finish(scene.target, isOnLine); });
    problem.latent = under("latent", [&] { return latent.finish(scene.latent, isOnLine); });
    if (const auto* atoms = std::get_if<Atoms>(&problem.target); atoms != nullptr && isMapped) {
        problem.target = under("target.formula", [&] {
            return Atoms(generate(problem.targetMap, Theta::Zero(), atoms->points()), atoms->weights());
        });
        problem.targetMap = Generator::identity(1);
    }

    Model model{std::make_shared<const Problem>(std::move(problem)),
                isMapped ? std::vector<std::string>() : target.data.names, target.data.notes, files};
    std::ranges::copy(latent.data.notes, std::back_inserter(model.notes));
    if (const auto* atoms = std::get_if<Atoms>(&model.problem->target))
        std::ranges::copy(notesOnTurns(atoms->points(), "target", scene), std::back_inserter(model.notes));
    static_cast<void>(makeLoss(model.problem)); // refuses a loss that makes no sense here
    return model;
}

Model rebuildModel(const Scene& scene, const Scene& before, Model model) {
    const auto sides = [](const Scene& of) {
        return std::tie(of.target, of.latent, of.metric, of.statesRadians, of.loss, of.series);
    };
    if (sides(scene) != sides(before) || filesOf(scene) != model.files || !scene.target.formula.empty() ||
        scene.series || model.problem->isContinuous())
        return buildModel(scene);
    auto problem = std::make_shared<Problem>(*model.problem);
    setGenerator(*problem, scene, namesOf(scene, problem->latentAtoms().dimension()), problem->dimension());
    model.problem = std::move(problem);
    return model;
}

Model buildModel(const Scene& scene, const std::string& path) {
    return under(path, [&] { return buildModel(scene); });
}

SharedProblem finerProblem(const Scene& scene, const Problem& problem) {
    return problemIfSolvable(resampled(scene, problem, [](int count) { return 4 * count; }));
}

std::optional<SamplingError> samplingError(const Scene& scene, const Problem& problem, double value,
                                           const std::stop_token& stop) {
    SharedProblem reference = problemIfSolvable(resampled(scene, problem, [](int) { return std::nullopt; }));
    const bool isExact = reference && reference->isContinuous();
    if (!isExact)
        reference = finerProblem(scene, problem);
    if (!reference)
        return std::nullopt;
    return SamplingError{value - makeLoss(reference)->sample(scene.theta(), stop).value, isExact};
}

} // namespace wganscape
