

#include "app/scene_options.h"
#include "core/scene/planes.h"

#include "core/files/files.h"
#include "core/loss/catalogue.h"
#include "core/scene/setting_limits.h"
#include "core/table/cell_text.h"
#include "ui/views/view.h"

#include <QStringList>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <tbb/global_control.h>

namespace wganscape {
namespace {

/// A number that is only part of an option's value, so that CLI11 cannot read it.
double numberIn(std::string_view part, const char* option, const Limits& limits = {}) {
    const std::optional<double> number = parseNumber(trimmed(part));
    if (!number || !std::isfinite(*number))
        throw InputError(fmt::format("{}: {} is not a finite number", option, inQuotes(part)));
    return under(option, [&] { return limits.check(*number); });
}

void assignRanges(const Assignments& items, Scene& scene) {
    for (const auto& [name, text] : namedTexts(items, "--range", "name=low:high, as in a=-1:2")) {
        const std::size_t colon = text.find(':');
        if (colon == std::string::npos)
            throw InputError("--range: expected low:high, as in a=-1:2, not " + inQuotes(text));
        const Range range{numberIn(text.substr(0, colon), "--range"),
                          numberIn(text.substr(colon + 1), "--range")};
        if (!(range.width() > 0 && range.width() < infinity))
            throw InputError(
                fmt::format("--range: {} must rise from its first number to its second", inQuotes(text)));
        under("--range", [&, &named = name] { scene.parameter(named).range = range; });
    }
}

std::array<int, 2> gridSize(const std::string& text, const Scene& scene) {
    const QStringList sizes = QString::fromStdString(text).toLower().replace(u'×', 'x').split('x');
    if (sizes.size() > 2 || sizes.contains(""))
        throw InputError("--size: expected a size such as 64x48, not " + inQuotes(text));
    const Limits rows = scene.axes.size() == 1 ? Limits::whole(1, limits::nodes.high) : limits::nodes;
    return {static_cast<int>(numberIn(sizes.front().toStdString(), "--size", limits::nodes)),
            static_cast<int>(numberIn(sizes.back().toStdString(), "--size", rows))};
}

} // namespace

std::vector<std::pair<std::string, std::string>> namedTexts(const Assignments& items, const char* option,
                                                            const char* example) {
    std::vector<std::pair<std::string, std::string>> pairs;
    for (const std::string_view item : items) {
        const std::size_t equals = item.find('=');
        if (equals == std::string::npos || equals + 1 == item.size())
            throw InputError(fmt::format("{}: expected {}, not {}", option, example, inQuotes(item)));
        pairs.emplace_back(trimmed(item.substr(0, equals)), trimmed(item.substr(equals + 1)));
    }
    return pairs;
}

std::vector<std::pair<std::string, double>> assignments(const Assignments& items, const char* option) {
    std::vector<std::pair<std::string, double>> pairs;
    for (const auto& [name, text] : namedTexts(items, option, "name=number, as in a=1,b=2"))
        pairs.emplace_back(name, numberIn(text, option));
    return pairs;
}

Theta thetaOption(const Assignments& items, const char* option, const Scene& scene, Theta usual) {
    for (const auto& [name, value] : assignments(items, option))
        usual[indexOfName(name, scene.axes, std::string(option) + " axis")] = value;
    return usual;
}

void assignParameters(const Assignments& items, Scene& scene) {
    std::vector<std::string> names;
    std::ranges::transform(scene.parameters, std::back_inserter(names), &Parameter::name);
    for (const auto& [name, value] : assignments(items, "--at"))
        scene.parameters[indexOfName(name, names, "--at parameter")].value = value;
}

LossOptions::LossOptions(Command& command) {
    const std::vector<std::string> names = lossNames();
    name_ =
        &command.text("--loss", "L",
                      fmt::format("{} or {}", fmt::join(names.begin(), names.end() - 1, ", "), names.back()));
    for (const LossSetting& setting : lossSettings())
        settings_.push_back(&command.number("--" + setting.key, setting.placeholder,
                                            fmt::format("{} ({})", setting.help, setting.usual),
                                            setting.limits));
}

LossChoice LossOptions::over(LossChoice choice) const {
    if (!name_->empty())
        choice.name = lowerCase(*name_);
    for (std::size_t k = 0; k < settings_.size(); ++k)
        if (*settings_[k])
            choice.settings[lossSettings()[k].key] = **settings_[k];
    return choice;
}

TableOptions::TableOptions(Command& command, int tables) : tables_(tables) {
    for (const auto& [key, purpose, choices] : TableFormat::settings())
        values_.push_back(&command.list("--" + key,
                                        choices.empty() ? (key == "skip" ? "N" : "NAME")
                                                        : fmt::to_string(fmt::join(choices, "|")),
                                        purpose));
}

std::shared_ptr<const Table> TableOptions::load(const std::string& path, int table) const {
    TableFormat format{.isFromCommandLine = true};
    for (std::size_t k = 0; k < values_.size(); ++k) {
        const std::string& key = TableFormat::settings()[k].key;
        const std::vector<std::string>& each = *values_[k];
        const std::string value =
            std::ssize(each) == tables_ ? each[table] : fmt::to_string(fmt::join(each, ","));
        under("--" + key, [&] { format.set(key, value); });
    }
    return loadTable(path, format);
}

void TableOptions::requireNone(const std::string& option) const {
    for (std::size_t k = 0; k < values_.size(); ++k)
        if (!values_[k]->empty())
            throw InputError(
                fmt::format("--{0} is for the table of {1}; for the scene's own, put {0} beside its file",
                            TableFormat::settings()[k].key, option));
}

const std::optional<double>& addPeriodOption(Command& command) {
    return command.number("--period", "P", "Of the metric circle, such as 24 or 360 (2π)");
}

SceneOptions::SceneOptions(Command& command, Arrays arrays)
    : scene_(&command.required("SCENE", "A scene file, or the name of a built-in scene")),
      at_(&command.list("--at", "a=1,b=2", "Set parameters")),
      axes_(&command.list("--axes", "a,b", "The one or two parameters over which V is drawn")),
      ranges_(&command.list("--range", "a=-1:2", "Set the ranges of parameters")),
      size_(&command.text("--size", "64x48", "Nodes per axis")),
      threads_(&command.integer("--threads", "N", "Use at most this many threads (all cores)",
                                Limits::whole(1, 4096))),
      out_(&command.text("--out", "FILE", "Write the result here")), period_(&addPeriodOption(command)),
      arrays_(arrays), loss_(command) {}

Snapshot SceneOptions::load() const {
    Scene scene = loadUnchecked();
    applyWindow(scene);
    return check(std::move(scene));
}

void SceneOptions::applyWindow(Scene& scene) const {
    assignRanges(*ranges_, scene);
    if (!size_->empty())
        scene.size = gridSize(*size_, scene);
}

Scene SceneOptions::loadUnchecked() const {
    if (*threads_)
        static const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, **threads_);
    if (extensionOf(*out_) == "npz" || (extensionOf(*out_) == "npy" && arrays_ == Arrays::Refused))
        throw InputError(
            "--out: " + inQuotes(*out_) +
            " names a NumPy file, and only a grid is written as one, as .npy; choose another ending");
    if (extensionOf(*scene_) == "onnx")
        throw InputError(
            inQuotes(*scene_) +
            " is a network; give a scene that has your data, and names it as network under [generator]");
    Scene scene = loadScene(*scene_, viewNames());
    if (*period_)
        scene.setPeriod(**period_);
    assignParameters(*at_, scene);
    scene.loss = loss_.over(scene.loss);
    if (!axes_->empty())
        under("--axes", [&] { setAxes(scene, *axes_); });
    return scene;
}

Snapshot SceneOptions::check(Scene scene) const {
    Model model = buildModel(scene, *scene_);
    static_cast<void>(outputPath()); // now that the inputs are known
    holdNotes(model.notes);
    return {std::move(scene), std::move(model)};
}

const std::string& SceneOptions::outputPath() const {
    if (!out_->empty())
        requireWritable(*out_);
    return *out_;
}

void SceneOptions::writeScene(const Scene& scene) const {
    if (extensionOf(*out_) == "csv")
        throw InputError("--out: the result is a scene, so its name should end in .toml, not " +
                         inQuotes(*out_));
    if (extensionOf(*out_) != "onnx")
        return write(formatScene(scene, *out_));
    write(networkAtTheta(scene));
}

void SceneOptions::write(std::string_view result) const {
    out_->empty() ? print(result) : writeFile(*out_, result);
}

} // namespace wganscape
