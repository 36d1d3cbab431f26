#include "finite/mu/values.h"

#include "finite/labelling.h"

namespace espalier::finite::mu {

Values::Values(const Game& game)
    : game_(game), steps_(game.system), nowhere_(game.system.size()), everywhere_(game.system.size(), true),
      known_(game.equations.equations.size())
{
    while (blocks_.size() < game.components.members.size())
        blocks_.append(nullptr);
}

void Values::computeUpTo(EquationId wanted, Budget& budget)
{
    budget.enterPhase("solving", "equations");
    Vector<EquationId> stack{wanted};
    while (!stack.empty()) {
        const EquationId id = stack.back();
        if (known_[indexOf(id)]) {
            stack.pop_back();
            continue;
        }
        // Once a block is solved, every cycle in it passes an equation that is known.
        const ComponentId component = game_.componentOf(id);
        const bool needsBlock = !blocks_[component] && automata::isCyclic(game_.equations, game_.components[component]);
        const auto self = static_cast<VertexId>(id);
        const std::size_t height = stack.size();
        for (const VertexId member : needsBlock ? game_.components[component] : std::span(&self, 1))
            for (const EquationId operand : game_.equations.operandsOf(static_cast<EquationId>(member))) {
                budget.spend();
                if (!known_[indexOf(operand)] && (!needsBlock || game_.componentOf(operand) != component))
                    stack.push_back(operand);
            }
        if (stack.size() > height)
            continue;
        if (needsBlock)
            solve(component, budget);
        else
            known_[indexOf(id)] = compute(id, budget);
        budget.report(kept_.size());
    }
}

void Values::solve(ComponentId component, Budget& budget)
{
    auto solved = std::make_unique<SolvedBlock>(game_, component, known_, budget);
    const IdVector<NodeId, Node>& nodes = solved->block().nodes();
    std::vector<const BitSet*> values;
    values.reserve(nodes.size());
    for (const NodeId node : nodes.ids())
        values.push_back(keep(solved->worldsWhere(node)));
    // Nothing throws from here on, so a block is either known whole or not at all.
    for (const NodeId node : nodes.ids())
        known_[indexOf(nodes[node].root)] = values[indexOf(node)];
    solvedVertices_ += nodes.size() * game_.system.size();
    blocks_[component] = std::move(solved);
}

const BitSet* Values::compute(EquationId id, Budget& budget)
{
    const automata::Equation& equation = game_.equations[id];
    if (game_.isModality(id))
        return modality(id, budget);
    if (equation.kind == EquationKind::Atom || equation.kind == EquationKind::NegatedAtom) {
        BitSet worlds = worldsWhere(steps_, game_.formula, equation.atom, budget);
        return keep(equation.kind == EquationKind::Atom ? std::move(worlds) : ~std::move(worlds));
    }
    const bool isAnd = equation.kind == EquationKind::And;
    const BitSet* neutral = isAnd ? &everywhere_ : &nowhere_;
    std::vector<const BitSet*> parts;
    for (const EquationId operand : game_.equations.operandsOf(id))
        if (known_[indexOf(operand)] != neutral)
            parts.push_back(known_[indexOf(operand)]);
    if (parts.size() < 2)
        return parts.empty() ? neutral : parts.front();
    BitSet worlds = *neutral;
    for (const BitSet* part : parts) {
        budget.spend(worlds.words().size() / 8);
        if (isAnd)
            worlds &= *part;
        else
            worlds |= *part;
    }
    return keep(std::move(worlds));
}

const BitSet* Values::modality(EquationId id, Budget& budget)
{
    const bool isDiamond = game_.equations[id].kind == EquationKind::Diamond;
    const BitSet* body = known_[indexOf(game_.equations.operandsOf(id).front())];
    if (body == (isDiamond ? &nowhere_ : &everywhere_))
        return body;
    const BitSet*& known = modalities_[{body, pairKey(game_.equations[id].action, isDiamond)}];
    const auto diamond = [&](const BitSet& ends) {
        return steps_.into(ends, game_.labelsOf(id), Along::Successors, budget);
    };
    if (!known)
        known = keep(isDiamond ? diamond(*body) : ~diamond(~*body));
    return known;
}

const BitSet* Values::keep(BitSet worlds)
{
    if (worlds == nowhere_)
        return &nowhere_;
    return worlds == everywhere_ ? &everywhere_ : &kept_.emplace_back(std::move(worlds));
}

std::vector<evidence::Statistic> Values::statistics() const
{
    return {{"equations", known_.size()}, {"product vertices", solvedVertices_}};
}

} // namespace espalier::finite::mu
