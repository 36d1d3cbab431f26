// Input past these limits is refused. `docs/limits.md` states them for users.
#pragma once

#include <cstddef>
#include <cstdint>

namespace espalier::model {

/// Keeps every offset within a Span.
inline constexpr std::size_t maxFileBytes = std::size_t{1} << 30;
/// Throws InputError past that.
void requireFileWithinLimit(std::size_t bytes);

/// In the header of an `.aut` file. A state takes memory even if no transition names it.
inline constexpr std::uint32_t maxStates = 100'000'000;
inline constexpr std::uint32_t maxTransitions = 100'000'000;

/// Any number that is written out: an integer, the width of a `_case`, an arity, a child or a priority.
inline constexpr std::uint32_t maxNumber = 10'000;

/// Parentheses in a transition's formula. This is what lets traversals of formulas recurse.
inline constexpr std::uint32_t maxFormulaNesting = 2'000;

} // namespace espalier::model
