#include "scheme/saturation/argument.h"

#include <array>

namespace espalier::scheme::saturation {
namespace {

using namespace model;

std::array<std::uint32_t, 6> nameOf(LemmaId lemma, TermId term, Fact fact)
{
    return {indexOf(lemma),      indexOf(term),       indexOf(fact.tuple),
            indexOf(fact.lemma), indexOf(fact.state), indexOf(fact.assumed)};
}

std::uint64_t keyOf(const Step& step)
{
    return pairKey(step.term, step.tuple);
}

} // namespace

Argument::Argument(Knowledge& knowledge, Budget& budget)
    : known_(knowledge), scheme_(knowledge.scheme), budget_(budget), isDerivation_(knowledge.hasFiniteRun())
{
    name_ = {word(CellKind::Call), word(startRule)};
    lemma(known_.automaton.initial, noExits, {});
    for (std::uint32_t next = 0; next < claims_.size(); ++next) {
        budget_.report(next);
        support(static_cast<ClaimId>(next));
    }
}

ClaimId Argument::findClaim(LemmaId lemma, TermId term, Fact fact) const
{
    return claimIds_.find(nameOf(lemma, term, fact));
}

Fact Argument::factOf(Exit exit) const
{
    return {.tuple = known_.summaries.tupleOf(known_.summaries.portOf(exit)), .state = known_.summaries.stateOf(exit)};
}

std::span<const UsageId> Argument::usagesOf(Fact fact) const
{
    if (fact.lemma != none<LemmaId>)
        return usagePool_[lemmas_[fact.lemma].usages];
    return usagePool_[fact.tuple != none<TupleId> ? usagesOfTuple_.at(fact.tuple) : Slice()];
}

bool Argument::passesKey(const Term& term, SortId arrow) const
{
    const SortLayout& layout = known_.layout[arrow];
    return layout.takesKey && (term.kind != HeadKind::Terminal || layout.arity <= known_.layout[term.sort].arity);
}

LemmaId Argument::lemma(StateId state, Row assumed, Slice shared)
{
    const std::size_t nameSize = name_.size();
    name_.insert(name_.end(), {word(state), word(assumed), word(shared.size)});
    const auto interned = lemmaIds_.intern(name_);
    if (!interned.isNew)
        return interned.id;
    name_.resize(nameSize);

    const auto rule = static_cast<RuleId>(name_[1]);
    Vector<UsageId> usages;
    for (SortId arrow = scheme_.rules[rule].sort; 2 + usages.size() + shared.size < nameSize;
         arrow = known_.layout[arrow].result)
        if (known_.layout[arrow].takesKey)
            usages.push_back(usages_.append({scheme_.sorts[arrow].argument, name_[2 + usages.size()]}));
    usages.insert(usages.end(), usagePool_[shared].begin(), usagePool_[shared].end());

    known_.forgetDeadKeys(name_);
    const Cell& call = known_.cells[known_.cellNames.find(name_, known_.groupOf(name_))];
    Lemma added{
        .rule = rule, .state = state, .assumed = assumed, .steps = call.lastSteps, .usages = usagePool_.add(usages)};
    // The first gain with the fact is the one whose evaluation showed it.
    for (GainId id = call.lastGain; isDerivation_ && id != none<GainId>; id = known_.gains[id].previous) {
        budget_.spend();
        const Row row = known_.summaries.row(known_.gains[id].summary, state);
        bool hasFact = assumed == noExits && row == accepted;
        known_.summaries.forEachExit(assumed, [&](Exit exit) { hasFact = known_.summaries.contains(row, exit); });
        if (hasFact) {
            added.gain = id;
            added.steps = known_.gains[id].steps;
        }
    }
    if (const auto steps = known_.steps[added.steps]; !std::ranges::is_sorted(steps, {}, keyOf))
        std::ranges::sort(steps, {}, keyOf);
    budget_.spend(2 + added.steps.size / 8);
    added.body = claim(interned.id, scheme_.rules[rule].body, {.state = state});
    return lemmas_.append(added);
}

ClaimId Argument::claim(LemmaId lemma, TermId term, Fact fact)
{
    budget_.spend();
    const auto interned = claimIds_.intern(nameOf(lemma, term, fact));
    if (interned.isNew)
        claims_.append({.lemma = lemma, .term = term, .fact = fact});
    return interned.id;
}

Slice Argument::sharedUsages(TupleId id)
{
    if (id == none<TupleId>)
        return {};
    const auto [tuple, isNewTuple] = usagesOfTuple_.try_emplace(id);
    if (isNewTuple) {
        Vector<UsageId> usages;
        const auto keys = known_.domains.keysOf(id);
        for (SortId sort = known_.domains.sortOf(id); usages.size() < keys.size(); sort = known_.layout[sort].result) {
            if (!known_.layout[sort].takesKey)
                continue;
            const SortId argument = scheme_.sorts[sort].argument;
            const auto [entry, isNew] = sharedUsage_.try_emplace(pairKey(argument, keys[usages.size()]));
            if (isNew)
                entry->second = usages_.append({argument, keys[usages.size()]});
            usages.push_back(entry->second);
        }
        tuple->second = usagePool_.add(usages);
    }
    return tuple->second;
}

void Argument::relyOn(UsageId usage, Fact fact)
{
    budget_.spend();
    const std::array name{indexOf(usage), indexOf(fact.tuple), indexOf(fact.lemma), indexOf(fact.state),
                          indexOf(fact.assumed)};
    if (!seen_.intern(name).isNew)
        return;
    usages_[usage].facts.push_back(fact);
    for (const Usage::Supplier& supplier : usages_[usage].suppliers)
        claim(supplier.lemma, supplier.term, fact);
}

void Argument::supply(UsageId usage, LemmaId lemma, TermId term)
{
    budget_.spend();
    if (!seen_.intern(std::array{indexOf(usage), indexOf(lemma), indexOf(term)}).isNew)
        return;
    usages_[usage].suppliers.push_back({lemma, term});
    for (const Fact& fact : usages_[usage].facts)
        claim(lemma, term, fact);
}

const Step* Argument::stepOf(LemmaId lemma, TermId term, TupleId tuple) const
{
    const auto steps = std::as_const(known_.steps)[lemmas_[lemma].steps];
    const auto found = std::ranges::lower_bound(steps, pairKey(term, tuple), {}, keyOf);
    return found != steps.end() && keyOf(*found) == pairKey(term, tuple) ? &*found : nullptr;
}

UsageId Argument::usageOfParameter(LemmaId lemma, std::uint32_t parameter) const
{
    SortId arrow = scheme_.rules[lemmas_[lemma].rule].sort;
    std::size_t keysBefore = 0;
    budget_.spend(parameter / 8);
    for (; parameter > 0; --parameter, arrow = known_.layout[arrow].result)
        keysBefore += known_.layout[arrow].takesKey ? 1 : 0;
    return known_.layout[arrow].takesKey ? usagePool_[lemmas_[lemma].usages][keysBefore] : none<UsageId>;
}

Value Argument::valueOf(LemmaId lemma, TermId id, TupleId tuple) const
{
    const Term& term = scheme_.terms[id];
    if (!known_.liveness.isLive(id))
        return dead;
    if (const Step* step = stepOf(lemma, id, tuple))
        return step->value;
    if (term.kind != HeadKind::Parameter || term.arguments.size > 0)
        return known_.layout[term.sort].isEndless ? nothing : none<Value>;
    const UsageId usage = usageOfParameter(lemma, term.head);
    if (usage != none<UsageId>)
        return usages_[usage].key;
    return known_.summaries.hole(Summaries::treePort(scheme_.rules[lemmas_[lemma].rule].arity() - 1 - term.head));
}

/// `none` for an exit into an argument that the term does not have yet.
TermId Argument::argumentAt(const Term& term, Exit exit) const
{
    const std::uint32_t index =
        known_.layout[term.headSort].arity - 1 - known_.summaries.positionOf(known_.summaries.portOf(exit));
    return index < term.arguments.size ? scheme_.argumentsOf(term)[index] : none<TermId>;
}

bool Argument::isGood(LemmaId lemma, Value summary, StateId state) const
{
    if (summary == none<Value>)
        return false;
    const Row row = known_.summaries.row(summary, state);
    if (!isDerivation_)
        return row != accepted;
    bool good = row == accepted;
    known_.summaries.forEachExit(lemmas_[lemma].assumed,
                                 [&](Exit exit) { good = good || known_.summaries.contains(row, exit); });
    return good;
}

/// An invariant must cover every exit of the head. A derivation takes one at most.
Row Argument::chooseAssumptions(const Claim& claim, const Term& term) const
{
    if (claim.fact.lemma != none<LemmaId> || (isDerivation_ && claim.fact.assumed != noExits))
        return claim.fact.assumed;
    const Step* applied = stepOf(claim.lemma, claim.term, claim.fact.tuple);
    const Step* tabulated = applied ? nullptr : stepOf(claim.lemma, claim.term, none<TupleId>);
    if (!applied && !tabulated)
        return claim.fact.assumed;
    const Value summary = applied ? applied->head : known_.entry(tabulated->head, claim.fact.tuple);
    const Row row = known_.summaries.row(summary, claim.fact.state);
    if (!isDerivation_)
        return row;
    Row chosen = noExits;
    known_.summaries.forEachExit(row, [&](Exit exit) {
        const TermId argument = argumentAt(term, exit);
        const Fact fact = factOf(exit);
        // Exits into trees ascend from the last argument to the first, so the leftmost good one wins.
        if (argument != none<TermId> && isGood(claim.lemma, valueOf(claim.lemma, argument, fact.tuple), fact.state))
            chosen = Summaries::only(exit);
    });
    return chosen;
}

/// The keys among the term's arguments, then those that the fact applies it to.
void Argument::extendNameWithKeys(const Claim& claim, const Term& term)
{
    SortId arrow = term.headSort;
    for (const TermId argument : scheme_.argumentsOf(term)) {
        if (known_.layout[arrow].takesKey)
            name_.push_back(valueOf(claim.lemma, argument));
        arrow = known_.layout[arrow].result;
    }
    if (claim.fact.tuple != none<TupleId>)
        for (const Value key : known_.domains.keysOf(claim.fact.tuple))
            name_.push_back(key);
}

void Argument::supportCall(Claim& claim, const Term& term, CellId closure)
{
    name_ = {word(CellKind::Call), word(term.head)};
    if (closure != none<CellId>) {
        name_.pop_back();
        name_.insert(name_.end(), known_.cellNames[closure].begin() + 2, known_.cellNames[closure].end());
    }
    const auto captured = static_cast<std::uint32_t>(name_.size() - 2);
    claim.head.lemma = claim.fact.lemma;
    if (claim.head.lemma == none<LemmaId>) {
        extendNameWithKeys(claim, term);
        claim.head.lemma = lemma(claim.head.state, claim.head.assumed, sharedUsages(claim.fact.tuple));
    }
    const Slice all = lemmas_[claim.head.lemma].usages;
    claim.usages = {all.begin + captured, all.size - captured};
}

void Argument::supportLookUp(Claim& claim, const Term& term)
{
    if (!known_.layout[term.headSort].hasKeys)
        return;
    name_.assign(1, word(term.headSort));
    extendNameWithKeys(claim, term);
    claim.head.tuple = known_.domains.find(name_);
    claim.usages = sharedUsages(claim.head.tuple);
}

/// Justifies a terminal's fact by moves into the children whose values were known.
void Argument::supportTerminal(Claim& claim, const Term& term)
{
    if (!known_.layout[term.headSort].hasKeys)
        return;
    claim.usages = sharedUsages(claim.fact.tuple);
    name_.clear();
    extendNameWithKeys(claim, term);
    Vector<Value> children;
    Vector<UsageId> usages;
    const Value* key = name_.data();
    const UsageId* usage = usagePool_[claim.usages].data();
    for (SortId arrow = term.headSort; arrow != treeSort; arrow = known_.layout[arrow].result) {
        children.push_back(known_.layout[arrow].takesKey ? *key++ : symbolic);
        usages.push_back(passesKey(term, arrow) ? *usage++ : none<UsageId>);
    }

    const auto exitOf = [&](Move move) {
        const Port port = Summaries::treePort(static_cast<std::uint32_t>(children.size()) - 1 - move.child);
        return known_.summaries.exit(port, move.state);
    };
    const auto isGoodMove = [&](Move move) {
        budget_.spend();
        return known_.summaries.contains(claim.head.assumed, exitOf(move)) ||
               isGood(claim.lemma, children[move.child], move.state);
    };
    Vector<Move> moves;
    chooseMoves(known_.automaton, known_.automaton.formula(claim.fact.state, term.terminal()),
                isDerivation_ ? known_.setting->side : opposite(known_.setting->side), isGoodMove, moves);

    Vector<Exit> exits;
    known_.summaries.forEachExit(claim.head.assumed, [&](Exit exit) { exits.push_back(exit); });
    for (const Move move : moves) {
        if (usages[move.child] == none<UsageId>)
            exits.push_back(exitOf(move));
        else
            relyOn(usages[move.child], {.state = move.state});
    }
    claim.head.assumed = known_.summaries.rowOf(exits);
}

void Argument::support(ClaimId id)
{
    Claim current = claims_[id];
    const Term& term = scheme_.terms[current.term];
    budget_.spend(1 + term.arguments.size / 4);
    current.head = {.state = current.fact.state, .assumed = chooseAssumptions(current, term)};

    if (term.kind == HeadKind::Nonterminal) {
        supportCall(current, term, none<CellId>);
    } else if (term.kind == HeadKind::Terminal) {
        supportTerminal(current, term);
    } else if (const UsageId usage = usageOfParameter(current.lemma, term.head); usage != none<UsageId>) {
        if (const CellId closure = closureOf(usages_[usage].key); closure != none<CellId>)
            supportCall(current, term, closure);
        else
            supportLookUp(current, term);
        relyOn(usage, current.head);
    } else {
        // The lemma's own assumptions cover a symbolic parameter.
        supportLookUp(current, term);
    }
    claims_[id] = current;

    known_.summaries.forEachExit(current.head.assumed, [&](Exit exit) {
        sharedUsages(factOf(exit).tuple);
        if (const TermId argument = argumentAt(term, exit); argument != none<TermId>)
            claim(current.lemma, argument, factOf(exit));
    });
    SortId arrow = term.headSort;
    std::size_t key = 0;
    for (const TermId argument : scheme_.argumentsOf(term)) {
        if (passesKey(term, arrow))
            supply(usagePool_[current.usages][key++], current.lemma, argument);
        arrow = known_.layout[arrow].result;
    }
}

} // namespace espalier::scheme::saturation
