#include "scheme/explain/narrator.h"

#include "core/wording.h"
#include "scheme/explain/rewriting_steps.h"

namespace espalier::scheme {
namespace {

using namespace evidence;
using namespace model;

constexpr std::size_t faultsListed = 5;

std::string steps(std::uint64_t count)
{
    return count == longestLength ? "more than 10^18 steps" : counted(count, "step");
}

/// Whether it is a path on which each node is read in one state.
bool isOneThread(const Counterexample& counterexample)
{
    return counterexample.isPath() && std::ranges::all_of(counterexample.nodes(), [&](Place place) {
               return counterexample.run().visitsAt(place).size() == 1;
           });
}

std::string sentenceOnPriorities(std::span<const std::uint32_t> priorities)
{
    std::string listed;
    for (const std::uint32_t priority : priorities)
        appendListed(listed, std::to_string(priority), priority == priorities.back() ? " or " : ", ");
    return "The types show that every run fails, or has an endless path whose largest recurring priority, " + listed +
           ", is odd.";
}

} // namespace

Narrator::Narrator(const SchemeFile& file, const ValueTree& tree) : file_(file), tree_(tree), lines_(file.text)
{
    for (const Rule& rule : file.scheme.rules)
        if (rule.isDefined())
            rulesByBody_.push_back(&rule);
    std::ranges::sort(rulesByBody_, {}, &Rule::body);
}

const Rule& Narrator::ruleHolding(TermId term) const
{
    return **std::ranges::lower_bound(rulesByBody_, term, {}, &Rule::body);
}

Origin Narrator::originOf(TermId occurrence) const
{
    return {.name = file_.scheme.terms[occurrence].span, .rule = ruleHolding(occurrence).span};
}

Origin Narrator::originOf(Place place) const
{
    const TreeNode& node = tree_[place];
    if (node.sight == Sight::Undefined)
        return {.name = file_.scheme.rules[node.undefinedRule].span};
    return node.occurrence == none<TermId> ? Origin() : originOf(node.occurrence);
}

Origin Narrator::originOf(Place place, const Run& run, Side side) const
{
    Origin origin = originOf(place);
    if (!run.isExpanded(place))
        return origin;
    const Automaton& automaton = *file_.automaton;
    const Visit& visit = run.visitsAt(place).front();
    if (const Choice* choice = automaton.choice(visit.state, tree_[place].terminal)) {
        const auto isMade = [&](Move move) { return std::ranges::binary_search(visit.moves, move); };
        for (const TransitionId id : automaton.transitionPool[choice->transitions])
            if (origin.transition.empty() && holds(automaton, automaton.transitions[id].formula, side, isMade))
                origin.transition = automaton.transitions[id].span;
    }
    return origin;
}

std::string Narrator::labelOf(Place place) const
{
    if (tree_[place].sight == Sight::Pending)
        return "?";
    return tree_[place].sight == Sight::Bottom ? "⊥" : tree_.nameAt(place);
}

std::string Narrator::statesAt(Place place, const Run& run) const
{
    std::string states;
    for (const Visit& visit : run.visitsAt(place))
        appendListed(states, nameOf(visit.state), ", ");
    return states;
}

std::string Narrator::provenance(TermId occurrence) const
{
    const Term& term = file_.scheme.terms[occurrence];
    const Rule& rule = ruleHolding(occurrence);
    return "This " + file_.scheme.terminals[term.terminal()].name + " was written " +
           (rule.madeUp ? "on" : "in rule " + rule.name + ',') + " line " +
           std::to_string(lines_.positionOf(term.span.begin).line) + '.';
}

std::string Narrator::provenance(Place place) const
{
    const TreeNode& node = tree_[place];
    switch (node.sight) {
    case Sight::Pending:
        return "This node was not reached within the budget. Click it to go on.";
    case Sight::Bottom:
        return "This is ⊥: rewriting never yields a terminal here.";
    case Sight::Undefined:
        return "No rule defines " + tree_.nameAt(place) + '.';
    case Sight::Terminal:
        break;
    }
    if (node.occurrence == none<TermId>)
        return "This " + tree_.nameAt(place) + " is too many rewrites away to reach, but the types show it.";
    return provenance(node.occurrence);
}

std::string Narrator::refusal(StateId state, TerminalId terminal) const
{
    const std::string& name = file_.scheme.terminals[terminal].name;
    if (file_.automaton->choice(state, terminal))
        return "the transition of state " + nameOf(state) + " for " + name + " is false";
    return "state " + nameOf(state) + " has no transition for " + name;
}

std::optional<Fix> Narrator::startTransition(StateId state, TerminalId terminal) const
{
    const Automaton& automaton = *file_.automaton;
    if (automaton.choice(state, terminal) || automaton.transitions.empty())
        return std::nullopt;
    // After the state's last transition, or else after all.
    Span last = std::prev(automaton.transitions.end())->span;
    for (const Transition& transition : automaton.transitions)
        if (transition.state == state)
            last = transition.span;
    // A comment that ends the line stays on it.
    const std::string_view text = file_.text;
    const std::size_t lineEnd = std::min(text.find_first_of("\r\n", last.end), text.size());
    const std::string_view rest = text.substr(last.end, lineEnd - last.end);
    const bool isComment = rest.substr(std::min(rest.find_first_not_of(" \t"), rest.size())).starts_with("/*") &&
                           rest.find("/*") == rest.rfind("/*") && rest.find("*/") + 2 == rest.size();
    const std::uint32_t at = isComment ? nextIndex(lineEnd) : last.end;

    const std::string head = nameOf(state) + ' ' + file_.scheme.terminals[terminal].name;
    const char* lineBreak = text.find("\r\n") == std::string_view::npos ? "\n" : "\r\n";
    return Fix{"Add a transition for " + head, {{{at, at}, lineBreak + head + " -> "}, {{at, at}, "."}}};
}

std::string Narrator::movesAt(Place place, const Run& run, Side side) const
{
    std::string text;
    const TreeNode& node = tree_[place];
    for (const Visit& visit : run.visitsAt(place)) {
        std::string sentence = nameOf(visit.state);
        std::string moves;
        for (const Move move : visit.moves) {
            const std::string child = node.children.size == 1 ? "" : "to child " + std::to_string(move.child + 1) + ' ';
            appendListed(moves, child + "in " + nameOf(move.state), " and ");
        }
        if (node.sight == Sight::Pending)
            sentence += " reads a node that is not reached yet";
        else if (node.sight == Sight::Bottom)
            sentence += side == Side::Automaton ? " accepts ⊥" : " rejects ⊥";
        else if (!run.isExpanded(place))
            sentence += " reads " + labelOf(place) + "; its choice there is not reached yet";
        else if (!moves.empty())
            sentence += " reads " + labelOf(place) + ", and goes on " + moves;
        else if (side == Side::Automaton)
            sentence += " accepts " + labelOf(place);
        else
            sentence = "Here " + refusal(visit.state, node.terminal);
        appendListed(text, sentence + '.', " ");
    }
    return text;
}

std::string Narrator::word(std::span<const Place> path) const
{
    constexpr std::size_t eachEnd = 30;
    std::string text;
    for (std::size_t i = 0; i < path.size(); ++i) {
        if (i == eachEnd && path.size() > 3 * eachEnd) {
            text += " ... (" + grouped(path.size() - 2 * eachEnd) + " more) ...";
            i = path.size() - eachEnd;
        }
        appendListed(text, labelOf(path[i]), " ");
    }
    return text;
}

std::string Narrator::remainder(const Counterexample& counterexample, std::size_t shown) const
{
    const auto& measure = counterexample.measure();
    if (!measure)
        return "and so on";
    if (measure->length == 0)
        return "too far to follow";
    if (measure->length == longestLength)
        return steps(longestLength);
    return counted(measure->length - shown - (measure->ends.size() == 1 ? 1 : 0), "more step");
}

void Narrator::addFaults(const Counterexample& counterexample, std::vector<Reason>& reasons) const
{
    const auto& faults = counterexample.faults();
    for (const auto& [place, state] : std::span(faults).first(std::min(faults.size(), faultsListed))) {
        const TreeNode& node = tree_[place];
        std::string text = (counterexample.isPath() ? "At step " : "At depth ") + grouped(node.depth) + ", ";
        if (node.sight == Sight::Terminal)
            text += refusal(state, node.terminal);
        else if (file_.hasPriorities())
            text += "state " + nameOf(state) + " reads ⊥, and its priority " +
                    std::to_string(file_.automaton->states[state].priority) + " is odd";
        else
            text += "state " + nameOf(state) + " reads ⊥, which a finite run cannot do";
        const Origin origin = originOf(place, counterexample.run(), Side::Dual);
        reasons.push_back({0, text + '.', keyOf(place), origin});
        if (node.sight == Sight::Terminal)
            reasons.back().fix = startTransition(state, node.terminal);
        reasons.push_back({1, provenance(place), keyOf(place), origin, RewritingSteps::keyOf(tree_, place)});
    }
    if (faults.size() > faultsListed)
        reasons.push_back({0, "It fails in " + counted(faults.size() - faultsListed, "more place") + '.'});
}

void Narrator::addFarEnds(const Counterexample& counterexample, std::vector<Reason>& reasons) const
{
    const PathMeasure& measure = *counterexample.measure();
    const bool isCertain = measure.ends.size() == 1;
    std::string when = "At its last step, ";
    if (measure.length == longestLength)
        when = "After " + steps(measure.length) + ", ";
    else if (measure.length > 0)
        when = "At step " + grouped(measure.length) + ", ";
    if (!isCertain)
        reasons.push_back({0, when + "one of " + counted(measure.ends.size(), "fault") + " is met.", gapKey});

    for (const ProofId id : std::span(measure.ends).first(std::min(measure.ends.size(), faultsListed))) {
        const Proof& end = counterexample.typing()->proofs[id];
        const StateId state = counterexample.typing()->types[end.headType].state;
        const std::string text = refusal(state, file_.scheme.terms[end.term].terminal()) + '.';
        const NodeKey key = isCertain ? farEndKey : gapKey;
        reasons.push_back({isCertain ? 0U : 1U, (isCertain ? when : "Perhaps ") + text, key, originOf(end.term)});
        reasons.back().fix = startTransition(state, file_.scheme.terms[end.term].terminal());
        reasons.push_back({isCertain ? 1U : 2U, provenance(end.term), key, originOf(end.term)});
    }
}

Reason Narrator::loopSentence(const Counterexample& counterexample) const
{
    const Run& run = counterexample.run();
    const Place again = counterexample.loops().front();
    const Place first = run.repeats(again);
    Vector<Place> loop;
    std::uint32_t priority = 0;
    bool hasOneCopy = true;
    for (Place place = again; place != first;) {
        place = tree_[place].parent;
        loop.push_back(place);
        hasOneCopy = hasOneCopy && run.visitsAt(place).size() == 1;
        priority = std::max(priority, file_.automaton->states[run.visitsAt(place).front().state].priority);
    }
    std::ranges::reverse(loop);
    std::string text = "From step " + grouped(tree_[first].depth) + " on, the loop " + word(loop) + " repeats for ever";
    if (!file_.hasPriorities())
        text += ", so no run is finite";
    else if (hasOneCopy)
        text += ", and its largest priority, " + std::to_string(priority) + ", is odd";
    return {0, text + '.', keyOf(first), originOf(first, run, Side::Dual)};
}

std::string Narrator::extentSentence(const Counterexample& counterexample) const
{
    const Vector<Place> spine = counterexample.spine();
    if (!counterexample.isPath())
        return "The counterexample branches, since the automaton has choices and each of them fails. It has " +
               std::string(counterexample.isComplete() ? "" : "more than ") +
               counted(counterexample.nodes().size(), "node") + ". One branch " +
               (counterexample.faults().empty() ? "begins: " : "is: ") + word(spine);
    if (!counterexample.loops().empty())
        return "The path, once round the loop: " + word(spine);
    if (counterexample.isComplete())
        return "The path has " + steps(spine.size()) + ": " + word(spine);
    if (spine.empty())
        return "Even its first node is too many rewrites away to list.";
    constexpr std::size_t beginning = 40;
    return "The path begins: " + word(std::span(spine).first(std::min(spine.size(), beginning))) + " ...";
}

std::vector<Reason> Narrator::summarise(const Counterexample& counterexample) const
{
    std::vector<Reason> reasons;
    addFaults(counterexample, reasons);
    if (!counterexample.loops().empty())
        reasons.push_back(loopSentence(counterexample));
    const Typing* typing = counterexample.typing();
    const bool isAllShown =
        counterexample.isComplete() && (counterexample.loops().empty() || isOneThread(counterexample));
    if (counterexample.measure()) {
        addFarEnds(counterexample, reasons);
    } else if (typing && !typing->recurringPriorities.empty() && !isAllShown) {
        reasons.push_back({0, sentenceOnPriorities(typing->recurringPriorities)});
    } else if (reasons.empty()) {
        if (!typing || typing->justification == Justification::Derivation)
            reasons.push_back({0, "The counterexample is finite, but it ends beyond what is listed."});
        else
            reasons.push_back({0, "The types show that every run fails or goes on for ever, beyond what is listed."});
    }
    reasons.push_back({0, extentSentence(counterexample), counterexample.nodes().empty() ? gapKey : keyOf(rootPlace)});
    return reasons;
}

} // namespace espalier::scheme
