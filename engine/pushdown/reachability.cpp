#include "pushdown/reachability.h"

#include "core/sort_unique.h"

#include <ranges>

namespace espalier::pushdown {
namespace {

constexpr auto sourceRule = none<std::uint32_t>;

} // namespace

Machine::Traits PlainMachine::expand(Head head, Vector<Move>& moves, Budget& /*budget*/)
{
    Words& words = space_.words();
    if (words.isSingle(head.word))
        rules_.forEach(head.control, words.topOf(head.word), [&](RuleId rule, const model::PushdownRule&) {
            moves.push_back(moveOf(space_.system(), rule, 0, words));
        });
    else
        moves.push_back(splitOf(head, words));
    return {};
}

Reachability::Reachability(Space& space, NodeKey source, Budget& budget)
    : space_(space), source_(space.configurationOf(source)), machine_(space, budget),
      summaries_(space.system(), machine_)
{
    budget.enterPhase("saturating", "heads");
    summaries_.add({source_.control, 0, space.stackOf(source)});
    summaries_.saturate(budget);
    const std::uint32_t height = nextIndex(source_.stack.size());
    std::vector<Item> items;
    for (const ControlId control : controlsAfter(sourceRule, height, budget))
        items.push_back({Item::Accepting, indexOf(control), 0});
    if (height > 0)
        items.push_back({Item::InWord, sourceRule, height});
    ground_ = close(std::move(items), budget);
}

std::vector<ControlId> Reachability::popsOf(ControlId control, SymbolId symbol) const
{
    std::vector<ControlId> controls;
    if (const NodeId node = summaries_.find({control, 0, Words::of(symbol)}); node != none<NodeId>)
        summaries_.forEachExit(node, [&](ExitId exit, Level) { controls.push_back(summaries_.headOf(exit).control); });
    std::ranges::sort(controls);
    return controls;
}

std::span<const SymbolId> Reachability::wordOf(std::uint32_t rule) const
{
    if (rule == sourceRule)
        return source_.stack;
    return space_.system().words[space_.system().rules[static_cast<RuleId>(rule)].pushed];
}

std::span<const ControlId> Reachability::controlsAfter(std::uint32_t rule, std::uint32_t length, Budget& budget)
{
    const ControlId& first = rule == sourceRule ? source_.control : space_.system().rules[static_cast<RuleId>(rule)].to;
    if (length == 0)
        return {&first, 1};
    std::vector<std::vector<ControlId>>& known = controlsInWords_[rule];
    while (known.size() < length) {
        std::vector<ControlId> after;
        for (const ControlId control :
             known.empty() ? std::span(&first, 1) : std::span<const ControlId>(known.back())) {
            const std::vector<ControlId> pops = popsOf(control, wordOf(rule)[known.size()]);
            budget.spend(1 + pops.size());
            after.insert(after.end(), pops.begin(), pops.end());
        }
        sortUnique(after);
        known.push_back(std::move(after));
    }
    return known[length - 1];
}

Reachability::Item Reachability::itemAt(FloorId floor, std::size_t index) const
{
    const std::span<const std::uint32_t> numbers = floors_[floor].subspan(index * numbersPerItem);
    return {numbers[0], numbers[1], numbers[2]};
}

std::vector<Reachability::Item> Reachability::itemsReading(FloorId floor, SymbolId symbol) const
{
    const auto symbolAt = [&](std::uint32_t index) { return symbolOf(itemAt(floor, index)); };
    const auto indices = std::views::iota(0U, nextIndex(sizeOf(floor)));
    std::vector<Item> items;
    for (const std::uint32_t index : std::ranges::equal_range(indices, symbol, {}, symbolAt))
        items.push_back(itemAt(floor, index));
    return items;
}

SymbolId Reachability::symbolOf(Item item) const
{
    if (item.kind == Item::AtHead)
        return space_.words().topOf(summaries_.headOf(static_cast<NodeId>(item.index)).word);
    return item.kind == Item::InWord ? wordOf(item.index)[item.length - 1] : none<SymbolId>;
}

FloorId Reachability::close(std::vector<Item> items, Budget& budget)
{
    HashSet<NodeId> heads;
    for (std::size_t next = 0; next < items.size(); ++next) {
        const Item item = items[next];
        budget.spend();
        if (item.kind == Item::InWord) {
            for (const ControlId control : controlsAfter(item.index, item.length - 1, budget))
                if (const NodeId node = summaries_.find({control, 0, Words::of(symbolOf(item))});
                    heads.insert(node).second)
                    items.push_back({Item::AtHead, indexOf(node), 0});
        } else if (item.kind == Item::AtHead) {
            const ControlId control = summaries_.headOf(static_cast<NodeId>(item.index)).control;
            space_.rules(budget).forEach(control, symbolOf(item), [&](RuleId id, const model::PushdownRule& rule) {
                if (rule.pushed.size > 0)
                    items.push_back({Item::InWord, indexOf(id), rule.pushed.size});
            });
        }
    }
    // The last symbol of a word is read by its head.
    std::erase_if(items, [](Item item) { return item.kind == Item::InWord && item.length == 1; });
    sortUnique(items);
    std::ranges::sort(items, {}, [this](Item item) { return std::pair(symbolOf(item), item); });
    Vector<std::uint32_t> numbers;
    for (const Item item : items)
        numbers.insert(numbers.end(), {item.kind, item.index, item.length});
    return items.empty() ? none<FloorId> : floors_.intern(numbers).id;
}

FloorId Reachability::above(FloorId floor, SymbolId symbol, Budget& budget)
{
    if (const auto known = transitions_.find(pairKey(floor, symbol)); known != transitions_.end())
        return known->second;
    std::vector<Item> items;
    for (const Item item : itemsReading(floor, symbol)) {
        budget.spend();
        if (item.kind == Item::InWord)
            items.push_back({Item::InWord, item.index, item.length - 1});
        else
            items.push_back({Item::Accepting, indexOf(summaries_.headOf(static_cast<NodeId>(item.index)).control), 0});
    }
    const FloorId result = close(std::move(items), budget);
    transitions_.emplace(pairKey(floor, symbol), result);
    return result;
}

std::vector<SymbolId> Reachability::symbolsAbove(FloorId floor, Budget& budget) const
{
    std::vector<SymbolId> symbols;
    budget.spend(sizeOf(floor));
    for (std::size_t index = 0; index < sizeOf(floor); ++index)
        if (const SymbolId symbol = symbolOf(itemAt(floor, index)); symbol != none<SymbolId>)
            symbols.push_back(symbol);
    sortUnique(symbols);
    return symbols;
}

std::vector<ControlId> Reachability::controlsAt(FloorId floor) const
{
    std::vector<ControlId> controls;
    for (const Item item : itemsReading(floor, none<SymbolId>))
        controls.push_back(static_cast<ControlId>(item.index));
    return controls;
}

FloorId Reachability::floorOf(WordId stack, Budget& budget)
{
    const Words& words = space_.words();
    Vector<WordId> unread;
    for (; stack != words.bottom() && !floorsOfStacks_.contains(stack); stack = words.restOf(stack))
        unread.push_back(stack);
    FloorId floor = stack == words.bottom() ? ground_ : floorsOfStacks_.at(stack);
    for (; !unread.empty(); unread.pop_back()) {
        budget.spend();
        if (floor != none<FloorId>)
            floor = above(floor, words.topOf(unread.back()), budget);
        floorsOfStacks_.emplace(unread.back(), floor);
    }
    return floor;
}

bool Reachability::contains(NodeKey configuration, Budget& budget)
{
    const FloorId floor = floorOf(space_.stackOf(configuration), budget);
    return floor != none<FloorId> && std::ranges::binary_search(controlsAt(floor), space_.controlOf(configuration));
}

} // namespace espalier::pushdown
