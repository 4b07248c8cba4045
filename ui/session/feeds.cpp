// The part of Results that keeps the extra parts up to date.
#include "ui/session/results.h"
#include "ui/views/extras.h"

namespace wganscape {

void Results::watch(const QObject* viewer, std::vector<View> views) {
    if (views.empty())
        watched_.erase(viewer);
    else
        watched_[viewer] = std::move(views);
    if (snapshot_.model.problem)
        updateFeeds();
}

bool Results::isComputing(Part part) const {
    const auto feed = feeds_.find(part);
    return feed != feeds_.end() && feed->second.isWanted && feed->second.finished != feed->second.asked;
}

bool Results::isOfThisScene(Part part) const {
    const Feed& feed = feeds_.at(part);
    return feed.shown == feed.asked || feed.shown >= feed.oldestOfUse;
}

std::optional<double> Results::progressOf(Part part) const {
    return isComputing(part) ? feeds_.at(part).progress : std::nullopt;
}

void Results::updateFeeds() {
    std::vector<View> views;
    for (const auto& [viewer, shown] : watched_)
        views.insert(views.end(), shown.begin(), shown.end());
    const std::set<Part> wanted = partsFor(views, snapshot_.scene);

    for (auto& [part, feed] : feeds_) {
        using enum Producer::Change;
        const auto change =
            feed.inputs.model.problem ? feed.producer->changeBetween(feed.inputs, snapshot_) : Anew;
        feed.isWanted = wanted.contains(part);
        if (change == Anew || !feed.isWanted) {
            feed.lane.cancel();
            if (std::exchange(feed.progress, std::nullopt))
                QMetaObject::invokeMethod(this, &Results::progressed, Qt::QueuedConnection);
            feed.oldestOfUse = feed.asked + 1;
        }
        if (change != None || (!feed.isWanted && feed.finished != feed.asked)) {
            feed.inputs = {snapshot_.scene, snapshot_.model};
            feed.isSubmitted = false;
            ++feed.asked;
        }
        if (isComputing(part) && !std::exchange(feed.isSubmitted, true))
            request(part, feed);
    }
}

void Results::request(Part part, Feed& feed) {
    submit(feed.lane, [this, part, &feed, inputs = feed.inputs,
                       number = feed.asked](const std::stop_token& stop, const Deliver& deliver) {
        const auto publish = [&](const std::shared_ptr<const Extra>& extra, bool isFinal) {
            deliver([this, part, &feed, number, extra, isFinal] {
                if (number < feed.oldestOfUse)
                    return;
                snapshot_.extras[part] = extra;
                feed.shown = number;
                feed.shownProblem = feed.inputs.model.problem;
                feed.shownComparison = feed.inputs.scene.comparison;
                if (isFinal)
                    feed.finished = number;
                if (isFinal && std::exchange(feed.progress, std::nullopt))
                    Q_EMIT progressed();
                Q_EMIT changed();
            });
        };
        const Job job = reportingJob(stop, deliver, [&feed, number](double done) {
            if (number >= feed.oldestOfUse)
                feed.progress = done;
        });
        try {
            publish(
                feed.producer->produce(inputs, job, [&](const auto& preview) { publish(preview, false); }),
                true);
        } catch (const InputError& error) {
            auto refused = std::make_shared<Extra>();
            refused->refusal = error.what();
            publish(refused, true);
        }
    });
}

} // namespace wganscape
