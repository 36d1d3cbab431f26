#include "scheme/explain/tree_view.h"

#include "core/wording.h"

#include <array>

namespace espalier::scheme {

using namespace evidence;

TreeView::TreeView(std::shared_ptr<const model::SchemeFile> file)
    : file_(std::move(file)), tree_(file_->scheme), narrator_(*file_, tree_), steps_(file_->scheme, tree_)
{
}

void TreeView::ensurePrepared(Budget& budget)
{
    if (!isPrepared_)
        prepare(budget);
    isPrepared_ = true;
}

void TreeView::prepare(Budget& budget)
{
    constexpr std::uint32_t firstDepth = 16;
    constexpr std::size_t firstNodes = 24;
    openTop(firstDepth, firstNodes, budget);
}

bool TreeView::work(Place place, std::uint64_t fuel, Budget& budget)
{
    return tree_.uncover(place, fuel, budget);
}

void TreeView::tryOnce(Place place, Budget& budget)
{
    constexpr std::uint64_t mostPerClick = 20 * firstFuel;
    budget.spend();
    Effort& effort = unfinished_[place];
    if (effort.isSpent || (spent_ > mostPerClick && effort.fuel == firstFuel))
        return;
    const std::uint64_t began = budget.spent();
    if (work(place, effort.fuel, budget))
        unfinished_.erase(place);
    else
        effort.isSpent = true;
    spent_ += budget.spent() - began;
}

void TreeView::openTop(std::uint32_t depth, std::size_t nodeLimit, Budget& budget)
{
    Vector<Place> shown{rootPlace};
    for (std::size_t next = 0; next < shown.size() && tree_[shown[next]].depth < depth; ++next) {
        const Place place = shown[next];
        tryOnce(place, budget);
        if (place != rootPlace && shown.size() + tree_[place].children.size > nodeLimit)
            return;
        unfold(place);
        for (const Place child : tree_[place].childPlaces())
            shown.push_back(child);
    }
}

void TreeView::toggle(NodeKey node, Budget& budget)
{
    const Budget::Scope scope(budget);
    ensurePrepared(budget);
    spent_ = 0;
    const auto place = static_cast<Place>(node);
    // A node that was passed over for lack of fuel may be known all the same.
    if (const auto effort = unfinished_.find(place);
        effort != unfinished_.end() && describe(place).mark == Mark::Pending) {
        effort->second = {.fuel = fuelAfter(effort->second.fuel)};
        unfold(place);
    } else if (opened_.erase(place) == 0) {
        unfold(place);
    }
}

void TreeView::unfoldTo(std::uint32_t depth, Budget& budget)
{
    constexpr std::size_t mostNodes = 2'000;
    const Budget::Scope scope(budget);
    ensurePrepared(budget);
    spent_ = 0;
    opened_.clear();
    openTop(depth, mostNodes, budget);
}

Node TreeView::describe(Place place) const
{
    constexpr std::array markOfSight{Mark::Pending, Mark::Plain, Mark::Bottom, Mark::Undefined};
    Node node{.key = keyOf(place),
              .label = narrator_.labelOf(place),
              .mark = markOfSight.at(static_cast<std::size_t>(tree_[place].sight)),
              .origin = narrator_.originOf(place),
              .description = narrator_.provenance(place)};
    if (tree_[place].children.size > 0 || node.mark == Mark::Pending)
        node.folding = opened_.contains(place) && node.mark != Mark::Pending ? Folding::Open : Folding::Folded;
    return node;
}

std::string TreeView::sentence(const Node& node, Place place) const
{
    return "Depth " + grouped(tree_[place].depth) + ": " + node.description;
}

bool TreeView::intercept(Branch& /*branch*/, Picture& /*picture*/)
{
    return true;
}

std::uint32_t TreeView::add(Picture& picture, Node node, std::uint32_t parent)
{
    const auto position = static_cast<std::uint32_t>(picture.nodes.size());
    const auto refutes = [](Mark mark) { return mark == Mark::Witness || mark == Mark::Fault || mark == Mark::Gap; };
    if (parent != none<std::uint32_t>)
        picture.edges.push_back({.from = parent, .to = position, .emphasised = refutes(node.mark)});
    picture.nodes.push_back(std::move(node));
    return position;
}

Picture TreeView::picture(Budget& budget)
{
    const Budget::Scope scope(budget);
    ensurePrepared(budget);
    Picture picture;
    picture.focus = keyOf(rootPlace);
    Vector<Branch> pending{{rootPlace, none<std::uint32_t>, 1}};
    while (!pending.empty()) {
        Branch branch = pending.back();
        pending.pop_back();
        if (!intercept(branch, picture))
            continue;
        tryOnce(branch.place, budget);
        const Node node = describe(branch.place);
        if (std::string text = sentence(node, branch.place); !text.empty())
            picture.reasons.push_back(
                {branch.indent, std::move(text), node.key, node.origin, RewritingSteps::keyOf(tree_, branch.place)});
        const std::uint32_t position = add(picture, node, branch.parent);
        if (node.folding != Folding::Open)
            continue;
        // The outline indents only where the tree forks, so that a word reads as a list.
        const TreeNode& parent = tree_[branch.place];
        const bool forks = parent.children.size > 1;
        for (std::uint32_t child = parent.children.size; child > 0; --child)
            pending.push_back({parent.child(child - 1), position, branch.indent + (forks ? 1 : 0)});
    }
    finish(picture, budget);
    steps_.list(picture.reasons, budget);
    return picture;
}

std::string TreeView::extent(const Picture& picture)
{
    const auto isFolded = [](const Node& node) { return node.folding == Folding::Folded; };
    return counted(picture.nodes.size(), "node") +
           (std::ranges::any_of(picture.nodes, isFolded) ? ", the rest folded" : "");
}

void TreeView::finish(Picture& picture, Budget& /*budget*/)
{
    picture.caption = "Value tree: " + extent(picture);
    const bool isBottom = tree_[rootPlace].sight == Sight::Bottom;
    picture.reasons.insert(
        picture.reasons.begin(),
        {0, isBottom ? "The tree is only ⊥: the scheme never yields a terminal." : picture.caption + '.'});
}

} // namespace espalier::scheme
