#include "scheme/parity/levels.h"

#include "scheme/moves.h"

#include <map>

namespace espalier::scheme::parity {

using namespace model;
using graph::ComponentId;
using graph::VertexId;

namespace {

graph::Graph stateGraph(const Automaton& automaton, Budget& budget)
{
    Vector<graph::Edge> edges;
    for (const auto& choices : automaton.choices)
        for (const Choice& choice : choices)
            forEachMove(automaton, choice.formula, [&](Move move) {
                budget.spend();
                edges.push_back({static_cast<VertexId>(choice.state), static_cast<VertexId>(move.state)});
            });
    return graph::Graph(automaton.states.size(), edges, budget);
}

} // namespace

Levels::Levels(const Automaton& automaton, Budget& budget) : ranks_(automaton.states.size())
{
    const graph::Graph moves = stateGraph(automaton, budget);
    IdVector<VertexId, bool> isReached(moves.size());
    isReached[static_cast<VertexId>(automaton.initial)] = true;
    states_.push_back(automaton.initial);
    for (std::size_t done = 0; done < states_.size(); ++done)
        for (const VertexId next : moves.successors(static_cast<VertexId>(states_[done]))) {
            budget.spend();
            if (!isReached[next])
                states_.push_back(static_cast<StateId>(next));
            isReached[next] = true;
        }

    const graph::Components components = graph::findComponents(moves, budget);
    Vector<StateId> members;
    for (const ComponentId component : components.ids()) {
        if (!isReached[components[component].front()])
            continue;
        members.clear();
        Level atLeast = 0;
        for (const VertexId member : components[component]) {
            members.push_back(static_cast<StateId>(member));
            for (const VertexId next : moves.successors(member)) {
                budget.spend();
                atLeast = std::max(atLeast, highestWith(static_cast<StateId>(next)));
            }
        }
        rank(automaton, members, component, atLeast);
    }
}

void Levels::rank(const Automaton& automaton, std::span<const StateId> members, ComponentId component, Level atLeast)
{
    std::map<std::uint32_t, Colour> colours; // By priority.
    for (const StateId member : members)
        colours.insert({{automaton.states[member].priority, 0}, {automaton.states[member].readingPriority(), 0}});
    const Level lowest = atLeast + (atLeast ^ colours.begin()->first) % 2;
    Colour colour = 0;
    for (auto& [priority, itsColour] : colours) {
        colour += ((lowest + colour) ^ priority) % 2;
        itsColour = colour;
    }
    for (const StateId member : members) {
        const State& state = automaton.states[member];
        ranks_[member] = {component, colours[state.priority], colours[state.readingPriority()], colour, lowest};
    }
    colourCount_ = std::max(colourCount_, colour + 1);
    levelCount_ = std::max(levelCount_, lowest + colour + 1);
}

} // namespace espalier::scheme::parity
