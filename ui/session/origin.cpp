#include "ui/session/origin.h"

#include "core/files/files.h"
#include "core/scene/scene_file.h"
#include "core/scene/toml/comments.h"

#include <QCryptographicHash>
#include <QRegularExpression>

#include <filesystem>

namespace wganscape {
namespace {

QByteArray digestOf(const std::string& bytes) {
    return QCryptographicHash::hash(QByteArrayView(bytes), QCryptographicHash::Sha256).toHex();
}

/// Not a pipe, which can be read only once, nor a built-in resource.
bool isPlainFile(const std::string& path) {
    std::error_code isMissing;
    return std::filesystem::is_regular_file(path, isMissing);
}

} // namespace

Origin Origin::read(const std::string& path) {
    const std::string bytes = readBytes(path);
    return {isPlainFile(path) ? std::filesystem::absolute(path).string() : "", decodeText(bytes),
            digestOf(bytes)};
}

bool Origin::isAt(const std::string& otherPath) const {
    return isOneFile(path, otherPath);
}

bool Origin::hasChanged() const {
    return isPlainFile(path) && digestOf(readBytes(path)) != digest;
}

std::string Origin::textOf(const Scene& scene, const std::string& destination) const {
    return withCommentsOf(text, formatScene(scene, destination));
}

void Origin::write(const Scene& scene, const std::string& destination) {
    const std::string bytes = textOf(scene, destination);
    writeFile(destination, bytes);
    path = destination;
    digest = digestOf(bytes);
}

bool isOneFile(const std::string& first, const std::string& second) {
    std::error_code isMissing;
    return std::filesystem::equivalent(first, second, isMissing);
}

FileKind kindOfFile(const std::string& path) {
    const std::string extension = extensionOf(path);
    if (extension == "csv" || extension == "tsv" || extension == "npy")
        return FileKind::Table;
    if (extension == "onnx" || extension == "pt" || extension == "pth") // those two, to be told how to export
        return FileKind::Network;
    if (!isPlainFile(path))
        return FileKind::Scene;
    const QString text = QString::fromStdString(decodeText(readBytes(path)));
    const auto hasLine = [&](const char* pattern) {
        return text.contains(QRegularExpression(pattern, QRegularExpression::MultilineOption));
    };
    if (hasLine(R"(^\h*\[\[\h*step\h*\]\])"))
        return FileKind::Lesson;
    return extension == "toml" || hasLine(R"(^\h*\[?\h*["']?generator["']?\h*[\].=])") ? FileKind::Scene
                                                                                       : FileKind::Table;
}

} // namespace wganscape
