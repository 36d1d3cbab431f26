#include "scheme/explain/typed_moves.h"

#include "core/sort_unique.h"

namespace espalier::scheme {

using namespace evidence;
using namespace model;

Vector<TypedMove> movesOf(const SchemeFile& file, const Typing& typing, ProofId proof, Budget& budget)
{
    const TypeTable& types = typing.types;
    Vector<TypedMove> offered;
    TypeId type = typing.proofs[proof].headType;
    std::uint32_t next = 0;
    for (std::uint32_t child = 0; types[type].isArrow(); ++child, type = types[type].result)
        for (const TypeId member : types[types[type].argument])
            if (const std::uint32_t argument = next++; !typing.spareMembers.contains({proof, argument}))
                offered.push_back({{child, types[member].state}, argument});

    // Of members that make the same move, the first is taken.
    std::ranges::sort(offered, {}, [](TypedMove typed) { return std::pair(typed.move, typed.argument); });
    const auto find = [&](Move move) { return std::ranges::lower_bound(offered, move, {}, &TypedMove::move); };
    const auto isOffered = [&](Move move) {
        budget.spend();
        const auto found = find(move);
        return found != offered.end() && found->move == move;
    };
    const TerminalId terminal = file.scheme.terms[typing.proofs[proof].term].terminal();
    Vector<Move> needed;
    chooseMoves(*file.automaton, file.automaton->formula(types[type].state, terminal), typing.side, isOffered, needed);

    budget.spend(needed.size());
    sortUnique(needed);
    Vector<TypedMove> made;
    for (const Move move : needed)
        made.push_back(*find(move));
    return made;
}

} // namespace espalier::scheme
