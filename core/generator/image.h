#pragma once

#include "core/support/numeric.h"

namespace wganscape {

/// Where the generator puts a set of latent points at one θ, and how they move with each axis.
struct Image {
    Points positions;
    Points velocityA;
    Points velocityB;
    Eigen::VectorXd noise;      ///< how far rounding, of θ included, may have moved each atom
    bool hasCorner = false;     ///< some atom's velocity may depend on the direction taken
    std::uint64_t branches = 0; ///< changes when an atom passes a corner of the generator
};

/// A value with its derivatives by the two axes and by the first latent coordinate.
struct Jet {
    double value = 0;
    Theta byTheta = Theta::Zero();
    double byLatent = 0;
};

} // namespace wganscape
