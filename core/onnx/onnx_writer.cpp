#include "core/onnx/onnx.h"
#include "core/onnx/operators.h"
#include "core/onnx/tensors.h"
#include <algorithm>
#include <fmt/format.h>

namespace wganscape {
namespace {

class GraphWriter {
public:
    GraphWriter(const Checkpoint& checkpoint, onnx::GraphProto& target)
        : checkpoint_(checkpoint), graph_(checkpoint.graph), target_(target),
          type_(checkpoint.isSingle ? onnx::TensorProto::FLOAT : onnx::TensorProto::DOUBLE) {}

    void write() {
        target_.set_name(checkpoint_.name.empty() ? "generator" : checkpoint_.name);
        describe(*target_.add_input(), 0);
        describe(*target_.add_output(), graph_.output());
        for (int index = 1; index < graph_.size(); ++index) {
            const Graph::Node& node = graph_[index];
            if (node.kind == Graph::Kind::Weights)
                fill(*target_.add_initializer(), index,
                     checkpoint_.weights.segment(node.offset, node.size()));
            else if (!node.name.empty())
                fill(*target_.add_initializer(), index, node.constant.reshaped());
            else
                addOperation(index);
        }
    }

private:
    [[nodiscard]] std::string nameOf(int index) const {
        return !graph_[index].name.empty() ? graph_[index].name
               : index == 0                ? "/latent"
               : index == graph_.output()  ? "/generated"
                                           : fmt::format("/node{}", index);
    }

    void describe(onnx::ValueInfoProto& value, int index) const {
        value.set_name(nameOf(index));
        auto& tensor = *value.mutable_type()->mutable_tensor_type();
        tensor.set_elem_type(type_);
        tensor.mutable_shape()->add_dim()->set_dim_param("batch");
        tensor.mutable_shape()->add_dim()->set_dim_value(graph_[index].rows);
    }

    void fill(onnx::TensorProto& tensor, int index, const Eigen::VectorXd& values) const {
        tensor.set_name(nameOf(index));
        tensor.set_data_type(type_);
        for (const std::int64_t size : graph_[index].shape)
            tensor.add_dims(size);
        const auto store = [&](const auto& numbers) {
            tensor.mutable_raw_data()->assign(reinterpret_cast<const char*>(numbers.data()),
                                              numbers.size() * sizeof(numbers[0]));
        };
        checkpoint_.isSingle ? store(Eigen::VectorXf(values.cast<float>())) : store(values);
    }

    void addOperation(int index) {
        using Attribute = onnx::AttributeProto;
        const Graph::Node& node = graph_[index];
        onnx::NodeProto& operation = *target_.add_node();
        const auto attribute = [&](const char* name, Attribute::AttributeType type) -> Attribute& {
            Attribute& added = *operation.add_attribute();
            added.set_name(name);
            added.set_type(type);
            return added;
        };
        operation.add_output(nameOf(index));
        const bool isProduct = node.kind == Graph::Kind::Product;
        for (const int input :
             {isProduct ? node.right : node.left, isProduct ? node.left : node.right, node.addend})
            if (input >= 0)
                operation.add_input(nameOf(input));

        if (node.kind == Graph::Kind::Constant) {
            operation.set_op_type("Constant");
            fill(*attribute("value", Attribute::TENSOR).mutable_t(), index, node.constant.reshaped());
        } else if (isProduct) {
            operation.set_op_type("Gemm");
            attribute("transB", Attribute::INT).set_i(node.transposesLeft ? 1 : 0);
        } else if (node.kind == Graph::Kind::Activate) {
            const Activation::Kind kind = node.activation.kind;
            operation.set_op_type(std::string(activationOperators[static_cast<int>(kind)].first));
            if (kind == Activation::Kind::LeakyRelu || kind == Activation::Kind::Elu)
                attribute("alpha", Attribute::FLOAT).set_f(static_cast<float>(node.activation.alpha));
            if (kind == Activation::Kind::GeluByTanh)
                attribute("approximate", Attribute::STRING).set_s("tanh");
        } else {
            operation.set_op_type(
                std::string(std::ranges::find(arithmeticOperators, node.kind,
                                              &decltype(arithmeticOperators)::value_type::second)
                                ->first));
        }
    }

    const Checkpoint& checkpoint_;
    const Graph& graph_;
    onnx::GraphProto& target_;
    onnx::TensorProto::DataType type_;
};

} // namespace

std::string formatOnnx(const Checkpoint& checkpoint) {
    constexpr int operatorSet = 20;  // the first with Gelu
    constexpr int formatVersion = 9; // which came with it
    onnx::ModelProto model;
    model.set_ir_version(formatVersion);
    model.set_producer_name("wganscape");
    model.add_opset_import()->set_version(operatorSet);
    GraphWriter(checkpoint, *model.mutable_graph()).write();
    return model.SerializeAsString();
}

} // namespace wganscape
