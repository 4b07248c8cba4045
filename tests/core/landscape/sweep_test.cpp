#include "core/landscape/landscape.h"
#include "tests/core/fixtures.h"

namespace wganscape::fixtures {
namespace {

TEST_CASE("A sweep on the line, which sorts and counts the atoms, gives what each node gives alone") {
    const std::string name = GENERATE("w1", "w2", "energy", "tv", "kolmogorov");
    const int reach = GENERATE(2, 50); // many atoms coincide, or few
    const bool isWeighted = GENERATE(false, true);
    Random random(reach);
    const Eigen::VectorXd weights = latticePoints(random, 1, isWeighted ? 30 : 0).transpose().array() + 3;
    Problem problem = *problemOf(Atoms(latticePoints(random, 1, 24, reach)),
                                 Atoms(latticePoints(random, 1, 30, reach), weights), {"a + b*abs(z)"});
    problem.loss.name = name;
    const auto shared = std::make_shared<const Problem>(problem);
    const Landscape landscape = sweep(shared, gridOf(9, 9));
    for (int k = 0; k < 81; ++k) {
        CAPTURE(name, reach, isWeighted, k);
        const Sample alone = makeLoss(shared)->at(landscape.theta(k % 9, k / 9));
        CHECK(landscape.nodes[k].value == within(alone.value, 1e-12));
        REQUIRE(landscape.nodes[k].differentiable == alone.differentiable);
        if (alone.differentiable)
            CHECK((landscape.nodes[k].gradient - alone.gradient).norm() < 1e-10);
    }
}

TEST_CASE("Previews start from nine nodes, and their nodes are those of the whole grid") {
    std::vector<Landscape> previews;
    const Landscape whole = sweep(problemOf(onLine({-1, 1}), onLine({0, 1}), {"a + b*z"}), gridOf(33, 33), {},
                                  [&](Landscape coarse) { previews.push_back(std::move(coarse)); });
    REQUIRE(previews.size() == 4);
    CHECK(previews.front().nodes.size() == 9);
    CHECK(previews.front().node(1, 2).value == whole.node(16, 32).value);
}

} // namespace
} // namespace wganscape::fixtures
