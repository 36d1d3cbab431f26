// post*: the configurations that are reachable from one, as an automaton that reads a stack from the bottom up.
//
// Its nondeterministic states are the reachable heads and the places inside pushed words, so it is no larger than the
// system times its control states. It is determinised on demand, and is not minimal. `search.h` has the paths.
#pragma once

#include "core/interner.h"
#include "pushdown/space.h"
#include "pushdown/summaries.h"

namespace espalier::pushdown {

/// The system itself, with nothing beside it.
class PlainMachine : public Machine {
public:
    PlainMachine(Space& space, Budget& budget) : space_(space), rules_(space.rules(budget)) {}
    Traits expand(Head head, Vector<Move>& moves, Budget& budget) override;

private:
    Space& space_;
    const Rules& rules_;
};

/// A state of the deterministic automaton: all that matters of the stack that has been read.
enum class FloorId : std::uint32_t {};

class Reachability {
public:
    /// Saturates. `Space::reachability` keeps the one of the initial configuration. The space must outlive this.
    Reachability(Space& space, NodeKey source, Budget& budget);

    /// The state of the empty stack.
    FloorId ground() const { return ground_; }
    /// The state after one more symbol on top, or `none` if no reachable stack ends so.
    FloorId above(FloorId floor, SymbolId symbol, Budget& budget);
    /// Those for which `above` is not `none`, in order.
    std::vector<SymbolId> symbolsAbove(FloorId floor, Budget& budget) const;
    /// The control states that are reachable with the stack that has been read, in order.
    std::vector<ControlId> controlsAt(FloorId floor) const;
    /// The state after a whole stack, or `none`.
    FloorId floorOf(WordId stack, Budget& budget);
    bool contains(NodeKey configuration, Budget& budget);

    /// The states in which the symbol can be gone, with nothing beneath it touched. Empty if no reachable configuration
    /// has this head.
    std::vector<ControlId> popsOf(ControlId control, SymbolId symbol) const;

private:
    /// A state of the nondeterministic automaton.
    struct Item {
        enum Kind : std::uint8_t {
            Accepting, ///< `index` is a control state.
            AtHead,    ///< `index` is a node. Its symbol comes next, or what its rules make of it.
            InWord,    ///< The first `length` symbols of the word that rule `index` pushes are still to come.
        };
        std::uint32_t kind;
        std::uint32_t index;
        std::uint32_t length;

        auto operator<=>(const Item&) const = default;
    };

    static constexpr std::size_t numbersPerItem = 3;

    /// A floor's items are in the order of their symbols.
    std::size_t sizeOf(FloorId floor) const { return floors_[floor].size() / numbersPerItem; }
    Item itemAt(FloorId floor, std::size_t index) const;
    std::vector<Item> itemsReading(FloorId floor, SymbolId symbol) const;
    std::span<const SymbolId> wordOf(std::uint32_t rule) const;
    /// The symbol that the item reads, or `none`.
    SymbolId symbolOf(Item item) const;
    /// The states in which the first `length` symbols of a rule's word can be gone.
    std::span<const ControlId> controlsAfter(std::uint32_t rule, std::uint32_t length, Budget& budget);
    FloorId close(std::vector<Item> items, Budget& budget);

    Space& space_;
    model::Configuration source_; ///< Counts as the word of the rule `none`.
    PlainMachine machine_;
    Summaries summaries_;
    Interner<FloorId> floors_;
    FloorId ground_;
    HashMap<std::uint64_t, FloorId> transitions_;
    HashMap<WordId, FloorId> floorsOfStacks_;
    HashMap<std::uint32_t, std::vector<std::vector<ControlId>>> controlsInWords_;
};

} // namespace espalier::pushdown
