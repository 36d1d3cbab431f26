#include "scheme/transform/output.h"

#include "scheme/transform/copies.h"

#include <algorithm>

namespace espalier::scheme {
namespace {

/// With blanks up to the next column. A few very long entries do not widen it.
std::string padded(std::string entry, std::size_t widest)
{
    constexpr std::size_t widestColumn = 48;
    constexpr std::size_t gap = 4;
    entry.resize(std::max(entry.size(), std::min(widest, widestColumn)) + gap, ' ');
    return entry;
}

std::string headerComment(const Actions& actions, const IdVector<ActionId, bool>& isCalled)
{
    std::size_t widestHead = 0;
    std::size_t widestTransition = 0;
    for (const Action& action : actions) {
        widestHead = std::max(widestHead, action.head.size());
        widestTransition = std::max(widestTransition, action.reads.size());
    }
    std::string comment = "/* The output of a transducer. Each transition calls an action on the outputs for the "
                          "children:\n\n";
    for (const ActionId id : actions.ids()) {
        comment += "     " + padded(actions[id].head, widestHead);
        comment += isCalled[id] ? actions[id].reads : padded(actions[id].reads, widestTransition) + "(not called)";
        comment += '\n';
    }
    return comment + "*/\n";
}

} // namespace

Output writeOutput(const model::SchemeFile& file, const evidence::Typing& derivation, const Actions& actions,
                   const ActionRules& rules, OtherActions others, Budget& budget)
{
    Copies copies = writeCopies(file, derivation, actions, rules.names(), budget);
    std::string actionRules = rules.reachedFrom(copies.callsAction);

    Output output;
    for (const ActionId id : actions.ids()) {
        const Action& action = actions[id];
        if (!copies.callsAction[id] || rules.defines(id))
            continue;
        if (others == OtherActions::Identity) {
            actionRules += action.head + " = " + action.identity + ".\n";
            copies.keepsTerminal[file.automaton->transitions[action.transition].terminal] = true;
        } else {
            output.undefinedActions.push_back(action.name);
        }
    }
    for (const model::TerminalId terminal : file.scheme.terminals.ids())
        if (copies.keepsTerminal[terminal])
            output.keptTerminals.push_back(
                {file.scheme.terminals[terminal].name, file.scheme.terminals[terminal].arity});

    output.text = headerComment(actions, copies.callsAction) + "%BEGING\n";
    budget.charge(copies.rules.size());
    output.text += copies.rules;
    if (!actionRules.empty())
        output.text += "\n/* The actions. */\n" + actionRules;
    if (!output.undefinedActions.empty())
        output.text += "\n/* Add a rule here for each action that has none. */\n";
    output.text += "%ENDG\n";
    return output;
}

} // namespace espalier::scheme
