#pragma once

#include "core/support/immutable.h"
#include <array>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace wganscape {

/// What the user has placed in the plane of θ.
struct Annotations {
    using Place = std::array<double, 2>;
    using Path = std::vector<Place>;

    /// The most that are drawn. A scene may hold more, and keeps them.
    static constexpr std::size_t mostPins = 1000;
    static constexpr std::size_t mostPaths = 1000;
    static constexpr std::size_t mostPathPoints = 1'000'000; ///< in all

    std::vector<Place> pins; ///< where critics were frozen
    std::vector<Path> paths; ///< descents within the plane

    /// A descent that moves all parameters. It can be made again, so this is all that is kept.
    struct Ball {
        Place start{};
        int steps = 0;
        bool operator==(const Ball&) const = default;
    };
    static constexpr std::size_t mostBalls = 20; ///< older ones are dropped
    std::vector<Ball> balls;

    /// A run that was trained elsewhere. It is held by the names of its parameters, so it outlasts the axes.
    struct Run {
        using Columns = std::map<std::string, std::vector<double>>;
        std::string name;
        std::string colour; ///< as "#rrggbb"; empty for the next of the usual ones
        Immutable<std::vector<double>> steps;
        Immutable<Columns> values; ///< of each parameter, at each of the steps
        bool operator==(const Run&) const = default;
    };
    std::vector<Run> runs;

    /// Throws InputError if there are more pins or paths than are drawn.
    void requireDrawable() const;
    /// The newest of them, as many as are drawn.
    [[nodiscard]] std::span<const Place> drawnPins() const;
    [[nodiscard]] std::span<const Path> drawnPaths() const;

    bool operator==(const Annotations&) const = default;
};

} // namespace wganscape
