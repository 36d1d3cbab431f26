#include "scheme/saturation/strategy.h"

namespace espalier::scheme::saturation {
namespace {

using namespace model;

/// Calls `visit` with the sort of each function with keys that the closure `term` holds.
template <class Visit>
void forEachCaptured(const Scheme& scheme, const Liveness& liveness, const Layout& layout, const Term& term,
                     const Visit& visit)
{
    if (term.kind == HeadKind::Parameter)
        visit(term.headSort);
    for (const TermId argument : scheme.argumentsOf(term))
        if (liveness.isLive(argument) && layout[scheme.terms[argument].sort].hasKeys)
            visit(scheme.terms[argument].sort);
}

/// A closure's name holds a rule and keys, and nothing else.
bool canBeNamed(const Layout& layout, const Term& term)
{
    SortId arrow = term.headSort;
    for (std::uint32_t given = 0; given < term.arguments.size; ++given, arrow = layout[arrow].result)
        if (!layout[arrow].takesKey)
            return false;
    return term.kind != HeadKind::Terminal;
}

} // namespace

KeptSorts sortsToKeep(const Scheme& scheme, const Liveness& liveness, const Layout& layout, Strategy strategy,
                      Budget& budget)
{
    KeptSorts isKept(scheme.sorts.size());

    // The tuples of a symbolic continuation, like a table's, hold tables.
    Vector<SortId> tabulated;
    const BitSet continuations = continuationsIn(scheme, layout, budget);
    for (const SortId arrow : scheme.sorts.ids())
        if (arrow != treeSort && !layout[arrow].takesKey && scheme.sorts[arrow].argument != treeSort)
            tabulated.push_back(scheme.sorts[arrow].argument);

    Vector<const Term*> closures;
    Vector<bool> captures(scheme.sorts.size());
    for (const TermId id : scheme.terms.ids()) {
        const Term& term = scheme.terms[id];
        const bool isPassedOn = term.kind == HeadKind::Parameter && term.arguments.size == 0;
        if (isPassedOn || continuations.contains(id) || !layout[term.sort].hasKeys || layout[term.sort].isEndless ||
            !liveness.isLive(id))
            continue;
        budget.spend();
        closures.push_back(&term);
        isKept[indexOf(term.sort)] = true;
        forEachCaptured(scheme, liveness, layout, term, [&](SortId) { captures[indexOf(term.sort)] = true; });
    }

    for (const Term* term : closures) {
        bool isShallow = true;
        forEachCaptured(scheme, liveness, layout, *term,
                        [&](SortId sort) { isShallow = isShallow && !captures[indexOf(sort)]; });
        if (!canBeNamed(layout, *term) || (strategy == Strategy::KeepShallow && !isShallow))
            tabulated.push_back(term->sort);
    }

    // A table takes only tables, and gives a table when it is applied in part.
    Vector<bool> isSeen(scheme.sorts.size());
    while (!tabulated.empty()) {
        const SortId sort = tabulated.back();
        tabulated.pop_back();
        if (!layout[sort].hasKeys || isSeen[indexOf(sort)])
            continue;
        isSeen[indexOf(sort)] = true;
        isKept[indexOf(sort)] = false;
        tabulated.insert(tabulated.end(), {scheme.sorts[sort].argument, scheme.sorts[sort].result});
    }
    return isKept;
}

bool nestsTables(const Scheme& scheme, const Layout& layout, const KeptSorts& isKept, Budget& budget)
{
    const BitSet continuations = continuationsIn(scheme, layout, budget);
    for (const TermId id : scheme.terms.ids()) {
        const Term& term = scheme.terms[id];
        if (isKept[indexOf(term.sort)] || layout[term.sort].isEndless || term.kind == HeadKind::Parameter ||
            continuations.contains(id))
            continue;
        for (SortId arrow = term.sort; layout[arrow].hasKeys; arrow = layout[arrow].result) {
            budget.spend();
            if (layout[arrow].takesKey && layout[scheme.sorts[arrow].argument].hasKeys)
                return true;
        }
    }
    return false;
}

} // namespace espalier::scheme::saturation
