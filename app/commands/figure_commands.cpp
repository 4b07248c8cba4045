#include "app/commands/commands.h"
#include "app/progress_bar.h"
#include "app/run_options.h"
#include "app/training_options.h"
#include "core/files/files.h"
#include "core/scene/editing.h"
#include "ui/views/export/animation.h"
#include "ui/views/export/handout.h"
#include "ui/views/export/page.h"

#include <QCoreApplication>

namespace wganscape {
namespace {

/// The scene's figure settings, overridden from the command line.
class FigureOptions {
public:
    explicit FigureOptions(Command& command)
        : scene_(command),
          views_(&command.list("--view", "V[,V…]", oneOf(viewNames()) + "; several make lettered panels")),
          layers_(&command.list("--layers", "L[,L…]", "Draw these layers in place of the scene's")),
          width_(&command.text("--width", "85mm", "In mm, cm, in or pt")),
          height_(&command.text("--height", "60mm", "Chosen to suit if not given")),
          dpi_(&command.number("--dpi", "600", "Resolution of the rasters")),
          font_(&command.number("--font-size", "8", "In points")),
          noTitle_(&command.flag("--no-title", "Leave out the scene's title")),
          greyscale_(&command.flag("--greyscale", "Use no colour")),
          transparent_(&command.flag("--transparent", "Leave the background clear")),
          vector_(&command.flag("--vector-surface", "Draw the surface as polygons")), runs_(command),
          experiments_(command) {}

    [[nodiscard]] Snapshot load() const {
        if (out().empty())
            throw InputError("--out is required: it names the file to write");
        Snapshot snapshot = scene_.load();
        Scene& scene = snapshot.scene;
        FigureSettings& figure = scene.figure;
        if (!views_->empty())
            figure.views.clear();
        for (const std::string& name : *views_)
            figure.views.push_back(viewNamed(name).name);
        experiments_.apply(scene, *snapshot.model.problem, trainingIn(figure.views));
        if (!layers_->empty())
            scene.view.layers.clear();
        for (const std::string& name : *layers_)
            scene.view.layers.insert(static_cast<Layer>(indexOfName(name, layerNames(), "layer")));
        runs_.importInto(scene);
        scene.annotations.requireDrawable();
        if (!width_->empty())
            figure.width = parseLength(*width_);
        if (!height_->empty())
            figure.height = parseLength(*height_);
        figure.dpi = dpi_->value_or(figure.dpi);
        figure.fontSize = font_->value_or(figure.fontSize);
        figure.title &= !*noTitle_;
        figure.greyscale |= *greyscale_;
        figure.transparent |= *transparent_;
        figure.vectorSurface |= *vector_;
        static_cast<void>(pageSize(scene));
        return snapshot;
    }

    [[nodiscard]] const std::string& out() const { return scene_.outputPath(); }

private:
    SceneOptions scene_;
    const std::vector<std::string>*views_, *layers_;
    const std::string *width_, *height_;
    const std::optional<double>*dpi_, *font_;
    const bool *noTitle_, *greyscale_, *transparent_, *vector_;
    RunOptions runs_;
    ExperimentOptions experiments_;
};

void addFigure(CLI::App& program) {
    Command command(program, "figure", "A figure as PDF, SVG or PNG",
                    "swap --view surface,map --width 170mm --out swap.pdf");
    command.run([options = FigureOptions(command)] {
        const auto application = startQt(false);
        Snapshot snapshot = options.load();
        const Format format = formatOf(options.out());
        snapshot = completeFigure(std::move(snapshot), ProgressBar("figure").job());
        noteFailures(snapshot);
        writeFile(options.out(), renderFile(snapshot, format));
    });
}

void addAnimate(CLI::App& program) {
    Command command(program, "animate", "The figure in motion, as MP4, GIF or numbered PNG frames",
                    "swap --motion descent --out descent.mp4");
    const FigureOptions options(command);
    const std::string& motion = command.text(
        "--motion", "M", "orbit (the default), descent, training, or the name of a parameter to sweep");
    const std::optional<int>& frames = command.integer("--frames", "90", "How many", Animation::frameLimits);
    const std::optional<int>& pixels =
        command.integer("--pixels", "1280", "The width of a frame", Animation::widthLimits);
    command.run([options, &motion, &frames, &pixels] {
        const auto application = startQt(false);
        const Snapshot snapshot = options.load();
        std::vector<std::string> motions{"orbit", "descent"};
        std::ranges::transform(snapshot.scene.parameters, std::back_inserter(motions), &Parameter::name);
        motions.emplace_back("training"); // last, so that a parameter of that name wins
        const int choice = motion.empty() ? 0 : indexOfName(motion, motions, "motion");
        const Animation animation{choice + 1 == std::ssize(motions) ? Animation::Motion::Training
                                  : choice < 2                      ? static_cast<Animation::Motion>(choice)
                                                                    : Animation::Motion::Sweep,
                                  motion, frames.value_or(Animation().frames),
                                  pixels.value_or(Animation().width)};
        std::optional<ProgressBar> bar("frames");
        const std::string outcome =
            writeAnimation(snapshot, animation, options.out(), [&](double done, const auto& compute) {
                bar->job().report(done);
                compute({});
            });
        bar.reset();
        note(outcome);
    });
}

void addHandout(CLI::App& program) {
    Command command(program, "handout", "A lesson with its figures, as PDF", "duality --out duality.pdf");
    const std::string& lesson = command.required("LESSON", "A lesson file, or the name of a built-in lesson");
    const std::string& out = command.required("--out", "The PDF to write");
    command.run([&lesson, &out] {
        const auto application = startQt(false);
        static_cast<void>(indexOfName(extensionOf(out), {"pdf"}, "handout format"));
        writeFile(out,
                  renderHandout(loadLesson(lesson, viewNames()), [](const auto& compute) { compute({}); }));
    });
}

} // namespace

void addFigureCommands(CLI::App& program) {
    addFigure(program);
    addAnimate(program);
    addExportCommand(program);
    addHandout(program);
}

} // namespace wganscape
