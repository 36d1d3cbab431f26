#include "scheme/explain/shortest.h"

#include "scheme/moves.h"

namespace espalier::scheme {
namespace {

using namespace model;

constexpr std::size_t subtreeLimit = 10'000;

class Search {
public:
    Search(const SchemeFile& file, Acceptance acceptance, Reducer& reducer, Budget& budget)
        : file_(file), automaton_(*file.automaton), acceptance_(acceptance), reducer_(reducer), budget_(budget)
    {
    }

    std::optional<Refutation> run(std::uint64_t fuel)
    {
        const std::uint64_t began = budget_.spent();
        goalFor(reducer_.start(), automaton_.initial);
        HashSet<ClosedTerm> subtrees;
        for (std::uint32_t next = 0; next < goals_.size() && !goals_[0].isRefuted; ++next) {
            subtrees.insert(goals_[next].term);
            if (subtrees.size() > subtreeLimit || budget_.spent() - began > fuel)
                break;
            expand(next, fuel / 4);
        }
        return goals_[0].isRefuted ? std::optional(std::move(refutation_)) : std::nullopt;
    }

private:
    struct Goal {
        ClosedTerm term;
        StateId state;
        ClosedTerm reduct = none<ClosedTerm>;
        FormulaId formula = trueFormula;
        bool isRefuted = false;
        Vector<std::uint32_t> waiting = {};
    };

    std::uint32_t goalFor(ClosedTerm term, StateId state)
    {
        const auto [entry, isNew] = goalIds_.try_emplace(pairKey(term, state), nextIndex(goals_.size()));
        if (isNew)
            goals_.push_back({term, state});
        return entry->second;
    }

    void expand(std::uint32_t id, std::uint64_t fuel)
    {
        const Reducer::Reduct reduct = reducer_.reduce(goals_[id].term, fuel, budget_);
        if (reduct.outcome == Reducer::Outcome::Terminal) {
            const TerminalId terminal =
                file_.scheme.terms[static_cast<TermId>(reducer_.headOf(reduct.term))].terminal();
            goals_[id].reduct = reduct.term;
            goals_[id].formula = automaton_.formula(goals_[id].state, terminal);
            forEachMove(automaton_, goals_[id].formula, [&](Move move) {
                budget_.spend();
                const std::uint32_t child = goalFor(reducer_.argumentsOf(reduct.term)[move.child], move.state);
                goals_[child].waiting.push_back(id);
            });
        } else if (reduct.outcome == Reducer::Outcome::Diverges && rejectsBottom(goals_[id].state)) {
            goals_[id].formula = falseFormula;
        }
        propagate(id);
    }

    bool rejectsBottom(StateId state) const
    {
        return file_.hasPriorities() ? automaton_.states[state].priority % 2 == 1
                                     : acceptance_ == Acceptance::Cotrivial;
    }

    /// Breadth first too, so that each goal is refuted by way of its nearest fault.
    void propagate(std::uint32_t first)
    {
        Vector<std::uint32_t> queue{first};
        for (std::size_t next = 0; next < queue.size(); ++next) {
            budget_.spend();
            Goal& goal = goals_[queue[next]];
            const auto isRefuted = [&](Move move) {
                budget_.spend();
                return goals_[goalIds_.at(pairKey(reducer_.argumentsOf(goal.reduct)[move.child], move.state))]
                    .isRefuted;
            };
            if (goal.isRefuted || !holds(automaton_, goal.formula, Side::Dual, isRefuted))
                continue;
            chooseMoves(automaton_, goal.formula, Side::Dual, isRefuted, refutation_[pairKey(goal.term, goal.state)]);
            goal.isRefuted = true;
            queue.insert(queue.end(), goal.waiting.begin(), goal.waiting.end());
        }
    }

    const SchemeFile& file_;
    const Automaton& automaton_;
    Acceptance acceptance_;
    Reducer& reducer_;
    Budget& budget_;
    Vector<Goal> goals_;
    HashMap<std::uint64_t, std::uint32_t> goalIds_;
    Refutation refutation_;
};

} // namespace

std::optional<Refutation> findShortest(const SchemeFile& file, Acceptance acceptance, Reducer& reducer,
                                       std::uint64_t fuel, Budget& budget)
{
    return Search(file, acceptance, reducer, budget).run(fuel);
}

} // namespace espalier::scheme
