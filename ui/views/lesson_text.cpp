#include "ui/views/lesson_text.h"

#include "core/generator/evaluator.h"
#include "ui/views/extras.h"
#include "ui/views/hand_critic.h"
#include "ui/views/marks.h"
#include "ui/views/page.h"
#include "ui/views/process.h"

#include <QAbstractTextDocumentLayout>
#include <QBuffer>
#include <QPdfWriter>
#include <QRegularExpression>
#include <QTextDocument>

namespace wganscape {
namespace {

/// ∫f(G(z)) dρ by latent atoms, and ∫f dPθ by the distinct places where they land.
void addIntegrals(const Spot& spot, Quantities& quantities) {
    const Frozen& frozen = spot.probe.frozen;
    if (!frozen.critic || frozen.positions.rows() != 1)
        return;
    const Eigen::VectorXd& masses = spot.problem->latentAtoms().masses();
    quantities["over_latent"] = frozen.critic->anchoredAt(frozen.positions).dot(masses);
    std::map<double, double> landed;
    for (int i = 0; i < masses.size(); ++i)
        landed[frozen.positions(0, i)] += masses[i];
    quantities["over_generated"] = 0;
    for (const auto& [x, mass] : landed)
        quantities["over_generated"] += mass * frozen.critic->anchoredAt(Points::Constant(1, 1, x))[0];
}

void addStudy(const Study& study, Quantities& quantities) {
    quantities["ahead"] = study.slopes[0];
    quantities["behind"] = study.slopes[1];
    double widest = 0;
    for (std::size_t k = 0; k < study.slice.steps.size(); ++k) {
        double highest = study.slice.lower[k];
        for (const std::vector<double>& pinned : study.pinned)
            highest = std::fmax(highest, pinned[k]);
        widest = std::fmax(widest, study.slice.value[k] - highest);
    }
    quantities["pin_gap"] = widest;
    if (!study.bounds)
        return;
    quantities["radius"] = study.bounds->radius;
    quantities["lipschitz"] = study.bounds->lipschitz;
    quantities["continuity"] = study.bounds->continuity;
    quantities["steepest"] = study.steepestInBall;
    quantities["change"] = study.changeInBall;
    quantities["remainder"] = study.meanRemainder;
}

void addComparison(const OtherSlice& both, Quantities& quantities) {
    const Sample& other = both.other.spot->probe.sample;
    quantities["other"] = other.value;
    quantities["other_slope"] = other.differentiable ? other.gradient.norm() : notANumber;
    quantities["other_error"] = both.error.empty() ? 0 : both.error[both.own.originIndex()];
    for (const auto& [name, slice] : {std::pair("best", &both.own.slice), {"other_best", &both.other.slice}})
        quantities[name] = slice->thetaAt(slice->steps[indexOfLeast(slice->value)]).dot(slice->direction);
}

void addExperiments(const Snapshot& snapshot, Quantities& quantities) {
    const Scene& scene = snapshot.scene;
    const CriticSettings critic =
        raceSettings(scene, *snapshot.model.problem, scene.race.runs[scene.race.shown]).critic;
    quantities["clip"] = critic.clip;
    quantities["penalty"] = critic.penalty;
    quantities["step"] = scene.race.step;
    if (scene.comparison.batches)
        quantities["batch"] = scene.comparison.batches->batch;
    if (const auto* both = snapshot.extra<OtherSlice>())
        addComparison(*both, quantities);
    if (const auto* race = snapshot.extra<Race>(); race != nullptr && race->study) {
        const TrainingStep& last = race->runs[race->shown].path.back();
        quantities["run_value"] = last.value;
        quantities["estimate"] = last.estimate;
        quantities["cosine"] = last.cosine;
        quantities["critic_steepest"] = last.lipschitz;
    }
}

QString mathHtml(const QString& math) {
    static const QRegularExpression letters(R"((\\[a-z]+|&\w+;|d(?=[μρP])|Φ)|(\p{L}+))");
    static const QRegularExpression script(R"(([_^])(?:\{([^}]*)\}|(<i>.</i>|.)))");
    QString html;
    qsizetype done = 0;
    for (const auto& match : letters.globalMatch(math)) { // \sup and the d of an integral stay upright
        html += math.mid(done, match.capturedStart() - done) + match.captured(1).remove('\\');
        for (const QChar letter : match.captured(2))
            html += "<i>" + QString(letter) + "</i>";
        done = match.capturedEnd();
    }
    html += math.mid(done);
    for (auto match = script.match(html); match.hasMatch(); match = script.match(html))
        html.replace(
            match.capturedStart(), match.capturedLength(),
            QString("<%1>%2</%1>")
                .arg(match.captured(1) == "_" ? "sub" : "sup", match.captured(2) + match.captured(3)));
    return html.replace(' ', "&nbsp;");
}

} // namespace

Quantities quantitiesOf(const Snapshot& snapshot) {
    Quantities quantities;
    for (const std::string& name : quantityNames())
        quantities[name] = notANumber;
    const Scene& scene = snapshot.scene;
    quantities["pins"] = static_cast<double>(scene.view.pins.size());
    quantities["steps"] = scene.view.paths.empty() ? 0 : static_cast<double>(scene.view.paths.back().size());
    quantities["nodes"] = scene.size[0];
    if (snapshot.kinks)
        quantities["marked"] = static_cast<double>(markedCells(scene.grid(), *snapshot.kinks).size()) /
                               (scene.size[0] - 1) / std::max(1, scene.grid().size[1] - 1);
    if (snapshot.spot && snapshot.spot->failure.empty()) {
        const Probe& probe = snapshot.spot->probe;
        quantities["V"] = probe.sample.value;
        quantities["gap"] = probe.gap.value_or(notANumber);
        quantities["smooth"] = probe.sample.differentiable ? 1 : 0;
        quantities["slope"] = probe.sample.differentiable ? probe.sample.gradient.norm() : notANumber;
        quantities["has_formula"] = probe.frozen.criticGradient ? 1 : 0;
        quantities["critic_slope"] =
            probe.frozen.criticGradient ? probe.frozen.criticGradient->norm() : notANumber;
        quantities["score"] = HandCritic(snapshot).score();
        addIntegrals(*snapshot.spot, quantities);
    }
    addExperiments(snapshot, quantities);
    if (snapshot.study)
        addStudy(*snapshot.study, quantities);
    for (const Parameter& parameter : scene.parameters)
        quantities[parameter.name] = parameter.value;
    return quantities;
}

QString lessonHtml(const std::string& text, const Quantities& quantities) {
    static const QRegularExpression emphasis(R"(\*([^*]+)\*)");
    static const QRegularExpression blankLine(R"(\n\s*\n)");
    const std::string filled =
        fillIn(text, [&](std::string_view formula) { // \1 and \2 mark the numbers past escaping
            const double value = evaluate(formula, quantities);
            return "\1" + formatNumber(std::abs(value) < 1e-12 ? 0 : value, 3).toStdString() + "\2";
        });
    QString html;
    for (const QString& paragraph :
         QString::fromStdString(filled).trimmed().toHtmlEscaped().split(blankLine)) {
        const QStringList parts = paragraph.simplified().split('$');
        const bool isDisplay = parts.size() == 3 && parts.front().isEmpty() && parts.back().size() <= 1;
        html += isDisplay ? "<p align=center>" : "<p>";
        for (int k = 0; k < parts.size(); ++k)
            html += k % 2 == 1 ? mathHtml(parts[k]) : QString(parts[k]).replace(emphasis, "<i>\\1</i>");
        html += "</p>";
    }
    return html.replace('\1', "<b>").replace('\2', "</b>");
}

std::string renderHandout(const Lesson& lesson,
                          const std::function<void(const std::function<void(const Job&)>&)>& compute) {
    constexpr double margin = 20; // millimetres
    constexpr double width = 210 - 2 * margin;
    constexpr double textUnit = 10.5 / 15 * 25.4 / 72; // 15 pixels of text are 10.5 pt
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setTitle(QString::fromStdString(lesson.title));
    writer.setPageLayout({QPageSize(QPageSize::A4), QPageLayout::Portrait, {}});
    QPainter painter(&writer);
    painter.scale(writer.width() / 210.0, writer.width() / 210.0);
    painter.translate(margin, margin);
    double top = 0;
    const auto place = [&](const QString& html, const Snapshot* figure) {
        QTextDocument text;
        text.setDefaultFont(serifFont());
        text.setUseDesignMetrics(true);
        text.setDocumentMargin(0);
        text.setHtml(html);
        text.setTextWidth(width / textUnit);
        const double textHeight = text.size().height() * textUnit + 3;
        const double height = textHeight + (figure != nullptr ? pageSize(figure->scene).height() + 6 : 0);
        if (top > 0 && top + height > 297 - 2 * margin) {
            writer.newPage();
            top = 0;
        }
        const QTransform page = painter.transform();
        painter.setTransform(QTransform::fromTranslate(0, top).scale(textUnit, textUnit) * page);
        QAbstractTextDocumentLayout::PaintContext context;
        context.palette.setColor(QPalette::Text, Qt::black); // whatever the window's theme
        text.documentLayout()->draw(&painter, context);
        painter.setTransform(QTransform::fromTranslate(0, top + textHeight) * page);
        if (figure != nullptr)
            paintPage(painter, *figure, 1, 300);
        painter.setTransform(page);
        top += height;
    };
    const auto escaped = [](const std::string& text) { return QString::fromStdString(text).toHtmlEscaped(); };
    place("<h1>" + escaped(lesson.title) + "</h1>", nullptr);
    for (const Lesson::Step& step : lesson.steps) {
        Snapshot snapshot{step.scene, buildModel(step.scene)};
        snapshot.scene.figure = {
            .views = step.views, .width = width, .height = step.views.size() > 3 ? 116 : 62, .title = false};
        std::vector<View> needed = step.views;
        needed.push_back(View::Map); // the text may quote what no view shows
        compute([&](const Job& job) { complete(snapshot, needed, job); });
        const Quantities quantities = quantitiesOf(snapshot);
        place("<h3>" + escaped(step.title) + "</h3>" +
                  lessonHtml(step.text + (step.task.empty() ? "" : "\n\n*Try it.* " + step.task), quantities),
              &snapshot);
    }
    place("<small>" + escaped(lesson.credit) + "</small>", nullptr);
    painter.end();
    return buffer.data().toStdString();
}

} // namespace wganscape
