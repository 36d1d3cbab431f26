// Labels as they are drawn. Widths come from a table and not from the machine's fonts, so that the window and the
// command line agree on every size, and a figure has the same bytes everywhere.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace espalier::figure {

inline constexpr const char* fontFamily = "DejaVu Sans";

/// Exact in `fontFamily` for ASCII and the Greek and Russian alphabets, and an estimate for the rest.
[[nodiscard]] double widthOf(std::string_view line, double fontSize);

inline constexpr std::size_t longestLabel = 40;

/// One line of valid UTF-8, without control characters, cut after `longest` characters.
[[nodiscard]] std::string shortened(std::string_view text, std::size_t longest = longestLabel);

/// The first few lines of `text`, each shortened, and a line that counts the others.
[[nodiscard]] std::vector<std::string> shortenedLines(std::string_view text);

/// `text` broken at blanks into a few short lines.
[[nodiscard]] std::vector<std::string> wrapped(std::string_view text);

/// With at most two decimals, whatever the locale.
[[nodiscard]] std::string decimal(double value);

} // namespace espalier::figure
