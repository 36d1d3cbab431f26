// Groups transitions by their source as they are read. While they come in the order of their sources, as in most files,
// they go straight to their final place.
#pragma once

#include "model/transition_system.h"

#include <algorithm>

namespace espalier::model {

class ArcCollector {
public:
    ArcCollector(std::size_t states, std::size_t transitions) : states_(states)
    {
        sorted_.starts.reserve(std::min(states, transitions) + 1);
        sorted_.arcs.reserve(transitions);
    }

    void add(WorldId from, LabelId label, WorldId to, Budget& budget)
    {
        if (unsorted_.empty() && indexOf(from) + 1 >= sorted_.starts.size()) {
            while (sorted_.starts.size() <= indexOf(from))
                sorted_.starts.push_back(static_cast<std::uint32_t>(sorted_.arcs.size()));
            sorted_.arcs.push_back({label, to});
            return;
        }
        if (unsorted_.empty()) [[unlikely]]
            giveUpOrder(budget);
        unsorted_.push_back({from, label, to});
    }

    Adjacency finish(Budget& budget) &&
    {
        if (!unsorted_.empty())
            return groupBySource(states_, unsorted_, budget);
        sorted_.starts.resize(states_ + 1, static_cast<std::uint32_t>(sorted_.arcs.size()));
        return std::move(sorted_);
    }

private:
    void giveUpOrder(Budget& budget)
    {
        unsorted_.reserve(sorted_.arcs.capacity());
        sorted_.starts.push_back(static_cast<std::uint32_t>(sorted_.arcs.size()));
        for (const WorldId from : IdRange<WorldId>(0, sorted_.starts.size() - 1)) {
            budget.spend(1 + sorted_[from].size());
            for (const Arc arc : sorted_[from])
                unsorted_.push_back({from, arc.label, arc.world});
        }
        sorted_ = {};
    }

    std::size_t states_;
    Adjacency sorted_;
    Vector<LabelledEdge> unsorted_;
};

} // namespace espalier::model
