#pragma once

#include <exception>
#include <functional>
#include <stop_token>

namespace wganscape {

/// Thrown out of a computation whose stop token was triggered.
struct Cancelled : std::exception {};

inline void throwIfStopped(const std::stop_token& stop) {
    if (stop.stop_requested())
        throw Cancelled();
}

/// The caller's hold on a long computation.
struct Job {
    std::stop_token stop;
    /// Receives the share done, from 0 to 1. Called from any worker thread, but from one at a time.
    std::function<void(double)> progress;

    void report(double done) const {
        if (progress)
            progress(done);
    }
};

} // namespace wganscape
