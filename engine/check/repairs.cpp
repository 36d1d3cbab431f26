// Tries each single change of a small model, and keeps those after which the property holds.
#include "check/formula_findings.h"
#include "core/hash_map.h"

#include <set>

namespace espalier::check {
namespace {

using namespace model;

constexpr std::size_t mostWorlds = 50;
constexpr std::size_t mostRepairs = 100;
constexpr std::uint64_t mostWork = 50'000'000;

/// The propositions that could make a formula hold by being set, and by being cleared.
struct Helpful {
    BitSet ifSet;
    BitSet ifCleared;
};

Helpful helpfulTo(const logic::Property& property, std::size_t propositions)
{
    const auto* formula = std::get_if<logic::Formula>(&property.syntax);
    Helpful helpful{BitSet(propositions, !formula), BitSet(propositions, !formula)};
    if (!formula)
        return helpful;
    const auto polarities = polaritiesOf(*formula);
    for (const logic::FormulaId id : formula->subformulas.ids()) {
        if ((*formula)[id].op != logic::Operator::Atom)
            continue;
        const logic::Atom& atom = formula->atoms[formula->atomOf(id)];
        if (atom.kind == logic::AtomKind::Proposition && polarities[id] != logic::Polarity::Negative)
            helpful.ifSet.insert(atom.index);
        if (atom.kind == logic::AtomKind::Proposition && polarities[id] != logic::Polarity::Positive)
            helpful.ifCleared.insert(atom.index);
    }
    return helpful;
}

class Search {
public:
    Search(const TransitionSystem& system, const logic::Property& property, Budget& budget)
        : system_(system), property_(property), budget_(budget), worldsWhere_(system.worldsWhere)
    {
        for (const WorldId from : system.worlds())
            for (const auto& [label, to] : system.successors[from]) {
                budget.spend();
                if (present_.emplace(from, label, to).second)
                    edges_.push_back({from, label, to});
            }
    }

    std::vector<Repair> run()
    {
        budget_.attempt(mostWork, [&] { tryAll(); });
        return found_;
    }

private:
    void tryAll()
    {
        const auto [ifSet, ifCleared] = helpfulTo(property_, worldsWhere_.size());
        for (std::size_t proposition = 0; proposition < worldsWhere_.size(); ++proposition)
            for (const WorldId world : system_.worlds())
                if ((std::ranges::count(worldsWhere_[proposition], world) > 0 ? ifCleared : ifSet)
                        .contains(proposition))
                    tryToggling(proposition, world);
        for (std::size_t edge = 0; edge < edges_.size() && !isFull(); ++edge)
            tryRemoving(edge);
        for (const LabelId label : distinctLabels())
            if (!isFull())
                tryAddingWith(label);
    }

    bool isFull() const { return found_.size() >= mostRepairs; }

    void tryAddingWith(LabelId label)
    {
        for (const WorldId from : system_.worlds())
            for (const WorldId to : system_.worlds())
                if (!present_.contains(std::tuple(from, label, to)))
                    tryAdding({from, label, to});
    }

    /// One of each class of labels that a modal formula cannot tell apart.
    std::vector<LabelId> distinctLabels() const
    {
        const auto* formula = std::get_if<logic::Formula>(&property_.syntax);
        std::set<std::vector<bool>> seen;
        std::vector<LabelId> labels;
        for (const LabelId label : IdRange<LabelId>(0, system_.labels.size())) {
            budget_.spend(1 + (formula ? formula->actions.size() / 8 : 0));
            std::vector<bool> matches;
            if (formula)
                for (const logic::Action& action : formula->actions)
                    matches.push_back(action.labels.contains(label));
            if (!formula || seen.insert(matches).second)
                labels.push_back(label);
        }
        return labels;
    }

    void tryToggling(std::size_t proposition, WorldId world)
    {
        Vector<WorldId>& worlds = worldsWhere_[proposition];
        const bool wasSet = std::erase(worlds, world) > 0;
        if (!wasSet)
            worlds.insert(std::ranges::lower_bound(worlds, world), world);
        if (holds()) {
            const Change change{wasSet ? Change::Kind::ClearProposition : Change::Kind::SetProposition,
                                system_.nameOf(world), std::string(system_.propositions[proposition])};
            found_.push_back({(wasSet ? "Clear " : "Set ") + change.name + " at " + change.node, change});
        }
        worlds = system_.worldsWhere[proposition];
    }

    void tryRemoving(std::size_t index)
    {
        const auto place = static_cast<std::ptrdiff_t>(index);
        const LabelledEdge edge = edges_[index];
        edges_.erase(edges_.begin() + place);
        if (holds())
            offer(Change::Kind::RemoveEdge, "Delete the", edge);
        edges_.insert(edges_.begin() + place, edge);
    }

    void tryAdding(LabelledEdge edge)
    {
        edges_.push_back(edge);
        if (holds())
            offer(Change::Kind::AddEdge, "Add an", edge);
        edges_.pop_back();
    }

    void offer(Change::Kind kind, const std::string& verb, LabelledEdge edge)
    {
        const Change change{kind, system_.nameOf(edge.from), std::string(system_.labels[edge.label]),
                            system_.nameOf(edge.to)};
        found_.push_back({verb + " edge " + change.name + " from " + change.node + " to " + change.target, change});
    }

    /// In the model as it is changed now.
    bool holds()
    {
        if (isFull())
            return false;
        budget_.spend(system_.size() + system_.labels.size() + worldsWhere_.size() + edges_.size());
        const auto changed = std::make_shared<TransitionSystem>();
        changed->initial = system_.initial;
        changed->worldNames = system_.worldNames;
        changed->labels = system_.labels;
        changed->propositions = system_.propositions;
        changed->worldsWhere = worldsWhere_;
        changed->nominals = system_.nominals;
        changed->worldOf = system_.worldOf;
        // As the readers leave them.
        Vector<LabelledEdge> sorted = edges_;
        std::ranges::sort(sorted, {}, [](LabelledEdge edge) { return std::pair(edge.label, edge.to); });
        changed->successors = groupBySource(system_.size(), sorted, budget_);
        const Model model = changed;
        return std::visit([&](const auto& syntax) { return decide(model, syntax, budget_).verdict; },
                          property_.syntax) == evidence::Verdict::Satisfied;
    }

    const TransitionSystem& system_;
    const logic::Property& property_;
    Budget& budget_;
    std::vector<Vector<WorldId>> worldsWhere_;
    Vector<LabelledEdge> edges_;
    HashSet<std::tuple<WorldId, LabelId, WorldId>> present_;
    std::vector<Repair> found_;
};

} // namespace

std::vector<Repair> findRepairs(const Result& result, Budget& budget)
{
    const Budget::Scope scope(budget);
    const FormulaFindings& findings = formulaFindingsOf(result);
    const auto* system = std::get_if<SharedSystem>(&findings.model());
    if (result.verdict != evidence::Verdict::Violated || !system || (*system)->size() > mostWorlds)
        return {};
    return Search(**system, findings.property(), budget).run();
}

} // namespace espalier::check
