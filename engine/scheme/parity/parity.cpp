#include "scheme/parity/parity.h"

#include "scheme/parity/levels.h"
#include "scheme/passes.h"
#include "scheme/simple.h"

#include <set>

namespace espalier::scheme {

using namespace model;
using evidence::Typing;
using evidence::Verdict;

namespace {

/// Where every priority is odd, any state of a refutation may have the largest that recurs.
Decision withRecurringPriorities(Decision decision, const Automaton& automaton)
{
    decision.explain = [&automaton, explain = std::move(decision.explain)](Budget& budget) {
        Typing typing = explain(budget);
        std::set<std::uint32_t> priorities;
        for (const evidence::Proof& proof : typing.proofs) {
            budget.spend();
            priorities.insert(automaton.states[typing.types[proof.headType].state].priority);
        }
        typing.recurringPriorities.assign(priorities.begin(), priorities.end());
        return typing;
    };
    return decision;
}

/// Holes can save exponentially many contexts, but under alternation the conditions on them can be exponentially large.
/// Then both ways get a share of the work.
Decision decideEitherWay(const Scheme& scheme, const Automaton& automaton, Budget& budget)
{
    Passes many(scheme, automaton, std::nullopt, Holes::Many);
    if (!alternates(automaton))
        return many.run(budget);
    Passes few(scheme, automaton, std::nullopt, Holes::Few);
    constexpr std::uint64_t leastShare = 1'000'000;
    constexpr std::uint64_t sharePerTerm = 500;
    Decision decision{};
    for (std::uint64_t share = leastShare + sharePerTerm * scheme.terms.size();; share *= 2)
        for (Passes* passes : {&many, &few})
            if (budget.attempt(share, [&] { decision = passes->run(budget); }))
                return decision;
}

} // namespace

std::optional<Acceptance> simpleAcceptanceOf(const Automaton& automaton, Budget& budget)
{
    const parity::Levels levels(automaton, budget);
    const std::uint32_t parity = automaton.states[automaton.initial].priority % 2;
    for (const StateId state : levels.states())
        if (automaton.states[state].priority % 2 != parity || automaton.states[state].readsHigher)
            return std::nullopt;
    return parity == 0 ? Acceptance::Trivial : Acceptance::Cotrivial;
}

Decision decideParity(const Scheme& scheme, const Automaton& automaton, Budget& budget)
{
    // Parity acceptance lies between the other two, and is one of them if all priorities have the same parity.
    const std::optional<Acceptance> simple = simpleAcceptanceOf(automaton, budget);
    if (simple != Acceptance::Cotrivial) {
        Decision trivial = decideSimple(scheme, automaton, Acceptance::Trivial, budget);
        if (trivial.verdict == Verdict::Violated || simple)
            return trivial;
    }
    Decision cotrivial = decideSimple(scheme, automaton, Acceptance::Cotrivial, budget);
    if (cotrivial.verdict == Verdict::Satisfied)
        return cotrivial;
    if (simple)
        return withRecurringPriorities(std::move(cotrivial), automaton);
    return decideEitherWay(scheme, automaton, budget);
}

} // namespace espalier::scheme
