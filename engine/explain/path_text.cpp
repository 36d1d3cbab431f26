#include "explain/path_text.h"

#include "core/wording.h"

namespace espalier::explain {

NodeKey sourceOf(const Path& path, std::size_t index)
{
    const auto omission = std::ranges::find(path.omissions, index, &Omission::after);
    if (omission != path.omissions.end())
        return omission->resumesAt;
    return index == 0 ? path.start : path.steps[index - 1].node;
}

std::string countedSteps(std::uint64_t steps)
{
    return steps >= tooManySteps ? "more than 10^18 steps" : counted(steps, "step");
}

std::uint64_t stepsBefore(const Path& path, std::size_t index)
{
    std::uint64_t steps = index;
    for (const Omission& omission : path.omissions)
        if (omission.after <= index)
            steps = std::min(steps + std::min(omission.steps, tooManySteps), tooManySteps);
    return steps;
}

std::string brief(std::string_view text)
{
    constexpr std::size_t longest = 70;
    if (text.size() <= longest)
        return std::string(text);
    std::size_t length = longest;
    while (continuesCodePoint(text[length]) && length > 0)
        --length;
    return std::string(text.substr(0, length)) + "...";
}

std::string PathText::phrase(const Path& path) const
{
    constexpr std::size_t mostSpelt = 6;
    if (path.ending == Ending::Stutters && path.steps.empty())
        return "staying at this dead end";
    if (path.ending != Ending::Stops)
        return "a path of " + extent(path);
    const std::string to = " to " + brief(space_.nameOf(path.end()));
    if (path.steps.empty())
        return "the empty path";
    const auto isUnlabelled = [&](Step step) { return space_.textOf(step.label).empty(); };
    if (path.steps.size() > mostSpelt || !path.omissions.empty() || std::ranges::any_of(path.steps, isUnlabelled))
        return "a path of " + extent(path) + to;
    std::string labels;
    for (const Step step : path.steps)
        appendListed(labels, brief(space_.textOf(step.label)));
    return (path.steps.size() == 1 ? "the step " : "the steps ") + labels + to;
}

std::string PathText::extent(const Path& path) const
{
    const std::uint64_t steps = stepsBefore(path, path.steps.size());
    if (path.ending == Ending::Stops)
        return countedSteps(steps);
    if (path.ending == Ending::Stutters)
        return countedSteps(steps) + " into a dead end";
    if (path.ending == Ending::Fades && steps + path.beyond == 0)
        return "unknown length";
    if (path.ending == Ending::Fades)
        return (path.beyond < tooManySteps ? "at least " : "") + countedSteps(steps + path.beyond);
    if (path.ending == Ending::GoesOn || steps == tooManySteps)
        return countedSteps(steps) + " that goes on for ever";
    const std::uint64_t stem = stepsBefore(path, path.loopStart);
    return (stem == 0 ? countedSteps(steps) + " in a loop"
                      : countedSteps(stem) + " and then a loop of " + countedSteps(steps - stem));
}

std::string PathText::line(const Path& path, std::size_t index) const
{
    const auto [label, target] = path.steps[index];
    const std::uint64_t before = stepsBefore(path, index);
    const std::string number = before == tooManySteps ? "" : grouped(before + 1) + ". ";
    const std::string_view text = space_.textOf(label);
    const std::string tag = tagOf(label);
    return number + brief(space_.nameOf(sourceOf(path, index))) +
           (text.empty() ? " --> " : " --" + brief(text) + "--> ") + brief(space_.nameOf(target)) +
           (tag.empty() ? "" : "  (" + tag + ')');
}

std::string PathText::ending(const Path& path) const
{
    if (path.ending == Ending::Stops)
        return {};
    if (path.ending == Ending::Stutters)
        return brief(space_.nameOf(path.end())) + " has no successor, so the path stays there for ever.";
    if (path.ending == Ending::Fades)
        return "The rest of the path is too far to follow.";
    if (path.ending == Ending::GoesOn)
        return "The path goes on for ever.";
    const std::uint64_t stem = stepsBefore(path, path.loopStart);
    const std::string first = stem == tooManySteps
                                  ? "The step from " + brief(space_.nameOf(sourceOf(path, path.loopStart)))
                                  : "Step " + grouped(stem + 1);
    return (path.loopStart + 1 == path.steps.size() ? "The last step repeats" : first + " and those after it repeat") +
           (path.ending == Ending::Pumps && !space_.isTree() ? " for ever, on a stack that grows each time."
                                                             : " for ever.");
}

std::string PathText::tagOf(std::uint32_t label) const
{
    std::string names;
    if (formula_)
        for (const logic::Tag& tag : formula_->tags)
            if (formula_->actions[tag.action].labels.contains(label))
                appendListed(names, tag.name);
    return names;
}

} // namespace espalier::explain
