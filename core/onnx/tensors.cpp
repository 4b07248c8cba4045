#include "core/onnx/tensors.h"
#include "core/files/files.h"
#include "core/onnx/onnx.h"
#include "core/support/error.h"
#include <bit>
#include <charconv>

#include <filesystem>
#include <fmt/format.h>

namespace wganscape {
namespace {

static_assert(std::endian::native == std::endian::little, "raw tensors are little-endian");

using Tensor = onnx::TensorProto;

template <class Number>
Eigen::VectorXd fromRawBytes(std::string_view bytes) {
    std::vector<Number> numbers(bytes.size() / sizeof(Number));
    bytes.copy(reinterpret_cast<char*>(numbers.data()), numbers.size() * sizeof(Number));
    return Eigen::Map<const Eigen::VectorX<Number>>(numbers.data(), std::ssize(numbers))
        .template cast<double>();
}

template <class List>
std::string_view bytesOfList(const List& list) {
    return {reinterpret_cast<const char*>(list.data()), list.size() * sizeof(list[0])};
}

Eigen::VectorXd widenedValues(const Tensor& tensor, std::string_view raw) {
    // Outside raw_data, each number of 16 bits is kept in an integer of 32.
    const std::vector<std::uint16_t> narrow(tensor.int32_data().begin(), tensor.int32_data().end());
    const auto orElse = [&](const auto& list) { return raw.empty() ? bytesOfList(list) : raw; };
    switch (tensor.data_type()) {
    case Tensor::FLOAT: return fromRawBytes<float>(orElse(tensor.float_data()));
    case Tensor::DOUBLE: return fromRawBytes<double>(orElse(tensor.double_data()));
    case Tensor::FLOAT16: return fromRawBytes<Eigen::half>(orElse(narrow));
    case Tensor::BFLOAT16: return fromRawBytes<Eigen::bfloat16>(orElse(narrow));
    case Tensor::INT64: return fromRawBytes<std::int64_t>(orElse(tensor.int64_data())); // before a CastLike
    default:
        throw InputError(fmt::format("{} does not hold floating-point numbers", inQuotes(tensor.name())));
    }
}

/// The file that a model names, which must be beside it, even once links are followed.
std::string fileBeside(const std::string& model, const std::string& location) {
    namespace fs = std::filesystem;
    const fs::path name = fs::path(location).lexically_normal();
    const std::string rule = "; weights are read only from a file beside the network";
    if (model.empty() || name.has_parent_path() ||
        location.find_first_of(std::string("\\\0", 2)) != std::string::npos)
        throw InputError("its weights are in " + inQuotes(location) + rule);
    const fs::path file = fs::path(model).parent_path() / name;
    std::error_code absent;
    if (!is_regular_file(file, absent))
        throw InputError(
            fmt::format("its weights are in {}, which is not beside it; copy that too", inQuotes(location)));
    const fs::path folder = canonical(file, absent).parent_path();
    if (folder != canonical(fs::path(model), absent).parent_path() &&
        folder != canonical(absolute(file).parent_path(), absent))
        throw InputError(inQuotes(location) + " is a link to another folder" + rule);
    return file.string();
}

} // namespace

Graph::Shape dimensionsOf(const Tensor& tensor) {
    return {tensor.dims().begin(), tensor.dims().end()};
}

double entriesOf(const Tensor& tensor) {
    double count = 1;
    for (const std::int64_t size : tensor.dims()) {
        if (size <= 0)
            throw InputError(inQuotes(tensor.name()) + " is empty");
        count *= static_cast<double>(size);
    }
    return count;
}

bool isFloating(const Tensor& tensor) {
    const int type = tensor.data_type();
    return type == Tensor::FLOAT || type == Tensor::DOUBLE || type == Tensor::FLOAT16 ||
           type == Tensor::BFLOAT16;
}

void requireSmallEnough(const std::string& path) {
    constexpr std::int64_t mostBytes = 12 * mostWeights; // doubles, with room to spare
    if (const std::int64_t size = versionOf(path).size; size > mostBytes)
        throw InputError(fmt::format("{} MB is too much for a network within the limit of 5 million weights",
                                     size / 1'000'000));
}

std::string_view TensorReader::externalBytes(const Tensor& tensor) {
    std::string location;
    std::size_t offset = 0;
    std::size_t length = std::string::npos;
    for (const auto& entry : tensor.external_data()) {
        const std::string& text = entry.value();
        if (entry.key() == "location")
            location = text;
        else if (entry.key() == "offset" || entry.key() == "length")
            if (std::from_chars(text.data(), text.data() + text.size(),
                                entry.key() == "offset" ? offset : length)
                    .ec != std::errc())
                throw InputError(
                    fmt::format("the {} of {} is not a number", entry.key(), inQuotes(tensor.name())));
    }
    if (location != location_ || location.empty()) {
        const std::string file = fileBeside(path_, location);
        requireSmallEnough(file);
        external_ = readBytes(file);
        location_ = location;
    }
    if (offset >= external_.size() || (length != std::string::npos && length > external_.size() - offset))
        throw InputError(inQuotes(location) + ", which holds its weights, is cut short; copy it again");
    return std::string_view(external_).substr(offset, length);
}

Eigen::VectorXd TensorReader::valuesOf(const Tensor& tensor) {
    const bool isExternal = tensor.data_location() == Tensor::EXTERNAL;
    Eigen::VectorXd values = widenedValues(tensor, isExternal ? externalBytes(tensor) : tensor.raw_data());
    if (static_cast<double>(values.size()) != entriesOf(tensor))
        throw InputError(fmt::format("{} has {} numbers, but its shape needs {}", inQuotes(tensor.name()),
                                     values.size(), entriesOf(tensor)));
    if (!values.allFinite())
        throw InputError(inQuotes(tensor.name()) +
                         " has weights that are not finite; the training may have diverged");
    return values;
}

} // namespace wganscape
