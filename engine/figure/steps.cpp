#include "figure/steps.h"

namespace espalier::figure {
namespace {

constexpr auto noEdge = none<std::uint32_t>;

std::vector<Step> depthFirst(const evidence::Picture& picture)
{
    const bool hasPath = std::ranges::any_of(picture.edges, &evidence::Edge::emphasised);
    std::vector<std::vector<Step>> onwards(picture.nodes.size());
    for (std::uint32_t i = 0; i < picture.edges.size(); ++i)
        if (picture.edges[i].emphasised || !hasPath)
            onwards[picture.edges[i].from].push_back({picture.edges[i].to, i});
    const auto hasSteps = [](const std::vector<Step>& steps) { return !steps.empty(); };
    const auto first = hasPath ? std::ranges::find_if(onwards, hasSteps) - onwards.begin() : 0;

    std::vector<Step> steps;
    std::vector<bool> seen(picture.nodes.size());
    for (std::vector<Step> open{{static_cast<std::uint32_t>(first)}}; !open.empty();) {
        const Step step = open.back();
        open.pop_back();
        if (seen[step.node])
            continue;
        seen[step.node] = true;
        steps.push_back(step);
        open.insert(open.end(), onwards[step.node].rbegin(), onwards[step.node].rend());
    }
    return steps;
}

/// A graph is the model, so all of it stays in sight, and only the evidence grows.
void unmarkLater(Figure& figure)
{
    for (Node& node : figure.nodes) {
        const bool isOnPath = node.mark == evidence::Mark::Witness || node.mark == evidence::Mark::Fault;
        if (std::exchange(node.presence, Presence::Shown) == Presence::Later && isOnPath)
            node.mark = evidence::Mark::Plain;
    }
    for (Edge& edge : figure.edges) {
        if (std::exchange(edge.presence, Presence::Shown) == Presence::Later) {
            edge.emphasised = edge.loopsBack = edge.inLoop = false;
            edge.tags.clear();
        }
    }
}

/// In a tree, what hangs from a later node comes later too. A node's edge comes before those of its children.
void fadeLater(Figure& figure, std::uint32_t current)
{
    for (Edge& edge : figure.edges) {
        if (figure.nodes[edge.from].presence != Presence::Later)
            continue;
        edge.presence = Presence::Later;
        if (!edge.loopsBack && edge.to != current)
            figure.nodes[edge.to].presence = Presence::Later;
    }
}

} // namespace

std::vector<Step> stepsOf(const evidence::Picture& picture)
{
    if (picture.nodes.empty())
        return {};
    if (picture.trace.empty())
        return depthFirst(picture);
    std::vector<Step> steps;
    for (const std::uint32_t edge : picture.trace) {
        if (steps.empty() || steps.back().node != picture.edges[edge].from)
            steps.push_back({picture.edges[edge].from});
        steps.push_back({picture.edges[edge].to, edge});
    }
    return steps;
}

Figure figureAt(Figure figure, std::span<const Step> steps, std::size_t current)
{
    // Backwards, so that what comes twice counts from its first time.
    for (std::size_t i = steps.size(); i-- > 0;) {
        const Presence presence = i <= current ? Presence::Shown : Presence::Later;
        figure.nodes[steps[i].node].presence = presence;
        if (steps[i].edge != noEdge)
            figure.edges[steps[i].edge].presence = presence;
    }
    if (figure.isGraph())
        unmarkLater(figure);
    else
        fadeLater(figure, steps[current].node);
    figure.nodes[steps[current].node].presence = Presence::Current;
    return figure;
}

std::string pathOfStep(std::string path, std::size_t step, std::size_t steps)
{
    const std::string number = std::to_string(step + 1);
    return path.insert(path.rfind('.'), '-' + std::string(std::to_string(steps).size() - number.size(), '0') + number);
}

std::string spellSteps(const evidence::Picture& picture)
{
    const auto spell = [&](std::uint32_t position) {
        const evidence::Node& node = picture.nodes[position];
        if (node.mark == evidence::Mark::Gap)
            return '(' + node.label + ')';
        const bool hasState = picture.shape == evidence::Shape::Tree && !node.state.empty();
        return hasState ? node.label + " in " + node.state : nameOf(node);
    };
    std::string text;
    const std::optional<Loop> loop = loopOf(picture);
    std::size_t taken = 0;
    for (const Step& step : stepsOf(picture)) {
        if (step.edge == noEdge)
            continue;
        const evidence::Edge& edge = picture.edges[step.edge];
        if (loop && loop->start == taken++)
            text += "loop:\n";
        text += spell(edge.from) + (edge.label.empty() ? " --> " : " --" + edge.label + "--> ") + spell(edge.to) +
                (edge.tag.empty() ? "\n" : " [" + edge.tag + "]\n");
    }
    return text;
}

} // namespace espalier::figure
