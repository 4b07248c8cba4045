#include "ui/views/snapshot.h"

namespace wganscape {
namespace {

Theta gradientNear(const Landscape& landscape, int column, int row) {
    if (const Sample& node = landscape.node(column, row); node.differentiable || !std::isfinite(node.value))
        return node.differentiable ? node.gradient : Theta::Constant(notANumber);
    Theta sum = Theta::Zero();
    int count = 0;
    for (int y = std::max(row - 1, 0); y < std::min(row + 2, landscape.rows()); ++y)
        for (int x = std::max(column - 1, 0); x < std::min(column + 2, landscape.columns()); ++x)
            if (landscape.node(x, y).differentiable) {
                sum += landscape.node(x, y).gradient;
                ++count;
            }
    return sum / std::max(count, 1);
}

int nearest(const std::vector<double>& nodes, double x) {
    const auto above = std::lower_bound(nodes.begin(), nodes.end() - 1, x);
    return static_cast<int>(above - nodes.begin()) -
           (above != nodes.begin() && x - above[-1] < *above - x ? 1 : 0);
}

} // namespace

Terrain::Terrain(Landscape computed) : landscape(std::move(computed)) {
    for (ScalarField* field : {&heights, &steepness, &gradient.front(), &gradient.back()})
        *field = {landscape.coordinates[0], landscape.coordinates[1]};
    std::vector<double> slopes;
    for (int row = 0; row < landscape.rows(); ++row)
        for (int column = 0; column < landscape.columns(); ++column) {
            const Theta near = gradientNear(landscape, column, row);
            heights.values.push_back(landscape.node(column, row).value);
            steepness.values.push_back(near.stableNorm());
            gradient[0].values.push_back(near[0]);
            gradient[1].values.push_back(near[1]);
            if (std::isfinite(steepness.values.back()) && steepness.values.back() > 0)
                slopes.push_back(steepness.values.back());
        }
    heightRange = rangeOf(heights.values);
    if (heightRange.low < heightRange.width() / 8) // so that a minimum near zero stands on the floor
        heightRange.low = std::min(heightRange.low, 0.0);
    heightRange = padded(heightRange, 0);
    steepnessRange = padded(rangeOf(steepness.values, Range{0, 0}), 0);
    if (!slopes.empty()) {
        const auto high = slopes.begin() + std::ssize(slopes) * 4 / 5;
        std::ranges::nth_element(slopes, high);
        typicalSlope = *high;
    }
    contours = contoursOf(heights, 13);
}

double Terrain::heightAt(const Theta& theta) const {
    const int column = nearest(heights.xs, theta[0]);
    const int row = nearest(heights.ys, theta[1]);
    const Sample& node = landscape.node(column, row);
    const Theta offset = theta - landscape.theta(column, row);
    return node.differentiable ? node.value + node.gradient.dot(offset)
           : heights.isEmpty() ? node.value
                               : heights.at(pointOf(theta));
}

} // namespace wganscape
