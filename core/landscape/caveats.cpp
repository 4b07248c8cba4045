#include "core/landscape/kinks.h"

#include <fmt/format.h>

namespace wganscape {

std::vector<Caveat> Kinks::caveats(std::optional<double> wanted) const {
    std::vector<Caveat> all;
    if (wanted ? minJump > *wanted : isOverBudget)
        all.push_back(
            {fmt::format("kinks under {:.3g} not traced", minJump),
             fmt::format("the search for kinks stopped at jumps of {:.3g}{}, so smaller ones are missing",
                         minJump, wanted ? fmt::format(", short of {:.3g}", *wanted) : "")});
    if (skippedCells > 0)
        all.push_back({fmt::format("{} of {} cells not searched", skippedCells, cells),
                       fmt::format("kinks may be missing in {} of {} cells, where V or its gradient is "
                                   "undefined or infinite",
                                   skippedCells, cells)});
    if (untestedPlaces > 0)
        all.push_back({"small kinks may be missing",
                       "the search for kinks could not follow up every lead, so small or crowded ones "
                       "may be missing"});
    if (hasMoreJumps)
        all.push_back({"jumps of the heaviest atoms only",
                       "V may jump at too many places to test, so only those of the heaviest atoms were"});
    return all;
}

} // namespace wganscape
