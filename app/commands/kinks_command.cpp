#include "app/commands/commands.h"
#include "app/json.h"
#include "app/progress_bar.h"
#include "core/files/files.h"
#include "core/report/csv.h"
#include "core/results/traced_kinks.h"
#include "core/scene/setting_limits.h"

namespace wganscape {
namespace {

Json toJson(const Kinks& kinks, const std::vector<std::string>& caveats, int axes) {

    const auto place = [&](const Theta& at) { return std::vector(at.data(), at.data() + axes); };
    Json result{{"curves", Json::array()}, {"points", Json::array()}, {"min_jump", kinks.minJump}};
    for (const Kink& curve : kinks.curves) {
        Json entry{{"kind", nameOf(curve.kind)},
                   {"origin", nameOf(curve.origin)},
                   {"points", Json::array()},
                   {"jump", Json::array()}};
        for (const KinkVertex& vertex : curve.vertices) {
            entry["points"].push_back(place(vertex.at));
            entry["jump"].push_back(vertex.jump);
        }
        result["curves"].push_back(std::move(entry));
    }
    for (const Kink& point : kinks.points)
        result["points"].push_back({{"kind", nameOf(point.kind)},
                                    {"origin", nameOf(point.origin)},
                                    {"at", place(point.vertices[0].at)},
                                    {"jump", point.vertices[0].jump}});
    result["jumps"] = Json::array();
    for (const Jump& jump : kinks.jumps) {
        Json points = Json::array();
        for (const Theta& at : jump.at)
            points.push_back(place(at));
        result["jumps"].push_back({{"points", std::move(points)}});
    }
    result["more_jumps"] = kinks.hasMoreJumps;
    result["cells"] = kinks.cells;
    result["skipped_cells"] = kinks.skippedCells;
    result["caveats"] = caveats;
    return result;
}

} // namespace

void addKinksCommand(CLI::App& program) {
    Command command(program, "kinks",
                    "Where V is not differentiable: ridges, valleys, cones and jumps, as JSON or CSV",
                    "swap --min-jump 0.01");
    const SceneOptions options(command);
    const std::optional<double>& minJump = command.number(
        "--min-jump", "J", "Search down to jumps of this size, however long it takes", limits::minJump);
    command.run([options, &minJump] {
        const Snapshot snapshot = options.load();
        const auto landscape = Results(snapshot, ProgressBar("grid").job()).get<LandscapeProducer>();
        const TracedKinks kinks =
            KinksProducer::produce({landscape, snapshot.model.spec, minJump}, {ProgressBar("kinks").job()});
        const std::vector<std::string> caveats = notesOnKinks(kinks, minJump);
        holdNotes(caveats);
        options.write(extensionOf(options.outputPath()) == "csv"
                          ? kinksCsv(kinks, snapshot.scene.axes)
                          : toJson(kinks, caveats, landscape->grid.axes()).dump() + "\n");
    });
}

} // namespace wganscape
