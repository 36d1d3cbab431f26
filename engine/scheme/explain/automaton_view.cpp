#include "scheme/explain/automaton_view.h"

#include "core/hash_map.h"
#include "core/wording.h"
#include "scheme/moves.h"

#include <map>

namespace espalier::scheme {
namespace {

using namespace evidence;
using namespace model;

using TransitionsByState = IdVector<StateId, Vector<TransitionId>>;

/// Of a tooltip, and of a transition that was made from a formula.
constexpr std::size_t longestText = 500;

/// One picture in the making. A state's key is its id, and a junction's comes after them, by formula.
class Drawing {
public:
    Drawing(const SchemeFile& file, const TransitionsByState& transitions, const HashSet<StateId>& opened)
        : file_(file), automaton_(*file.automaton), transitions_(transitions), opened_(opened)
    {
        picture_.shape = Shape::Graph;
        positionOf(automaton_.initial);
    }

    /// Draws `root`, and all that open states lead to from it.
    void drawFrom(StateId root, Budget& budget)
    {
        positionOf(root);
        for (; drawn_ < states_.size(); ++drawn_) {
            budget.spend(1 + transitions_[states_[drawn_]].size());
            drawState(states_[drawn_]);
        }
    }

    Picture finish()
    {
        const auto isTop = [](const State& state) { return state.isTop; };
        const auto total =
            automaton_.states.size() -
            static_cast<std::size_t>(std::count_if(automaton_.states.begin(), automaton_.states.end(), isTop));
        picture_.caption =
            "Automaton: " + (states_.size() < total ? grouped(states_.size()) + " of " : "") + counted(total, "state");
        picture_.focus = picture_.nodes.front().key;
        return std::move(picture_);
    }

private:
    /// A transition, as its line of the outline and its junctions show it.
    struct Spelt {
        const Transition& transition;
        std::string text;
        std::string description;
    };

    /// As the file has it. A transition that was made from a formula is spelt as `%APT` would have it.
    Spelt spell(const Transition& transition) const
    {
        const std::string& state = automaton_.states[transition.state].name;
        const std::string& terminal = file_.scheme.terminals[transition.terminal].name;
        std::string text(file_.textOf(transition.span));
        if (text.empty()) {
            text = state + ' ' + terminal + " -> ";
            append(transition.formula, false, text);
            text += '.';
        }
        // Each junction holds a copy.
        return {transition, text,
                text.size() <= longestText ? text : "A part of the transition of " + state + " for " + terminal + '.'};
    }

    void append(FormulaId id, bool isOperand, std::string& text) const
    {
        const auto& [kind, move, operands] = automaton_.formulas[id];
        if (kind == FormulaKind::Move) {
            text += '(' + std::to_string(move.child + 1) + ", " + automaton_.states[move.state].name + ')';
            return;
        }
        if (operands.size == 0) {
            text += kind == FormulaKind::True ? "\\true" : "\\false";
            return;
        }
        text += isOperand ? "(" : "";
        const char* separator = "";
        for (const FormulaId operand : automaton_.operandsOf(id)) {
            text += std::exchange(separator, kind == FormulaKind::And ? " \\land " : " \\lor ");
            if (text.size() > longestText) {
                text += "...";
                break;
            }
            append(operand, true, text);
        }
        text += isOperand ? ")" : "";
    }

    std::uint32_t add(Node node)
    {
        picture_.nodes.push_back(std::move(node));
        return static_cast<std::uint32_t>(picture_.nodes.size() - 1);
    }

    std::uint32_t positionOf(StateId state)
    {
        const auto [entry, isNew] = positions_.try_emplace(state);
        if (isNew) {
            states_.push_back(state);
            entry->second = add({.key = static_cast<NodeKey>(state),
                                 .label = automaton_.states[state].name,
                                 .mark = state == automaton_.initial ? Mark::Initial : Mark::Plain,
                                 .origin = {.name = automaton_.states[state].span}});
        }
        return entry->second;
    }

    void drawState(StateId state)
    {
        const std::uint32_t position = positionOf(state);
        const NodeKey key = picture_.nodes[position].key;
        const Origin origin = picture_.nodes[position].origin;
        const std::string heading = automaton_.states[state].name +
                                    (state == automaton_.initial ? " is the initial state, and has " : " has ") +
                                    counted(transitions_[state].size(), "transition") + '.';
        picture_.reasons.push_back({0, heading, key, origin});
        if (const std::string& meaning = automaton_.states[state].meaning; !meaning.empty())
            picture_.reasons.push_back({1, "It stands for a place " + meaning + '.', key});

        std::string accepted;
        bool hasMoves = false;
        for (const TransitionId id : transitions_[state]) {
            const Transition& transition = automaton_.transitions[id];
            const std::string& terminal = file_.scheme.terminals[transition.terminal].name;
            const Spelt spelt = spell(transition);
            picture_.reasons.push_back({1, spelt.text, key, {.transition = transition.span}});
            if (transition.formula == trueFormula) {
                appendListed(accepted, terminal);
            } else if (transition.formula != falseFormula) {
                hasMoves = true;
                if (opened_.contains(state))
                    drawFormula(position, transition.formula, terminal, spelt);
            }
        }

        Node& node = picture_.nodes[position];
        node.description = heading;
        if (const State& own = automaton_.states[state]; file_.hasPriorities()) {
            node.state = "priority " + std::to_string(own.readingPriority());
            if (!own.meaning.empty()) // after the priority, since a long label is cut
                appendListed(node.state, own.meaning);
            if (own.readsHigher)
                node.description += own.priority % 2 == 0 ? " It accepts ⊥." : " It rejects ⊥.";
        }
        if (!accepted.empty())
            appendListed(node.state, "accepts " + accepted);
        if (hasMoves)
            node.folding = opened_.contains(state) ? Folding::Open : Folding::Folded;
    }

    /// An Or is several edges with one label, and an And is a junction. `terminal` is empty after a junction.
    void drawFormula(std::uint32_t from, FormulaId id, const std::string& terminal, const Spelt& spelt)
    {
        const Formula& formula = automaton_.formulas[id];
        if (formula.kind == FormulaKind::Move) {
            std::string label = terminal;
            if (file_.scheme.terminals[spelt.transition.terminal].arity > 1)
                label += (label.empty() ? "" : ".") + std::to_string(formula.move.child + 1);
            connect(from, positionOf(formula.move.state), label);
            return;
        }
        // A transition that was made from a formula may have one part in several places.
        if (const auto drawn = junctions_.find(id); drawn != junctions_.end())
            return connect(from, drawn->second, terminal);
        const bool isAnd = formula.kind == FormulaKind::And;
        const bool needsNode = isAnd || terminal.empty();
        if (needsNode) {
            const std::uint32_t junction = add({.key = static_cast<NodeKey>(automaton_.states.size() + indexOf(id)),
                                                .label = isAnd ? "" : "or",
                                                .mark = isAnd ? Mark::Junction : Mark::Plain,
                                                .origin = {.transition = spelt.transition.span},
                                                .description = spelt.description});
            junctions_.emplace(id, junction);
            connect(std::exchange(from, junction), junction, terminal);
        }
        Vector<FormulaId> operands(automaton_.operandsOf(id).begin(), automaton_.operandsOf(id).end());
        std::ranges::stable_sort(operands, {},
                                 [&](FormulaId operand) { return automaton_.formulas[operand].move.child; });
        for (const FormulaId operand : operands)
            drawFormula(from, operand, needsNode ? "" : terminal, spelt);
    }

    void connect(std::uint32_t from, std::uint32_t to, const std::string& label)
    {
        const auto [entry, isNew] = edges_.try_emplace({from, to}, picture_.edges.size());
        if (isNew)
            picture_.edges.push_back({from, to});
        if (!label.empty())
            appendListed(picture_.edges[entry->second].label, label);
    }

    const SchemeFile& file_;
    const Automaton& automaton_;
    const TransitionsByState& transitions_;
    const HashSet<StateId>& opened_;
    Picture picture_;
    Vector<StateId> states_;
    std::size_t drawn_ = 0;
    HashMap<StateId, std::uint32_t> positions_;
    HashMap<FormulaId, std::uint32_t> junctions_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> edges_;
};

class AutomatonView : public Explorer {
public:
    explicit AutomatonView(std::shared_ptr<const SchemeFile> file)
        : file_(std::move(file)), automaton_(*file_->automaton), transitions_(automaton_.states.size())
    {
        for (const auto& choices : automaton_.choices)
            for (const Choice& choice : choices)
                for (const TransitionId id : automaton_.transitionPool[choice.transitions])
                    transitions_[choice.state].push_back(id);
        for (auto& transitions : transitions_)
            std::ranges::sort(transitions);

        showsAll_ = automaton_.states.size() <= mostStates && automaton_.transitions.size() <= mostTransitions;
        if (showsAll_) {
            for (const StateId state : automaton_.states.ids())
                opened_.insert(state);
        } else {
            openAround(none<std::uint32_t>, mostTransitions);
        }
    }

    Picture picture(Budget& budget) override
    {
        Drawing drawing(*file_, transitions_, opened_);
        drawing.drawFrom(automaton_.initial, budget);
        for (const StateId state : automaton_.states.ids())
            if (showsAll_ && !automaton_.states[state].isTop)
                drawing.drawFrom(state, budget);
        return drawing.finish();
    }

    void toggle(NodeKey node, Budget& /*budget*/) override
    {
        if (const auto state = static_cast<StateId>(node); opened_.erase(state) == 0)
            opened_.insert(state);
    }

    void unfoldTo(std::uint32_t depth, Budget& /*budget*/) override
    {
        showsAll_ = false;
        openAround(depth, 10 * mostTransitions);
    }

private:
    static constexpr std::size_t mostStates = 100;
    static constexpr std::size_t mostTransitions = 150;

    void openAround(std::uint32_t depth, std::size_t transitionLimit)
    {
        opened_.clear();
        std::size_t transitions = 0;
        Vector<StateId> level{automaton_.initial};
        for (; depth > 1 && !level.empty(); --depth) {
            for (const StateId state : std::exchange(level, {})) {
                if (transitions >= transitionLimit || !opened_.insert(state).second)
                    continue;
                transitions += transitions_[state].size();
                for (const TransitionId id : transitions_[state])
                    forEachMove(automaton_, automaton_.transitions[id].formula,
                                [&](Move move) { level.push_back(move.state); });
            }
        }
    }

    std::shared_ptr<const SchemeFile> file_;
    const Automaton& automaton_;
    TransitionsByState transitions_;
    HashSet<StateId> opened_;
    bool showsAll_ = false; ///< Unreachable states too.
};

} // namespace

std::unique_ptr<Explorer> viewAutomaton(std::shared_ptr<const SchemeFile> file)
{
    return std::make_unique<AutomatonView>(std::move(file));
}

} // namespace espalier::scheme
