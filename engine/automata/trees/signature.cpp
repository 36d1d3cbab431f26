#include "automata/trees/signature.h"

namespace espalier::automata::trees {

void Signature::rename(std::span<const Variable> names, Budget& budget)
{
    alphabet = alphabet.renamed(names, budget);
    for (Variable& point : points)
        point = names[point];
}

Embedding::Embedding(const Signature& smaller, const Signature& larger)
{
    for (const Variable point : smaller.points)
        positions_.push_back(
            static_cast<std::uint32_t>(std::ranges::find(larger.points, point) - larger.points.begin()));
}

Mask Embedding::widen(Mask mask) const
{
    Mask result = 0;
    for (std::size_t bit = 0; mask >> bit != 0; ++bit)
        result |= (mask >> bit & 1U) << positions_[bit];
    return result;
}

Mask Embedding::narrow(Mask mask) const
{
    Mask result = 0;
    for (std::size_t bit = 0; bit < positions_.size(); ++bit)
        result |= (mask >> positions_[bit] & 1U) << bit;
    return result;
}

Overlay overlay(const Signature& left, const Signature& right, Budget& budget)
{
    Overlay result;
    result.signature = {left.points, left.alphabet.overlaid(right.alphabet, result.parts, budget)};
    for (const Variable point : right.points)
        if (std::ranges::count(left.points, point) == 0)
            result.signature.points.push_back(point);
    // There is a state for each subset of the points, and a transition for each two subsets.
    constexpr std::size_t mostPoints = 20;
    if (result.signature.points.size() > mostPoints)
        throw BudgetExhausted("more than 20 first-order variables are free in one subformula");
    return result;
}

Projection projection(const Signature& signature, Variable firstHidden, Budget& budget)
{
    Projection result;
    result.signature = {signature.points, signature.alphabet.projected(firstHidden, result.choices, budget)};
    std::erase_if(result.signature.points, [&](Variable point) { return point >= firstHidden; });
    return result;
}

} // namespace espalier::automata::trees
