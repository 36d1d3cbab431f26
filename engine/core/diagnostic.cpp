#include "core/diagnostic.h"

#include "core/strays.h"

#include <algorithm>
#include <bit>

namespace espalier {
namespace {

/// Of UTF-16, or 0 past the end.
unsigned unitAt(std::string_view text, std::size_t offset)
{
    if (offset + 2 > text.size())
        return 0;
    const std::size_t high = text[0] == '\xFE' ? 0 : 1;
    return static_cast<unsigned char>(text[offset + high]) * 256U + static_cast<unsigned char>(text[offset + 1 - high]);
}

std::uint32_t charactersBetween(std::string_view text, std::size_t begin, std::size_t end)
{
    std::uint32_t characters = 0;
    if (isUtf16(text)) {
        for (std::size_t at = begin; at < end; at += 2)
            characters += (unitAt(text, at) & 0xFC00) == 0xDC00 ? 0 : 1;
        return characters;
    }
    // A byte that continues nothing is a character of its own, as in Latin-1.
    int owed = 0;
    for (const char byte : text.substr(begin, end - begin)) {
        if (owed > 0 && continuesCodePoint(byte)) {
            --owed;
        } else {
            owed = std::countl_one(static_cast<unsigned char>(byte)) - 1;
            ++characters;
        }
    }
    return characters;
}

} // namespace

LineIndex::LineIndex(std::string_view text) : text_(text)
{
    if (isUtf16(text)) {
        lineStarts_.push_back(2);
        for (std::uint32_t i = 2; i < text.size(); i += 2)
            if (unitAt(text, i) == '\n' || (unitAt(text, i) == '\r' && unitAt(text, i + 2) != '\n'))
                lineStarts_.push_back(i + 2);
        return;
    }
    lineStarts_.push_back(startOf(text));
    for (std::uint32_t i = 0; i < text.size(); ++i)
        if (text[i] == '\n' || (text[i] == '\r' && !text.substr(i).starts_with("\r\n")))
            lineStarts_.push_back(i + 1);
}

Position LineIndex::positionOf(std::uint32_t offset) const
{
    offset = std::max(offset, lineStarts_.front());
    const auto next = std::ranges::upper_bound(lineStarts_, offset);
    return {static_cast<std::uint32_t>(next - lineStarts_.begin()), charactersBetween(text_, *(next - 1), offset) + 1};
}

std::string format(const Diagnostic& diagnostic, std::string_view fileName, const LineIndex& lines)
{
    const auto line = [&](Span span, const char* kind, const std::string& message) {
        const Position at = lines.positionOf(span.begin);
        return std::string(fileName) + ':' + std::to_string(at.line) + ':' + std::to_string(at.column) + ": " + kind +
               ": " + message + '\n';
    };
    const char* kind = diagnostic.severity == Severity::Error ? "error" : "warning";
    std::string text = line(diagnostic.span, kind, diagnostic.message);
    for (const Remark& remark : diagnostic.remarks)
        text += line(remark.span, "note", remark.message);
    return text;
}

} // namespace espalier
