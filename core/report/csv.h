#pragma once

// Results as text that pandas, R and pgfplots read as it is. Numbers round-trip and ignore the locale.

#include "core/landscape/kinks.h"
#include "core/landscape/probe.h"

namespace wganscape {

/// Builds a CSV table a cell at a time.
class Csv {
public:
    explicit Csv(const std::vector<std::string>& header);

    /// NaN leaves the cell empty.
    Csv& operator<<(double number);
    Csv& operator<<(std::string_view text);

    /// The first entries of θ, one for each of `axes`.
    Csv& add(const Theta& theta, std::size_t axes);

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    Csv& endCell();

    std::string text_;
    std::size_t columns_;
    std::size_t cells_ = 0;
};

using Names = std::vector<std::string>;

/// `a,b,value,grad_a,grad_b,differentiable`, first axis fastest.
[[nodiscard]] std::string gridCsv(const Landscape& landscape, const Names& axes);

/// The same columns as a NumPy structured array, indexed [second axis, first axis]. Throws InputError if an
/// axis has the name of another column.
[[nodiscard]] std::string gridNpy(const Landscape& landscape, const Names& axes);

/// How many nodes have no value, or no known slopes: a note for each reason.
[[nodiscard]] std::vector<std::string> notesOnUndefined(const Landscape& landscape,
                                                        std::string_view quantity = "V");

/// What the search left out, for a reader who expects kinks down to the size `wanted`.
[[nodiscard]] std::vector<std::string> notesOnKinks(const Kinks& kinks, std::optional<double> wanted);

[[nodiscard]] std::string kinksCsv(const Kinks& kinks, const Names& axes);
[[nodiscard]] std::string sliceCsv(const Slice& slice, const Names& axes);
/// One row for each point: its coordinates, and then its entry of each of `columns`.
[[nodiscard]] std::string pointsCsv(const Points& points, Names coordinates,
                                    const std::map<std::string, Eigen::VectorXd>& columns);
[[nodiscard]] std::string criticCsv(const Critic& critic, const Points& points, Names coordinates);
[[nodiscard]] std::string planCsv(const Frozen& frozen, const Points& targets);
} // namespace wganscape
