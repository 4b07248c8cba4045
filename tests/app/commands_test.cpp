#include "core/table/table.h"
#include "tests/app/program.h"
#include "tests/catch.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

using namespace wganscape;
using Json = nlohmann::json;

namespace {

/// A folder of inputs. In valley.toml, V = |a| + c·b for b > 0.
struct Inputs : Scratch {
    Inputs() {
        write("valley.toml", R"(metric = "manhattan"
            target.file = "origin.csv"
            latent.points = [0]
            generator.formula = ["a", "c*b"]
            parameters = { a = { range = [-1, 1], value = 1 }, b = { range = [1, 2], value = 1 }, c = 2 }
            grid.size = [3, 2])");
        write("origin.csv", "x,y\n0,0\nNA,1\n");
        write("a.csv", "x,y,w\n3,4,1\n6,8,3\n");
        write("b.csv", "Y;X\n4;3\n");
        write("typo.csv", "x,y\n1,2\n3,6o\n");
        write("many.csv", repeated("1,2\n", 20'001));
        write("broken.toml", "[target\n");
    }

    /// The standard output of a run that must succeed.
    [[nodiscard]] std::string output(const std::string& arguments) const {
        const Outcome outcome = runProgram(*this, arguments);
        CAPTURE(arguments, outcome.err);
        REQUIRE(outcome.status == 0);
        return outcome.out;
    }
};

} // namespace

TEST_CASE_METHOD(Inputs, "grid prints results on standard output and notes on standard error") {
    const Outcome outcome = runProgram(*this, "grid valley.toml");
    CHECK(outcome.status == 0);
    CHECK_THAT(outcome.out, StartsWith("a,b,value,grad_a,grad_b,differentiable\n-1,1,3,-1,2,1\n0,1,2,,,0\n"));
    CHECK(outcome.err == "wganscape: origin.csv: left out 1 of 2 rows with a missing cell\n");
}

TEST_CASE_METHOD(Inputs, "grid follows its options") {
    CHECK(output("grid valley.toml --size 5x4 --at c=10 --threads 1 --out \"a grid.csv\"").empty());
    const Table grid(readBytes(path("a grid.csv")), "");
    CHECK(grid.rows() == 20);
    CHECK(grid.number(19, grid.columnNamed("value")) == 21);
    CHECK(output("grid valley.toml --out g.NPY").empty());
    CHECK_THAT(readBytes(path("g.NPY")), StartsWith("\x93NUMPY"));
}

TEST_CASE_METHOD(Inputs, "probe describes a smooth point") {
    const Json probe = Json::parse(output("probe valley.toml --radius 0.5 --towards a=-1"));
    CHECK(probe.at("value") == 3);
    CHECK(probe.at("gap").get<double>() == Approx(0).margin(1e-12));
    CHECK(probe.at("differentiable") == true);
    CHECK(probe.at("gradient") == Json{{"a", 1}, {"b", 2}});
    CHECK(probe.at("critic_gradient") == probe.at("gradient"));
    CHECK(probe.at("lipschitz_bound").get<double>() >= std::hypot(1, 2) - 1e-9);
    CHECK(probe.at("towards").at("value") == 3);
    CHECK(probe.at("towards").at("frozen_plan") == 3);
    CHECK(probe.at("towards").at("frozen_critic").get<double>() <= 3);
}

TEST_CASE_METHOD(Inputs, "probe gives one-sided slopes at a kink") {
    const Json probe = Json::parse(output("probe valley.toml --at a=0 --direction a=-3,b=1"));
    CHECK(probe.at("differentiable") == false);
    CHECK(probe.at("gradient").is_null());
    CHECK(probe.at("slope") == 5);
}

TEST_CASE_METHOD(Inputs, "kinks finds a valley between the nodes") {
    const Json kinks = Json::parse(output("kinks valley.toml --size 8x8 --min-jump 0.5"));
    REQUIRE(kinks.at("curves").size() == 1);
    const Json& curve = kinks["curves"][0];
    CHECK(curve.at("kind") == "valley");
    REQUIRE(curve.at("points").size() == curve.at("jump").size());
    CHECK(curve["points"].at(0).at(0).get<double>() == Approx(0).margin(1e-6));
    CHECK(curve["jump"].at(0).get<double>() == Approx(2));
    CHECK(kinks.at("points").empty());
    CHECK(kinks.at("min_jump").get<double>() <= 0.5);
    CHECK(output("kinks valley.toml --out k.csv").empty());
    CHECK_THAT(readBytes(path("k.csv")), StartsWith("kink,kind,origin,a,b,jump\n1,valley,"));
}

TEST_CASE_METHOD(Inputs, "critic is zero at the origin and takes columns by name") {
    write("points.csv", "label,y,x,other\np,0,0,9\nq,2,1,9\n");
    const Table critic(output("critic valley.toml --points points.csv"), "");
    CHECK(critic.number(1, critic.columnNamed("x")) == 1);
    CHECK(critic.number(0, critic.columnNamed("critic")) == 0);
    CHECK(*critic.number(1, critic.columnNamed("critic")) == Approx(-3));
}

TEST_CASE_METHOD(Inputs, "distance prints one number") {
    CHECK(output("distance b.csv origin.csv") == "5\n");
    CHECK(output("distance b.csv origin.csv --metric Chebyshev") == "4\n");
    CHECK(output("distance a.csv b.csv --weight-column w") == "3.75\n");
    CHECK(output("distance a.csv b.csv --columns x") == "1.5\n");
    CHECK(output("distance a.csv b.csv --columns 1") == "1.5\n");
    CHECK(std::stod(output("distance many.csv origin.csv --samples 10")) == Approx(std::hypot(1, 2)));
}

TEST_CASE_METHOD(Inputs, "distance says what it read unless the columns are named") {
    write("image.csv", repeated(repeated("7,", 27) + "7\n", 28));
    CHECK_THAT(runProgram(*this, "distance image.csv image.csv").err, Contains("28 points in 28 dimensions"));
    CHECK_THAT(runProgram(*this, "distance a.csv a.csv").err,
               Contains("a.csv: 2 points in 3 dimensions (x, y, w)"));
    CHECK(runProgram(*this, "distance a.csv a.csv --columns x,y").err.empty());
}

TEST_CASE_METHOD(Inputs, "The format of a table is given for both tables or for each") {
    write("counted.txt", "1 2\n6 8\n");
    CHECK(output("distance counted.txt counted.txt --skip 1,0") == fmt::format("{}\n", std::hypot(5, 6) / 2));
    CHECK(output("distance counted.txt origin.csv --header yes") == "10\n");
    CHECK_THAT(output("critic valley.toml --points counted.txt --skip 1"), StartsWith("x1,x2,critic\n6,8,"));
}

TEST_CASE_METHOD(Inputs, "Hours lie on a circle of period 24, and are noted without it") {
    write("late.csv", "t\n23.5\n");
    write("early.csv", "t\n0.5\n");
    CHECK_THAT(runProgram(*this, "distance late.csv early.csv --metric circle").err, Contains("--period"));
    const Outcome outcome = runProgram(*this, "distance late.csv early.csv --metric circle --period 24");
    CHECK(outcome.out == "1\n");
    CHECK_THAT(outcome.err, !Contains("--period"));
    write("clock.toml", "metric = 'circle'\ntarget.file = 'late.csv'\nlatent.points = [0]\ngenerator.formula "
                        "= 'a'\nparameters.a = 2");
    CHECK(Json::parse(output("probe clock.toml --period 24")).at("value") == 2.5);
}

TEST_CASE_METHOD(Inputs, "critic reads its own output as points") {
    write("origin.csv", GENERATE(as<std::string>(), "-log10(p),y\n", "", "critic,y\n") + "0,0\n");
    write("points.csv", readBytes(path("origin.csv")) + "1,2\n");
    const std::string once = output("critic valley.toml --points points.csv");
    write("once.csv", once);
    CHECK(output("critic valley.toml --points once.csv") == once);
}

TEST_CASE_METHOD(Inputs, "scenes lists names that the other commands accept") {
    const QStringList lines = QString::fromStdString(output("scenes")).split('\n', Qt::SkipEmptyParts);
    REQUIRE(lines.size() > 10);
    for (const QString& line : {lines.front(), lines.back()})
        CHECK(Json::parse(output("probe " + line.section(' ', 0, 0).toStdString())).at("value") >= 0);
}

TEST_CASE_METHOD(Inputs, "Help has examples and the version has a number") {
    CHECK_THAT(output("--version"), Matches("wganscape \\d+\\.\\d+\\.\\d+\n"));
    const std::string help = output("--help");
    CHECK_THAT(help, Contains("Examples:"));
    for (const std::string command : {"grid", "probe", "kinks", "critic", "distance", "scenes"}) {
        CHECK_THAT(help, Contains("\n  " + command + " "));
        CHECK_THAT(output(command + " --help"), Contains("Example:\n  wganscape " + command));
    }
}

TEST_CASE_METHOD(Inputs, "Bad input exits 2 with one message and writes nothing") {
    const auto [arguments, cause] = GENERATE(values<std::pair<std::string, std::string>>({
        {"grid broken.toml --out kept.csv", "broken.toml: line 1: not valid TOML"},
        {"grid absent.toml --out kept.csv", "cannot read absent.toml"},
        {"grid swpa --out kept.csv", "did you mean 'swap'?"},
        {"grid valley.toml --size 4097x2 --out kept.csv", "--size: 4097 is over the limit of 4096"},
        {"grid valley.toml --size 8x", "--size: expected a size such as 64x48"},
        {"grid valley.toml --threads 0", "--threads: 0 is below 1"},
        {"grid valley.toml --at a=0 --at a=1", "--at"},
        {"grid valley.toml --at d=1", "unknown --at parameter 'd'"},
        {"grid valley.toml --at a=1,5", "--at: expected name=number"},
        {"grid valley.toml --at a=nan", "--at: 'nan' is not a finite number"},
        {"grid valley.toml --out absent/g.csv", "cannot write absent/g.csv"},
        {"grid valley.toml --sise 8", "--sise"},
        {"--at a=0,b=0 probe swap", "'--at' is for the window, not for probe"},
        {"--lesson duality scenes", "'--lesson' is for the window"},
        {"circle grid swap --out kept.csv", "'circle' is for the window"},
        {"grid valley.toml --period 24", "a period needs the metric circle"},
        {"distance b.csv b.csv --metric circle --period -1", "the period must be above zero"},
        {"distance b.csv b.csv --header maybe", "--header: unknown value 'maybe'; the choices are yes, no"},
        {"distance b.csv b.csv --encoding klingon", "--encoding: unknown encoding 'klingon'"},
        {"distance b.csv b.csv --skip 2", "no rows of numbers after --skip 2"},
        {"grid", "SCENE is required"},
        {"probe valley.toml --direction d=1 --out kept.csv", "--direction: unknown parameter 'd'"},
        {"probe valley.toml --radius -1", "--radius: -1 is below 0"},
        {"kinks valley.toml --min-jump big --out kept.csv", "--min-jump: 'big'"},
        {"critic valley.toml --points typo.csv --out kept.csv", "typo.csv: line 3: '6o'"},
        {"distance origin.csv typo.csv", "typo.csv: line 3: '6o'"},
        {"distance a.csv origin.csv", "a.csv has 3 coordinates but origin.csv has 2"},
        {"distance a.csv b.csv --weight-column mass", "a.csv: there is no column 'mass'"},
        {"distance b.csv b.csv --metric manhatan", "did you mean 'manhattan'?"},
        {"distance origin.csv many.csv", "take part of many.csv with --samples"},
    }));
    write("kept.csv", "earlier result");
    const int files = entries();
    const Outcome outcome = runProgram(*this, arguments);
    CAPTURE(arguments, outcome.err);
    CHECK(outcome.status == 2);
    CHECK(outcome.out.empty());
    CHECK_THAT(outcome.err, StartsWith("wganscape: ") && Contains(cause));
    CHECK(std::ranges::count(outcome.err, '\n') == 1);
    CHECK(readBytes(path("kept.csv")) == "earlier result");
    CHECK(entries() == files);
}
