#include "model/edit/cell.h"

#include "core/input_error.h"
#include "model/change.h"
#include "model/edit/automaton_text.h"

namespace espalier::model::edit {
namespace {

using reader::Token;
using reader::TokenKind;

/// The stretches between the full stops of `text`, with single blanks for gaps and comments.
std::vector<std::string> splitSides(std::string_view text)
{
    reader::Lexer lexer(text);
    std::vector<std::string> sides(1);
    for (Token last, token; (token = lexer.next()).kind != TokenKind::EndOfText; last = token) {
        if (endsSection(token.kind) || token.kind == TokenKind::UnclosedComment || token.kind == TokenKind::Arrow)
            refuse({}, quoted(lexer.textOf(token.span)) + " has no place in a cell");
        if (token.kind == TokenKind::Stop)
            sides.emplace_back();
        else if (token.kind != TokenKind::Comment)
            sides.back()
                .append(!sides.back().empty() && (last.span.end < token.span.begin || last.kind == TokenKind::Comment)
                            ? " "
                            : "")
                .append(lexer.textOf(token.span));
    }
    if (sides.back().empty())
        sides.pop_back();
    return sides;
}

/// From the arrow of a transition through its full stop. Empty for one that the reader made up.
Span rightSideOf(const SchemeFile& file, Span transition)
{
    reader::Lexer lexer(file.text, transition.begin);
    for (Token token = lexer.next(); token.span.end < transition.end; token = lexer.next())
        if (token.kind == TokenKind::Arrow)
            return {token.span.end, transition.end};
    return {};
}

class CellEditor : AutomatonText {
public:
    using AutomatonText::AutomatonText;

    std::vector<Edit> setCell(const std::string& state, const std::string& terminal, const Names& sides) &&
    {
        auto side = sides.begin();
        for (const Line& line : lines_) {
            if (!reads(line, state, terminal))
                continue;
            const Span old = rightSideOf(file_, line.span);
            if (side == sides.end())
                removed_.push_back(&line);
            else if (const std::string& wanted = *side++; splitSides(file_.textOf(old)).front() != wanted)
                splicer_.replace(old, ' ' + wanted + '.');
        }
        const std::string head = state + ' ' + terminal + " -> ";
        Names added;
        for (; side != sides.end(); ++side)
            added.push_back(head + *side + '.');
        if (!added.empty())
            addLines(state, added);
        return finish();
    }
};

} // namespace

std::vector<std::string> rightSidesOf(const SchemeFile& file, StateId state, TerminalId terminal)
{
    const Automaton& automaton = *file.automaton;
    std::vector<std::string> sides;
    if (const Choice* choice = automaton.choice(state, terminal))
        for (const TransitionId id : automaton.transitionPool[choice->transitions]) {
            const Span side = rightSideOf(file, automaton.transitions[id].span);
            sides.push_back(side.empty() ? "" : splitSides(file.textOf(side)).front());
        }
    return sides;
}

std::vector<Edit> editCell(std::string_view text, const std::string& state, const std::string& terminal,
                           std::string_view cell)
{
    Budget budget(noLimits);
    const SharedScheme file = readSchemeFile(std::string(text), budget).file;
    if (!file || !file->automaton)
        refuse({}, "the text has an error");
    const std::vector<Edit> edits = CellEditor(*file).setCell(state, terminal, splitSides(cell));
    if (const Reading reading = readSchemeFile(edited(text, edits), budget); !reading.file)
        refuse({}, reading.errors.front().message);
    return edits;
}

} // namespace espalier::model::edit
