#pragma once

#include "core/support/job.h"
#include "core/support/time_left.h"

namespace wganscape {

/// A bar with the time left on standard error, if that is a terminal. It wipes itself when it goes.
class ProgressBar {
public:
    explicit ProgressBar(std::string label);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();

    [[nodiscard]] Job job();

private:
    void show(double done);

    std::string label_;
    TimeLeft clock_;
    double shownAt_ = 0;
};

} // namespace wganscape
