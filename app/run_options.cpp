#include "app/run_options.h"
#include "app/output.h"
#include "core/scene/imported_runs.h"
#include <filesystem>
#include <fmt/format.h>

namespace wganscape {

RunOptions::RunOptions(Command& command)
    : paths_(&command.texts("--path", "F.csv",
                            "Lay the training runs of a table over the landscape; it may be repeated",
                            Command::Words::OneEachTime)),
      columns_(&command.list("--path-columns", "a=NAME",
                             "The column of each parameter (the one of its own name)")),
      splitBy_(&command.text("--path-by", "COLUMN", "The column that tells the runs apart (run)")),
      names_(&command.list("--path-names", "A,B", "What to call the runs")),
      colours_(&command.list("--path-colours", "#RRGGBB,…", "Their colours")), table_(command) {}

void RunOptions::importInto(Scene& scene) const {
    if (paths_->empty())
        table_.requireNone("--path");
    if (paths_->empty() && !(columns_->empty() && splitBy_->empty()))
        throw InputError("--path-columns and --path-by are for the table of --path");
    const auto columns = namedTexts(*columns_, "--path-columns", "parameter=column, as in a=mean");
    for (const std::string& path : *paths_)
        holdNotes(importRuns(
            scene, *table_.load(path),
            {{columns.begin(), columns.end()}, *splitBy_, std::filesystem::path(path).stem().string()}));

    std::vector<Annotations::Run>& runs = scene.annotations.runs;
    for (const auto& [option, given, member] : {std::tuple("--path-names", names_, &Annotations::Run::name),
                                                {"--path-colours", colours_, &Annotations::Run::colour}}) {
        if (!given->empty() && given->size() != runs.size())
            throw InputError(
                fmt::format("{}: it lists {}, but there are {} runs", option, given->size(), runs.size()));
        for (std::size_t k = 0; k < given->size(); ++k)
            runs[k].*member = (*given)[k];
    }
    under("--path-colours", [&] { std::ranges::for_each(*colours_, requireColour); });
}

} // namespace wganscape
