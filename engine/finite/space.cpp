#include "finite/space.h"

#include "core/bit_set.h"
#include "core/wording.h"
#include "model/places.h"

#include <charconv>

namespace espalier::finite {
namespace {

using explain::NodeKey;
using explain::Step;
using model::WorldId;

Vector<Step> stepsOf(std::span<const model::Arc> arcs, Budget& budget)
{
    budget.spend(1 + arcs.size() / 8);
    Vector<Step> steps;
    steps.reserve(arcs.size());
    for (const auto& [label, world] : arcs)
        steps.push_back({indexOf(label), static_cast<NodeKey>(world)});
    return steps;
}

class FiniteSpace : public explain::StateSpace {
public:
    explicit FiniteSpace(const model::TransitionSystem& system) : system_(system) {}

    const char* noun() const override { return system_.isKripke() ? "world" : "state"; }
    std::optional<std::size_t> size() const override { return system_.size(); }
    std::optional<NodeKey> initial() override
    {
        return system_.initial ? std::optional(static_cast<NodeKey>(*system_.initial)) : std::nullopt;
    }
    NodeKey nodeOfNominal(std::uint32_t nominal) const override
    {
        return static_cast<NodeKey>(system_.worldOf[nominal]);
    }

    std::string nameOf(NodeKey node) override { return system_.nameOf(static_cast<WorldId>(node)); }
    std::optional<NodeKey> find(std::string_view name, Budget& /*budget*/) override
    {
        std::uint32_t index = NameTable::absent;
        if (system_.isKripke())
            index = system_.worldNames.find(name);
        else if (std::from_chars(name.begin(), name.end(), index).ptr != name.end())
            return std::nullopt;
        return index < system_.size() ? std::optional(static_cast<NodeKey>(index)) : std::nullopt;
    }

    evidence::Node pictureOf(NodeKey node, Budget& budget) override
    {
        const auto world = static_cast<WorldId>(node);
        evidence::Node shown{.key = node,
                             .label = nameOf(node),
                             .origin = {.name = places().of(world)},
                             .isInitial = system_.initial == world};
        for (const std::string_view atom : atomsAt(budget)[world])
            appendListed(shown.state, atom);
        const std::size_t out = system_.successors[world].size();
        shown.description = (system_.isKripke() ? "World " : "State ") + shown.label +
                            (shown.state.empty() ? "" : ", with " + shown.state + ',') + " has " +
                            (out == 0 ? "no transitions" : counted(out, "transition")) + '.';
        return shown;
    }
    std::string_view textOf(std::uint32_t label) const override { return system_.labels[label]; }
    evidence::Origin originOf(NodeKey from, Step step) override
    {
        return {.transition = places().of({static_cast<WorldId>(from), static_cast<model::LabelId>(step.label),
                                           static_cast<WorldId>(step.node)})};
    }

    Vector<Step> stepsFrom(NodeKey node, Budget& budget) override
    {
        return stepsOf(system_.successors[static_cast<WorldId>(node)], budget);
    }
    Vector<Step> stepsInto(NodeKey node, Budget& budget) override
    {
        return stepsOf(system_.predecessors(budget)[static_cast<WorldId>(node)], budget);
    }

private:
    /// The names of the propositions and nominals at each world.
    struct Atoms {
        const model::TransitionSystem& system;
        model::Adjacency byWorld; ///< An arc's label is a proposition, or a nominal counted on from the last of those.

        std::vector<std::string_view> operator[](WorldId world) const
        {
            std::vector<std::string_view> names;
            const std::size_t propositions = system.propositions.size();
            for (const model::Arc arc : byWorld[world]) {
                const std::uint32_t atom = indexOf(arc.label);
                names.push_back(atom < propositions ? system.propositions[atom] : system.nominals[atom - propositions]);
            }
            names.erase(std::unique(names.begin(), names.end()), names.end());
            return names;
        }
    };

    const Atoms& atomsAt(Budget& budget)
    {
        if (!atoms_) {
            Vector<model::LabelledEdge> marks;
            std::uint32_t atom = 0;
            const auto mark = [&](WorldId world) {
                marks.push_back({world, static_cast<model::LabelId>(atom), world});
            };
            for (; atom < system_.propositions.size(); ++atom) {
                budget.spend(system_.worldsWhere[atom].size());
                std::ranges::for_each(system_.worldsWhere[atom], mark);
            }
            for (const WorldId world : system_.worldOf) {
                mark(world);
                ++atom;
            }
            atoms_.emplace(Atoms{system_, model::groupBySource(system_.size(), marks, budget)});
        }
        return *atoms_;
    }

    const model::Places& places() { return places_ ? *places_ : places_.emplace(system_); }

    const model::TransitionSystem& system_;
    std::optional<Atoms> atoms_;
    std::optional<model::Places> places_;
};

} // namespace

std::shared_ptr<explain::StateSpace> spaceOf(const model::TransitionSystem& system)
{
    return std::make_shared<FiniteSpace>(system);
}

} // namespace espalier::finite
