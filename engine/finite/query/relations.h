// The edges of a transition system as queries follow them: by label, in either direction, and sorted.
#pragma once

#include "finite/steps.h"

#include <map>

namespace espalier::finite::query {

using model::WorldId;
using Arcs = std::span<const model::Arc>;

inline constexpr model::LabelId anyLabel = none<model::LabelId>;

/// The edges of one label in one direction. A world's arcs are sorted by their other end, and none is repeated.
class Neighbours {
public:
    Neighbours() = default;
    /// With `anyLabel`, all the arcs of `adjacency` must have one label, and there is no domain.
    Neighbours(const model::Adjacency& adjacency, model::LabelId label, const BitSet* domain)
        : adjacency_(&adjacency), domain_(domain), label_(label)
    {
    }

    const model::Adjacency& adjacency() const { return *adjacency_; }
    /// The worlds that have a neighbour, or null.
    const BitSet* domain() const { return domain_; }

    Arcs operator[](WorldId world) const
    {
        if (label_ == anyLabel)
            return (*adjacency_)[world];
        if (!domain_->contains(world))
            return {};
        const Arcs arcs = (*adjacency_)[world];
        constexpr std::size_t few = 16;
        if (arcs.size() > few)
            return std::ranges::equal_range(arcs, label_, {}, &model::Arc::label);
        std::size_t before = 0;
        std::size_t count = 0;
        for (const model::Arc arc : arcs) {
            before += arc.label < label_ ? 1 : 0;
            count += arc.label == label_ ? 1 : 0;
        }
        return arcs.subspan(before, count);
    }

private:
    const model::Adjacency* adjacency_ = nullptr;
    const BitSet* domain_ = nullptr;
    model::LabelId label_ = anyLabel;
};

/// Whether one of the sorted `arcs` ends at `world`.
inline bool endsAt(Arcs arcs, WorldId world)
{
    if (arcs.empty())
        return false;
    const model::Arc* low = arcs.data();
    for (std::size_t size = arcs.size(); size > 1; size -= size / 2)
        low = low[size / 2].world <= world ? low + size / 2 : low;
    return low->world == world;
}

struct Relation {
    Neighbours targets;
    Neighbours sources;

    Relation inverse() const { return {sources, targets}; }
};

class Relations {
public:
    explicit Relations(const model::TransitionSystem& system) : system_(system), steps_(system) {}

    /// Valid as long as this lives. Unless the reader sorted the arcs, the first call sorts a copy.
    Relation of(model::LabelId label, Budget& budget);

private:
    const model::Adjacency& sorted(Along along, bool withoutLabels, Budget& budget);
    const BitSet& domainOf(model::LabelId label, Along along, Budget& budget);

    const model::TransitionSystem& system_;
    Steps steps_;
    std::map<std::pair<model::LabelId, Along>, BitSet> domains_;
    std::map<std::pair<Along, bool>, model::Adjacency> copies_; ///< By the arguments of `sorted`.
};

} // namespace espalier::finite::query
