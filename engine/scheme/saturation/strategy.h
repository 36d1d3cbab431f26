// Which functions the solver tabulates, and which it keeps as the closures that they are.
//
// A table merges all closures that behave alike, which makes the search finite, and linear on towers. But it is worked
// out on every argument that any function of its sort gets, and again whenever one entry grows. A closure that is kept
// is evaluated only where it is applied. Neither is always better, and the verdict is the same.
#pragma once

#include "scheme/saturation/layout.h"

namespace espalier::scheme::saturation {

enum class Strategy : std::uint8_t {
    KeepShallow, ///< Keeps the sorts whose closures nest two deep at most.
    KeepAll,     ///< As far as possible. May not end if the scheme is recursive.
};

/// For each sort, whether its closures are kept. The arguments of a tabulated sort are always tabulated.
using KeptSorts = Vector<bool>;

[[nodiscard]] KeptSorts sortsToKeep(const model::Scheme& scheme, const Liveness& liveness, const Layout& layout,
                                    Strategy strategy, Budget& budget);

/// Whether some table is over tuples that hold tables. Those change as their own domain grows, and each version that
/// gets into a tuple stays there. A symbolic continuation has no table, whatever it is applied to.
[[nodiscard]] bool nestsTables(const model::Scheme& scheme, const Layout& layout, const KeptSorts& isKept,
                               Budget& budget);

} // namespace espalier::scheme::saturation
