#pragma once

#include "core/scene/lesson.h"
#include "ui/views/snapshot.h"

namespace wganscape {

/// Every quantity a lesson can name; NaN where the snapshot does not have it.
[[nodiscard]] Quantities quantitiesOf(const Snapshot& snapshot);

/// A lesson's text as HTML, with its numbers filled in. Between dollar signs letters are italic, `_` lowers
/// and
/// `^` raises; *stars* emphasise; a blank line starts a paragraph. Everything else stays text.
[[nodiscard]] QString lessonHtml(const std::string& text, const Quantities& quantities);

/// The lesson as an A4 PDF, each step with its figure. `compute` runs work that may take a while.
[[nodiscard]] std::string
renderHandout(const Lesson& lesson,
              const std::function<void(const std::function<void(const Job&)>&)>& compute);

} // namespace wganscape
