// Puts nodes, runs and counterexamples into sentences, for the Why pane and the command line alike.
#pragma once

#include "evidence/picture.h"
#include "scheme/explain/counterexample.h"

namespace espalier::scheme {

class Narrator {
public:
    Narrator(const model::SchemeFile& file, const ValueTree& tree);

    evidence::Origin originOf(model::TermId occurrence) const;
    evidence::Origin originOf(Place place) const;
    /// With the transition that the node's first visit takes.
    evidence::Origin originOf(Place place, const Run& run, model::Side side) const;

    /// "br", "⊥", or "?" for a node that is not reached.
    std::string labelOf(Place place) const;
    std::string statesAt(Place place, const Run& run) const;

    /// "This a was written in rule S, line 2."
    std::string provenance(model::TermId occurrence) const;
    std::string provenance(Place place) const;
    /// "q0 reads br, and goes on to child 2 in q0."
    std::string movesAt(Place place, const Run& run, model::Side side) const;

    /// "more than 10^18 steps": how much of a counterexample lies between its first `shown` nodes and its end.
    std::string remainder(const Counterexample& counterexample, std::size_t shown) const;
    /// Where a counterexample ends and how it gets there.
    std::vector<evidence::Reason> summarise(const Counterexample& counterexample) const;
    /// "state q1 has no transition for a"
    std::string refusal(model::StateId state, model::TerminalId terminal) const;

private:
    const std::string& nameOf(model::StateId state) const { return file_.automaton->states[state].name; }
    const model::Rule& ruleHolding(model::TermId term) const;
    /// Its first edit ends where the user has to go on typing. Nothing if the transition is there.
    std::optional<Fix> startTransition(model::StateId state, model::TerminalId terminal) const;
    std::string word(std::span<const Place> path) const;
    void addFaults(const Counterexample& counterexample, std::vector<evidence::Reason>& reasons) const;
    void addFarEnds(const Counterexample& counterexample, std::vector<evidence::Reason>& reasons) const;
    evidence::Reason loopSentence(const Counterexample& counterexample) const;
    std::string extentSentence(const Counterexample& counterexample) const;

    const model::SchemeFile& file_;
    const ValueTree& tree_;
    LineIndex lines_;
    Vector<const model::Rule*> rulesByBody_;
};

constexpr evidence::NodeKey keyOf(Place place)
{
    return static_cast<evidence::NodeKey>(place);
}

/// The keys of the nodes that a picture has beside those of the tree.
inline constexpr evidence::NodeKey gapKey{0xFFFF'FF00};
inline constexpr evidence::NodeKey farEndKey{0xFFFF'FF01};

} // namespace espalier::scheme
