#include "ui/figure/label.h"

#include "ui/figure/style.h"

#include <QPainter>
#include <QPainterPath>
#include <QRegularExpression>

#include <cmath>

namespace wganscape {
namespace {

QFont fontOf(const Label::Run& run) {
    QFont font = serifFont();
    font.setPixelSize(static_cast<int>(run.isLowered ? 0.75 * em : em));
    font.setItalic(run.isItalic);
    font.setBold(run.isBold);
    return font;
}

/// The tail of an italic f reaches back under what comes before it.
double leadOf(const Label::Run& run) {
    return run.isItalic && run.text.startsWith('f') ? 0.15 * em : 0;
}

double widthOf(const Label::Run& run) {
    return QFontMetricsF(fontOf(run)).horizontalAdvance(run.text) + leadOf(run) + (run.isItalic ? 0.6 : 0);
}

} // namespace

QFont serifFont() {
    static const QFont base = [] {
        QFont font(QStringList{"STIXGeneral", "STIX Two Text", "Times New Roman", "serif"});
        font.setHintingPreference(QFont::PreferNoHinting); // so that widths are the same on every device
        font.setStyleStrategy(QFont::NoSubpixelAntialias);
        font.setPixelSize(static_cast<int>(em));
        return font;
    }();
    return base;
}

Label Label::plain(const QString& text) {
    Label label;
    label.runs_.push_back({printable(text)});
    return label;
}

Label Label::bold(const QString& text) {
    Label label;
    label.runs_.push_back({.text = printable(text), .isBold = true});
    return label;
}

Label Label::math(const QString& text) {
    Label label;
    bool inMath = false;
    for (qsizetype k = 0; k < text.size(); ++k) {
        if (text[k] == '$') {
            inMath = !inMath;
            continue;
        }
        const bool isLowered = inMath && text[k] == '_' && k + 1 < text.size();
        const QChar character = text[isLowered ? ++k : k];
        const bool isItalic = inMath && character.isLetter() && character != u'Φ';
        if (label.runs_.empty() || label.runs_.back().isItalic != isItalic ||
            label.runs_.back().isLowered != isLowered)
            label.runs_.push_back({"", isItalic, isLowered});
        label.runs_.back().text += character;
    }
    return label;
}

Label Label::name(const std::string& name) {
    static const QRegularExpression symbol(R"(^(\p{L}{1,2})(\d*)$)");
    const auto match = symbol.match(QString::fromStdString(name));
    if (!match.hasMatch())
        return plain(QString::fromStdString(name));
    Label label;
    label.runs_ = {{match.captured(1), true}, {match.captured(2), false, true}};
    return label;
}

double Label::width() const {
    double total = 0;
    for (const Run& run : runs_)
        total += widthOf(run);
    return total;
}

void Label::draw(QPainter& painter, QPointF start, bool asOutlines) const {
    for (const Run& run : runs_) {
        const QPointF origin = start + QPointF(leadOf(run), run.isLowered ? 0.2 * em : 0);
        if (asOutlines) {
            QPainterPath outlines;
            outlines.setFillRule(Qt::WindingFill);
            outlines.addText(origin, fontOf(run), run.text);
            painter.fillPath(outlines, painter.pen().color());
        } else {
            painter.setFont(fontOf(run));
            painter.drawText(origin, run.text);
        }
        start.rx() += widthOf(run);
    }
}

QString printable(QString text) {
    static const QRegularExpression controls(R"([\p{Cc}\p{Zl}\p{Zp}\x{FFFE}\x{FFFF}])");
    return text.replace(controls, " ");
}

QStringList wrappedLines(const QString& text, double room, Label (*set)(const QString&)) {
    QStringList lines;
    for (const QString& word : printable(text).simplified().split(' ', Qt::SkipEmptyParts))
        if (lines.isEmpty() || set(lines.back() + ' ' + word).width() > room)
            lines << word;
        else
            lines.back() += ' ' + word;
    return lines;
}

QString formatNumber(double value, int digits) {
    if (!std::isfinite(value))
        return std::isnan(value) ? "undefined" : value > 0 ? "∞" : "−∞";
    return QString::number(value + 0.0, 'g', digits)
        .replace("e-0", "e-")
        .replace("e+0", "e")
        .replace("e+", "e")
        .replace('-', u'−');
}

} // namespace wganscape
