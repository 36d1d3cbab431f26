#include "scheme/temporal/translation.h"

#include "core/hash_map.h"
#include "graph/parity_game.h"

namespace espalier::scheme {
namespace {

using automata::Equation;
using automata::EquationId;
using automata::EquationKind;
using graph::VertexId;
using namespace model;

/// Traversals of a transition's formula recurse. No nesting of operators gets this far, but a path that goes through
/// one unguarded variable after another can.
constexpr std::uint32_t mostAlternations = 3 * logic::maxNesting;

BitSet solveAtDeadEnd(const automata::Equations& equations, Budget& budget)
{
    Vector<graph::Edge> moves;
    IdVector<VertexId, graph::Player> owners;
    IdVector<VertexId, std::uint32_t> priorities;
    for (const EquationId id : equations.equations.ids()) {
        const EquationKind kind = equations[id].kind;
        // Nothing is enabled there. Who cannot move loses.
        const bool isRefuters =
            kind == EquationKind::And || kind == EquationKind::Box || kind == EquationKind::NegatedAtom;
        const VertexId vertex = owners.append(isRefuters ? graph::Player::Odd : graph::Player::Even);
        priorities.append(equations[id].priority);
        if (kind == EquationKind::And || kind == EquationKind::Or)
            for (const EquationId operand : equations.operandsOf(id))
                moves.push_back({vertex, static_cast<VertexId>(operand)});
    }
    const graph::Solution solution =
        graph::solve({graph::Graph(owners.size(), moves, budget), owners, priorities}, budget);
    BitSet holds(owners.size());
    for (const VertexId vertex : owners.ids())
        if (solution.winner[vertex] == graph::Player::Even)
            holds.insert(vertex);
    return holds;
}

} // namespace

class Translation::Builder {
public:
    Builder(const Translation& translation, bool isNegated, Budget& budget)
        : source_(translation), equations_(translation.equations_), isNegated_(isNegated), budget_(budget),
          depthOnPath_(equations_.equations.size(), none<std::uint32_t>)
    {
        made_.automaton.syntax = AutomatonSyntax::Parity;
    }

    MadeAutomaton build(const Question& question) &&
    {
        Automaton& automaton = made_.automaton;
        const StateId first = stateOf(question.equation, equations_[question.equation].priority);
        for (std::uint32_t done = 0; done < automaton.states.size(); ++done)
            for (const TerminalId terminal : source_.scheme_.terminals.ids())
                addTransition(StateId{done}, terminal, transitionOf(made_.equationOf[StateId{done}], terminal));

        // The descent never meets ⊥, so it takes the parity that keeps the automaton in its class.
        automaton.initial = first;
        for (std::size_t left = question.descent.size(); left-- > 0;) {
            const std::uint32_t child = question.descent[left];
            const FormulaId move = automaton.addMove({child, automaton.initial});
            automaton.initial = automaton.states.append({.name = "down", .priority = automaton.states[first].priority});
            made_.equationOf.append(none<EquationId>);
            for (const TerminalId terminal : source_.scheme_.terminals.ids())
                if (child < source_.scheme_.terminals[terminal].arity)
                    addTransition(automaton.initial, terminal, move);
        }
        automaton.groupTransitions(source_.scheme_.terminals.size());
        return std::move(made_);
    }

    /// With `hopesForTheBest`, every move to a child counts as true.
    FormulaId transitionOf(EquationId equation, TerminalId terminal, bool hopesForTheBest = false)
    {
        terminal_ = terminal;
        hopesForTheBest_ = hopesForTheBest;
        unfolded_.clear();
        return unfold(equation, equations_[equation].priority);
    }

private:
    /// A junction that is being unfolded.
    struct Open {
        EquationId equation;
        std::uint32_t seen;
        std::uint32_t operandsDone = 0;
        bool dependsOnPath = false; ///< It lies on a cycle that was cut at a junction above it.
    };

    void addTransition(StateId state, TerminalId terminal, FormulaId formula)
    {
        budget_.spend();
        if (formula != falseFormula)
            made_.automaton.transitions.append({state, terminal, formula});
    }

    FormulaId constant(bool truth) const { return truth != isNegated_ ? trueFormula : falseFormula; }
    FormulaId junction(bool isAnd, std::span<const FormulaId> operands)
    {
        return made_.automaton.addJunction(isAnd != isNegated_ ? FormulaKind::And : FormulaKind::Or, operands);
    }
    bool isJunction(EquationId id) const
    {
        return equations_[id].kind == EquationKind::And || equations_[id].kind == EquationKind::Or;
    }
    /// The largest priority since the unfolding entered the component of `operand`, if that was `seen` at `parent`.
    std::uint32_t seenAt(EquationId operand, EquationId parent, std::uint32_t seen) const
    {
        const auto& componentOf = source_.components_.componentOf;
        const bool stays = componentOf[static_cast<VertexId>(operand)] == componentOf[static_cast<VertexId>(parent)];
        return std::max(stays ? seen : 0, equations_[operand].priority);
    }
    bool matches(logic::ActionId action) const
    {
        return action == none<logic::ActionId> || source_.formula_.actions[action].labels.contains(terminal_);
    }

    StateId stateOf(EquationId equation, std::uint32_t priority)
    {
        const auto [known, isNew] = states_.try_emplace(pairKey(equation, priority));
        if (!isNew)
            return known->second;
        const auto component = source_.components_[source_.components_.componentOf[static_cast<VertexId>(equation)]];
        const std::uint32_t atBottom = source_.holdsAtDeadEnd(equation) != isNegated_ ? 0 : 1;
        // Adding 2 keeps the parity and leaves room for a priority below. Negation adds 1 more.
        const std::uint32_t reading =
            automata::isCyclic(equations_, component) ? priority + (isNegated_ ? 3 : 2) : atBottom;
        const bool readsHigher = reading % 2 != atBottom;
        made_.equationOf.append(equation);
        return known->second =
                   made_.automaton.states.append({.name = 'q' + std::to_string(made_.automaton.states.size()),
                                                  .priority = reading - (readsHigher ? 1 : 0),
                                                  .readsHigher = readsHigher});
    }

    /// `seen` is as `seenAt` gives it.
    FormulaId unfold(EquationId id, std::uint32_t seen)
    {
        budget_.spend();
        const Equation& equation = equations_[id];
        if (equation.kind == EquationKind::Atom || equation.kind == EquationKind::NegatedAtom)
            return constant(matches(logic::ActionId{source_.formula_.atoms[equation.atom].index}) ==
                            (equation.kind == EquationKind::Atom));
        if (const auto known = unfolded_.find(pairKey(id, seen)); known != unfolded_.end())
            return known->second;
        if (isJunction(id))
            return isOpen(id) ? cutAt(id) : unfoldJunction(id, seen);
        return unfolded_.emplace(pairKey(id, seen), unfoldModality(id, seen)).first->second;
    }

    bool isOpen(EquationId id) const { return depthOnPath_[id] != none<std::uint32_t>; }

    void open(EquationId id, std::uint32_t seen)
    {
        depthOnPath_[id] = nextIndex(path_.size());
        path_.push_back({id, seen});
    }

    FormulaId cutAt(EquationId id)
    {
        std::uint32_t largest = equations_[id].priority;
        for (Open& below : std::span(path_).subspan(depthOnPath_[id] + 1)) {
            budget_.spend();
            largest = std::max(largest, equations_[below.equation].priority);
            below.dependsOnPath = true;
        }
        return constant(largest % 2 == 0);
    }

    /// Gives one flat list for all the junctions of its kind that `top` leads to, and takes each of them once. Nested,
    /// `(a* | b*) . (a* | b*) ...` would be as deep as it is long, and exponentially large to a traversal.
    FormulaId unfoldJunction(EquationId top, std::uint32_t seenAtTop)
    {
        if (++alternations_ > mostAlternations)
            throw BudgetExhausted("conjunctions and disjunctions alternate more than 12,000 times within one step");
        const EquationKind kind = equations_[top].kind;
        const FormulaId decisive = constant(kind == EquationKind::Or);
        const std::size_t outside = path_.size();
        Vector<FormulaId> parts;
        HashSet<std::uint64_t> taken; // As the keys of `unfolded_`.
        for (open(top, seenAtTop); path_.size() > outside;) {
            budget_.spend();
            Open& inner = path_.back();
            const auto operands = equations_.operandsOf(inner.equation);
            if (inner.operandsDone == operands.size() || (!parts.empty() && parts.back() == decisive)) {
                if (!inner.dependsOnPath)
                    taken.insert(pairKey(inner.equation, inner.seen));
                depthOnPath_[inner.equation] = none<std::uint32_t>;
                path_.pop_back();
                continue;
            }
            const EquationId operand = operands[inner.operandsDone++];
            const std::uint32_t seen = seenAt(operand, inner.equation, inner.seen);
            if (taken.contains(pairKey(operand, seen)))
                continue;
            if (!isOpen(operand) && isJunction(operand) &&
                (equations_[operand].kind == kind || equations_.operandsOf(operand).size() == 1)) {
                open(operand, seen);
            } else {
                parts.push_back(unfold(operand, seen));
                if (unfolded_.contains(pairKey(operand, seen)))
                    taken.insert(pairKey(operand, seen));
            }
        }
        --alternations_;
        const FormulaId formula = junction(kind == EquationKind::And, parts);
        if (taken.contains(pairKey(top, seenAtTop)))
            unfolded_.emplace(pairKey(top, seenAtTop), formula);
        return formula;
    }

    FormulaId unfoldModality(EquationId id, std::uint32_t seen)
    {
        const bool isBox = equations_[id].kind == EquationKind::Box;
        if (!matches(equations_[id].action))
            return constant(isBox);
        if (hopesForTheBest_)
            return trueFormula;
        const EquationId body = equations_.operandsOf(id).front();
        const std::uint32_t arity = source_.scheme_.terminals[terminal_].arity;
        if (arity == 0 || (isJunction(body) && equations_.operandsOf(body).empty()))
            return constant(source_.holdsAtDeadEnd(body));
        const StateId state = stateOf(body, seenAt(body, id, seen));
        budget_.spend(arity);
        Vector<FormulaId> moves;
        for (std::uint32_t child = 0; child < arity; ++child)
            moves.push_back(made_.automaton.addMove({child, state}));
        return junction(isBox, moves);
    }

    const Translation& source_;
    const automata::Equations& equations_;
    bool isNegated_;
    Budget& budget_;
    MadeAutomaton made_;
    HashMap<std::uint64_t, StateId> states_;

    // Of the transition in hand.
    TerminalId terminal_ = none<TerminalId>;
    bool hopesForTheBest_ = false;
    HashMap<std::uint64_t, FormulaId> unfolded_; ///< By equation and `seen`, unless it depends on the path.
    IdVector<EquationId, std::uint32_t> depthOnPath_;
    Vector<Open> path_;
    std::uint32_t alternations_ = 0;
};

Translation::Translation(const Scheme& scheme, const logic::Formula& formula, Budget& budget)
    : scheme_(scheme), formula_(formula), equations_(automata::equationsOf(formula, budget)),
      components_(automata::componentsOf(equations_, budget)), holdsAtDeadEnd_(solveAtDeadEnd(equations_, budget))
{
}

MadeAutomaton Translation::automatonOf(const Question& question, Budget& budget) const
{
    return Builder(*this, question.isNegated, budget).build(question);
}

bool Translation::failsOnSight(const Question& question, TerminalId terminal, Budget& budget) const
{
    return Builder(*this, question.isNegated, budget).transitionOf(question.equation, terminal, true) == falseFormula;
}

} // namespace espalier::scheme
