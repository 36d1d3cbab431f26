// Where the worlds and transitions of a finite model stand in its text.
#pragma once

#include "core/diagnostic.h"
#include "core/hash_map.h"
#include "model/transition_system.h"

namespace espalier::model {

/// A place that is not known is empty.
class Places {
public:
    /// Reads the system's text again, if it keeps that.
    explicit Places(const TransitionSystem& system);

    /// A world's label where it is declared. A state's number in its first transition, or else wherever it first
    /// stands.
    Span of(WorldId world) const;
    /// The first, if it is repeated.
    Span of(LabelledEdge transition) const;

private:
    using Key = std::pair<std::uint64_t, std::uint32_t>;
    static Key keyOf(LabelledEdge edge) { return {pairKey(edge.from, edge.to), indexOf(edge.label)}; }

    void findInKripke(const TransitionSystem& system);
    void findInAldebaran(const TransitionSystem& system);

    HashMap<std::uint32_t, Span> worlds_;
    HashMap<Key, Span> transitions_;
};

} // namespace espalier::model
