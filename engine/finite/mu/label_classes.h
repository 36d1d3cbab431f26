// The labels that some sets of labels cannot tell apart, by partition refinement.
//
// Cost: for each set, its members and a word for every 64 labels.
#pragma once

#include "core/bit_set.h"
#include "model/transition_system.h"

namespace espalier::finite::mu {

struct LabelClasses {
    std::uint32_t count;
    IdVector<model::LabelId, std::uint32_t> classOf;
    Vector<Vector<std::uint32_t>> inSet; ///< The classes that make up each of the sets.
};

/// Members from `labelCount` on are ignored.
[[nodiscard]] LabelClasses classifyLabels(std::size_t labelCount, std::span<const BitSet* const> sets, Budget& budget);

} // namespace espalier::finite::mu
