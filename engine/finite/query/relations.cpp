#include "finite/query/relations.h"

#include "model/sorted_arcs.h"

namespace espalier::finite::query {

Relation Relations::of(model::LabelId label, Budget& budget)
{
    const bool hasOneLabel = system_.labels.size() <= 1;
    const auto neighbours = [&](Along along) {
        const model::Adjacency& arcs = sorted(along, label == anyLabel && !hasOneLabel, budget);
        return hasOneLabel || label == anyLabel ? Neighbours(arcs, anyLabel, nullptr)
                                                : Neighbours(arcs, label, &domainOf(label, along, budget));
    };
    return {neighbours(Along::Successors), neighbours(Along::Predecessors)};
}

const BitSet& Relations::domainOf(model::LabelId label, Along along, Budget& budget)
{
    if (const auto known = domains_.find({label, along}); known != domains_.end())
        return known->second;
    BitSet labels(system_.labels.size());
    labels.insert(label);
    BitSet domain = steps_.with(labels, along, budget);
    return domains_.try_emplace({label, along}, std::move(domain)).first->second;
}

const model::Adjacency& Relations::sorted(Along along, bool withoutLabels, Budget& budget)
{
    const model::Adjacency& original = arcsOf(system_, along, budget);
    if (original.isSorted && !withoutLabels)
        return original;
    if (const auto known = copies_.find({along, withoutLabels}); known != copies_.end())
        return known->second;
    model::Adjacency copy = original;
    if (withoutLabels)
        for (model::Arc& arc : copy.arcs)
            arc.label = {};
    model::sortArcs(copy, budget);
    return copies_.try_emplace({along, withoutLabels}, std::move(copy)).first->second;
}

} // namespace espalier::finite::query
