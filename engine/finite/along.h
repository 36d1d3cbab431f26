// The two ways to follow a transition.
#pragma once

#include "model/transition_system.h"

namespace espalier::finite {

enum class Along : std::uint8_t { Successors, Predecessors };

constexpr Along reversed(Along along)
{
    return along == Along::Successors ? Along::Predecessors : Along::Successors;
}

inline const model::Adjacency& arcsOf(const model::TransitionSystem& system, Along along, Budget& budget)
{
    return along == Along::Successors ? system.successors : system.predecessors(budget);
}

} // namespace espalier::finite
