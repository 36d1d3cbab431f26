#include "scheme/saturation/extract.h"

#include "scheme/saturation/argument.h"

namespace espalier::scheme::saturation {
namespace {

using namespace evidence;
using namespace model;

/// Spells an argument's facts as types. Facts that differ only in what nothing relies on become one type, and so do
/// their lemmas.
class Extractor {
public:
    Extractor(Knowledge& knowledge, Budget& budget)
        : known_(knowledge), scheme_(knowledge.scheme), budget_(budget), argument_(knowledge, budget),
          spelt_(argument_.usages().size()), proofOfClaim_(argument_.claims().size(), none<ProofId>)
    {
    }

    Typing run()
    {
        typing_.side = argument_.isDerivation() ? known_.setting->side : opposite(known_.setting->side);
        typing_.justification = argument_.isDerivation() ? Justification::Derivation : Justification::Invariant;
        // Only an invariant over recursive sorts can have a key that is used on itself.
        if (scheme_.hasRecursiveSorts && !argument_.isDerivation()) {
            for (Spelling& spelling : spelt_)
                spelling.intersection = typing_.types.declare();
            for (const UsageId usage : spelt_.ids())
                spell(usage);
        }
        typeLemmas();
        reach(LemmaId{0});
        for (std::uint32_t next = 0; next < claimOfProof_.size(); ++next)
            prove(static_cast<ProofId>(next));
        rankBindings();
        return std::move(typing_);
    }

private:
    struct Spelling {
        IntersectionId intersection = none<IntersectionId>;
        Vector<Fact> facts; ///< One for each member.
    };
    struct Typed {
        TypeId type;
        LemmaId representative; ///< The first lemma with this rule and type.
        ProofId body = none<ProofId>;
        BindingId binding = none<BindingId>;
    };

    RuleId ruleOf(LemmaId lemma) const { return argument_.lemmas()[lemma].rule; }

    /// The distinct types of `facts` in order, after which `facts` has one fact for each.
    Vector<TypeId> membersOf(SortId sort, Vector<Fact>& facts)
    {
        Vector<std::pair<TypeId, Fact>> typed;
        for (const Fact& fact : facts)
            typed.emplace_back(typeOf(sort, argument_.usagesOf(fact), fact.state, fact.assumed), fact);
        std::ranges::sort(typed, {}, &std::pair<TypeId, Fact>::first);
        Vector<TypeId> members;
        facts.clear();
        for (const auto& [type, fact] : typed) {
            if (members.empty() || members.back() != type) {
                members.push_back(type);
                facts.push_back(fact);
            }
        }
        return members;
    }

    std::uint32_t positionOf(Exit exit) const { return known_.summaries.positionOf(known_.summaries.portOf(exit)); }

    Vector<Exit> byPosition(Row assumed) const
    {
        Vector<Exit> exits;
        known_.summaries.forEachExit(assumed, [&](Exit exit) { exits.push_back(exit); });
        std::ranges::sort(exits, {}, [&](Exit exit) { return pairKey(positionOf(exit), exit); });
        return exits;
    }

    /// What exits in the order of `byPosition` ask of the symbolic argument at `arrow`.
    Vector<Fact> factsAt(SortId arrow, std::span<const Exit> exits) const
    {
        Vector<Fact> facts;
        const std::uint32_t position = known_.layout[arrow].arity - 1;
        for (const Exit exit : std::ranges::equal_range(exits, position, {}, [&](Exit at) { return positionOf(at); }))
            facts.push_back(argument_.factOf(exit));
        return facts;
    }

    void spell(UsageId id)
    {
        spelt_[id].facts = argument_.usages()[id].facts;
        const Vector<TypeId> members = membersOf(argument_.usages()[id].sort, spelt_[id].facts);
        if (!isSpelt(id))
            spelt_[id].intersection = typing_.types.intersection(members);
        else
            typing_.types.define(spelt_[id].intersection, members);
    }

    bool isSpelt(UsageId usage) const { return spelt_[usage].intersection != none<IntersectionId>; }

    /// Adds the usages that the members of `usage` mention, and that are not spelt yet.
    void addUnspeltParts(const Usage& usage, Vector<UsageId>& parts)
    {
        std::size_t keys = 0;
        for (SortId arrow = usage.sort; !usage.facts.empty() && arrow != treeSort; arrow = known_.layout[arrow].result)
            keys += known_.layout[arrow].takesKey ? 1 : 0;
        const auto add = [&](std::span<const UsageId> usages) {
            budget_.spend();
            std::ranges::copy_if(usages, std::back_inserter(parts), [&](UsageId part) { return !isSpelt(part); });
        };
        for (const Fact& fact : usage.facts) {
            add(argument_.usagesOf(fact).last(keys));
            known_.summaries.forEachExit(fact.assumed,
                                         [&](Exit exit) { add(argument_.usagesOf(argument_.factOf(exit))); });
        }
    }

    /// Spells the parts first, since with recursive sorts types nest as deep as terms do.
    IntersectionId intersectionOf(UsageId usage)
    {
        Vector<UsageId> pending;
        if (!isSpelt(usage))
            pending.push_back(usage);
        while (!pending.empty()) {
            const std::size_t waiting = pending.size();
            const UsageId next = pending.back();
            if (!isSpelt(next))
                addUnspeltParts(argument_.usages()[next], pending);
            if (pending.size() > waiting)
                continue;
            if (!isSpelt(next))
                spell(next);
            pending.pop_back();
        }
        return spelt_[usage].intersection;
    }

    /// With `head`, the type of that term's head, whose first keys may be missing as `passesKey` says.
    TypeId typeOf(SortId sort, std::span<const UsageId> keys, StateId state, Row assumed, const Term* head = nullptr)
    {
        TypeId type = typing_.types.state(state);
        Vector<SortId> arrows;
        for (; sort != treeSort; sort = known_.layout[sort].result)
            arrows.push_back(sort);
        budget_.spend(1 + arrows.size());
        const Vector<Exit> exits = byPosition(assumed);
        for (; !arrows.empty(); arrows.pop_back()) {
            const SortId arrow = arrows.back();
            if (head ? argument_.passesKey(*head, arrow) : known_.layout[arrow].takesKey) {
                type = typing_.types.arrow(intersectionOf(keys.back()), type);
                keys = keys.first(keys.size() - 1);
            } else {
                Vector<Fact> facts = factsAt(arrow, exits);
                const Vector<TypeId> members = membersOf(scheme_.sorts[arrow].argument, facts);
                type = typing_.types.arrow(typing_.types.intersection(members), type);
            }
        }
        return type;
    }

    void typeLemmas()
    {
        const auto& lemmas = argument_.lemmas();
        HashMap<std::uint64_t, LemmaId> first;
        for (const LemmaId id : lemmas.ids()) {
            const Lemma& lemma = lemmas[id];
            const TypeId type =
                typeOf(scheme_.rules[ruleOf(id)].sort, argument_[lemma.usages], lemma.state, lemma.assumed);
            typed_.append({.type = type, .representative = id});
            LemmaId& earliest = first.try_emplace(pairKey(ruleOf(id), type), id).first->second;
            if (lemma.gain < lemmas[earliest].gain)
                earliest = id;
        }
        for (const LemmaId id : lemmas.ids())
            typed_[id].representative = first.at(pairKey(ruleOf(id), typed_[id].type));
    }

    LemmaId reach(LemmaId lemma)
    {
        lemma = typed_[lemma].representative;
        if (typed_[lemma].body == none<ProofId>) {
            typed_[lemma].body = proofOf(argument_.lemmas()[lemma].body);
            reached_.push_back(lemma);
        }
        return lemma;
    }

    ProofId proofOf(ClaimId claim)
    {
        if (proofOfClaim_[claim] == none<ProofId>) {
            proofOfClaim_[claim] = claimOfProof_.append(claim);
            typing_.proofs.append({});
        }
        return proofOfClaim_[claim];
    }

    std::uint32_t memberPosition(LemmaId lemma, std::uint32_t parameter, TypeId member) const
    {
        budget_.spend(parameter / 8);
        TypeId type = typed_[lemma].type;
        for (; parameter > 0; --parameter)
            type = typing_.types[type].result;
        const auto members = typing_.types[typing_.types[type].argument];
        return static_cast<std::uint32_t>(std::ranges::lower_bound(members, member) - members.begin());
    }

    void prove(ProofId id)
    {
        const Claim& claim = argument_.claims()[claimOfProof_[id]];
        const Term& term = scheme_.terms[claim.term];
        Proof proof{.term = claim.term, .headType = {}};
        if (term.kind == HeadKind::Nonterminal) {
            // A lemma for now, until the bindings are ranked.
            proof.source = indexOf(reach(claim.head.lemma));
            proof.headType = typed_[claim.head.lemma].type;
        } else {
            proof.headType =
                typeOf(term.headSort, argument_[claim.usages], claim.head.state, claim.head.assumed, &term);
            if (term.kind == HeadKind::Parameter)
                proof.source = memberPosition(claim.lemma, term.head, proof.headType);
        }

        premises_.clear();
        const Vector<Exit> exits = byPosition(term.arguments.size > 0 ? claim.head.assumed : noExits);
        SortId arrow = term.headSort;
        const UsageId* usage = argument_[claim.usages].data();
        for (const TermId argument : scheme_.argumentsOf(term)) {
            const auto add = [&](Fact fact) {
                budget_.spend();
                premises_.push_back(proofOf(argument_.findClaim(claim.lemma, argument, fact)));
            };
            if (argument_.passesKey(term, arrow)) {
                std::ranges::for_each(spelt_[*usage++].facts, add);
            } else {
                Vector<Fact> facts = factsAt(arrow, exits);
                membersOf(scheme_.sorts[arrow].argument, facts);
                std::ranges::for_each(facts, add);
            }
            arrow = known_.layout[arrow].result;
        }
        proof.premises = typing_.premisePool.add(premises_);
        typing_.proofs[id] = proof;
    }

    void rankBindings()
    {
        std::ranges::stable_sort(reached_, {}, [&](LemmaId lemma) { return argument_.lemmas()[lemma].gain; });
        for (const LemmaId lemma : reached_)
            typed_[lemma].binding = typing_.bindings.append({ruleOf(lemma), typed_[lemma].type, typed_[lemma].body});
        for (Proof& proof : typing_.proofs)
            if (scheme_.terms[proof.term].kind == HeadKind::Nonterminal)
                proof.source = indexOf(typed_[static_cast<LemmaId>(proof.source)].binding);
        typing_.start = typed_[typed_[LemmaId{0}].representative].binding;
    }

    Knowledge& known_;
    const Scheme& scheme_;
    Budget& budget_;
    Argument argument_;
    Typing typing_;
    IdVector<UsageId, Spelling> spelt_;
    IdVector<LemmaId, Typed> typed_;
    IdVector<ClaimId, ProofId> proofOfClaim_;
    IdVector<ProofId, ClaimId> claimOfProof_;
    Vector<LemmaId> reached_;
    Vector<ProofId> premises_;
};

} // namespace

Typing extractTyping(Knowledge& knowledge, Budget& budget)
{
    budget.enterPhase("collecting types", "steps");
    return Extractor(knowledge, budget).run();
}

} // namespace espalier::scheme::saturation
