#include "pushdown/space.h"

#include "core/input_error.h"
#include "model/pushdown_file.h"
#include "pushdown/pushdown.h"
#include "pushdown/reachability.h"

namespace espalier::pushdown {
namespace {

using explain::Step;

constexpr std::size_t symbolsInName = 24;
constexpr std::size_t symbolsInPicture = 8;
/// How many symbols are shown beneath the gap in a tall stack.
constexpr std::uint32_t footHeight = 2;

/// Keeps the first of equal steps.
Vector<Step> withoutRepeats(Vector<Step> steps)
{
    HashSet<std::uint64_t> seen;
    std::erase_if(steps, [&](Step step) { return !seen.insert(pairKey(step.label, step.node)).second; });
    return steps;
}

} // namespace

Space::Space(const model::PushdownSystem& system) : system_(system), words_(system) {}

Space::~Space() = default;

const Rules& Space::rules(Budget& budget)
{
    if (!rules_)
        rules_ = std::make_unique<Rules>(system_, budget);
    return *rules_;
}

Reachability& Space::reachability(Budget& budget)
{
    if (!reachability_)
        reachability_ = std::make_unique<Reachability>(*this, keyOf(system_.initial), budget);
    return *reachability_;
}

NodeKey Space::keyOf(ControlId control, WordId stack)
{
    if (const auto known = keys_.find(pairKey(control, stack)); known != keys_.end())
        return known->second;
    return keys_.emplace(pairKey(control, stack), nodes_.append({control, stack})).first->second;
}

NodeKey Space::keyOf(const model::Configuration& configuration)
{
    return keyOf(configuration.control, words_.join(configuration.stack, words_.bottom()));
}

model::Configuration Space::configurationOf(NodeKey node) const
{
    return {controlOf(node), words_.symbolsOf(stackOf(node))};
}

Step Space::stepBy(NodeKey node, RuleId rule)
{
    const model::PushdownRule& applied = system_.rules[rule];
    const WordId stack = words_.join(system_.words[applied.pushed], words_.restOf(stackOf(node)));
    return {applied.letter, keyOf(applied.to, stack)};
}

NodeKey Space::sourceBy(NodeKey node, RuleId rule)
{
    const model::PushdownRule& applied = system_.rules[rule];
    if (applied.to != controlOf(node))
        return none<NodeKey>;
    WordId rest = stackOf(node);
    for (const SymbolId symbol : system_.words[applied.pushed])
        if (words_.topOf(std::exchange(rest, words_.restOf(rest))) != symbol)
            return none<NodeKey>;
    return keyOf(applied.from, words_.push(applied.top, rest));
}

bool Space::isReachable(NodeKey node, Budget& budget)
{
    return reachability(budget).contains(node, budget);
}

std::vector<std::string> Space::spell(WordId stack, std::size_t most)
{
    std::vector<std::string> names;
    const auto take = [&](WordId word, std::size_t count) {
        for (; count > 0; --count, word = words_.restOf(word))
            names.emplace_back(system_.symbols[words_.topOf(word)]);
    };
    const std::size_t height = words_.heightOf(stack);
    if (height <= most) {
        take(stack, height);
        return names;
    }
    Vector<WordId> passed;
    WordId foot = stack;
    for (; words_.heightOf(foot) > footHeight && !feet_.contains(foot); foot = words_.restOf(foot))
        passed.push_back(foot);
    if (words_.heightOf(foot) > footHeight)
        foot = feet_.at(foot);
    for (const WordId word : passed)
        feet_.emplace(word, foot);
    take(stack, most - footHeight - 1);
    names.push_back("…" + grouped(height - most + 1) + " more…");
    take(foot, footHeight);
    return names;
}

std::string Space::nameOf(NodeKey node)
{
    std::string stack;
    for (const std::string& symbol : spell(stackOf(node), symbolsInName))
        appendListed(stack, symbol, " ");
    return std::string(system_.controls[controlOf(node)]) + '<' + stack + '>';
}

std::optional<NodeKey> Space::find(std::string_view name, Budget& budget)
try {
    const auto written = model::readPushdown('(' + std::string(name) + ')', budget);
    model::Configuration configuration{
        static_cast<ControlId>(system_.controls.find(written->controls[written->initial.control])), {}};
    for (const SymbolId symbol : written->initial.stack)
        configuration.stack.push_back(static_cast<SymbolId>(system_.symbols.find(written->symbols[symbol])));
    if (configuration.control == none<ControlId> || std::ranges::count(configuration.stack, none<SymbolId>) > 0)
        return std::nullopt;
    const NodeKey node = keyOf(configuration);
    return isReachable(node, budget) ? std::optional(node) : std::nullopt;
} catch (const InputError&) {
    return std::nullopt;
}

evidence::Node Space::pictureOf(NodeKey node, Budget& budget)
{
    const WordId stack = stackOf(node);
    const std::uint32_t height = words_.heightOf(stack);
    evidence::Node picture{.key = node, .label = std::string(system_.controls[controlOf(node)])};
    picture.isInitial = node == initial();
    picture.stack = spell(stack, symbolsInPicture);
    picture.row = height;
    std::size_t applicable = 0;
    rules(budget).forEach(controlOf(node), words_.topOf(stack), [&](RuleId, const model::PushdownRule& rule) {
        if (applicable++ == 0)
            picture.origin.rule = rule.span;
    });
    if (picture.isInitial)
        picture.origin.name = system_.initialSpan;
    picture.description =
        nameOf(node) + (height == 0 ? " has an empty stack." : " has a stack of height " + grouped(height) + ".");
    picture.description +=
        applicable == 0 ? " No rule applies." : " " + counted(applicable, "rule applies", "rules apply") + ".";
    return picture;
}

std::string_view Space::textOf(std::uint32_t label) const
{
    return label < system_.letters.size() ? system_.letters[label] : std::string_view();
}

evidence::Origin Space::originOf(NodeKey from, Step step)
{
    Budget unlimited(noLimits);
    evidence::Origin origin;
    const SymbolId top = words_.topOf(stackOf(from));
    rules(unlimited).forEach(controlOf(from), top, [&](RuleId id, const model::PushdownRule& rule) {
        if (origin.rule.empty() && rule.to == controlOf(step.node) && stepBy(from, id) == step)
            origin.rule = origin.transition = rule.span;
    });
    return origin;
}

Vector<Step> Space::stepsFrom(NodeKey node, Budget& budget)
{
    Vector<Step> steps;
    rules(budget).forEach(controlOf(node), words_.topOf(stackOf(node)),
                          [&](RuleId id, const model::PushdownRule& rule) {
                              budget.spend(1 + rule.pushed.size);
                              steps.push_back(stepBy(node, id));
                          });
    return withoutRepeats(std::move(steps));
}

std::span<const RuleId> Space::rulesInto(ControlId control, SymbolId top, Budget& budget)
{
    const auto resultOf = [this](RuleId id) {
        const model::PushdownRule& rule = system_.rules[id];
        return pairKey(rule.to, rule.pushed.size == 0 ? none<SymbolId> : system_.words[rule.pushed].front());
    };
    if (rulesByResult_.size() < system_.rules.size()) {
        budget.spend(system_.rules.size());
        Vector<std::pair<std::uint64_t, RuleId>> keyed;
        for (const RuleId rule : system_.rules.ids())
            keyed.emplace_back(resultOf(rule), rule);
        std::ranges::sort(keyed);
        rulesByResult_.resize(keyed.size());
        std::ranges::transform(keyed, rulesByResult_.begin(), &std::pair<std::uint64_t, RuleId>::second);
    }
    return std::ranges::equal_range(rulesByResult_, pairKey(control, top), {}, resultOf);
}

Vector<Step> Space::stepsInto(NodeKey node, Budget& budget)
{
    Vector<RuleId> candidates;
    std::ranges::merge(rulesInto(controlOf(node), words_.topOf(stackOf(node)), budget),
                       rulesInto(controlOf(node), none<SymbolId>, budget), std::back_inserter(candidates));
    Vector<Step> steps;
    for (const RuleId rule : candidates) {
        budget.spend();
        if (const NodeKey source = sourceBy(node, rule); source != none<NodeKey> && isReachable(source, budget))
            steps.push_back({system_.rules[rule].letter, source});
    }
    return withoutRepeats(std::move(steps));
}

std::shared_ptr<explain::StateSpace> spaceOf(const model::PushdownSystem& system)
{
    return std::make_shared<Space>(system);
}

} // namespace espalier::pushdown
