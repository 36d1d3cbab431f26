// Has `espalier-cli`, beside this program, run Graphviz. Both calls wait for it, so they belong on a worker.
#pragma once

#include "figure/wire.h"

namespace espalier::ui {

// The child may take what the memory limit leaves. Both throw `figure::DrawError`, or BudgetExhausted after ending the
// child.
[[nodiscard]] figure::Layout layOut(const figure::Figure& figure, Budget& budget);
[[nodiscard]] std::string render(const figure::Figure& figure, figure::Rendering rendering, Budget& budget);

} // namespace espalier::ui
