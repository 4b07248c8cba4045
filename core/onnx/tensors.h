#pragma once

#include "core/generator/network/graph.h"
#include <onnx/onnx_pb.h>

namespace wganscape {

[[nodiscard]] Graph::Shape dimensionsOf(const onnx::TensorProto& tensor);

/// As a double, so that it cannot overflow. Throws InputError if a dimension is not positive.
[[nodiscard]] double entriesOf(const onnx::TensorProto& tensor);

[[nodiscard]] bool isFloating(const onnx::TensorProto& tensor);

/// Reads the numbers of one model's tensors.
class TensorReader {
public:
    /// `path` is the model's, or empty if it has none.
    explicit TensorReader(std::string path) : path_(std::move(path)) {}

    /// Throws InputError unless they are all there, floating-point and finite.
    [[nodiscard]] Eigen::VectorXd valuesOf(const onnx::TensorProto& tensor);

private:
    [[nodiscard]] std::string_view externalBytes(const onnx::TensorProto& tensor);

    std::string path_;
    std::string location_; ///< of the last external file, whose bytes are kept
    std::string external_;
};

/// Throws InputError for a file too large to be a network within the limit, without reading it.
void requireSmallEnough(const std::string& path);

} // namespace wganscape
