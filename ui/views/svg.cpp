#include "ui/views/svg.h"

#include <QBuffer>
#include <QPainter>
#include <QSvgGenerator>

namespace wganscape {
namespace {

/// Puts each raster in the place of the dot that stood in for it.
QByteArray withRasters(QByteArray svg, const std::vector<QByteArray>& rasters) {
    qsizetype at = 0;
    for (const QByteArray& raster : rasters) {
        at = svg.indexOf(',', svg.indexOf("<image ", at)) + 1; // after "data:image/png;base64"
        svg.replace(at, svg.indexOf('"', at) - at, raster.toBase64());
    }
    return svg;
}

} // namespace

std::string renderSvg(QSizeF size, const QString& title, const SvgPainting& paint) {
    constexpr int perMillimetre = 100;
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setResolution(qRound(perMillimetre * 25.4));
    generator.setSize((size * perMillimetre).toSize());
    generator.setViewBox(QRectF({}, size * perMillimetre));
    generator.setTitle(title.simplified().toHtmlEscaped()); // Qt 6.4 writes it as it is
    generator.setDescription("Made with wganscape");
    QPainter painter(&generator);
    std::vector<QByteArray> rasters;
    paint(painter, perMillimetre, rasters);
    painter.end();
    return withRasters(buffer.data(), rasters).toStdString();
}

} // namespace wganscape
