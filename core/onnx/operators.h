#pragma once

#include "core/generator/network/graph.h"
#include <array>
#include <string_view>

namespace wganscape {

// What ONNX calls the operations of a graph.

inline constexpr std::array<std::pair<std::string_view, Graph::Kind>, 4> arithmeticOperators{
    {{"Add", Graph::Kind::Add},
     {"Sub", Graph::Kind::Subtract},
     {"Mul", Graph::Kind::Multiply},
     {"Div", Graph::Kind::Divide}}};

/// In the order of Activation::Kind, with ONNX's defaults for alpha.
inline constexpr std::array<std::pair<std::string_view, Activation>, 11> activationOperators{
    {{"Relu", {Activation::Kind::Relu}},
     {"LeakyRelu", {Activation::Kind::LeakyRelu, double{0.01F}}},
     {"Elu", {Activation::Kind::Elu, 1}},
     {"Tanh", {Activation::Kind::Tanh}},
     {"Sigmoid", {Activation::Kind::Sigmoid}},
     {"Softplus", {Activation::Kind::Softplus}},
     {"Gelu", {Activation::Kind::Gelu}},
     {"Gelu", {Activation::Kind::GeluByTanh}},
     {"Sin", {Activation::Kind::Sin}},
     {"Cos", {Activation::Kind::Cos}},
     {"Exp", {Activation::Kind::Exp}}}};

} // namespace wganscape
