#include "pushdown/search.h"

#include "pushdown/runs.h"

namespace espalier::pushdown {
namespace {

constexpr std::uint8_t isGoal = 1;

/// Indexing the rules backwards takes about as long as a search forwards that stays linear, so that goes first.
constexpr std::uint64_t headStartPerRule = 24;
constexpr std::uint64_t forwardShare = 4;

/// The heads from which a head of the goal can be reached, with nothing beneath them touched.
class BackwardSearch {
public:
    enum class Result : std::uint8_t { Open, Met, Exhausted };

    BackwardSearch(Space& space, NodeKey source, const Summaries& forwards, Budget& budget)
        : space_(space), forwards_(forwards), machine_(space, budget), pops_(space.system(), machine_),
          source_(space.configurationOf(source))
    {
        source_.stack.push_back(space.words().topOf(space.words().bottom()));
        first_.assign(space.system().symbols.size() + 1, none<std::uint32_t>);
        index(none<RuleId>, budget);
        for (const RuleId rule : space.system().rules.ids())
            index(rule, budget);
    }

    /// Says whether the goal has few enough heads to start from.
    bool startFrom(const HeadSet& goal, Budget& budget)
    {
        const std::size_t controls = space_.system().controls.size();
        std::uint32_t unnamed = 0; // It stands for all states that the goal does not name.
        while (std::ranges::count(goal.controls, ControlId{unnamed}) > 0)
            ++unnamed;
        for (const SymbolId symbol : IdRange<SymbolId>(0, first_.size())) {
            budget.spend(goal.controls.size() + 1);
            const auto offer = [&](ControlId control) {
                if (goal.contains(control, symbol))
                    add(control, symbol);
            };
            if (unnamed < controls && goal.contains(ControlId{unnamed}, symbol))
                for (const ControlId control : IdRange<ControlId>(0, controls))
                    offer(control);
            else
                std::ranges::for_each(goal.controls, offer);
            if (queue_.size() > places_.size() + controls)
                return false;
        }
        return true;
    }

    /// May be called again after the budget has ended.
    Result run(Budget& budget)
    {
        for (; next_ < queue_.size(); ++next_) {
            const Head head = queue_[next_];
            if (forwards_.find(head) != none<NodeId>)
                return Result::Met;
            if (place_ == none<std::uint32_t>)
                place_ = first_[indexOf(head.word)];
            for (; place_ != none<std::uint32_t>; place_ = places_[place_].next) {
                const Place place = places_[place_];
                if (!canShow(place, head.control, budget))
                    continue;
                if (place.rule == none<RuleId>)
                    return Result::Met;
                add(space_.system().rules[place.rule].from, space_.system().rules[place.rule].top);
            }
        }
        return Result::Exhausted;
    }

private:
    /// An occurrence of a symbol in the word of a rule, or with `none` in the source's stack.
    struct Place {
        RuleId rule;
        std::uint32_t depth;
        std::uint32_t next;
    };

    std::span<const SymbolId> wordOf(RuleId rule) const
    {
        return rule == none<RuleId> ? source_.stack : space_.system().words[space_.system().rules[rule].pushed];
    }

    void index(RuleId rule, Budget& budget)
    {
        std::uint32_t depth = 0;
        for (const SymbolId symbol : wordOf(rule)) {
            budget.spend();
            places_.push_back({rule, depth++, std::exchange(first_[indexOf(symbol)], nextIndex(places_.size()))});
        }
    }

    void add(ControlId control, SymbolId symbol)
    {
        if (seen_.insert(pairKey(control, symbol)).second)
            queue_.push_back({control, 0, Words::of(symbol)});
    }

    /// Whether the symbols above the place can be popped, ending in `control`.
    bool canShow(Place place, ControlId control, Budget& budget)
    {
        budget.spend(1 + place.depth);
        const ControlId start = place.rule == none<RuleId> ? source_.control : space_.system().rules[place.rule].to;
        if (place.depth == 0)
            return start == control;
        const NodeId above = pops_.add({start, 0, space_.words().join(wordOf(place.rule).first(place.depth))});
        pops_.saturate(budget);
        bool found = false;
        pops_.forEachExit(above, [&](ExitId exit, Level) { found = found || pops_.headOf(exit).control == control; });
        return found;
    }

    Space& space_;
    const Summaries& forwards_;
    PlainMachine machine_;
    Summaries pops_;
    model::Configuration source_;
    Vector<std::uint32_t> first_; ///< Each symbol's list of places.
    Vector<Place> places_;
    HashSet<std::uint64_t> seen_;
    Vector<Head> queue_;
    std::size_t next_ = 0;
    std::uint32_t place_ = none<std::uint32_t>;
};

HeadSet headOf(Space& space, NodeKey node)
{
    const ControlId control = space.controlOf(node);
    const SymbolId top = space.words().topOf(space.stackOf(node));
    return {[=](ControlId other, SymbolId symbol) { return other == control && symbol == top; }, {control}};
}

} // namespace

Search::Search(Space& space, NodeKey source, HeadSet goal, Budget& budget)
    : PlainMachine(space, budget), space_(space), source_(source), goal_(std::move(goal)),
      forwards_(space.system(), *this)
{
    forwards_.add({space.controlOf(source), 0, space.stackOf(source)});
}

Search::Search(Space& space, NodeKey source, NodeKey goal, Budget& budget)
    : Search(space, source, headOf(space, goal), budget)
{
    exactGoal_ = goal;
    goalStack_ = space.configurationOf(goal).stack;
    goalStack_.push_back(space.words().topOf(space.words().bottom()));
}

/// At the head of an exact goal the machine may leave the rules, and pop the stack to compare it with the goal's.
Machine::Traits Search::expand(Head head, Vector<Move>& moves, Budget& budget)
{
    const Words& words = space_.words();
    if (head.state == 0 || !words.isSingle(head.word))
        PlainMachine::expand(head, moves, budget);
    if (!words.isSingle(head.word))
        return {};
    const SymbolId top = words.topOf(head.word);
    if (head.state == 0 ? !goal_.contains(head.control, top) : top != goalStack_[head.state])
        return {};
    if (head.state + 1 >= goalStack_.size())
        return {.flags = isGoal};
    moves.push_back({{head.control, head.state + 1, none<WordId>}, none<WordId>, none<RuleId>});
    return {};
}

bool Search::run(Budget& budget)
{
    using Result = BackwardSearch::Result;
    budget.enterPhase("saturating", "heads");
    std::uint64_t turn = headStartPerRule * space_.system().rules.size();
    if (budget.attempt(turn, [&] { forwards_.seek(isGoal, budget); }))
        return forwards_.flags() == isGoal;
    BackwardSearch backwards(space_, source_, forwards_, budget);
    Result result = Result::Open;
    if (backwards.startFrom(goal_, budget))
        for (; result == Result::Open; turn += turn + forwardShare)
            if (!budget.attempt(turn / forwardShare, [&] { result = backwards.run(budget); }) &&
                budget.attempt(turn, [&] { forwards_.seek(isGoal, budget); }))
                return forwards_.flags() == isGoal;
    if (result == Result::Exhausted)
        return false;
    // To meet at the head of a configuration says nothing of the rest of its stack.
    return (result == Result::Met && exactGoal_ == none<NodeKey>) || forwards_.seek(isGoal, budget);
}

std::optional<explain::Path> Search::path(Budget& budget)
{
    if (!forwards_.seek(isGoal, budget))
        return std::nullopt;
    while (forwards_.edgeCount() < Runs::smallGraphEdges && forwards_.advance(budget)) {
    }
    Runs runs(space_, forwards_, budget);
    const auto arrives = [&](NodeId node) { return forwards_.traitsOf(node).flags == isGoal; };
    explain::Path path{source_};
    runs.follow(runs.findNode(NodeId{0}, arrives, budget), path, budget, exactGoal_);
    return path;
}

std::optional<explain::Path> pathBetween(Space& space, NodeKey from, NodeKey to, Budget& budget)
{
    return Search(space, from, to, budget).path(budget);
}

} // namespace espalier::pushdown
