#include "figure/route.h"

#include "figure/look.h"

namespace espalier::figure {
namespace {

Point between(Point from, Point to, double part)
{
    return from + (to - from) * part;
}

/// The t between `inner` and `outer` at which `at(t)` is `gap` away from the node.
template <class At> double crossing(const Place& node, double gap, const At& at, double inner, double outer)
{
    for (int round = 0; round < 16; ++round) {
        const double middle = (inner + outer) / 2;
        (distanceFrom(node, at(middle)) < gap ? inner : outer) = middle;
    }
    return outer;
}

/// The point on a wide node's axis that is nearest to `x`. An arc that aimed at its centre would only graze it.
Point anchorOf(const Place& node, double x)
{
    const double leeway = std::max(node.size.width - node.size.height, 0.0) / 2;
    return {std::clamp(x, node.centre.x - leeway, node.centre.x + leeway), node.centre.y};
}

/// How far `point` must go along `heading` to be `gap` from the node. Nothing if that is far, or it passes by.
std::optional<double> wayToRim(const Place& node, Point point, Point heading, double gap)
{
    constexpr double farthest = 24;
    double way = -farthest;
    if (distanceFrom(node, point + heading * way) < gap)
        return std::nullopt;
    for (int round = 0; round < 30 && way < farthest; ++round) {
        const double left = distanceFrom(node, point + heading * way) - gap;
        if (left < 0.05)
            return way;
        way += left;
    }
    return std::nullopt;
}

} // namespace

Point cubicAt(std::span<const Point> piece, double t)
{
    const Point middle = between(piece[1], piece[2], t);
    return between(between(between(piece[0], piece[1], t), middle, t),
                   between(middle, between(piece[2], piece[3], t), t), t);
}

Point rimOf(const Place& node, Point heading)
{
    const auto at = [&](double t) { return node.centre + heading * t; };
    return at(crossing(node, 0, at, 0, node.size.width + node.size.height));
}

Route arcBetween(const Place& from, const Place& to, double bend)
{
    const double x = (from.centre.x + to.centre.x) / 2;
    const Point source = anchorOf(from, x);
    const Point target = anchorOf(to, x);
    const Point control = between(source, target, 0.5) + (target - source).unit().across() * (2 * bend);
    const auto blossom = [&](double s, double t) {
        return between(between(source, control, s), between(control, target, s), t);
    };
    const auto at = [&](double t) { return blossom(t, t); };
    const double begin = crossing(from, 0, at, 0, 1);
    const double tip = crossing(to, 1, at, 1, 0);
    const double end = crossing({at(tip), {}}, arrowLength, at, tip, 0);
    const Point inner = blossom(begin, end);
    return {{at(begin), between(at(begin), inner, 2.0 / 3), between(at(end), inner, 2.0 / 3), at(end)}, at(tip)};
}

Route loopOn(const Place& node, Point out)
{
    constexpr double reach = 34;
    const Point middle = rimOf(node, out);
    const auto footAt = [&](double side) { return rimOf(node, (middle + out.across() * side - node.centre).unit()); };
    const Point start = footAt(9);
    const Point tip = footAt(-9);
    const Point arrival = (out - out.across() * 0.4).unit();
    return {{start, start + (out + out.across() * 0.5) * reach, tip + (out - out.across() * 0.5) * reach,
             tip + arrival * (arrowLength + 1)},
            tip + arrival};
}

double distanceFrom(const Place& node, Point point)
{
    const double corner = cornerOf(node.size);
    const double x = std::abs(point.x - node.centre.x) - node.size.width / 2 + corner;
    const double y = std::abs(point.y - node.centre.y) - node.size.height / 2 + corner;
    return Point{std::max(x, 0.0), std::max(y, 0.0)}.length() + std::min(std::max(x, y), 0.0) - corner;
}

std::vector<Point> pointsOf(const Route& route)
{
    std::vector<Point> points;
    for (std::size_t first = 0; first + 3 < route.curve.size(); first += 3) {
        const auto piece = std::span(route.curve).subspan(first, 4);
        const double length =
            (piece[1] - piece[0]).length() + (piece[2] - piece[1]).length() + (piece[3] - piece[2]).length();
        const int count = static_cast<int>(std::clamp(length / 7, 2.0, 200.0));
        for (int i = 0; i < count; ++i)
            points.push_back(cubicAt(piece, static_cast<double>(i) / count));
    }
    points.push_back(route.curve.back());
    points.push_back(route.tip);
    return points;
}

Box boundsOf(const Route& route)
{
    Box bounds;
    for (const Point point : pointsOf(route))
        bounds.include(point);
    return bounds;
}

bool fitEnds(Route& route, const Place& from, const Place& to)
{
    std::vector<Point>& curve = route.curve;
    if (curve.size() < 4)
        return false;
    const Point backwards = (curve.front() - cubicAt(curve, 0.1)).unit();
    const Point forwards = (route.tip - curve.back()).unit();
    const std::optional<double> back = wayToRim(from, curve.front(), backwards, 0);
    const std::optional<double> on = wayToRim(to, route.tip, forwards, 1);
    if (!back || !on)
        return false;
    for (Point* point : {curve.data(), &curve[1]})
        *point = *point + backwards * *back;
    for (Point* point : {&curve[curve.size() - 2], &curve.back(), &route.tip})
        *point = *point + forwards * *on;
    return true;
}

Route routeBetween(const Place& from, const Place& to)
{
    return from.centre == to.centre ? loopOn(from, {0, -1}) : arcBetween(from, to, 0);
}

} // namespace espalier::figure
