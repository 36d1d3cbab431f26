#include "scheme/recursive/game.h"

#include "scheme/moves.h"

namespace espalier::scheme::recursive {

Game::Game(Machine& machine, Configuration start, const Refutations* known, Abstraction abstraction)
    : machine_(machine), known_(known), abstraction_(std::move(abstraction)), caller_(machine), unfolder_(machine)
{
    reach(start);
}

Outcome Game::explore(std::uint64_t fuel, Budget& budget)
{
    for (; !settle(budget); --fuel) {
        if (expanded_ == nodes_.size())
            return Outcome::Won;
        if (fuel == 0)
            return Outcome::Open;
        expand(static_cast<ConfigurationId>(expanded_++));
    }
    return Outcome::Lost;
}

bool Game::settle(Budget& budget)
{
    while (true) {
        // Work is paid for only here, between steps, so that an exception leaves the game whole.
        budget.spend(std::exchange(unpaidWork_, 1));
        if (isLost(root) || propagated_ == losses_.size())
            return isLost(root);
        const ConfigurationId lost = losses_[propagated_++];
        for (EdgeId edge = nodes_[lost].incoming; edge != none<EdgeId>; edge = edges_[edge].next)
            reconsider(edges_[edge].source, lost, edges_[edge].member);
    }
}

void Game::recordLosses(Refutations& refutations, Budget& budget) const
{
    for (const ConfigurationId lost : losses_) {
        budget.spend();
        refutations.add((*this)[lost], lossOf(lost).length);
    }
}

ValueId Game::representativeOf(ValueId value) const
{
    return abstraction_ && machine_.isClosure(value) ? representatives_.at(value) : value;
}

Vector<ValueId> Game::membersOf(ValueId representative) const
{
    return abstraction_ ? classes_.at(representative).members : Vector<ValueId>{representative};
}

Vector<model::Move> Game::winningMoves(ConfigurationId reading) const
{
    const bool forAttacker = isLost(reading);
    const auto isGood = [&](model::Move move) {
        const ConfigurationId child = childOf(reading, move);
        return forAttacker ? lossOf(child).rank < lossOf(reading).rank : !isLost(child);
    };
    Vector<model::Move> moves;
    model::chooseMoves(machine_.automaton(), machine_.formulaOf((*this)[reading]),
                       forAttacker ? opposite(machine_.defender()) : machine_.defender(), isGood, moves);
    return moves;
}

ConfigurationId Game::childOf(ConfigurationId reading, model::Move move) const
{
    return table_.find((*this)[reading].child(move));
}

ConfigurationId Game::reach(Configuration configuration)
{
    unpaidWork_ += 2;
    const auto [id, isNew] = table_.intern(configuration.words);
    if (isNew) {
        nodes_.append({});
        const ConfigurationId refuted = known_ ? known_->find(configuration) : none<ConfigurationId>;
        if (refuted != none<ConfigurationId>)
            lose(id, {.length = known_->lengthOf(refuted)});
    }
    return id;
}

void Game::expand(ConfigurationId id)
{
    if (isLost(id))
        return;
    current_.assign(table_[id].begin(), table_[id].end());
    const Configuration current{current_};
    if (machine_.isNonterminal(current.head())) {
        link(id, caller_.call(current, [&](model::TermId /*term*/, ValueId closure) { return represent(closure); }));
    } else if (machine_.isTerminal(current.head())) {
        forEachMove(machine_.automaton(), machine_.formulaOf(current),
                    [&](model::Move move) { addEdge(id, reach({current.child(move)}), none<ValueId>); });
        judge(id);
    } else if (!abstraction_) {
        unfold(id, current.head());
    } else {
        Class& used = classes_[current.head()];
        used.uses.push_back(id);
        for (const ValueId member : used.members)
            unfold(id, member);
    }
}

ValueId Game::represent(ValueId closure)
{
    ++unpaidWork_;
    if (!abstraction_)
        return closure;
    if (const auto known = representatives_.find(closure); known != representatives_.end())
        return known->second;
    const ValueId representative = firstOfClass_.try_emplace(abstraction_(closure), closure).first->second;
    representatives_.emplace(closure, representative);
    Class& joined = classes_[representative];
    joined.members.push_back(closure);
    for (const ConfigurationId use : joined.uses)
        unfold(use, closure);
    return representative;
}

void Game::unfold(ConfigurationId use, ValueId member)
{
    if (!isLost(use))
        link(use, unfolder_.unfold((*this)[use], member), member);
}

void Game::link(ConfigurationId source, Configuration successor, ValueId member)
{
    const ConfigurationId target = reach(successor);
    if (isLost(target))
        reconsider(source, target, member);
    else
        addEdge(source, target, member);
}

void Game::addEdge(ConfigurationId source, ConfigurationId target, ValueId member)
{
    nodes_[target].incoming = edges_.append({.source = source, .member = member, .next = nodes_[target].incoming});
}

void Game::reconsider(ConfigurationId source, ConfigurationId lost, ValueId member)
{
    ++unpaidWork_;
    if (isLost(source))
        return;
    if (machine_.isTerminal((*this)[source].head()))
        judge(source);
    else
        lose(source, {.length = lossOf(lost).length + 1, .cause = lost, .member = member});
}

void Game::judge(ConfigurationId reading)
{
    std::uint32_t longest = 0;
    const auto isSafe = [&](model::Move move) {
        ++unpaidWork_;
        const ConfigurationId child = childOf(reading, move);
        longest = std::max(longest, lossOf(child).length);
        return !isLost(child);
    };
    if (!model::holds(machine_.automaton(), machine_.formulaOf((*this)[reading]), machine_.defender(), isSafe))
        lose(reading, {.length = longest + 1});
}

void Game::lose(ConfigurationId id, Loss loss)
{
    loss.rank = nextIndex(losses_.size());
    nodes_[id].loss = loss;
    losses_.push_back(id);
}

} // namespace espalier::scheme::recursive
