#include "core/scene/npy.h"

#include "core/support/error.h"

#include <Eigen/Core>
#include <QRegularExpression>
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstring>

namespace wganscape {
namespace {

template <class Stored>
double load(const char* bytes) {
    std::array<char, sizeof(Stored)> copy{};
    std::memcpy(copy.data(), bytes, copy.size());
    return static_cast<double>(std::bit_cast<Stored>(copy));
}

} // namespace

bool isNpy(std::string_view bytes) {
    return bytes.starts_with("\x93NUMPY");
}

Cells cellsOfNpy(std::string_view bytes) {
    static const std::map<QString, double (*)(const char*)> loaders{
        {"f8", load<double>},        {"f4", load<float>},         {"f2", load<Eigen::half>},
        {"i8", load<std::int64_t>},  {"i4", load<std::int32_t>},  {"i2", load<std::int16_t>},
        {"i1", load<std::int8_t>},   {"u8", load<std::uint64_t>}, {"u4", load<std::uint32_t>},
        {"u2", load<std::uint16_t>}, {"u1", load<std::uint8_t>},  {"b1", load<std::uint8_t>}};
    static const QRegularExpression typePattern(R"('descr': *'([<>|])(\w+)')");
    static const QRegularExpression shapePattern(R"('shape': *\((\d{1,9}), *(\d{0,9}),?\))");

    const std::size_t headerSize = bytes.substr(0, 4096).find('\n', 10) + 1; // 0 if it has no end
    const QString header = QString::fromLatin1(QByteArrayView(bytes.substr(0, headerSize)));
    const QRegularExpressionMatch type = typePattern.match(header);
    const QRegularExpressionMatch shape = shapePattern.match(header);
    if (!loaders.contains(type.captured(2)) || !shape.hasMatch())
        throw InputError("the array must have one or two dimensions and hold plain integers or floats");
    const std::size_t rows = shape.captured(1).toULongLong();
    const std::size_t columns = shape.captured(2).isEmpty() ? 1 : shape.captured(2).toULongLong();
    const std::size_t size = type.captured(2).mid(1).toULongLong();
    const std::string_view data = bytes.substr(headerSize);
    requireFewRows(rows);
    if (rows * columns == 0 || rows * columns * size > data.size())
        throw InputError("the array is empty or cut short");

    const auto loader = loaders.at(type.captured(2));
    const bool byColumn = header.contains("'fortran_order': True");
    const bool isSwapped = (type.captured(1) == ">") != (std::endian::native == std::endian::big);
    Cells cells;
    for (std::size_t row = 0; row < rows; ++row) {
        for (std::size_t column = 0; column < columns; ++column) {
            const std::size_t index = byColumn ? column * rows + row : row * columns + column;
            std::string stored(data.substr(index * size, size));
            if (isSwapped)
                std::ranges::reverse(stored);
            cells.add(fmt::to_string(loader(stored.data())));
        }
        cells.endRow(static_cast<int>(row) + 1);
    }
    return cells;
}

} // namespace wganscape
