#pragma once

#include "evidence/typing.h"
#include "model/scheme_file.h"

namespace espalier::scheme {

struct TypedMove {
    model::Move move;
    std::uint32_t argument; ///< Which argument of the terminal in the typed program the run goes on with.
};

/// The moves that a run makes at a proof about a terminal, in order. They may be fewer than its type has members,
/// since a terminal can share its type with functions that need more.
[[nodiscard]] Vector<TypedMove> movesOf(const model::SchemeFile& file, const evidence::Typing& typing,
                                        evidence::ProofId proof, Budget& budget);

} // namespace espalier::scheme
