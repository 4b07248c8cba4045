// The side panels that set up a second landscape and the three kinds of training.
#pragma once

class QWidget;

namespace wganscape {

class Session;

[[nodiscard]] QWidget* makeComparisonForm(Session& session);
[[nodiscard]] QWidget* makeRaceForm(Session& session);
[[nodiscard]] QWidget* makeNetworkForm(Session& session);
[[nodiscard]] QWidget* makeDiracForm(Session& session);

} // namespace wganscape
