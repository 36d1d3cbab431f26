// Reflexive reachability along every label.
#pragma once

#include "core/bit_set.h"
#include "finite/along.h"

namespace espalier::finite::query {

using model::WorldId;

class Reachability {
public:
    /// A breadth-first search that goes on only as far as the questions need.
    struct Search {
        Vector<WorldId> found; ///< The first is where it started.
        std::size_t expanded = 0;
        BitSet isFound;

        bool isOver() const { return expanded == found.size(); }
    };

    explicit Reachability(const model::TransitionSystem& system) : system_(system) {}

    /// Whether going in `direction` from `start` comes to `goal`. A search must always be given the same direction. It
    /// is kept if it started in the same strongly connected component.
    bool leadsTo(Search& search, Along direction, WorldId start, WorldId goal, Budget& budget);
    /// Whether going from `start` comes to at most `limit` worlds. They are then in `search.found`.
    bool listFrom(Search& search, Along direction, WorldId start, std::size_t limit, Budget& budget);
    /// The worlds to which going from one of `starts` comes.
    BitSet closure(const BitSet& starts, Along direction, Budget& budget) const;
    /// The same world for all of a strongly connected component.
    WorldId representative(WorldId world, Budget& budget);

private:
    struct Components {
        IdVector<WorldId, std::uint32_t> of; ///< No edge leads to a larger one.
        Vector<WorldId> representatives;
        // The worlds that reach the largest component, and those that it reaches. They settle most pairs.
        BitSet upstream = {};
        BitSet downstream = {};

        /// Nothing if it takes a search to tell.
        std::optional<bool> connect(WorldId from, WorldId to) const;
    };

    const Components& components(Budget& budget);
    void aim(Search& search, WorldId start, Budget& budget);
    template <class IsDone> void expand(Search& search, Along direction, IsDone isDone, Budget& budget) const;

    const model::TransitionSystem& system_;
    std::optional<Components> components_;
};

} // namespace espalier::finite::query
