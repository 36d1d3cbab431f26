#include "figure/wire.h"

#include <algorithm>
#include <iomanip>
#include <sstream>

namespace espalier::figure {
namespace {

// Each record lists its fields once, for both directions.
auto fields(Point& point)
{
    return std::tie(point.x, point.y);
}
auto fields(Size& size)
{
    return std::tie(size.width, size.height);
}
auto fields(Place& place)
{
    return std::tie(place.centre, place.size);
}
auto fields(Route& route)
{
    return std::tie(route.curve, route.tip, route.label);
}
auto fields(Layout& layout)
{
    return std::tie(layout.nodes, layout.edges);
}
auto fields(Node& node)
{
    return std::tie(node.label, node.details, node.stack, node.row, node.mark, node.truth, node.isInitial,
                    node.isFolded, node.presence, node.size);
}
auto fields(Edge& edge)
{
    return std::tie(edge.from, edge.to, edge.lines, edge.tags, edge.emphasised, edge.loopsBack, edge.inLoop,
                    edge.presence, edge.labelSize);
}
auto fields(Figure& figure)
{
    return std::tie(figure.shape, figure.arrangement.direction, figure.arrangement.levelsPerRow, figure.nodes,
                    figure.edges);
}
auto fields(Rendering& rendering)
{
    return std::tie(rendering.layout, rendering.format, rendering.scale, rendering.palette);
}
auto fields(Request& request)
{
    return std::tie(request.figure, request.rendering, request.memoryBytes);
}

void require(bool wellFormed)
{
    if (!wellFormed)
        throw DrawError("The picture's description is damaged. Are espalier and espalier-cli from the same build?");
}

template <class Value> void write(std::ostream& out, Value& value)
{
    if constexpr (std::is_same_v<Value, std::string>) {
        out << std::quoted(value) << ' ';
    } else if constexpr (std::is_enum_v<Value>) {
        out << indexOf(value) << ' ';
    } else if constexpr (std::is_arithmetic_v<Value>) {
        out << value << ' ';
    } else if constexpr (requires { value.has_value(); }) {
        out << value.has_value() << ' ';
        if (value)
            write(out, *value);
    } else if constexpr (requires { value.size(); }) {
        out << value.size() << ' ';
        for (auto& element : value)
            write(out, element);
    } else {
        std::apply([&](auto&... field) { (write(out, field), ...); }, fields(value));
    }
}

std::uint32_t readCount(std::istream& in)
{
    std::uint32_t count = 0;
    in >> count;
    return count;
}

template <class Value> void read(std::istream& in, Value& value)
{
    if constexpr (std::is_same_v<Value, std::string>) {
        in >> std::quoted(value);
    } else if constexpr (std::is_enum_v<Value>) {
        value = static_cast<Value>(readCount(in));
    } else if constexpr (std::is_arithmetic_v<Value>) {
        in >> value;
    } else if constexpr (requires { value.has_value(); }) {
        if (readCount(in) != 0)
            read(in, value.emplace());
    } else if constexpr (requires { value.size(); }) {
        for (std::uint32_t count = readCount(in); count > 0; --count)
            read(in, value.emplace_back());
    } else {
        std::apply([&](auto&... field) { (read(in, field), ...); }, fields(value));
    }
    require(!in.fail());
}

template <class Record> std::string encoded(Record& record)
{
    std::ostringstream out;
    out.precision(17);
    write(out, record);
    return std::move(out).str();
}

template <class Record> Record decoded(const std::string& text)
{
    std::istringstream in(text);
    Record record;
    read(in, record);
    return record;
}

void requireFit(const Layout& layout, const Figure& figure)
{
    require(layout.nodes.size() == figure.nodes.size() && layout.edges.size() == figure.edges.size());
    require(std::ranges::all_of(layout.edges, [](const Route& route) { return route.curve.size() % 3 == 1; }));
}

} // namespace

std::string encode(Request request)
{
    return encoded(request);
}

std::string encode(Layout layout)
{
    return encoded(layout);
}

Request decodeRequest(const std::string& text)
{
    auto request = decoded<Request>(text);
    for (const Edge& edge : request.figure.edges)
        require(std::max(edge.from, edge.to) < request.figure.nodes.size());
    if (request.rendering) {
        require(request.rendering->format <= Format::Tikz && request.rendering->palette <= Palette::Dark);
        requireFit(request.rendering->layout, request.figure);
    }
    return request;
}

Layout decodeLayout(const std::string& text, const Figure& figure)
{
    auto layout = decoded<Layout>(text);
    requireFit(layout, figure);
    return layout;
}

} // namespace espalier::figure
