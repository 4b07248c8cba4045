#include "ui/figure/png.h"

#include <QImage>
#include <png.h>
#include <zlib.h>

namespace wganscape {

QByteArray encodePng(const QImage& image) {
    const bool hasAlpha = image.hasAlphaChannel();
    QByteArray bytes;
    png_structp writer = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop header = png_create_info_struct(writer);
    if (header == nullptr || image.isNull())
        throw std::bad_alloc();
    const auto append = [](png_structp self, png_bytep data, std::size_t size) {
        static_cast<QByteArray*>(png_get_io_ptr(self))
            ->append(reinterpret_cast<const char*>(data), static_cast<qsizetype>(size));
    };
    png_set_write_fn(writer, &bytes, append, nullptr);
    png_set_filter(writer, 0, PNG_FILTER_UP);
    png_set_compression_level(writer, Z_BEST_SPEED);
    png_set_compression_strategy(writer, Z_DEFAULT_STRATEGY);
    png_set_compression_mem_level(writer, 6); // a small hash table is quicker to shift
    png_set_IHDR(writer, header, image.width(), image.height(), 8,
                 hasAlpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_pHYs(writer, header, image.dotsPerMeterX(), image.dotsPerMeterY(), PNG_RESOLUTION_METER);
    for (const QString& name : image.textKeys()) {
        QByteArray key = name.toLatin1();
        QByteArray words = image.text(name).toLatin1();
        png_text text{};
        text.compression = PNG_TEXT_COMPRESSION_NONE;
        text.key = key.data();
        text.text = words.data();
        png_set_text(writer, header, &text, 1);
    }
    png_write_info(writer, header);
    constexpr int bandHeight = 8; // rows converted at a time, so that they stay in cache
    for (int top = 0; top < image.height(); top += bandHeight) {
        const QImage view(image.constScanLine(top), image.width(), std::min(bandHeight, image.height() - top),
                          image.bytesPerLine(), image.format());
        const QImage band = view.convertToFormat(hasAlpha ? QImage::Format_RGBA8888 : QImage::Format_RGB888);
        for (int row = 0; row < band.height(); ++row)
            png_write_row(writer, band.constScanLine(row));
    }
    png_write_end(writer, nullptr);
    png_destroy_write_struct(&writer, &header);
    return bytes;
}

} // namespace wganscape
