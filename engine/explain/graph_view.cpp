#include "explain/graph_view.h"

#include "core/wording.h"
#include "explain/explain.h"

#include <map>

namespace espalier::explain {
namespace {

using namespace evidence;

constexpr std::size_t mostWholeNodes = 100;
constexpr std::size_t mostWholeEdges = 400;
constexpr std::size_t page = 12;
/// Of one node, in Why.
constexpr std::size_t mostListedSteps = 100;
/// Steps that nobody asked for are drawn between nodes on show while there are fewer edges than this.
constexpr std::size_t roomyEdges = 120;
/// Folds count down from here.
constexpr std::uint32_t firstFoldKey = none<std::uint32_t> - 1;

} // namespace

/// A picture that grows, and holds each node and each step once.
class GraphView::Sketch {
public:
    explicit Sketch(StateSpace& space) : space_(space) { picture.shape = space.isTree() ? Shape::Tree : Shape::Graph; }

    std::optional<std::uint32_t> find(NodeKey node) const
    {
        const auto found = positions_.find(node);
        return found == positions_.end() ? std::nullopt : std::optional(found->second);
    }
    std::uint32_t add(NodeKey node, Budget& budget)
    {
        const std::optional<std::uint32_t> known = find(node);
        return known ? *known : add(space_.pictureOf(node, budget));
    }
    std::uint32_t add(Node node)
    {
        const std::uint32_t position = nextIndex(picture.nodes.size());
        positions_[node.key] = position;
        picture.nodes.push_back(std::move(node));
        return position;
    }
    /// Both ends must be there.
    std::uint32_t connect(NodeKey from, Step step)
    {
        const auto [known, isNew] = edges_.try_emplace({from, step.label, step.node}, nextIndex(picture.edges.size()));
        if (isNew)
            picture.edges.push_back({.from = *find(from),
                                     .to = *find(step.node),
                                     .label = space_.isTree() ? "" : std::string(space_.textOf(step.label)),
                                     .origin = space_.originOf(from, step)});
        return known->second;
    }

    Picture picture;

private:
    StateSpace& space_;
    HashMap<NodeKey, std::uint32_t> positions_;
    std::map<std::tuple<NodeKey, std::uint32_t, NodeKey>, std::uint32_t> edges_;
};

GraphView::GraphView(std::shared_ptr<const void> model, std::shared_ptr<StateSpace> space,
                     const logic::Formula* formula)
    : model_(std::move(model)), space_(std::move(space)), text_(*space_, formula)
{
}

NodeKey GraphView::prepare(Budget& /*budget*/)
{
    return space_->initial().value_or(NodeKey{0});
}

std::vector<Entry> GraphView::entriesOn(NodeKey node, Budget& budget)
{
    if (node == none<NodeKey>)
        node = start_;
    if (space_->size() == 0)
        return {};
    const Node shown = space_->pictureOf(node, budget);
    const auto tellSteps = [this, node](Budget& later) {
        std::vector<Entry> entries;
        const Vector<Step> steps = space_->stepsFrom(node, later);
        for (const Step step : std::span(steps).first(std::min(steps.size(), mostListedSteps))) {
            const auto path = std::make_shared<const Path>(Path{node, {step}});
            entries.push_back({{0, "It has " + text_.phrase(*path) + '.', step.node, space_->originOf(node, step)}});
        }
        if (steps.size() > mostListedSteps)
            entries.push_back({{0, "And " + counted(steps.size() - mostListedSteps, "more step") + '.'}});
        return entries;
    };
    return {{{0, shown.description.empty() ? shown.label : shown.description, node, shown.origin}, tellSteps, true}};
}

bool GraphView::fitsWhole(Budget& budget)
{
    if (space_->size().value_or(mostWholeNodes + 1) > mostWholeNodes)
        return false;
    std::size_t edges = 0;
    for (const NodeKey node : IdRange<NodeKey>(0, *space_->size()))
        edges += space_->stepsFrom(node, budget).size();
    return edges <= mostWholeEdges;
}

void GraphView::ensurePrepared(Budget& budget)
{
    if (isPrepared_)
        return;
    isWhole_ = fitsWhole(budget);
    start_ = prepare(budget);
    if (!isWhole_) {
        // A short trail gets its surroundings, and a long one has the picture to itself.
        constexpr std::size_t shortTrail = 8;
        const std::size_t mostNodes = space_->size() ? 24 : 12;
        std::vector<NodeKey> around = kept_;
        around.insert(around.begin(), start_);
        if (trails_.empty()) {
            openAround(around, mostNodes, mostNodes, budget);
        } else if (const Path& path = trails_.front().path();
                   path.steps.size() <= shortTrail && path.omissions.empty()) {
            for (const Step step : path.steps)
                around.push_back(step.node);
            openAround(around, 2, mostNodes, budget);
        }
    }
    isPrepared_ = true;
    retell(budget);
}

void GraphView::retell(Budget& budget)
{
    outline_.restart(entriesOn(selected_, budget), budget);
}

void GraphView::openAround(std::vector<NodeKey> level, std::uint32_t depth, std::size_t mostNodes, Budget& budget)
{
    HashSet<NodeKey> seen(level.begin(), level.end());
    for (; depth > 1 && !level.empty(); --depth) {
        std::vector<NodeKey> below;
        for (const NodeKey node : level) {
            if (seen.size() >= mostNodes)
                return;
            const Vector<Step> steps = space_->stepsFrom(node, budget);
            opened_[node] = page;
            for (const Step step : std::span(steps).first(std::min(page, steps.size())))
                if (seen.insert(step.node).second)
                    below.push_back(step.node);
        }
        level = std::move(below);
    }
}

void GraphView::setTrails(const std::vector<SharedPath>& paths, std::string title, bool isCounterexample)
{
    trails_ = {paths.begin(), paths.end()};
    mainTrails_ = trails_.size();
    title_ = std::move(title);
    isCounterexample_ = isCounterexample;
    if (!paths.empty())
        focus_ = paths.front()->end();
}

void GraphView::keep(NodeKey node)
{
    if (node != none<NodeKey> && std::ranges::count(kept_, node) == 0)
        kept_.push_back(node);
}

NodeKey GraphView::keyOf(const Fold& fold)
{
    const auto index = static_cast<std::size_t>(std::ranges::find(folds_, fold) - folds_.begin());
    if (index == folds_.size())
        folds_.push_back(fold);
    return static_cast<NodeKey>(firstFoldKey - index);
}

Picture GraphView::picture(Budget& budget)
{
    const Budget::Scope scope(budget);
    ensurePrepared(budget);
    Sketch sketch(*space_);
    addNodes(sketch, budget);
    const std::size_t certainNodes = sketch.picture.nodes.size();
    for (std::uint32_t position = 0; position < sketch.picture.nodes.size(); ++position) {
        const auto opened = opened_.find(sketch.picture.nodes[position].key);
        if (opened == opened_.end())
            continue;
        const Vector<Step> steps = space_->stepsFrom(opened->first, budget);
        for (const Step step : std::span(steps).first(std::min(opened->second, steps.size())))
            sketch.add(step.node, budget);
    }
    for (const std::uint32_t position : IdRange<std::uint32_t>(0, sketch.picture.nodes.size()))
        addSteps(sketch, position, certainNodes, budget);
    for (std::size_t trail = 0; trail < trails_.size(); ++trail)
        addTrail(sketch, trail, budget);

    Picture picture = std::move(sketch.picture);
    picture.focus = focus_ == none<NodeKey> && !picture.nodes.empty() ? start_ : focus_;
    picture.caption = captionOf(picture);
    picture.reasons = outline_.lines();
    listSteps(picture.reasons, budget);
    annotate(picture, budget);
    return picture;
}

/// Those that are on show whatever is folded. A whole graph keeps the order of its file, so edits move little.
void GraphView::addNodes(Sketch& sketch, Budget& budget)
{
    if (isWhole_) {
        if (const std::optional<NodeKey> initial = space_->initial())
            sketch.add(*initial, budget);
        for (const NodeKey node : IdRange<NodeKey>(0, *space_->size()))
            sketch.add(node, budget);
        return;
    }
    sketch.add(start_, budget);
    for (const Trail& trail : trails_)
        for (const Trail::Piece& piece : trail.pieces())
            if (piece.folded == 0) {
                sketch.add(sourceOf(trail.path(), piece.index), budget);
                sketch.add(trail.path().steps[piece.index].node, budget);
            }
    for (const NodeKey node : kept_)
        sketch.add(node, budget);
}

void GraphView::addSteps(Sketch& sketch, std::uint32_t position, std::size_t certainNodes, Budget& budget)
{
    const NodeKey node = sketch.picture.nodes[position].key;
    if (sketch.picture.nodes[position].mark == Mark::Pending) {
        sketch.picture.nodes[position].folding = Folding::Folded;
        return;
    }
    const auto opened = opened_.find(node);
    const std::size_t asked = opened == opened_.end() ? 0 : opened->second;
    std::size_t hidden = 0;
    bool bringsNodes = false;
    const Vector<Step> steps = space_->stepsFrom(node, budget);
    for (std::size_t index = 0; index < steps.size(); ++index) {
        const std::optional<std::uint32_t> target = sketch.find(steps[index].node);
        const bool isWelcome = isWhole_ || index < asked || (index < page && sketch.picture.edges.size() < roomyEdges);
        if (target && isWelcome)
            sketch.connect(node, steps[index]);
        else
            ++hidden;
        if (index < asked)
            bringsNodes |= target >= certainNodes && target > position;
    }
    if (asked > 0 && hidden > 0) {
        const std::uint32_t fold = sketch.add({.key = keyOf({0, 0, node}),
                                               .label = grouped(hidden) + " more",
                                               .mark = Mark::Gap,
                                               .folding = Folding::Folded,
                                               .description = counted(hidden, "more step") + " from there."});
        sketch.picture.edges.push_back({position, fold});
    }
    if (bringsNodes || hidden > 0)
        sketch.picture.nodes[position].folding = asked > 0 ? Folding::Open : Folding::Folded;
}

void GraphView::addTrail(Sketch& sketch, std::size_t trail, Budget& budget)
{
    const Path& path = trails_[trail].path();
    const bool isMain = trail < mainTrails_;
    const auto take = [&](std::uint32_t position, bool isInLoop) {
        Edge& edge = sketch.picture.edges[position];
        edge.emphasised |= isMain;
        edge.inLoop |= isMain && isInLoop;
        if (isMain)
            sketch.picture.trace.push_back(position);
        for (const std::uint32_t end : {edge.from, edge.to})
            if (Node& node = sketch.picture.nodes[end]; isMain && isCounterexample_ && node.mark == Mark::Plain)
                node.mark = Mark::Witness;
    };
    const auto link = [&](std::uint32_t from, std::uint32_t to, bool isInLoop) {
        sketch.picture.edges.push_back({from, to});
        take(nextIndex(sketch.picture.edges.size() - 1), isInLoop);
    };
    const auto takeStep = [&](std::size_t index, bool isInLoop) {
        const std::uint32_t edge = sketch.connect(sourceOf(path, index), path.steps[index]);
        if (isMain)
            sketch.picture.edges[edge].tag = text_.tagOf(path.steps[index].label);
        take(edge, isInLoop);
    };
    const bool loops = path.ending == Ending::Loops || path.ending == Ending::Pumps;
    for (const auto& [index, end, folded] : trails_[trail].pieces()) {
        const bool isInLoop = loops && index >= path.loopStart;
        if (folded == 0 || isWhole_) {
            for (std::size_t step = index; step < end; ++step)
                takeStep(step, isInLoop);
            continue;
        }
        const std::uint32_t fold =
            sketch.add({.key = keyOf({trail, index}),
                        .label = countedSteps(folded),
                        .mark = Mark::Gap,
                        .folding = index < end ? Folding::Folded : Folding::Leaf,
                        .description = "A stretch of the path, of " + countedSteps(folded) + '.'});
        link(sketch.add(index == 0 ? path.start : path.steps[index - 1].node, budget), fold, isInLoop);
        link(fold, sketch.add(sourceOf(path, end), budget), isInLoop);
    }
}

std::string GraphView::captionOf(const Picture& picture) const
{
    const auto isReal = [](const Node& node) { return node.mark != Mark::Gap; };
    const auto shown = static_cast<std::size_t>(std::ranges::count_if(picture.nodes, isReal));
    const bool hasFolds = std::ranges::count(picture.nodes, Folding::Folded, &Node::folding) > 0;
    std::string caption = mainTrails_ > 0 ? title_ + " of " + text_.extent(trails_.front().path()) + ". " : "";
    if (space_->size() && shown < *space_->size())
        return caption + grouped(shown) + " of " + counted(*space_->size(), space_->noun()) + '.';
    return caption + counted(shown, space_->noun()) + (hasFolds ? ", the rest folded." : ".");
}

void GraphView::listSteps(std::vector<Reason>& reasons, Budget& budget) const
{
    if (mainTrails_ == 0)
        return;
    const Path& path = trails_.front().path();
    const std::size_t heading = reasons.size();
    reasons.push_back({0, title_ + " of " + text_.extent(path) + ':', path.start});
    if (filter_.empty()) {
        for (Entry& entry : trails_.front().entries(text_, *space_)) {
            entry.reason.depth = 1;
            reasons.push_back(std::move(entry.reason));
        }
        return;
    }
    constexpr std::size_t mostListed = 200;
    std::size_t matches = 0;
    for (std::size_t index = 0; index < path.steps.size(); ++index) {
        budget.spend();
        const Step step = path.steps[index];
        if (space_->textOf(step.label).find(filter_) != std::string_view::npos && ++matches <= mostListed)
            reasons.push_back({1, text_.line(path, index), step.node, space_->originOf(sourceOf(path, index), step)});
    }
    reasons[heading].text += ' ' + grouped(matches) + " with " + quoted(filter_) + " in the label" +
                             (matches > mostListed ? ", the first " + grouped(mostListed) + " listed." : ".");
}

void GraphView::toggle(NodeKey node, Budget& budget)
{
    const Budget::Scope scope(budget);
    ensurePrepared(budget);
    if (const std::size_t index = firstFoldKey - indexOf(node); index < folds_.size()) {
        const Fold fold = folds_[index];
        if (fold.node != none<NodeKey>)
            opened_[fold.node] += page;
        else if (fold.trail < trails_.size())
            trails_[fold.trail].open(fold.index);
    } else if (!space_->tryHarder(node, budget) && opened_.erase(node) == 0) {
        opened_[node] = page;
    }
}

void GraphView::unfoldTo(std::uint32_t depth, Budget& budget)
{
    constexpr std::size_t mostNodes = 2'000;
    const Budget::Scope scope(budget);
    ensurePrepared(budget);
    if (space_->size() == 0)
        return;
    isWhole_ = false;
    opened_.clear();
    openAround({start_}, depth, mostNodes, budget);
}

void GraphView::select(NodeKey node, Budget& budget)
{
    const Budget::Scope scope(budget);
    ensurePrepared(budget);
    if (firstFoldKey - indexOf(node) < folds_.size() || node == selected_)
        return;
    selected_ = node;
    retell(budget);
}

void GraphView::open(ReasonKey reason, Budget& budget)
{
    const Budget::Scope scope(budget);
    ensurePrepared(budget);
    const std::vector<const Entry*> listed = outline_.open(reason, budget);
    for (const Entry* entry : listed) {
        // A move is shown once it is picked.
        if (entry->reason.isChoice && entry != listed.front())
            continue;
        follow(*entry);
        if (isWhole_)
            continue;
        if (entry->path && !entry->path->steps.empty())
            trails_.emplace_back(entry->path);
        keep(entry->reason.node);
    }
}

void GraphView::filterSteps(const std::string& text, Budget& /*budget*/)
{
    filter_ = text;
}

void GraphView::reveal(const std::string& name, Budget& budget)
{
    const Budget::Scope scope(budget);
    ensurePrepared(budget);
    if (const std::optional<NodeKey> node = space_->find(name, budget)) {
        keep(*node);
        focus_ = *node;
    }
}

std::unique_ptr<Explorer> viewGraph(std::shared_ptr<const void> model, std::shared_ptr<StateSpace> space)
{
    return std::make_unique<GraphView>(std::move(model), std::move(space));
}

} // namespace espalier::explain
