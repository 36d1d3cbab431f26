// The arcs of a world take two waits for memory: for where they are, and then for them. These hints start both early.
// GCC drops a call that only prefetches unless it is inlined.
#pragma once

#include "model/transition_system.h"

namespace espalier::finite {

/// Fetches the arcs of a world that is needed next. There is no time for both waits, but where degrees are even the
/// place can be guessed.
[[gnu::always_inline]] inline void prefetchArcs(const model::Adjacency& adjacency, model::WorldId world)
{
    const std::size_t index = indexOf(world);
    __builtin_prefetch(adjacency.starts.data() + index);
    __builtin_prefetch(adjacency.arcs.data() + index * adjacency.arcs.size() / (adjacency.starts.size() - 1));
}

/// Fetches the arcs that a search will want from its queue of `size` worlds, where it has come to `at`.
template <class WorldAt>
[[gnu::always_inline]] inline void prefetchArcs(const model::Adjacency& adjacency, std::size_t at, std::size_t size,
                                                const WorldAt& worldAt)
{
    constexpr std::size_t ahead = 8;
    if (at + 2 * ahead < size) {
        __builtin_prefetch(adjacency.starts.data() + indexOf(worldAt(at + 2 * ahead)));
        __builtin_prefetch(adjacency[worldAt(at + ahead)].data());
    } else {
        prefetchArcs(adjacency, worldAt(at));
    }
}

} // namespace espalier::finite
