#include "core/report/csv.h"

#include "core/support/error.h"
#include "core/table/cell_text.h"

#include <fmt/compile.h>
#include <fmt/format.h>
#include <tbb/parallel_pipeline.h>

#include <algorithm>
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

/// The cells that follow a node's coordinates.
template <class Visitor>
void forEachResult(const Sample& node, std::size_t axes, Visitor visit) {
    visit(node.value);
    for (const double slope : std::span(node.gradient.data(), axes))
        visit(node.differentiable ? slope : notANumber);
    visit(node.whyNoSlopes != nullptr ? notANumber : node.differentiable ? 1 : 0);
}

constexpr int longestNumber = 24;

/// Writes nothing for NaN, and 0 for −0. Returns the end of what it wrote.
char* writeNumber(double number, char* to) {
    if (number == 0 || number == 1) {
        *to = number == 0 ? '0' : '1';
        return to + 1;
    }
    return std::isnan(number) ? to : fmt::format_to(to, FMT_COMPILE("{}"), number);
}

void appendNumber(double number, std::string& text) {
    std::array<char, longestNumber> digits{};
    text.append(digits.data(), writeNumber(number, digits.data()));
}

} // namespace

Csv::Csv(const std::vector<std::string>& header) : columns_(header.size()) {
    for (const std::string& name : header)
        *this << name;
}

Csv& Csv::operator<<(double number) {
    appendNumber(number, text_);
    return endCell();
}

Csv& Csv::operator<<(std::string_view text) {
    const bool needsQuotes = text.find_first_of(",\"\n") != std::string_view::npos;
    text_ += needsQuotes ? "\"" : "";
    text_ += looksLikeFormula(text) ? "'" : "";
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
    // For few atoms, writing the numbers takes a fair share of computing them. So the coordinates, which
    // repeat, are written once and copied.
    std::array coordinates{Names(landscape.columns()), Names(landscape.rows())};
    for (std::size_t axis = 0; axis < axes.size(); ++axis)
        for (std::size_t k = 0; k < coordinates[axis].size(); ++k) {
            appendNumber(landscape.coordinates[axis][k], coordinates[axis][k]);
            coordinates[axis][k] += ',';
        }
    const std::size_t longestRow = (2 * axes.size() + 2) * (longestNumber + 1) * landscape.columns();
    const auto rowText = [&](int row) {
        std::string text(longestRow, '\0');
        char* end = text.data();
        for (int column = 0; column < landscape.columns(); ++column) {
            end = std::ranges::copy(coordinates[0][column], end).out;
            end = std::ranges::copy(coordinates[1][row], end).out;
            forEachResult(landscape.node(column, row), axes.size(), [&](double cell) {
                end = writeNumber(cell, end);
                *end++ = ',';
            });
            end[-1] = '\n';
        }
        text.resize(end - text.data());
        return text;
    };

    std::string text = Csv(gridColumns(axes)).text();
    text.reserve(text.size() + longestRow * landscape.rows()); // only address space, until it is used
    int begun = 0;
    const auto nextRow = [&](tbb::flow_control& flow) {
        if (begun == landscape.rows())
            flow.stop();
        return begun++;
    };
    using enum tbb::filter_mode;
    tbb::parallel_pipeline(64, tbb::make_filter<void, int>(serial_in_order, nextRow) &
                                   tbb::make_filter<int, std::string>(parallel, rowText) &
                                   tbb::make_filter<std::string, void>(
                                       serial_in_order, [&](const std::string& row) { text += row; }));
    return text;
}

std::string gridNpy(const Landscape& landscape, const Names& axes) {
    for (const std::string& axis : axes)
        if (std::ranges::count(gridColumns(axes), axis) > 1)
            throw InputError("an array cannot have two fields named " + inQuotes(axis) +
                             "; rename that parameter, or write CSV");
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
    const auto add = [&](double cell) { bytes.append(std::bit_cast<std::array<char, 8>>(cell).data(), 8); };
    bytes.reserve(bytes.size() + 8 * gridColumns(axes).size() * landscape.nodes.size());
    for (int row = 0; row < landscape.rows(); ++row)
        for (int column = 0; column < landscape.columns(); ++column) {
            std::ranges::for_each_n(landscape.theta(column, row).data(), std::ssize(axes), add);
            forEachResult(landscape.node(column, row), axes.size(), add);
        }
    return bytes;
}

std::vector<std::string> notesOnUndefined(const Landscape& landscape, std::string_view quantity) {
    std::vector<std::string> notes;
    for (const auto& [counts, lack] : {std::pair(&landscape.undefined, "is undefined"),
                                       {&landscape.withoutSlopes, "has no known gradient"}})
        for (const auto& [reason, count] : *counts)
            notes.push_back(fmt::format("{} {} at {} of {} nodes: {}", quantity, lack, count,
                                        landscape.nodes.size(), reason));
    return notes;
}

std::vector<std::string> notesOnKinks(const Kinks& kinks, std::optional<double> wanted) {
    std::vector<std::string> notes;
    std::ranges::transform(kinks.caveats(wanted), std::back_inserter(notes), &Caveat::text);
    return notes;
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
    for (const Jump& jump : kinks.jumps) {
        ++number;
        for (const Theta& at : jump.at)
            (csv << number << "jump" << "").add(at, axes.size()) << notANumber;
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

std::string pointsCsv(const Points& points, Names coordinates,
                      const std::map<std::string, Eigen::VectorXd>& columns) {
    Names header = coordinates.empty() ? numbered("x", points.rows()) : std::move(coordinates);
    for (const auto& [name, values] : columns)
        header.push_back(name);
    Csv csv(header);
    for (int i = 0; i < points.cols(); ++i) {
        for (const double coordinate : points.col(i))
            csv << coordinate;
        for (const auto& [name, values] : columns)
            csv << values[i];
    }
    return csv.text();
}

std::string criticCsv(const Critic& critic, const Points& points, Names coordinates) {
    return pointsCsv(points, std::move(coordinates), {{"critic", critic.anchoredAt(points)}});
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

} // namespace wganscape
