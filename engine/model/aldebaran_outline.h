// Where the parts of an `.aut` file stand in its text: for edits by pointing, and for linking picture and text.
#pragma once

#include "model/reader/aldebaran_line.h"

namespace espalier::model {

struct AldebaranOutline {
    using Number = AldebaranLine::Number;

    struct Line {
        Span span; ///< From one parenthesis through the other.
        Number from;
        std::string_view label;
        Span labelSpan; ///< Without the quotes.
        Number to;
    };

    Span header;
    Number initial = {};
    Number transitions = {};
    Number states = {};
    std::vector<Line> lines = {};
};

/// `text` must outlive it. Numbers are not checked against the header. Throws InputError.
[[nodiscard]] AldebaranOutline outlineAldebaran(std::string_view text);

} // namespace espalier::model
