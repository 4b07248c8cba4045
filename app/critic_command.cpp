#include "app/commands.h"
#include "core/scene/results.h"

#include <fmt/format.h>

namespace wganscape {

void addCriticCommand(CLI::App& program) {
    Command command(program, "critic",
                    "The optimal critic at each row of a table, zero at the origin, as CSV",
                    "swap --at a=0.5,b=1 --points points.csv");
    const SceneOptions options(command);
    const std::string& file = command.required("--points", "A table of points");
    const bool& raw = command.flag("--raw", "Use the solver's own dual, not the centred one");
    command.run([options, &file, &raw] {
        const auto [scene, model] = options.load();
        const std::shared_ptr<const Table> table = loadTable(file);
        const Names& names = model.coordinateNames;
        const bool hasNames = std::ranges::all_of(
            names, [&](const std::string& name) { return table->find(name).has_value(); });
        Dataset points = select(*table, {hasNames ? names : Names()});
        matchColumns(points, names);
        if (points.atoms.dimension() != model.problem->dimension())
            throw InputError(fmt::format("{} has {} coordinates but the scene's data has {}", file,
                                         points.atoms.dimension(), model.problem->dimension()));
        holdNotes(points.notes);
        const std::unique_ptr<Loss> loss = makeLoss(model.problem);
        loss->at(scene.theta());
        const Frozen frozen = loss->freeze();
        if (!frozen.critic)
            throw InputError("the loss " + scene.loss.name + " has no critic here");
        options.write(criticCsv(raw && frozen.rawCritic ? *frozen.rawCritic : *frozen.critic,
                                points.atoms.points(), points.names));
    });
}

} // namespace wganscape
