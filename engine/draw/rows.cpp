#include "draw/rows.h"

#include "figure/arrange.h"
#include "figure/route.h"

namespace espalier::draw {
namespace {

using figure::arrowLength;
using figure::Box;
using figure::Edge;
using figure::Figure;
using figure::Layout;
using figure::Point;

constexpr double rowGap = 26;
constexpr double sideRoom = 22; ///< On both sides of the rows, for the edges that join them.
constexpr double laneWidth = 9; ///< For each other edge between rows.

/// The row of each node of the spine. A loop is not cut unless it is much longer than a row.
std::vector<std::uint32_t> rowsAlong(const Figure& figure, const std::vector<std::uint32_t>& spine)
{
    std::vector<bool> startsLoop(figure.nodes.size());
    for (const Edge& edge : figure.edges)
        if (edge.loopsBack)
            startsLoop[edge.to] = true;

    const std::size_t perRow = figure.arrangement.levelsPerRow;
    std::vector<std::uint32_t> rows;
    std::uint32_t row = 0;
    std::size_t filled = 0;
    bool inLoop = false;
    for (const std::uint32_t node : spine) {
        const std::size_t left = spine.size() - rows.size();
        const bool startsShortLoop = !inLoop && startsLoop[node] && 2 * left <= 3 * perRow;
        // A last row of one node would look lost.
        if (!inLoop && filled > 1 && left > 1 && filled + (startsShortLoop ? left : 1) > perRow) {
            ++row;
            filled = 0;
        }
        inLoop = inLoop || startsShortLoop;
        rows.push_back(row);
        ++filled;
    }
    return rows;
}

/// A node off the spine joins the row of the nearest node on it.
Partition assignRows(const Figure& figure, const std::vector<std::uint32_t>& spine)
{
    Partition assigned{std::vector(figure.nodes.size(), none<std::uint32_t>), spine};
    const std::vector<std::uint32_t> rows = rowsAlong(figure, spine);
    for (std::size_t level = 0; level < spine.size(); ++level)
        assigned.pieceOf[spine[level]] = rows[level];
    spread(assigned, neighboursIn(figure), 0);
    for (std::uint32_t node = 0; node < figure.nodes.size(); ++node)
        assigned.join(node, rows.back());
    return assigned;
}

/// Straight from corner to corner, with the corners rounded. The last point is the tip.
figure::Route through(std::vector<Point> corners)
{
    constexpr double radius = 12;
    figure::Route route{{corners.front()}, corners.back()};
    corners.back() = route.tip - (route.tip - corners[corners.size() - 2]).unit() * arrowLength;
    const auto lineTo = [&](Point end) {
        route.curve.insert(route.curve.end(), {Point(route.curve.back()), end, end});
    };
    for (std::size_t i = 1; i + 1 < corners.size(); ++i) {
        const auto towards = [&](Point other) {
            return corners[i] + (other - corners[i]).unit() * std::min(radius, (other - corners[i]).length() / 2);
        };
        const Point before = towards(corners[i - 1]);
        const Point after = towards(corners[i + 1]);
        lineTo(before);
        route.curve.insert(route.curve.end(),
                           {before + (corners[i] - before) * 0.55, after + (corners[i] - after) * 0.55, after});
    }
    lineTo(corners.back());
    return route;
}

/// Stacks the rows, and runs the edges between them through the gaps and the margins.
class Stack {
public:
    Stack(const Figure& figure, const std::vector<std::uint32_t>& spine, const std::vector<std::uint32_t>& rowOf)
        : figure_(figure), rowOf_(rowOf), lanes_(std::ranges::max(rowOf) + 2), isReturn_(figure.edges.size())
    {
        whole_.nodes.resize(figure.nodes.size());
        whole_.edges.resize(figure.edges.size());
        std::map<std::uint32_t, std::uint32_t> nextOnSpine;
        for (std::size_t level = 1; level < spine.size(); ++level)
            nextOnSpine[spine[level - 1]] = spine[level];
        for (std::uint32_t i = 0; i < figure.edges.size(); ++i) {
            const Edge& edge = figure.edges[i];
            if (rowOf[edge.from] == rowOf[edge.to])
                continue;
            const auto next = nextOnSpine.find(edge.from);
            isReturn_[i] = next != nextOnSpine.end() && next->second == edge.to;
            if (isReturn_[i])
                nextOnSpine.erase(next);
            lanes_[gapLeftBy(edge)].emplace(i, 0);
            lanes_[gapEnteredFrom(edge)].emplace(i, 0);
        }
    }

    void add(const Piece& row, Layout part)
    {
        const Box bounds = boundsOf(row.figure, part);
        const Point corner{sideRoom, fillGap()};
        paste(row, std::move(part), corner - bounds.low, whole_);
        rows_.push_back({corner, corner + bounds.high - bounds.low});
    }

    Layout finish() &&
    {
        for (std::uint32_t i = 0; i < figure_.edges.size(); ++i)
            if (rowOf_[figure_.edges[i].from] != rowOf_[figure_.edges[i].to])
                whole_.edges[i] = isReturn_[i] ? carriageReturn(i) : detour(i);
        return std::move(whole_);
    }

private:
    // Gap k lies above row k.
    std::uint32_t gapLeftBy(const Edge& edge) const { return rowOf_[edge.from] + (goesDown(edge) ? 1 : 0); }
    std::uint32_t gapEnteredFrom(const Edge& edge) const { return rowOf_[edge.to] + (goesDown(edge) ? 0 : 1); }
    bool goesDown(const Edge& edge) const { return rowOf_[edge.to] > rowOf_[edge.from]; }

    /// Gives each edge in the next gap its height, with room for its label above it. Returns the next row's top.
    double fillGap()
    {
        if (rows_.empty())
            return 0;
        double bottom = rows_.back().high.y + rowGap / 2 - laneWidth;
        for (auto& [edge, height] : lanes_[rows_.size()]) {
            const bool isLabelledHere = gapLeftBy(figure_.edges[edge]) == rows_.size();
            height = bottom += std::max(laneWidth, isLabelledHere ? figure_.edges[edge].labelSize.height + 2 : 0);
        }
        return bottom + rowGap / 2 + 4;
    }

    figure::Route labelled(figure::Route route, const Edge& edge, Point below) const
    {
        if (edge.hasLabel())
            route.label = below - Point{0, edge.labelSize.height / 2};
        return route;
    }

    /// Out to the right of a row, back along the gap beneath it, and into the next row from the left.
    figure::Route carriageReturn(std::uint32_t position) const
    {
        const Edge& edge = figure_.edges[position];
        const Box from = whole_.nodes[edge.from].box();
        const Box to = whole_.nodes[edge.to].box();
        const double right = rows_[rowOf_[edge.from]].high.x + sideRoom - 4;
        const double lane = lanes_[gapLeftBy(edge)].at(position);
        const Point start{from.high.x, from.centre().y};
        const Point tip{to.low.x - 1, to.centre().y};
        return labelled(through({start, {right, start.y}, {right, lane}, {-4, lane}, {-4, tip.y}, tip}), edge,
                        {right - 10 - edge.labelSize.width / 2, lane});
    }

    /// Into the gap on the target's side and along it; to a farther row, by way of the left margin.
    figure::Route detour(std::uint32_t position)
    {
        const Edge& edge = figure_.edges[position];
        const figure::Place& from = whole_.nodes[edge.from];
        const figure::Place& to = whole_.nodes[edge.to];
        const double down = goesDown(edge) ? 1 : -1;
        const Point start = from.centre + Point{0, down * from.size.height / 2};
        const Point tip = to.centre - Point{0, down * (to.size.height / 2 + 1)};
        const double first = lanes_[gapLeftBy(edge)].at(position);
        const double last = lanes_[gapEnteredFrom(edge)].at(position);
        if (gapLeftBy(edge) == gapEnteredFrom(edge))
            return labelled(through({start, {start.x, first}, {tip.x, first}, tip}), edge,
                            {(start.x + tip.x) / 2, first});
        margin_ -= laneWidth;
        return labelled(through({start, {start.x, first}, {margin_, first}, {margin_, last}, {tip.x, last}, tip}), edge,
                        {(start.x + margin_) / 2, first});
    }

    const Figure& figure_;
    const std::vector<std::uint32_t>& rowOf_;
    std::vector<std::map<std::uint32_t, double>> lanes_; ///< For each gap, the edges in it and their heights.
    std::vector<bool> isReturn_;
    std::vector<Box> rows_;
    double margin_ = -12;
    Layout whole_;
};

} // namespace

Layout layOutInRows(const Figure& figure, const LayOut& layOutRow)
{
    if (figure.arrangement.levelsPerRow == 0 || figure.nodes.empty())
        return layOutRow(figure);
    const std::vector<std::uint32_t> spine = spineOf(figure);
    const Partition assigned = assignRows(figure, spine);
    const std::vector<Piece> rows = cut(figure, assigned);
    if (rows.size() == 1)
        return layOutRow(figure);
    Stack stack(figure, spine, assigned.pieceOf);
    for (const Piece& row : rows)
        stack.add(row, layOutRow(row.figure));
    return std::move(stack).finish();
}

} // namespace espalier::draw
