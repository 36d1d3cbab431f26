// A finite graph with labelled edges and marked vertices. HLMC's XML and `.aut` files both read into it.
#pragma once

#include "core/name_table.h"

#include <memory>
#include <mutex>
#include <optional>
#include <string>

namespace espalier::model {

enum class WorldId : std::uint32_t {};
enum class LabelId : std::uint32_t {};

struct LabelledEdge {
    WorldId from;
    LabelId label;
    WorldId to;
};

/// A transition as one of its ends sees it.
struct Arc {
    LabelId label;
    WorldId world; ///< The other end.
};

/// The arcs of each world, side by side in one array.
struct Adjacency {
    Vector<std::uint32_t> starts; ///< One more than there are worlds.
    Vector<Arc> arcs;
    bool isSorted = false; ///< Set by `sortArcs`. The predecessors are sorted if the successors are.

    std::span<const Arc> operator[](WorldId world) const
    {
        return {arcs.data() + starts[indexOf(world)], arcs.data() + starts[indexOf(world) + 1]};
    }
};

/// The arcs out of each world, in the order of `transitions`.
[[nodiscard]] Adjacency groupBySource(std::size_t worldCount, std::span<const LabelledEdge> transitions,
                                      Budget& budget);

/// Does not change once it is read, and may then be used from several threads.
class TransitionSystem {
public:
    /// An `.aut` file has an initial state and numbers for names. A Kripke structure has no initial world.
    std::optional<WorldId> initial;
    NameTable worldNames;
    NameTable labels;
    NameTable propositions;
    std::vector<Vector<WorldId>> worldsWhere; ///< For each proposition.
    NameTable nominals;
    Vector<WorldId> worldOf; ///< For each nominal.
    Adjacency successors;    ///< A transition may be repeated.
    /// Set if pictures are to link to the text: see `places.h`.
    std::shared_ptr<const std::string> text;

    std::size_t size() const { return successors.starts.size() - 1; }
    IdRange<WorldId> worlds() const { return {0, size()}; }
    bool isKripke() const { return !initial; }
    std::string nameOf(WorldId world) const;

    /// Built on the first call, since many checks never look back.
    const Adjacency& predecessors(Budget& budget) const;

private:
    mutable std::mutex predecessorsLock_;
    mutable std::optional<Adjacency> predecessors_;
};

} // namespace espalier::model
