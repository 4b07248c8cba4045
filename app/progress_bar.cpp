#include "app/progress_bar.h"

#include <fmt/format.h>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace wganscape {

ProgressBar::ProgressBar(std::string label) : label_(std::move(label)) {}

ProgressBar::~ProgressBar() {
    if (shownAt_ > 0)
        std::fputs("\r\033[K", stderr);
}

Job ProgressBar::job() {
    return isatty(2) != 0 ? Job{.progress = [this](double done) { show(done); }} : Job{};
}

void ProgressBar::show(double done) {
    constexpr int width = 30;
    if (clock_.elapsed() < shownAt_ + 0.2)
        return;
    shownAt_ = clock_.elapsed();
    fmt::print(stderr, "\r{} [{:<{}}] {:3.0f}% {}\033[K", label_,
               std::string(static_cast<std::size_t>(done * width), '#'), width, 100 * done,
               clock_.words(done));
}

} // namespace wganscape
