#include "model/aldebaran_outline.h"

#include "model/edit/splicer.h"

namespace espalier::model {
namespace {

AldebaranLine::Number numberAfter(AldebaranLine& line, char mark)
{
    line.expect(mark);
    return line.number("a number");
}

} // namespace

AldebaranOutline outlineAldebaran(std::string_view text)
{
    const auto spanOf = [&](std::string_view part) {
        const auto begin = static_cast<std::uint32_t>(part.data() - text.data());
        return Span{begin, begin + static_cast<std::uint32_t>(part.size())};
    };
    AldebaranOutline outline{};
    for (std::size_t start = startOf(text); start < text.size();) {
        AldebaranLine line(text, start);
        const Span span = spanOf(edit::trimmed(text.substr(start, line.next() - 1 - start)));
        start = line.next();
        if (outline.header.empty() && line.skipWord("des")) {
            outline.header = span;
            outline.initial = numberAfter(line, '(');
            outline.transitions = numberAfter(line, ',');
            outline.states = numberAfter(line, ',');
        } else if (!line.isAtEnd()) {
            const AldebaranLine::Number from = numberAfter(line, '(');
            line.expect(',');
            const std::string_view label = line.label();
            outline.lines.push_back({span, from, label, spanOf(label), numberAfter(line, ',')});
        }
    }
    return outline;
}

} // namespace espalier::model
