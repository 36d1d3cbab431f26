#include "scheme/temporal/tree_space.h"

namespace espalier::scheme {
namespace {

using evidence::Mark;
using evidence::NodeKey;
using explain::Step;

/// About 3 ms.
constexpr std::uint64_t firstFuel = 100'000;

} // namespace

TreeSpace::TreeSpace(std::shared_ptr<const model::SchemeFile> file) : file_(std::move(file)), tree_(file_->scheme) {}

const Narrator& TreeSpace::narrator()
{
    if (!narrator_)
        narrator_.emplace(*file_, tree_);
    return *narrator_;
}

bool TreeSpace::uncover(Place place, Budget& budget)
{
    if (tree_[place].sight == Sight::Pending && !fuelTried_.contains(place) && !tree_.uncover(place, firstFuel, budget))
        fuelTried_[place] = firstFuel;
    return tree_[place].sight != Sight::Pending;
}

bool TreeSpace::tryHarder(NodeKey node, Budget& budget)
{
    const Place place = placeOf(node);
    if (uncover(place, budget))
        return false;
    fuelTried_[place] = fuelAfter(fuelTried_[place]);
    tree_.uncover(place, fuelTried_[place], budget);
    return true;
}

std::string TreeSpace::nameOf(NodeKey node)
{
    const Place place = placeOf(node);
    const TreeNode& here = tree_[place];
    if (isAfterLeaf(node))
        return "end@" + std::to_string(here.depth + 1);
    if (place == rootPlace && here.sight == Sight::Pending)
        return "the root";
    std::string name = narrator().labelOf(place) + '@' + std::to_string(here.depth);
    if (place != rootPlace && tree_[here.parent].children.size > 1)
        name += '.' + std::to_string(indexOf(place) - tree_[here.parent].children.begin + 1);
    return name;
}

std::optional<NodeKey> TreeSpace::find(std::string_view /*name*/, Budget& /*budget*/)
{
    // A name tells a node from its siblings, but not from all others.
    return std::nullopt;
}

evidence::Node TreeSpace::pictureOf(NodeKey node, Budget& budget)
{
    if (isAfterLeaf(node))
        return {
            .key = node, .label = "end", .mark = Mark::Unread, .description = "What follows a leaf. It has no steps."};
    const Place place = placeOf(node);
    uncover(place, budget);
    evidence::Node shown{.key = node, .label = narrator().labelOf(place), .origin = narrator().originOf(place)};
    if (tree_[place].sight == Sight::Terminal) {
        shown.description = nameOf(node) + ". " + narrator().provenance(place);
    } else if (tree_[place].sight == Sight::Bottom) {
        shown.mark = Mark::Bottom;
        shown.description = "This subtree never yields a terminal, so it has no steps.";
    } else {
        shown.mark = Mark::Pending;
        shown.description = "This node is not reached yet. Unfold it to go on trying.";
    }
    return shown;
}

std::string_view TreeSpace::textOf(std::uint32_t label) const
{
    return file_->scheme.terminals[model::TerminalId{label}].name;
}

evidence::Origin TreeSpace::originOf(NodeKey from, Step /*step*/)
{
    return narrator().originOf(placeOf(from));
}

Vector<Step> TreeSpace::stepsFrom(NodeKey node, Budget& budget)
{
    const Place place = placeOf(node);
    if (isAfterLeaf(node) || !uncover(place, budget) || tree_[place].sight != Sight::Terminal)
        return {};
    const std::uint32_t label = indexOf(tree_[place].terminal);
    Vector<Step> steps;
    for (const Place child : tree_[place].childPlaces()) {
        uncover(child, budget); // Its name needs its terminal.
        steps.push_back({label, keyAt(child)});
    }
    if (steps.empty())
        steps.push_back({label, keyAfter(place)});
    return steps;
}

Vector<Step> TreeSpace::stepsInto(NodeKey node, Budget& /*budget*/)
{
    const Place from = isAfterLeaf(node) ? placeOf(node) : tree_[placeOf(node)].parent;
    if (from == none<Place>)
        return {};
    return {{indexOf(tree_[from].terminal), keyAt(from)}};
}

} // namespace espalier::scheme
