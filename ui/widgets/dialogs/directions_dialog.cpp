#include "core/scene/parameter_space.h"
#include "core/scene/planes.h"
#include "ui/widgets/dialogs/dialogs.h"
#include "ui/widgets/forms/fields.h"
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QScrollArea>
#include <QVBoxLayout>

namespace wganscape {
namespace {

/// The rate at which one of the scene's axes moves a parameter.
double rateOnAxis(const Scene& scene, std::size_t axis, const std::string& name) {
    if (axis >= scene.axes.size())
        return 0;
    const std::optional<Direction>& direction = scene.parameter(scene.axes[axis]).direction;
    if (!direction)
        return scene.axes[axis] == name ? 1 : 0;
    return direction->rates.contains(name) ? direction->rates.at(name) : 0;
}

} // namespace

std::optional<Scene> runDirectionsDialog(QWidget* parent, const Scene& scene) {
    QDialog dialog(parent);
    dialog.setObjectName("directionsDialog");
    dialog.setWindowTitle(QObject::tr("Two Directions"));
    auto* rows = new QWidget;
    auto* form = new QFormLayout(rows);
    form->addRow("", sideBySide(new QLabel("<i>u</i>"), new QLabel("<i>v</i>")));
    std::map<std::string, std::array<QLineEdit*, 2>> fields;
    for (const ParameterGroup& group : freeGroupsOf(scene)) {
        const QString name = QString::fromStdString(group.name);
        std::array<QLineEdit*, 2>& pair = fields[group.name];
        for (std::size_t axis = 0; axis < 2; ++axis) {
            const QString letter = axis == 0 ? "u" : "v";
            pair[axis] = described(
                new QLineEdit(numbersText(std::array{rateOnAxis(scene, axis, group.name)})),
                letter + "." + name, QObject::tr("How far %1 moves for each unit of %2").arg(name, letter));
        }
        auto* label = new QLabel(name);
        label->setTextFormat(Qt::PlainText);
        form->addRow(label, sideBySide(pair[0], pair[1]));
    }
    auto* scroller = new QScrollArea;
    scroller->setWidget(rows);
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    QLabel* error = makeErrorLabel("directionsError");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    auto* column = new QVBoxLayout(&dialog);
    for (QWidget* part : std::initializer_list<QWidget*>{
             new QLabel(QObject::tr("How far each parameter moves for a unit of each axis:")), scroller,
             error, buttons})
        column->addWidget(part);

    std::optional<Scene> chosen;
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, [&] {
        try {
            std::array<Direction, 2> directions;
            for (const auto& [name, pair] : fields)
                for (int axis = 0; axis < 2; ++axis)
                    if (const QString text = pair[axis]->text().trimmed();
                        !text.isEmpty() && parseOneNumber(text) != 0)
                        directions[axis].rates[name] = parseOneNumber(text);
            Scene next = scene;
            takePlane(next, directions);
            static_cast<void>(planeOf(next));
            chosen = std::move(next);
            dialog.accept();
        } catch (const InputError& refusal) {
            showError(error, refusal.what());
        }
    });
    dialog.exec();
    return chosen;
}

} // namespace wganscape
