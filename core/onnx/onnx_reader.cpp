#include "core/files/files.h"
#include "core/onnx/onnx.h"
#include "core/onnx/operators.h"
#include "core/onnx/tensors.h"
#include "core/support/error.h"
#include <algorithm>
#include <deque>
#include <filesystem>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <map>
#include <optional>
#include <set>

namespace wganscape {
namespace {

using OnnxNode = onnx::NodeProto;

template <class Table>
auto entryNamed(const Table& table, std::string_view name) {
    const auto found = std::ranges::find(table, name, &Table::value_type::first);
    return found != table.end() ? std::optional(found->second) : std::nullopt;
}

const onnx::AttributeProto* attributeOf(const OnnxNode& node, std::string_view name) {
    for (const onnx::AttributeProto& attribute : node.attribute())
        if (attribute.name() == name)
            return &attribute;
    return nullptr;
}

double numberOf(const OnnxNode& node, std::string_view name, double usual) {
    const onnx::AttributeProto* attribute = attributeOf(node, name);
    const double number = attribute == nullptr ? usual
                          : attribute->has_f() ? attribute->f()
                                               : static_cast<double>(attribute->i());
    if (!std::isfinite(number))
        throw InputError(fmt::format("its {} is not finite", name));
    return number;
}

void requireKnownOperators(const onnx::GraphProto& graph) {
    static const std::set<std::string> structural{"Gemm",     "MatMul",  "Constant",           "Identity",
                                                  "CastLike", "Flatten", "BatchNormalization", "Greater",
                                                  "Where"};
    std::vector<std::string> unknown;
    for (const OnnxNode& node : graph.node()) {
        const bool isStandard = node.domain().empty() || node.domain() == "ai.onnx";
        const std::string name = (isStandard ? "" : node.domain() + ".") + node.op_type();
        if (!structural.contains(name) && !entryNamed(arithmeticOperators, name) &&
            !entryNamed(activationOperators, name) && std::ranges::count(unknown, inQuotes(name)) == 0)
            unknown.push_back(inQuotes(name));
    }
    if (unknown.empty())
        return;
    const bool isGelu = unknown == std::vector{inQuotes("Erf")};
    throw InputError(fmt::format("the operator{} {} {} not supported; {}", unknown.size() == 1 ? "" : "s",
                                 fmt::join(unknown, ", "), unknown.size() == 1 ? "is" : "are",
                                 isGelu ? "for a GELU, export with opset_version=20"
                                        : "a network may have dense layers, batch norm and activations"));
}

void requireFewWeights(double count) {
    if (count > mostWeights)
        throw InputError(fmt::format("its {:.0f} weights are over the limit of 5 million", count));
}

double statedWeights(const onnx::GraphProto& graph) {
    double count = 0;
    for (const onnx::TensorProto& tensor : graph.initializer())
        count += isFloating(tensor) && tensor.dims_size() > 0 ? entriesOf(tensor) : 0;
    return count;
}

/// Turns the nodes of an ONNX graph into those of a Graph, in their order.
class GraphBuilder {
public:
    GraphBuilder(const onnx::GraphProto& source, const std::string& path) : source_(source), reader_(path) {
        for (const onnx::TensorProto& tensor : source.initializer())
            values_[tensor.name()] = {.tensor = &tensor, .isInitializer = isFloating(tensor)};
        addInput();
    }

    Checkpoint build() {
        if (source_.output_size() != 1)
            throw InputError(
                fmt::format("it has {} outputs, and a generator has one", source_.output_size()));
        for (const OnnxNode& node : source_.node())
            under(node.op_type() + (node.name().empty() ? "" : " " + inQuotes(node.name())), [&] {
                if (node.output_size() == 0)
                    throw InputError("it has no output");
                const Value result = valueOf(node);
                values_[node.output(0)] = result;
                producers_[node.output(0)] = &node;
            });
        graph_.setOutput(nodeOf(named(source_.output(0).name())));
        const ParameterVector weights =
            Eigen::Map<const ParameterVector>(weights_.data(), std::ssize(weights_));
        return {std::move(graph_), weights, source_.name(), isSingle_};
    }

private:
    /// What a name stands for. A tensor gets its node when it is first used as a number.
    struct Value {
        int node = -1;
        const onnx::TensorProto* tensor = nullptr;
        bool isInitializer = false;
        bool isFlat = true; ///< false while a latent point's coordinates are spread over several dimensions
    };

    void addInput() {
        std::vector<const onnx::ValueInfoProto*> inputs;
        for (const onnx::ValueInfoProto& input : source_.input())
            if (!values_.contains(input.name()))
                inputs.push_back(&input);
        if (inputs.size() != 1)
            throw InputError(
                fmt::format("it has {} inputs, and a generator has one: the latent points", inputs.size()));
        const auto& dimensions = inputs[0]->type().tensor_type().shape().dim();
        double width = dimensions.empty() ? 0 : 1;
        for (int k = dimensions.size() > 1 ? 1 : 0; k < dimensions.size(); ++k) // the first is the batch
            width *= static_cast<double>(std::max<std::int64_t>(dimensions[k].dim_value(), 0));
        if (width < 1 || width > mostWeights)
            throw InputError("its input does not state the width of a latent point");
        graph_ = Graph(static_cast<Eigen::Index>(width));
        values_[inputs[0]->name()] = {.node = 0,
                                      .isFlat = dimensions.rbegin()->dim_value() == graph_.latentWidth()};
    }

    [[nodiscard]] const Value& named(const std::string& name) const {
        const auto found = values_.find(name);
        if (found == values_.end())
            throw InputError(inQuotes(name) + " is used before it is made");
        return found->second;
    }

    [[nodiscard]] const Value& operand(const OnnxNode& node, int index) const {
        if (index >= node.input_size())
            throw InputError("it has too few inputs");
        return named(node.input(index));
    }

    int nodeOf(const Value& value) {
        if (!value.isFlat)
            throw InputError("the latent points have several dimensions here; flatten them first");
        if (value.tensor == nullptr && value.node < 0)
            throw InputError("the operator Greater is supported only as a part of Softplus");
        if (value.tensor == nullptr)
            return value.node;
        const auto [entry, isNew] = tensorNodes_.try_emplace(value.tensor);
        if (!isNew)
            return entry->second;
        const Eigen::VectorXd numbers = reader_.valuesOf(*value.tensor);
        if (!value.isInitializer || value.tensor->dims_size() == 0)
            return entry->second = graph_.addConstant(dimensionsOf(*value.tensor), numbers);
        requireFewWeights(static_cast<double>(weights_.size() + numbers.size()));
        isSingle_ = value.tensor->data_type() != onnx::TensorProto::DOUBLE;
        weights_.insert(weights_.end(), numbers.begin(), numbers.end());
        return entry->second = graph_.addWeights(value.tensor->name(), dimensionsOf(*value.tensor));
    }

    int nodeOf(const OnnxNode& node, int index) { return nodeOf(operand(node, index)); }

    /// For what is read as it stands, and is no weight.
    Eigen::VectorXd numbersOf(const OnnxNode& node, int index) {
        if (operand(node, index).tensor == nullptr)
            throw InputError(inQuotes(node.input(index)) + " must be a constant");
        return reader_.valuesOf(*operand(node, index).tensor);
    }

    int scaled(int node, double factor) {
        return factor == 1 ? node
                           : graph_.addWithConstant(node, Graph::Kind::Multiply,
                                                    Eigen::VectorXd::Constant(1, factor));
    }

    Value valueOf(const OnnxNode& node) {
        const std::string& type = node.op_type();
        if (type == "Identity")
            return copyOf(node);
        if (type == "CastLike") // all is computed in doubles
            return operand(node, 0);
        if (type == "Flatten")
            return flattened(node);
        if (type == "Constant")
            return constantOf(node);
        if (type == "Greater")
            return {};
        if (type == "Where")
            return softplusOf(node);
        if (type == "Gemm" || type == "MatMul")
            return {productOf(node)};
        if (type == "BatchNormalization")
            return {batchNormOf(node)};
        const int first = nodeOf(node, 0);
        if (const auto kind = entryNamed(arithmeticOperators, type))
            return {graph_.addArithmetic(*kind, first, nodeOf(node, 1))};
        Activation activation = *entryNamed(activationOperators, type);
        activation.alpha = numberOf(node, "alpha", activation.alpha);
        if (const auto* approximate = attributeOf(node, "approximate");
            approximate != nullptr && approximate->s() == "tanh")
            activation.kind = Activation::Kind::GeluByTanh;
        return {graph_.addActivation(activation, first)};
    }

    /// PyTorch's older exporter writes a parameter as the Identity of another that has the same numbers. If
    /// those are all alike, as in fresh biases, it is no sign that the two are shared.
    Value copyOf(const OnnxNode& node) {
        Value value = operand(node, 0);
        if (!value.isInitializer)
            return value;
        if (const Eigen::VectorXd numbers = numbersOf(node, 0); numbers.minCoeff() == numbers.maxCoeff()) {
            value.tensor = &listed_.emplace_back(*value.tensor);
            listed_.back().set_name(node.output(0));
        }
        return value;
    }

    Value flattened(const OnnxNode& node) {
        Value value = operand(node, 0);
        value.isFlat = true;
        if (numberOf(node, "axis", 1) != 1 || !graph_[nodeOf(value)].usesLatent)
            throw InputError("only each latent point by itself can be flattened, with axis 1");
        return value;
    }

    Value constantOf(const OnnxNode& node) {
        if (const auto* value = attributeOf(node, "value"))
            return {.tensor = &value->t()};
        onnx::TensorProto& tensor = listed_.emplace_back();
        tensor.set_name(node.output(0));
        tensor.set_data_type(onnx::TensorProto::FLOAT);
        if (attributeOf(node, "value_float") != nullptr || attributeOf(node, "value_int") != nullptr) {
            tensor.add_float_data(
                static_cast<float>(numberOf(node, "value_float", numberOf(node, "value_int", 0))));
        } else if (const auto* several = attributeOf(node, "value_floats")) {
            *tensor.mutable_float_data() = several->floats();
            tensor.add_dims(several->floats_size());
        } else {
            tensor.set_data_type(onnx::TensorProto::UNDEFINED);
        }
        return {.tensor = &tensor};
    }

    /// Y = α·A·B + β·C, of which a Graph holds the transpose.
    int productOf(const OnnxNode& node) {
        if (numberOf(node, "transA", 0) != 0)
            throw InputError("transA would mix the latent points");
        const int input = scaled(nodeOf(node, 0), numberOf(node, "alpha", 1));
        const int matrix = nodeOf(node, 1);
        const bool hasAddend = node.input_size() > 2 && !node.input(2).empty();
        return graph_.addProduct(matrix, numberOf(node, "transB", 0) != 0, input,
                                 hasAddend ? scaled(nodeOf(node, 2), numberOf(node, "beta", 1)) : -1);
    }

    /// (x − mean) / √(variance + ε) · scale + bias
    int batchNormOf(const OnnxNode& node) {
        using enum Graph::Kind;
        if (numberOf(node, "training_mode", 0) != 0 || node.output_size() > 1)
            throw InputError("in training mode it mixes the latent points; call eval() before exporting");
        const Eigen::VectorXd deviation =
            (numbersOf(node, 4).array() + numberOf(node, "epsilon", double{1e-5F})).sqrt();
        if (!(deviation.array() > 0).all())
            throw InputError("a running variance is not above zero");
        int result = graph_.addWithConstant(nodeOf(node, 0), Subtract, numbersOf(node, 3));
        result = graph_.addWithConstant(result, Divide, deviation);
        result = graph_.addArithmetic(Multiply, result, nodeOf(node, 1));
        return graph_.addArithmetic(Add, result, nodeOf(node, 2));
    }

    /// The node that made a name, if it is of that type and has two inputs, or one for Softplus.
    [[nodiscard]] const OnnxNode* madeBy(const std::string& name, std::string_view type) const {
        const auto found = producers_.find(name);
        const bool fits = found != producers_.end() && found->second->op_type() == type &&
                          found->second->input_size() == (type == "Softplus" ? 1 : 2);
        return fits ? found->second : nullptr;
    }

    /// PyTorch writes Where(βx > 20, x, Softplus(βx) / β) to keep from overflowing. The two agree there to
    /// 2e-9, and the smooth one is taken, as the step between them is no part of the network.
    Value softplusOf(const OnnxNode& node) {
        constexpr double leastThreshold = 20;
        const Value smooth = operand(node, 2);
        const OnnxNode* test = madeBy(node.input(0), "Greater");
        const OnnxNode* quotient = madeBy(node.input(2), "Div");
        const OnnxNode* softplus =
            madeBy(quotient != nullptr ? quotient->input(0) : node.input(2), "Softplus");
        if (test != nullptr && softplus != nullptr && test->input(0) == softplus->input(0) &&
            numbersOf(*test, 1).minCoeff() >= leastThreshold) {
            if (quotient == nullptr && node.input(1) == test->input(0))
                return smooth;
            const OnnxNode* product = madeBy(test->input(0), "Mul");
            if (quotient != nullptr && product != nullptr && product->input(0) == node.input(1) &&
                std::ranges::equal(numbersOf(*product, 1), numbersOf(*quotient, 1)))
                return smooth;
        }
        throw InputError("it is supported only as a part of Softplus, with a threshold of at least 20");
    }

    const onnx::GraphProto& source_;
    TensorReader reader_;
    Graph graph_{1};
    std::vector<double> weights_;
    bool isSingle_ = true;
    std::map<std::string, Value> values_;
    std::map<std::string, const OnnxNode*> producers_;
    std::map<const onnx::TensorProto*, int> tensorNodes_;
    std::deque<onnx::TensorProto> listed_; ///< those that the file does not hold as such
};

} // namespace

Checkpoint parseOnnx(std::string_view bytes, const std::string& path) {
    onnx::ModelProto model;
    if (!model.ParseFromArray(bytes.data(), static_cast<int>(bytes.size())) || !model.has_graph())
        throw InputError(bytes.starts_with("PK")
                             ? "it is a PyTorch or zip file, not ONNX; save it with torch.onnx.export"
                             : "it is cut short, or is not an ONNX file");
    requireKnownOperators(model.graph());
    requireFewWeights(statedWeights(model.graph()));
    return GraphBuilder(model.graph(), path).build();
}

Checkpoint readOnnx(const std::string& path) {
    const std::filesystem::path file(path);
    under(file.filename().string(), [&] { requireSmallEnough(path); });
    const std::string bytes = readBytes(path);
    Checkpoint checkpoint = under(file.filename().string(), [&] { return parseOnnx(bytes, path); });
    checkpoint.name = file.stem().string();
    return checkpoint;
}

} // namespace wganscape
