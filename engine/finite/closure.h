// Breadth-first search from a set of worlds, along every label. Cost: O(worlds + transitions).
#pragma once

#include "core/bit_set.h"
#include "finite/along.h"

namespace espalier::finite {

/// `starts`, and the worlds to which they lead by steps that all end in `through`.
[[nodiscard]] BitSet closureOf(const BitSet& starts, const BitSet& through, const model::TransitionSystem& system,
                               Along along, Budget& budget);

} // namespace espalier::finite
