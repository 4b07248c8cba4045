#include "core/scene/scene_reader.h"
#include "core/scene/imported_runs.h"

#include "core/files/files.h"
#include "core/loss/catalogue.h"
#include "core/scene/scene_file.h"
#include "core/scene/series_scene.h"
#include "core/scene/setting_limits.h"
#include "core/table/splitting.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

namespace wganscape {
namespace {

double readWeight(const Field& field) {
    if (field.number() < 0)
        field.refuse("the weight " + field.text() + " is below zero");
    return field.number();
}

LawSpec readLaw(const Field& table, std::vector<std::string> keys) {
    LawSpec law{lawNames()[table["law"].choice(lawNames())]};
    const bool isUniform = law.name == "uniform";
    const std::string first = isUniform ? "low" : "mean";
    const std::string second = isUniform ? "high" : "sd";
    if (isUniform || law.name == "normal")
        keys.insert(keys.end(), {first, second});
    else if (law.name == "mixture")
        keys.emplace_back("components");
    table.allowOnly(keys);
    if (table[first])
        law.first = table[first].numbers();
    if (table[second])
        law.second = table[second].numbers();
    if (table["weight"])
        law.weight = readWeight(table["weight"]);
    if (law.name == "mixture")
        for (const Field& component : table["components"].items())
            law.components.push_back(readLaw(component, {"law", "weight"}));
    return law;
}

std::vector<std::string> keysOfFile() {
    std::vector<std::string> keys{"file",        "columns", "weight_column", "where",
                                  "standardize", "samples", "seed"};
    std::ranges::transform(TableFormat::settings(), std::back_inserter(keys), &TableFormat::Setting::key);
    return keys;
}

void readFile(const Field& table, const std::string& document, Source& source) {
    source.form = Source::Form::File;
    std::string name = table["file"].text();
    std::ranges::replace(name, '\\', '/');
    source.file = table["file"].attributing([&] { return pathNamedIn(document, name); });
    for (const TableFormat::Setting& setting : TableFormat::settings())
        if (const Field field = table[setting.key])
            field.attributing([&, value = field.text()] { source.format.set(setting.key, value); });
    if (table["columns"])
        source.selection.columns = table["columns"].texts();
    if (table["weight_column"])
        source.selection.weightColumn = table["weight_column"].text();
    for (const std::string& column : table["where"].keys())
        source.selection.where[column] = table["where"][column].text();
    source.standardize = table["standardize"] && table["standardize"].flag();
}

Source readSource(const Field& table, const std::string& document, std::vector<std::string> keys) {
    std::vector<std::string> anyForm{"points", "weights", "law", "mean", "sd", "low", "high", "components"};
    std::ranges::copy(keysOfFile(), std::back_inserter(anyForm));
    anyForm.insert(anyForm.end(), keys.begin(), keys.end());
    table.allowOnly(anyForm);
    if (int(bool(table["points"])) + int(bool(table["file"])) + int(bool(table["law"])) != 1)
        table.refuse("needs exactly one of points, file and law");

    Source source;
    if (table["points"]) {
        keys.insert(keys.end(), {"points", "weights"});
        table.allowOnly(keys);
        source.form = Source::Form::Listed;
        for (const Field& point : table["points"].items())
            source.points.push_back(point.numbers());
        for (const Field& weight : table["weights"] ? table["weights"].items() : std::vector<Field>())
            source.weights.push_back(readWeight(weight));
    } else if (table["file"]) {
        std::ranges::copy(keysOfFile(), std::back_inserter(keys));
        table.allowOnly(keys);
        readFile(table, document, source);
    } else {
        keys.insert(keys.end(), {"law", "samples", "seed"});
        source.law = readLaw(table, keys);
    }
    if (table["samples"])
        source.samples = static_cast<int>(table["samples"].integerIn(limits::samples));
    if (table["seed"])
        source.seed = table["seed"].integerIn({-0x1p63, 0x1p63});
    if (table["formula"])
        source.formula = table["formula"].texts();
    return source;
}

void readFigure(const Field& table, FigureSettings& figure, const ViewNames& views) {
    table.allowOnly({"views", "width", "height", "dpi", "font_size", "title", "greyscale", "transparent",
                     "vector_surface"});
    const auto length = [](const Field& field) {
        return field.attributing([text = field.text()] { return parseLength(text); });
    };
    if (table["views"])
        figure.views = readViews(table["views"], views);
    if (table["width"])
        figure.width = length(table["width"]);
    if (table["height"])
        figure.height = length(table["height"]);
    if (table["dpi"])
        figure.dpi = table["dpi"].number();
    if (table["font_size"])
        figure.fontSize = table["font_size"].number();
    for (const auto& [key, flag] : {std::pair("title", &figure.title),
                                    {"greyscale", &figure.greyscale},
                                    {"transparent", &figure.transparent},
                                    {"vector_surface", &figure.vectorSurface}})
        *flag = table[key] ? table[key].flag() : *flag;
}

std::vector<std::array<double, 2>> readPairs(const Field& list) {
    std::vector<std::array<double, 2>> pairs;
    std::ranges::transform(list.items(), std::back_inserter(pairs), &Field::pair);
    return pairs;
}

Annotations::Ball readBall(const Field& table) {
    table.allowOnly({"start", "steps"});
    return {table["start"].pair(), static_cast<int>(table["steps"].integerIn(limits::trainingStep))};
}

Annotations::Run readImportedRun(const Field& table) {
    table.allowOnly({"name", "colour", "steps", "values"});
    Annotations::Run run{table["name"].text(), table["colour"] ? table["colour"].text() : "",
                         table["steps"].numbers()};
    table["colour"].attributing([&] { requireColour(run.colour); });
    Annotations::Run::Columns values;
    for (const std::string& name : table["values"].keys()) {
        values[name] = table["values"][name].numbers();
        if (values[name].size() != run.steps->size())
            table["values"][name].refuse("needs one number for each of the steps");
    }
    run.values = std::move(values);
    return run;
}

} // namespace

void requireKnownFormat(const Field& document) {
    if (const Field format = document["format"]; format && format.integerIn({1}) > Scene::format)
        format.refuse(
            fmt::format("format {} is from a later version of wganscape; this one reads up to format {}",
                        format.text(), Scene::format));
}

std::vector<std::string> readViews(const Field& list, const ViewNames& known) {
    std::vector<std::string> views;
    for (const Field& name : list.items())
        views.push_back(known.empty() ? name.text() : known[name.choice(known)]);
    return views;
}

void readLoss(const Field& table, LossChoice& loss) {
    if (table["loss"])
        loss.name = lossNames()[table["loss"].choice(lossNames())];
    for (const LossSetting& setting : lossSettings())
        if (const Field field = table[setting.key])
            loss.settings[setting.key] = field.numberIn(setting.limits);
}

std::vector<std::string> withLossKeys(std::vector<std::string> keys) {
    auto place = std::ranges::find(keys, "loss");
    for (const LossSetting& setting : lossSettings())
        place = keys.insert(place + 1, setting.key);
    return keys;
}

void readViewTable(const Field& table, Scene& scene) {
    ViewSettings& view = scene.view;
    table.allowOnly({"azimuth", "elevation", "zoom", "layers", "slice_angle", "radius", "min_jump",
                     "projection", "pins", "paths", "balls", "runs", "hand_critic", "ball_moves_all",
                     "theorem_takes_all"});
    for (const auto& [key, value, allowed] : {std::tuple("azimuth", &view.azimuth, limits::angle),
                                              {"elevation", &view.elevation, limits::elevation},
                                              {"zoom", &view.zoom, limits::zoom},
                                              {"slice_angle", &view.sliceAngle, limits::angle}})
        *value = table[key] ? table[key].numberIn(allowed) : *value;
    if (table["layers"]) {
        view.layers.clear();
        for (const Field& name : table["layers"].items())
            view.layers.insert(static_cast<Layer>(name.choice(layerNames())));
    }
    if (table["radius"])
        view.radius = table["radius"].numberIn(Limits::positive());
    if (table["min_jump"])
        view.minJump = table["min_jump"].numberIn(limits::minJump);
    if (const Field projection = table["projection"]) {
        static_cast<void>(projection.pair());
        for (int k = 0; k < 2; ++k)
            view.projection[k] = static_cast<int>(projection.items()[k].integerIn({1, 100'000})) - 1;
    }
    if (table["hand_critic"])
        view.handCritic = table["hand_critic"].numbers();
    for (const auto& [key, flag] :
         {std::pair("ball_moves_all", &view.ballMovesAll), {"theorem_takes_all", &view.theoremTakesAll}})
        *flag = table[key] ? table[key].flag() : *flag;
    if (table["balls"]) {
        scene.annotations.balls.clear();
        std::ranges::transform(table["balls"].items(), std::back_inserter(scene.annotations.balls), readBall);
    }
    if (table["runs"]) {
        scene.annotations.runs.clear();
        std::ranges::transform(table["runs"].items(), std::back_inserter(scene.annotations.runs),
                               readImportedRun);
    }
    if (table["pins"])
        scene.annotations.pins = readPairs(table["pins"]);
    if (table["paths"]) {
        scene.annotations.paths.clear();
        std::ranges::transform(table["paths"].items(), std::back_inserter(scene.annotations.paths),
                               readPairs);
    }
}

Scene parseScene(std::string_view text, const std::string& path, const ViewNames& views) {
    const toml::table document = parseToml(text, path);
    return readSceneTable({&document, ""}, path, views);
}

Scene readSceneTable(const Field& root, const std::string& path, const ViewNames& views) {
    requireKnownFormat(root);
    root.allowOnly(withLossKeys({"format", "title", "description", "metric", "period", "loss", "target",
                                 "latent", "generator", "parameters", "plane", "grid", "compare", "training",
                                 "network", "dirac", "view", "figure"}));
    Scene scene;
    if (root["title"])
        scene.title = root["title"].text();
    if (root["description"])
        scene.description = root["description"].text();
    if (root["metric"])
        scene.metric.kind = static_cast<Metric::Kind>(root["metric"].choice(metricNames()));
    if (const Field period = root["period"])
        period.attributing([&, turn = period.number()] { scene.setPeriod(turn); });
    readLoss(root, scene.loss);

    root["generator"].allowOnly({"formula", "let", "network", "checkpoints", "fixed", "series"});
    if (!root["generator"]["series"]) {
        scene.target = readSource(root["target"], path, {"formula"});
        scene.latent = readSource(root["latent"], path, {});
    }
    readGenerator(root, path, scene);
    readExperiments(root, scene);
    readViewTable(root["view"], scene);
    readFigure(root["figure"], scene.figure, views);
    return scene;
}

std::vector<std::string> builtInNames(const std::string& folder) {
    const Cells lines = splitCells(readBytes(":/" + folder + "/order.txt"), ' ');
    std::vector<std::string> names(lines.rows());
    for (int row = 0; row < lines.rows(); ++row)
        names[row] = lines.at(row, 0);
    return names;
}

std::string locate(const std::string& pathOrName, const std::string& folder) {
    std::error_code absent;
    const std::filesystem::file_status file = std::filesystem::status(pathOrName, absent);
    if ((exists(file) && !is_directory(file)) || pathOrName.find_first_of("./\\") != std::string::npos)
        return pathOrName;
    const std::vector<std::string> names = builtInNames(folder);
    if (std::ranges::find(names, pathOrName) == names.end())
        throw InputError(inQuotes(pathOrName) + " is neither a file nor one of the built-in " + folder +
                         suggestion(pathOrName, names));
    return ":/" + folder + "/" + pathOrName + ".toml";
}

Scene loadScene(const std::string& pathOrName, const ViewNames& views) {
    const std::string path = locate(pathOrName, "scenes");
    return parseScene(decodeText(readBytes(path)), path, views);
}

} // namespace wganscape
