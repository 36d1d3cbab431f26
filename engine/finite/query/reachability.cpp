#include "finite/query/reachability.h"

#include "finite/closure.h"
#include "graph/components.h"

namespace espalier::finite::query {

template <class IsDone> void Reachability::expand(Search& search, Along direction, IsDone isDone, Budget& budget) const
{
    const model::Adjacency& next = arcsOf(system_, direction, budget);
    for (; !search.isOver() && !isDone(); ++search.expanded) {
        const std::span<const model::Arc> arcs = next[search.found[search.expanded]];
        budget.spend(1 + arcs.size());
        for (const model::Arc arc : arcs)
            if (!search.isFound.contains(arc.world)) {
                search.found.push_back(arc.world);
                search.isFound.insert(arc.world);
            }
    }
}

void Reachability::aim(Search& search, WorldId start, Budget& budget)
{
    if (search.found.empty())
        search.isFound = BitSet(system_.size());
    else if (search.found[0] == start || components(budget).of[search.found[0]] == components(budget).of[start])
        return;
    for (const WorldId world : search.found)
        search.isFound.erase(world);
    search.found.assign(1, start);
    search.isFound.insert(start);
    search.expanded = 0;
}

std::optional<bool> Reachability::Components::connect(WorldId from, WorldId to) const
{
    if (of[from] == of[to] || (upstream.contains(from) && downstream.contains(to)))
        return true;
    if (of[from] < of[to] || (downstream.contains(from) && !downstream.contains(to)) ||
        (upstream.contains(to) && !upstream.contains(from)))
        return false;
    return std::nullopt;
}

bool Reachability::leadsTo(Search& search, Along direction, WorldId start, WorldId goal, Budget& budget)
{
    if (components_)
        if (const auto known =
                direction == Along::Successors ? components_->connect(start, goal) : components_->connect(goal, start))
            return *known;
    aim(search, start, budget);
    const auto isFound = [&] { return search.isFound.contains(goal); };
    if (!search.isOver() && !isFound())
        expand(search, direction, isFound, budget);
    return isFound();
}

bool Reachability::listFrom(Search& search, Along direction, WorldId start, std::size_t limit, Budget& budget)
{
    aim(search, start, budget);
    const auto isTooLarge = [&] { return search.found.size() > limit; };
    expand(search, direction, isTooLarge, budget);
    return !isTooLarge();
}

BitSet Reachability::closure(const BitSet& starts, Along direction, Budget& budget) const
{
    return closureOf(starts, BitSet(system_.size(), true), system_, direction, budget);
}

WorldId Reachability::representative(WorldId world, Budget& budget)
{
    return components(budget).representatives[components(budget).of[world]];
}

const Reachability::Components& Reachability::components(Budget& budget)
{
    using graph::VertexId;
    if (components_)
        return *components_;
    Components found{IdVector<WorldId, std::uint32_t>(system_.size()), {}};
    graph::ComponentSearch search(system_.size(), budget);
    const IdRange<VertexId> vertices(0, system_.size());
    for (const VertexId vertex : vertices)
        search.admit(vertex);
    const auto forEachSuccessor = [&](VertexId vertex, const auto& visit) {
        for (const model::Arc arc : system_.successors[static_cast<WorldId>(vertex)])
            visit(static_cast<VertexId>(arc.world));
    };
    std::pair<std::size_t, VertexId> largest;
    const auto report = [&](std::span<const VertexId> members) {
        largest = std::max(largest, {members.size(), members[0]});
        for (const VertexId member : members)
            found.of[static_cast<WorldId>(member)] = nextIndex(found.representatives.size());
        found.representatives.push_back(static_cast<WorldId>(members[0]));
    };
    for (const VertexId vertex : vertices)
        search.run(vertex, forEachSuccessor, report);
    BitSet pivot(system_.size());
    pivot.insert(largest.second);
    found.upstream = closure(pivot, Along::Predecessors, budget);
    found.downstream = closure(pivot, Along::Successors, budget);
    return components_.emplace(std::move(found));
}

} // namespace espalier::finite::query
