#pragma once

#include "core/results/results.h"
#include "core/scene/scene_file.h"
#include "core/scene/training_kind.h"
#include "ui/views/plot.h"

#include <QObject>

namespace wganscape {

/// Everything about one view. Scene files, figures, lessons, the window's panels and its menus all take it
/// from the catalogue in view.cpp.
struct View {
    enum class Subject { Problem, SecondLandscape, Race, Network, Dirac };
    enum class Picture { Surface, Map, DataSpace, Chart };
    /// What the mouse and the keys move in the window.
    enum class Handles { None, Position, DataPoints, HandCritic, DiracStart, Pair };

    std::string name; ///< in files and on the command line
    QString title;    ///< of its panel
    Subject subject = Subject::Problem;
    Picture picture = Picture::Chart;
    Handles handles = Handles::None;
    std::vector<Layer> layers; ///< in its panel's menu

    bool isLow = false;      ///< it suits a panel that is much wider than high
    bool needsRoom = false;  ///< it waits behind the largest panel
    bool showsSlice = false; ///< so a map beside it shows where that runs
    /// The panels that it takes in a figure of so many columns, if more than one.
    QSize (*span)(const Scene& scene, int columns) = nullptr;

    /// The plot that suits the scene: a surface over one parameter is a curve, for example.
    std::function<std::unique_ptr<Plot>(Reader&)> makePlot;

    [[nodiscard]] bool showsLandscape() const {
        return picture == Picture::Surface || picture == Picture::Map;
    }
    /// The kind of training that it shows.
    [[nodiscard]] std::optional<TrainingKind> training() const;
};

[[nodiscard]] const std::vector<View>& allViews();
[[nodiscard]] const ViewNames& viewNames();

/// Throws InputError for an unknown name.
[[nodiscard]] const View& viewNamed(std::string_view name);

/// Asks the reader for all that the views draw. Given Results, it computes that, and throws InputError for a
/// view that makes no sense for the scene.
void requestViews(const std::vector<std::string>& names, Reader& reader);

/// The snapshot with all that its scene's figure draws.
[[nodiscard]] Snapshot completeFigure(Snapshot snapshot, const Job& job = {});

[[nodiscard]] std::set<TrainingKind> trainingIn(const std::vector<std::string>& names);

} // namespace wganscape
