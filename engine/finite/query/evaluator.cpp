#include "finite/query/evaluator.h"

#include "finite/query/scout.h"

namespace espalier::finite::query {
namespace {

/// A world with more targets than this is a hub.
constexpr std::size_t mostPlainTargets = 16;
constexpr std::size_t firstListLimit = 64;
/// An answer that took less work is cheaper to compute again than to store.
constexpr std::uint64_t leastRememberedWork = 48;
/// A table is emptied at this many answers for each world, with a floor for small models.
constexpr std::size_t mostAnswersPerWorld = 4;
constexpr std::size_t leastTableSize = std::size_t{1} << 20;

} // namespace

// The two domains of a search.

class Evaluator::AllWorlds {
public:
    explicit AllWorlds(Evaluator& evaluator) : evaluator_(evaluator) {}

    std::size_t size() const { return evaluator_.query_.system().size(); }
    WorldId operator[](std::size_t at) const { return static_cast<WorldId>(at); }
    bool contains(WorldId /*world*/) const { return true; }
    std::span<const WorldId> farPart(Ref body) const { return evaluator_.candidates_.farListOf(body); }

private:
    Evaluator& evaluator_;
};

class Evaluator::HubTargets {
public:
    HubTargets(Evaluator& evaluator, std::uint64_t key, Arcs arcs) : evaluator_(evaluator), key_(key), arcs_(arcs) {}

    std::size_t size() const { return arcs_.size(); }
    WorldId operator[](std::size_t at) const { return arcs_[at].world; }
    bool contains(WorldId world) const { return endsAt(arcs_, world); }
    std::span<const WorldId> farPart(Ref body) const
    {
        if (const auto known = evaluator_.farTargets_.find(key_); known != evaluator_.farTargets_.end())
            return known->second;
        const BitSet& far = evaluator_.candidates_.farSetOf(body).worlds;
        evaluator_.budget().spend(arcs_.size());
        Vector<WorldId> part;
        for (const model::Arc arc : arcs_)
            if (far.contains(arc.world))
                part.push_back(arc.world);
        return evaluator_.farTargets_.emplace(key_, std::move(part)).first->second;
    }

private:
    Evaluator& evaluator_;
    std::uint64_t key_;
    Arcs arcs_;
};

/// Takes turns between scanning the domain and deriving candidates, each time with four times the allowance.
template <class Domain> WorldId Evaluator::search(Ref body, const Domain& domain)
{
    const std::size_t begin = candidates_.stack.size();
    const bool isOpen = !query_[body].isClosed();
    std::size_t scanned = 0;
    for (std::size_t limit = firstListLimit; scanned < domain.size(); limit *= 4) {
        const std::size_t left = domain.size() - scanned;
        const Listing listing = isOpen ? candidates_.derive(body, std::min(limit, left)) : Listing::TooMany;
        if (listing != Listing::TooMany) {
            const WorldId found = searchStack(body, domain, begin);
            if (found != none<WorldId> || listing == Listing::Complete)
                return found;
            for (const WorldId world : domain.farPart(body)) {
                budget().spend();
                if (test(body, world))
                    return world;
            }
            break;
        }
        for (const std::size_t end = limit >= left ? domain.size() : scanned + limit / 4; scanned < end; ++scanned) {
            budget().spend();
            if (test(body, domain[scanned]))
                return domain[scanned];
        }
    }
    return none<WorldId>;
}

/// Tries the candidates from `begin` on, and takes them off the stack.
template <class Domain> WorldId Evaluator::searchStack(Ref body, const Domain& domain, std::size_t begin)
{
    Vector<WorldId>& stack = candidates_.stack;
    WorldId found = none<WorldId>;
    for (std::size_t at = begin; at < stack.size() && found == none<WorldId>; ++at) {
        budget().spend();
        if (const WorldId world = stack[at]; domain.contains(world) && test(body, world))
            found = world;
    }
    stack.resize(begin);
    return found;
}

Evaluator::Evaluator(const Query& query)
    : query_(query), values_(query.fixed().begin(), query.fixed().end()), candidates_(query, *this),
      reachability_(query.system())
{
}

void Evaluator::assign(Slot slot, WorldId world)
{
    if (indexOf(slot) >= values_.size())
        values_.resize(indexOf(slot) + 1);
    values_[indexOf(slot)] = world;
}

void Evaluator::enter(Ref root, Budget& budget)
{
    budget_ = &budget;
    budget.spend();
    candidates_.stack.clear();
    values_.resize(std::max(values_.size(), query_.slotCount()));
    states_.resize(query_.size());
    planMemos(query_, root, choices_);
}

bool Evaluator::holds(Ref ref, WorldId here, Budget& budget)
{
    enter(ref, budget);
    return test(ref, here);
}

WorldId Evaluator::find(Ref ref, Budget& budget)
{
    enter(ref, budget);
    return search(ref, AllWorlds(*this));
}

Vector<WorldId> Evaluator::list(Ref ref, Budget& budget)
{
    enter(ref, budget);
    const Listing listing = candidates_.derive(ref, query_.system().size());
    Vector<WorldId> worlds = candidates_.stack;
    std::ranges::sort(worlds);
    if (listing == Listing::TooMany) {
        for (const WorldId world : query_.system().worlds())
            worlds.push_back(world);
    } else if (listing == Listing::NeedsFarSet) {
        Vector<WorldId> both;
        std::ranges::set_union(worlds, candidates_.farListOf(ref), std::back_inserter(both));
        worlds = std::move(both);
    }
    std::erase_if(worlds, [&](WorldId world) {
        budget.spend();
        return !test(ref, world);
    });
    return worlds;
}

BitSet Evaluator::worldsWhere(Ref ref, Budget& budget)
{
    enter(ref, budget);
    return testEverywhere(ref);
}

BitSet Evaluator::testEverywhere(Ref ref)
{
    BitSet worlds(query_.system().size(), true);
    keepWhere(ref, worlds);
    return worlds;
}

/// A conjunction takes its operands in turn, each at all the worlds that are left. Then a long one need not visit every
/// world for every operand, and each loop does one thing.
void Evaluator::keepWhere(Ref ref, BitSet& worlds)
{
    const Node& node = query_[ref];
    budget().spend(1 + worlds.words().size() / 4);
    if (ref.isNegated()) {
        BitSet others = worlds;
        keepWhere(~ref, others);
        worlds -= others;
    } else if (node.kind == Kind::Set) {
        worlds &= *node.set;
    } else if (node.kind == Kind::And && choices_[ref.node()].memo == Memo::None) {
        for (const Ref operand : node.operands)
            if (!worlds.isEmpty())
                keepWhere(operand, worlds);
    } else {
        const Ref first = node.kind == Kind::Bind ? node.body : ref;
        if (const BitSet* domain = query_[first].relation.targets.domain(); domain && !first.isNegated())
            worlds &= *domain;
        Scout scout(query_, ref);
        for (std::size_t at = 0; at < worlds.size(); at += BitSet::wordBits) {
            std::uint64_t& word = worlds.words()[at / BitSet::wordBits];
            scout.goAhead(at, word);
            for (std::uint64_t left = word; left != 0; left &= left - 1) {
                budget().spend();
                const int bit = std::countr_zero(left);
                word ^= std::uint64_t{!test(ref, static_cast<WorldId>(at + static_cast<std::size_t>(bit)))} << bit;
            }
        }
    }
}

bool Evaluator::lookUpLink(const Node& node, Sources& sources, WorldId here)
{
    if (const WorldId named = valueOf(node.slot); sources.of != named) {
        if (sources.areMarked)
            for (const model::Arc arc : sources.arcs)
                sources.marks.erase(arc.world);
        sources.of = named;
        sources.arcs = node.relation.sources[named];
        sources.questions = 0;
        sources.areMarked = false;
    }
    constexpr std::size_t marksPerQuestion = 8;
    if (sources.questions++ * marksPerQuestion <= sources.arcs.size())
        return endsAt(sources.arcs, here);
    if (sources.marks.size() == 0)
        sources.marks = BitSet(query_.system().size());
    for (const model::Arc arc : sources.arcs)
        sources.marks.insert(arc.world);
    sources.areMarked = true;
    return sources.marks.contains(here);
}

std::optional<std::span<const WorldId>> Evaluator::listReached(NodeId id, std::size_t limit)
{
    Reachability::Search& reached = states_[indexOf(id)].search;
    if (!reachability_.listFrom(reached, query_[id].direction, valueOf(query_[id].slot), limit, budget()))
        return std::nullopt;
    return reached.found;
}

bool Evaluator::compute(NodeId id, WorldId here)
{
    const Node& node = query_[id];
    switch (node.kind) {
    case Kind::And:
        budget().spend(node.operands.size() / 2);
        for (const Ref operand : node.operands)
            if (!test(operand, here))
                return false;
        return true;
    case Kind::Jump:
        return test(node.body, valueOf(node.slot));
    case Kind::Bind:
        if (node.isPerComponent)
            if (const WorldId chosen = reachability_.representative(here, budget()); chosen != here)
                return test(Ref(id), chosen);
        values_[indexOf(node.slot)] = here;
        return test(node.body, here);
    case Kind::Step:
        return computeStep(id, here);
    case Kind::Any:
        ++searches_;
        return search(node.body, AllWorlds(*this)) != none<WorldId>;
    case Kind::Closure:
        return computeClosure(id, here);
    default:
        return reachability_.leadsTo(states_[indexOf(id)].search, node.direction, valueOf(node.slot), here, budget());
    }
}

bool Evaluator::computeStep(NodeId id, WorldId here)
{
    const Node& node = query_[id];
    const Arcs arcs = node.relation.targets[here];
    ++searches_;
    if (arcs.size() > mostPlainTargets)
        return search(node.body, HubTargets(*this, pairKey(id, here), arcs)) != none<WorldId>;
    budget().spend(1 + arcs.size());
    for (const model::Arc arc : arcs)
        if (test(node.body, arc.world))
            return true;
    return false;
}

/// One search answers for all worlds.
bool Evaluator::computeClosure(NodeId id, WorldId here)
{
    const Node& node = query_[id];
    State& state = states_[indexOf(id)];
    state.isTrue = reachability_.closure(testEverywhere(node.body), reversed(node.direction), budget());
    state.isKnown = BitSet(state.isTrue.size(), true);
    return state.isTrue.contains(here);
}

bool Evaluator::recall(NodeId id, WorldId here)
{
    if (choices_[id].memo == Memo::ByValues)
        return recallByValues(id, here);
    State& state = states_[indexOf(id)];
    const bool isGlobal = query_[id].isGlobal;
    if (state.isKnown.size() == 0) {
        state.isTrue = BitSet(isGlobal ? 1 : query_.system().size());
        state.isKnown = state.isTrue;
    }
    if (isGlobal)
        here = {};
    if (state.isKnown.contains(here))
        return state.isTrue.contains(here);
    const bool truth = compute(id, here);
    state.isKnown.insert(here);
    if (truth)
        state.isTrue.insert(here);
    return truth;
}

std::span<const WorldId> Evaluator::questionTo(const Node& node, WorldId here)
{
    question_.assign(1, node.isGlobal ? WorldId{} : here);
    for (const Slot slot : node.free)
        question_.push_back(valueOf(slot));
    return question_;
}

bool Evaluator::recallByValues(NodeId id, WorldId here)
{
    State& state = states_[indexOf(id)];
    const Slot owner = choices_[id].owner;
    const WorldId ownerValue = owner == none<Slot> ? none<WorldId> : valueOf(owner);
    if (state.table) {
        const std::size_t mostAnswers = leastTableSize + mostAnswersPerWorld * query_.system().size();
        if (ownerValue != state.ownerValue || state.table->answers.size() > mostAnswers)
            state.table.reset();
        else if (const auto known = state.table->questions.find(questionTo(query_[id], here));
                 known != none<std::uint32_t>)
            return state.table->answers[known];
    }
    const std::uint64_t before = budget().spent();
    const bool truth = compute(id, here);
    if (budget().spent() - before >= leastRememberedWork) {
        if (!state.table)
            state.table = std::make_unique<Table>();
        Table& table = *state.table;
        state.ownerValue = ownerValue;
        table.answers.resize(table.questions.size() + 1);
        table.answers[table.questions.intern(questionTo(query_[id], here)).id] = truth;
    }
    return truth;
}

} // namespace espalier::finite::query
