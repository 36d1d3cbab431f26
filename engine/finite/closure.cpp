#include "finite/closure.h"

#include "finite/prefetch.h"

namespace espalier::finite {

using model::WorldId;

BitSet closureOf(const BitSet& starts, const BitSet& through, const model::TransitionSystem& system, Along along,
                 Budget& budget)
{
    BitSet unreached = through;
    unreached -= starts;
    if (unreached.isEmpty() || starts.isEmpty())
        return starts;
    const model::Adjacency& next = arcsOf(system, along, budget);
    Vector<WorldId> queue;
    const std::size_t most = starts.count() + unreached.count();
    queue.reserve(most);
    starts.forEach<WorldId>([&](WorldId start) { queue.push_back(start); });
    for (std::size_t at = 0; at < queue.size() && queue.size() < most; ++at) {
        prefetchArcs(next, at, queue.size(), [&](std::size_t later) { return queue[later]; });
        const std::span<const model::Arc> arcs = next[queue[at]];
        budget.spend(1 + arcs.size() / 4);
        for (const model::Arc arc : arcs) {
            if (unreached.contains(arc.world)) {
                unreached.erase(arc.world);
                queue.push_back(arc.world);
            }
        }
    }
    BitSet reached = through;
    reached |= starts;
    reached -= unreached;
    return reached;
}

} // namespace espalier::finite
