#pragma once

#include "model/automaton.h"

namespace espalier::scheme {

/// Calls `visit` with each move that `formula` mentions, from the left, and as often as it is mentioned.
template <class Visit> void forEachMove(const model::Automaton& automaton, model::FormulaId formula, const Visit& visit)
{
    if (const model::Formula& node = automaton.formulas[formula]; node.kind == model::FormulaKind::Move)
        visit(node.move);
    for (const model::FormulaId operand : automaton.operandsOf(formula))
        forEachMove(automaton, operand, visit);
}

} // namespace espalier::scheme
