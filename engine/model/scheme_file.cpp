#include "model/scheme_file.h"

#include "core/wording.h"
#include "model/limits.h"
#include "model/reader/assembly.h"
#include "model/reader/automaton_parser.h"
#include "model/reader/data_encoding.h"
#include "model/reader/grammar_parser.h"
#include "model/reader/undefined_names.h"

namespace espalier::model {
namespace {

using namespace reader;

/// `%HORS` and `%APT` have none.
std::optional<TokenKind> endMarkerOf(TokenKind opener)
{
    switch (opener) {
    case TokenKind::BeginGrammar:
        return TokenKind::EndGrammar;
    case TokenKind::BeginTargets:
        return TokenKind::EndTargets;
    case TokenKind::BeginArities:
        return TokenKind::EndArities;
    case TokenKind::BeginFormulas:
        return TokenKind::EndFormulas;
    default:
        return std::nullopt;
    }
}

/// Remembers where the one section of a kind begins.
void claimSection(Span& first, Span marker, const std::string& what)
{
    if (!first.empty())
        refuse(marker, "a file holds one " + what + ", and this is a second", {{first, "the first " + what}});
    first = marker;
}

std::optional<Automaton> parseSections(Syntax& syntax, Budget& budget)
{
    std::optional<Automaton> automaton;
    Span grammarAt;
    Span automatonAt;
    TokenStream tokens(syntax.text, budget);
    tokens.advanceToMarker();
    while (!tokens.at(TokenKind::EndOfText)) {
        const Token opener = tokens.current();
        if (!beginsSection(opener.kind))
            refuse(opener.span, quoted(tokens.text()) + " ends a section that has not begun");
        if (opener.kind == TokenKind::BeginGrammar || opener.kind == TokenKind::Hors) {
            claimSection(grammarAt, opener.span, "scheme");
            parseGrammar(tokens, syntax);
        } else if (opener.kind == TokenKind::BeginArities) {
            parseArities(tokens, syntax);
        } else {
            claimSection(automatonAt, opener.span, "automaton");
            automaton = parseAutomaton(tokens, syntax);
        }
        if (const std::optional<TokenKind> end = endMarkerOf(opener.kind)) {
            if (!tokens.at(*end))
                tokens.unexpected(quoted(spellingOf(*end)), {{opener.span, "to end this section"}});
            tokens.advanceToMarker();
        }
    }
    if (grammarAt.empty())
        refuse({}, "there is no scheme here: its rules go between '%BEGING' and '%ENDG', or after '%HORS'");
    return automaton;
}

void checkChildNumbers(const Syntax& syntax)
{
    for (const SyntaxTerminal& terminal : syntax.terminals)
        if (terminal.arity && terminal.highestChild.count > terminal.arity->count)
            refuse(terminal.highestChild.span,
                   quoted(syntax.textOf(terminal.name)) + " has no child " + grouped(terminal.highestChild.count),
                   {{terminal.arity->span, "it has " + countedChildren(terminal.arity->count)}});
}

Sorting sortAndEncode(Syntax& syntax, Budget& budget)
{
    const auto hasArity = [](const SyntaxTerminal& terminal) { return terminal.arity.has_value(); };
    std::optional<Diagnostic> withArities;
    if (!syntax.hasData && std::ranges::all_of(syntax.terminals, hasArity)) {
        try {
            return inferSorts(syntax, budget);
        } catch (const InputError& error) {
            withArities = error.diagnostic; // the longer way below fails too, and mostly knows better what to blame
        }
    }
    try {
        if (Sorting first = inferArities(syntax, budget); syntax.hasData)
            encodeData(syntax, first, budget);
    } catch (InputError& error) {
        // While the arities are open, a slip can pass for a recursive sort, which is too long to tell anything.
        if (withArities && error.diagnostic.message.find("-> ...") != std::string::npos)
            error.diagnostic = *withArities;
        throw;
    }
    return inferSorts(syntax, budget);
}

void read(SchemeFile& file, Budget& budget)
{
    requireFileWithinLimit(file.text.size());
    Syntax syntax{.text = file.text};
    // Enough for most files. Pages that stay untouched cost nothing, whereas growing copies.
    syntax.nodes.reserve(file.text.size() / 6);
    syntax.rules.reserve(file.text.size() / 24);
    syntax.parameters.reserve(file.text.size() / 12);
    file.automaton = parseSections(syntax, budget);
    checkChildNumbers(syntax);
    Sorting sorting = sortAndEncode(syntax, budget);

    file.gaps = undefinedNonterminals(syntax, budget);
    if (file.automaton) {
        finishAutomaton(*file.automaton, syntax);
    } else {
        const auto end = static_cast<std::uint32_t>(file.text.find_last_not_of(" \t\r\n") + 1);
        file.gaps.push_back(
            {.span = {end, end}, .message = "there is no automaton: its transitions go between '%BEGINA' and '%ENDA'"});
    }
    file.scheme = assembleScheme(std::move(syntax), std::move(sorting), budget);
}

} // namespace

Reading readSchemeFile(std::string text, Budget& budget)
{
    const Budget::Scope scope(budget);
    budget.enterPhase("reading", "");
    auto file = std::make_shared<SchemeFile>();
    file->text = std::move(text);
    try {
        read(*file, budget);
    } catch (InputError& error) {
        return {nullptr, {std::move(error.diagnostic)}};
    } catch (const std::bad_alloc&) {
        throw BudgetExhausted(Resource::Memory);
    }
    return {std::move(file), {}};
}

} // namespace espalier::model
