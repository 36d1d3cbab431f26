// Equations as an alternating parity automaton on the value tree.
//
// A state is an equation under a modality. Its transition for a terminal unfolds the equation down to the next
// modalities. A cycle that passes none is cut where it closes, and goes to the player that its largest priority
// favours, which is sound since strategies are positional. A state also carries the largest priority on the way to it.
//
// Cost: a transition is built in time linear in the equations, unless cycles without a modality branch. But the
// checkers go through a shared part of it once for each use, which is exponential in the nesting of `equ`, of `xor` and
// of path formulas that use an operand in several ways.
//
// ⊥, and what follows a leaf, have no transitions. So a state accepts ⊥ if its equation holds at a dead end.
#pragma once

#include "automata/equations.h"
#include "graph/components.h"
#include "model/automaton.h"

namespace espalier::scheme {

/// Whether `equation`, or its negation, holds at the node that `descent` leads to.
struct Question {
    automata::EquationId equation;
    bool isNegated = false;
    Vector<std::uint32_t> descent = {}; ///< The numbers of children, from the root. The node must exist.
};

struct MadeAutomaton {
    model::Automaton automaton;
    IdVector<model::StateId, automata::EquationId> equationOf; ///< `none` for the states of the descent.
};

/// The scheme and the formula must outlive it.
class Translation {
public:
    Translation(const model::Scheme& scheme, const logic::Formula& formula, Budget& budget);

    const automata::Equations& equations() const { return equations_; }
    bool holdsAtDeadEnd(automata::EquationId equation) const { return holdsAtDeadEnd_.contains(equation); }

    [[nodiscard]] MadeAutomaton automatonOf(const Question& question, Budget& budget) const;
    /// Whether the question's answer at a node with `terminal` is no, whatever follows that node.
    [[nodiscard]] bool failsOnSight(const Question& question, model::TerminalId terminal, Budget& budget) const;

private:
    class Builder;

    const model::Scheme& scheme_;
    const logic::Formula& formula_;
    automata::Equations equations_;
    graph::Components components_;
    BitSet holdsAtDeadEnd_;
};

} // namespace espalier::scheme
