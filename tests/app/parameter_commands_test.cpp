#include "tests/app/program.h"
#include "tests/scene/own_problems.h"
#include <nlohmann/json.hpp>

namespace wganscape {
namespace {

struct OwnProblem : Scratch {
    OwnProblem() { write("five.toml", fiveParameters); }

    [[nodiscard]] nlohmann::json json(const std::string& arguments) const {
        const Outcome outcome = runProgram(*this, arguments);
        INFO(outcome.err);
        REQUIRE(outcome.status == 0);
        return nlohmann::json::parse(outcome.out);
    }

    [[nodiscard]] double valueAt(const std::string& arguments) const {
        return json("probe " + arguments)["value"];
    }

    [[nodiscard]] std::string refusal(const std::string& arguments) const {
        const Outcome outcome = runProgram(*this, arguments);
        CHECK((outcome.status == 2 && outcome.out.empty()));
        return outcome.err;
    }
};

TEST_CASE_METHOD(OwnProblem, "probe takes all parameters, or a direction among any of them") {
    const auto all = json("probe five.toml --all --at b=0.3 --direction c=2,a=-1");
    CHECK(all["gradient"].size() == 4);
    CHECK(all["fixed"]["k"] == 1);
    const double byC =
        (valueAt("five.toml --at b=0.3,c=1.500001") - valueAt("five.toml --at b=0.3,c=1.499999")) / 2e-6;
    CHECK(all["gradient"]["c"].get<double>() == Approx(byC).margin(1e-7));
    CHECK(all["slope"].get<double>() == Approx(2 * byC - all["gradient"]["a"].get<double>()).margin(1e-6));
    CHECK_THAT(runProgram(*this, "grid five.toml --axes d,c --range d=3:4 --size 2").out,
               StartsWith("d,c,value,grad_d,grad_c,differentiable\n3,0.5,"));
    CHECK_THAT(refusal("grid five.toml --axes a,a"), Contains("--axes") && Contains("different"));
    CHECK_THAT(refusal("grid five.toml --range a=2:1"), Contains("must rise"));
    CHECK_THAT(runProgram(*this, "train five.toml --all --steps 1 --gradient-norm").out,
               StartsWith("step,a,b,c,d,value,estimate,gradient_norm\n0,0.5,0.5,1.5,0.5,"));
}

TEST_CASE_METHOD(OwnProblem, "fit saves the best scene, and says when it stopped short") {
    const auto fit = json("fit five.toml --out best.toml");
    CHECK(fit["converged"] == true);
    CHECK(fit["at"]["c"].get<double>() == Approx(2));
    CHECK(valueAt("best.toml") < 1e-10);
    CHECK(json("fit five.toml --evaluations 10")["converged"] == false);
    CHECK_THAT(runProgram(*this, "fit five.toml --evaluations 10").err, Contains("not converged"));
    CHECK_THAT(refusal("fit five.toml --out best.onnx"), Contains("formula"));
    CHECK_THAT(refusal("fit five.toml --loss tv"), Contains("no slope"));
}

TEST_CASE_METHOD(OwnProblem, "plane orders a wildcard's checkpoints, and its scene goes through the last") {
    writeCheckpoints(path(), 11);
    const Outcome outcome =
        runInShell(*this, "wganscape plane five.toml --checkpoints step-*.onnx --out plane.toml");
    CHECK_THAT(outcome.out, StartsWith("checkpoint,u,v,value,projected_value\n0,-"));
    CHECK_THAT(outcome.out, Contains("\n10,0,0,"));
    CHECK_THAT(readBytes(path("plane.toml")), Contains(R"(network = "step-11.onnx")"));
    CHECK(QString::fromStdString(outcome.out).section('\n', 11, 11).section(',', 3, 3).toDouble() ==
          Approx(valueAt("plane.toml")));
    CHECK_THAT(refusal("fit plane.toml --out step-3.onnx"), Contains("step-3.onnx"));

    static_cast<void>(json("fit plane.toml --evaluations 100 --out best.onnx"));
    CHECK(runProgram(*this, "plane five.toml --checkpoints best.onnx --out best.toml").status == 0);
    CHECK(valueAt("best.toml") < valueAt("plane.toml") / 5);

    CHECK(runProgram(*this, "plane five.toml --u a=1,c=1 --v d=1 --out slanted.toml").status == 0);
    CHECK(valueAt("slanted.toml --at u=0.25") == Approx(valueAt("five.toml --at a=0.75,c=1.75")));
}

} // namespace

} // namespace wganscape
