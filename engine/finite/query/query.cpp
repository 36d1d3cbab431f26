#include "finite/query/query.h"

#include "finite/query/inversion.h"

namespace espalier::finite::query {
namespace {

constexpr float mostFlatCost = 32;
constexpr float mostCost = 1e30F;
/// Shared nodes may be met many times, so `asksOnlyForReach` gives up after so many visits.
constexpr int mostVisits = 100;

float costOf(Kind kind, float ofParts)
{
    switch (kind) {
    case Kind::Set:
        return 0;
    case Kind::Link:
        return 3;
    case Kind::Reached:
    case Kind::Closure:
        return 20;
    case Kind::Step:
        return 8 + 4 * ofParts;
    case Kind::Any:
        return 32 + 16 * ofParts;
    default:
        return 1 + ofParts;
    }
}

/// Whether `ref` asks nothing of the slot's world but what reaches it and what it reaches. Gives up without `fuel`.
bool asksOnlyForReach(const Query& query, Ref ref, Slot slot, int& fuel)
{
    const Node& node = query[ref];
    if (!node.mentions(slot) || node.kind == Kind::Reached)
        return true;
    const auto asks = [&](Ref part) { return asksOnlyForReach(query, part, slot, fuel); };
    return --fuel > 0 && node.slot != slot && asks(node.body) && std::ranges::all_of(node.operands, asks);
}

} // namespace

Query::Query(const model::TransitionSystem& system, std::span<const WorldId> fixed)
    : system_(system), relations_(system), fixed_(fixed.begin(), fixed.end()), slotCount_(fixed.size())
{
    nodes_.append({.isGlobal = true});
}

Ref Query::add(Node node)
{
    bool arePartsGlobal = true;
    const auto include = [&](Ref ref) {
        const Node& part = (*this)[ref];
        node.free.insert(node.free.end(), part.free.begin(), part.free.end());
        node.cost += part.cost;
        node.height = std::max(node.height, part.height + 1);
        node.isFlat = node.isFlat && part.isFlat;
        arePartsGlobal = arePartsGlobal && part.isGlobal;
    };
    include(node.body);
    std::ranges::for_each(node.operands, include);
    if (node.slot != none<Slot> && node.slot >= slotAt(0)) {
        node.free.push_back(node.slot);
        slotCount_ = std::max<std::size_t>(slotCount_, indexOf(node.slot) + 1);
    }
    sortUnique(node.free);
    if (node.kind == Kind::Bind)
        std::erase(node.free, node.slot);
    node.free.shrink_to_fit();
    node.isGlobal = node.kind == Kind::Jump || node.kind == Kind::Any || (node.kind == Kind::And && arePartsGlobal);
    node.cost = std::min(costOf(node.kind, node.cost), mostCost);
    node.isFlat = node.isFlat && node.kind < Kind::Closure && node.cost <= mostFlatCost;
    return Ref(nodes_.append(std::move(node)));
}

std::vector<Ref> Query::conjunctsOf(Ref ref) const
{
    return (*this)[ref].kind == Kind::And && !ref.isNegated() ? (*this)[ref].operands : std::vector{ref};
}

Ref Query::in(const BitSet& worlds)
{
    if (worlds.isEmpty())
        return never;
    return worlds.isFull() ? always : add({.kind = Kind::Set, .set = &worlds});
}

Ref Query::is(Slot slot)
{
    return add({.kind = Kind::Is, .slot = slot});
}

Ref Query::link(const Relation& relation, Slot slot)
{
    return add({.kind = Kind::Link, .slot = slot, .relation = relation});
}

Ref Query::reached(Along direction, Slot slot)
{
    return add({.kind = Kind::Reached, .direction = direction, .slot = slot});
}

Ref Query::all(const std::vector<Ref>& operands, Budget& budget)
{
    std::vector<Ref> sets;
    std::vector<Ref> others;
    for (const Ref operand : operands)
        for (const Ref conjunct : conjunctsOf(operand)) {
            budget.spend(1 + (*this)[conjunct].free.size());
            ((*this)[conjunct].kind == Kind::Set ? sets : others).push_back(conjunct);
        }
    if (sets.size() > 1) {
        BitSet common(system_.size(), true);
        for (const Ref ref : sets) {
            budget.spend(common.words().size() / 4);
            ref.isNegated() ? common -= *(*this)[ref].set : common &= *(*this)[ref].set;
        }
        sets = {in(std::move(common))};
    }
    others.insert(others.end(), sets.begin(), sets.end());
    std::erase(others, always);
    std::ranges::sort(others, {}, [&](Ref ref) { return std::tuple((*this)[ref].cost, (*this)[ref].kind, ref); });
    others.erase(std::ranges::unique(others).begin(), others.end());
    const auto clash = std::ranges::adjacent_find(others, {}, &Ref::node);
    if (clash != others.end() || std::ranges::find(others, never) != others.end())
        return never;
    if (others.size() <= 1)
        return others.empty() ? always : others[0];
    return add({.kind = Kind::And, .operands = std::move(others)});
}

Ref Query::some(std::vector<Ref> operands, Budget& budget)
{
    for (Ref& operand : operands)
        operand = ~operand;
    return ~all(operands, budget);
}

template <class Apply>
Ref Query::distribute(HashMap<std::uint64_t, Ref>& done, Slot slot, Ref body, Budget& budget, Apply apply)
{
    const std::uint64_t key = pairKey(slot, body.node());
    if (const auto known = done.find(key); known != done.end())
        return known->second.negatedIf(body.isNegated());
    std::vector<Ref> parts = conjunctsOf(Ref(body.node()));
    for (Ref& part : parts)
        part = apply(Ref(part.node()), parts.size() == 1).negatedIf(part.isNegated());
    const Ref result = all(parts, budget);
    done.emplace(key, result);
    return result.negatedIf(body.isNegated());
}

Ref Query::jump(Slot slot, Ref body, Budget& budget)
{
    if ((*this)[body].isGlobal)
        return body;
    return distribute(jumps_, slot, body, budget, [&](Ref part, bool isWhole) {
        if (!isWhole)
            return jump(slot, part, budget);
        const Node& node = (*this)[part];
        if ((node.kind == Kind::Is || node.kind == Kind::Reached) && node.slot == slot)
            return always;
        return add({.kind = Kind::Jump, .slot = slot, .body = part});
    });
}

Ref Query::bind(Slot slot, Ref body, Budget& budget)
{
    if (!(*this)[body].mentions(slot))
        return body;
    return distribute(binds_, slot, body, budget, [&](Ref part, bool isWhole) {
        return isWhole ? bindWhole(slot, part, budget) : bind(slot, part, budget);
    });
}

/// `body` is positive, is no conjunction, and mentions `slot`.
Ref Query::bindWhole(Slot slot, Ref body, Budget& budget)
{
    const Node node = (*this)[body];
    if (node.kind == Kind::Is)
        return always;
    if (node.kind == Kind::Jump && node.slot == slot)
        return bind(slot, node.body, budget);
    if (node.kind == Kind::Jump)
        if (const auto inverted = invertChain(*this, node.body, is(node.slot), slot, budget))
            return inverted->query;
    if (node.kind == Kind::Any) {
        std::vector<Ref> rest = conjunctsOf(node.body);
        const auto reach = std::ranges::find_if(rest, [&](Ref ref) {
            return !ref.isNegated() && (*this)[ref].kind == Kind::Reached && (*this)[ref].slot == slot;
        });
        if (reach != rest.end()) {
            const Along direction = (*this)[*reach].direction;
            rest.erase(reach);
            if (const Ref goal = all(rest, budget); (*this)[goal].isClosed())
                return add({.kind = Kind::Closure, .direction = direction, .body = goal});
        }
    }
    int fuel = mostVisits;
    const bool isPerComponent =
        node.kind == Kind::Any && node.free.size() == 1 && asksOnlyForReach(*this, body, slot, fuel);
    const Ref bound = add({.kind = Kind::Bind, .isPerComponent = isPerComponent, .slot = slot, .body = body});
    return node.isGlobal ? all({guardOf(*this, body, slot, budget), bound}, budget) : bound;
}

template <class Search> Ref Query::searchFor(Ref body, Budget& budget, Search search)
{
    std::vector<Ref> outside;
    std::vector<Ref> inside;
    for (const Ref conjunct : conjunctsOf(body))
        ((*this)[conjunct].isGlobal ? outside : inside).push_back(conjunct);
    const auto named =
        std::ranges::find_if(inside, [&](Ref ref) { return (*this)[ref].kind == Kind::Is && !ref.isNegated(); });
    Slot slot = none<Slot>;
    if (named != inside.end()) {
        slot = (*this)[*named].slot;
        inside.erase(named);
    }
    const Ref rest = all(inside, budget);
    if (slot != none<Slot>)
        outside.push_back(jump(slot, rest, budget));
    outside.push_back(search(rest, slot));
    return all(outside, budget);
}

Ref Query::step(const Relation& relation, Ref body, Budget& budget)
{
    return searchFor(body, budget, [&](Ref rest, Slot named) {
        return named != none<Slot> ? link(relation, named)
                                   : add({.kind = Kind::Step, .body = rest, .relation = relation});
    });
}

Ref Query::any(Ref body, Budget& budget)
{
    if (system_.size() == 0)
        return never;
    return searchFor(body, budget, [&](Ref rest, Slot named) {
        if (named != none<Slot> || rest == always || (*this)[rest].kind == Kind::Set)
            return always;
        if (const auto inverted = invertChain(*this, rest, always, none<Slot>, budget))
            return jump(inverted->end, inverted->query, budget);
        return add({.kind = Kind::Any, .body = rest});
    });
}

} // namespace espalier::finite::query
