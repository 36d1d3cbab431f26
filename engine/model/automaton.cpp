#include "model/automaton.h"

#include <algorithm>
#include <functional>

namespace espalier::model {
namespace {

/// Any total order in which formulas that are written alike are equal.
std::strong_ordering compare(const Automaton& automaton, FormulaId left, FormulaId right)
{
    const auto headOf = [&](FormulaId id) {
        const auto& formula = automaton.formulas[id];
        return std::tuple(formula.kind, formula.move.child, formula.move.state);
    };
    if (headOf(left) != headOf(right))
        return headOf(left) <=> headOf(right);
    const std::span<const FormulaId> first = automaton.operandsOf(left);
    const std::span<const FormulaId> second = automaton.operandsOf(right);
    return std::lexicographical_compare_three_way(first.begin(), first.end(), second.begin(), second.end(),
                                                  std::bind_front(compare, std::cref(automaton)));
}

/// Keeps the first of the transitions that have the same formula, and their order.
void dropRepeats(const Automaton& automaton, Vector<TransitionId>& group)
{
    const auto order = [&](TransitionId left, TransitionId right) {
        return compare(automaton, automaton.transitions[left].formula, automaton.transitions[right].formula);
    };
    std::ranges::stable_sort(group, [&](TransitionId left, TransitionId right) { return order(left, right) < 0; });
    const auto isSame = [&](TransitionId left, TransitionId right) { return order(left, right) == 0; };
    group.erase(std::ranges::unique(group, isSame).begin(), group.end());
    std::ranges::sort(group);
}

} // namespace

Automaton::Automaton()
{
    formulas.append({.kind = FormulaKind::False});
    formulas.append({.kind = FormulaKind::True});
}

FormulaId Automaton::addMove(Move move)
{
    return formulas.append({.kind = FormulaKind::Move, .move = move});
}

FormulaId Automaton::addJunction(FormulaKind kind, std::span<const FormulaId> operands)
{
    const FormulaId neutral = kind == FormulaKind::And ? trueFormula : falseFormula;
    const FormulaId absorbing = kind == FormulaKind::And ? falseFormula : trueFormula;
    Vector<FormulaId> kept;
    for (const FormulaId operand : operands) {
        if (operand == absorbing)
            return absorbing;
        if (operand != neutral)
            kept.push_back(operand);
    }
    if (kept.size() < 2)
        return kept.empty() ? neutral : kept.front();
    return formulas.append({.kind = kind, .operands = operandPool.add(kept)});
}

void Automaton::groupTransitions(std::size_t terminalCount)
{
    Vector<TransitionId> order;
    for (const TransitionId id : transitions.ids())
        order.push_back(id);
    const auto keyOf = [&](TransitionId id) { return std::pair(transitions[id].terminal, transitions[id].state); };
    std::ranges::stable_sort(order, {}, keyOf);

    choices = IdVector<TerminalId, Vector<Choice>>(terminalCount);
    Vector<TransitionId> group;
    Vector<FormulaId> alternatives;
    for (auto next = order.begin(); next != order.end();) {
        const auto key = keyOf(*next);
        group.clear();
        for (; next != order.end() && keyOf(*next) == key; ++next)
            group.push_back(*next);
        if (group.size() > 1)
            dropRepeats(*this, group);
        alternatives.clear();
        for (const TransitionId id : group)
            alternatives.push_back(transitions[id].formula);
        choices[key.first].push_back(
            {key.second, addJunction(FormulaKind::Or, alternatives), transitionPool.add(group)});
    }
}

const Choice* Automaton::choice(StateId state, TerminalId terminal) const
{
    const auto found = std::ranges::lower_bound(choices[terminal], state, {}, &Choice::state);
    return found != choices[terminal].end() && found->state == state ? &*found : nullptr;
}

FormulaId Automaton::formula(StateId state, TerminalId terminal) const
{
    const Choice* found = choice(state, terminal);
    return found ? found->formula : falseFormula;
}

} // namespace espalier::model
