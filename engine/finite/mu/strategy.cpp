#include "finite/mu/strategy.h"

#include <ranges>

namespace espalier::finite::mu {

Strategy::Strategy(const Game& game, Values& values)
    : game_(game), values_(values), chosen_(game.equations.equations.size(), game.system.size(), none<std::uint32_t>)
{
    for (const ComponentId component : game.components.ids()) {
        const auto first = static_cast<EquationId>(game.components[component].front());
        Reach reach = game.isModality(first) ? Reach::Steps : Reach::Nothing;
        if (automata::isCyclic(game.equations, game.components[component]))
            reach = Reach::Cycles;
        else
            for (const EquationId operand : game.equations.operandsOf(first))
                reach = std::max(reach, reach_[game.componentOf(operand)]);
        reach_.append(reach);
        const std::span<const EquationId> operands = game.equations.operandsOf(first);
        hasFixedLength_.append(reach == Reach::Nothing || (reach == Reach::Steps && operands.size() == 1 &&
                                                           hasFixedLength_[game.componentOf(operands[0])]));
    }
}

Option Strategy::choose(Position position, Budget& budget)
{
    const Player winner = game_.ownerOf(position.equation);
    budget.spend(game_.widthOf(position));
    std::optional<Option> first;
    const bool hasChoice = game_.anyOption(position, [&](Option option) {
        if (values_.winnerAt(option.next, budget) != winner)
            return false;
        first = first.value_or(option);
        return first->next != option.next;
    });
    if (!hasChoice)
        return first.value();

    if (chosen_[position] == none<std::uint32_t>) {
        values_.of(position.equation, budget);
        SolvedBlock* block = values_.blockOf(position.equation);
        if (block && !block->isPlayedBy(winner))
            return chooseInContest(position, *block, budget);
        if (block && !block->mustBeLeftBy(winner))
            planLasso(position, *block, budget);
        else
            planApproach(position, budget);
    }
    return game_.optionAt(position, chosen_[position]);
}

/// In a block where the other player chooses too. A way out of it is always safe.
Option Strategy::chooseInContest(Position position, SolvedBlock& block, Budget& budget)
{
    const Player winner = game_.ownerOf(position.equation);
    Option found{};
    const auto findWinning = [&](const auto& isWanted) {
        return game_.anyOption(position, [&](Option option) {
            found = option;
            return values_.winnerAt(option.next, budget) == winner && isWanted(option.next);
        });
    };
    if (!findWinning([&](Position next) { return !isInSameBlock(position, next); })) {
        const std::optional<Position> best = block.bestAfter(position, budget);
        findWinning([&](Position next) { return next == best.value_or(next); });
    }
    return found;
}

bool Strategy::isInSameBlock(Position position, Position other) const
{
    return game_.componentOf(position.equation) == game_.componentOf(other.equation);
}

/// The options that can show the least do not matter: in `p implies [R] false` the play goes on to `R`.
std::optional<Option> Strategy::losersOnlyOption(Position position, Budget& budget) const
{
    budget.spend(game_.widthOf(position));
    std::optional<Option> only;
    if (game_.isModality(position.equation) || game_.equations.operandsOf(position.equation).size() == 1) {
        const bool hasChoice = game_.anyOption(position, [&](Option option) {
            only = only.value_or(option);
            return only->next != option.next;
        });
        return hasChoice ? std::nullopt : only;
    }
    Reach most = Reach::Nothing;
    game_.anyOption(position, [&](Option option) {
        const Reach reach = reach_[game_.componentOf(option.next.equation)];
        if (reach < most || (game_.isModality(option.next.equation) &&
                             !game_.anyOption(option.next, [](Option /*step*/) { return true; })))
            return false;
        only = reach > most ? std::optional(option) : std::nullopt;
        most = reach;
        return false;
    });
    return only;
}

/// In a block of the winner's, the loser has one option that stays in it, and loses by the others too.
Advice Strategy::adviseInBlock(Position position, Player winner) const
{
    if (game_.ownerOf(position.equation) == winner)
        return {Advice::Kind::AnyOption};
    Advice advice{Advice::Kind::OneOption};
    game_.anyOption(position, [&](Option option) {
        advice.option = option.index;
        return isInSameBlock(position, option.next);
    });
    return advice;
}

Advice Strategy::adviseApproach(Position position, Player winner, Budget& budget) const
{
    if (const SolvedBlock* block = values_.blockOf(position.equation))
        return block->isPlayedBy(winner) && block->mustBeLeftBy(winner) ? adviseInBlock(position, winner)
                                                                        : Advice{Advice::Kind::Goal};
    if (isChosenBy(winner, position.equation))
        return {.kind = Advice::Kind::AnyOption,
                .standsForAllWorlds = hasFixedLength_[game_.componentOf(position.equation)] != 0};
    const auto only = game_.isModality(position.equation) ? std::nullopt : losersOnlyOption(position, budget);
    return only ? Advice{Advice::Kind::OneOption, only->index} : Advice{Advice::Kind::Goal};
}

bool Strategy::isChosenBy(Player player, EquationId id) const
{
    return game_.ownerOf(id) == player && !game_.equations.operandsOf(id).empty();
}

/// Wherever `adviseApproach` might see a goal, the horizon is 0.
const Horizons& Strategy::horizonsFor(Player winner, Budget& budget)
{
    Horizons& known = horizons_[indexOf(winner)];
    if (!known.empty())
        return known;
    const std::uint32_t beyond = nextIndex(game_.equations.equations.size());
    Horizons horizons(beyond);
    for (const ComponentId component : game_.components.ids()) {
        const std::span<const VertexId> members = game_.components[component];
        const bool isCyclic = automata::isCyclic(game_.equations, members);
        if (std::ranges::any_of(members, [&](VertexId member) {
                const auto id = static_cast<EquationId>(member);
                return !isChosenBy(winner, id) ||
                       (isCyclic && graph::favouredBy(game_.equations[id].priority) == winner);
            }))
            continue;
        for (const VertexId member : members)
            horizons[static_cast<EquationId>(member)] = beyond;
        // Operands mostly come later among the members, so a few passes settle them.
        for (bool hasFallen = true; std::exchange(hasFallen, false);)
            for (const VertexId member : members | std::views::reverse) {
                const auto id = static_cast<EquationId>(member);
                for (const EquationId operand : game_.equations.operandsOf(id)) {
                    budget.spend();
                    if (const std::uint32_t steps = horizons[operand] + (game_.isModality(id) ? 1 : 0);
                        steps < horizons[id]) {
                        horizons[id] = steps;
                        hasFallen = true;
                    }
                }
            }
    }
    return known = std::move(horizons);
}

void Strategy::planApproach(Position start, Budget& budget)
{
    const Player winner = game_.ownerOf(start.equation);
    const auto advise = [&](Position position, bool /*isStart*/) { return adviseApproach(position, winner, budget); };
    // Towards a near horizon, breadth-first search is faster.
    constexpr std::uint32_t leastGuided = 6;
    const Horizons& horizons = horizonsFor(winner, budget);
    const bool isGuided = horizons[start.equation] >= leastGuided;
    adopt(findWay(game_, values_, start, advise, budget, isGuided ? &horizons : nullptr).choices, budget);
}

void Strategy::planLasso(Position start, SolvedBlock& block, Budget& budget)
{
    const Player winner = game_.ownerOf(start.equation);
    const auto adviseStem = [&](Position position, bool /*isStart*/) {
        return !isInSameBlock(start, position) || block.isPeak(position, budget) ? Advice{Advice::Kind::Goal}
                                                                                 : adviseInBlock(position, winner);
    };
    const Way stem = findWay(game_, values_, start, adviseStem, budget);
    if (isInSameBlock(start, stem.end)) {
        const std::uint32_t limit = game_.equations[stem.end.equation].priority;
        const auto adviseLoop = [&](Position position, bool isStart) {
            if (position == stem.end && !isStart)
                return Advice{Advice::Kind::Goal};
            return isInSameBlock(start, position) && game_.equations[position.equation].priority <= limit
                       ? adviseInBlock(position, winner)
                       : Advice{Advice::Kind::Avoid};
        };
        adopt(findWay(game_, values_, stem.end, adviseLoop, budget).choices, budget);
    }
    adopt(stem.choices, budget);
}

void Strategy::adopt(std::span<const Choice> way, Budget& budget)
{
    // Only the first loop can throw, so a way is adopted whole or not at all.
    std::size_t length = 0;
    for (; length < way.size() && chosen_[way[length].position] == none<std::uint32_t>; ++length)
        budget.spend();
    for (const Choice& choice : way.first(length))
        chosen_[choice.position] = choice.option;
}

explain::Path Strategy::play(Position start, EquationId until, Budget& budget)
{
    const Player winner = values_.winnerAt(start, budget);
    budget.enterPhase("following the strategy", "steps");
    explain::Path path{static_cast<explain::NodeKey>(start.world)};
    Vector<Position> trail{start}; // The start, and the end of each step.
    PositionSet seen(game_);
    seen.insert(start);
    std::size_t movesSinceStep = 0;
    for (Position position = start; position.equation != until && movesSinceStep <= game_.equations.equations.size();) {
        const std::optional<Option> option =
            isChosenBy(winner, position.equation) ? choose(position, budget) : losersOnlyOption(position, budget);
        if (!option)
            break;
        ++movesSinceStep;
        if (game_.isModality(position.equation)) {
            movesSinceStep = 0;
            const model::Arc arc = game_.system.successors[position.world][option->index];
            prefetchArcs(game_.system.successors, arc.world);
            path.steps.push_back({indexOf(arc.label), static_cast<explain::NodeKey>(arc.world)});
            budget.report(path.steps.size());
            trail.push_back(option->next);
            if (!seen.insert(option->next)) {
                path.ending = explain::Ending::Loops;
                path.loopStart = static_cast<std::size_t>(std::ranges::find(trail, option->next) - trail.begin());
                break;
            }
        }
        position = option->next;
    }
    return path;
}

} // namespace espalier::finite::mu
