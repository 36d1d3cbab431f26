// Reads Kripke structures in HLMC's XML.
#pragma once

#include "core/colour.h"
#include "model/pieces.h"
#include "model/transition_system.h"

#include <memory>

namespace espalier::model {

/// Throws InputError and BudgetExhausted.
[[nodiscard]] std::shared_ptr<TransitionSystem> readKripke(std::string_view text, Budget& budget,
                                                           const Pieces& pieces = {});

[[nodiscard]] std::vector<ColouredSpan> colourKripke(std::string_view text);

} // namespace espalier::model
