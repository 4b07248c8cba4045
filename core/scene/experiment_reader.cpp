#include "core/scene/scene_reader.h"
#include "core/scene/setting_limits.h"
#include "core/training/regulariser.h"

namespace wganscape {
namespace {

/// Leaves `value` as it is if the field is absent.
template <class Integer>
void readInteger(const Field& field, Integer& value, const Limits& allowed) {
    if (field)
        value = static_cast<Integer>(field.integerIn(allowed));
}

void readRun(const Field& table, RunSpec& run, std::vector<std::string> keys) {
    keys.insert(keys.end(), {"critic", "optimizer", "anneal"});
    std::ranges::transform(runNumbers(), std::back_inserter(keys), &RunNumber::key);
    table.allowOnly(keys);
    if (table["critic"])
        run.critic = criticNames()[table["critic"].choice(criticNames())];
    if (table["optimizer"])
        run.optimiser = optimiserNames()[table["optimizer"].choice(optimiserNames())];
    if (table["anneal"])
        run.anneals = table["anneal"].flag();
    run.isPublished = table["published"] && table["published"].flag();
    run.movesAll = table["all"] && table["all"].flag();
    for (const RunNumber& number : runNumbers())
        if (const Field field = table[number.key])
            run.numbers[number.key] = field.numberIn(number.limits());
}

void readComparison(const Field& table, Comparison& comparison) {
    table.allowOnly(withLossKeys({"loss", "batch", "draws", "seed", "data_only"}));
    readLoss(table, comparison.loss);
    if (table["batch"] && !comparison.batches)
        comparison.batches.emplace();
    if (!comparison.batches) {
        for (const char* key : {"draws", "seed", "data_only"})
            if (table[key])
                table[key].refuse("is a setting of minibatches; give batch too");
        return;
    }
    MinibatchSettings& batches = *comparison.batches;
    readInteger(table["batch"], batches.batch, limits::batch);
    readInteger(table["draws"], batches.draws, limits::draws);
    readInteger(table["seed"], batches.seed, limits::batchSeed);
    if (table["data_only"])
        batches.batchesLatent = !table["data_only"].flag();
}

void readRace(const Field& table, RaceSpec& race) {
    table.allowOnly({"runs", "shown", "step", "start", "span"});
    if (table["runs"]) {
        race.runs.clear();
        race.shown = 0;
        for (const Field& run : table["runs"].items())
            readRun(run, race.runs.emplace_back(), {"published", "all"});
        if (race.runs.empty() || race.runs.size() > RaceSpec::mostRuns)
            table["runs"].refuse("needs from 1 to " + std::to_string(RaceSpec::mostRuns) + " runs");
    }
    if (table["shown"])
        race.shown =
            static_cast<int>(table["shown"].integerIn({1, static_cast<double>(race.runs.size())})) - 1;
    readInteger(table["step"], race.step, limits::trainingStep);
    if (table["start"])
        race.start = table["start"].pair();
    if (table["span"] && std::ranges::min(race.span.emplace(table["span"].pair())) <= 0)
        table["span"].refuse("must be above zero");
}

void readDirac(const Field& table, DiracSpec& dirac) {
    table.allowOnly({"variant", "alternating", "rate", "start", "step"});
    if (table["variant"]) {
        dirac.game.variant = static_cast<DiracGan::Variant>(table["variant"].choice(diracVariantNames()));
        dirac.showsAll = false;
    }
    if (table["alternating"])
        dirac.game.alternates = table["alternating"].flag();
    if (table["rate"])
        dirac.game.rate = table["rate"].numberIn(Limits::positive());
    if (table["start"])
        dirac.start = table["start"].pair();
    readInteger(table["step"], dirac.step, limits::diracStep);
}

} // namespace

void readExperiments(const Field& table, Scene& scene) {
    readComparison(table["compare"], scene.comparison);
    readRace(table["training"], scene.race);
    readDirac(table["dirac"], scene.dirac);
    const Field network = table["network"];
    readRun(network, scene.network.run, {"generator_width", "step"});
    readInteger(network["generator_width"], scene.network.width, limits::generatorWidth);
    readInteger(network["step"], scene.network.step, limits::trainingStep);
}

} // namespace wganscape
