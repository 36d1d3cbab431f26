// The formulas follow Radu Mateescu's mappings for regular alternation-free mu-calculus. Here one rule for each pattern
// serves all five scopes, which mends five of those mappings and lets predicates overlap: see `docs/patterns.md`.
#include "logic/pattern.h"

#include "logic/reader/lexer.h"
#include "logic/reader/regular_parser.h"

#include <array>

namespace espalier::logic {
namespace {

/// How a segment violates a pattern. In these texts:
///   `~`   is any steps within the segment, and `~P` any such steps that are not P;
///   `+P`  is a step within the segment that is P, and `-P` one that is not;
///   `!`   says that the next step does not close the segment;
///   `{ }` is repeated as often as the bound says.
struct Rule {
    std::string_view sentence;
    std::string_view trigger;              ///< From the start of the segment.
    std::string_view disappointment = "~"; ///< From the trigger to an R that closes the segment.
    std::string_view obligation = "false"; ///< After the trigger, where the segment need not close.
};

constexpr auto rules = std::to_array<Rule>({
    {"{P} never occurs", "~ . +P"},
    {"{P} occurs", "", "~P", "mu X . (<true> true and ![not P] X)"},
    {"{P} occurs at most {K} times", "{~P . +P . }~P . +P"},
    {"Only {P} occurs", "~ . -P"},
    {"{S} precedes {P}", "~S . +P"},
    {"{S} responds to {P}", "~ . +P", "~S", "mu X . (<true> true and ![not S] X)"},
    {"{S}, then {T}, precede {P}", "~S . (nil | +S . ~T) . +P"},
    {"{P} precedes {S}, then {T},", "~P . +S . ~T . +T"},
    {"{P} responds to {S}, then {T},", "~ . +S . ~T . +T", "~P", "mu X . (<true> true and ![not P] X)"},
    {"{S}, then {T}, respond to {P}", "~ . +P", "~S . (nil | +S . ~T)",
     "mu X . (<true> true and ![S] mu Y . (<true> true and ![not T] Y) and [not S] X)"},
    {"{S}, then {T} with no {Z} between them, respond to {P}", "~ . +P",
     "~S . (nil | +S . ~T . (nil | (Z and not T) . ~))",
     "mu X . (<true> true and ![S] mu Y . (<true> true and ![Z and not T] false and [not T] Y) and [not S] X)"},
});

struct ScopeRule {
    std::string_view sentence;
    std::string_view opening;
    bool endsAtR = false;
    bool needsR = false; ///< Whether there is no segment unless an R closes it.
};

constexpr auto scopeRules = std::to_array<ScopeRule>({
    {"globally", ""},
    {"before {R}", "", true, true},
    {"after {Q}", "(not Q)* . Q"},
    {"between {Q} and {R}", "true* . Q", true, true},
    {"after {Q} until {R}", "true* . Q", true},
});

constexpr std::string_view allLetters = "PQRSTZ";
constexpr std::size_t maxFormulaBytes = std::size_t{64} << 20;

bool isLetter(char character)
{
    return allLetters.find(character) != std::string_view::npos;
}

/// The action formula for a step that is not `letter`, which may be empty, and does not close the segment.
std::string stepAvoiding(const std::string& letter, bool endsAtR)
{
    if (letter.empty())
        return endsAtR ? "not R" : "true";
    return endsAtR ? "not (" + letter + " or R)" : "not " + letter;
}

/// Spells out all the shorthand but the braces.
std::string spellOut(std::string_view rule, bool endsAtR)
{
    std::string text;
    for (std::size_t at = 0; at < rule.size(); ++at) {
        const char sign = rule[at];
        const bool takesLetter =
            (sign == '~' || sign == '+' || sign == '-') && at + 1 < rule.size() && isLetter(rule[at + 1]);
        const std::string letter(takesLetter ? rule.substr(++at, 1) : "");
        if (sign == '~')
            text += letter.empty() && !endsAtR ? "true*" : '(' + stepAvoiding(letter, endsAtR) + ")*";
        else if (sign == '+')
            text += endsAtR ? '(' + letter + " and not R)" : letter;
        else if (sign == '-')
            text += stepAvoiding(letter, endsAtR);
        else if (sign == '!')
            text += endsAtR ? "[R] false and " : "";
        else
            text += sign;
    }
    return text;
}

std::string templateOf(const Rule& rule, const ScopeRule& scope)
{
    std::string path(scope.opening);
    if (!rule.trigger.empty())
        appendListed(path, rule.trigger, " . ");
    if (scope.needsR)
        appendListed(path, std::string(rule.disappointment) + " . R", " . ");
    const std::string_view obligation = scope.needsR ? "false" : rule.obligation;
    return spellOut((path.empty() ? "" : '[' + path + "] ") + std::string(obligation), scope.endsAtR);
}

/// On one line, and in parentheses unless it is one token.
std::string predicateOf(const Pattern& pattern, char letter)
{
    const auto found = pattern.predicates.find(letter);
    if (found == pattern.predicates.end() || Lexer(Logic::Mu, found->second).next().symbol == Symbol::End)
        refuse({}, std::string("the pattern needs the predicate ") + letter);
    try {
        // Without labels this is little work, and callers expect only InputError.
        Budget unlimited(noLimits);
        const std::string text = parseAction(found->second, NameTable(), unlimited).text;
        return Lexer(Logic::Mu, text).next().text == text ? text : '(' + text + ')';
    } catch (const InputError& error) {
        refuse({}, std::string("in the predicate ") + letter + ": " + error.diagnostic.message);
    }
}

std::string withRepetitions(const std::string& text, std::size_t open, std::size_t close, std::uint32_t bound)
{
    const std::string_view repeated = std::string_view(text).substr(open, close - open);
    if (bound > maxBound)
        refuse({}, "the bound is larger than the limit of " + grouped(maxBound));
    if (repeated.size() * bound > maxFormulaBytes)
        refuse({}, "with this bound the formula is longer than the limit of " + grouped(maxFormulaBytes >> 20) + " MB");
    std::string whole = text.substr(0, open);
    for (std::uint32_t count = 0; count < bound; ++count)
        whole += repeated;
    return whole.append(text, close);
}

} // namespace

std::span<const char* const> patternNames()
{
    static constexpr std::array names{"absence",
                                      "existence",
                                      "bounded-existence",
                                      "universality",
                                      "precedence",
                                      "response",
                                      "precedence-chain-2-1",
                                      "precedence-chain-1-2",
                                      "response-chain-2-1",
                                      "response-chain-1-2",
                                      "constrained-chain"};
    return names;
}

std::span<const char* const> scopeNames()
{
    static constexpr std::array names{"globally", "before", "after", "between", "after-until"};
    return names;
}

std::string sentenceOf(PatternKind kind, Scope scope)
{
    return std::string(rules[indexOf(kind)].sentence) + ' ' + std::string(scopeRules[indexOf(scope)].sentence);
}

std::string lettersOf(PatternKind kind, Scope scope)
{
    const std::string sentence = sentenceOf(kind, scope);
    std::string letters;
    for (const char letter : allLetters)
        if (sentence.find(std::string{'{', letter, '}'}) != std::string::npos)
            letters += letter;
    return letters;
}

std::string formulaOf(const Pattern& pattern)
{
    std::map<char, std::string> predicates;
    for (const char letter : lettersOf(pattern.kind, pattern.scope))
        predicates[letter] = predicateOf(pattern, letter);

    std::string text;
    std::size_t open = 0;
    std::size_t close = 0;
    for (const char character : templateOf(rules[indexOf(pattern.kind)], scopeRules[indexOf(pattern.scope)])) {
        if (character == '{' || character == '}')
            (character == '{' ? open : close) = text.size();
        else if (isLetter(character))
            text += predicates.at(character);
        else
            text += character;
    }
    return open == close ? text : withRepetitions(text, open, close, pattern.bound);
}

} // namespace espalier::logic
