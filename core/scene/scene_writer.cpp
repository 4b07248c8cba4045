#include "core/files/files.h"
#include "core/loss/catalogue.h"
#include "core/scene/scene_file.h"
#include "core/scene/series_scene.h"
#include "core/scene/toml/network_text.h"
#include "core/support/error.h"

#include <QByteArrayView>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <sstream>

// toml++ would sort the keys, losing the order of the parameters, so only its strings are used.

namespace wganscape {
namespace {

std::string literal(const std::string& text) {
    std::ostringstream out;
    const toml::value<std::string> value(text);
    out << toml::toml_formatter(value, toml::format_flags::allow_unicode_strings);
    return out.str();
}

template <class Number>
    requires std::is_arithmetic_v<Number>
std::string literal(Number number) {
    return fmt::to_string(number);
}

template <class List>
    requires(!std::is_convertible_v<List, std::string> && !std::is_arithmetic_v<List>)
std::string literal(const List& list) {
    std::string text;
    std::size_t lineStart = 0;
    for (const auto& item : list) {
        const bool wraps = text.size() - lineStart > 80;
        lineStart = wraps ? text.size() : lineStart;
        text += (text.empty() ? "" : wraps ? ",\n  " : ", ") + literal(item);
    }
    return "[" + text + "]";
}

std::string keyOf(const std::string& name) {
    const bool isBare = !name.empty() && std::ranges::all_of(name, [](unsigned char c) {
        return c < 128 && (std::isalnum(c) != 0 || c == '_');
    });
    return isBare ? name : literal(name);
}

/// The `key = value` entries of one table.
struct Entries {
    std::vector<std::string> lines;

    template <class Value>
    void add(const std::string& key, const Value& value) {
        lines.push_back(keyOf(key) + " = " + literal(value));
    }

    template <class Value>
    void addUnless(const std::string& key, const Value& value, const Value& usual = {}) {
        if (value != usual)
            add(key, value);
    }

    template <class Value>
    void addIfSet(const std::string& key, const std::optional<Value>& value) {
        if (value)
            add(key, *value);
    }

    void addTable(const std::string& key, const Entries& table) {
        lines.push_back(keyOf(key) + " = " + table.inlined());
    }

    /// One to a line. Nothing if there are none.
    template <class Item, class EntriesOf>
    void addTables(const std::string& key, const std::vector<Item>& items, const EntriesOf& entriesOf) {
        std::string text;
        for (const Item& item : items)
            text += "  " + entriesOf(item).inlined() + ",\n";
        if (!items.empty())
            lines.push_back(keyOf(key) + " = [\n" + text + "]");
    }

    template <class Value>
    [[nodiscard]] static Entries of(const std::map<std::string, Value>& values) {
        Entries entries;
        for (const auto& [key, value] : values)
            entries.add(key, value);
        return entries;
    }

    [[nodiscard]] std::string inlined() const { return fmt::format("{{ {} }}", fmt::join(lines, ", ")); }
    [[nodiscard]] std::string section(const char* name) const {
        return lines.empty() ? "" : fmt::format("\n[{}]\n{}\n", name, fmt::join(lines, "\n"));
    }
};

template <class Values>
std::vector<std::string> namesOf(const Values& values, const std::vector<std::string>& names) {
    std::vector<std::string> result;
    result.reserve(values.size());
    for (const auto value : values)
        result.push_back(names[static_cast<int>(value)]);
    return result;
}

Entries lawEntries(const LawSpec& law) {
    Entries entries;
    entries.add("law", law.name);
    if (law.name == "normal" || law.name == "uniform") {
        entries.add(law.name == "normal" ? "mean" : "low", law.first);
        entries.add(law.name == "normal" ? "sd" : "high", law.second);
    }
    entries.addUnless("weight", law.weight, 1.0);
    entries.addTables("components", law.components, lawEntries);
    return entries;
}

void addFile(Entries& entries, const Source& source, const std::string& document) {
    entries.add("file", textOfPath(source.file, document));
    entries.addUnless("skip", source.format.skip);
    for (const TableFormat::Setting& setting : TableFormat::settings())
        if (setting.key != "skip") // the only number among them
            entries.addUnless(setting.key, source.format.valueOf(setting.key));
}

Entries sourceEntries(const Source& source, const std::string& document) {
    Entries entries = source.form == Source::Form::Law ? lawEntries(source.law) : Entries();
    if (source.form == Source::Form::Listed) {
        entries.add("points", source.points);
        entries.addUnless("weights", source.weights);
    } else if (source.form == Source::Form::File) {
        addFile(entries, source, document);
        entries.addUnless("columns", source.selection.columns);
        entries.addUnless("weight_column", source.selection.weightColumn);
        if (!source.selection.where.empty())
            entries.addTable("where", Entries::of(source.selection.where));
        entries.addUnless("standardize", source.standardize);
    }
    if (source.form != Source::Form::Listed) {
        entries.addIfSet("samples", source.samples);
        entries.addUnless("seed", source.seed);
    }
    entries.addUnless("formula", source.formula);
    return entries;
}

void addLoss(Entries& entries, const LossChoice& loss, const LossChoice& usual) {
    entries.addUnless("loss", loss.name, usual.name);
    for (const LossSetting& setting : lossSettings())
        entries.addUnless(setting.key, loss.setting(setting.key), usual.setting(setting.key));
}

Entries comparisonEntries(const Comparison& comparison) {
    Entries entries;
    addLoss(entries, comparison.loss, Comparison().loss);
    if (const auto& batches = comparison.batches) {
        entries.add("batch", batches->batch);
        entries.add("draws", batches->draws);
        entries.addUnless("seed", batches->seed);
        entries.addUnless("data_only", !batches->batchesLatent);
    }
    return entries;
}

Entries runEntries(const RunSpec& run) {
    Entries entries;
    entries.add("critic", run.critic);
    entries.addUnless("published", run.isPublished);
    entries.addUnless("all", run.movesAll);
    entries.addIfSet("optimizer", run.optimiser);
    entries.addIfSet("anneal", run.anneals);
    for (const auto& [key, value] : run.numbers)
        entries.add(key, value);
    return entries;
}

Entries raceEntries(const RaceSpec& race) {
    Entries entries;
    if (race != RaceSpec())
        entries.addTables("runs", race.runs, runEntries);
    entries.addUnless("shown", race.shown + 1, 1);
    entries.addUnless("step", race.step);
    entries.addIfSet("start", race.start);
    entries.addIfSet("span", race.span);
    return entries;
}

Entries networkEntries(const NetworkSpec& network) {
    if (network == NetworkSpec())
        return {};
    Entries entries = runEntries(network.run);
    entries.add("generator_width", network.width);
    entries.add("step", network.step);
    return entries;
}

Entries diracEntries(const DiracSpec& dirac) {
    const DiracSpec usual;
    Entries entries;
    if (!dirac.showsAll)
        entries.add("variant", diracVariantNames()[static_cast<int>(dirac.game.variant)]);
    entries.addUnless("alternating", dirac.game.alternates);
    entries.addUnless("rate", dirac.game.rate, usual.game.rate);
    entries.addUnless("start", dirac.start, usual.start);
    entries.addUnless("step", dirac.step, usual.step);
    return entries;
}

Entries generatorEntries(const Scene& scene, const std::string& document) {
    Entries entries;
    if (const std::optional<Series> series = seriesOf(scene)) {
        entries.add("series", seriesNames()[static_cast<int>(*series)]);
    } else if (scene.generatorFile) {
        entries.add("network", textOfNetwork(*scene.generatorFile, document));
        std::vector<std::string> checkpoints;
        checkpoints.reserve(scene.checkpoints.size());
        for (const NetworkFile& checkpoint : scene.checkpoints)
            checkpoints.push_back(textOfNetwork(checkpoint, document));
        entries.addUnless("checkpoints", checkpoints);
        entries.addUnless("fixed", scene.fixedTensors);
    } else {
        entries.add("formula", scene.generator);
    }
    return entries;
}

Entries parameterEntries(const Parameter& parameter, const std::string& document) {
    Entries entries;
    if (const std::optional<Direction>& direction = parameter.direction) {
        if (direction->kind == Direction::Kind::Listed)
            entries.addTable("direction", Entries::of(direction->rates));
        else
            entries.add("direction", direction->kind == Direction::Kind::Weights
                                         ? textOfNetwork(direction->file, document)
                                     : direction->kind == Direction::Kind::Principal ? "principal"
                                                                                     : "random");
        entries.addUnless("seed", direction->seed);
    }
    entries.add("range", std::array{parameter.range.low, parameter.range.high});
    entries.add("value", parameter.value);
    entries.addUnless("fixed", parameter.isFixed);
    return entries;
}

Entries ballEntries(const Annotations::Ball& ball) {
    Entries entries;
    entries.add("start", ball.start);
    entries.add("steps", ball.steps);
    return entries;
}

Entries importedEntries(const Annotations::Run& run) {
    Entries entries;
    entries.add("name", run.name);
    entries.addUnless("colour", run.colour);
    entries.add("steps", *run.steps);
    entries.addTable("values", Entries::of(*run.values));
    return entries;
}

Entries viewEntries(const ViewSettings& view, const Annotations& annotations) {
    Entries entries;
    entries.add("azimuth", view.azimuth);
    entries.add("elevation", view.elevation);
    entries.add("zoom", view.zoom);
    entries.add("layers", namesOf(view.layers, layerNames()));
    entries.addUnless("slice_angle", view.sliceAngle);
    entries.addIfSet("radius", view.radius);
    entries.addIfSet("min_jump", view.minJump);
    entries.addUnless("projection", std::array{view.projection[0] + 1, view.projection[1] + 1}, {1, 2});
    entries.addUnless("pins", annotations.pins);
    entries.addUnless("paths", annotations.paths);
    entries.addTables("balls", annotations.balls, ballEntries);
    entries.addTables("runs", annotations.runs, importedEntries);
    entries.addUnless("hand_critic", view.handCritic);
    entries.addUnless("ball_moves_all", view.ballMovesAll);
    entries.addUnless("theorem_takes_all", view.theoremTakesAll, true);
    return entries;
}

Entries figureEntries(const FigureSettings& figure) {
    Entries entries;
    entries.add("views", figure.views);
    entries.add("width", fmt::format("{}mm", figure.width));
    if (figure.height)
        entries.add("height", fmt::format("{}mm", *figure.height));
    entries.add("dpi", figure.dpi);
    entries.add("font_size", figure.fontSize);
    entries.addUnless("title", figure.title, true);
    entries.addUnless("greyscale", figure.greyscale);
    entries.addUnless("transparent", figure.transparent);
    entries.addUnless("vector_surface", figure.vectorSurface);
    return entries;
}

} // namespace

std::string formatScene(const Scene& scene, const std::string& path) {
    Entries top;
    top.add("format", Scene::format);
    top.addUnless("title", scene.title);
    top.addUnless("description", scene.description);
    top.add("metric", metricNames()[scene.metric.kind]);
    if (scene.metric == Metric::Circle && (scene.metric.period != twoPi || scene.statesRadians))
        top.add("period", scene.metric.period);
    addLoss(top, scene.loss, {});
    Entries definitions;
    for (const Definition& definition : scene.definitions)
        definitions.add(definition.name, definition.formula);
    Entries parameters;
    Entries plane;
    for (const Parameter& parameter : scene.parameters)
        (parameter.direction ? plane : parameters)
            .addTable(parameter.name, parameterEntries(parameter, path));
    Entries grid;
    grid.add("axes", scene.axes);
    grid.add("size", scene.size);

    return fmt::format("{}\n", fmt::join(top.lines, "\n")) +
           (seriesOf(scene) ? ""
                            : sourceEntries(scene.target, path).section("target") +
                                  sourceEntries(scene.latent, path).section("latent")) +
           generatorEntries(scene, path).section("generator") + definitions.section("generator.let") +
           parameters.section("parameters") + plane.section("plane") + grid.section("grid") +
           comparisonEntries(scene.comparison).section("compare") +
           raceEntries(scene.race).section("training") + networkEntries(scene.network).section("network") +
           diracEntries(scene.dirac).section("dirac") +
           viewEntries(scene.view, scene.annotations).section("view") +
           figureEntries(scene.figure).section("figure");
}

} // namespace wganscape
