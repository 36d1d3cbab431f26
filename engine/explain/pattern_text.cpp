#include "explain/pattern_text.h"

#include "core/wording.h"

#include <array>

namespace espalier::explain {
namespace {

constexpr std::array faults{"{P} occurs",
                            "{P} never occurs",
                            "{P} occurs more than {K} times",
                            "a step is not {P}",
                            "{P} occurs with no {S} before it",
                            "{P} gets no {S} after it",
                            "{P} occurs without {S} and then {T} before it",
                            "{S} and then {T} occur with no {P} before them",
                            "{S} and then {T} get no {P} after them",
                            "{P} does not get {S} and then {T} after it",
                            "{P} does not get {S} and then, before any {Z}, {T} after it"};
constexpr std::array places{"", ", before the first {R}", ", after the first {Q}", ", between {Q} and the next {R}",
                            ", after {Q} and before any {R}"};

std::string filled(std::string_view sentence, const logic::Pattern& pattern)
{
    constexpr std::string_view repetitions = "{K} times";
    constexpr std::string_view predicate = "{P}";
    std::string text;
    for (std::size_t blank = sentence.find('{'); blank != std::string_view::npos; blank = sentence.find('{')) {
        const bool isBound = sentence.substr(blank).starts_with(repetitions);
        text += sentence.substr(0, blank);
        text += isBound ? counted(pattern.bound, "time") : brief(pattern.predicates.at(sentence[blank + 1]));
        sentence.remove_prefix(blank + (isBound ? repetitions : predicate).size());
    }
    return text.append(sentence);
}

/// The last few tagged steps, but none from before a segment that is closed.
std::vector<Entry> stepsThatMatter(const Path& path, const PathText& text, StateSpace& space, Budget& budget)
{
    constexpr std::size_t mostListed = 6;
    std::vector<Entry> entries;
    for (std::size_t index = path.steps.size(); index-- > 0 && entries.size() < mostListed;) {
        budget.spend();
        const Step step = path.steps[index];
        const std::string tag = text.tagOf(step.label);
        const bool closesEarlier = tag.find('R') != std::string::npos && index + 1 < path.steps.size();
        if (!tag.empty() && (!closesEarlier || tag.find('Q') != std::string::npos))
            entries.push_back({{0, text.line(path, index), step.node, space.originOf(sourceOf(path, index), step)}});
        if (closesEarlier)
            break;
    }
    std::ranges::reverse(entries);
    if (std::string ending = text.ending(path); !ending.empty())
        entries.push_back({{0, std::move(ending), path.end()}});
    else if (space.stepsFrom(path.end(), budget).empty())
        entries.push_back(
            {{0, "The run ends at " + brief(space.nameOf(path.end())) + ", which has no successor.", path.end()}});
    return entries;
}

} // namespace

Entry entryOn(const logic::Pattern& pattern, bool holds, NodeKey node, const SharedPath& counterexample,
              const PathText& text, StateSpace& space)
{
    const std::string from = " run from " + brief(space.nameOf(node)) + ", ";
    if (holds)
        return {{0, "On every" + from + filled(sentenceOf(pattern.kind, pattern.scope), pattern) + '.', node}};
    const std::string fault = std::string(faults.at(static_cast<std::size_t>(pattern.kind))) +
                              places.at(static_cast<std::size_t>(pattern.scope));
    Entry entry{{0, "On one" + from + filled(fault, pattern) + '.', node}};
    if (counterexample) {
        entry.isMain = true;
        entry.reasons = [counterexample, &text, &space](Budget& budget) {
            return stepsThatMatter(*counterexample, text, space, budget);
        };
    }
    return entry;
}

} // namespace espalier::explain
