#pragma once

#include "core/loss/loss.h"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

namespace wganscape {

/// One loss per thread, each kept warm from one task to the next.
class Workers {
public:
    /// The losses have the problem's V, but may number its atoms in their own way.
    explicit Workers(const SharedProblem& problem);

    [[nodiscard]] Loss& local() { return *losses_.local(); }

    /// Calls `task(loss, index)` for each index. A thread takes runs of indices, so list near problems
    /// together.
    template <class Task>
    void forEach(std::size_t count, const Task& task) {
        tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count), [&](const auto& run) {
            Loss& loss = local();
            for (std::size_t index = run.begin(); index != run.end(); ++index)
                task(loss, index);
        });
    }

private:
    tbb::enumerable_thread_specific<std::unique_ptr<Loss>> losses_;
};

} // namespace wganscape
