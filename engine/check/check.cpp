#include "check/check.h"

#include "check/typing_findings.h"
#include "core/wording.h"
#include "scheme/parity/parity.h"
#include "scheme/recursive/decide.h"
#include "scheme/simple.h"

#include <sstream>

namespace espalier::check {
namespace {

using namespace model;

scheme::Decision decide(const SchemeFile& file, Acceptance acceptance, Budget& budget)
{
    if (file.hasPriorities())
        return scheme::decideParity(file.scheme, *file.automaton, budget);
    if (file.scheme.hasRecursiveSorts)
        return scheme::decideRecursive(file.scheme, *file.automaton, acceptance, budget);
    return scheme::decideSimple(file.scheme, *file.automaton, acceptance, budget);
}

std::vector<std::string> notesOn(const SchemeFile& file)
{
    std::vector<std::string> notes;
    if (file.scheme.hasRecursiveSorts)
        notes.emplace_back("The scheme has no simple sorts, and was checked with recursive ones.");
    for (const TerminalId terminal : file.automaton->choices.ids()) {
        const auto& choices = file.automaton->choices[terminal];
        const auto several = std::ranges::find_if(choices, [](const Choice& at) { return at.transitions.size > 1; });
        if (several != choices.end()) {
            notes.push_back("Several transitions for one state and terminal, such as those of " +
                            file.automaton->states[several->state].name + " for " +
                            file.scheme.terminals[terminal].name + ", were read as alternatives.");
            break;
        }
    }
    return notes;
}

std::string sentenceOn(const BudgetExhausted& end, const Limits& limits)
{
    const Resource exhausted = end.resource();
    std::ostringstream sentence;
    if (exhausted == Resource::Time && limits.seconds)
        sentence << "The time limit of " << *limits.seconds << " s ran out.";
    else if (exhausted == Resource::Memory && limits.memoryBytes)
        sentence << "The memory limit of " << grouped(*limits.memoryBytes >> 20) << " MB ran out.";
    else if (exhausted == Resource::Capacity)
        sentence << "The problem is past a fixed limit: " << end.what() << '.';
    else
        sentence << (exhausted == Resource::Memory ? "The memory ran out." : "The check was stopped.");
    return sentence.str();
}

} // namespace

std::vector<Diagnostic> obstacles(const SchemeFile& file)
{
    std::vector<Diagnostic> found = file.gaps;
    if (file.hasPriorities() && file.scheme.hasRecursiveSorts)
        found.push_back({.span = file.scheme.rules[startRule].span,
                         .message = "a parity automaton needs simple sorts, but this scheme has only recursive ones"});
    return found;
}

Result check(const SharedFile& file, Acceptance acceptance, Budget& budget)
{
    return withinBudget(budget, [&] {
        const std::uint64_t spentBefore = budget.spent();
        scheme::Decision decision = decide(*file, acceptance, budget);
        Result result{.verdict = decision.verdict,
                      .notes = notesOn(*file),
                      .statistics = decision.statistics,
                      .seconds = budget.seconds()};
        result.findings =
            std::make_shared<TypingFindings>(file, acceptance, std::move(decision), budget.spent() - spentBefore);
        return result;
    });
}

Result withinBudget(Budget& budget, const std::function<Result()>& job)
{
    try {
        const Budget::Scope scope(budget);
        return job();
    } catch (const BudgetExhausted& exhausted) {
        return unknown(exhausted, budget);
    } catch (const std::bad_alloc&) {
        return unknown(BudgetExhausted(Resource::Memory), Budget());
    }
}

Result unknown(const BudgetExhausted& end, const Budget& budget)
{
    return {.exhausted = end.resource(), .notes = {sentenceOn(end, budget.limits())}, .seconds = budget.seconds()};
}

} // namespace espalier::check
