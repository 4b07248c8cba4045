#include "core/scene/results.h"

#include <fmt/compile.h>
#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <bit>

namespace wganscape {
namespace {

Names joined(std::initializer_list<Names> parts) {
    Names all;
    for (const Names& part : parts)
        all.insert(all.end(), part.begin(), part.end());
    return all;
}

Names numbered(std::string_view stem, Eigen::Index count) {
    Names names;
    for (int k = 1; k <= count; ++k)
        names.push_back(fmt::format("{}{}", stem, k));
    return names;
}

Names gridColumns(const Names& axes) {
    Names gradient;
    for (const std::string& axis : axes)
        gradient.push_back("grad_" + axis);
    return joined({axes, {"value"}, gradient, {"differentiable"}});
}

template <class Visitor>
void forEachCellOfRow(const Landscape& landscape, int row, Visitor visit) {
    const int axes = landscape.grid.axes();
    for (int column = 0; column < landscape.columns(); ++column) {
        const Sample& node = landscape.node(column, row);
        for (int axis = 0; axis < axes; ++axis)
            visit(landscape.theta(column, row)[axis]);
        visit(node.value);
        for (int axis = 0; axis < axes; ++axis)
            visit(node.differentiable ? node.gradient[axis] : notANumber);
        visit(node.differentiable ? 1 : 0);
    }
}

} // namespace

Csv::Csv(const std::vector<std::string>& header) : columns_(header.size()) {
    for (const std::string& name : header)
        *this << name;
}

Csv& Csv::operator<<(double number) {
    std::array<char, 32> digits{};
    if (!std::isnan(number))
        text_.append(digits.data(),
                     fmt::format_to(digits.data(), FMT_COMPILE("{}"), number + 0.0)); // −0 becomes 0
    return endCell();
}

Csv& Csv::operator<<(std::string_view text) {
    const bool needsQuotes = text.find_first_of(",\"\n") != std::string_view::npos;
    text_ += needsQuotes ? "\"" : "";
    text_ += text.find_first_of("=+-@") == 0 ? "'" : ""; // or a spreadsheet would run it as a formula
    for (const char c : text)
        text_.append(c == '"' ? 2 : 1, c);
    text_ += needsQuotes ? "\"" : "";
    return endCell();
}

Csv& Csv::add(const Theta& theta, std::size_t axes) {
    return axes == 1 ? *this << theta[0] : *this << theta[0] << theta[1];
}

Csv& Csv::endCell() {
    text_ += ++cells_ % columns_ == 0 ? '\n' : ',';
    return *this;
}

std::string gridCsv(const Landscape& landscape, const Names& axes) {
    // For few atoms, writing the numbers takes a fair share of computing them.
    const Csv header(gridColumns(axes));
    std::vector<Csv> rows(landscape.rows(), header);
    tbb::parallel_for(0, landscape.rows(), [&](int row) {
        forEachCellOfRow(landscape, row, [&](double cell) { rows[row] << cell; });
    });
    std::string text = header.text();
    for (const Csv& row : rows)
        text.append(row.text(), header.text().size());
    return text;
}

std::string gridNpy(const Landscape& landscape, const Names& axes) {
    std::string fields;
    for (const std::string& name : gridColumns(axes))
        fields +=
            fmt::format("({:?}, '{}f8'), ", name, std::endian::native == std::endian::little ? '<' : '>');
    std::string header =
        fmt::format("{{'descr': [{}], 'fortran_order': False, 'shape': ({}{},)}}", fields,
                    axes.size() == 2 ? fmt::format("{}, ", landscape.rows()) : "", landscape.columns());
    header.append(63 - (header.size() + 12) % 64, ' ') += '\n';
    std::string bytes("\x93NUMPY\x03\x00", 8); // version 3 allows names in UTF-8
    for (const unsigned shift : {0U, 8U, 16U, 24U})
        bytes += static_cast<char>(header.size() >> shift);
    bytes += header;
    for (int row = 0; row < landscape.rows(); ++row)
        forEachCellOfRow(landscape, row, [&](double cell) {
            bytes.append(std::bit_cast<std::array<char, 8>>(cell).data(), 8);
        });
    return bytes;
}

std::string kinksCsv(const Kinks& kinks, const Names& axes) {
    Csv csv(joined({{"kink", "kind", "origin"}, axes, {"jump"}}));
    int number = 0;
    for (const std::vector<Kink>* group : {&kinks.curves, &kinks.points})
        for (const Kink& kink : *group) {
            ++number;
            for (const KinkVertex& vertex : kink.vertices)
                (csv << number << nameOf(kink.kind) << nameOf(kink.origin)).add(vertex.at, axes.size())
                    << vertex.jump;
        }
    return csv.text();
}

std::string sliceCsv(const Slice& slice, const Names& axes) {
    Csv csv(joined({{"step"}, axes, {"value", "frozen_critic", "frozen_plan"}}));
    for (std::size_t k = 0; k < slice.steps.size(); ++k)
        (csv << slice.steps[k]).add(slice.thetaAt(slice.steps[k]), axes.size())
            << slice.value[k] << slice.lower[k] << slice.upper[k];
    return csv.text();
}

std::string criticCsv(const Critic& critic, const Points& points, Names coordinates) {
    Csv csv(
        joined({coordinates.empty() ? numbered("x", points.rows()) : std::move(coordinates), {"critic"}}));
    const Eigen::VectorXd values = critic.anchoredAt(points);
    for (int i = 0; i < points.cols(); ++i) {
        for (const double coordinate : points.col(i))
            csv << coordinate;
        csv << values[i];
    }
    return csv.text();
}

std::string planCsv(const Frozen& frozen, const Points& targets) {
    Csv csv(
        joined({{"source", "target", "mass"}, numbered("x", targets.rows()), numbered("y", targets.rows())}));
    for (const Move& move : frozen.plan) {
        csv << move.source + 1 << move.target + 1 << move.mass;
        for (const Point end : {pointAt(frozen.positions, move.source), pointAt(targets, move.target)})
            for (const double coordinate : end)
                csv << coordinate;
    }
    return csv.text();
}

std::string pathsCsv(Loss& loss, const std::vector<std::vector<std::array<double, 2>>>& paths,
                     const Names& axes) {
    Csv csv(joined({{"path", "step"}, axes, {"value"}}));
    for (int path = 0; path < std::ssize(paths); ++path)
        for (int step = 0; step < std::ssize(paths[path]); ++step) {
            const Theta theta(paths[path][step].data());
            (csv << path + 1 << step).add(theta, axes.size()) << loss.sample(theta).value;
        }
    return csv.text();
}

} // namespace wganscape
