// First-order queries on a transition system, in the shape of hybrid logic: a query is true or false at a world,
// "here", and its variables name other worlds. Hybrid formulas with binders and the first-order parts of MSO both
// become this.
//
// Each constructor simplifies as it builds. It moves what does not depend on a search out of it, and turns a search
// through all worlds into one along edges wherever a chain of edges ties the world to a variable.
//
// Invariant: a variable is a slot, and a binder's slot is above the slots of all the binders round it.
#pragma once

#include "core/hash_map.h"
#include "core/sort_unique.h"
#include "finite/query/reachability.h"
#include "finite/query/relations.h"

#include <deque>

namespace espalier::finite::query {

enum class NodeId : std::uint32_t {};
enum class Slot : std::uint32_t {};

/// A node or its negation.
template <class Id> class Signed {
public:
    constexpr Signed() = default;
    constexpr explicit Signed(Id node, bool isNegated = false) : code_(indexOf(node) * 2 + (isNegated ? 1 : 0)) {}

    Id node() const { return static_cast<Id>(code_ / 2); }
    bool isNegated() const { return code_ % 2 != 0; }
    std::uint32_t code() const { return code_; }
    constexpr Signed negatedIf(bool condition) const
    {
        Signed result = *this;
        result.code_ ^= condition ? 1 : 0;
        return result;
    }
    constexpr Signed operator~() const { return negatedIf(true); }
    auto operator<=>(const Signed&) const = default;

private:
    std::uint32_t code_ = 0;
};

using Ref = Signed<NodeId>;

inline constexpr Ref always;
inline constexpr Ref never = ~always;

/// In the order in which a conjunction tries those of equal cost.
enum class Kind : std::uint8_t {
    Set,     ///< Here is in the set.
    Is,      ///< Here is the slot's world.
    Link,    ///< The slot's world is one of the targets of here.
    Reached, ///< Going in the direction from the slot's world comes to here.
    And,
    Jump,    ///< The body holds at the slot's world.
    Bind,    ///< The body holds here, with the slot naming here.
    Closure, ///< Going in the direction from here comes to a world where the body, which is closed, holds.
    Step,    ///< The body holds at one of the targets of here.
    Any,     ///< The body holds somewhere.
};

struct Node {
    Kind kind = Kind::And;
    Along direction = Along::Successors;
    bool isGlobal = false;       ///< It does not depend on here.
    bool isFlat = true;          ///< It has no search, and is small.
    bool isPerComponent = false; ///< Of Bind: it is the same throughout a strongly connected component.
    Slot slot = none<Slot>;
    Ref body = always;
    float cost = 0; ///< A guess, for the order of conjuncts.
    std::uint32_t height = 0;
    const BitSet* set = nullptr;
    Relation relation = {};
    std::vector<Ref> operands = {}; ///< Of And, the cheapest first. None is a positive And, and only the first a Set.
    std::vector<Slot> free = {};    ///< In order, and without the fixed slots.

    bool isClosed() const { return free.empty(); }
    bool isLeaf() const { return kind < Kind::And; }
    bool mentions(Slot variable) const { return std::ranges::binary_search(free, variable); }
    /// Its free slots are below this one, and those that it binds are not.
    Slot level() const { return free.empty() ? Slot{} : static_cast<Slot>(indexOf(free.back()) + 1); }
};

class Query {
public:
    /// The first slots name the `fixed` worlds for good. The system must outlive this.
    Query(const model::TransitionSystem& system, std::span<const WorldId> fixed);

    /// The slot of a binder that is inside `depth` others.
    Slot slotAt(std::size_t depth) const { return static_cast<Slot>(fixed_.size() + depth); }
    Relation relation(model::LabelId label, Budget& budget) { return relations_.of(label, budget); }

    /// `worlds` must outlive this.
    Ref in(const BitSet& worlds);
    Ref in(BitSet&& worlds) { return in(sets_.emplace_back(std::move(worlds))); }
    Ref is(Slot slot);
    Ref link(const Relation& relation, Slot slot);
    Ref reached(Along direction, Slot slot);
    Ref all(const std::vector<Ref>& operands, Budget& budget);
    Ref some(std::vector<Ref> operands, Budget& budget);
    Ref jump(Slot slot, Ref body, Budget& budget);
    Ref bind(Slot slot, Ref body, Budget& budget);
    Ref step(const Relation& relation, Ref body, Budget& budget);
    Ref any(Ref body, Budget& budget);

    const Node& operator[](NodeId id) const { return nodes_[id]; }
    const Node& operator[](Ref ref) const { return nodes_[ref.node()]; }
    std::size_t size() const { return nodes_.size(); }
    std::size_t slotCount() const { return slotCount_; }
    std::span<const WorldId> fixed() const { return fixed_; }
    const model::TransitionSystem& system() const { return system_; }

    /// The operands of a positive And, and else just `ref`.
    std::vector<Ref> conjunctsOf(Ref ref) const;

private:
    Ref add(Node node);
    Ref bindWhole(Slot slot, Ref body, Budget& budget);
    /// Splits off the conjuncts that do not depend on here, and calls `search` with the others, and with the slot that
    /// one of them names, if any.
    template <class Search> Ref searchFor(Ref body, Budget& budget, Search search);
    /// Applies an operator that commutes with negation and conjunction to the parts of `body` that are neither.
    template <class Apply>
    Ref distribute(HashMap<std::uint64_t, Ref>& done, Slot slot, Ref body, Budget& budget, Apply apply);

    const model::TransitionSystem& system_;
    Relations relations_;
    Vector<WorldId> fixed_;
    std::size_t slotCount_;
    IdVector<NodeId, Node> nodes_;
    std::deque<BitSet> sets_;
    HashMap<std::uint64_t, Ref> jumps_;
    HashMap<std::uint64_t, Ref> binds_;
};

} // namespace espalier::finite::query
