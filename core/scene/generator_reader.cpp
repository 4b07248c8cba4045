#include "core/scene/planes.h"
#include "core/scene/scene_reader.h"
#include "core/scene/series_scene.h"
#include "core/scene/setting_limits.h"
#include "core/scene/toml/network_text.h"
#include <algorithm>

namespace wganscape {
namespace {

Parameter readParameter(const Field& field, const std::string& name, std::vector<std::string> keys) {
    const Field value = field.isTable() ? field["value"] : field;
    Parameter parameter{name};
    keys.insert(keys.begin(), {"range", "value"});
    if (field.isTable())
        field.allowOnly(keys);
    if (!value || (field.isTable() && field["range"])) {
        const auto [low, high] = field["range"].pair();
        if (low >= high || high - low == infinity)
            field["range"].refuse("must rise from its first number to its second");
        parameter.range = {low, high};
    } else {
        const double reach = std::max(1.0, std::abs(value.numberIn({-1e300, 1e300})) / 2);
        parameter.range = {value.number() - reach, value.number() + reach};
    }
    parameter.value = value ? value.number() : parameter.range.middle();
    return parameter;
}

NetworkFile readNetworkFile(const Field& field, const std::string& document) {
    return field.attributing([&, text = field.text()] { return networkNamed(text, document); });
}

Parameter readCoordinate(const Field& table, const std::string& name, const std::string& document) {
    const Field stated = table["direction"];
    if (!table.isTable() || !stated)
        table.refuse("needs a direction, as in { direction = { a = 1, b = -1 }, range = [-1, 1] }");
    table.allowOnly({"direction", "range", "value", "seed"});
    Parameter coordinate =
        table["range"] ? readParameter(table, name, {"direction", "seed"}) : Parameter{name, {-1, 1}};
    coordinate.value = table["value"] ? table["value"].number() : 0;
    Direction& direction = coordinate.direction.emplace();
    if (stated.isTable()) {
        for (const std::string& parameter : stated.keys())
            direction.rates[parameter] = stated[parameter].number();
    } else if (const std::string text = stated.text(); text.find_first_of(".:") == std::string::npos) {
        direction.kind = stated.choice({"principal", "random"}) == 0 ? Direction::Kind::Principal
                                                                     : Direction::Kind::Random;
    } else {
        direction = {.kind = Direction::Kind::Weights, .file = readNetworkFile(stated, document)};
    }
    if (table["seed"] && direction.kind != Direction::Kind::Random)
        table["seed"].refuse("is for a random direction");
    if (table["seed"])
        direction.seed = static_cast<int>(table["seed"].integerIn(limits::batchSeed));
    return coordinate;
}

void readParameters(const Field& root, const std::string& document, Scene& scene) {
    for (const std::string& name : root["parameters"].keys()) {
        const Field field = root["parameters"][name];
        scene.parameters.push_back(readParameter(field, name, {"fixed"}));
        scene.parameters.back().isFixed = field.isTable() && field["fixed"] && field["fixed"].flag();
    }
    if (scene.parameters.empty() && !scene.generatorFile)
        root["parameters"].refuse("needs at least one, such as a = { range = [-2, 2] }");
    for (const std::string& name : root["plane"].keys()) {
        if (scene.hasParameter(name))
            root["plane"][name].refuse("is the name of a parameter too; choose another");
        scene.parameters.push_back(readCoordinate(root["plane"][name], name, document));
    }
    if (scene.generatorFile && root["plane"].keys().empty())
        addCoordinates(scene, {Direction{Direction::Kind::Random}, Direction{Direction::Kind::Random}},
                       {-1, 1});
}

void readGrid(const Field& table, Scene& scene) {
    table.allowOnly({"axes", "size"});
    const std::vector<std::string> axes = table["axes"] ? table["axes"].texts() : usualAxes(scene);
    table["axes"].attributing([&] { setAxes(scene, axes); });
    if (!table["size"])
        return;
    const std::vector<Field> sizes = table["size"].items();
    if (sizes.empty() || sizes.size() > 2)
        table["size"].refuse("expected one number for each axis");
    scene.size = {static_cast<int>(sizes.front().integerIn(limits::nodes)),
                  static_cast<int>(sizes.back().integerIn(limits::nodes))};
}

void readSeries(const Field& root, Scene& scene) {
    const Field name = root["generator"]["series"];
    if (root["target"] || root["latent"] || root["generator"]["formula"] || root["generator"]["let"])
        name.refuse("a series has its own target, latent law and formula; leave them out");
    if (scene.axes.size() != 1)
        name.refuse("a series has one axis");
    setSeries(scene, static_cast<Series>(name.choice(seriesNames())));
}

} // namespace

void readGenerator(const Field& root, const std::string& document, Scene& scene) {
    const Field table = root["generator"];
    if (table["network"]) {
        for (const char* key : {"formula", "let", "series"})
            if (table[key])
                table[key].refuse("does not go with a network; leave one of them out");
        scene.generatorFile = readNetworkFile(table["network"], document);
        for (const Field& checkpoint :
             table["checkpoints"] ? table["checkpoints"].items() : std::vector<Field>())
            scene.checkpoints.push_back(readNetworkFile(checkpoint, document));
        if (table["fixed"])
            scene.fixedTensors = table["fixed"].texts();
    } else if (table["checkpoints"] || table["fixed"]) {
        table[table["fixed"] ? "fixed" : "checkpoints"].refuse("is for a network; give network too");
    } else if (!table["series"]) {
        scene.generator = table["formula"].texts();
        for (const std::string& name : table["let"].keys())
            scene.definitions.push_back({name, table["let"][name].text()});
    }
    readParameters(root, document, scene);
    readGrid(root["grid"], scene);
    if (table["series"])
        readSeries(root, scene);
}

} // namespace wganscape
