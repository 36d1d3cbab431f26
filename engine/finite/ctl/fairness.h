// An And and Or of formulas `GF a` and `FG a`, as a condition on the set of worlds that a path visits again and again.
//
// A strongly connected set of nodes is fair if a cycle through all of them meets the condition. If it is not, a part of
// it may be, but only by leaving out nodes that spoil an `FG`. Where the condition leaves no choice of which, as in
// weak and strong fairness, the set is narrowed once for each `FG` at most.
#pragma once

#include "finite/ctl/product.h"

namespace espalier::finite::ctl {

class Fairness {
public:
    enum class ConditionId : std::uint32_t {};
    /// A conjunction: the whole condition, or one way to meet it.
    using Demands = std::vector<ConditionId>;
    using WorldSets = std::vector<const BitSet*>;

    /// Of a condition, on a cycle through all the nodes in focus.
    enum class Status : std::uint8_t { Fails, MayHoldInPart, Holds };

    /// The fair parts that meet `demands` lie in the worlds common to `within`. If that is empty, the whole is fair.
    struct Narrowing {
        Demands demands;
        WorldSets within;
    };

    /// `formula` is fairness or true. The sets that `worldsWhere` gives for state formulas must outlive this.
    Fairness(const automata::PathFormulas& paths, automata::PathId formula,
             const std::function<const BitSet&(automata::PathId)>& worldsWhere, Budget& budget);

    bool isTrivial() const { return conditions_.size() == 1; }
    ConditionId whole() const { return static_cast<ConditionId>(conditions_.size() - 1); }

    /// The calls below are about these nodes, which must stay in place meanwhile.
    void focusOn(std::span<const Node> nodes);
    Status statusOf(ConditionId id);
    /// Gives `visit` the ways in which `demands` may be met, until it returns true.
    bool anyNarrowing(Demands demands, const std::function<bool(const Narrowing&)>& visit);
    /// A cycle that has a world from each of these sets meets `demands`. Requires that they hold.
    WorldSets stopsFor(Demands demands);

private:
    enum class Kind : std::uint8_t { All, Any, Recurs, Persists };

    struct Condition {
        Kind kind;
        Demands operands = {};
        const BitSet* worlds = nullptr;
        std::uint64_t focus = 0; ///< The one for which `status` was found.
        Status status = Status::Fails;
    };

    Status assess(const Condition& condition);
    Demands openOperandsOf(ConditionId id);
    std::optional<Narrowing> settle(Demands pending);

    IdVector<ConditionId, Condition> conditions_;
    std::span<const Node> nodes_;
    std::uint64_t focus_ = 0;
    Budget& budget_;
};

} // namespace espalier::finite::ctl
