#pragma once

#include "app/command.h"
#include "app/output.h"
#include "core/results/results.h"

namespace wganscape {

/// The items of an option such as --at a=1,b=2.
using Assignments = std::vector<std::string>;

/// Each item as its name and the text after the sign. `example` is for the message if there is no sign.
[[nodiscard]] std::vector<std::pair<std::string, std::string>>
namedTexts(const Assignments& items, const char* option, const char* example);
[[nodiscard]] std::vector<std::pair<std::string, double>> assignments(const Assignments& items,
                                                                      const char* option);

/// "a=1,b=2" as a point of the scene's axes. An axis that is not named keeps its entry of `usual`.
[[nodiscard]] Theta thetaOption(const Assignments& items, const char* option, const Scene& scene,
                                Theta usual);

/// --loss, and an option for each setting of a loss.
class LossOptions {
public:
    explicit LossOptions(Command& command);
    [[nodiscard]] LossChoice over(LossChoice choice) const;

private:
    const std::string* name_;
    std::vector<const std::optional<double>*> settings_; ///< in the order of lossSettings()
};

/// --skip, --header and the other settings of a TableFormat.
class TableOptions {
public:
    /// With two `tables`, an option may list a value for each.
    explicit TableOptions(Command& command, int tables = 1);
    [[nodiscard]] std::shared_ptr<const Table> load(const std::string& path, int table = 0) const;
    /// Refuses any that is given, for when the `option` that names their table is not.
    void requireNone(const std::string& option) const;

private:
    std::vector<const std::vector<std::string>*> values_;
    int tables_;
};

/// --period.
[[nodiscard]] const std::optional<double>& addPeriodOption(Command& command);

/// The options of every command that takes a scene.
class SceneOptions {
public:
    enum class Arrays { Refused, Written }; ///< what becomes of --out x.npy
    explicit SceneOptions(Command& command, Arrays arrays = Arrays::Refused);

    /// Also applies the limit on threads, and holds the model's notes.
    [[nodiscard]] Snapshot load() const;

    /// The scene alone, which has not been checked by building its model.
    [[nodiscard]] Scene loadUnchecked() const;
    /// Builds the model of a scene that was made from that one.
    [[nodiscard]] Snapshot check(Scene scene) const;
    /// Applies --size and --range.
    void applyWindow(Scene& scene) const;

    /// Refuses an output file that cannot be written, before any work is done.
    [[nodiscard]] const std::string& outputPath() const;
    /// To the output file, or else to standard output.
    void write(std::string_view result) const;
    /// The same for a scene or, if the file ends in .onnx, for its network at θ0.
    void writeScene(const Scene& scene) const;

private:
    const std::string* scene_;
    const Assignments* at_;
    const std::vector<std::string>* axes_;
    const Assignments* ranges_;
    const std::string* size_;
    const std::optional<int>* threads_;
    const std::string* out_;
    const std::optional<double>* period_;
    Arrays arrays_;
    LossOptions loss_;
};

/// Applies "a=1,b=2" to the scene's parameters.
void assignParameters(const Assignments& items, Scene& scene);

} // namespace wganscape
