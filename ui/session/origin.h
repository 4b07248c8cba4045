#pragma once

#include "core/scene/scene.h"

#include <QByteArray>

namespace wganscape {

/// What saving a scene must know of the file that it came from.
struct Origin {
    std::string path;  ///< absolute; empty if the scene has no file of its own
    std::string text;  ///< as it was opened, for its comments
    QByteArray digest; ///< of the file, when this window last read or wrote it

    /// Reads a scene file, which may be built in. Throws InputError.
    [[nodiscard]] static Origin read(const std::string& path);

    [[nodiscard]] bool isAt(const std::string& otherPath) const;

    /// Whether the file now holds something else, which saving would replace.
    [[nodiscard]] bool hasChanged() const;

    /// The text of `scene`, with the comments, for a file at `destination`.
    [[nodiscard]] std::string textOf(const Scene& scene, const std::string& destination) const;

    /// Saves the scene, and from then on stands for that file.
    void write(const Scene& scene, const std::string& destination);
};

/// Whether the two names lead to one file, by whatever links.
[[nodiscard]] bool isOneFile(const std::string& first, const std::string& second);

enum class FileKind { Scene, Lesson, Table, Network };

/// By its extension or, where that does not say, by whether it has a generator or steps.
[[nodiscard]] FileKind kindOfFile(const std::string& path);

} // namespace wganscape
