#include "finite/ctl/some_path.h"

#include "finite/closure.h"

namespace espalier::finite::ctl {

using automata::PathId;
using automata::PathOperator;
using Kind = Reduction::Kind;

SomePath::SomePath(Labelling& labelling, Budget& budget)
    : labelling_(labelling), paths_(labelling.formula(), budget), truths_(labelling.formula().subformulas.size())
{
}

const BitSet& SomePath::worldsWith(PathId id, Budget& budget)
{
    if (const automata::PathFormula formula = paths_[id];
        formula.op == PathOperator::Literal && !formula.literal.isNegated)
        return labelling_.worldsWhere(formula.literal.proposition, budget);
    if (const auto known = known_.find(id); known != known_.end())
        return *known->second;
    const BitSet& worlds = sets_.emplace_back(compute(id, budget));
    known_.emplace(id, &worlds);
    return worlds;
}

Reduction SomePath::reduce(PathId id)
{
    const PathOperator op = paths_[id].op;
    if (op == PathOperator::Literal)
        return {Kind::Literal, {}};
    if (op == PathOperator::True || op == PathOperator::False)
        return {op == PathOperator::True ? Kind::All : Kind::Any, {}};
    if (op == PathOperator::Or)
        return {Kind::Any, paths_.partsOf(op, id)};

    std::vector<PathId> here;
    std::vector<PathId> assumptions;
    std::vector<PathId> others;
    for (const PathId part : paths_.partsOf(PathOperator::And, id)) {
        if (paths_[part].isState)
            here.push_back(part);
        else
            (paths_[part].isFairness ? assumptions : others).push_back(part);
    }
    const PathId fairness = paths_.junction(PathOperator::And, assumptions);
    const PathId rest = paths_.junction(PathOperator::And, others);
    const auto fairly = [&](PathId part) { return paths_.pair(PathOperator::And, fairness, part); };
    if (!here.empty()) {
        here.push_back(fairly(rest));
        return {Kind::All, here};
    }
    if (paths_[rest].op == PathOperator::Or) {
        std::vector<PathId> parts = paths_.partsOf(PathOperator::Or, rest);
        std::ranges::transform(parts, parts.begin(), fairly);
        return {Kind::Any, parts};
    }
    if (paths_[rest].op == PathOperator::Next)
        return {Kind::Next, {fairly(paths_.bodyOf(rest))}};
    if (paths_[rest].op == PathOperator::Until && paths_[paths_.operandsOf(rest)[0]].isState)
        return {Kind::Until, {paths_.operandsOf(rest)[0], fairly(paths_.bodyOf(rest))}};
    return {Kind::Product, {rest, fairness}};
}

BitSet SomePath::compute(PathId id, Budget& budget)
{
    const auto [kind, operands] = reduce(id);
    switch (kind) {
    case Kind::Literal:
        return ~worldsWith(paths_[id].opposite, budget);
    case Kind::Next:
        return worldsBefore(worldsWith(operands[0], budget), budget);
    case Kind::Until: {
        const BitSet& targets = worldsWith(operands[1], budget);
        return closureOf(targets, worldsWith(operands[0], budget), system(), Along::Predecessors, budget);
    }
    case Kind::Product:
        return searchProduct(operands[0], operands[1], budget);
    default:
        BitSet worlds(system().size(), kind == Kind::All);
        for (const PathId operand : operands) {
            budget.spend(1 + worlds.words().size() / 8);
            kind == Kind::All ? worlds &= worldsWith(operand, budget) : worlds |= worldsWith(operand, budget);
        }
        return worlds;
    }
}

BitSet SomePath::worldsBefore(const BitSet& targets, Budget& budget)
{
    const BitSet allLabels(system().labels.size(), true);
    if (!deadEnds_)
        deadEnds_ = ~labelling_.steps().with(allLabels, Along::Successors, budget);
    BitSet worlds = *deadEnds_;
    worlds &= targets;
    worlds |= labelling_.steps().into(targets, allLabels, Along::Successors, budget);
    return worlds;
}

BitSet SomePath::searchProduct(PathId formula, PathId fairness, Budget& budget)
{
    Product product = productWith(formula, budget);
    Fairness condition = fairnessOf(fairness, budget);
    return worldsWithFairRun(product, condition, tally_, budget);
}

Product SomePath::productWith(PathId id, Budget& budget)
{
    for (const PathId part : paths_.subformulasOf({&id, 1}, budget))
        if (const logic::FormulaId proposition = paths_[part].literal.proposition;
            proposition != none<logic::FormulaId>)
            truths_[indexOf(proposition)] = &labelling_.worldsWhere(proposition, budget);
    return {system(), paths_, id, truths_};
}

Fairness SomePath::fairnessOf(PathId id, Budget& budget)
{
    return {paths_, id, [&](PathId state) -> const BitSet& { return worldsWith(state, budget); }, budget};
}

} // namespace espalier::finite::ctl
