#include "model/xml/kripke_linker.h"

#include "core/input_error.h"
#include "core/spelling.h"
#include "model/grouping.h"
#include "model/sorted_arcs.h"

#include <algorithm>

namespace espalier::model {

KripkeLinker::KripkeLinker(const XmlReader& xml, std::size_t textBytes) : xml_(xml)
{
    pairs_.reserve(textBytes / std::string_view("<acc-pair from-world-label='a' to-world-label='a'/>").size());
}

void KripkeLinker::add(const KripkeElements& parsed, Budget& budget)
{
    std::string_view source;
    const char* letters = parsed.letters.data();
    for (const auto& [tag, kind, sizes] : parsed.elements) {
        const std::string_view first(letters, sizes[0]);
        const std::string_view second(letters + sizes[0], sizes[1]);
        letters += first.size() + second.size();
        if (kind == KripkeTag::Pair) {
            // Pairs mostly come grouped by their source, which is then looked up once.
            if (std::exchange(source, first) != first)
                enqueue(first, {tag, kind, 0}, budget);
            enqueue(second, {tag, kind, 1}, budget);
        } else if (kind == KripkeTag::World) {
            addWorld(first, tag, budget);
        } else {
            addSymbol({kind, tag}, first, second, budget);
        }
    }
    lookUpQueued(budget);
}

void KripkeLinker::addWorld(std::string_view label, std::uint32_t tag, Budget& budget)
{
    if (std::ranges::any_of(label, isXmlBlank)) {
        lookUpQueued(budget); // It may hold an earlier mistake.
        refuse(labelSpan(tag), "the label of a world cannot have a blank, since blanks separate worlds in a list");
    }
    enqueue(label, {tag, KripkeTag::World, 0}, budget);
}

void KripkeLinker::addSymbol(Symbol symbol, std::string_view label, std::string_view worlds, Budget& budget)
{
    const auto [kind, tag] = symbol;
    lookUpQueued(budget);
    if (kind == KripkeTag::Nominal && std::ranges::any_of(worlds, isXmlBlank))
        refuse(xml_.valueSpan(tag, spellingOf(kind).attributes[1]),
               "the nominal " + quoted(label) + " must name exactly one world");
    if (const std::uint32_t index = symbolNames_.intern(label); index < symbols_.size())
        refuseTwice(label, {symbols_[index].tag, symbols_[index].kind, 0}, {tag, kind, 0});
    symbols_.push_back(symbol);
    if (kind == KripkeTag::Modality) {
        system_->labels.intern(label);
        firstPairs_.push_back(pairs_.size());
    } else if (kind == KripkeTag::Nominal) {
        system_->nominals.intern(label);
    } else {
        system_->propositions.intern(label);
        system_->worldsWhere.emplace_back();
    }
    while (!worlds.empty())
        enqueue(takeWord(worlds), {tag, kind, 1}, budget);
}

void KripkeLinker::enqueue(std::string_view name, Place place, Budget& budget)
{
    queuedNames_[queued_] = name;
    queuedPlaces_[queued_] = place;
    if (++queued_ == batchSize)
        lookUpQueued(budget);
}

void KripkeLinker::lookUpQueued(Budget& budget)
{
    const std::size_t count = std::exchange(queued_, 0);
    budget.spend(count);
    std::array<std::uint32_t, batchSize> indices;
    names_.internAll(std::span(queuedNames_).first(count), indices);
    for (std::size_t i = 0; i < count; ++i)
        if (queuedPlaces_[i].kind == KripkeTag::World && indices[i] < sightings_.size())
            __builtin_prefetch(&sightings_[indices[i]]);

    for (std::size_t i = 0; i < count; ++i) {
        const Place place = queuedPlaces_[i];
        if (indices[i] == sightings_.size())
            sightings_.push_back({place});
        if (place.kind != KripkeTag::World)
            use(static_cast<WorldId>(indices[i]), place);
        else if (Sighting& sighting = sightings_[indices[i]]; sighting.world == none<WorldId>)
            sighting = {place, static_cast<WorldId>(worldCount_++)};
        else
            refuseTwice(queuedNames_[i], sighting.place, place);
    }
}

/// The queue is emptied before each symbol, so the world belongs to the last one.
void KripkeLinker::use(WorldId world, Place place)
{
    if (place.kind == KripkeTag::Nominal)
        system_->worldOf.push_back(world);
    else if (place.kind == KripkeTag::Proposition)
        system_->worldsWhere.back().push_back(world);
    else if (place.attribute == 0)
        source_ = world;
    else
        pairs_.push_back({source_, world});
}

Span KripkeLinker::spanOf(Place place, std::string_view name) const
{
    const Span value = xml_.valueSpan(place.tag, spellingOf(place.kind).attributes[place.attribute]);
    for (Span word = xml_.firstWord(value); !word.empty(); word = xml_.firstWord({word.end, value.end}))
        if (xml_.spells(word, name))
            return word;
    return place.kind == KripkeTag::Proposition ? Span{value.begin, value.begin} : value;
}

void KripkeLinker::refuseTwice(std::string_view label, Place first, Place second) const
{
    if (second.tag < first.tag)
        std::swap(first, second);
    const std::string noun(spellingOf(first.kind).noun);
    refuse(labelSpan(second.tag), quoted(label) + " is already the label of a " + noun,
           {{labelSpan(first.tag), "the " + noun + " is declared here"}});
}

void KripkeLinker::refuseUndeclared(std::uint32_t index, Budget& budget) const
{
    const std::string_view name = names_[index];
    const Span place = spanOf(sightings_[index].place, name);
    if (const std::uint32_t symbol = symbolNames_.find(name); symbol != NameTable::absent)
        refuse(place, quoted(name) + " is a " + std::string(spellingOf(symbols_[symbol].kind).noun) + ", not a world",
               {{labelSpan(symbols_[symbol].tag), "it is declared here"}});

    // A suggestion is not worth a long wait.
    constexpr std::size_t mostCandidates = 100'000;
    Respelling respelling(name);
    for (std::size_t other = 0; other < std::min(names_.size(), mostCandidates); ++other) {
        budget.spend(name.size());
        if (sightings_[other].world != none<WorldId>)
            respelling.consider(names_[other]);
    }
    Diagnostic error{.span = place, .message = "no world has the label " + quoted(name)};
    respelling.suggest(error, place);
    xml_.fail(std::move(error));
}

void KripkeLinker::requireDistinctAndDeclared(Budget& budget) const
{
    for (const std::uint32_t symbol : IdRange<std::uint32_t>(0, symbols_.size())) {
        budget.spend();
        const std::uint32_t index = names_.find(symbolNames_[symbol]);
        if (index != NameTable::absent && sightings_[index].world != none<WorldId>)
            refuseTwice(names_[index], sightings_[index].place, {symbols_[symbol].tag, symbols_[symbol].kind, 0});
    }
    const auto undeclared = std::ranges::find(sightings_, none<WorldId>, &Sighting::world);
    if (undeclared != sightings_.end())
        refuseUndeclared(static_cast<std::uint32_t>(undeclared - sightings_.begin()), budget);
}

void KripkeLinker::numberByDeclaration(Budget& budget)
{
    if (std::ranges::is_sorted(sightings_, {}, &Sighting::world))
        return;
    Vector<WorldId> worldOfIndex(worldCount_);
    Vector<std::string_view> names(worldCount_);
    for (const std::uint32_t index : IdRange<std::uint32_t>(0, worldCount_)) {
        worldOfIndex[index] = sightings_[index].world;
        names[indexOf(worldOfIndex[index])] = names_[index];
    }
    sightings_ = Vector<Sighting>();
    NameTable ordered;
    std::array<std::uint32_t, batchSize> indices;
    for (std::size_t begin = 0; begin < worldCount_; begin += batchSize) {
        const auto batch = std::span(names).subspan(begin, std::min(batchSize, worldCount_ - begin));
        budget.spend(batch.size());
        for (const std::string_view name : batch)
            __builtin_prefetch(name.data());
        ordered.internAll(batch, indices);
    }
    names_ = std::move(ordered);
    const auto renumber = [&](WorldId& world) {
        budget.spend();
        world = worldOfIndex[indexOf(world)];
    };
    for (Pair& pair : pairs_) {
        renumber(pair.from);
        renumber(pair.to);
    }
    for (Vector<WorldId>& worlds : system_->worldsWhere)
        std::ranges::for_each(worlds, renumber);
    std::ranges::for_each(system_->worldOf, renumber);
}

Adjacency KripkeLinker::groupPairs(Budget& budget) const
{
    const auto forEach = [&](Stretch stretch, Budget& own, auto visit) {
        for (std::size_t at = stretch.begin; at < stretch.end;) {
            const auto later = std::ranges::upper_bound(firstPairs_, at);
            const auto label = static_cast<LabelId>(later - firstPairs_.begin() - 1);
            for (const std::size_t end = later == firstPairs_.end() ? stretch.end : std::min(*later, stretch.end);
                 at < end; ++at) {
                own.spend();
                visit(pairs_[at].from, Arc{label, pairs_[at].to});
            }
        }
    };
    return groupArcs(worldCount_, pairs_.size(), pairs_.size(), budget, forEach);
}

std::shared_ptr<TransitionSystem> KripkeLinker::finish(Budget& budget) &&
{
    requireDistinctAndDeclared(budget);
    numberByDeclaration(budget);
    sightings_ = Vector<Sighting>();
    system_->worldNames = std::move(names_);
    for (Vector<WorldId>& worlds : system_->worldsWhere) {
        budget.spend(1 + worlds.size());
        sortDistinct(worlds, worldCount_);
    }
    system_->successors = groupPairs(budget);
    pairs_ = Vector<Pair>();
    sortArcs(system_->successors, budget);
    // Inverse modalities and binders both look back, and beside the parsing this costs little.
    system_->predecessors(budget);
    return std::move(system_);
}

} // namespace espalier::model
