#include "logic/mso/reach_spelling.h"

#include <algorithm>
#include <array>

namespace espalier::logic::mso {
namespace {

/// Calls can make a sentence exponentially larger, and no spelling needs more subformulas than this.
constexpr std::uint32_t mostVisits = 200;

/// A subformula under a sign, inside calls that gave these values to their parameters.
struct Occurrence {
    FormulaId formula;
    bool sign;
    std::vector<std::pair<VariableId, Term>> arguments = {};

    Occurrence at(FormulaId operand, bool keepsSign = true) const { return {operand, sign == keepsSign, arguments}; }
    Term resolve(Term term) const
    {
        for (const auto& [parameter, value] : arguments)
            if (term == Term{TermKind::Variable, indexOf(parameter)})
                return value;
        return term;
    }
};

/// A block of existential set quantifiers over a conjunction.
struct Block {
    std::vector<Term> sets;
    std::vector<Occurrence> conjuncts;
};

/// A truth table over two configurations u and v, and two sets.
using Table = std::uint64_t;
constexpr std::array<std::array<Table, 2>, 2> memberTable = {
    {{0xAAAAAAAAAAAAAAAA, 0xCCCCCCCCCCCCCCCC}, {0xF0F0F0F0F0F0F0F0, 0xFF00FF00FF00FF00}}}; // by set, then by u or v
constexpr std::array<Table, 2> edgeTable = {0xFFFF0000FFFF0000, 0xFFFFFFFF00000000};       // by the source
constexpr Table complementTable = memberTable[0][0] ^ memberTable[1][0];

/// What the conjuncts say of the first set of a block.
struct Facts {
    Term set;
    std::vector<Term> inside = {};
    std::vector<Term> outside = {};
    std::vector<Term> required = {};
    std::optional<bool> closedForwards = {};
    std::vector<Occurrence> others = {};
};

std::optional<std::size_t> positionIn(const std::vector<Term>& terms, Term term)
{
    const auto found = std::ranges::find(terms, term);
    return found == terms.end() ? std::nullopt : std::optional<std::size_t>(found - terms.begin());
}

class Matcher {
public:
    explicit Matcher(const Sentence& sentence) : sentence_(sentence) {}

    std::optional<ReachSpelling> match(FormulaId quantifier)
    {
        const bool sign = sentence_[quantifier].op == Operator::Exists;
        const std::optional<Facts> facts = factsOf({quantifier, sign});
        if (!facts)
            return {};
        std::optional<ReachSpelling> spelling = facts->others.empty() ? asCut(*facts) : asLeastSet(*facts);
        if (spelling)
            spelling->sign = sign;
        return spelling;
    }

private:
    static ReachSpelling directed(Term source, Term target, bool forwards, bool reaches)
    {
        return {forwards ? source : target, forwards ? target : source, reaches, true};
    }

    static std::optional<ReachSpelling> asCut(const Facts& facts)
    {
        if (facts.inside.size() != 1 || facts.outside.size() != 1 || !facts.closedForwards)
            return {};
        ReachSpelling spelling = directed(facts.inside[0], facts.outside[0], *facts.closedForwards, false);
        spelling.required = facts.required;
        return spelling;
    }

    /// The one other conjunct must deny that a closed set holds the source and misses part of the outer set.
    std::optional<ReachSpelling> asLeastSet(const Facts& outer)
    {
        if (outer.others.size() != 1 || !outer.outside.empty())
            return {};
        const std::optional<Facts> inner = factsOf(outer.others[0].at(outer.others[0].formula, false));
        if (!inner || inner->inside.size() != 1 || !inner->outside.empty() || inner->others.size() != 1 ||
            !inner->closedForwards || outer.closedForwards.value_or(*inner->closedForwards) != *inner->closedForwards)
            return {};
        const Occurrence& inclusion = inner->others[0];
        if (sentence_[inclusion.formula].op != Operator::Subset || inclusion.sign ||
            termOf(inclusion, 0) != outer.set || termOf(inclusion, 1) != inner->set)
            return {};

        const Term source = inner->inside[0];
        std::vector<Term> targets = outer.inside;
        std::erase(targets, source);
        if (targets.size() != 1 || source.kind == TermKind::Constant || targets[0].kind == TermKind::Constant)
            return {};
        return directed(source, targets[0], *inner->closedForwards, true);
    }

    /// Nothing unless it quantifies one set, or a set and its complement.
    std::optional<Facts> factsOf(const Occurrence& quantified)
    {
        Block block;
        flatten(quantified, block);
        if (fuel_ == 0 || block.sets.empty() || block.sets.size() > 2)
            return {};
        Facts facts{block.sets[0]};
        bool hasComplement = false;
        for (const Occurrence& conjunct : block.conjuncts) {
            if (addMembership(conjunct, block, facts))
                continue;
            std::vector<Term> bound;
            const std::optional<Table> table = tableOf(conjunct, block, bound, true);
            const std::optional<bool> forwards = table ? directionOf(*table, block) : std::nullopt;
            if (table == complementTable)
                hasComplement = true;
            else if (forwards && !facts.closedForwards)
                facts.closedForwards = forwards;
            else
                facts.others.push_back(conjunct);
        }
        if (block.sets.size() == 2 && (!hasComplement || !facts.others.empty()))
            return {};
        return facts;
    }

    void flatten(const Occurrence& at, Block& block)
    {
        if (!burnFuel())
            return;
        const Subformula& formula = sentence_[at.formula];
        const std::span<const FormulaId> operands = sentence_.operandsOf(at.formula);
        if (formula.op == Operator::Not) {
            flatten(at.at(operands[0], false), block);
        } else if (formula.op == (at.sign ? Operator::And : Operator::Or)) {
            for (const FormulaId operand : operands)
                flatten(at.at(operand), block);
        } else if (formula.op == Operator::Implies && !at.sign) {
            flatten(at.at(operands[0], false), block);
            flatten(at.at(operands[1]), block);
        } else if (formula.op == (at.sign ? Operator::Exists : Operator::Forall) && bindsSet(formula)) {
            block.sets.push_back({TermKind::Variable, formula.detail});
            flatten(at.at(operands[0]), block);
        } else if (const std::optional<Occurrence> body = bodyOfCall(at)) {
            flatten(*body, block);
        } else {
            block.conjuncts.push_back(at);
        }
    }

    bool addMembership(const Occurrence& at, const Block& block, Facts& facts) const
    {
        const Operator op = sentence_[at.formula].op;
        if (op != Operator::In && op != Operator::NotIn)
            return false;
        const std::optional<std::size_t> set = positionIn(block.sets, termOf(at, 1));
        if (!set)
            return false;
        const Term member = termOf(at, 0);
        const bool isInside = ((op == Operator::In) == at.sign) == (*set == 0);
        (isInside ? facts.inside : facts.outside).push_back(member);
        if (at.sign && member.kind == TermKind::Constant)
            facts.required.push_back(member);
        return true;
    }

    /// Whether the table says that the first set is closed forwards, or backwards, if it says either.
    static std::optional<bool> directionOf(Table table, const Block& block)
    {
        const Table possible =
            block.sets.size() == 1 ? ~Table{0} : complementTable & (memberTable[0][1] ^ memberTable[1][1]);
        for (std::size_t source = 0; source < 2; ++source) {
            const Table from = memberTable[0][source];
            const Table to = memberTable[0][1 - source];
            if ((~table & possible) == (edgeTable[source] & from & ~to & possible))
                return true;
            if ((~table & possible) == (edgeTable[source] & ~from & to & possible))
                return false;
        }
        return {};
    }

    /// Of a formula whose quantifiers, two at the most, can be pulled out as universal ones.
    std::optional<Table> tableOf(const Occurrence& at, const Block& block, std::vector<Term>& bound, bool mayBind)
    {
        if (!burnFuel())
            return {};
        const Subformula& formula = sentence_[at.formula];
        const std::span<const FormulaId> operands = sentence_.operandsOf(at.formula);
        switch (formula.op) {
        case Operator::Not:
            return tableOf(at.at(operands[0], false), block, bound, mayBind);
        case Operator::And:
        case Operator::Or:
        case Operator::Implies:
        case Operator::Iff:
            return connectiveTable(at, block, bound, mayBind);
        case Operator::Exists:
        case Operator::Forall: {
            const Term variable{TermKind::Variable, formula.detail};
            if (!mayBind || (formula.op == Operator::Forall) != at.sign || bindsSet(formula) || bound.size() == 2 ||
                positionIn(bound, variable))
                return {};
            bound.push_back(variable);
            return tableOf(at.at(operands[0]), block, bound, true);
        }
        case Operator::Call: {
            const std::optional<Occurrence> body = bodyOfCall(at);
            return body ? tableOf(*body, block, bound, mayBind) : std::nullopt;
        }
        default:
            return atomTable(at, block, bound);
        }
    }

    std::optional<Table> connectiveTable(const Occurrence& at, const Block& block, std::vector<Term>& bound,
                                         bool mayBind)
    {
        const Operator op = sentence_[at.formula].op;
        const bool conjoins = (op == Operator::And) == at.sign;
        std::optional<Table> result;
        for (const FormulaId operand : sentence_.operandsOf(at.formula)) {
            const bool keepsSign = op != Operator::Implies || result.has_value();
            const auto table = tableOf(at.at(operand, keepsSign), block, bound, mayBind && op != Operator::Iff);
            if (!table)
                return {};
            if (!result)
                result = table;
            else if (op == Operator::Iff)
                result = at.sign ? ~(*result ^ *table) : *result ^ *table;
            else
                result = conjoins ? *result & *table : *result | *table;
        }
        return result;
    }

    std::optional<Table> atomTable(const Occurrence& at, const Block& block, const std::vector<Term>& bound) const
    {
        const Subformula& atom = sentence_[at.formula];
        const bool isEdge = atom.op == Operator::Edge && atom.detail == anyLabel;
        if (!isEdge && atom.op != Operator::In && atom.op != Operator::NotIn)
            return {};
        const std::optional<std::size_t> first = positionIn(bound, termOf(at, 0));
        const std::optional<std::size_t> second = positionIn(isEdge ? bound : block.sets, termOf(at, 1));
        if (!first || !second || (isEdge && first == second))
            return {};
        const Table table = isEdge ? edgeTable[*first] : memberTable[*second][*first];
        return (atom.op != Operator::NotIn) == at.sign ? table : ~table;
    }

    /// A call on a constant is more than its body: it is false if the constant is unreachable.
    std::optional<Occurrence> bodyOfCall(const Occurrence& at) const
    {
        if (sentence_[at.formula].op != Operator::Call)
            return {};
        const Definition& definition = sentence_.definitions[static_cast<DefinitionId>(sentence_[at.formula].detail)];
        Occurrence body{definition.body, at.sign};
        for (std::size_t i = 0; i < definition.parameters.size(); ++i) {
            if (termOf(at, i).kind == TermKind::Constant)
                return {};
            body.arguments.emplace_back(definition.parameters[i], termOf(at, i));
        }
        return body;
    }

    Term termOf(const Occurrence& at, std::size_t position) const
    {
        return at.resolve(sentence_.termsOf(at.formula)[position]);
    }
    bool bindsSet(const Subformula& quantifier) const
    {
        return sentence_.variables[static_cast<VariableId>(quantifier.detail)].isSet;
    }
    bool burnFuel()
    {
        fuel_ -= std::min(fuel_, 1U);
        return fuel_ > 0;
    }

    const Sentence& sentence_;
    std::uint32_t fuel_ = mostVisits;
};

} // namespace

std::optional<ReachSpelling> reachSpelledBy(const Sentence& sentence, FormulaId quantifier)
{
    return Matcher(sentence).match(quantifier);
}

} // namespace espalier::logic::mso
