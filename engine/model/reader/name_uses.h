// The names that a reader meets in one piece of a text, to be numbered all together afterwards.
//
// A file mostly repeats the names that it has just used, and a small cache finds those without touching a name table.
// The others are listed, and a large table looks many up faster than one by one.
#pragma once

#include "core/name_table.h"
#include "model/reader/words.h"

#include <algorithm>
#include <array>

namespace espalier::model {

class NameUses {
public:
    NameUses() = default;
    /// For a piece of so many `bytes`. Names lie in `text`, which must outlive this.
    NameUses(std::string_view text, std::size_t bytes)
        : textEnd_(text.data() + text.size()),
          indexBits_(std::clamp(static_cast<int>(std::bit_width(bytes / 64)), 1, mostIndexBits)),
          recent_(std::size_t{1} << indexBits_)
    {
    }

    /// A place in the result of `numberedIn`. Most names are short, and are found again by comparing two words.
    std::uint32_t use(std::string_view name)
    {
        constexpr std::size_t longest = 2 * wordBytes;
        const char* bytes = name.data();
        if (name.size() > longest || std::cmp_less(textEnd_ - bytes, longest))
            return useByHash(name);
        const std::size_t headSize = std::min(name.size(), wordBytes);
        const std::uint64_t head = wordAt(bytes) & firstBytes[headSize];
        const std::uint64_t tail = wordAt(bytes + wordBytes) & firstBytes[name.size() - headSize];
        Recent& recent = recentFor(head ^ std::rotl(tail, 29));
        if (recent.head != head || recent.tail != tail || recent.size != name.size())
            recent = {head, tail, static_cast<std::uint32_t>(name.size()), list(name)};
        return recent.place;
    }

    /// Interns the names in order of first use.
    Vector<std::uint32_t> numberedIn(NameTable& table, Budget& budget) const
    {
        constexpr std::size_t batch = 256;
        Vector<std::uint32_t> numbers(listed_.size());
        for (std::size_t first = 0; first < listed_.size(); first += batch) {
            const std::size_t count = std::min(batch, listed_.size() - first);
            budget.spend(count);
            table.internAll(std::span(listed_).subspan(first, count), std::span(numbers).subspan(first, count));
        }
        return numbers;
    }

private:
    static constexpr int mostIndexBits = 12;
    static constexpr std::array<std::uint64_t, wordBytes + 1> firstBytes = {
        0, 0xFF, 0xFFFF, 0xFFFFFF, 0xFFFFFFFF, 0xFFFFFFFFFF, 0xFFFFFFFFFFFF, 0xFFFFFFFFFFFFFF, 0xFFFFFFFFFFFFFFFF};

    struct Recent {
        std::uint64_t head = 0;
        std::uint64_t tail = 0;
        std::uint32_t size = none<std::uint32_t>; ///< Only if the two words are the name.
        std::uint32_t place = none<std::uint32_t>;
    };

    Recent& recentFor(std::uint64_t key)
    {
        constexpr std::uint64_t goldenRatio = 0x9E3779B97F4A7C15;
        return recent_[(key * goldenRatio) >> (64 - indexBits_)];
    }

    std::uint32_t list(std::string_view name)
    {
        listed_.push_back(name);
        return static_cast<std::uint32_t>(listed_.size() - 1);
    }

    std::uint32_t useByHash(std::string_view name)
    {
        const std::uint64_t hash = std::hash<std::string_view>()(name);
        Recent& recent = recentFor(hash);
        if (recent.place == none<std::uint32_t> || recent.head != hash || listed_[recent.place] != name)
            recent = {.head = hash, .place = list(name)};
        return recent.place;
    }

    const char* textEnd_ = nullptr;
    int indexBits_ = 0;
    Vector<Recent> recent_;
    Vector<std::string_view> listed_;
};

} // namespace espalier::model
