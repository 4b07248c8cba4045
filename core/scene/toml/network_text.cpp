#include "core/scene/toml/network_text.h"
#include "core/files/files.h"
#include "core/support/error.h"
#include <QByteArray>
#include <algorithm>
#include <fmt/format.h>

namespace wganscape {
namespace {

constexpr std::string_view dataPrefix = "data:application/onnx;base64,";

} // namespace

NetworkFile networkNamed(std::string text, const std::string& document) {
    if (!text.starts_with(dataPrefix)) {
        std::ranges::replace(text, '\\', '/');
        return {pathNamedIn(document, text)};
    }
    return {"",
            QByteArray::fromBase64(QByteArray::fromStdString(text.substr(dataPrefix.size()))).toStdString()};
}

std::string textOfNetwork(const NetworkFile& file, const std::string& document) {
    return file.path.empty()
               ? std::string(dataPrefix) + QByteArray::fromStdString(*file.bytes).toBase64().toStdString()
               : textOfPath(file.path, document);
}

std::string textOfPath(const std::string& path, const std::string& document) {
    std::string name = nameOfPathIn(document, path);
    if (!QByteArrayView(name).isValidUtf8())
        throw InputError(fmt::format("a scene file cannot name {}, as that is not UTF-8; rename it", name));
    return name;
}

} // namespace wganscape
