// The types of a proof, as lines of the outline.
#pragma once

#include "evidence/picture.h"
#include "evidence/typing.h"
#include "model/scheme_file.h"

namespace espalier::scheme {

/// One heading, under it the nonterminals, and under each its types.
[[nodiscard]] std::vector<evidence::Reason> listTypes(const model::SchemeFile& file, const evidence::Typing& typing,
                                                      Budget& budget);

} // namespace espalier::scheme
