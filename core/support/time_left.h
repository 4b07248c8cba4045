#pragma once

#include <chrono>
#include <string>

namespace wganscape {

/// Turns the share of a job that is done into words.
class TimeLeft {
public:
    [[nodiscard]] double elapsed() const {
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    }

    /// Such as "12 s left"; empty while it is too early to tell.
    [[nodiscard]] std::string words(double done) const {
        if (done <= 0 || elapsed() < 0.3)
            return "";
        const auto seconds = static_cast<long long>(elapsed() * (1 - done) / done) + 1;
        return seconds < 100    ? std::to_string(seconds) + " s left"
               : seconds < 6000 ? std::to_string((seconds + 30) / 60) + " min left"
                                : std::to_string((seconds + 1800) / 3600) + " h left";
    }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

} // namespace wganscape
