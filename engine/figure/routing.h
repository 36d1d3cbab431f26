// Draws the edges of a graph whose nodes have their places already, which dot cannot do. Each edge is the arc, out of
// a few, that hits least; its label then takes the emptiest of a few places beside it.
#pragma once

#include "figure/route.h"

namespace espalier::figure {

/// Routes the edges that have no curve yet. Each costs a pass over the figure.
void completeRoutes(const Figure& figure, Layout& layout);

/// The short arrow into an initial node: from the left, unless something is in the way.
[[nodiscard]] Route entryOf(const Figure& figure, const Layout& layout, std::uint32_t node);

} // namespace espalier::figure
