#include "scheme/parity/arena.h"

#include <array>
#include <set>

namespace espalier::scheme::parity {

using namespace model;
using graph::Player;
using graph::VertexId;

namespace {

/// The sorts that are left of `sort` before each of its arguments.
Vector<SortId> arrowsOf(const Scheme& scheme, SortId sort, Budget& budget)
{
    Vector<SortId> arrows;
    for (; sort != treeSort; sort = scheme.sorts[sort].result)
        arrows.push_back(sort);
    budget.spend(arrows.size() / 8);
    return arrows;
}

} // namespace

Arena::Arena(Knowledge& knowledge, const Picks* picks, Budget& budget)
    : knowledge_(knowledge), picks_(picks), budget_(budget),
      prover_(knowledge.winner() == Side::Automaton ? Player::Even : Player::Odd)
{
    useless_ = knowledge.values.tree(knowledge.values.layers().make(
        [&](StateId /*state*/) { return prover_ == Player::Even ? never : always; }, budget));
    lost_ = addVertex(prover_, 0);
    claim({startRule, Values::noArguments, knowledge.automaton.initial});
    std::uint32_t goalsDone = 0;
    for (std::uint32_t claimsDone = 0; claimsDone < claims_.size(); ++claimsDone) {
        expand(ClaimId{claimsDone});
        for (; goalsDone < goals_.size(); ++goalsDone)
            expand(GoalId{goalsDone});
    }
}

VertexId Arena::addVertex(Player owner, Level level)
{
    levels_.append(level);
    return owners_.append(owner);
}

ClaimId Arena::claim(Statement statement)
{
    const auto [known, isNew] = claimIds_.try_emplace(statement);
    if (isNew)
        known->second = claims_.append({statement, addVertex(prover_, 0)});
    return known->second;
}

GoalId Arena::goal(const Goal& wanted)
{
    budget_.spend();
    const auto interned =
        goalIds_.intern(std::array{indexOf(wanted.claim), indexOf(wanted.evaluation), indexOf(wanted.term),
                                   indexOf(wanted.bit.arguments), indexOf(wanted.bit.state), wanted.bit.colour});
    if (interned.isNew)
        goals_[goals_.append(wanted)].vertex = addVertex(opponent(prover_), 0);
    return interned.id;
}

AssumptionsId Arena::assumptions(SortId arrow, ValueId value, StateId state)
{
    const auto interned = assumptionsIds_.intern(std::array{indexOf(arrow), indexOf(value), indexOf(state)});
    if (interned.isNew)
        assumptions_.append({});
    return interned.id;
}

GoalId Arena::premise(GoalId goal, TermId argument, Bit assumed)
{
    const Goal& from = goals_[goal];
    assumed.colour = std::max(assumed.colour, from.bit.colour);
    return this->goal({from.claim, from.evaluation, argument, assumed});
}

bool Arena::favoursWinner(ValueId tree, StateId state, Colour colour) const
{
    return knowledge_.values.accepts(tree, state, colour) == (prover_ == Player::Even);
}

ValueId Arena::valueOf(ClaimId claim, EvaluationId evaluation, TermId term)
{
    const Trace& trace = knowledge_.trace;
    const std::size_t place = trace.placeOf(knowledge_.scheme, evaluation, term);
    const ValueId value = trace.termValues[place];
    if (value != none<ValueId>)
        return value == Values::dead || knowledge_.scheme.terms[term].sort != treeSort ? value : filled(value, claim);
    if (!knowledge_.continuations.contains(term))
        return useless_;
    Vector<Application> known;
    for (std::uint32_t link = trace.lastApplications[place]; link != none<std::uint32_t>;
         link = trace.applications[link].earlier)
        known.push_back(
            {trace.applications[link].application.keys, filled(trace.applications[link].application.tree, claim)});
    std::ranges::sort(known);
    return knowledge_.values.continuation(known, useless_);
}

ValueId Arena::filled(ValueId tree, ClaimId claim)
{
    Values& values = knowledge_.values;
    Vector<LayerId> layers;
    Vector<ValueId> trees;
    for (Colour colour = 0; colour < knowledge_.levels.colourCount(); ++colour) {
        const auto arguments = values[claims_[claim].statement.arguments];
        trees.clear();
        for (const HoleId id : values.layers().holesOf(values.layerOf(tree, colour), budget_)) {
            budget_.spend();
            const auto [position, keys] = values[id];
            const ValueId argument = arguments[arguments.size() - 1 - position];
            trees.push_back(keys == Values::noArguments ? argument : values.applied(argument, keys));
        }
        layers.push_back(values.fill(values.layerOf(tree, colour), trees, budget_));
    }
    return values.tree(layers);
}

void Arena::expand(ClaimId id)
{
    Claim& claim = claims_[id];
    const auto [ruleId, arguments, state] = claim.statement;
    const Rule& rule = knowledge_.scheme.rules[ruleId];
    const auto offer = [&](EvaluationId evaluation) {
        claim.body = goal({id, evaluation, rule.body, {Values::noArguments, claim.statement.state, 0}});
        moves_.push_back({claim.vertex, goals_[claim.body].vertex});
    };
    if (picks_)
        return offer(picks_->at(claim.statement));

    const Trace& trace = knowledge_.trace;
    const TupleId keys = knowledge_.values.keysOf(rule.sort, knowledge_.values[arguments], budget_);
    const auto context = trace.contextIds.find(pairKey(ruleId, keys));
    if (context == trace.contextIds.end())
        return;
    for (EvaluationId evaluation = trace.contexts[context->second].latest; evaluation != none<EvaluationId>;
         evaluation = trace.evaluations[evaluation].earlier) {
        budget_.spend();
        if (favoursWinner(valueOf(id, evaluation, rule.body), state, 0))
            offer(evaluation);
    }
}

void Arena::expand(GoalId id)
{
    Goal goal = goals_[id];
    Values& values = knowledge_.values;
    const Term& term = knowledge_.scheme.terms[goal.term];
    const auto argumentTerms = knowledge_.scheme.argumentsOf(term);
    Vector<ValueId> arguments;
    for (const TermId argument : argumentTerms)
        arguments.push_back(values.shifted(valueOf(goal.claim, goal.evaluation, argument), goal.bit.colour, budget_));
    arguments.insert(arguments.end(), values[goal.bit.arguments].begin(), values[goal.bit.arguments].end());
    budget_.spend(1 + arguments.size());
    if (term.kind == HeadKind::Parameter && !argumentTerms.empty())
        forgetUnasked(goal, arguments);
    goal.headArguments = values.tuple(arguments);
    if (!isTenable(goal))
        return moves_.push_back({goal.vertex, lost_});
    goal.source = justifyHead(goal, arguments);
    goals_[id] = goal;

    SortId arrow = term.headSort;
    for (std::size_t i = 0; i < argumentTerms.size(); ++i, arrow = knowledge_.scheme.sorts[arrow].result) {
        Assumptions& assumed = assumptions_[assumptions(arrow, arguments[i], goal.bit.state)];
        assumed.suppliers.push_back({id, argumentTerms[i]});
        for (const Bit bit : assumed.bits)
            supply(assumed.suppliers.back(), bit);
    }
}

/// Makes the trees that a table is given useless wherever its entry does not ask about them. Otherwise a function would
/// get a type for each tree that it meets, and everything that is passed in its place would have to show them all.
void Arena::forgetUnasked(const Goal& goal, std::span<ValueId> arguments)
{
    Values& values = knowledge_.values;
    const Term& term = knowledge_.scheme.terms[goal.term];
    const ValueId table = values[claims_[goal.claim].statement.arguments][term.head];
    const ValueId entry =
        values.isTable(table) ? values.entry(table, values.keysOf(term.headSort, arguments, budget_)) : none<ValueId>;
    if (entry == none<ValueId>)
        return;
    const ConditionId condition = values.layers().at(values.layerOf(entry, goal.bit.colour), goal.bit.state);
    Vector<LayerId> layers(knowledge_.levels.colourCount());
    SortId arrow = term.headSort;
    for (ValueId& argument : arguments.first(term.arguments.size)) {
        const saturation::SortLayout& layout = values.layout()[arrow];
        if (!layout.takesKey && knowledge_.scheme.sorts[arrow].argument == treeSort && argument != Values::dead) {
            const HoleId hole = values.idOf({layout.arity - 1, Values::noArguments}, budget_);
            for (Colour colour = 0; colour < layers.size(); ++colour)
                layers[colour] = values.layers().askedBy(condition, hole, colour, values.layerOf(argument, colour),
                                                         values.layerOf(useless_, colour), budget_);
            argument = values.tree(layers);
        }
        arrow = layout.result;
    }
}

/// False only after a wrong guess.
bool Arena::isTenable(const Goal& goal) const
{
    const Term& term = knowledge_.scheme.terms[goal.term];
    const ValueId value = knowledge_.trace.valueAt(
        knowledge_.trace.placeOf(knowledge_.scheme, goal.evaluation, goal.term), goal.bit.arguments);
    if (value == none<ValueId> || value == Values::dead)
        return false;
    return term.kind != HeadKind::Terminal ||
           holds(knowledge_.automaton, knowledge_.automaton.formula(goal.bit.state, term.terminal()),
                 knowledge_.winner(), [&](Move move) { return isGood(goal, move); });
}

bool Arena::isGood(const Goal& goal, Move move) const
{
    budget_.spend();
    return favoursWinner(knowledge_.values[goal.headArguments][move.child], move.state,
                         knowledge_.levels.readingColourOf(goal.bit.state));
}

std::uint32_t Arena::justifyHead(const Goal& goal, std::span<const ValueId> arguments)
{
    const Scheme& scheme = knowledge_.scheme;
    const Term& term = scheme.terms[goal.term];
    const StateId state = goal.bit.state;
    if (term.kind == HeadKind::Nonterminal) {
        const ClaimId callee = claim({term.rule(), goal.headArguments, state});
        const Level level = knowledge_.levels.levelOf(state, goal.bit.colour);
        const VertexId dispute = addVertex(prover_, level);
        disputes_.push_back({dispute, state, level});
        moves_.push_back({goal.vertex, dispute});
        moves_.push_back({dispute, claims_[callee].vertex});
        return indexOf(callee);
    }
    if (term.kind == HeadKind::Parameter) {
        const Statement within = claims_[goal.claim].statement;
        const SortId arrow = arrowsOf(scheme, scheme.rules[within.rule].sort, budget_)[term.head];
        return assume(assumptions(arrow, knowledge_.values[within.arguments][term.head], within.state),
                      {goal.headArguments, state, goal.bit.colour});
    }

    const Vector<SortId> arrows = arrowsOf(scheme, term.headSort, budget_);
    for (const auto& [child, bit] : readBy(goal))
        assume(assumptions(arrows[child], arguments[child], state), bit);
    return 0;
}

Vector<std::pair<std::uint32_t, Bit>> Arena::readBy(const Goal& goal) const
{
    const Automaton& automaton = knowledge_.automaton;
    const Colour colour = knowledge_.levels.readingColourOf(goal.bit.state);

    Vector<Move> moves;
    chooseMoves(
        automaton, automaton.formula(goal.bit.state, knowledge_.scheme.terms[goal.term].terminal()),
        knowledge_.winner(), [&](Move move) { return isGood(goal, move); }, moves);
    Vector<std::pair<std::uint32_t, Bit>> bits;
    for (const Move move : moves)
        bits.push_back({move.child, {Values::noArguments, move.state, colour}});
    return bits;
}

std::uint32_t Arena::assume(AssumptionsId id, Bit bit)
{
    const auto use = useIds_.intern(std::array{indexOf(id), indexOf(bit.arguments), indexOf(bit.state), bit.colour});
    if (use.isNew) {
        positions_.append(nextIndex(assumptions_[id].bits.size()));
        assumptions_[id].bits.push_back(bit);
        for (const Supplier supplier : assumptions_[id].suppliers)
            supply(supplier, bit);
    }
    return positions_[use.id];
}

void Arena::supply(Supplier supplier, Bit bit)
{
    const GoalId shown = premise(supplier.goal, supplier.argument, bit);
    moves_.push_back({goals_[supplier.goal].vertex, goals_[shown].vertex});
}

std::optional<Picks> Arena::winningPicks() const
{
    const graph::Solution solution =
        graph::solve({graph::Graph(owners_.size(), moves_, budget_), owners_, levels_}, budget_);
    if (solution.winner[claims_[ClaimId{0}].vertex] != prover_)
        return std::nullopt;
    Picks picks;
    for (const Goal& goal : goals_) {
        budget_.spend();
        if (const Claim& claim = claims_[goal.claim]; solution.strategy[claim.vertex] == goal.vertex)
            picks.emplace(claim.statement, goal.evaluation);
    }
    return picks;
}

Vector<std::uint32_t> Arena::recurringPriorities() const
{
    const Levels& levels = knowledge_.levels;
    std::set<Level> candidates;
    for (const Dispute& dispute : disputes_)
        if (graph::favouredBy(dispute.level) == prover_)
            candidates.insert(dispute.level);

    HashSet<std::uint64_t> recurring; // By the automaton's component and the level.
    for (const Level largest : candidates) {
        Vector<graph::Edge> moves;
        std::ranges::copy_if(moves_, std::back_inserter(moves),
                             [&](const graph::Edge& move) { return levels_[move.to] <= largest; });
        const auto components = graph::findComponents(graph::Graph(owners_.size(), moves, budget_), budget_);
        for (const Dispute& dispute : disputes_)
            if (dispute.level == largest && components[components.componentOf[dispute.vertex]].size() > 1)
                recurring.insert(pairKey(levels.componentOf(dispute.state), largest));
    }

    std::set<std::uint32_t> priorities;
    for (const Goal& goal : goals_) {
        budget_.spend();
        const StateId state = goal.bit.state;
        if (recurring.contains(pairKey(levels.componentOf(state), levels.levelOf(state, 0))))
            priorities.insert(knowledge_.automaton.states[state].priority);
    }
    return {priorities.begin(), priorities.end()};
}

} // namespace espalier::scheme::parity
