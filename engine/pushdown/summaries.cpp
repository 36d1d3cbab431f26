#include "pushdown/summaries.h"

#include <boost/container/small_vector.hpp>

namespace espalier::pushdown {
namespace {

/// So many cells of a node are found by walking its list, and the others by hashing.
constexpr std::size_t nearCells = 8;
constexpr std::size_t symbolsInDistrict = 128;
/// What fits into `Link::detail`.
constexpr std::uint32_t detailMask = (1U << 29) - 1;
/// Fewer Returns take less room one by one.
constexpr int leastInBundle = 4;

/// The least power of 2 that covers the states in which rules pop, or else `most`.
std::uint32_t roomForPopTargets(const model::PushdownSystem& system, std::uint32_t most)
{
    HashSet<ControlId> targets;
    for (const model::PushdownRule& rule : system.rules)
        if (rule.pushed.size == 0 && targets.insert(rule.to).second && targets.size() == most)
            break;
    return std::bit_ceil(nextIndex(targets.size()));
}

} // namespace

Summaries::Summaries(const model::PushdownSystem& system, Machine& machine, std::size_t busyStates)
    : system_(system), machine_(machine), busyStates_(busyStates),
      districts_(system.symbols.size() / symbolsInDistrict + 1)
{
    // Pages that stay untouched cost nothing, while growing copies.
    nodes_.reserve(system.rules.size() + system.rules.size() / 4);
    cells_.reserve(system.rules.size() + system.rules.size() / 4);
    links_.reserve(system.rules.size() * 3);
}

NodeId Summaries::add(Head head)
{
    if (head.state >= tableOfState_.size())
        tableOfState_.resize(head.state + 1, none<std::uint32_t>);
    if (tableOfState_[head.state] == none<std::uint32_t>) {
        tables_.push_back(tables_.size() < busyStates_ ? HeadTable<NodeId>(system_) : HeadTable<NodeId>());
        tableOfState_[head.state] = nextIndex(tables_.size() - 1);
    }
    HeadTable<NodeId>& table = tables_[tableOfState_[head.state]];
    const auto controlOf = [this](NodeId held) { return headOf(held).control; };
    NodeId& place = table.at(head.control, head.word, controlOf);
    if (place != none<NodeId>)
        return place;
    const NodeId node = place = nodes_.append({head});
    districtOf(head.word).unexpanded.push(node);
    table.adapt(system_, controlOf);
    return node;
}

Summaries::District& Summaries::districtOf(WordId word)
{
    const std::size_t index = std::min(indexOf(word) / symbolsInDistrict, districts_.size() - 1);
    if (!std::exchange(districts_[index].isDue, true))
        due_.push(index);
    return districts_[index];
}

NodeId Summaries::find(Head head) const
{
    if (head.state >= tableOfState_.size() || tableOfState_[head.state] == none<std::uint32_t>)
        return none<NodeId>;
    return tables_[tableOfState_[head.state]].find(head.control, head.word,
                                                   [this](NodeId held) { return headOf(held).control; });
}

ExitId Summaries::exitOf(const Edge& returning) const
{
    const Head head = headOf(returning.to());
    return exitIds_.at(pairKey(head.control, head.state));
}

void Summaries::describeExits(NodeId node, Vector<std::uint32_t>& text) const
{
    boost::container::small_vector<std::array<std::uint32_t, 4>, nearCells> entries;
    for (CellId id = nodes_[node].firstCell; id != none<CellId>; id = cells_[id].next) {
        const Cell& cell = cells_[id];
        entries.push_back({cell.block, cell.level, static_cast<std::uint32_t>(cell.known),
                           static_cast<std::uint32_t>(cell.known >> 32)});
    }
    std::sort(entries.begin(), entries.end());
    for (const auto& entry : entries)
        text.insert(text.end(), entry.begin(), entry.end());
}

bool Summaries::advance(Budget& budget)
{
    if (isChanging_)
        throw BudgetExhausted(Resource::Memory);
    budget.spend(std::exchange(work_, 0) + 1);
    budget.report(nodes_.size());
    for (; !due_.empty(); due_.pop()) {
        District& district = districts_[due_.front()];
        if (!district.unexpanded.empty()) {
            expand(district.unexpanded.front(), budget);
            district.unexpanded.pop();
            return true;
        }
        if (district.round.empty())
            district.round.swap(district.nextRound);
        if (!district.round.empty()) {
            propagate(district.round.back());
            district.round.pop_back();
            return true;
        }
        district.isDue = false;
    }
    return false;
}

void Summaries::saturate(Budget& budget)
{
    seek(0, budget);
}

bool Summaries::seek(std::uint8_t flags, Budget& budget)
{
    while ((flags_ & flags) == 0)
        if (!advance(budget))
            return false;
    return true;
}

/// The exits of one state get runs of ids, so that a node has few blocks.
ExitId Summaries::addExit(Head exit)
{
    const auto [entry, isNew] = freeExits_.try_emplace(exit.state);
    if (isNew && freeExits_.size() == 2)
        exitsInRun_ = roomForPopTargets(system_, blockSize);
    Slice& free = entry->second;
    if (free.size == 0) {
        free = {nextIndex((exits_.size() + exitsInRun_ - 1) / exitsInRun_ * exitsInRun_), exitsInRun_};
        exits_.resize(std::size_t{free.begin} + free.size);
    }
    --free.size;
    const auto id = static_cast<ExitId>(free.begin++);
    exits_[id] = exit;
    return id;
}

void Summaries::expand(NodeId node, Budget& budget)
{
    moves_.clear();
    nodes_[node].traits = machine_.expand(headOf(node), moves_, budget);
    flags_ |= nodes_[node].traits.flags;
    isChanging_ = true;
    for (const Move& move : moves_) {
        if (move.to.word == none<WordId>) {
            const auto [entry, isNew] = exitIds_.try_emplace(pairKey(move.to.control, move.to.state));
            if (isNew)
                entry->second = addExit(move.to);
            const std::uint32_t exit = indexOf(entry->second);
            link(node, exit, Kind::Pop, indexOf(move.rule), 0);
            gain(node, exit / blockSize, 0, std::uint64_t{1} << exit % blockSize);
        } else if (move.below == none<WordId>) {
            connect(node, add(move.to), Kind::Step, indexOf(move.rule), 0);
        } else if (indexOf(move.below) <= detailMask) {
            connect(node, add(move.to), Kind::Call, indexOf(move.rule), indexOf(move.below));
        } else {
            throw BudgetExhausted(Resource::Memory);
        }
    }
    isChanging_ = false;
}

void Summaries::propagate(CellId cell)
{
    const Cell told = cells_[cell];
    cells_[cell].fresh = 0;
    isChanging_ = true;
    for (LinkId in = nodes_[told.node].firstIn; in != none<LinkId>; in = links_[in].nextIn)
        pass(in, told.block, told.level, told.fresh);
    if (const std::uint32_t place = nodes_[told.node].landing; place != none<std::uint32_t>) {
        const Landing& landing = landings_[static_cast<LandingId>(place / blockSize)];
        for (BundleId id = landing.first; id != none<BundleId>; id = bundles_[id].next) {
            ++work_;
            if (const Bundle& in = bundles_[id]; (in.exits >> place % blockSize & 1U) != 0)
                gain(in.from, told.block, std::max(told.level, in.level), told.fresh);
        }
    }
    isChanging_ = false;
}

Summaries::LinkId Summaries::link(NodeId from, std::uint32_t target, Kind kind, std::uint32_t cause,
                                  std::uint32_t detail)
{
    ++work_;
    ++edgeCount_;
    return nodes_[from].firstOut = links_.append(
               Link{from, target, none<LinkId>, nodes_[from].firstOut, cause, detail & detailMask, kind, 0});
}

void Summaries::connect(NodeId from, NodeId to, Kind kind, std::uint32_t cause, std::uint32_t detail)
{
    const LinkId made = link(from, indexOf(to), kind, cause, detail);
    links_[made].nextIn = std::exchange(nodes_[to].firstIn, made);
    for (CellId cell = nodes_[to].firstCell; cell != none<CellId>; cell = cells_[cell].next)
        if (const std::uint64_t told = cells_[cell].known & ~cells_[cell].fresh; told != 0)
            pass(made, cells_[cell].block, cells_[cell].level, told);
}

void Summaries::pass(LinkId link, std::uint32_t block, Level level, std::uint64_t exits)
{
    ++work_;
    const Edge along = edgeOf(links_[link], 0);
    if (along.kind != Kind::Call)
        gain(along.from, block, std::max(level, along.level()), exits);
    else if (std::popcount(exits) >= leastInBundle)
        bundle(link, block, level, exits);
    else
        forEachBit(exits, [&](std::uint32_t bit) {
            connect(along.from, shownBy(exitAt(block, bit), along.below()), Kind::Return, indexOf(link), level);
        });
}

void Summaries::bundle(LinkId call, std::uint32_t block, Level level, std::uint64_t exits)
{
    const Edge along = edgeOf(links_[call], 0);
    const auto [entry, isNew] = landingIds_.try_emplace(pairKey(along.below(), block));
    if (isNew)
        entry->second = landings_.append({});
    const LandingId landingId = entry->second;
    Landing& landing = landings_[landingId];
    forEachBit(exits & ~landing.exits, [&](std::uint32_t bit) {
        landing.nodes[bit] = shownBy(exitAt(block, bit), along.below());
        nodes_[landing.nodes[bit]].landing = nextIndex(std::size_t{indexOf(landingId)} * blockSize + bit);
    });
    landing.exits |= exits;
    landing.first = bundles_.append({exits, along.from, landingId, landing.first, level});
    links_[link(along.from, indexOf(landing.first), Kind::Return, indexOf(call), level)].isBundle = 1;
    edgeCount_ += static_cast<std::size_t>(std::popcount(exits)) - 1;
    work_ += static_cast<std::size_t>(std::popcount(exits));

    // The nodes mostly have the same blocks in the same order, so their exits are gathered before they are gained.
    struct Gathered {
        std::uint64_t exits = 0;
        std::uint32_t block = 0;
        Level level = 0;
    };
    std::array<Gathered, nearCells> gathered;
    const auto deliver = [&](const Gathered& some) {
        if (some.exits != 0)
            gain(along.from, some.block, std::max(level, some.level), some.exits);
    };
    forEachBit(exits, [&](std::uint32_t bit) {
        std::size_t position = 0;
        for (CellId id = nodes_[landing.nodes[bit]].firstCell; id != none<CellId>; id = cells_[id].next) {
            Gathered& some = gathered[position++ % nearCells];
            if (some.block != cells_[id].block || some.level != cells_[id].level)
                deliver(std::exchange(some, {0, cells_[id].block, cells_[id].level}));
            some.exits |= cells_[id].known;
        }
    });
    std::ranges::for_each(gathered, deliver);
}

void Summaries::gain(NodeId node, std::uint32_t block, Level level, std::uint64_t exits)
{
    const CellId id = cellOf(node, block, std::max(level, nodes_[node].traits.level));
    Cell& cell = cells_[id];
    exits &= ~cell.known;
    if (exits == 0)
        return;
    if (cell.fresh == 0)
        districtOf(nodes_[node].head.word).nextRound.push_back(id);
    cell.known |= exits;
    cell.fresh |= exits;
}

Summaries::CellId Summaries::cellOf(NodeId node, std::uint32_t block, Level level)
{
    auto last = none<CellId>;
    CellId next = nodes_[node].firstCell;
    std::size_t walked = 0;
    for (; next != none<CellId> && walked < nearCells; ++walked) {
        if (cells_[next].block == block && cells_[next].level == level)
            return next;
        last = std::exchange(next, cells_[next].next);
    }
    if (walked == nearCells) {
        const auto [far, isNew] =
            farCells_.try_emplace({pairKey(node, block), level}, static_cast<CellId>(cells_.size()));
        if (!isNew)
            return far->second;
    }
    const CellId cell = cells_.append({0, 0, node, next, block, level});
    (last == none<CellId> ? nodes_[node].firstCell : cells_[last].next) = cell;
    return cell;
}

} // namespace espalier::pushdown
