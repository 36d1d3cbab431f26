// What a name is, where it is defined, and which brackets match: see assistance.h.
#include "check/editing/assistance.h"
#include "core/wording.h"

namespace espalier::check {
namespace {

using namespace model;

class SortWriter {
public:
    explicit SortWriter(const Scheme& scheme) : scheme_(scheme) {}

    std::string write(SortId sort, bool isArgument)
    {
        constexpr std::size_t mostArrows = 60;
        if (sort == treeSort)
            return "o";
        if (const auto above = std::ranges::find(path_, sort, &Arrow::sort); above != path_.end()) {
            if (above->variable.empty())
                above->variable = ++variables_ == 1 ? "s" : "s" + std::to_string(variables_);
            return above->variable;
        }
        if (++arrows_ > mostArrows)
            return "...";
        path_.push_back({sort});
        std::string text = write(scheme_.sorts[sort].argument, true);
        text += " -> " + write(scheme_.sorts[sort].result, false);
        if (!path_.back().variable.empty())
            text = "rec " + path_.back().variable + ". " + text;
        path_.pop_back();
        return isArgument ? '(' + text + ')' : text;
    }

private:
    struct Arrow {
        SortId sort;
        std::string variable = {}; ///< Set once the arrow is met within itself.
    };

    const Scheme& scheme_;
    std::vector<Arrow> path_;
    std::size_t arrows_ = 0;
    std::size_t variables_ = 0;
};

std::string sortOfParameter(const Scheme& scheme, Span binder)
{
    for (const Rule& rule : scheme.rules) {
        SortId sort = rule.sort;
        for (const Span parameter : scheme.parameterPool[rule.parameters]) {
            if (parameter == binder)
                return sortText(scheme, scheme.sorts[sort].argument);
            sort = scheme.sorts[sort].result;
        }
    }
    return {};
}

/// Empty if it has none, or if that is not known.
std::string sortOf(const Draft& draft, const Symbol& symbol)
{
    if (!draft.is(FileKind::Scheme) || !draft.model)
        return {};
    const SchemeFile& file = *std::get<SharedScheme>(*draft.model);
    if (symbol.role == Colour::Parameter)
        return file.text == *draft.text ? sortOfParameter(file.scheme, symbol.definition) : std::string();
    for (const Rule& rule : file.scheme.rules)
        if (symbol.role == Colour::Nonterminal && rule.name == symbol.name)
            return sortText(file.scheme, rule.sort);
    for (const Terminal& terminal : file.scheme.terminals)
        if (symbol.role == Colour::Terminal && terminal.name == symbol.name) {
            constexpr std::uint32_t mostShown = 20;
            std::string text;
            for (std::uint32_t child = 0; child < std::min(terminal.arity, mostShown); ++child)
                text += "o -> ";
            return text + (terminal.arity > mostShown ? "... -> o" : "o");
        }
    return {};
}

/// The kind of a bracket, from 1, and negative if it closes. Any other token gives 0.
int bracketOf(std::string_view text, const ColouredSpan& token)
{
    const std::string_view sign = text.substr(token.span.begin, token.span.end - token.span.begin);
    const std::size_t index = std::string_view("()[]<>").find(sign.front());
    if (token.colour != Colour::Punctuation || index == std::string_view::npos || (sign.size() > 1 && sign != "</"))
        return 0;
    return static_cast<int>(index / 2 + 1) * (index % 2 == 0 ? 1 : -1);
}

} // namespace

std::string sortText(const Scheme& scheme, SortId sort)
{
    return SortWriter(scheme).write(sort, false);
}

std::string describeName(const Draft& draft, std::uint32_t offset, Budget& budget)
{
    const Symbols symbols(draft, budget);
    const Occurrence* occurrence = symbols.at(offset);
    if (!occurrence)
        return {};
    const Symbol& symbol = symbols[occurrence->symbol];
    const std::string sort = sortOf(draft, symbol);
    return std::string(symbol.name) + (sort.empty() ? "" : " : " + sort) + '\n' +
           std::string(nounFor(draft.language, symbol.role)) + ", " + counted(symbol.uses, "occurrence");
}

std::optional<Definition> definitionAt(const Draft& draft, std::uint32_t offset, const Draft& modelText, Budget& budget)
{
    const Symbols symbols(draft, budget);
    const Occurrence* occurrence = symbols.at(offset);
    if (!occurrence)
        return {};
    const Symbol& symbol = symbols[occurrence->symbol];
    if (!draft.isFormula() || symbol.isDefined)
        return Definition{symbol.definition, false};
    if (!modelText.text)
        return {};
    // A formula's colours do not tell every kind of name apart, so one of another kind will do.
    std::optional<Definition> found;
    const Symbols declared(modelText, budget);
    for (const Symbol& other : declared.all())
        if (other.name == symbol.name && other.role != Colour::Parameter && (!found || other.role == symbol.role))
            found = {other.definition, true};
    return found;
}

std::optional<Brackets> bracketsAt(std::string_view text, std::span<const ColouredSpan> tokens, std::uint32_t caret)
{
    constexpr std::ptrdiff_t farthest = 200'000;
    const auto isBracket = [&](std::ptrdiff_t at) {
        return at < std::ssize(tokens) && tokens[at].span.begin <= caret && bracketOf(text, tokens[at]) != 0;
    };
    // The token before the caret is tried first.
    std::ptrdiff_t start =
        std::ranges::lower_bound(tokens, caret, {}, [](const auto& each) { return each.span.end; }) - tokens.begin();
    start += isBracket(start) ? 0 : 1;
    if (!isBracket(start))
        return {};
    const int own = bracketOf(text, tokens[start]);
    std::size_t depth = 0;
    const int stride = own > 0 ? 1 : -1;
    for (std::ptrdiff_t at = start; at >= 0 && at < std::ssize(tokens); at += stride) {
        if (std::abs(at - start) > farthest)
            return {};
        const int bracket = bracketOf(text, tokens[at]);
        depth += bracket == own ? 1 : 0;
        if (bracket == -own && --depth == 0)
            return Brackets{tokens[start].span.begin, tokens[at].span.begin};
    }
    return Brackets{tokens[start].span.begin, {}};
}

} // namespace espalier::check
