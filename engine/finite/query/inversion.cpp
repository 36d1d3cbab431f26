#include "finite/query/inversion.h"

namespace espalier::finite::query {
namespace {

/// Shared nodes may be met many times, so the searches for a chain and for a guard give up after so many visits.
constexpr int mostVisits = 1'000;
constexpr int mostGuardVisits = 200;
/// Inverting can double the height of a query, and evaluation recurses, so a tall query is left as it is.
constexpr std::uint32_t mostHeight = 32;

/// On success, `path` has the nodes from the chain's last to its first.
bool findChain(const Query& query, Ref ref, Slot end, std::vector<Ref>& path, int& fuel)
{
    const Node& node = query[ref];
    if (ref.isNegated() || --fuel < 0 || (end == none<Slot> ? node.isClosed() : !node.mentions(end)))
        return false;
    const auto follows = [&](Ref next) { return findChain(query, next, end, path, fuel); };
    const auto mentionsEnd = [&](Ref operand) { return query[operand].mentions(end); };
    const bool isFound =
        node.kind == Kind::Is || node.kind == Kind::Link || (node.kind == Kind::Step && follows(node.body)) ||
        (std::ranges::count_if(node.operands, mentionsEnd) <= 1 && std::ranges::any_of(node.operands, follows));
    if (isFound)
        path.push_back(ref);
    return isFound;
}

class GuardSearch {
public:
    GuardSearch(Query& query, Slot slot, Budget& budget) : query_(query), slot_(slot), budget_(budget) {}

    /// A guard for the slot's world, if `ref` and `here` hold together. `here` mentions only outer variables.
    Ref guard(Ref ref, Ref here)
    {
        if (--fuel_ < 0 || !query_[ref].mentions(slot_))
            return always;
        budget_.spend();
        const Node node = query_[ref];
        if (node.kind == Kind::And)
            return ref.isNegated() ? guardOfEach(node.operands, here) : guardOfOne(node.operands, here);
        if (ref.isNegated())
            return always;
        switch (node.kind) {
        case Kind::Is:
            return query_[here].isClosed() ? always : here;
        case Kind::Link:
            return query_[here].isClosed() ? always : query_.step(node.relation.inverse(), here, budget_);
        case Kind::Step:
            return guard(node.body, query_.step(node.relation.inverse(), here, budget_));
        case Kind::Any:
            return guard(node.body, always);
        case Kind::Bind:
            innerGuards_[indexOf(node.slot)] = here;
            return guard(node.body, here);
        case Kind::Jump:
            return guard(node.body, node.slot < slot_ ? query_.is(node.slot) : innerGuards_[indexOf(node.slot)]);
        default:
            return always;
        }
    }

private:
    Ref guardOfOne(const std::vector<Ref>& conjuncts, Ref here)
    {
        // A guard is evaluated beside what it guards, so it copies only what is cheap.
        std::vector<Ref> known{here};
        std::ranges::copy_if(conjuncts, std::back_inserter(known), [&](Ref conjunct) {
            const Node& node = query_[conjunct];
            return node.isFlat && !node.isGlobal && node.level() <= slot_;
        });
        here = query_.all(known, budget_);
        for (const Ref conjunct : conjuncts)
            if (const Ref found = guard(conjunct, here); found != always)
                return found;
        return always;
    }

    Ref guardOfEach(std::vector<Ref> negatedDisjuncts, Ref here)
    {
        for (Ref& ref : negatedDisjuncts)
            if (ref = guard(~ref, here); ref == always)
                return always;
        return query_.some(std::move(negatedDisjuncts), budget_);
    }

    Query& query_;
    Slot slot_;
    Budget& budget_;
    int fuel_ = mostGuardVisits;
    HashMap<std::uint32_t, Ref> innerGuards_; ///< By slot; `always` where nothing is known.
};

} // namespace

std::optional<Inversion> invertChain(Query& query, Ref chain, Ref start, Slot end, Budget& budget)
{
    std::vector<Ref> path;
    int fuel = mostVisits;
    const bool isFound = query[chain].height <= mostHeight && findChain(query, chain, end, path, fuel);
    budget.spend(static_cast<std::uint64_t>(mostVisits - fuel));
    if (!isFound)
        return std::nullopt;
    Ref here = start;
    for (std::size_t at = path.size(); at-- > 0;) {
        const Node node = query[path[at]];
        if (node.kind == Kind::And) {
            std::vector<Ref> known = node.operands;
            std::ranges::replace(known, path[at - 1], here);
            here = query.all(known, budget);
        } else if (node.kind != Kind::Is) {
            here = query.step(node.relation.inverse(), here, budget);
        }
    }
    return Inversion{query[path.front()].slot, here};
}

Ref guardOf(Query& query, Ref body, Slot slot, Budget& budget)
{
    return query[body].free.size() < 2 ? always : GuardSearch(query, slot, budget).guard(body, always);
}

} // namespace espalier::finite::query
