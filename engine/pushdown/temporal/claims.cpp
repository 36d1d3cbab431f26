#include "pushdown/temporal/claims.h"

namespace espalier::pushdown {

using automata::always, automata::never;

constexpr std::uint32_t firstFilling = indexOf(always) + 1;

Claims::Claims(const Board& board, std::size_t controls)
    : controls_(controls), states_(board.equations().equations.size())
{
    for (const EquationId id : board.equations().equations.ids())
        levels_ = std::max<std::size_t>(levels_, board.levelOf(id) + 1);
    images_.append(never);
    images_.append(always);
}

void Claims::restart()
{
    order_ = order_ == Order::ByControl ? Order::ByEquation : Order::ByControl;
    room_ *= roomGrowth;
    conditions_ = {};
    raised_ = {};
    fillings_ = {};
    filled_ = {};
}

std::uint32_t Claims::variableOf(Head exit, Level level) const
{
    const std::size_t control = indexOf(exit.control);
    const std::size_t rank =
        order_ == Order::ByControl ? control * states_ + exit.state : exit.state * controls_ + control;
    return nextIndex(rank * levels_ + level);
}

template <class ValueOf> ConditionId Claims::substitute(ConditionId claim, const ValueOf& valueOf, Budget& budget)
{
    images_.resize(conditions_.size());
    for (const ConditionId part : conditions_.partsOf({&claim, 1}, budget)) {
        const automata::Conditions::Node node = conditions_[part];
        const ConditionId needed = join(Player::Odd, valueOf(node.variable), images_[node.high], budget);
        images_[part] = join(Player::Even, images_[node.low], needed, budget);
    }
    return images_[claim];
}

ConditionId Claims::raise(ConditionId claim, Level level, Budget& budget)
{
    if (level == 0 || claim <= always)
        return claim;
    if (const auto known = raised_.find(pairKey(claim, level)); known != raised_.end())
        return known->second;
    const auto raised = [&](std::uint32_t variable) {
        const auto own = static_cast<Level>(variable % levels_);
        return claimOf(variable - own + std::max(own, level));
    };
    const ConditionId result = substitute(claim, raised, budget);
    raised_.emplace(pairKey(claim, level), result);
    return result;
}

ConditionId Claims::fillingOf(std::span<const std::uint32_t> variables, std::span<const ConditionId> values)
{
    for (const ConditionId constant : {never, always})
        if (std::ranges::all_of(values, [&](ConditionId value) { return value == constant; }))
            return constant;
    key_.assign(variables.begin(), variables.end());
    for (const ConditionId value : values)
        key_.push_back(indexOf(value));
    return static_cast<ConditionId>(fillings_.intern(key_).id + firstFilling);
}

ConditionId Claims::fill(ConditionId claim, ConditionId filling, Budget& budget)
{
    if (claim <= always)
        return claim;
    if (filling <= always)
        return filling;
    if (const auto known = filled_.find(pairKey(claim, filling)); known != filled_.end())
        return known->second;
    const std::span<const std::uint32_t> key = fillings_[indexOf(filling) - firstFilling];
    const std::span<const std::uint32_t> variables = key.first(key.size() / 2);
    const auto valueOf = [&](std::uint32_t variable) {
        const auto at = static_cast<std::size_t>(std::ranges::lower_bound(variables, variable) - variables.begin());
        return static_cast<ConditionId>(key[variables.size() + at]);
    };
    const ConditionId result = substitute(claim, valueOf, budget);
    filled_.emplace(pairKey(claim, filling), result);
    return result;
}

} // namespace espalier::pushdown
