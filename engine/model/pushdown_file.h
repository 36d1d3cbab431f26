// Reads pushdown systems in Moped's explicit format, `.pds`.
#pragma once

#include "core/colour.h"
#include "model/pieces.h"
#include "model/pushdown_system.h"

#include <memory>

namespace espalier::model {

/// Throws InputError and BudgetExhausted.
[[nodiscard]] std::shared_ptr<const PushdownSystem> readPushdown(std::string_view text, Budget& budget,
                                                                 const Pieces& pieces = {});

[[nodiscard]] std::vector<ColouredSpan> colourPushdown(std::string_view text);

} // namespace espalier::model
