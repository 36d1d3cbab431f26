// The shape of one edge, between the outlines of its nodes. `routing.h` chooses among such shapes.
#pragma once

#include "figure/figure.h"

namespace espalier::figure {

inline constexpr double arrowLength = 7;

/// From the outline of a graph's node. Negative inside it.
[[nodiscard]] double distanceFrom(const Place& node, Point point);

/// Where a ray from the node's centre meets its outline. A heading has length 1.
[[nodiscard]] Point rimOf(const Place& node, Point heading);

/// On the cubic curve of the first four points, for `t` from 0 to 1.
[[nodiscard]] Point cubicAt(std::span<const Point> piece, double t);
/// Points along the route, close enough together to stand for it.
[[nodiscard]] std::vector<Point> pointsOf(const Route& route);
/// Without the label.
[[nodiscard]] Box boundsOf(const Route& route);

/// Lengthens or shortens the route a little, to run from outline to outline. False if that is not enough.
bool fitEnds(Route& route, const Place& from, const Place& to);

/// A parabola from node to node that passes `bend` to the left of the straight line, cut at both outlines.
[[nodiscard]] Route arcBetween(const Place& from, const Place& to, double bend);
/// From the node to itself, on the side of the heading `out`.
[[nodiscard]] Route loopOn(const Place& node, Point out);
/// A straight arrow, or a loop if the two are one.
[[nodiscard]] Route routeBetween(const Place& from, const Place& to);

} // namespace espalier::figure
