// The tree that a scheme generates, grown where someone looks.
#pragma once

#include "scheme/evaluate/label_by_types.h"
#include "scheme/evaluate/reducer.h"

namespace espalier::scheme {

enum class Place : std::uint32_t {};
inline constexpr Place rootPlace{0};

enum class Sight : std::uint8_t { Pending, Terminal, Bottom, Undefined };

struct TreeNode {
    Place parent = none<Place>;
    std::uint32_t depth = 1;
    ClosedTerm term = none<ClosedTerm>; ///< Unknown below a node whose label came from the types.
    Sight sight = Sight::Pending;
    model::TerminalId terminal = none<model::TerminalId>;
    model::TermId occurrence = none<model::TermId>; ///< Where the terminal is written, if rewriting found it.
    model::RuleId undefinedRule = none<model::RuleId>;
    Slice children = {}; ///< Their places follow each other.

    Place child(std::uint32_t index) const { return static_cast<Place>(children.begin + index); }
    IdRange<Place> childPlaces() const { return {children.begin, children.begin + children.size}; }
};

class ValueTree {
public:
    explicit ValueTree(const model::Scheme& scheme);

    /// Valid until the tree grows.
    const TreeNode& operator[](Place place) const { return nodes_[place]; }
    std::size_t size() const { return nodes_.size(); }
    Reducer& reducer() { return reducer_; }
    const Reducer& reducer() const { return reducer_; }

    // Each of these works on a pending node for at most about `fuel` steps, and says whether it is known now.
    bool rewrite(Place place, std::uint64_t fuel, Budget& budget);
    /// May find nodes below it too, down to the depth `deepest`.
    bool askTypes(Place place, std::uint64_t fuel, Budget& budget, std::uint32_t deepest = none<std::uint32_t>);
    bool reveal(Place place, std::uint64_t fuel, Budget& budget)
    {
        return rewrite(place, fuel, budget) || askTypes(place, fuel, budget);
    }

    /// The same, but the types get what a few checks of the whole scheme take, however near the node is.
    bool uncover(Place place, std::uint64_t fuel, Budget& budget)
    {
        constexpr std::uint64_t fuelPerTerm = 100;
        return rewrite(place, fuel, budget) || askTypes(place, fuel + fuelPerTerm * scheme_.terms.size(), budget);
    }

    /// The terminal's or the undefined nonterminal's name. Requires one of the two.
    const std::string& nameAt(Place place) const;

private:
    void label(Place place, model::TerminalId terminal, std::span<const ClosedTerm> children);
    void extrapolate(Place place, Vector<Descent> path, std::uint32_t deepest, Budget& budget);

    const model::Scheme& scheme_;
    bool isComplete_;
    Reducer reducer_;
    IdVector<Place, TreeNode> nodes_;
};

/// What the next try at a node gets, if the user asks for one after `fuel` was too little.
constexpr std::uint64_t fuelAfter(std::uint64_t fuel)
{
    constexpr std::uint64_t mostFuel = std::uint64_t{1} << 50;
    return std::min(8 * fuel, mostFuel);
}

/// As a term on one line, with `...` for each subtree below `depth`. Goes on until every node is known.
[[nodiscard]] std::string termText(ValueTree& tree, std::uint32_t depth, Budget& budget);

} // namespace espalier::scheme
