#include "ui/charts/chart.h"

#include <QAreaSeries>
#include <QChart>
#include <QGraphicsLayout>
#include <QGraphicsScene>
#include <QLineSeries>
#include <QValueAxis>

namespace wganscape {

/// The chart holds only series, in canvas coordinates. Frames and labels are those of every other view.
struct ChartPainter::Items {
    QGraphicsScene scene;
    QChart* chart = new QChart;
    QValueAxis* horizontal = new QValueAxis;
    QValueAxis* vertical = new QValueAxis;
    std::vector<QLineSeries*> lines;
    std::vector<QAreaSeries*> areas;

    template <class Series>
    Series* attach(Series* series) {
        chart->addSeries(series);
        series->attachAxis(horizontal);
        series->attachAxis(vertical);
        return series;
    }

    QLineSeries& line(std::size_t index) {
        if (index == lines.size())
            lines.push_back(attach(new QLineSeries));
        return *lines[index];
    }

    QAreaSeries& area(std::size_t index) {
        if (index == areas.size()) {
            areas.push_back(attach(new QAreaSeries(new QLineSeries(chart), new QLineSeries(chart))));
            areas.back()->setPen(QPen(Qt::NoPen));
        }
        return *areas[index];
    }
};

Polyline polylineOf(std::span<const double> xs, std::span<const double> ys) {
    Polyline points;
    for (std::size_t k = 0; k < xs.size(); ++k)
        points << QPointF(xs[k], ys[k]);
    return points;
}

std::vector<double> heightsOf(const Polyline& points) {
    std::vector<double> heights;
    std::ranges::transform(points, std::back_inserter(heights), &QPointF::y);
    return heights;
}

ChartPainter::ChartPainter() = default;
ChartPainter::~ChartPainter() = default;

void ChartPainter::paint(const Canvas& canvas, const Axes& axes, const std::vector<Curve>& curves,
                         const std::vector<Band>& bands) {
    if (!items_) {
        items_ = std::make_unique<Items>();
        items_->scene.setItemIndexMethod(QGraphicsScene::NoIndex);
        items_->scene.addItem(items_->chart);
        items_->chart->setBackgroundVisible(false);
        items_->chart->legend()->hide();
        items_->chart->addAxis(items_->horizontal, Qt::AlignBottom);
        items_->chart->addAxis(items_->vertical, Qt::AlignLeft);
        items_->horizontal->hide();
        items_->vertical->hide();
    }
    const QRectF frame = axes.area.adjusted(-2, -2, 2, 2);
    const QRectF local({}, frame.size());
    items_->chart->setGeometry(local);
    items_->chart->setPlotArea(local);
    items_->horizontal->setRange(frame.left(), frame.right());
    items_->vertical->setRange(-frame.bottom(), -frame.top());
    items_->chart->layout()->activate();
    const auto upwards = [&](const Polyline& onCanvas) {
        return QTransform::fromScale(1, -1).map(simplified(onCanvas));
    };
    const auto inside = [&](Polyline points) {
        for (QPointF& point : points)
            point = axes.map(point);
        return upwards(pressed(points, axes.area));
    };

    std::size_t areas = 0;
    for (const Band& band : bands) {
        QAreaSeries& series = items_->area(areas++);
        series.setBrush(band.colour);
        series.lowerSeries()->replace(inside(band.lower));
        series.upperSeries()->replace(inside(band.upper));
    }
    constexpr std::size_t mostSeries = 100; // each new series takes longer to add than the last
    std::vector<Curve> rest;
    std::size_t lines = 0;
    for (const Curve& curve : curves)
        for (const Polyline& part : axes.trace({curve.points})) {
            if (lines == mostSeries) {
                rest.push_back({part, curve.stroke});
                continue;
            }
            QLineSeries& series = items_->line(lines++);
            series.setPen(curve.stroke.pen());
            series.replace(upwards(part));
        }
    for (std::size_t k = 0; k < items_->areas.size(); ++k)
        items_->areas[k]->setVisible(k < areas);
    for (std::size_t k = 0; k < items_->lines.size(); ++k)
        items_->lines[k]->setVisible(k < lines);
    items_->scene.render(&canvas.painter, frame, local, Qt::IgnoreAspectRatio);
    for (const Curve& part : rest)
        canvas.lines({part.points}, part.stroke);
}

} // namespace wganscape
