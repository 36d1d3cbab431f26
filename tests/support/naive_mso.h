// The meaning of MSO on a small transition system, by trying every world and every set.
#pragma once

#include "logic/mso/sentence.h"
#include "model/transition_system.h"

namespace espalier::support {

/// `given` are values for the first quantifiers that evaluation meets, which then try no other: a world's number, or a
/// set as a mask of bits. A sentence with sets requires fewer than 32 worlds.
bool naiveMso(const model::TransitionSystem& system, const logic::mso::Sentence& sentence,
              std::vector<std::uint32_t> given = {});

} // namespace espalier::support
