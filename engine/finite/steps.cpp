#include "finite/steps.h"

#include "model/grouping.h"

#include <array>
#include <numeric>

namespace espalier::finite {
namespace {

using model::Arc;
using model::WorldId;

constexpr std::size_t sweepsBeforeIndex = 8;
// Ends are few, and labels are rare, up to one in so many of all worlds and of all transitions.
constexpr std::size_t worldsPerFewEnd = 32;
constexpr std::size_t arcsPerRareArc = 4;

/// One word of the answer, for the worlds of these `starts`.
template <class IsWanted>
std::uint64_t sweepWord(std::span<const std::uint32_t> starts, const Arc* arcs, const IsWanted& isWanted)
{
    constexpr std::size_t mostCounted = 12 * BitSet::wordBits;
    std::uint64_t word = 0;
    if (starts.back() - starts.front() >= mostCounted) {
        for (std::size_t bit = 0; bit + 1 < starts.size(); ++bit)
            word |= std::uint64_t{std::any_of(arcs + starts[bit], arcs + starts[bit + 1], isWanted)} << bit;
        return word;
    }
    // With few arcs a world, a running count is faster than loops whose ends the processor cannot foresee.
    std::array<std::uint16_t, mostCounted> before;
    std::uint16_t count = before[0] = 0;
    for (std::size_t at = starts.front(); at < starts.back(); ++at)
        before[at - starts.front() + 1] = count += isWanted(arcs[at]);
    for (std::size_t bit = 0; bit + 1 < starts.size(); ++bit)
        word |= std::uint64_t{before[starts[bit] - starts.front()] != before[starts[bit + 1] - starts.front()]} << bit;
    return word;
}

BitSet sweep(const model::Adjacency& adjacency, const BitSet& ends, const BitSet& labels, Budget& budget)
{
    BitSet found(ends.size());
    const auto isWanted = [&](Arc arc) {
        return (int{labels.contains(arc.label)} & int{ends.contains(arc.world)}) != 0;
    };
    const auto sweepWords = [&](std::size_t /*index*/, model::Stretch words, Budget& own) {
        for (std::size_t word = words.begin; word < words.end; ++word) {
            const std::size_t first = word * BitSet::wordBits;
            const auto starts =
                std::span(adjacency.starts).subspan(first, std::min(BitSet::wordBits, ends.size() - first) + 1);
            own.spend(starts.size() / 4 + (starts.back() - starts.front()) / 4 + 1);
            found.words()[word] = sweepWord(starts, adjacency.arcs.data(), isWanted);
        }
    };
    model::forEachStretch(found.words().size(), model::stretchesFor(adjacency.arcs.size() / 4), budget, sweepWords);
    return found;
}

BitSet lookBack(const model::Adjacency& opposite, const BitSet& ends, const BitSet& labels, Budget& budget)
{
    BitSet found(ends.size());
    ends.forEach<WorldId>([&](WorldId end) {
        budget.spend(opposite[end].size());
        for (const Arc arc : opposite[end])
            if (labels.contains(arc.label))
                found.insert(arc.world);
    });
    return found;
}

} // namespace

BitSet Steps::into(const BitSet& ends, const BitSet& labels, Along along, Budget& budget)
{
    budget.spend(1 + (ends.words().size() + labels.words().size()) / 4);
    if (sweeps_ >= sweepsBeforeIndex) {
        if (ends.count() <= ends.size() / worldsPerFewEnd)
            return lookBack(arcsOf(system_, reversed(along), budget), ends, labels, budget);
        if (areRare(labels, budget))
            return byLabel(ends, labels, along, budget);
    }
    ++sweeps_;
    return sweep(arcsOf(system_, along, budget), ends, labels, budget);
}

BitSet Steps::with(const BitSet& labels, Along along, Budget& budget)
{
    return into(BitSet(system_.size(), true), labels, along, budget);
}

bool Steps::areRare(const BitSet& labels, Budget& budget)
{
    const Vector<Arc>& all = system_.successors.arcs;
    if (labelStarts_.empty()) {
        budget.spend(all.size() / 8);
        // A set of labels has one more member, for a step without a label.
        labelStarts_.resize(system_.labels.size() + 2);
        for (const Arc arc : all)
            ++labelStarts_[indexOf(arc.label) + 1];
        std::partial_sum(labelStarts_.begin(), labelStarts_.end(), labelStarts_.begin());
    }
    std::size_t work = 0;
    labels.forEach([&](std::uint32_t label) { work += labelStarts_[label + 1] - labelStarts_[label]; });
    budget.spend(labels.count() / 8);
    return work <= all.size() / arcsPerRareArc;
}

void Steps::indexByLabel(Budget& budget)
{
    Vector<Pair> pairs(system_.successors.arcs.size());
    Vector<std::uint32_t> next = labelStarts_;
    for (const WorldId world : system_.worlds()) {
        budget.spend(1 + system_.successors[world].size() / 2);
        for (const Arc arc : system_.successors[world])
            pairs[next[indexOf(arc.label)]++] = {world, arc.world};
    }
    pairs_ = std::move(pairs);
}

BitSet Steps::byLabel(const BitSet& ends, const BitSet& labels, Along along, Budget& budget)
{
    if (pairs_.empty())
        indexByLabel(budget);
    const auto start = along == Along::Successors ? &Pair::from : &Pair::to;
    const auto end = along == Along::Successors ? &Pair::to : &Pair::from;
    BitSet found(ends.size());
    labels.forEach([&](std::uint32_t label) {
        const auto pairs =
            std::span(pairs_).subspan(labelStarts_[label], labelStarts_[label + 1] - labelStarts_[label]);
        budget.spend(1 + pairs.size() / 4);
        for (const Pair& pair : pairs)
            found.words()[indexOf(pair.*start) / BitSet::wordBits] |= std::uint64_t{ends.contains(pair.*end)}
                                                                      << indexOf(pair.*start) % BitSet::wordBits;
    });
    return found;
}

} // namespace espalier::finite
