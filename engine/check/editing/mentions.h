// How a formula follows when its model gives something another name.
#pragma once

#include "check/editing/symbols.h"

namespace espalier::check {

struct NameChange {
    Colour role; ///< As the model's text has it.
    std::string from;
    std::string to;
};

/// The formula with the new name wherever it meant the old one, in quotes if it needs them. Bound names, names of
/// another kind, comments, regular expressions and the pieces of a joined label stay as they are.
[[nodiscard]] std::string formulaAfter(const NameChange& change, const Draft& formula, Budget& budget);

/// The same for what is typed in a blank of a pattern. A plain list of labels stays one if it can.
[[nodiscard]] std::string blankAfter(const NameChange& change, const std::string& blank, Budget& budget);

} // namespace espalier::check
