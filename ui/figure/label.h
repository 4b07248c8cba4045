#pragma once

#include <QStringList>

#include <string>
#include <vector>

class QFont;
class QPainter;
class QPointF;

namespace wganscape {

/// One line of upright text, italic symbols and subscripts. Users' text goes in as plain text and stays so.
class Label {
public:
    Label() = default;

    [[nodiscard]] static Label plain(const QString& text);
    [[nodiscard]] static Label bold(const QString& text);
    /// Ours to write: between dollar signs letters are italic, and `_` lowers the next character.
    [[nodiscard]] static Label math(const QString& text);
    /// A parameter or coordinate: a short name is italic with its digits lowered.
    [[nodiscard]] static Label name(const std::string& name);

    friend Label operator+(Label left, const Label& right) {
        left.runs_.insert(left.runs_.end(), right.runs_.begin(), right.runs_.end());
        return left;
    }

    [[nodiscard]] bool isEmpty() const { return runs_.empty(); }
    [[nodiscard]] double width() const;

    /// Draws in the pen's colour from a point of the baseline, as text or as outlines that need no font.
    void draw(QPainter& painter, QPointF start, bool asOutlines) const;

    struct Run {
        QString text;
        bool isItalic = false;
        bool isLowered = false;
        bool isBold = false;
    };

private:
    std::vector<Run> runs_;
};

/// With a space for each control character, which no font draws and XML may not hold.
[[nodiscard]] QString printable(QString text);

/// Breaks text at spaces into lines that are no wider than `room` when set by `set`, unless one word is.
[[nodiscard]] QStringList wrappedLines(const QString& text, double room, Label (*set)(const QString&));

/// The font of figures and lessons, `em` high.
[[nodiscard]] QFont serifFont();

/// `digits` significant digits, with a true minus sign.
[[nodiscard]] QString formatNumber(double value, int digits = 4);

} // namespace wganscape
