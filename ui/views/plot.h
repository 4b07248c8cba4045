#pragma once

#include "core/results/producer.h"
#include "ui/figure/field.h"

namespace wganscape {

struct LandscapeBase;

/// Paints one view, and remembers where things went so that they can be picked.
///
/// Like a producer, a plot sees only the inputs that it has read, so it is out of date exactly when they
/// change.
class Plot {
public:
    /// The base does not depend on θ0, so the window keeps it as an image and repaints only the overlay in a
    /// drag.
    enum class Change { None, Overlay, Base };

    virtual ~Plot() = default;

    /// Takes what it draws, its subject first. What it asks for is what gets computed; any of it may be
    /// missing.
    virtual Change read(Reader& reader) = 0;

    /// Puts what it has read on the scales that it has in every frame of an animation.
    virtual void holdStill(Scales& /*scales*/) {}

    virtual void paintBase(const Canvas& /*canvas*/, const QRectF& /*room*/) {}
    virtual void paintOverlay(const Canvas& canvas, const QRectF& room) = 0;

    /// The landscape that its base shows. Null if it has no base.
    [[nodiscard]] virtual const LandscapeBase* landscape() const { return nullptr; }

    /// The θ that is shown at a place, if any.
    [[nodiscard]] virtual std::optional<Theta> thetaAt(QPointF /*place*/) const { return std::nullopt; }

    /// Where θ is shown, if the plot shows the plane of θ or a line in it.
    [[nodiscard]] virtual std::optional<QPointF> placeOf(const Theta& /*theta*/) const {
        return std::nullopt;
    }

    /// The names of the two parameters whose plane is shown at a place; none unless it shows several planes.
    [[nodiscard]] virtual std::vector<std::string> pairAt(QPointF /*place*/) const { return {}; }

    /// The single θ at which it shows that the loss jumps.
    [[nodiscard]] virtual std::vector<Theta> jumpPoints() const { return {}; }

    /// The axes, for a flat plot of the θ plane or of data space.
    [[nodiscard]] virtual const Axes* axes() const { return nullptr; }
};

/// A plot without a base, drawn from comparable `Inputs`.
template <class Inputs>
class PlotOf : public Plot {
public:
    using InputsFrom = Inputs (*)(Reader&);

    explicit PlotOf(InputsFrom inputsFrom) : inputsFrom_(inputsFrom) {}

    Change read(Reader& reader) final {
        const Inputs before = std::exchange(inputs_, inputsFrom_(reader));
        return inputs_ == before ? Change::None : Change::Overlay;
    }

protected:
    Inputs inputs_;

private:
    InputsFrom inputsFrom_;
};

/// The inputs of a plot that draws one result and nothing else.
template <class Producer>
Shared<typename Producer::Result> resultOf(Reader& reader) {
    return reader.get<Producer>();
}

/// Says in the middle of the room why there is no picture.
void paintNotice(const Canvas& canvas, const QRectF& room, const QString& text);

} // namespace wganscape
