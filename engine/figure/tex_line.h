// A line of the user's text as TeX source that every LaTeX compiles, with no package but TikZ.
#pragma once

#include <string>
#include <string_view>

namespace espalier::figure {

struct TexLine {
    std::string source;
    bool needsMacros = false; ///< Those of `texLineMacros`.
};

/// Greek letters and logical signs are set as mathematics. A character that the font lacks is shown by its number, and
/// a line that may have such a one is shrunk to `widest` points if it outgrows them.
[[nodiscard]] TexLine texLineOf(std::string_view line, double widest);

[[nodiscard]] std::string_view texLineMacros();

} // namespace espalier::figure
