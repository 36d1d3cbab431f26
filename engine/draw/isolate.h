// Runs a job that cannot be interrupted, and may crash, in a process of its own.
#pragma once

#include "core/budget.h"
#include "figure/wire.h"

#include <functional>
#include <string>

namespace espalier::draw {

/// The job threw, crashed or took too long, so another way to do it is worth a try.
class JobFailed : public figure::DrawError {
public:
    using DrawError::DrawError;
};

/// What `job` returns in a forked child, which gets `seconds` of processor time: that keeps the outcome the same on a
/// busy machine. Throws JobFailed, or a plain DrawError if the child cannot start or somebody kills it.
///
/// The child's memory counts for `budget`. It dies with its parent, and when the budget ends, which throws.
[[nodiscard]] std::string isolate(const std::function<std::string()>& job, int seconds, Budget& budget);

} // namespace espalier::draw
