#include "support/naive_mso.h"

#include <algorithm>
#include <stdexcept>

namespace espalier::support {
namespace {

using namespace logic::mso;
using model::WorldId;

struct Enumeration {
    const model::TransitionSystem& system;
    const Sentence& sentence;
    std::vector<std::uint32_t> given;
    IdVector<VariableId, std::uint32_t> values{sentence.variables.size()};
    std::vector<std::vector<bool>> reached{system.size()}; ///< From each world, once it is asked.

    bool holds(FormulaId id)
    {
        const std::span<const FormulaId> operands = sentence.operandsOf(id);
        const auto isTrue = [&](FormulaId operand) { return holds(operand); };
        switch (sentence[id].op) {
        case Operator::True:
        case Operator::Finite:
            return true;
        case Operator::False:
            return false;
        case Operator::Not:
            return !holds(operands[0]);
        case Operator::And:
            return std::ranges::all_of(operands, isTrue);
        case Operator::Or:
            return std::ranges::any_of(operands, isTrue);
        case Operator::Implies:
            return !holds(operands[0]) || holds(operands[1]);
        case Operator::Iff:
            return holds(operands[0]) == holds(operands[1]);
        case Operator::Exists:
            return canMake(id, true);
        case Operator::Forall:
            return !canMake(id, false);
        case Operator::Call: {
            const Definition& definition = sentence.definitions[static_cast<DefinitionId>(sentence[id].detail)];
            for (std::size_t i = 0; i < definition.parameters.size(); ++i)
                values[definition.parameters[i]] = valueOf(sentence.termsOf(id)[i]);
            return holds(definition.body);
        }
        default:
            return atomHolds(sentence[id], valueOf(sentence.termsOf(id).front()), valueOf(sentence.termsOf(id).back()));
        }
    }

    bool canMake(FormulaId quantifier, bool truth)
    {
        const auto variable = static_cast<VariableId>(sentence[quantifier].detail);
        std::size_t begin = 0;
        std::size_t end = sentence.variables[variable].isSet ? std::size_t{1} << system.size() : system.size();
        if (!given.empty()) {
            begin = given.front();
            end = begin + 1;
            given.erase(given.begin());
        }
        for (const std::uint32_t value : IdRange<std::uint32_t>(begin, end)) {
            values[variable] = value;
            if (holds(sentence.operandsOf(quantifier)[0]) == truth)
                return true;
        }
        return false;
    }

    std::uint32_t valueOf(Term term) const
    {
        return term.kind == TermKind::Initial ? indexOf(*system.initial) : values[static_cast<VariableId>(term.index)];
    }

    bool hasEdge(std::uint32_t from, std::uint32_t label, std::uint32_t to) const
    {
        return std::ranges::any_of(system.successors[static_cast<WorldId>(from)], [&](model::Arc arc) {
            return indexOf(arc.world) == to && (label == anyLabel || label == indexOf(arc.label));
        });
    }

    bool reaches(std::uint32_t from, std::uint32_t to)
    {
        if (reached[from].empty()) {
            reached[from].resize(system.size());
            visit(static_cast<WorldId>(from), reached[from]);
        }
        return reached[from][to];
    }

    void visit(WorldId world, std::vector<bool>& seen) const
    {
        seen[indexOf(world)] = true;
        for (const model::Arc arc : system.successors[world])
            if (!seen[indexOf(arc.world)])
                visit(arc.world, seen);
    }

    static bool has(std::uint32_t set, std::uint32_t world) { return (set >> world & 1) != 0; }

    bool atomHolds(const Subformula& atom, std::uint32_t first, std::uint32_t second)
    {
        switch (atom.op) {
        case Operator::Equal:
            return first == second;
        case Operator::NotEqual:
            return first != second;
        case Operator::In:
            return has(second, first);
        case Operator::NotIn:
            return !has(second, first);
        case Operator::Subset:
            return (first & ~second) == 0;
        case Operator::Edge:
            return hasEdge(first, atom.detail, second);
        case Operator::Reach:
            return reaches(first, second);
        case Operator::Proposition:
            return std::ranges::count(system.worldsWhere[atom.detail], static_cast<WorldId>(first)) > 0;
        case Operator::Nominal:
            return indexOf(system.worldOf[atom.detail]) == first;
        default:
            throw std::logic_error("an atom of pushdown graphs");
        }
    }
};

} // namespace

bool naiveMso(const model::TransitionSystem& system, const Sentence& sentence, std::vector<std::uint32_t> given)
{
    return Enumeration{system, sentence, std::move(given)}.holds(sentence.root);
}

} // namespace espalier::support
