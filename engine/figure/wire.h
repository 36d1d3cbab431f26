// Figures and layouts as text, for the pipe to the process that runs Graphviz. The format is private to one build.
#pragma once

#include "figure/look.h"

#include <stdexcept>

namespace espalier::figure {

/// A figure could not be drawn. The message is a sentence for the user.
class DrawError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The subcommand of `espalier-cli` that reads a request from standard input and answers on standard output.
inline constexpr const char* requestCommand = "serve-figure";

/// Asks for the bytes of a file.
struct Rendering {
    Layout layout;
    Format format = Format::Dot;
    double scale = 1;
    Palette palette = Palette::Light;
};

/// Without a rendering it asks for a layout.
struct Request {
    Figure figure;
    std::optional<Rendering> rendering = {};
    std::size_t memoryBytes = std::numeric_limits<std::size_t>::max(); ///< For the process and its children.
};

[[nodiscard]] std::string encode(Request request);
[[nodiscard]] std::string encode(Layout layout);

/// Both throw DrawError unless the text is well formed and its parts fit together.
[[nodiscard]] Request decodeRequest(const std::string& text);
[[nodiscard]] Layout decodeLayout(const std::string& text, const Figure& figure);

} // namespace espalier::figure
