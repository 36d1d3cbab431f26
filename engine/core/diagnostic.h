// Messages about a text, as values, so that the editor and the command line show the same thing.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace espalier {

/// Some editors start a UTF-8 file with it. It takes up no column.
inline constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

/// The offset of the first character that is not that mark.
constexpr std::uint32_t startOf(std::string_view text)
{
    return text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0;
}

/// Whether the byte is part of a UTF-8 character, but not its first.
constexpr bool continuesCodePoint(char byte)
{
    return (byte & 0xC0) == 0x80;
}

/// Byte offsets, end excluded. Lines are counted only for display.
struct Span {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    bool empty() const { return begin == end; }
    bool operator==(const Span&) const = default;
};

enum class Severity : std::uint8_t { Error, Warning };

/// Another place that a diagnostic is about, such as the second use in a sort clash.
struct Remark {
    Span span;
    std::string message;
};

struct Edit {
    Span span;
    std::string replacement;
};

/// A change that the editor offers. The spans are those of the text before it, in order and without overlap.
struct Fix {
    std::string title;
    std::vector<Edit> edits;
};

struct Diagnostic {
    Severity severity = Severity::Error;
    Span span;
    std::string message;
    std::vector<Remark> remarks = {};
    std::vector<Fix> fixes = {};
};

/// Both count from 1; a column counts code points.
struct Position {
    std::uint32_t line;
    std::uint32_t column;
};

/// Turns offsets into positions. LF, CRLF and CR each end a line. The text must outlive it.
class LineIndex {
public:
    explicit LineIndex(std::string_view text);
    Position positionOf(std::uint32_t offset) const;

private:
    std::string_view text_;
    std::vector<std::uint32_t> lineStarts_;
};

/// `FILE:LINE:COLUMN: error: cause`, then a `note` line for each remark. Ends in a line break.
std::string format(const Diagnostic& diagnostic, std::string_view fileName, const LineIndex& lines);

} // namespace espalier
