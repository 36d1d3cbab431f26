// A run on the value tree, unfolded on demand. A run of the automaton explains SATISFIED, and one of its dual VIOLATED.
#pragma once

#include "scheme/evaluate/value_tree.h"
#include "scheme/explain/shortest.h"

namespace espalier::scheme {

/// That a node is read in a state, and how the run goes on from there.
struct Visit {
    model::StateId state;
    ClosedTerm typed = none<ClosedTerm>; ///< The rest of the run, as a term of the typing.
    Vector<model::Move> moves = {};      ///< In order, and without repeats.
};

class Run {
public:
    /// Follows a refutation that a search has found.
    Run(const model::SchemeFile& file, ValueTree& tree, Refutation refutation);
    /// Follows a typing, which must outlive it.
    Run(const model::SchemeFile& file, ValueTree& tree, const evidence::Typing& typing);

    /// One for each state in which the node is read. Empty until its parent is expanded.
    std::span<const Visit> visitsAt(Place place) const;
    bool isExpanded(Place place) const { return indexOf(place) < stops_.size() && stops_[place].isExpanded; }

    /// Finds the moves at a node that is read and whose terminal is known, and so the visits of its children. Says
    /// whether about `fuel` steps were enough.
    bool expand(Place place, std::uint64_t fuel, Budget& budget);

    /// The ancestor from which the run goes on just as it does from this expanded node, or `none`.
    Place repeats(Place place) const { return stops_[place].repeats; }

private:
    enum class FutureId : std::uint32_t {};
    struct Stop {
        Vector<Visit> visits;
        bool isExpanded = false;
        Place repeats = none<Place>;
        Place previousAlike = none<Place>;
    };
    struct Onward {
        model::Move move;
        ClosedTerm typed;
    };

    std::optional<Vector<Onward>> choose(Place place, Visit& visit, std::uint64_t fuel, Budget& budget);
    void findRepeat(Place place, Budget& budget);

    const model::SchemeFile& file_;
    ValueTree& tree_;
    model::Side side_ = model::Side::Dual;
    Refutation refutation_;
    const evidence::Typing* typing_ = nullptr;
    std::optional<Reducer> typedReducer_;
    IdVector<Place, Stop> stops_;
    Interner<FutureId, ClosedTerm> futures_;
    HashMap<FutureId, Place> lastWithFuture_;
};

} // namespace espalier::scheme
