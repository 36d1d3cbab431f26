#include "figure/figure.h"

#include "core/wording.h"
#include "figure/lettering.h"
#include "figure/text.h"

#include <array>

namespace espalier::figure {
namespace {

using evidence::Mark;
using evidence::Picture;
using evidence::Truth;

constexpr std::array extensions{"dot", "png", "svg", "pdf", "tex"};

Node reduced(const evidence::Node& node)
{
    constexpr std::size_t longestSymbol = 16;
    const bool opensAnyway = node.mark == Mark::Pending || node.mark == Mark::Gap;
    Node drawn{.name = nameOf(node),
               .label = shortened(node.label),
               .details = wrapped(node.state),
               .row = node.row,
               .mark = node.mark,
               .truth = node.truth,
               .isInitial = node.isInitial || node.mark == Mark::Initial,
               .isFolded = node.folding == evidence::Folding::Folded && !opensAnyway};
    for (const std::string& symbol : node.stack)
        drawn.stack.push_back(shortened(symbol, longestSymbol));
    return drawn;
}

Edge reduced(const evidence::Edge& edge)
{
    Edge drawn{.from = edge.from,
               .to = edge.to,
               .lines = shortenedLines(edge.label),
               .emphasised = edge.emphasised,
               .loopsBack = edge.loopsBack,
               .inLoop = edge.inLoop};
    if (!edge.tag.empty())
        drawn.tags.push_back(shortened(edge.tag));
    return drawn;
}

} // namespace

const char* extensionOf(Format format)
{
    return extensions.at(static_cast<std::size_t>(format));
}

std::optional<Format> formatOf(std::string_view path)
{
    for (std::size_t i = 0; i < extensions.size(); ++i)
        if (hasExtension(path, extensions.at(i)))
            return static_cast<Format>(i);
    return std::nullopt;
}

std::string nameOf(const evidence::Node& node)
{
    if (!node.row)
        return node.label;
    std::string stack;
    for (const std::string& symbol : node.stack)
        appendListed(stack, symbol, " ");
    return node.label + '<' + stack + '>';
}

std::optional<Loop> loopOf(const Picture& picture)
{
    // The way into a loop may already take some of its edges, so their marks alone do not say where it starts.
    const std::vector<std::uint32_t>& trace = picture.trace;
    Loop loop{trace.size(), false};
    for (std::size_t step = trace.size(); step-- > 0;) {
        if (!picture.edges[trace[step]].inLoop)
            break;
        const bool closes = picture.edges[trace[step]].from == picture.edges[trace.back()].to;
        if (closes || !loop.closes)
            loop = {step, closes};
    }
    return loop.start < trace.size() ? std::optional(loop) : std::nullopt;
}

void bundleEdges(Picture& picture)
{
    if (picture.shape != evidence::Shape::Graph)
        return;
    struct Bundle {
        std::size_t size = 0;
        std::uint32_t position = none<std::uint32_t>;
    };
    std::vector<bool> staysApart;
    staysApart.reserve(picture.edges.size());
    for (const evidence::Edge& edge : picture.edges)
        staysApart.push_back(edge.emphasised || edge.loopsBack || !edge.tag.empty() || edge.label.empty());
    for (const std::uint32_t edge : picture.trace)
        staysApart[edge] = true;
    std::map<std::pair<std::uint32_t, std::uint32_t>, Bundle> bundles;
    for (std::size_t i = 0; i < picture.edges.size(); ++i)
        bundles[{picture.edges[i].from, picture.edges[i].to}].size += staysApart[i] ? 0 : 1;

    std::vector<std::uint32_t> positions;
    for (evidence::Edge& edge : std::exchange(picture.edges, {})) {
        Bundle& bundle = bundles[{edge.from, edge.to}];
        const bool joins = !staysApart[positions.size()] && (edge.from == edge.to || bundle.size > 2);
        positions.push_back(nextIndex(picture.edges.size()));
        if (joins && bundle.position != none<std::uint32_t>) {
            picture.edges[bundle.position].label += '\n' + edge.label;
            continue;
        }
        if (joins)
            bundle.position = positions.back();
        picture.edges.push_back(std::move(edge));
    }
    for (std::uint32_t& edge : picture.trace)
        edge = positions[edge];
}

Figure figureOf(const Picture& picture)
{
    Figure figure{.shape = picture.shape, .arrangement = {}, .nodes = {}, .edges = {}};
    const bool showsTruth =
        std::ranges::any_of(picture.nodes, [](const evidence::Node& node) { return node.truth != Truth::Unmarked; });
    std::map<std::string, std::uint32_t> namesakes;
    for (const evidence::Node& node : picture.nodes) {
        Node& drawn = figure.nodes.emplace_back(reduced(node));
        drawn.size = sizeOfNode(drawn, picture.shape, showsTruth);
        if (const std::uint32_t count = figure.isGraph() ? ++namesakes[drawn.name] : 0; count > 1)
            drawn.name += " #" + std::to_string(count);
    }
    for (const evidence::Edge& edge : picture.edges)
        figure.edges.push_back(reduced(edge));
    if (const std::optional<Loop> loop = loopOf(picture)) {
        Edge& last = figure.edges[picture.trace.back()];
        last.loopsBack = loop->closes;
        last.tags.emplace_back(loop->closes ? "loop" : "and so on");
    }
    for (Edge& edge : figure.edges)
        edge.labelSize = sizeOfLabel(edge);
    return figure;
}

} // namespace espalier::figure
