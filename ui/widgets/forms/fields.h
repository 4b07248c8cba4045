#pragma once

// Small helpers that the forms share.

#include "core/support/numeric.h"

#include <QStringList>

#include <span>

class QComboBox;
class QLabel;
class QLineEdit;
class QScrollArea;
class QSlider;
class QVBoxLayout;
class QWidget;

namespace wganscape {

/// Gives a widget its name for tests and its description for screen readers and tooltips.
void describe(QWidget* widget, const QString& name, const QString& purpose);

template <class Widget>
Widget* described(Widget* widget, const QString& name, const QString& purpose) {
    describe(widget, name, purpose);
    return widget;
}

[[nodiscard]] QStringList toQt(const std::vector<std::string>& texts);
[[nodiscard]] QComboBox* comboOf(const QStringList& items);

[[nodiscard]] QWidget* sideBySide(QWidget* left, QWidget* right);

/// Makes a panel that scrolls up and down, and returns the column that holds its parts.
QVBoxLayout* fillSidePanel(QScrollArea& panel, const QString& name);

/// A label for a mistake, hidden while it is empty. Its text is never taken for markup.
[[nodiscard]] QLabel* makeErrorLabel(const QString& name);
void showError(QLabel* label, const QString& message);
/// Likewise, in the label's own colour.
void showNote(QLabel* label, const QString& text);

/// Leaves the text alone while the user is typing in it, unless `evenIfFocused`.
void showText(QLineEdit* field, const QString& text, bool evenIfFocused = false);

/// The shortest text that reads back as the same numbers.
[[nodiscard]] QString numbersText(std::span<const double> numbers);
/// Numbers, or formulas such as pi/2, between commas. Throws InputError.
[[nodiscard]] std::vector<double> parseNumbers(const QString& text);
[[nodiscard]] double parseOneNumber(const QString& text);

/// A horizontal slider with `sliderSteps` steps.
inline constexpr int sliderSteps = 400;
[[nodiscard]] QSlider* makeSlider();
/// Moves it without a signal.
void showShare(QSlider* slider, double share);

} // namespace wganscape
