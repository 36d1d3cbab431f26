#include "figure/text.h"

#include "core/characters.h"
#include "core/wording.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace espalier::figure {
namespace {

/// In hundredths of the font's size, from the blank to the tilde.
constexpr std::array<std::uint8_t, 95> asciiWidths{
    32, 40, 46, 84, 64, 95, 78, 27, 39,  39, 50, 84, 32, 36, 32, 34, 64, 64, 64, 64, 64, 64, 64, 64,
    64, 64, 34, 34, 84, 84, 84, 53, 100, 68, 69, 70, 77, 63, 58, 77, 75, 29, 29, 66, 56, 86, 75, 79,
    60, 79, 69, 63, 61, 73, 68, 99, 69,  61, 69, 39, 34, 39, 84, 50, 50, 61, 63, 55, 63, 62, 35, 63,
    63, 28, 28, 58, 28, 97, 63, 61, 63,  63, 41, 52, 39, 63, 59, 82, 59, 59, 52, 64, 34, 64, 84};

/// From the capital alpha to the small omega.
constexpr std::array<std::uint8_t, 57> greekWidths{
    68, 69, 56, 68, 63, 69, 75, 79, 29, 66, 68, 86, 75, 63, 79, 75, 60, 60, 63, 61, 61, 79, 69, 79, 76, 29, 61, 66, 54,
    63, 34, 58, 66, 64, 59, 61, 54, 54, 63, 61, 34, 59, 59, 64, 56, 56, 61, 60, 63, 59, 63, 60, 58, 66, 58, 66, 84};

/// From the capital a to the small ya.
constexpr std::array<std::uint8_t, 64> cyrillicWidths{
    68, 69, 69,  61,  78, 63, 108, 64, 75,  75, 71, 75, 86, 75, 79, 75, 60, 70, 61, 61, 86, 69,
    78, 69, 107, 109, 83, 88, 69,  70, 108, 69, 61, 62, 59, 53, 69, 62, 90, 53, 65, 65, 60, 64,
    75, 65, 61,  65,  63, 55, 58,  59, 85,  59, 68, 59, 92, 94, 71, 79, 59, 55, 84, 60};

int widthOf(char32_t character)
{
    constexpr char32_t firstSymbol = 0x2000;
    constexpr int usualLetter = 72;
    constexpr int usualSymbol = 100; // and an ideograph
    if (character >= ' ' && character <= '~')
        return asciiWidths.at(character - ' ');
    if (character >= U'Α' && character <= U'ω')
        return greekWidths.at(character - U'Α');
    if (character >= U'А' && character <= U'я')
        return cyrillicWidths.at(character - U'А');
    return character < firstSymbol ? usualLetter : usualSymbol;
}

} // namespace

double widthOf(std::string_view line, double fontSize)
{
    int hundredths = 0;
    while (!line.empty())
        hundredths += widthOf(takeCodePoint(line));
    return hundredths * fontSize / 100;
}

std::string shortened(std::string_view text, std::size_t longest)
{
    std::string line;
    for (std::size_t count = 0; !text.empty(); ++count) {
        if (count == longest)
            return line + "…";
        const std::string_view before = text;
        const char32_t character = takeCodePoint(text);
        if (isControl(character))
            line += ' ';
        else
            line += character == replacementCharacter ? "\uFFFD" : before.substr(0, before.size() - text.size());
    }
    return line;
}

std::vector<std::string> shortenedLines(std::string_view text)
{
    constexpr std::size_t mostLines = 6;
    std::vector<std::string> lines;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find('\n'), text.size());
        if (lines.size() + 1 == mostLines && end < text.size()) {
            lines.push_back("and " + grouped(std::ranges::count(text, '\n') + 1) + " more");
            break;
        }
        lines.push_back(shortened(text.substr(0, end)));
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return lines;
}

std::vector<std::string> wrapped(std::string_view text)
{
    constexpr std::size_t usualLength = 22;
    constexpr std::size_t mostLines = 3;
    std::vector<std::string> lines;
    while (text.size() > usualLength && lines.size() + 1 < mostLines) {
        std::size_t blank = text.rfind(' ', usualLength);
        if (blank == std::string_view::npos)
            blank = text.find(' ');
        if (blank == std::string_view::npos)
            break;
        lines.push_back(shortened(text.substr(0, blank)));
        text.remove_prefix(blank + 1);
    }
    if (!text.empty())
        lines.push_back(shortened(text, lines.empty() ? longestLabel : usualLength));
    return lines;
}

std::string decimal(double value)
{
    std::array<char, 400> digits{};
    const double rounded = std::round(value * 100) / 100 + 0.0; // adding 0 drops the sign of -0
    return {digits.data(), std::to_chars(digits.begin(), digits.end(), rounded, std::chars_format::fixed).ptr};
}

} // namespace espalier::figure
