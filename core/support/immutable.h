#pragma once

#include <memory>

namespace wganscape {

/// A large value that never changes, so that its copies share it and are quick to compare.
template <class Value>
class Immutable {
public:
    Immutable(Value value = {}) : value_(std::make_shared<const Value>(std::move(value))) {}

    const Value& operator*() const { return *value_; }
    const Value* operator->() const { return value_.get(); }
    bool operator==(const Immutable& other) const {
        return value_ == other.value_ || *value_ == *other.value_;
    }

private:
    std::shared_ptr<const Value> value_;
};

} // namespace wganscape
