// A strongly connected component of equations, fused into as few nodes as it allows, and its product with the model,
// which is never stored.
//
// A node is a tree of equations in which one player makes all the choices that stay in the component. Its moves are the
// leaves. Operands outside the component are solved already: where the owner wins by one it has an exit, and where the
// other player would, the move is barred. Priorities lie on moves. So `nu X . mu Y . ([a] X and [b] Y)` is one node
// with two moves, and its product has the size of the model.
#pragma once

#include "core/hash_map.h"
#include "finite/mu/game.h"
#include "finite/mu/label_classes.h"

#include <deque>
#include <functional>

namespace espalier::finite::mu {

enum class NodeId : std::uint32_t {};

/// The worlds where each equation holds, or null while they are unknown.
using KnownValues = std::vector<const BitSet*>;

struct Node {
    EquationId root;
    Player owner;
    BitSet exits = {};
    bool hasSteps = false;
};

struct Move {
    NodeId from;
    NodeId to = none<NodeId>;      ///< An exit has none.
    const BitSet* guard = nullptr; ///< The worlds where it can start. Null stands for all.
    std::uint32_t priority = 0;
    EquationId last =
        none<EquationId>; ///< Where it leaves the tree of `from`. The move is a step if that is a modality.
    EquationId next = none<EquationId>; ///< The operand that it takes there.
    EquationId peak = none<EquationId>; ///< An equation on its way that has its priority.
    bool peaksAfterStep = false;

    bool startsAt(WorldId world) const { return guard == nullptr || guard->contains(world); }
};

class Block {
public:
    /// Requires the values of all operands outside the component, which must have a cycle.
    Block(const Game& game, ComponentId component, const KnownValues& values, Budget& budget);
    Block(const Block&) = delete;
    Block& operator=(const Block&) = delete;
    ~Block() = default;

    const Game& game() const { return game_; }
    const IdVector<NodeId, Node>& nodes() const { return nodes_; }
    std::span<const Move> moves() const { return moves_; }
    std::span<const Move> exits() const { return exits_; }
    /// The owner of all nodes, if they have the same.
    std::optional<Player> onlyPlayer() const;
    /// The winner of all endless plays, if there is no alternation.
    std::optional<Player> favoured() const;

    /// Where an equation lies in the tree of a node. One with a single operand may lie in none.
    struct Place {
        NodeId node;
        EquationId above;
        EquationId entry; ///< The operand of `above` that leads here.
    };
    Place placeOf(EquationId id) const { return places_.at(id); }

    // The vertices of a node are whole words of a BitSet, so a few at the end stand for no world.
    std::size_t vertexCount() const { return nodes_.size() * stride_; }
    VertexId vertexOf(NodeId node, WorldId world) const
    {
        return static_cast<VertexId>(indexOf(node) * stride_ + indexOf(world));
    }
    std::pair<NodeId, WorldId> split(VertexId vertex) const
    {
        return {static_cast<NodeId>(indexOf(vertex) / stride_), static_cast<WorldId>(indexOf(vertex) % stride_)};
    }
    BitSet worldsIn(const BitSet& vertices, NodeId node) const;
    void addWorlds(BitSet& vertices, NodeId node, const BitSet& worlds) const;

    /// Calls `visit` with each move out of a vertex and the world where it ends. Returns the work.
    template <class Visit> std::size_t forEachMove(NodeId node, WorldId world, const Visit& visit) const
    {
        const Slice* row = forward_.rowOf(node);
        for (const Move& move : forward_.moves[row[forward_.stayColumn()]])
            if (move.startsAt(world))
                visit(move, world);
        if (!nodes_[node].hasSteps)
            return 1;
        const std::span<const model::Arc> arcs = game_.system.successors[world];
        for (const model::Arc arc : arcs)
            for (const Move& move : forward_.moves[row[columnOf_[arc.label]]])
                if (move.startsAt(world))
                    visit(move, arc.world);
        return 1 + arcs.size();
    }

    /// Likewise with each move into a vertex, and the world where it starts.
    template <class Visit>
    std::size_t forEachMoveInto(NodeId node, WorldId world, std::span<const model::Arc> arcs, const Visit& visit) const
    {
        const Slice* row = backward_.rowOf(node);
        for (const Move& move : backward_.moves[row[backward_.stayColumn()]])
            if (move.startsAt(world))
                visit(move, world);
        for (const model::Arc arc : arcs)
            for (const Move& move : backward_.moves[row[columnOf_[arc.label]]])
                if (move.startsAt(arc.world))
                    visit(move, arc.world);
        return 1 + arcs.size();
    }

private:
    class Fusion;
    using MoveReference = std::reference_wrapper<const Move>;

    /// A row for each node. It has a column for the steps of each class of labels that no action of the block tells
    /// apart, and a last one for the moves that stay at their world.
    struct Table {
        std::size_t columns = 0;
        Vector<Slice> cells;
        Pool<MoveReference> moves;

        const Slice* rowOf(NodeId node) const { return cells.data() + indexOf(node) * columns; }
        std::size_t stayColumn() const { return columns - 1; }
    };

    /// Numbers the actions of the steps, as the sets of a `LabelClasses`.
    using ActionNumbers = HashMap<logic::ActionId, std::size_t>;
    Table tabulate(NodeId Move::*end, const LabelClasses& classes, const ActionNumbers& numbers, Budget& budget) const;

    const Game& game_;
    std::uint32_t stride_;
    IdVector<NodeId, Node> nodes_;
    Vector<Move> moves_;
    Vector<Move> exits_;
    std::deque<BitSet> guards_;
    HashMap<EquationId, Place> places_;
    IdVector<model::LabelId, std::uint32_t> columnOf_;
    Table forward_;
    Table backward_;
};

} // namespace espalier::finite::mu
