#pragma once

#include "app/options.h"

namespace wganscape {

struct TrainingSettings;

/// The options of the commands that train. Those that are not given leave a setting as it is.
class TrainingOptions {
public:
    TrainingOptions(Command& command, const std::string& criticHelp);

    [[nodiscard]] std::string critic(const std::string& usual) const;
    [[nodiscard]] int steps(int usual) const;
    [[nodiscard]] TrainingSettings over(TrainingSettings settings) const;

private:
    const std::string *critic_, *optimiser_, *rate_, *steps_, *seed_, *criticRate_, *criticSteps_, *warmUp_,
        *batch_, *width_, *depth_, *penalty_, *clip_;
    const bool* anneal_;
};

} // namespace wganscape
