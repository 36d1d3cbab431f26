#include "scheme/transform/action_rules.h"

#include "core/hash_map.h"
#include "core/wording.h"

#include <algorithm>

namespace espalier::scheme {
namespace {

using namespace model;

std::string unusedName(std::string_view text, const Actions& actions)
{
    std::string name = "Tree";
    const auto isTaken = [&](const Action& action) { return action.name.starts_with(name); };
    for (std::uint32_t suffix = 2; text.find(name) != std::string_view::npos || std::ranges::any_of(actions, isTaken);)
        name = "Tree" + std::to_string(suffix++);
    return name;
}

} // namespace

ActionRules::ActionRules(std::string_view text, const Actions& actions, Budget& budget)
    : text_(text), actions_(actions), probe_(unusedName(text, actions)),
      preamble_("%BEGING " + probe_ + " = " + probe_ + "_of " + probe_ + ". " + probe_ + "_of x = x.\n"),
      skipped_(startOf(text)), rules_(actions.size(), none<RuleId>)
{
    Reading reading = readSchemeFile(wrapped(""), budget);
    for (Diagnostic& error : reading.errors)
        addError(std::move(error));
    if (!reading.file)
        return;
    file_ = std::move(reading.file);
    const Scheme& scheme = file_->scheme;

    HashMap<std::string_view, ActionId> actionNamed;
    for (const ActionId action : actions.ids())
        actionNamed.emplace(actions[action].name, action);
    for (const RuleId id : scheme.rules.ids()) {
        const Rule& rule = scheme.rules[id];
        if (const auto action = actionNamed.find(rule.name); action != actionNamed.end())
            rules_[action->second] = id;
        if (rule.isDefined() && !rule.madeUp && rule.span.begin >= preamble_.size())
            written_.push_back(id);
    }
    std::ranges::sort(written_, {}, [&](RuleId rule) { return scheme.rules[rule].span.begin; });
    for (const RuleId rule : written_)
        names_.push_back(scheme.rules[rule].name);

    for (const Term& term : scheme.terms) {
        if (term.kind != HeadKind::Nonterminal || scheme.rules[term.rule()].isDefined())
            continue;
        if (const std::string& name = scheme.rules[term.rule()].name; !actionNamed.contains(name))
            addError({.span = term.span, .message = '\'' + name + "' is not an action, and no rule here defines it"});
    }

    std::vector<Signature> signatures;
    for (const ActionId action : actions.ids())
        if (rules_[action] != none<RuleId>)
            signatures.push_back({actions[action].name, actions[action].arity});
    if (errors_.empty())
        checkAgainst(signatures, budget);
}

std::string ActionRules::wrapped(std::string_view extraRules) const
{
    return std::string(preamble_).append(text_.substr(skipped_)).append("\n").append(extraRules).append("%ENDG\n");
}

/// What lies beyond the text is moved to the end of its last word.
Span ActionRules::inText(Span span) const
{
    const std::size_t end = text_.find_last_not_of(" \t\r\n") + 1;
    const auto moved = [&](std::size_t offset) {
        return static_cast<std::uint32_t>(std::min(offset - std::min(offset, preamble_.size()) + skipped_, end));
    };
    return {moved(span.begin), moved(span.end)};
}

void ActionRules::addError(Diagnostic error)
{
    // The marker that `wrapped` adds is not the user's.
    const std::string marker = quoted("%ENDG");
    if (error.span.begin > preamble_.size() + text_.size() - skipped_ && error.message.ends_with(marker))
        error.message.replace(error.message.size() - marker.size(), marker.size(), "the end of the rules");
    std::erase_if(error.remarks, [&](const Remark& remark) { return remark.span.begin < preamble_.size(); });
    error.span = inText(error.span);
    for (Remark& remark : error.remarks)
        remark.span = inText(remark.span);
    errors_.push_back(std::move(error));
}

// Sort inference does the checking: a probe applies a name to trees and asks for a tree.
void ActionRules::checkAgainst(std::span<const Signature> signatures, Budget& budget)
{
    const auto fit = [&](std::size_t count) {
        std::string probes;
        for (std::size_t i = 0; i < count; ++i) {
            probes += probe_ + '_' + std::to_string(i) + " = " + probe_ + "_of (" + signatures[i].name;
            for (std::uint32_t child = 0; child < signatures[i].arity; ++child)
                probes += ' ' + probe_;
            probes += ").\n";
        }
        return readSchemeFile(wrapped(probes), budget).file != nullptr;
    };
    if (written_.empty() || fit(signatures.size()))
        return;

    std::size_t fitting = 0;
    for (std::size_t failing = signatures.size(); fitting + 1 < failing;) {
        const std::size_t middle = (fitting + failing) / 2;
        (fit(middle) ? fitting : failing) = middle;
    }
    const Signature& misfit = signatures[fitting];
    const Scheme& scheme = file_->scheme;
    const std::string children = counted(misfit.arity, "child", "children");
    for (const RuleId rule : written_)
        if (scheme.rules[rule].name == misfit.name)
            return addError({.span = scheme.rules[rule].span,
                             .message = '\'' + misfit.name + "' reads a node with " + children + ", so it must take " +
                                        counted(misfit.arity, "tree") + " and give a tree"});
    for (const Term& term : scheme.terms)
        if (term.kind != HeadKind::Parameter && file_->textOf(term.span) == misfit.name)
            return addError({.span = term.span,
                             .message = '\'' + misfit.name + "' has " + children +
                                        " in the transformed scheme, so it must have as many here"});
    addError({.span = {}, .message = "these rules do not fit '" + misfit.name + "', which has " + children});
}

bool ActionRules::defines(ActionId action) const
{
    return rules_[action] != none<RuleId> && file_->scheme.rules[rules_[action]].isDefined();
}

IdVector<RuleId, bool> ActionRules::reach(const IdVector<ActionId, bool>& called) const
{
    const Scheme& scheme = file_->scheme;
    IdVector<RuleId, bool> isReached(scheme.rules.size());
    Vector<RuleId> pending;
    for (const ActionId action : actions_.ids())
        if (called[action] && rules_[action] != none<RuleId>)
            pending.push_back(rules_[action]);
    while (!pending.empty()) {
        const RuleId rule = pending.back();
        pending.pop_back();
        if (isReached[rule])
            continue;
        isReached[rule] = true;
        for (const TermId term : scheme.rules[rule].terms())
            if (scheme.terms[term].kind == HeadKind::Nonterminal)
                pending.push_back(scheme.terms[term].rule());
    }
    return isReached;
}

std::string ActionRules::reachedFrom(IdVector<ActionId, bool>& called) const
{
    const IdVector<RuleId, bool> isReached = reach(called);
    for (const ActionId action : actions_.ids())
        if (rules_[action] != none<RuleId> && isReached[rules_[action]])
            called[action] = true;
    std::string rules;
    for (const RuleId rule : written_)
        if (isReached[rule])
            rules.append(file_->textOf(file_->scheme.rules[rule].span)).append("\n");
    for (std::size_t at = 0; at < rules.size(); ++at)
        if (rules[at] == '\r' && rules[at + 1] != '\n')
            rules[at] = '\n';
    std::erase(rules, '\r');
    return rules;
}

std::vector<std::string> ActionRules::strays() const
{
    const IdVector<RuleId, bool> isReached = reach(IdVector<ActionId, bool>(actions_.size(), true));
    std::vector<std::string> strays;
    for (const RuleId rule : written_)
        if (!isReached[rule])
            strays.push_back(file_->scheme.rules[rule].name);
    return strays;
}

} // namespace espalier::scheme
