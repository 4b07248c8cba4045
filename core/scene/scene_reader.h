#pragma once

#include "core/scene/scene_file.h"
#include "core/scene/toml/toml_field.h"

namespace wganscape {

/// Refuses a document whose `format` is later than this version reads.
void requireKnownFormat(const Field& document);

/// A whole scene. Its data files are relative to the folder of `path`.
[[nodiscard]] Scene readSceneTable(const Field& root, const std::string& path, const ViewNames& views);

/// The generator with its parameters, and the plane and the grid over them.
void readGenerator(const Field& root, const std::string& document, Scene& scene);

/// Overwrites the view settings and annotations that the table names.
void readViewTable(const Field& table, Scene& scene);

/// Likewise, from the table's `loss` and the settings of losses.
void readLoss(const Field& table, LossChoice& loss);

/// `keys`, which must hold "loss", with those of the settings of losses after that.
[[nodiscard]] std::vector<std::string> withLossKeys(std::vector<std::string> keys);

/// Likewise, from the table's `compare`, `training`, `network` and `dirac`.
void readExperiments(const Field& table, Scene& scene);

[[nodiscard]] std::vector<std::string> readViews(const Field& list, const ViewNames& known);

} // namespace wganscape
