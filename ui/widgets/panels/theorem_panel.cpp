#include "ui/widgets/panels/theorem_panel.h"
#include "core/results/full_point.h"
#include "core/scene/parameter_space.h"
#include "ui/widgets/panels/theorem_text.h"
#include <QCheckBox>

#include "core/results/neighbourhood.h"
#include "core/results/sampling_error.h"
#include "ui/figure/label.h"
#include "ui/widgets/forms/fields.h"
#include "ui/widgets/forms/view_sliders.h"
#include "ui/widgets/shell/theme.h"

#include <QFormLayout>
#include <QScrollBar>
#include <QSlider>
#include <QTextBrowser>

namespace wganscape {

TheoremPanel::TheoremPanel(Session& session)
    : session_(session), text_(described(new QTextBrowser, "theoremText", tr("The theorem at θ₀"))),
      takesAll_(described(new QCheckBox(tr("&All parameters")), "theoremTakesAll",
                          tr("Untick for the plane of the axes alone"))) {
    setObjectName("theorem");
    text_->setFrameShape(QFrame::NoFrame);
    text_->setToolTip({});
    text_->document()->setDocumentMargin(8);
    auto* radius = new QFormLayout;
    radius->setContentsMargins(8, 0, 8, 4);
    radius->addRow(takesAll_);
    connect(takesAll_, &QCheckBox::clicked, this,
            [this](bool isOn) { session_.look([&](Scene& scene) { scene.view.theoremTakesAll = isOn; }); });
    radius->addRow(tr("&Radius"), makeRadiusSlider(session));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(text_);
    column->addLayout(radius);
    throttle_.setSingleShot(true);
    connect(&throttle_, &QTimer::timeout, this, &TheoremPanel::refresh);
    connect(&session.results, &LiveResults::changed, this, [this] {
        if (visibleRegion().isEmpty())
            session_.results.want(this, {});
        else if (!throttle_.isActive()) // nobody reads numbers faster than this
            throttle_.start(50);
    });
}

void TheoremPanel::paintEvent(QPaintEvent* /*event*/) {
    if (!throttle_.isActive())
        throttle_.start(0);
}

void TheoremPanel::refresh() {
    const Scene& scene = session_.scene();
    LiveResults& results = session_.results;
    takesAll_->setVisible(!planeHoldsAll(scene));
    takesAll_->setChecked(scene.view.theoremTakesAll);
    const bool isAll = scene.view.theoremTakesAll && !planeHoldsAll(scene);
    results.want(this, isAll ? std::vector{keyOf<FullPointProducer>} : std::vector<ProducerKey>());

    const auto measured = results.get<SamplingErrorProducer>(Freshness::Final);
    const std::optional<SamplingError> error = measured ? *measured : std::nullopt;
    Lookup lookup(results.snapshot(), Freshness::Stale);
    QString html = html_; // a stale result may be of other parameters, so its old text stays
    if (!isAll) {
        const Shared<Neighbourhood> around = lookup.get<NeighbourhoodProducer>();
        html = around ? theoremInPlane(*around, scene, error) : QString();
    } else if (const auto point = lookup.get<FullPointProducer>(); lookup.freshness() >= Freshness::Behind) {
        html = point ? theoremOverAll(*point, scene, error)
                     : QString::fromStdString(lookup.refusal()).toHtmlEscaped();
    }
    text_->setEnabled(lookup.freshness() == Freshness::Final); // greyed while stale
    if (std::exchange(html_, html) == html)
        return;
    const int scroll = text_->verticalScrollBar()->value();
    text_->setHtml(html);
    text_->verticalScrollBar()->setValue(scroll);
}

} // namespace wganscape
