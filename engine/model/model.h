// Any model, and the one way to read it.
#pragma once

#include "core/colour.h"
#include "model/pieces.h"
#include "model/pushdown_system.h"
#include "model/scheme_file.h"
#include "model/transition_system.h"

#include <variant>

namespace espalier::model {

enum class FileKind : std::uint8_t { Scheme, Kripke, Aldebaran, Pushdown };

using SharedScheme = std::shared_ptr<const SchemeFile>;
using SharedSystem = std::shared_ptr<const TransitionSystem>;
using SharedPushdown = std::shared_ptr<const PushdownSystem>;
using Model = std::variant<SharedScheme, SharedSystem, SharedPushdown>;

/// By the extension, in either case. A file with any other extension is a scheme.
[[nodiscard]] FileKind kindOf(std::string_view path);

struct ModelReading {
    std::optional<Model> model; ///< Missing exactly if there are errors.
    std::vector<Diagnostic> errors;
};

/// Throws only BudgetExhausted. A scheme is always read in one piece.
[[nodiscard]] ModelReading readModel(FileKind kind, std::string_view text, Budget& budget, const Pieces& pieces = {});

/// The same, but a finite model keeps the text, so that its pictures link to it as those of the other models do. The
/// first picture then reads the text again, which should be a few megabytes at most.
[[nodiscard]] ModelReading readModelWithPlaces(FileKind kind, const std::shared_ptr<const std::string>& text,
                                               Budget& budget);

/// Every token and comment, in order. Any text is accepted.
[[nodiscard]] std::vector<ColouredSpan> colourModel(FileKind kind, std::string_view text);

} // namespace espalier::model
