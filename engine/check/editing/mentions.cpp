#include "check/editing/mentions.h"

#include "logic/blank.h"
#include "logic/reader/lexer.h"
#include "model/change.h"

namespace espalier::check {
namespace {

using logic::Logic;
using logic::Token;
using Sign = logic::Symbol;

/// Tells by their places what kind of the model's names the tokens of a formula are. They must come in order.
class RoleFinder {
public:
    explicit RoleFinder(Logic logic) : logic_(logic) {}

    std::optional<Colour> roleOf(const Token& token, Sign next)
    {
        if (token.symbol == Sign::Open || token.symbol == Sign::Close)
            applied_ = token.symbol == Sign::Open ? previous_.text : "";
        if (token.symbol == Sign::OpenAngle || token.symbol == Sign::CloseAngle)
            isInAngles_ = token.symbol == Sign::OpenAngle;
        if (logic_ == Logic::Mu)
            followActions(token.symbol);
        const Sign before = std::exchange(previous_, token).symbol;

        if ((applied_ == "state" || applied_ == "top") && next == Sign::Close && canName(token))
            return applied_ == "state" ? Colour::State : Colour::Nonterminal;
        if (token.symbol != Sign::Name && token.symbol != Sign::String)
            return std::nullopt;
        if (logic_ == Logic::Mso)
            return roleInMso(before, next);
        if (before == Sign::Join || next == Sign::Join)
            return std::nullopt; // a piece of a label
        const bool isModality = logic_ == Logic::Hybrid && (before == Sign::OpenAngle || before == Sign::OpenSquare);
        const bool isAction = token.symbol == Sign::String && (actionDepth_ > 0 || isInMacro_);
        return isModality || isAction || applied_ == "enabled" ? Colour::Terminal : Colour::Nonterminal;
    }

private:
    /// In the mu-calculus, actions stand in a modality, `@ ( )` or `enabled ( )`. A string in a macro or in a call of
    /// one is taken for an action too, which it nearly always is.
    void followActions(Sign sign)
    {
        const bool isCall = previous_.symbol == Sign::Name || previous_.symbol == Sign::At;
        if (sign == Sign::OpenAngle || sign == Sign::OpenSquare || (sign == Sign::Open && (isCall || actionDepth_ > 0)))
            ++actionDepth_;
        if ((sign == Sign::CloseAngle || sign == Sign::CloseSquare || sign == Sign::Close) && actionDepth_ > 0)
            --actionDepth_;
        if (sign == Sign::Macro || sign == Sign::EndMacro)
            isInMacro_ = sign == Sign::Macro;
    }

    std::optional<Colour> roleInMso(Sign before, Sign next) const
    {
        if (next == Sign::OpenAngle)
            return Colour::State;
        if (before == Sign::OpenSquare)
            return Colour::Terminal;
        return isInAngles_ || next == Sign::Open ? std::optional(Colour::Nonterminal) : std::nullopt;
    }

    Logic logic_;
    Token previous_;
    std::string_view applied_; ///< What stands before the parenthesis that has just been opened.
    bool isInAngles_ = false;
    bool isInMacro_ = false;
    std::size_t actionDepth_ = 0; ///< The open brackets from the one that starts an action on.
};

bool needsQuotes(const std::string& name, Logic logic, const Symbols& symbols)
{
    const Token token = logic::Lexer(logic, name).next();
    return token.symbol != Sign::Name || token.text != name ||
           std::ranges::any_of(symbols.all(), [&](const Symbol& own) { return own.isDefined && own.name == name; });
}

} // namespace

std::string formulaAfter(const NameChange& change, const Draft& formula, Budget& budget)
{
    const auto logic = std::get<Logic>(formula.language);
    const Symbols symbols(formula, budget);
    const std::string inQuotes = logic::inQuotes(change.to);
    const std::string spelt = needsQuotes(change.to, logic, symbols) ? inQuotes : change.to;

    std::vector<Edit> edits;
    RoleFinder roles(logic);
    logic::Lexer lexer(logic, *formula.text);
    for (Token next = lexer.next(); next.symbol != Sign::End;) {
        budget.spend();
        const Token token = std::exchange(next, lexer.next());
        if (roles.roleOf(token, next.symbol) != change.role || valueOf(token) != change.from)
            continue;
        if (token.symbol == Sign::String)
            edits.push_back({token.span, inQuotes});
        else if (const Occurrence* use = symbols.at(token.span.end); !use || !symbols[use->symbol].isDefined)
            edits.push_back({token.span, spelt});
    }
    return model::edited(*formula.text, edits);
}

std::string blankAfter(const NameChange& change, const std::string& blank, Budget& budget)
{
    // An action formula is read as one only in a modality.
    const std::string before = logic::predicateOf(blank);
    const Draft modality{Logic::Mu, std::make_shared<const std::string>('<' + before)};
    std::string after = formulaAfter(change, modality, budget).substr(1);
    if (after == before)
        return blank;
    for (std::size_t at = blank.find(change.from); at != std::string::npos; at = blank.find(change.from, at + 1)) {
        budget.spend(blank.size());
        if (std::string plain = std::string(blank).replace(at, change.from.size(), change.to);
            logic::predicateOf(plain) == after)
            return plain;
    }
    return after;
}

} // namespace espalier::check
