#include "scheme/explain/run.h"

#include "core/sort_unique.h"
#include "scheme/explain/typed_moves.h"

namespace espalier::scheme {
namespace {

using namespace evidence;
using namespace model;

bool leavesNoChoice(const Automaton& automaton, FormulaId formula, Side side)
{
    return kindFor(side, automaton.formulas[formula].kind) != FormulaKind::Or &&
           std::ranges::all_of(automaton.operandsOf(formula),
                               [&](FormulaId operand) { return leavesNoChoice(automaton, operand, side); });
}

} // namespace

Run::Run(const SchemeFile& file, ValueTree& tree, Refutation refutation)
    : file_(file), tree_(tree), refutation_(std::move(refutation))
{
    stops_.append({.visits = {{file.automaton->initial}}});
}

Run::Run(const SchemeFile& file, ValueTree& tree, const Typing& typing)
    : file_(file), tree_(tree), side_(typing.side), typing_(&typing), typedReducer_(Program(file.scheme, typing))
{
    stops_.append({.visits = {{file.automaton->initial, typedReducer_->start()}}});
}

std::span<const Visit> Run::visitsAt(Place place) const
{
    return indexOf(place) < stops_.size() ? stops_[place].visits : std::span<const Visit>();
}

std::optional<Vector<Run::Onward>> Run::choose(Place place, Visit& visit, std::uint64_t fuel, Budget& budget)
{
    const TreeNode& node = tree_[place];
    Vector<Onward> onward;
    // What rewriting could not reach in the scheme is out of reach in the typing too.
    if (visit.typed != none<ClosedTerm> && node.occurrence != none<TermId>) {
        const Reducer::Reduct reduct = typedReducer_->reduce(visit.typed, fuel, budget);
        if (reduct.outcome != Reducer::Outcome::Terminal)
            return std::nullopt;
        visit.typed = reduct.term;
        const auto proof = static_cast<ProofId>(typedReducer_->headOf(reduct.term));
        for (const TypedMove& made : movesOf(file_, *typing_, proof, budget))
            onward.push_back({made.move, typedReducer_->argumentsOf(reduct.term)[made.argument]});
        return onward;
    }

    Vector<Move> moves;
    const FormulaId formula = file_.automaton->formula(visit.state, node.terminal);
    const auto always = [](Move) { return true; };
    if (!typing_)
        moves = refutation_.at(pairKey(node.term, visit.state));
    else if (leavesNoChoice(*file_.automaton, formula, side_))
        chooseMoves(*file_.automaton, formula, side_, always, moves);
    else
        return std::nullopt;
    budget.spend(moves.size());
    sortUnique(moves);
    for (const Move move : moves)
        onward.push_back({move, none<ClosedTerm>});
    return onward;
}

bool Run::expand(Place place, std::uint64_t fuel, Budget& budget)
{
    stops_.resize(tree_.size());
    if (stops_[place].isExpanded)
        return true;
    Vector<Onward> all;
    for (Visit& visit : stops_[place].visits) {
        const auto onward = choose(place, visit, fuel, budget);
        if (!onward)
            return false;
        visit.moves.clear();
        for (const Onward& next : *onward)
            visit.moves.push_back(next.move);
        all.insert(all.end(), onward->begin(), onward->end());
    }
    // Where two copies of the automaton meet in one state, either's way on serves both.
    for (const Onward& next : all) {
        Vector<Visit>& visits = stops_[tree_[place].child(next.move.child)].visits;
        if (std::ranges::find(visits, next.move.state, &Visit::state) == visits.end())
            visits.push_back({next.move.state, next.typed});
    }
    stops_[place].isExpanded = true;
    if (typing_ && typing_->justification != Justification::Derivation)
        findRepeat(place, budget);
    return true;
}

void Run::findRepeat(Place place, Budget& budget)
{
    Vector<ClosedTerm> future;
    for (const Visit& visit : stops_[place].visits)
        future.push_back(visit.typed);
    if (std::ranges::find(future, none<ClosedTerm>) != future.end())
        return;
    Place& last = lastWithFuture_.try_emplace(futures_.intern(future).id, none<Place>).first->second;
    stops_[place].previousAlike = std::exchange(last, place);

    for (Place alike = stops_[place].previousAlike; alike != none<Place>; alike = stops_[alike].previousAlike) {
        Place ancestor = place;
        for (; tree_[ancestor].depth > tree_[alike].depth; ancestor = tree_[ancestor].parent)
            budget.spend();
        if (ancestor == alike) {
            stops_[place].repeats = alike;
            return;
        }
    }
}

} // namespace espalier::scheme
