#include "draw/draw.h"

#include "core/wording.h"
#include "draw/graphviz.h"
#include "draw/isolate.h"
#include "draw/layers.h"
#include "draw/rows.h"
#include "draw/tree.h"
#include "figure/arrange.h"
#include "figure/dot.h"
#include "figure/steps.h"
#include "figure/svg.h"
#include "figure/tikz.h"

#include <algorithm>
#include <array>

namespace espalier::draw {
namespace {

using figure::DrawError;
using figure::Figure;
using figure::Format;

struct Attempt {
    Engine engine;
    int seconds;
};

constexpr std::array attempts{Attempt{Engine::Dot, 1}, Attempt{Engine::QuickDot, 3}, Attempt{Engine::Sfdp, 30}};
constexpr int secondsToRender = 120;

/// Layers make a tangle of a graph with many cycles, and the quicker dot one that is also vast.
bool suits(Engine engine, const Figure& figure)
{
    constexpr std::size_t mostCycles = 200;
    if (!figure.isGraph() || figure.hasRows() || engine == Engine::Sfdp)
        return true;
    constexpr std::size_t mostPassedLayers = 1500; // dot would not end within its time
    return engine == Engine::Dot && figure.edges.size() <= figure.nodes.size() + mostCycles &&
           (figure.arrangement.levelsPerRow > 0 || passedLayers(figure) <= mostPassedLayers);
}

/// Graphviz would shrink a PNG with a longer side, and say so only in a warning.
void requirePngFits(figure::Size size, double scale, Budget& budget)
{
    constexpr double longestSide = 32767;
    constexpr double mostPixels = 250e6;
    constexpr std::size_t bytesPerPixel = 4;
    if (!(scale > 0))
        throw DrawError("The scale must be above 0.");
    const figure::Size pixels = {size.width * scale * figure::pixelsPerPoint,
                                 size.height * scale * figure::pixelsPerPoint};
    if (std::max(pixels.width, pixels.height) <= longestSide && pixels.width * pixels.height <= mostPixels) {
        budget.charge(static_cast<std::size_t>(pixels.width * pixels.height) * bytesPerPixel);
        return;
    }
    const auto count = [](double length) { return grouped(static_cast<std::uint64_t>(std::min(length, 1e18))); };
    throw DrawError("A PNG of " + count(pixels.width) + " by " + count(pixels.height) +
                    " pixels is too large. Use SVG or a smaller scale.");
}

void loadWithin(Budget& budget)
{
    constexpr std::size_t librariesBytes = std::size_t{8} << 20;
    budget.charge(librariesBytes);
    loadGraphviz();
}

figure::Layout layOutConnected(Engine engine, const Figure& figure)
{
    // dot draws a small tree more tightly, but its time grows with the square of the size.
    constexpr std::size_t mostForDot = 200;
    if (figure.nodes.size() > mostForDot)
        if (std::optional<figure::Layout> layout = layOutTree(figure))
            return std::move(*layout);
    return layOutWith(engine, figure);
}

} // namespace

figure::Layout layOut(const Figure& figure, Budget& budget)
{
    loadWithin(budget);
    std::string failure;
    for (const Attempt& attempt : attempts) {
        if (!suits(attempt.engine, figure))
            continue;
        const auto job = [&] {
            const LayOut connected = [&](const Figure& part) { return layOutConnected(attempt.engine, part); };
            return encode(layOutInRows(figure, [&](const Figure& row) { return layOutInComponents(row, connected); }));
        };
        try {
            return decodeLayout(isolate(job, attempt.seconds, budget), figure);
        } catch (const JobFailed& failed) {
            failure = failed.what();
        }
    }
    throw DrawError("No layout was found for " + counted(figure.nodes.size(), "node") + " and " +
                    counted(figure.edges.size(), "edge") + ". " + failure);
}

std::string render(const Figure& figure, const figure::Rendering& rendering, Budget& budget)
{
    if (rendering.format == Format::Dot)
        return dotOf(figure, rendering.palette);
    const figure::Drawing drawing = drawingOf(figure, rendering.layout);
    const figure::Size size = drawing.frame.size();
    if (rendering.format == Format::Svg)
        return svgOf(drawing, rendering.palette);
    if (rendering.format == Format::Tikz) {
        if (std::max(size.width, size.height) > figure::longestTikzSide)
            throw DrawError("The picture is too large for TeX. Fold some of it, or use PDF.");
        return tikzOf(drawing, rendering.palette);
    }
    if (rendering.format == Format::Png)
        requirePngFits(size, rendering.scale, budget);
    const auto job = [&] { return paint(drawing, rendering.format, rendering.scale, rendering.palette); };
    loadWithin(budget);
    return isolate(job, secondsToRender, budget);
}

std::vector<std::string> render(evidence::Picture picture, const Export& wanted, Budget& budget)
{
    constexpr figure::Size page{.width = 800, .height = 500};
    figure::bundleEdges(picture);
    const std::vector<figure::Step> steps = wanted.eachStep ? figure::stepsOf(picture) : std::vector<figure::Step>();
    if (steps.size() > figure::mostStepFigures)
        throw DrawError("The picture has " + counted(steps.size(), "step") +
                        ", and there is a figure for each of at most " + grouped(figure::mostStepFigures) + '.');
    Figure figure = figure::figureOf(picture);
    figure.arrangement = arrange(figure, page);
    const figure::Rendering rendering{wanted.format == Format::Dot ? figure::Layout() : layOut(figure, budget),
                                      wanted.format, wanted.scale, wanted.palette};
    if (steps.empty())
        return {render(figure, rendering, budget)};
    std::vector<std::string> files;
    for (std::size_t step = 0; step < steps.size(); ++step) {
        files.push_back(render(figureAt(figure, steps, step), rendering, budget));
        budget.spend(files.back().size());
    }
    return files;
}

std::string answer(const std::string& request)
try {
    const auto [figure, rendering, memoryBytes] = figure::decodeRequest(request);
    Budget budget({.memoryBytes = memoryBytes});
    return rendering ? render(figure, *rendering, budget) : encode(layOut(figure, budget));
} catch (const BudgetExhausted&) {
    throw DrawError("Drawing it needs more memory than the limit leaves.");
}

} // namespace espalier::draw
