#include "core/onnx/onnx.h"
#include "tests/core/networks.h"
#include "tests/scene/scratch.h"
#include <filesystem>
#include <onnx/onnx_pb.h>

namespace wganscape {
namespace {

using namespace fixtures;

/// Builds an ONNX model as an exporter would, from z of 2 coordinates to y.
struct ModelMaker {
    onnx::ModelProto model;

    explicit ModelMaker(const std::vector<int>& shape = {3, 2}) {
        auto& input = *graph().add_input();
        input.set_name("z");
        for (const int size : shape)
            input.mutable_type()->mutable_tensor_type()->mutable_shape()->add_dim()->set_dim_value(size);
        graph().add_output()->set_name("y");
    }

    onnx::GraphProto& graph() { return *model.mutable_graph(); }

    onnx::TensorProto& tensor(const std::string& name, const std::vector<int>& shape,
                              const std::vector<float>& values) {
        onnx::TensorProto& added = *graph().add_initializer();
        added.set_name(name);
        added.set_data_type(onnx::TensorProto::FLOAT);
        added.mutable_dims()->Add(shape.begin(), shape.end());
        added.mutable_float_data()->Add(values.begin(), values.end());
        return added;
    }

    void node(const std::string& type, const std::vector<std::string>& inputs, const std::string& output,
              const std::map<std::string, float>& attributes = {}) {
        onnx::NodeProto& added = *graph().add_node();
        added.set_op_type(type);
        added.mutable_input()->Add(inputs.begin(), inputs.end());
        added.add_output(output);
        for (const auto& [name, value] : attributes) {
            onnx::AttributeProto& attribute = *added.add_attribute();
            attribute.set_name(name);
            name == "alpha" || name == "beta" || name == "epsilon" ? attribute.set_f(value)
                                                                   : attribute.set_i(static_cast<int>(value));
        }
    }

    [[nodiscard]] Checkpoint read() const { return parseOnnx(model.SerializeAsString()); }
    [[nodiscard]] std::string refusal() const {
        return refusalOf([&] { return read(); });
    }
    [[nodiscard]] Theta at(const Theta& z) const {
        const Checkpoint network = read();
        return NetworkGenerator(network.graph).positions(network.weights, z);
    }
};

ModelMaker oneLayer(const std::string& output = "y") {
    ModelMaker maker;
    maker.tensor("w", {2, 2}, {1, 2, 3, 4});
    maker.node("MatMul", {"z", "w"}, output);
    return maker;
}

TEST_CASE("A network that is written as ONNX reads back the same") {
    Random random(1);
    for (const Activation& activation : allActivations()) {
        Checkpoint network = tangledNetwork(activation, random);
        const Points latent = random.normals(2, 5);
        const Points expected = NetworkGenerator(network.graph).positions(network.weights, latent);
        const Checkpoint read = parseOnnx(formatOnnx(network));
        CHECK(NetworkGenerator(read.graph).positions(read.weights, latent).isApprox(expected, 1e-14));
        CHECK(read.weightsFor(network.graph) == network.weights);
        network.isSingle = true;
        CHECK(parseOnnx(formatOnnx(network)).weightsFor(network.graph) ==
              network.weights.cast<float>().cast<double>());
    }
}

TEST_CASE("ONNX's operators compute what its definitions say") {
    CHECK(oneLayer().at({1, 10}) == Theta(31, 42));

    ModelMaker gemm({3, 2, 1, 1});
    gemm.tensor("w", {2, 2}, {1, 2, 3, 4});
    gemm.tensor("b", {1, 2}, {1, -1});
    gemm.node("Flatten", {"z"}, "flat");
    gemm.node("Gemm", {"flat", "w", "b"}, "y", {{"transB", 1}, {"alpha", 2}, {"beta", 0.5}});
    CHECK(gemm.at({1, 10}) == Theta(42.5, 85.5));

    ModelMaker norm;
    norm.tensor("scale", {2}, {2, 3});
    norm.tensor("mean", {2}, {1, 2});
    norm.tensor("variance", {2}, {3, 8});
    norm.node("Identity", {"scale"}, "bias"); // as an exporter merges equal tensors
    norm.node("BatchNormalization", {"z", "scale", "bias", "mean", "variance"}, "y", {{"epsilon", 1}});
    CHECK(norm.at({5, 8}) == Theta(6, 9));
    CHECK(norm.read().weights.size() == 2);

    ModelMaker softplus = oneLayer("x");
    softplus.tensor("threshold", {}, {20});
    softplus.node("Softplus", {"x"}, "smooth");
    softplus.node("Greater", {"x", "threshold"}, "large");
    softplus.node("Where", {"large", "x", "smooth"}, "y");
    CHECK(softplus.at({1, 0}).isApprox(Theta(std::log1p(std::exp(1)), std::log1p(std::exp(2)))));
    softplus.graph().mutable_initializer(1)->set_float_data(0, 1);
    CHECK_THAT(softplus.refusal(), Contains("Where") && Contains("threshold"));

    ModelMaker half = oneLayer();
    onnx::TensorProto& weights = *half.graph().mutable_initializer(0);
    weights.set_data_type(onnx::TensorProto::FLOAT16);
    weights.set_raw_data(std::string("\x00\x3c\x00\x40\x00\x42\x00\x44", 8));
    CHECK(half.at({1, 10}) == Theta(31, 42));
}

TEST_CASE("Checkpoints are matched by where their weights are used") {
    const auto withBiases = [](const char* second) {
        ModelMaker maker = oneLayer("x");
        maker.tensor("b", {2}, {5, 6});
        maker.tensor("c", {2}, {7, 8});
        maker.node("Add", {"x", "b"}, "h");
        maker.node("Mul", {"h", second}, "y");
        return maker.read();
    };
    CHECK(withBiases("b").weightsFor(withBiases("c").graph) == vectorOf({1, 2, 3, 4, 5, 6, 5, 6}));
    Random random(2);
    const Checkpoint narrow = denseNetwork({2, 3, 2}, {}, random);
    CHECK_THROWS_WITH(narrow.weightsFor(denseNetwork({2, 4, 2}, {}, random).graph),
                      Contains("2-3-2") && Contains("2-4-2"));
    CHECK_THROWS_WITH(narrow.weightsFor(denseNetwork({2, 3, 2}, {Activation::Kind::Tanh}, random).graph),
                      Contains("operations differ"));
}

TEST_CASE("Fresh biases that an exporter has merged or dropped are told apart") {
    ModelMaker maker;
    maker.tensor("w", {2, 2}, {1, 2, 3, 4});
    maker.tensor("b", {2}, {0, 0});
    maker.node("Identity", {"b"}, "c");
    maker.node("Gemm", {"z", "w", "b"}, "x");
    maker.node("Gemm", {"x", "w", "c"}, "y");
    const Checkpoint merged = maker.read();
    CHECK(merged.weights.size() == 8);
    maker.graph().mutable_node(1)->mutable_input()->RemoveLast();
    CHECK(maker.read().weightsFor(merged.graph) == merged.weights);
}

TEST_CASE("A tensor that is held is no parameter, and is saved all the same") {
    Random random(4);
    const Checkpoint whole = tangledNetwork({}, random);
    const Checkpoint held = whole.holding({"shared", "scale"});
    const Points latent = random.normals(2, 3);
    CHECK(held.weights.size() == whole.weights.size() - 10);
    CHECK(NetworkGenerator(held.graph)
              .positions(held.weights, latent)
              .isApprox(NetworkGenerator(whole.graph).positions(whole.weights, latent)));
    CHECK(whole.weightsFor(held.graph) == held.weights);
    CHECK(parseOnnx(formatOnnx(held)).weightsFor(whole.graph) == whole.weights);
    CHECK_THROWS_WITH(whole.holding({"sharred"}), Contains("shared"));
}

TEST_CASE("A network that cannot be run is refused with the cause") {
    const auto refusalWith = [](const std::function<void(ModelMaker&)>& spoil) {
        ModelMaker maker = oneLayer("x");
        spoil(maker);
        return maker.refusal();
    };
    CHECK_THAT(refusalWith([](ModelMaker& m) { m.node("Conv", {"x", "w"}, "y"); }),
               Contains("'Conv' is not supported"));
    CHECK_THAT(refusalWith([](ModelMaker& m) { m.node("MatMul", {"w", "x"}, "y"); }), Contains("mix"));
    CHECK_THAT(refusalWith([](ModelMaker& m) { m.node("Add", {"x", "w"}, "y"); }), Contains("do not fit"));
    CHECK_THAT(refusalWith([](ModelMaker& m) { m.node("Add", {"x"}, "y"); }), Contains("too few inputs"));
    CHECK_THAT(refusalWith([](ModelMaker& m) { m.tensor("huge", {3000, 2000}, {}); }), Contains("5 million"));
    CHECK_THAT(refusalWith([](ModelMaker& m) { m.graph().mutable_initializer(0)->set_float_data(1, NAN); }),
               Contains("'w'") && Contains("not finite"));
    CHECK_THAT(refusalWith([](ModelMaker& m) { m.graph().mutable_initializer(0)->add_float_data(1); }),
               Contains("5 numbers"));
}

TEST_CASE("No damage to an ONNX file does more than get it refused") {
    Random random(3);
    const std::string whole = formatOnnx(tangledNetwork({}, random));
    CHECK_THAT(refusalOf([&] { return parseOnnx(whole.substr(0, whole.size() / 2)); }),
               Contains("cut short"));
    int refused = 0;
    for (int trial = 0; trial < 1500; ++trial) {
        std::string damaged = whole;
        damaged[random.below(std::ssize(damaged))] =
            static_cast<char>(random.below(trial % 2 == 0 ? 256 : 8));
        refused += static_cast<int>(refusalOf([&] {
                                        const Checkpoint network = parseOnnx(damaged);
                                        const NetworkGenerator generator(network.graph);
                                        return generator.pullBack(
                                            network.weights, Points::Ones(network.graph.latentWidth(), 3),
                                            Points::Ones(generator.dimension(), 3));
                                    }) != "(not refused)");
    }
    CHECK(refused > 500);
}

TEST_CASE("External weights are read only from beside the network") {
    const Scratch folder;
    const std::array<float, 5> numbers{0, 1, 2, 3, 4};
    const std::string_view bytes(reinterpret_cast<const char*>(numbers.data()), sizeof numbers);
    const auto readFrom = [&](const std::string& location, const char* length = "16") {
        ModelMaker maker = oneLayer();
        onnx::TensorProto& weights = *maker.graph().mutable_initializer(0);
        weights.clear_float_data();
        weights.set_data_location(onnx::TensorProto::EXTERNAL);
        for (const auto& [key, value] :
             {std::pair("location", location), {"offset", "4"}, {"length", length}}) {
            auto& entry = *weights.add_external_data();
            entry.set_key(key);
            entry.set_value(value);
        }
        return readOnnx(folder.write("models/g.onnx", maker.model.SerializeAsString())).weights;
    };
    folder.write("models/g.onnx.data", bytes);
    const std::string outside = folder.write("other.data", bytes);
    std::filesystem::create_symlink(outside, folder.path("models/link.data"));
    CHECK(readFrom("g.onnx.data") == vectorOf({1, 2, 3, 4}));
    for (const std::string& location : {std::string("../other.data"), outside, std::string("link.data")})
        CHECK_THROWS_WITH(readFrom(location), Contains("only from a file beside"));
    CHECK_THROWS_WITH(readFrom("absent.data"), Contains("absent.data") && Contains("copy"));
    CHECK_THROWS_WITH(readFrom("g.onnx.data", "32"), Contains("cut short"));
}

} // namespace

} // namespace wganscape
