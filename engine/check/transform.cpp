#include "check/transform.h"

#include "check/typing_findings.h"
#include "core/strays.h"
#include "core/wording.h"
#include "model/tokens.h"
#include "scheme/transform/output.h"

namespace espalier::check {
namespace {

/// "A, B, C and 2 more"
std::string listed(const std::vector<std::string>& names)
{
    constexpr std::size_t mostShown = 8;
    std::string list;
    for (std::size_t i = 0; i < std::min(names.size(), mostShown); ++i)
        appendListed(list, names[i]);
    return names.size() > mostShown ? list + " and " + grouped(names.size() - mostShown) + " more" : list;
}

Transformed transformOrThrow(const SharedFile& file, const TransformOptions& options, Budget& budget)
{
    const scheme::Actions actions = scheme::actionsOf(*file, budget);
    scheme::ActionRules rules(options.actionRules, actions, budget);
    if (!rules.errors().empty())
        return {withStraysNamed(rules.errors(), options.actionRules), {}, {}};

    Result result = check(file, model::Acceptance::Cotrivial, budget);
    if (result.verdict != evidence::Verdict::Satisfied)
        return {{}, std::move(result), {}};

    const auto others = options.identity ? scheme::OtherActions::Identity : scheme::OtherActions::Undefined;
    scheme::Output output =
        scheme::writeOutput(*file, typingFindingsOf(result).typing(budget), actions, rules, others, budget);
    rules.checkAgainst(output.keptTerminals, budget);
    if (!rules.errors().empty())
        return {rules.errors(), {}, {}};

    if (const std::vector<std::string> strays = rules.strays(); !strays.empty())
        result.notes.push_back("Left out, as neither an action nor called by one: " + listed(strays) + '.');
    if (!output.undefinedActions.empty())
        result.notes.push_back("The output still needs a rule for " + listed(output.undefinedActions) + '.');
    result.seconds = budget.seconds();
    return {{}, std::move(result), std::move(output.text)};
}

} // namespace

std::vector<Diagnostic> transformObstacles(const model::SchemeFile& file)
{
    std::vector<Diagnostic> found = file.gaps;
    if (file.automaton && file.automaton->syntax != model::AutomatonSyntax::Targets) {
        found.push_back({.span = model::findSections(file.text).automaton,
                         .message = std::string(file.hasPriorities() ? "a parity" : "an alternating") +
                                    " automaton is not a transducer: write transitions such as 'q a -> q1 q2.' "
                                    "between %BEGINA and %ENDA"});
    }
    return found;
}

std::vector<Action> actionsOf(const model::SchemeFile& file)
{
    Budget unlimited(noLimits);
    std::vector<Action> actions;
    for (scheme::Action& action : scheme::actionsOf(file, unlimited))
        actions.push_back({.name = std::move(action.name),
                           .transition = std::move(action.reads),
                           .span = file.automaton->transitions[action.transition].span,
                           .head = std::move(action.head),
                           .identity = std::move(action.identity)});
    return actions;
}

Transformed transform(const SharedFile& file, const TransformOptions& options, Budget& budget)
{
    Transformed transformed;
    transformed.result = withinBudget(budget, [&] {
        transformed = transformOrThrow(file, options, budget);
        return transformed.result;
    });
    return transformed;
}

} // namespace espalier::check
