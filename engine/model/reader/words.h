// Eight bytes of a text at a time.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

namespace espalier::model {

inline constexpr std::size_t wordBytes = sizeof(std::uint64_t);

/// The first byte is the lowest.
inline std::uint64_t wordAt(const char* bytes)
{
    std::uint64_t word = 0;
    std::memcpy(&word, bytes, wordBytes);
    return std::endian::native == std::endian::little ? word : __builtin_bswap64(word);
}

} // namespace espalier::model
