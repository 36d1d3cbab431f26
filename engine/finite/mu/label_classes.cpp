#include "finite/mu/label_classes.h"

namespace espalier::finite::mu {
namespace {

using model::LabelId;

struct Class {
    std::uint32_t size;
    std::uint32_t inSet = 0; ///< How many of its labels the set in hand has; 0 between sets.
    std::uint32_t heir = 0;  ///< The class to which those go.
};

Vector<LabelId> membersOf(const BitSet& set, std::size_t labelCount, Budget& budget)
{
    Vector<LabelId> members;
    set.forEach<LabelId>([&](LabelId label) {
        if (indexOf(label) < labelCount)
            members.push_back(label);
    });
    budget.spend(1 + (set.words().size() + members.size()) / 4);
    return members;
}

} // namespace

LabelClasses classifyLabels(std::size_t labelCount, std::span<const BitSet* const> sets, Budget& budget)
{
    IdVector<LabelId, std::uint32_t> classOf(labelCount);
    Vector<Class> classes{{nextIndex(labelCount)}};
    for (const BitSet* set : sets) {
        const Vector<LabelId> members = membersOf(*set, labelCount, budget);
        for (const LabelId label : members)
            ++classes[classOf[label]].inSet;
        for (const LabelId label : members) {
            const std::uint32_t old = classOf[label];
            const std::uint32_t leaving = std::exchange(classes[old].inSet, 0);
            if (leaving == classes[old].size) {
                classes[old].heir = old;
            } else if (leaving > 0) {
                classes[old].size -= leaving;
                classes[old].heir = nextIndex(classes.size());
                classes.push_back({leaving});
            }
            classOf[label] = classes[old].heir;
        }
    }

    LabelClasses result{nextIndex(classes.size()), std::move(classOf), {}};
    Vector<std::size_t> lastSet(classes.size(), sets.size());
    for (std::size_t set = 0; set < sets.size(); ++set) {
        Vector<std::uint32_t>& inSet = result.inSet.emplace_back();
        for (const LabelId label : membersOf(*sets[set], labelCount, budget))
            if (std::exchange(lastSet[result.classOf[label]], set) != set)
                inSet.push_back(result.classOf[label]);
    }
    return result;
}

} // namespace espalier::finite::mu
