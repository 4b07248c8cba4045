#pragma once

// Root finding and quadrature, in forms that Boost lacks: a guarded Newton step, and several integrands at
// once.

#include "core/support/numeric.h"

#include <boost/math/quadrature/gauss_kronrod.hpp>

#include <numeric>

namespace wganscape {

/// Where `function`, which returns a value and its derivative, is zero between `negative` and `positive`.
/// The function reports a value that it cannot tell from zero as 0.
template <class Function>
double findRoot(Function function, double negative, double positive, double guess) {
    double lastStep = infinity;
    while (true) {
        const auto [value, derivative] = function(guess);
        if (value == 0)
            return guess;
        (value < 0 ? negative : positive) = guess;
        double next = guess - value / derivative;
        if (!((next < negative) != (next < positive) && std::abs(next - guess) < lastStep / 2 &&
              next != guess))
            next = std::midpoint(negative, positive);
        if (next == negative || next == positive)
            return next;
        lastStep = std::abs(next - guess);
        guess = next;
    }
}

/// Adds up integrals of an array-valued function by adaptive Gauss–Kronrod quadrature.
///
/// The tolerance is relative to all that was added so far, so add the large parts first.
template <int size>
class Quadrature {
public:
    using Values = Eigen::Array<double, size, 1>;

    explicit Quadrature(double tolerance = 1e-12) : tolerance_(tolerance) {}

    template <class Function>
    Values add(const Function& function, double low, double high, int depth = 0) {
        using Kronrod = boost::math::quadrature::gauss_kronrod<double, 21>;
        using Gauss = boost::math::quadrature::gauss<double, 10>;
        const double middle = std::midpoint(low, high);
        const double half = (high - low) / 2;
        Values fine = Kronrod::weights()[0] * half * function(middle);
        Values coarse = Values::Zero();
        for (std::size_t k = 1; k < Kronrod::abscissa().size(); ++k) {
            const double reach = half * Kronrod::abscissa()[k];
            const Values pair = half * (function(middle - reach) + function(middle + reach));
            fine += Kronrod::weights()[k] * pair;
            if (k % 2 == 1)
                coarse += Gauss::weights()[k / 2] * pair;
            if (depth == 0)
                magnitude_ += Kronrod::weights()[k] * pair.abs();
        }
        if (depth == 0)
            splitsLeft_ = 2000; // an integrand that is all rounding noise would never converge
        if (depth < 44 && ((fine - coarse).abs() > tolerance_ * magnitude_ + floor).any() &&
            --splitsLeft_ > 0)
            return add(function, low, middle, depth + 1) + add(function, middle, high, depth + 1);
        sum += fine;
        return fine;
    }

    Values sum = Values::Zero();
    Values floor = Values::Zero(); ///< errors under this are accepted

private:
    double tolerance_;
    Values magnitude_ = Values::Zero();
    int splitsLeft_ = 0;
};

} // namespace wganscape
