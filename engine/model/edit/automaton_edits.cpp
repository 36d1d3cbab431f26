// Gestures in the picture of a word automaton.
#include "core/input_error.h"
#include "model/edit/automaton_text.h"
#include "model/edit/editable.h"
#include "model/edit/formats.h"

#include <algorithm>

namespace espalier::model::edit {
namespace {

using reader::TokenKind;

class AutomatonEditor : Editor, AutomatonText {
public:
    using AutomatonText::AutomatonText;

    std::vector<Edit> edit(const Change& change) &&
    {
        apply(change);
        return finish();
    }

private:
    /// The states that the line chooses among. None if it asks for several at once.
    Names choicesOf(const Line& line) const
    {
        const bool isOr = automaton_.formulas[line.formula].kind == FormulaKind::Or;
        Names names;
        for (const FormulaId operand : isOr ? automaton_.operandsOf(line.formula) : std::span(&line.formula, 1)) {
            if (automaton_.formulas[operand].kind != FormulaKind::Move)
                return {};
            names.push_back(automaton_.states[automaton_.formulas[operand].move.state].name);
        }
        return names;
    }

    /// Without targets, it accepts.
    std::string spell(std::string_view state, std::string_view terminal, const Names& targets) const
    {
        std::string formula;
        for (const std::string& target : targets)
            appendListed(formula, listsTargets() ? target : "(1, " + target + ')',
                         file_.hasPriorities() ? " \\lor " : " \\/ ");
        if (targets.empty() && !listsTargets())
            formula = file_.hasPriorities() ? "\\true" : "true";
        return std::string(state) + ' ' + std::string(terminal) + " -> " + formula + '.';
    }

    void requireTerminal(const std::string& name, std::uint32_t children) const
    {
        if (!isOneToken(name, {TokenKind::LowerName}))
            refuse({}, quoted(name) + " is not a terminal, which is a name that starts in lower case");
        for (const Terminal& terminal : file_.scheme.terminals)
            if (terminal.name == name && terminal.arity != children)
                refuse({},
                       quoted(name) + (children == 1 ? " ends a word, so a state can accept it but no edge can read it"
                                                     : " does not end a word, so it needs an edge"));
    }

    /// The line goes if that leaves it no choice.
    void dropTarget(const Line& line, std::string_view target)
    {
        Names rest = choicesOf(line);
        if (rest.empty())
            refuse({}, quoted(file_.textOf(line.span)) + " is not a plain edge, so change it in the text");
        std::erase(rest, target);
        if (rest.empty())
            removed_.push_back(&line);
        else
            splicer_.replace(line.span, spell(file_.textOf(line.states.front()), file_.textOf(line.terminal), rest));
    }

    void removeNode(const std::string& name) override
    {
        if (!exists(name))
            refuseUnknown("state", name);
        if (name == initial())
            refuseRemovingInitial(name);
        for (const std::vector<Line>* lines : {&lines_, &priorities_})
            for (const Line& line : *lines) {
                if (isOf(line, name))
                    removed_.push_back(&line);
                else if (std::ranges::any_of(line.states, [&](Span state) { return file_.textOf(state) == name; }))
                    dropTarget(line, name);
            }
    }

    void renameNode(const std::string& name, const std::string& newName) override
    {
        if (!exists(name))
            refuseUnknown("state", name);
        requireStateName(newName);
        if (exists(newName))
            refuseTaken("state", newName);
        for (const Line& line : priorities_)
            if (isOf(line, newName)) // left over from a state that is gone
                removed_.push_back(&line);
        if (file_.hasPriorities() && name == initial())
            splicer_.replace(automaton_.states[automaton_.initial].span, newName);
        for (const std::vector<Line>* lines : {&lines_, &priorities_})
            for (const Line& line : *lines)
                for (const Span state : line.states)
                    if (file_.textOf(state) == name)
                        splicer_.replace(state, newName);
    }

    void makeInitial(const std::string& name) override
    {
        requireStateName(name);
        if (file_.hasPriorities())
            return splicer_.replace(automaton_.states[automaton_.initial].span, name);
        const Line* line = firstKeptLineOf(name);
        if (!line)
            refuse({}, "the first transition names the initial state, so " + quoted(name) + " needs one of its own");
        if (line == &lines_.front())
            return;
        splicer_.addBefore(lines_.front().span, std::string(file_.textOf(line->span)));
        removed_.push_back(line);
    }

    std::string newEdge(const Change& change, const std::string& terminal) const
    {
        requireStateName(change.target);
        requireTerminal(terminal, 1);
        for (const Line& line : lines_)
            if (reads(line, change.node, terminal) && std::ranges::count(choicesOf(line), change.target) > 0)
                refuseSecondEdge(change, terminal);
        return spell(change.node, terminal, {change.target});
    }

    void addEdge(const Change& change) override { addLines(change.node, {newEdge(change, change.name)}); }

    void alterEdge(const Change& change) override
    {
        const bool relabels = change.kind == Change::Kind::RelabelEdge;
        const std::string relabelled = relabels ? newEdge(change, change.newName) : "";
        bool found = false;
        for (const Line& line : lines_) {
            const Names choices = choicesOf(line);
            if (!reads(line, change.node, change.name) || std::ranges::count(choices, change.target) == 0)
                continue;
            if (relabels && std::cmp_equal(std::ranges::count(choices, change.target), choices.size())) {
                splicer_.replace(line.terminal, change.newName);
            } else {
                dropTarget(line, change.target);
                if (relabels)
                    splicer_.addAfter(line.span, {relabelled});
            }
            found = true;
        }
        if (!found)
            refuseUnknownEdge(change);
    }

    void alterAtom(const Change& change) override
    {
        if (change.kind == Change::Kind::SetNominal)
            refuse({}, "an automaton has no nominals");
        for (const Line& line : lines_)
            if (reads(line, change.node, change.name) && line.formula == trueFormula)
                removed_.push_back(&line);
        const bool sets = change.kind == Change::Kind::SetProposition;
        if (sets != removed_.empty())
            refuse({}, quoted(change.node) + (sets ? " already accepts " : " does not accept ") + quoted(change.name));
        if (sets) {
            requireTerminal(change.name, 0);
            addLines(change.node, {spell(change.node, change.name, {})});
        }
    }
};

} // namespace

std::vector<Edit> editWordAutomaton(std::string_view text, const Change& change, Budget& budget)
{
    const SharedScheme file = readSchemeFile(std::string(text), budget).file;
    if (!file || !hasWordAutomaton(*file))
        refuse({}, "only an automaton whose terminals have at most one child is edited in the picture");
    return AutomatonEditor(*file).edit(change);
}

} // namespace espalier::model::edit
