#include "finite/mso/translation.h"

#include "finite/labelling.h"

#include <map>
#include <stdexcept>

namespace espalier::finite::mso {
namespace {

using namespace logic::mso;
using model::WorldId;
using query::Ref;

/// Which quantifiers on worlds can join the outermost block of set quantifiers, which one call of the solver decides.
enum class Block : std::uint8_t { NotYet, Exists, Forall, Left };

struct Context {
    std::uint32_t worlds = 0; ///< The quantifiers round this place, as is the next.
    std::uint32_t sets = 0;
    Block block = Block::NotYet;
    bool isOuter = true;
    bool isNegated = false; ///< Only while `isOuter`.

    Context negated() const
    {
        Context result = *this;
        result.isNegated = isOuter && !isNegated;
        if (block == Block::Exists || block == Block::Forall)
            result.block = block == Block::Exists ? Block::Forall : Block::Exists;
        return result;
    }
    Context inner() const { return {worlds, sets, block, false, false}; }
    Context left() const { return {worlds, sets, block == Block::NotYet ? block : Block::Left, false, false}; }
};

class Translator {
public:
    Translator(const Sentence& sentence, Translation& result, Budget& budget);

    PartRef translate(FormulaId id, Context context);

private:
    PartRef translateConnective(FormulaId id, Context context);
    PartRef translateCall(FormulaId id, Context context);
    PartRef translateQuantifier(FormulaId id, Context context);
    PartRef translateAtom(const Subformula& atom, std::vector<Binding> terms, Context context);
    Ref queryOf(const Subformula& atom, Slot first, Slot second);
    Ref propositionOf(std::uint32_t index);
    std::vector<Binding> termsOf(FormulaId id) const;

    const Sentence& sentence_;
    Translation& result_;
    Skeleton& skeleton_;
    query::Query& query_;
    Budget& budget_;
    IdVector<VariableId, Binding> bindings_;
    /// The subformulas that have a quantifier in them, or under their leading ones if they start with some.
    BitSet hasInnerQuantifier_;
    std::map<std::vector<std::uint32_t>, PartRef> calls_;
    std::map<std::uint32_t, Ref> propositions_;
};

Translator::Translator(const Sentence& sentence, Translation& result, Budget& budget)
    : sentence_(sentence), result_(result), skeleton_(*result.skeleton), query_(skeleton_.query), budget_(budget),
      bindings_(sentence.variables.size()), hasInnerQuantifier_(sentence.subformulas.size())
{
    for (const FormulaId id : sentence.subformulas.ids()) {
        const auto counts = [&](FormulaId inner) {
            const Operator op = sentence[inner].op;
            return hasInnerQuantifier_.contains(inner) ||
                   ((op == Operator::Exists || op == Operator::Forall) && op != sentence[id].op);
        };
        if (sentence[id].op == Operator::Call
                ? counts(sentence.definitions[static_cast<DefinitionId>(sentence[id].detail)].body)
                : std::ranges::any_of(sentence.operandsOf(id), counts))
            hasInnerQuantifier_.insert(id);
    }
}

PartRef Translator::translate(FormulaId id, Context context)
{
    budget_.spend();
    switch (sentence_[id].op) {
    case Operator::True:
    case Operator::Finite:
        return truth;
    case Operator::False:
        return ~truth;
    case Operator::Not:
        return ~translate(sentence_.operandsOf(id)[0], context.negated());
    case Operator::And:
    case Operator::Or:
    case Operator::Implies:
    case Operator::Iff:
        return translateConnective(id, context.inner());
    case Operator::Call:
        return translateCall(id, context);
    case Operator::Exists:
    case Operator::Forall:
        return translateQuantifier(id, context);
    default:
        return translateAtom(sentence_[id], termsOf(id), context);
    }
}

PartRef Translator::translateConnective(FormulaId id, Context context)
{
    const Operator op = sentence_[id].op;
    std::vector<PartRef> parts;
    for (const FormulaId operand : sentence_.operandsOf(id)) {
        if (op == Operator::Implies && parts.empty())
            parts.push_back(~translate(operand, context.negated()));
        else
            parts.push_back(translate(operand, op == Operator::Iff ? context.left() : context));
    }
    if (op == Operator::Iff)
        return skeleton_.iff(parts[0], parts[1], budget_);
    return op == Operator::And ? skeleton_.all(parts, budget_) : skeleton_.some(std::move(parts), budget_);
}

std::vector<Binding> Translator::termsOf(FormulaId id) const
{
    const auto initial = static_cast<Slot>(query_.system().worldOf.size());
    std::vector<Binding> terms;
    for (const Term term : sentence_.termsOf(id))
        terms.push_back(term.kind == TermKind::Variable ? bindings_[static_cast<VariableId>(term.index)]
                                                        : Binding{initial});
    return terms;
}

PartRef Translator::translateCall(FormulaId id, Context context)
{
    const Definition& definition = sentence_.definitions[static_cast<DefinitionId>(sentence_[id].detail)];
    std::vector<std::uint32_t> key{sentence_[id].detail, context.worlds, context.sets,
                                   static_cast<std::uint32_t>(context.block)};
    const std::vector<Binding> arguments = termsOf(id);
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        bindings_[definition.parameters[i]] = arguments[i];
        key.insert(key.end(), {indexOf(arguments[i].slot), indexOf(arguments[i].set)});
    }
    if (const auto known = calls_.find(key); known != calls_.end())
        return known->second;
    const PartRef body = translate(definition.body, context);
    return calls_[std::move(key)] = body;
}

PartRef Translator::translateQuantifier(FormulaId id, Context context)
{
    const bool isForall = sentence_[id].op == Operator::Forall;
    const auto variable = static_cast<VariableId>(sentence_[id].detail);
    const bool isSet = sentence_.variables[variable].isSet;
    const Block own = isForall ? Block::Forall : Block::Exists;
    // Expanding k quantifiers round another would multiply its size by the k-th power of the model's.
    const bool isChosen = !isSet && context.block == own && hasInnerQuantifier_.contains(id);
    if (context.block == Block::NotYet)
        context.block = isSet ? own : Block::NotYet;
    else if (context.block != own)
        context.block = Block::Left;

    Binding binding;
    if (isSet || isChosen)
        binding.set = static_cast<SetSlot>(context.sets++);
    else
        binding.slot = query_.slotAt(context.worlds++);
    bindings_[variable] = binding;
    const PartRef wanted = translate(sentence_.operandsOf(id)[0], context).negatedIf(isForall);
    const PartRef body = isChosen ? skeleton_.all({skeleton_.singleton(binding.set), wanted}, budget_) : wanted;
    const PartRef exists = isSet || isChosen ? skeleton_.someSet(binding.set, body, budget_)
                                             : skeleton_.someWorld(binding.slot, body, budget_);
    if (context.isOuter)
        result_.outerQuantifiers.push_back(
            {sentence_.variables[variable], binding, isForall == context.isNegated, wanted, exists});
    return exists.negatedIf(isForall);
}

PartRef Translator::translateAtom(const Subformula& atom, std::vector<Binding> terms, Context context)
{
    const Slot fresh = query_.slotAt(context.worlds++);
    if (atom.op == Operator::Subset) {
        const PartRef stray =
            skeleton_.all({skeleton_.member(fresh, terms[0].set), ~skeleton_.member(fresh, terms[1].set)}, budget_);
        return ~skeleton_.someWorld(fresh, stray, budget_);
    }
    if (atom.op == Operator::NotEqual || atom.op == Operator::NotIn)
        return ~translateAtom({atom.op == Operator::NotIn ? Operator::In : Operator::Equal}, std::move(terms), context);
    for (Binding& term : std::span(terms).first(atom.op == Operator::In ? 1 : terms.size()))
        if (term.slot == none<Slot>) {
            const PartRef isChosen = skeleton_.member(fresh, std::exchange(term, {fresh}).set);
            return skeleton_.someWorld(fresh, skeleton_.all({isChosen, translateAtom(atom, terms, context)}, budget_),
                                       budget_);
        }
    if (atom.op == Operator::In)
        return skeleton_.member(terms[0].slot, terms[1].set);
    return skeleton_.test(queryOf(atom, terms.front().slot, terms.back().slot));
}

/// The atom is read at the world of its inner variable, which changes faster, and which its binder then turns into
/// here.
Ref Translator::queryOf(const Subformula& atom, Slot first, Slot second)
{
    const Slot outer = std::min(first, second);
    const auto atInner = [&](Ref ref) { return query_.jump(std::max(first, second), ref, budget_); };
    switch (atom.op) {
    case Operator::Equal:
        return atInner(query_.is(outer));
    case Operator::Edge: {
        if (atom.detail == absentLabel)
            return query::never;
        const query::Relation relation = query_.relation(
            atom.detail == anyLabel ? query::anyLabel : static_cast<model::LabelId>(atom.detail), budget_);
        return atInner(query_.link(outer == second ? relation : relation.inverse(), outer));
    }
    case Operator::Reach:
        return atInner(query_.reached(outer == first ? Along::Successors : Along::Predecessors, outer));
    case Operator::Proposition:
        return atInner(propositionOf(atom.detail));
    case Operator::Nominal:
        return atInner(query_.is(static_cast<Slot>(atom.detail)));
    default:
        throw std::logic_error("an atom of pushdown graphs");
    }
}

Ref Translator::propositionOf(std::uint32_t index)
{
    const auto [known, isNew] = propositions_.try_emplace(index);
    if (isNew)
        known->second = query_.in(worldsOfProposition(query_.system(), index, budget_));
    return known->second;
}

} // namespace

Translation translate(const model::TransitionSystem& system, const Sentence& sentence, Budget& budget)
{
    Vector<WorldId> fixed = system.worldOf;
    if (system.initial)
        fixed.push_back(*system.initial);
    Translation result{std::make_unique<Skeleton>(system, fixed), truth, {}};
    result.root = Translator(sentence, result, budget).translate(sentence.root, {});
    std::ranges::reverse(result.outerQuantifiers);
    return result;
}

} // namespace espalier::finite::mso
