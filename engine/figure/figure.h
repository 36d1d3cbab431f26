// A picture reduced to what is drawn, and where it is drawn. The window and every export are painted from these.
#pragma once

#include "evidence/picture.h"
#include "figure/geometry.h"

#include <map>
#include <optional>

namespace espalier::figure {

enum class Direction : std::uint8_t { Down, Right };

struct Arrangement {
    Direction direction = Direction::Down;
    /// A path that grows to the right is wrapped like text after this many levels. 0 never wraps.
    std::uint32_t levelsPerRow = 0;

    bool operator==(const Arrangement&) const = default;
};

/// In a series of figures, one for each step of the evidence.
enum class Presence : std::uint8_t { Shown, Current, Later };

struct Node {
    std::string name; ///< In a graph, no other node has it, and it outlasts edits of the model.
    std::string label;
    std::vector<std::string> details = {}; ///< The states that read it, or its propositions.
    std::vector<std::string> stack = {};   ///< Top first.
    std::optional<std::uint32_t> row = {};
    evidence::Mark mark = evidence::Mark::Plain;
    evidence::Truth truth = evidence::Truth::Unmarked;
    bool isInitial = false;
    bool isFolded = false;
    Presence presence = Presence::Shown;
    Size size = {}; ///< The same whichever truth it has, so that marking another subformula moves nothing.
};

struct Edge {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    std::vector<std::string> lines = {};
    std::vector<std::string> tags = {};
    bool emphasised = false;
    bool loopsBack = false;
    bool inLoop = false;
    Presence presence = Presence::Shown;
    Size labelSize = {}; ///< Of the lines and the tags together.

    bool hasLabel() const { return labelSize.width > 0; }
};

/// Nodes and edges keep the positions that they have in the picture.
struct Figure {
    evidence::Shape shape = evidence::Shape::Tree;
    Arrangement arrangement;
    std::vector<Node> nodes;
    std::vector<Edge> edges;

    bool isGraph() const { return shape == evidence::Shape::Graph; }
    bool hasRows() const
    {
        return std::ranges::any_of(nodes, [](const Node& node) { return node.row.has_value(); });
    }
};

/// Where the user has put the centres of a graph's nodes, by their names.
using Pins = std::map<std::string, Point>;

struct Place {
    Point centre;
    Size size;

    bool operator==(const Place&) const = default;
    Box box() const { return Box::around(centre, size); }
};

struct Route {
    std::vector<Point> curve; ///< The start, then three points for each cubic piece. It stops short of the tip.
    Point tip;
    std::optional<Point> label = {}; ///< The label's centre. Crowded layouts leave labels out.
};

struct Layout {
    std::vector<Place> nodes;
    std::vector<Route> edges;
};

enum class Format : std::uint8_t { Dot, Png, Svg, Pdf, Tikz };

/// "png"
[[nodiscard]] const char* extensionOf(Format format);
/// The format that the extension of `path` names, in either case.
[[nodiscard]] std::optional<Format> formatOf(std::string_view path);

/// As sentences have it: "w1", "q0<A Z>".
[[nodiscard]] std::string nameOf(const evidence::Node& node);

/// The steps of a picture's trace that repeat.
struct Loop {
    std::size_t start; ///< In the trace.
    bool closes;       ///< It does not if a stack grows on the way.
};

/// Nothing unless the trace is a lasso.
[[nodiscard]] std::optional<Loop> loopOf(const evidence::Picture& picture);

/// Joins a node's loops, and three or more edges side by side, into one edge with a line for each label. The steps of
/// the evidence stay apart.
void bundleEdges(evidence::Picture& picture);

/// Long labels are shortened.
[[nodiscard]] Figure figureOf(const evidence::Picture& picture);

} // namespace espalier::figure
