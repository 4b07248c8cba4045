#include "core/scene/files.h"

#include "core/support/error.h"

#include <QFileInfo>
#include <QSaveFile>
#include <QStringDecoder>

#include <cstring>

namespace wganscape {
namespace {

[[noreturn]] void cannot(const char* verb, const std::string& path, const QFileDevice& file) {
    const bool isFolder = QFileInfo(file.fileName()).isDir();
    throw InputError(std::string("cannot ") + verb + " " + path + ": " +
                     (isFolder ? "it is a folder" : file.errorString().toStdString()));
}

/// A pipe or a device, which must be written to and not replaced.
bool isStream(const std::string& path) {
    const QFileInfo info(QString::fromStdString(path));
    return info.exists() && !info.isFile() && !info.isDir();
}

bool writeAll(QFileDevice& file, std::string_view bytes) {
    // Qt 6.4's QSaveFile commits even if its buffer could not be written, so flush first.
    return file.open(QIODevice::WriteOnly) &&
           file.write(bytes.data(), static_cast<qint64>(bytes.size())) == std::ssize(bytes) && file.flush();
}

} // namespace

std::string readBytes(const std::string& path) {
    constexpr qint64 mostBytes = qint64{1} << 29;
    QFile file(QString::fromStdString(path));
    if (!file.open(QIODevice::ReadOnly))
        cannot("read", path, file);
    std::string bytes;
    for (qint64 filled = 0; std::max(file.size(), filled) <= mostBytes;) {
        bytes.resize(std::max(file.size(), filled) + (1 << 16)); // a pipe does not tell its size
        const qint64 count = file.read(&bytes[filled], std::ssize(bytes) - filled);
        if (count < 0 || file.error() != QFileDevice::NoError)
            cannot("read", path, file);
        filled += count;
        if (count == 0) {
            bytes.resize(filled);
            return bytes;
        }
    }
    throw InputError(path + " is over the limit of 512 MB; save a subsample of it");
}

std::string decodeText(std::string bytes) {
    if (bytes.starts_with("\uFEFF"))
        bytes.erase(0, 3);
    if (const QByteArrayView view(bytes); !view.isValidUtf8()) {
        QStringDecoder decoder(QStringConverter::encodingForData(view).value_or(QStringConverter::Utf8));
        bytes = QString(decoder(view)).toStdString();
    }
    // In place, since a table can be hundreds of megabytes.
    std::size_t kept = std::min(bytes.find('\r'), bytes.size());
    for (std::size_t from = kept; from < bytes.size();) { // at a carriage return
        if (bytes[++from] != '\n')
            bytes[kept++] = '\n';
        const std::size_t length = std::min(bytes.find('\r', from), bytes.size()) - from;
        std::memmove(&bytes[kept], &bytes[from], length);
        kept += length;
        from += length;
    }
    bytes.resize(kept);
    return bytes;
}

void writeFile(const std::string& path, std::string_view bytes) {
    if (isStream(path)) {
        QFile stream(QString::fromStdString(path));
        if (!writeAll(stream, bytes))
            cannot("write", path, stream);
        return;
    }
    QSaveFile file(QString::fromStdString(path));
    if (!writeAll(file, bytes) || !file.commit())
        cannot("write", path, file);
}

void requireWritable(const std::string& path) {
    QSaveFile file(QString::fromStdString(path));
    if (!isStream(path) && !file.open(QIODevice::WriteOnly))
        cannot("write", path, file);
}

std::string lowerCase(std::string_view text) {
    return QString::fromUtf8(QByteArrayView(text))
        .normalized(QString::NormalizationForm_C)
        .toLower()
        .toStdString();
}

std::string extensionOf(const std::string& path) {
    return QFileInfo(QString::fromStdString(path)).suffix().toLower().toStdString();
}

} // namespace wganscape
