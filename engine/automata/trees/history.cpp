#include "automata/trees/history.h"

namespace espalier::automata::trees {
namespace {

constexpr std::uint32_t mostNodes = 30'000;

/// The death of a node is good, and outweighs its success and all that happens to younger nodes.
Priority eventAt(std::uint32_t age, bool isDeath)
{
    return 2 * (mostNodes + 1 - age) - (isDeath ? 0 : 1);
}

} // namespace

// A name is the number of elders, the number of nodes, their parents, and each suspect with a number for each lane.
History::History(const Traces& traces, std::span<const std::uint32_t> name) : traces_(traces), nodes_{{0}}
{
    if (!name.empty()) {
        elders_ = name[0];
        for (const std::uint32_t parent : name.subspan(2, name[1]))
            nodes_.push_back({parent});
        name = name.subspan(2 + name[1]);
    }
    if (traces.lanes() > Suspect::mostLanes || nodes_.size() > mostNodes)
        throw BudgetExhausted("a tree automaton has too many priorities or states to be complemented");
    layOut();
    for (; !name.empty(); name = name.subspan(1 + traces.lanes())) {
        Suspect suspect{static_cast<StateId>(name[0]), {static_cast<Place>(name[1])}};
        for (std::size_t lane = 1; lane < traces.lanes(); ++lane)
            suspect.places[lane] = nodes_[name[1 + lane]].place;
        suspects_.push_back(suspect);
    }
}

void History::layOut()
{
    oldNodes_ = nextIndex(nodes_.size());
    for (std::uint32_t node = 0; node < oldNodes_; ++node)
        nodes_.push_back({node});
    std::vector<Place> sizes(nodes_.size(), 1);
    for (std::size_t node = nodes_.size(); node-- > 1;)
        sizes[nodes_[node].parent] += sizes[node];
    // Each child takes the last places that its parent has left.
    std::vector<Place> room = {nodes_[0].end = sizes[0]};
    nodeAt_.assign(nodes_.size(), 0);
    for (std::uint32_t node = 1; node < nodes_.size(); ++node) {
        nodes_[node].end = room[nodes_[node].parent];
        nodes_[node].place = room[nodes_[node].parent] -= sizes[node];
        room.push_back(nodes_[node].end);
        nodeAt_[nodes_[node].place] = node;
    }
}

Suspect History::follow(const Suspect& suspect, Arc arc) const
{
    Suspect next{arc.to};
    const std::optional<Priority> priority = traces_.priorityOf(suspect.state, arc);
    if (!priority)
        return next;
    if (*priority == 0 && traces_.mayIdle(arc.to))
        next.places[0] = suspect.places[0];
    // The new child of a node is its youngest, so it has the next place.
    for (std::size_t lane = std::max<std::size_t>(1, (*priority + 1) / 2); lane < traces_.lanes(); ++lane)
        next.places[lane] = static_cast<Place>(suspect.places[lane] + (*priority == 2 * lane ? 1 : 0));
    return next;
}

bool History::encloses(const Suspect& lesser, const Suspect& greater) const
{
    for (std::size_t lane = 1; lane < traces_.lanes(); ++lane) {
        const Node& node = nodes_[nodeAt_[lesser.places[lane]]];
        if (greater.places[lane] < node.place || greater.places[lane] >= node.end)
            return false;
    }
    return lesser.places[0] <= greater.places[0];
}

std::optional<Priority> History::prune(std::span<const Suspect> suspects, std::vector<std::uint32_t>& homes,
                                       std::vector<std::uint32_t>& parents, std::uint32_t& elders) const
{
    std::vector<bool> holdsThread(nodes_.size());
    for (const Suspect& suspect : suspects)
        for (std::size_t lane = 1; lane < traces_.lanes(); ++lane)
            holdsThread[nodeAt_[suspect.places[lane]]] = true;
    std::vector<bool> isAlive = holdsThread;
    for (std::size_t node = nodes_.size(); node-- > 1;)
        if (isAlive[node])
            isAlive[nodes_[node].parent] = true;

    std::optional<Priority> event;
    std::vector<bool> absorbs(nodes_.size());
    for (std::uint32_t node = 1; node < nodes_.size(); ++node) {
        const std::uint32_t parent = nodes_[node].parent;
        if (!event && node <= elders_ && !holdsThread[node])
            event = eventAt(node - 1, !isAlive[node]);
        if (absorbs[parent]) {
            absorbs[node] = true;
            homes[node] = homes[parent];
        } else if (isAlive[node]) {
            absorbs[node] = !holdsThread[node];
            parents.push_back(homes[parent]);
            homes[node] = nextIndex(parents.size());
            elders += node <= elders_ ? 1 : 0;
        }
    }
    return event;
}

Priority History::close(std::span<const Suspect> suspects, Vector<std::uint32_t>& name) const
{
    std::vector<std::uint32_t> homes;
    std::vector<std::uint32_t> parents;
    std::uint32_t elders = 0;
    std::optional<Priority> event;
    if (traces_.lanes() > 1) {
        homes.resize(nodes_.size());
        event = prune(suspects, homes, parents, elders);
    }
    const bool refills = std::ranges::all_of(suspects, [](const Suspect& suspect) { return suspect.places[0] == 0; });
    name.insert(name.end(), {refills ? nextIndex(parents.size()) : elders, nextIndex(parents.size())});
    name.insert(name.end(), parents.begin(), parents.end());
    for (const Suspect& suspect : suspects) {
        const bool idles = refills ? traces_.mayIdle(suspect.state) : suspect.places[0] != 0;
        name.insert(name.end(), {indexOf(suspect.state), idles ? 1U : 0U});
        for (std::size_t lane = 1; lane < traces_.lanes(); ++lane)
            name.push_back(homes[nodeAt_[suspect.places[lane]]]);
    }
    return event.value_or(eventAt(elders_, refills));
}

} // namespace espalier::automata::trees
