#include "core/scene/model.h"
#include "core/scene/compiling.h"
#include "core/scene/loaded_network.h"
#include "core/scene/parameter_space.h"

#include "core/generator/program/formula_generator.h"
#include "core/loss/loss.h"
#include "core/scene/series_scene.h"
#include "core/scene/setting_limits.h"

#include <fmt/format.h>

#include <algorithm>

namespace wganscape {
namespace {

/// Of a law that must be sampled: few enough that a landscape takes seconds.
constexpr int usualSamples = 256;
/// On the line, where sorting makes many cheap.
constexpr int usualQuantiles = 1024;

/// Well within the dimensions for which there are Sobol points.
constexpr int mostLawCoordinates = 1000;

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
    if (dimension > mostLawCoordinates)
        throw InputError(fmt::format("a law can have at most {} coordinates", mostLawCoordinates));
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
struct MeasureDraft {
    Dataset data;
    std::optional<Law> law;

    explicit MeasureDraft(const Source& source) {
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

    Measure finish(const Source& source, bool isOnLine, bool mayBeContinuous) {
        if (law && !source.samples && isOnLine)
            return mayBeContinuous ? Measure(*law) : Measure(law->sample(usualQuantiles, source.seed));
        return law ? law->sample(source.samples.value_or(usualSamples), source.seed) : std::move(data.atoms);
    }
};

std::map<std::string, double> constantsOf(const ProblemSpec& spec) {
    std::map<std::string, double> constants;
    for (const Parameter& parameter : spec.parameters)
        if (!spec.isAxis(parameter) && !parameter.direction)
            constants[parameter.name] = parameter.value;
    return constants;
}

Program::Names formulaNamesOf(const ProblemSpec& spec, int latentDimension) {
    Program::Names names{.latentDimension = latentDimension};
    for (const Parameter& parameter : spec.parameters) {
        if (parameter.name == "pi" || latentIndex(parameter.name) >= 0)
            throw InputError("parameters: the name " + inQuotes(parameter.name) +
                             " is taken; choose another");
        if (!parameter.direction)
            names.parameters.push_back(parameter.name);
    }
    return names;
}

std::shared_ptr<const Generator> formulaGenerator(const ProblemSpec& spec, int latentDimension,
                                                  int dimension) {
    const Program::Names names = formulaNamesOf(spec, latentDimension);
    Program program =
        under("generator.formula", [&] { return compile(spec.generator, names, spec.definitions); });
    if (program.dimension() != dimension)
        throw InputError(fmt::format("generator.formula: the data has dimension {}, so it needs {} "
                                     "formula{}, one per coordinate, not {}",
                                     dimension, dimension, dimension == 1 ? "" : "s", program.dimension()));
    return std::make_shared<const FormulaGenerator>(std::move(program),
                                                    static_cast<int>(names.parameters.size()));
}

void requireFitting(const Graph& graph, int latentDimension, int dimension) {
    const auto coordinates = [](int count) {
        return fmt::format("{} coordinate{}", count, count == 1 ? "" : "s");
    };
    if (graph.latentWidth() != latentDimension)
        throw InputError(
            fmt::format("generator.network: it takes latent points of {}, but those of [latent] have {}",
                        coordinates(graph.latentWidth()), latentDimension));
    if (graph.dimension() != dimension)
        throw InputError(fmt::format("generator.network: it makes points of {}, but the data has {}",
                                     coordinates(graph.dimension()), dimension));
}

void setGenerator(Problem& problem, const ProblemSpec& spec, int latentDimension, int dimension) {
    const std::shared_ptr<const LoadedNetwork> network = loadNetwork(spec);
    if (network)
        requireFitting(network->generator->graph(), latentDimension, dimension);
    const std::shared_ptr<const Generator> generator =
        network ? network->generator : formulaGenerator(spec, latentDimension, dimension);
    problem.generator = {generator, planeOf(spec)};
    problem.axes = static_cast<int>(spec.axes.size());
    problem.span = spec.span();
    problem.series = seriesOf(spec);
}

/// The scene with each sampled law given `samples(count)` instead. Nothing if no law is sampled.
template <class Samples>
std::optional<ProblemSpec> resampled(ProblemSpec spec, const Problem& problem, const Samples& samples) {
    bool changed = false;
    for (const auto& [source, measure] :
         {std::pair(&spec.target, &problem.target), {&spec.latent, &problem.latent}})
        if (const Atoms* atoms = atomsIn(*measure); atoms != nullptr && source->form == Source::Form::Law) {
            source->samples = samples(atoms->size());
            changed = true;
        }
    return changed ? std::optional(std::move(spec)) : std::nullopt;
}

SharedProblem problemIfSolvable(const std::optional<ProblemSpec>& spec) {
    try {
        return spec ? buildModel(*spec).problem : nullptr;
    } catch (const InputError&) {
        return nullptr;
    }
}

} // namespace

MeasureInputs::MeasureInputs(const ProblemSpec& spec)
    : target(spec.target), latent(spec.latent), files{versionOf(target.file), versionOf(latent.file)},
      constants(target.formula.empty() ? std::map<std::string, double>() : constantsOf(spec)),
      metric(spec.metric), statesRadians(spec.statesRadians), loss(spec.loss), series(seriesOf(spec)),
      areSampled(spec.generatorFile.has_value()) {}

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

std::vector<std::string> notesOnTurns(const Points& points, std::string_view origin,
                                      const ProblemSpec& spec) {
    const bool lacksPeriod = spec.metric == Metric(Metric::Circle) && !spec.statesRadians;
    return lacksPeriod ? notesOnTurns(points, origin) : std::vector<std::string>();
}

void requireSolvable(int count, int dimension, Metric metric, std::string_view wayOut) {
    const bool isLine = dimension == 1;
    if (count > (isLine ? limits::mostAtomsOnLine : limits::mostAtomsInSpace))
        throw InputError(fmt::format(
            "{} atoms are over the limit of {}; {}", count,
            isLine ? "10 million in one dimension" : "20,000 a side above one dimension", wayOut));
    if (metric == Metric::Circle && dimension != 1)
        throw InputError(
            fmt::format("the circle metric is for angles, but the data has {} coordinates", dimension));
}

Model buildModel(const ProblemSpec& spec) {
    auto measureInputs = std::make_shared<const MeasureInputs>(spec);
    MeasureDraft target = under("target", [&] { return MeasureDraft(spec.target); });
    MeasureDraft latent = under("latent", [&] { return MeasureDraft(spec.latent); });
    if (spec.latent.selection.columns.empty())
        matchColumns(latent.data, target.data.names);

    Problem problem{.metric = spec.metric, .loss = spec.loss};
    const bool isMapped = !spec.target.formula.empty();
    if (isMapped)
        problem.targetMap = under("target.formula", [&] {
            return formulaOnPlane(compile(spec.target.formula, {{}, constantsOf(spec), target.dimension()}),
                                  {});
        });
    const int dimension = isMapped ? problem.targetMap.dimension() : target.dimension();
    setGenerator(problem, spec, latent.dimension(), dimension);

    const bool isOnLine = dimension == 1 && target.dimension() == 1 && latent.dimension() == 1;
    under("target", [&] { target.requireWithinLimits(spec.target, dimension, spec.metric); });
    under("latent", [&] { latent.requireWithinLimits(spec.latent, dimension, spec.metric); });
    problem.target =
        under("target", [&] { return target.finish(spec.target, isOnLine, !spec.generatorFile); });
    problem.latent =
        under("latent", [&] { return latent.finish(spec.latent, isOnLine, !spec.generatorFile); });
    if (const Atoms* atoms = atomsIn(problem.target); atoms != nullptr && isMapped) {
        problem.target = under("target.formula", [&] {
            return Atoms(generate(problem.targetMap, Theta::Zero(), atoms->points()), atoms->weights());
        });
        problem.targetMap = GeneratorOnPlane::identity(1);
    }

    Model model{std::make_shared<const Problem>(std::move(problem)),
                isMapped ? std::vector<std::string>() : target.data.names, target.data.notes};
    model.spec = std::make_shared<const ProblemSpec>(spec.canonical());
    model.measureInputs = std::move(measureInputs);
    model.firstProblem = model.problem;
    model.network = loadNetwork(spec);
    if (model.network && isOnLine &&
        ((target.law && !spec.target.samples) || (latent.law && !spec.latent.samples)))
        model.notes.push_back(
            fmt::format("a network needs atoms, so {} quantiles stand for each law", usualQuantiles));
    std::ranges::copy(latent.data.notes, std::back_inserter(model.notes));
    if (const Atoms* atoms = atomsIn(model.problem->target))
        std::ranges::copy(notesOnTurns(atoms->points(), "target", spec), std::back_inserter(model.notes));
    static_cast<void>(makeLoss(model.problem)); // refuses a loss that makes no sense here
    return model;
}

Model rebuildModel(const ProblemSpec& spec, Model model) {
    ProblemSpec canonical = spec.canonical();
    if (canonical == *model.spec)
        return model;
    if (MeasureInputs(spec) != *model.measureInputs)
        return buildModel(spec);
    auto problem = std::make_shared<Problem>(*model.problem);
    setGenerator(*problem, spec, dimensionOf(problem->latent), problem->dimension());
    model.network = loadNetwork(spec);
    model.problem = std::move(problem);
    model.spec = std::make_shared<const ProblemSpec>(std::move(canonical));
    return model;
}

Model buildModel(const ProblemSpec& spec, const std::string& path) {
    return under(path, [&] { return buildModel(spec); });
}

SharedProblem finerProblem(const ProblemSpec& spec, const Problem& problem) {
    constexpr int finerBy = 4; // halves the error of independent samples
    return problemIfSolvable(resampled(spec, problem, [](int count) { return finerBy * count; }));
}

std::optional<SamplingError> samplingError(const ProblemSpec& spec, const Problem& problem, double value,
                                           const std::stop_token& stop) {
    SharedProblem reference = problemIfSolvable(resampled(spec, problem, [](int) { return std::nullopt; }));
    const bool isExact = reference && !reference->holdsAtoms();
    if (!isExact)
        reference = finerProblem(spec, problem);
    if (!reference)
        return std::nullopt;
    return SamplingError{value - makeLoss(reference)->sample(spec.theta(), stop).value, isExact};
}

} // namespace wganscape
