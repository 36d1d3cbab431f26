#pragma once

#include "model/scheme_file.h"
#include "scheme/evaluate/reducer.h"

namespace espalier::scheme {

/// For each term and state on a finite refutation, keyed by `pairKey`, the moves that refute it there.
using Refutation = HashMap<std::uint64_t, Vector<model::Move>>;

/// The shallowest finite refutation, by breadth-first search of the first 10,000 distinct subtrees. Gives up after
/// about `fuel` steps, and passes over a node that takes more than a share of them to reach.
[[nodiscard]] std::optional<Refutation> findShortest(const model::SchemeFile& file, model::Acceptance acceptance,
                                                     Reducer& reducer, std::uint64_t fuel, Budget& budget);

} // namespace espalier::scheme
