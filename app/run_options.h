#pragma once

#include "app/scene_options.h"

namespace wganscape {

/// --path and the options that say how its tables are to be read.
class RunOptions {
public:
    explicit RunOptions(Command& command);

    /// Adds the runs to the scene, and holds the notes on them.
    void importInto(Scene& scene) const;

private:
    const std::vector<std::string>* paths_;
    const Assignments* columns_;
    const std::string* splitBy_;
    const std::vector<std::string>*names_, *colours_;
    TableOptions table_;
};

} // namespace wganscape
