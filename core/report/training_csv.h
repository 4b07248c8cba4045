// The results of training and of comparing landscapes, as CSV.
#pragma once

#include "core/report/csv.h"

namespace wganscape {

/// Those that follow `value` and `estimate`.
struct TrainingColumns {
    bool hasDiagnostics = false; ///< `cosine` and `lipschitz`
    bool hasGradientNorm = false;
};

struct DiracRuns;
struct TrainingStep;

/// `before`, then `step,a,b,value,estimate` and, with diagnostics, `cosine,lipschitz`.
[[nodiscard]] Names trainingHeader(Names before, const Names& axes, TrainingColumns columns);
void addTrainingStep(Csv& csv, std::size_t number, const TrainingStep& step, std::span<const double> place,
                     TrainingColumns columns);

/// `step,theta,psi`, after `variant` if that is asked for.
[[nodiscard]] std::string diracCsv(const DiracRuns& dirac, bool withVariant);

/// `a,b,value` of `own`, then the value of `other` under `name` and, unless there is none, its `error`.
[[nodiscard]] std::string comparisonCsv(const Landscape& own, const Landscape& other, const std::string& name,
                                        const std::vector<double>& error, Names axes);

} // namespace wganscape
