#include "scheme/parity/strategy.h"

namespace espalier::scheme::parity {
namespace {

using namespace evidence;
using namespace model;

/// Claims become bindings, and goals proofs, with the same numbers. Every intersection is a named one, since it may
/// assume one type under several colours.
class TypingWriter {
public:
    TypingWriter(const Knowledge& knowledge, Arena& arena, Budget& budget)
        : knowledge_(knowledge), scheme_(knowledge.scheme), arena_(arena), budget_(budget)
    {
    }

    Typing write() &&
    {
        typing_.side = knowledge_.winner();
        typing_.justification = Justification::Strategy;
        typing_.start = BindingId{0};
        for (const Arena::Claim& claim : arena_.claims()) {
            const auto [rule, arguments, state] = claim.statement;
            typing_.bindings.append({.rule = rule,
                                     .type = typeOf(scheme_.rules[rule].sort, arguments, state),
                                     .body = static_cast<ProofId>(claim.body)});
        }
        for (const GoalId goal : arena_.goals().ids())
            typing_.proofs.append(proofOf(goal));
        while (!undefined_.empty())
            defineNext();
        return std::move(typing_);
    }

private:
    struct Declared {
        IntersectionId intersection;
        AssumptionsId assumptions;
        SortId sort;
    };

    TypeId typeOf(SortId sort, TupleId arguments, StateId state)
    {
        Vector<IntersectionId> intersections;
        for (const ValueId argument : knowledge_.values[arguments]) {
            budget_.spend();
            const AssumptionsId assumptions = arena_.assumptions(sort, argument, state);
            const auto [known, isNew] = intersections_.try_emplace(assumptions);
            if (isNew) {
                known->second = typing_.types.declare();
                undefined_.push_back({known->second, assumptions, scheme_.sorts[sort].argument});
            }
            intersections.push_back(known->second);
            sort = scheme_.sorts[sort].result;
        }
        TypeId type = typing_.types.state(state);
        for (; !intersections.empty(); intersections.pop_back())
            type = typing_.types.arrow(intersections.back(), type);
        return type;
    }

    void defineNext()
    {
        const Declared declared = undefined_.back();
        undefined_.pop_back();
        Vector<TypeId> members;
        for (const Bit bit : arena_[declared.assumptions])
            members.push_back(typeOf(declared.sort, bit.arguments, bit.state));
        typing_.types.define(declared.intersection, members);
    }

    void noteSpareMembers(GoalId id)
    {
        const Arena::Goal& goal = arena_.goals()[id];
        auto read = arena_.readBy(goal);
        std::ranges::sort(read);
        const auto children = knowledge_.values[goal.headArguments];
        SortId arrow = scheme_.terms[goal.term].headSort;
        std::uint32_t place = 0;
        for (std::uint32_t child = 0; child < children.size(); ++child, arrow = scheme_.sorts[arrow].result) {
            for (const Bit bit : arena_[arena_.assumptions(arrow, children[child], goal.bit.state)]) {
                if (!std::ranges::binary_search(read, std::pair(child, bit)))
                    typing_.spareMembers.emplace(static_cast<ProofId>(id), place);
                ++place;
            }
        }
    }

    Proof proofOf(GoalId id)
    {
        budget_.spend();
        const Arena::Goal goal = arena_.goals()[id];
        const Term& term = scheme_.terms[goal.term];
        if (term.kind == HeadKind::Terminal)
            noteSpareMembers(id);
        Vector<ProofId> premises;
        SortId arrow = term.headSort;
        auto value = knowledge_.values[goal.headArguments].begin();
        for (const TermId argument : scheme_.argumentsOf(term)) {
            for (const Bit bit : arena_[arena_.assumptions(arrow, *value++, goal.bit.state)])
                premises.push_back(static_cast<ProofId>(arena_.premise(id, argument, bit)));
            arrow = scheme_.sorts[arrow].result;
        }
        return {.term = goal.term,
                .headType = typeOf(term.headSort, goal.headArguments, goal.bit.state),
                .source = goal.source,
                .premises = typing_.premisePool.add(premises)};
    }

    const Knowledge& knowledge_;
    const Scheme& scheme_;
    Arena& arena_;
    Budget& budget_;
    Typing typing_;
    HashMap<AssumptionsId, IntersectionId> intersections_;
    Vector<Declared> undefined_;
};

} // namespace

Typing winningTyping(Knowledge& knowledge, const Picks& picks, Budget& budget)
{
    // Built again with the picks, the arena assumes nothing for the evaluations that the strategy does not use.
    Arena arena(knowledge, &picks, budget);
    Typing typing = TypingWriter(knowledge, arena, budget).write();
    if (typing.side == Side::Dual)
        typing.recurringPriorities = arena.recurringPriorities();
    return typing;
}

} // namespace espalier::scheme::parity
