#include "scheme/parity/plain_typing.h"

#include "graph/components.h"

namespace espalier::scheme::parity {
namespace {

using namespace evidence;
using namespace model;

class Rewriter {
public:
    Rewriter(const Scheme& scheme, const Typing& strategy, Budget& budget)
        : scheme_(scheme), old_(strategy), budget_(budget), types_(strategy.types.typeCount(), none<TypeId>),
          intersections_(strategy.types.intersectionCount()), proofs_(strategy.proofs.size(), none<ProofId>),
          bindings_(strategy.bindings.size(), none<BindingId>)
    {
    }

    Typing run(Justification justification) &&
    {
        plain_.side = old_.side;
        plain_.justification = justification;
        for (const TypeId type : types_.ids())
            spell(type);
        const Vector<BindingId> order = calleesFirst();
        for (const BindingId binding : order)
            earliest_.try_emplace(keyOf(binding), binding);

        const BindingId start = reach(old_.start);
        while (plain_.proofs.size() < origins_.size())
            plain_.proofs.append(rewritten(origins_[plain_.proofs.size()]));
        for (const BindingId id : order)
            if (const Binding& binding = old_.bindings[id]; proofs_[binding.body] != none<ProofId>)
                bindings_[id] = plain_.bindings.append({binding.rule, types_[binding.type], proofs_[binding.body]});
        for (Proof& proof : plain_.proofs)
            if (scheme_.terms[proof.term].kind == HeadKind::Nonterminal)
                proof.source = indexOf(bindings_[proof.binding()]);
        plain_.start = bindings_[start];
        return std::move(plain_);
    }

private:
    struct Origin {
        ProofId proof;
        BindingId within;
    };

    std::uint64_t keyOf(BindingId id) const { return pairKey(old_.bindings[id].rule, types_[old_.bindings[id].type]); }

    /// Its parts first. With simple sorts none of them leads back to it.
    void spell(TypeId first)
    {
        for (pending_.assign(1, first); !pending_.empty();) {
            budget_.spend();
            const TypeId id = pending_.back();
            const Type type = old_.types[id];
            const std::size_t waiting = pending_.size();
            if (type.isArrow() && !intersections_[type.argument])
                spell(type.argument);
            if (type.isArrow() && types_[type.result] == none<TypeId>)
                pending_.push_back(type.result);
            if (pending_.size() > waiting)
                continue;
            types_[id] = type.isArrow() ? plain_.types.arrow(*intersections_[type.argument], types_[type.result])
                                        : plain_.types.state(type.state);
            pending_.pop_back();
        }
    }

    void spell(IntersectionId id)
    {
        const std::size_t waiting = pending_.size();
        Vector<TypeId> members;
        for (const TypeId member : old_.types[id]) {
            budget_.spend();
            if (members.emplace_back(types_[member]) == none<TypeId>)
                pending_.push_back(member);
        }
        if (pending_.size() == waiting)
            intersections_[id] = plain_.types.intersection(members);
    }

    Vector<BindingId> calleesFirst() const
    {
        const auto vertexOf = [](ProofId proof) { return static_cast<graph::VertexId>(proof); };
        Vector<graph::Edge> uses;
        for (const ProofId id : old_.proofs.ids()) {
            budget_.spend();
            for (const ProofId premise : old_.premisesOf(id))
                uses.push_back({vertexOf(id), vertexOf(premise)});
            if (const Proof& proof = old_.proofs[id]; scheme_.terms[proof.term].kind == HeadKind::Nonterminal)
                uses.push_back({vertexOf(id), vertexOf(old_.bindings[proof.binding()].body)});
        }
        const auto components = graph::findComponents(graph::Graph(old_.proofs.size(), uses, budget_), budget_);
        Vector<BindingId> order;
        for (const BindingId binding : old_.bindings.ids())
            order.push_back(binding);
        std::ranges::stable_sort(
            order, {}, [&](BindingId id) { return components.componentOf[vertexOf(old_.bindings[id].body)]; });
        return order;
    }

    BindingId reach(BindingId binding)
    {
        binding = earliest_.at(keyOf(binding));
        reach({old_.bindings[binding].body, binding});
        return binding;
    }

    ProofId reach(Origin origin)
    {
        if (proofs_[origin.proof] == none<ProofId>) {
            proofs_[origin.proof] = ProofId{nextIndex(origins_.size())};
            origins_.push_back(origin);
        }
        return proofs_[origin.proof];
    }

    std::uint32_t positionIn(IntersectionId intersection, TypeId member) const
    {
        const auto members = plain_.types[*intersections_[intersection]];
        return static_cast<std::uint32_t>(std::ranges::lower_bound(members, types_[member]) - members.begin());
    }

    Proof rewritten(Origin origin)
    {
        const Proof& old = old_.proofs[origin.proof];
        const Term& term = scheme_.terms[old.term];
        Proof proof{.term = old.term, .headType = types_[old.headType]};
        if (term.kind == HeadKind::Nonterminal) {
            proof.source = indexOf(reach(old.binding())); // Renumbered at the end.
        } else if (term.kind == HeadKind::Parameter) {
            budget_.spend(term.head / 8);
            TypeId type = old_.bindings[origin.within].type;
            for (std::uint32_t before = 0; before < term.head; ++before)
                type = old_.types[type].result;
            proof.source = positionIn(old_.types[type].argument, old.headType);
        }

        // Of the members that have become one type, the first gives its proof.
        Vector<ProofId> premises;
        const ProofId* premise = old_.premisesOf(origin.proof).data();
        TypeId type = old.headType;
        for (std::uint32_t given = 0; given < term.arguments.size; ++given, type = old_.types[type].result) {
            const IntersectionId asked = old_.types[type].argument;
            const std::size_t first = premises.size();
            premises.resize(first + plain_.types[*intersections_[asked]].size(), none<ProofId>);
            budget_.spend(1 + old_.types[asked].size());
            for (const TypeId member : old_.types[asked]) {
                if (ProofId& shown = premises[first + positionIn(asked, member)]; shown == none<ProofId>)
                    shown = reach({*premise, origin.within});
                ++premise;
            }
        }
        proof.premises = plain_.premisePool.add(premises);
        return proof;
    }

    const Scheme& scheme_;
    const Typing& old_;
    Budget& budget_;
    Typing plain_;

    // What the parts of the strategy have become.
    IdVector<TypeId, TypeId> types_;
    IdVector<IntersectionId, std::optional<IntersectionId>> intersections_;
    IdVector<ProofId, ProofId> proofs_;
    IdVector<BindingId, BindingId> bindings_;

    HashMap<std::uint64_t, BindingId> earliest_; ///< By rule and new type.
    Vector<Origin> origins_;                     ///< Of each new proof.
    Vector<TypeId> pending_;
};

} // namespace

Typing plainTyping(const Scheme& scheme, const Typing& strategy, Justification justification, Budget& budget)
{
    return Rewriter(scheme, strategy, budget).run(justification);
}

} // namespace espalier::scheme::parity
