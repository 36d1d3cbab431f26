#include "figure/routing.h"

#include <array>
#include <numbers>

namespace espalier::figure {
namespace {

constexpr double costOfHittingNode = 1000;
constexpr double costOfHittingLabel = 120;
constexpr double costOfTouchingEdge = 25; ///< For each of its points.

/// Clockwise from the right, in eighths of a turn.
Point headingAt(int eighths)
{
    const double angle = eighths * (std::numbers::pi / 4);
    return {std::cos(angle), std::sin(angle)};
}

/// The centre of a box of `size` that stands just off `point`, towards `side`.
Point besides(Point point, Point side, Size size)
{
    return point + side * ((std::abs(side.x) * size.width + std::abs(side.y) * size.height) / 2 + 1);
}

/// What is drawn so far, as far as it lies in a region.
class Obstacles {
public:
    struct Line {
        Box bounds;
        std::vector<Point> points;
    };

    Obstacles() = default;
    Obstacles(const Figure& figure, const Layout& layout) : nodes_(layout.nodes)
    {
        for (std::size_t i = 0; i < figure.edges.size(); ++i)
            if (!layout.edges[i].curve.empty())
                add(layout.edges[i], figure.edges[i].labelSize);
    }

    void add(const Route& route, Size label)
    {
        lines_.push_back(std::make_shared<const Line>(Line{boundsOf(route), pointsOf(route)}));
        if (route.label)
            labels_.push_back(Box::around(*route.label, label));
    }

    Obstacles within(const Box& region) const
    {
        Obstacles near;
        std::ranges::copy_if(nodes_, std::back_inserter(near.nodes_),
                             [&](const Place& node) { return node.box().meets(region); });
        std::ranges::copy_if(labels_, std::back_inserter(near.labels_),
                             [&](const Box& label) { return label.meets(region); });
        std::ranges::copy_if(lines_, std::back_inserter(near.lines_),
                             [&](const auto& line) { return line->bounds.meets(region); });
        return near;
    }

    /// Of a curve between these nodes. Crossing another edge is free.
    double costOf(const Route& route, const Place& from, const Place& to) const
    {
        const std::vector<Point> points = pointsOf(route);
        const Box bounds = boundsOf(route).grown(8);
        double cost = 0;
        for (const Place& node : nodes_)
            if (node != from && node != to && node.box().meets(bounds) &&
                std::ranges::any_of(points, [&](Point point) { return distanceFrom(node, point) < 8; }))
                cost += costOfHittingNode;
        for (const Box& label : labels_)
            if (label.meets(bounds) && std::ranges::any_of(points, [&](Point point) { return label.contains(point); }))
                cost += costOfHittingLabel;
        return cost;
    }

    /// Of something that should have the box to itself, but for the node that it belongs to.
    double costOf(const Box& box, const Place* owner = nullptr) const
    {
        double cost = 0;
        for (const Place& node : nodes_)
            if (node.box().meets(box) && (!owner || node != *owner))
                cost += costOfHittingNode;
        for (const Box& label : labels_)
            cost += label.meets(box) ? 4 * costOfHittingLabel : 0;
        for (const auto& line : lines_)
            if (line->bounds.meets(box))
                cost += costOfTouchingEdge * static_cast<double>(std::ranges::count_if(
                                                 line->points, [&](Point point) { return box.contains(point); }));
        return cost;
    }

private:
    std::vector<Place> nodes_;
    std::vector<Box> labels_;
    std::vector<std::shared_ptr<const Line>> lines_;
};

/// Keeps the cheapest of the routes that it is offered, and the first among equals.
struct Cheapest {
    void offer(Route candidate, double itsCost)
    {
        if (itsCost < cost) {
            route = std::move(candidate);
            cost = itsCost;
        }
    }

    Route route;
    double cost = Box::far;
};

/// Puts the label beside a route of one piece, and gives the cost. The side `outwards` is tried first.
double placeLabel(Route& route, Size size, double outwards, const Obstacles& obstacles)
{
    double least = Box::far;
    double detour = 0;
    for (const double t : {0.5, 0.38, 0.62, 0.25, 0.75}) {
        const Point left = (cubicAt(route.curve, t + 0.01) - cubicAt(route.curve, t - 0.01)).unit().across();
        for (const double side : {outwards, -outwards}) {
            const Point centre = besides(cubicAt(route.curve, t), left * side, size);
            if (const double cost = obstacles.costOf(Box::around(centre, size)) + detour; cost < least) {
                least = cost;
                route.label = centre;
            }
            detour += 1;
        }
    }
    return least;
}

/// `taken` has the middles of the routes that join the same two nodes already, out of `siblings` in all.
Route bestArc(const Edge& edge, const Layout& layout, std::size_t siblings, const std::vector<Point>& taken,
              const Obstacles& all)
{
    constexpr std::array bends{0.0, 13.0, -13.0, 30.0, -30.0, 48.0, -48.0, 70.0, -70.0, 100.0, -100.0, 140.0, -140.0};
    const Place& from = layout.nodes[edge.from];
    const Place& to = layout.nodes[edge.to];
    Box region = from.box();
    region.include(to.box());
    const Obstacles obstacles = all.within(region.grown(150 + edge.labelSize.width));
    const Point left = (to.centre - from.centre).unit().across();
    const double aboveOrRight = left.y < -0.3 || (left.y < 0.3 && left.x > 0) ? 1 : -1;

    Cheapest best;
    for (const double bend : bends) {
        if (std::abs(bend) >= best.cost || (bend == 0 && siblings == 2))
            continue;
        Route route = arcBetween(from, to, bend);
        double cost = std::abs(bend) + obstacles.costOf(route, from, to);
        const Point middle = cubicAt(route.curve, 0.5);
        for (const Point other : taken)
            cost +=
                std::abs((middle - other).x * left.x + (middle - other).y * left.y) < 15 ? costOfHittingNode / 2 : 0;
        if (edge.hasLabel() && cost < best.cost)
            cost += placeLabel(route, edge.labelSize, bend == 0 ? aboveOrRight : std::copysign(1, bend), obstacles) / 2;
        best.offer(std::move(route), cost);
    }
    return std::move(best.route);
}

Route bestLoop(const Edge& edge, const Place& node, bool isInitial, const Obstacles& all)
{
    const Obstacles obstacles = all.within(node.box().grown(100 + edge.labelSize.width + edge.labelSize.height));
    Cheapest best;
    double detour = 0;
    for (const int eighths : {-2, 0, 2, 4, -1, -3, 1, 3}) {
        const Point out = headingAt(eighths);
        Route route = loopOn(node, out);
        double cost = detour++ + obstacles.costOf(boundsOf(route), &node);
        if (isInitial && eighths == 4)
            cost += costOfTouchingEdge;
        if (edge.hasLabel()) {
            route.label = besides(cubicAt(route.curve, 0.5), out, edge.labelSize);
            cost += obstacles.costOf(Box::around(*route.label, edge.labelSize));
        }
        best.offer(std::move(route), cost);
    }
    return std::move(best.route);
}

} // namespace

void completeRoutes(const Figure& figure, Layout& layout)
{
    struct Siblings {
        std::size_t count = 0;
        std::vector<Point> middles;
    };
    std::map<std::pair<std::uint32_t, std::uint32_t>, Siblings> siblings;
    std::vector<std::uint32_t> missing;
    for (std::uint32_t i = 0; i < figure.edges.size(); ++i) {
        Siblings& same = siblings[std::minmax(figure.edges[i].from, figure.edges[i].to)];
        ++same.count;
        if (layout.edges[i].curve.empty())
            missing.push_back(i);
        else
            same.middles.push_back(boundsOf(layout.edges[i]).centre());
    }
    if (missing.empty())
        return;

    // Short edges have the least choice, so they go first. Loops take what is left.
    std::ranges::stable_sort(missing, {}, [&](std::uint32_t i) {
        const Edge& edge = figure.edges[i];
        return edge.from == edge.to ? Box::far
                                    : (layout.nodes[edge.from].centre - layout.nodes[edge.to].centre).length();
    });
    Obstacles obstacles(figure, layout);
    for (const std::uint32_t i : missing) {
        const Edge& edge = figure.edges[i];
        Siblings& same = siblings[std::minmax(edge.from, edge.to)];
        layout.edges[i] = edge.from == edge.to
                              ? bestLoop(edge, layout.nodes[edge.from], figure.nodes[edge.from].isInitial, obstacles)
                              : bestArc(edge, layout, same.count, same.middles, obstacles);
        same.middles.push_back(cubicAt(layout.edges[i].curve, 0.5));
        obstacles.add(layout.edges[i], edge.labelSize);
    }
}

Route entryOf(const Figure& figure, const Layout& layout, std::uint32_t node)
{
    constexpr double length = 24;
    const Obstacles obstacles(figure, layout);
    Cheapest best;
    for (const int eighths : {4, -3, -2, 3, -1, 2, 1, 0}) {
        const Point out = headingAt(eighths);
        const Point tip = rimOf(layout.nodes[node], out) + out;
        const Point start = tip + out * length;
        const Point end = tip + out * arrowLength;
        const Route route{{start, start, end, end}, tip};
        best.offer(route, obstacles.costOf(boundsOf(route).grown(4), &layout.nodes[node]));
    }
    return std::move(best.route);
}

} // namespace espalier::figure
