#include "model/edit/automaton_text.h"

#include "core/input_error.h"

#include <algorithm>

namespace espalier::model::edit {

using reader::Token;
using reader::TokenKind;

bool isOneToken(std::string_view name, std::initializer_list<TokenKind> kinds)
{
    const Token token = reader::Lexer(name).next();
    return std::ranges::count(kinds, token.kind) > 0 && token.span == Span{0, nextIndex(name.size())};
}

AutomatonText::AutomatonText(const SchemeFile& file)
    : file_(file), automaton_(*file.automaton), splicer_(file.text, {{"/*", "*/"}})
{
    for (const Transition& transition : automaton_.transitions)
        if (const std::vector<Token> tokens = tokensFrom(transition.span.begin, TokenKind::Stop);
            tokens.back().span.end == transition.span.end)
            lines_.push_back({transition.span, statesAmong(tokens), tokens[1].span, transition.formula});
    if (file.hasPriorities())
        readPriorities();
}

/// Through the first token of kind `last`, or to the section's end.
std::vector<Token> AutomatonText::tokensFrom(std::uint32_t offset, TokenKind last) const
{
    reader::Lexer lexer(file_.text, offset);
    std::vector<Token> tokens;
    while (tokens.empty() || (tokens.back().kind != last && !endsSection(tokens.back().kind)))
        if (const Token token = lexer.next(); token.kind != TokenKind::Comment)
            tokens.push_back(token);
    return tokens;
}

std::vector<Span> AutomatonText::statesAmong(const std::vector<Token>& transition) const
{
    std::vector<Span> states{transition.front().span};
    for (std::size_t i = 3; i < transition.size(); ++i)
        if (isName(transition[i].kind) && (listsTargets() || transition[i - 1].kind == TokenKind::Comma))
            states.push_back(transition[i].span);
    return states;
}

/// The section goes on: `transitions :`, the transitions, `priorities :`, and four tokens for each priority.
void AutomatonText::readPriorities()
{
    const std::vector<Token> tokens = tokensFrom(automaton_.states[automaton_.initial].span.end, TokenKind::EndOfText);
    const auto first = std::ranges::find(tokens, TokenKind::Colon, &Token::kind);
    auto token = std::ranges::find(first + 1, tokens.end(), TokenKind::Colon, &Token::kind);
    transitionsHeading_ = first->span;
    prioritiesHeading_ = token->span;
    for (++token; !endsSection(token->kind); token += 4)
        priorities_.push_back({{token->span.begin, token[3].span.end}, {token->span}});
}

bool AutomatonText::exists(std::string_view state) const
{
    return std::ranges::count(automaton_.states, state, &State::name) > 0;
}

const AutomatonText::Line* AutomatonText::firstKeptLineOf(std::string_view state) const
{
    const auto found = std::ranges::find_if(
        lines_, [&](const Line& line) { return isOf(line, state) && std::ranges::count(removed_, &line) == 0; });
    return found == lines_.end() ? nullptr : &*found;
}

void AutomatonText::requireStateName(const std::string& name) const
{
    if (!isOneToken(name, {TokenKind::LowerName, TokenKind::UpperName}))
        refuse({}, quoted(name) + " is not a name: start with a letter, and go on with letters, digits and _");
    if (name == "top" && !exists(name))
        refuse({}, "'top' is the name of the state that accepts every tree");
}

void AutomatonText::addLines(const std::string& state, const Names& transitions)
{
    requireStateName(state);
    Span anchor = lines_.empty() ? transitionsHeading_ : lines_.back().span;
    for (const Line& line : lines_)
        if (isOf(line, state))
            anchor = line.span;
    splicer_.addAfter(anchor, transitions);
    if (file_.hasPriorities() && std::ranges::none_of(priorities_, [&](const Line& line) { return isOf(line, state); }))
        splicer_.addAfter(priorities_.empty() ? prioritiesHeading_ : priorities_.back().span, {state + " -> 0."});
}

/// Without priorities, the first transition names the initial state, so another of its transitions must move up.
void AutomatonText::keepInitial()
{
    if (file_.hasPriorities() || lines_.empty() || std::ranges::count(removed_, &lines_.front()) == 0)
        return;
    const Line* heir = firstKeptLineOf(initial());
    if (!heir)
        refuse({}, "the initial state " + quoted(initial()) + " must keep a transition, which names it as initial");
    const auto isRemoved = [&](const Line& line) { return std::ranges::count(removed_, &line) > 0; };
    if (std::ranges::all_of(std::span(lines_.data(), heir), isRemoved))
        return;
    std::erase(removed_, &lines_.front());
    splicer_.replace(lines_.front().span, splicer_.takeBack(heir->span));
    removed_.push_back(heir);
}

std::vector<Edit> AutomatonText::finish()
{
    keepInitial();
    for (const Line* line : removed_)
        splicer_.remove(line->span);
    return std::move(splicer_).finish();
}

} // namespace espalier::model::edit
