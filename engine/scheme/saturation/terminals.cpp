#include "scheme/saturation/terminals.h"

namespace espalier::scheme::saturation {

using namespace model;

IdVector<TerminalId, bool> findConjunctions(const Automaton& automaton, Side side)
{
    IdVector<FormulaId, bool> inFormula(automaton.formulas.size());
    for (const FormulaId formula : automaton.formulas.ids())
        inFormula[formula] =
            kindFor(side, automaton.formulas[formula].kind) == FormulaKind::And ||
            std::ranges::any_of(automaton.operandsOf(formula), [&](FormulaId part) -> bool { return inFormula[part]; });

    IdVector<TerminalId, bool> inTerminal(automaton.choices.size());
    for (const TerminalId terminal : automaton.choices.ids())
        inTerminal[terminal] = std::ranges::any_of(
            automaton.choices[terminal], [&](const Choice& choice) -> bool { return inFormula[choice.formula]; });
    return inTerminal;
}

Terminals::Terminals(const Scheme& scheme, const Automaton& automaton, Side side, Summaries& summaries, Budget& budget)
    : scheme_(scheme), automaton_(automaton), side_(side), summaries_(summaries), budget_(budget),
      withHoles_(scheme.terminals.size(), none<Value>)
{
}

Terminals::QueryId Terminals::query(TerminalId terminal, std::span<const Value> children)
{
    request_.assign(children.begin(), children.end());
    request_.push_back(static_cast<Value>(terminal));
    const auto interned = queries_.intern(request_);
    if (interned.isNew)
        answers_.append({});
    return interned.id;
}

Value Terminals::summary(TerminalId terminal)
{
    if (withHoles_[terminal] == none<Value>)
        withHoles_[terminal] = summary(terminal, Vector<Value>(scheme_.terminals[terminal].arity, symbolic));
    return withHoles_[terminal];
}

Value Terminals::summary(TerminalId terminal, std::span<const Value> children)
{
    Value& answer = answers_[query(terminal, children)].summary;
    if (answer == none<Value>) {
        rows_.assign(summaries_.stateCount(), side_ == Side::Dual ? accepted : noExits);
        for (const Choice& choice : automaton_.choices[terminal]) {
            exits_.clear();
            rows_[indexOf(choice.state)] = collectExits(choice.formula, children) ? accepted : summaries_.rowOf(exits_);
        }
        answer = summaries_.intern(rows_);
    }
    return answer;
}

/// Whether the known children satisfy `formula`. If not, `exits_` has gained the moves into symbolic ones.
bool Terminals::collectExits(FormulaId formula, std::span<const Value> children)
{
    return holds(automaton_, formula, side_, [&](Move move) {
        budget_.spend();
        if (children[move.child] != symbolic)
            return summaries_.row(children[move.child], move.state) == accepted;
        const Port port = Summaries::treePort(static_cast<std::uint32_t>(children.size()) - 1 - move.child);
        exits_.push_back(summaries_.exit(port, move.state));
        return false;
    });
}

std::uint32_t Terminals::nextNeeded(TerminalId terminal, std::span<const Value> known)
{
    // Each query holds all the children before it, which is quadratic in the arity.
    constexpr std::size_t mostKnown = 32;
    if (known.size() > mostKnown)
        return nextIndex(known.size());
    std::uint32_t& answer = answers_[query(terminal, known)].nextNeeded;
    if (answer == none<std::uint32_t>) {
        answer = scheme_.terminals[terminal].arity;
        for (const Choice& choice : automaton_.choices[terminal]) {
            answer = std::min(answer, outlook(choice.formula, known).awaited);
            if (answer == known.size())
                break;
        }
    }
    return answer;
}

Terminals::Outlook Terminals::outlook(FormulaId formula, std::span<const Value> known) const
{
    const Formula& node = automaton_.formulas[formula];
    const FormulaKind kind = kindFor(side_, node.kind);
    if (kind == FormulaKind::Move) {
        budget_.spend();
        if (node.move.child >= known.size())
            return {.truth = false, .awaited = node.move.child};
        return {.truth = summaries_.row(known[node.move.child], node.move.state) == accepted};
    }
    Outlook whole{.truth = kind == FormulaKind::And || kind == FormulaKind::True};
    for (const FormulaId operand : automaton_.operandsOf(formula)) {
        const Outlook part = outlook(operand, known);
        if (part.awaited == none<std::uint32_t> && part.truth != whole.truth)
            return part;
        whole.awaited = std::min(whole.awaited, part.awaited);
    }
    return whole;
}

} // namespace espalier::scheme::saturation
