// Times the real window and the figure painter. Prints "name seconds" lines for run.py.

#include "core/scene/scene_file.h"
#include "ui/views/page.h"
#include "ui/widgets/main_window.h"

#include <QApplication>
#include <QDateTime>
#include <QLineEdit>
#include <QTest>
#include <QWindow>
#include <fmt/format.h>

namespace wganscape {
namespace {

void spinUntil(const std::function<bool()>& condition) {
    while (!condition())
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    QApplication::processEvents(); // paints
}

void report(const std::string& name, std::vector<double> seconds) {
    std::ranges::sort(seconds);
    fmt::print("{0}_median {1}\n{0}_p95 {2}\n", name, seconds[seconds.size() / 2],
               seconds[seconds.size() * 95 / 100]);
}

/// A pointer that moves 60 times a second. A frame's time is all that the window's thread does for one move.
void timeDrag(const std::string& name, QWidget& widget, QPoint centre) {
    std::vector<double> frames;
    QTest::mousePress(&widget, Qt::LeftButton, {}, centre + QPoint(50, 0));
    for (int frame = 0; frame < 100; ++frame) {
        const TimeLeft clock;
        const QPointF at = centre + 50 * QPointF(std::cos(frame * 0.05), std::sin(frame * 0.05));
        QMouseEvent move(QEvent::MouseMove, at, widget.mapToGlobal(at), Qt::NoButton, Qt::LeftButton, {});
        QApplication::sendEvent(&widget, &move);
        QApplication::processEvents();
        QApplication::sendPostedEvents();
        frames.push_back(clock.elapsed());
        std::this_thread::sleep_for(std::chrono::duration<double>(1.0 / 60 - frames.back()));
    }
    QTest::mouseRelease(&widget, Qt::LeftButton, {}, centre);
    report(name, frames);
}

void timeWindow(const Scene& scene, double launchedAt) {
    MainWindow window(scene);
    window.resize(1280, 720);
    window.workspace.resetLayout();
    window.show();
    Results& results = window.session.results;
    spinUntil([&] { return results.isCurrent(View::Surface) && window.windowHandle()->isExposed(); });
    fmt::print("first_picture {}\n",
               static_cast<double>(QDateTime::currentMSecsSinceEpoch()) / 1000 - launchedAt);

    auto* formula = window.findChild<QLineEdit*>("formula1");
    const auto edit = [&] {
        QTest::keyClick(formula, Qt::Key_End);
        QTest::keyClicks(formula,
                         formula->text().endsWith('1') && formula->text().contains("0.0") ? "1" : "+0.01");
    };
    std::vector<double> edits;
    for (int k = 0; k < 9; ++k) {
        const TimeLeft clock;
        edit();
        spinUntil([&] { return results.isCurrent(View::Surface); });
        edits.push_back(clock.elapsed());
        QTest::qWait(150);
    }
    report("edit", edits);

    for (const bool isBusy : {true, false})
        for (const View view : {View::Surface, View::Map}) {
            if (isBusy)
                edit();
            spinUntil([&] { return isBusy ? results.isCurrent(view) : results.isSettled(); });
            PlotWidget& plot = *window.workspace.plots()[static_cast<int>(view)];
            timeDrag(std::string(view == View::Map ? "drag" : "orbit") + (isBusy ? "_busy" : ""), plot,
                     view == View::Map ? plot.rect().center() - QPoint(20, 0) : QPoint(70, 90));
        }
}

void timeFigures(const Scene& scene) {
    Snapshot snapshot{scene, buildModel(scene)};
    complete(snapshot, {View::Map});
    for (const View view : {View::Surface, View::Map})
        for (const auto& [format, name] :
             {std::pair(Format::Pdf, "pdf"), {Format::Svg, "svg"}, {Format::Png, "png"}}) {
            snapshot.scene.figure.views = {view};
            std::vector<double> runs;
            std::size_t bytes = 0;
            for (int run = 0; run < 3; ++run) {
                const TimeLeft clock;
                bytes = renderFile(snapshot, format).size();
                runs.push_back(clock.elapsed());
            }
            report(viewNames()[static_cast<int>(view)] + "_" + name, runs);
            fmt::print("{}_{}_bytes {}\n", viewNames()[static_cast<int>(view)], name, bytes);
        }
}

} // namespace
} // namespace wganscape

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("wganscape-benchmark");
    const QStringList arguments = QApplication::arguments();
    const wganscape::Scene scene = wganscape::loadScene(arguments.at(1).toStdString());
    arguments.size() > 2 ? wganscape::timeWindow(scene, arguments[2].toDouble())
                         : wganscape::timeFigures(scene);
}
