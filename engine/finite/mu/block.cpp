#include "finite/mu/block.h"

namespace espalier::finite::mu {

/// Cuts the component into the trees of the nodes.
class Block::Fusion {
public:
    Fusion(Block& block, ComponentId component, const KnownValues& values, Budget& budget)
        : block_(block), game_(block.game_), component_(component), values_(values), budget_(budget)
    {
        for (const VertexId member : game_.components[component])
            members_.push_back(static_cast<EquationId>(member));
        // Without a choice the component is one cycle, which has to be cut somewhere.
        if (std::ranges::none_of(members_, [&](EquationId member) { return isChoice(member); }))
            cut_ = members_.front();
    }

    void run()
    {
        if (cut_ != none<EquationId>)
            nodeAt(cut_);
        HashSet<EquationId> used;
        for (const EquationId member : members_) {
            if (isAlias(member))
                continue;
            for (EquationId operand : game_.equations.operandsOf(member)) {
                if (!isInside(operand))
                    continue;
                for (; isAlias(operand); budget_.spend())
                    operand = game_.equations.operandsOf(operand).front();
                if (game_.isModality(member) || !used.insert(operand).second)
                    nodeAt(operand);
            }
        }
        while (!waiting_.empty()) {
            const Move move = waiting_.back();
            waiting_.pop_back();
            expand(move);
        }
    }

private:
    bool isInside(EquationId id) const { return game_.componentOf(id) == component_; }
    bool isAlias(EquationId id) const
    {
        return !game_.isModality(id) && game_.equations.operandsOf(id).size() == 1 && id != cut_;
    }
    /// Whether its owner has a say in how the play goes on inside the component.
    bool isChoice(EquationId id) const
    {
        return game_.isModality(id) || std::ranges::count_if(game_.equations.operandsOf(id),
                                                             [&](EquationId operand) { return isInside(operand); }) > 1;
    }

    Player firstChooserFrom(EquationId id) const
    {
        // A mere cycle counts as the block of the player who has to leave it.
        if (cut_ != none<EquationId>)
            return graph::opponent(graph::favouredBy(game_.equations[cut_].priority));
        for (; !isChoice(id); budget_.spend())
            id = *std::ranges::find_if(game_.equations.operandsOf(id),
                                       [&](EquationId operand) { return isInside(operand); });
        return game_.ownerOf(id);
    }

    NodeId nodeAt(EquationId root)
    {
        if (const auto known = block_.places_.find(root); known != block_.places_.end())
            return known->second.node;
        const NodeId node = block_.nodes_.append({root, firstChooserFrom(root), BitSet(game_.system.size())});
        block_.places_[root] = {node, none<EquationId>, none<EquationId>};
        waiting_.push_back({.from = node, .priority = game_.equations[root].priority, .last = root, .peak = root});
        return node;
    }

    /// The worlds where `move` can start, and where its owner also wins at `outside`.
    const BitSet* narrow(const Move& move, EquationId outside)
    {
        budget_.spend(1 + game_.system.size() / BitSet::wordBits);
        BitSet worlds =
            block_.nodes_[move.from].owner == Player::Even ? *values_[indexOf(outside)] : ~*values_[indexOf(outside)];
        if (move.guard)
            worlds &= *move.guard;
        return worlds.isFull() ? nullptr : &block_.guards_.emplace_back(std::move(worlds));
    }

    /// Goes on from `move.last`.
    void expand(Move move)
    {
        const std::span<const EquationId> operands = game_.equations.operandsOf(move.last);
        const bool isOwn = game_.ownerOf(move.last) == block_.nodes_[move.from].owner;
        for (const EquationId operand : operands) {
            if (isInside(operand))
                continue;
            if (isOwn)
                addExit({.from = move.from, .guard = narrow(move, operand), .last = move.last, .next = operand});
            else
                move.guard = narrow(move, operand);
        }
        for (const EquationId operand : operands)
            if (isInside(operand))
                follow(move, operand);
    }

    void addExit(const Move& exit)
    {
        block_.nodes_[exit.from].exits |= exit.guard ? *exit.guard : BitSet(game_.system.size(), true);
        block_.exits_.push_back(exit);
    }

    void follow(Move move, EquationId operand)
    {
        const bool isStep = game_.isModality(move.last);
        const auto pass = [&](EquationId id) {
            budget_.spend();
            // Of equal peaks the last before the step is kept, so that a lasso can close at the world of any choice.
            if (game_.equations[id].priority >= move.priority + (isStep ? 1 : 0)) {
                move.priority = game_.equations[id].priority;
                move.peak = id;
                move.peaksAfterStep = isStep;
            }
        };
        move.next = operand;
        for (; isAlias(operand); operand = game_.equations.operandsOf(operand).front())
            pass(operand);
        if (block_.places_.contains(operand) ||
            (isChoice(operand) && game_.ownerOf(operand) != block_.nodes_[move.from].owner)) {
            move.to = nodeAt(operand);
            block_.nodes_[move.from].hasSteps |= isStep;
            block_.moves_.push_back(move);
            return;
        }
        pass(operand);
        block_.places_[operand] = {move.from, move.last, move.next};
        move.last = operand;
        waiting_.push_back(move);
    }

    Block& block_;
    const Game& game_;
    ComponentId component_;
    const KnownValues& values_;
    Budget& budget_;
    Vector<EquationId> members_;
    EquationId cut_ = none<EquationId>;
    Vector<Move> waiting_; ///< Moves that have come as far as their `last`.
};

Block::Block(const Game& game, ComponentId component, const KnownValues& values, Budget& budget)
    : game_(game), stride_(nextIndex((game.system.size() + BitSet::wordBits - 1) / BitSet::wordBits * BitSet::wordBits))
{
    Fusion(*this, component, values, budget).run();
    nextIndex(vertexCount() + 1);
    ActionNumbers numbers;
    Vector<const BitSet*> actions;
    for (const Move& move : moves_)
        if (game.isModality(move.last) && numbers.try_emplace(game.equations[move.last].action, actions.size()).second)
            actions.push_back(&game.labelsOf(move.last));
    LabelClasses classes = classifyLabels(game.system.labels.size(), actions, budget);
    forward_ = tabulate(&Move::from, classes, numbers, budget);
    backward_ = tabulate(&Move::to, classes, numbers, budget);
    columnOf_ = std::move(classes.classOf);
}

Block::Table Block::tabulate(NodeId Move::*end, const LabelClasses& classes, const ActionNumbers& numbers,
                             Budget& budget) const
{
    IdVector<NodeId, Vector<MoveReference>> rows(nodes_.size());
    for (const Move& move : moves_)
        rows[move.*end].emplace_back(move);
    Table table;
    table.columns = classes.count + 1;
    table.cells.reserve(nodes_.size() * table.columns);
    Vector<Vector<MoveReference>> cells(table.columns);
    for (const Vector<MoveReference>& row : rows) {
        for (const Move& move : row) {
            if (!game_.isModality(move.last)) {
                cells[table.stayColumn()].emplace_back(move);
                continue;
            }
            const Vector<std::uint32_t>& columns = classes.inSet[numbers.at(game_.equations[move.last].action)];
            budget.spend(1 + columns.size());
            for (const std::uint32_t column : columns)
                cells[column].emplace_back(move);
        }
        budget.spend(table.columns);
        for (Vector<MoveReference>& cell : cells) {
            table.cells.push_back(table.moves.add(cell));
            cell.clear();
        }
    }
    return table;
}

std::optional<Player> Block::onlyPlayer() const
{
    const Player first = nodes_.begin()->owner;
    if (std::ranges::any_of(nodes_, [&](const Node& node) { return node.owner != first; }))
        return std::nullopt;
    return first;
}

std::optional<Player> Block::favoured() const
{
    const Player first = graph::favouredBy(moves_.front().priority);
    if (std::ranges::any_of(moves_, [&](const Move& move) { return graph::favouredBy(move.priority) != first; }))
        return std::nullopt;
    return first;
}

BitSet Block::worldsIn(const BitSet& vertices, NodeId node) const
{
    BitSet worlds(game_.system.size());
    const std::size_t words = worlds.words().size();
    std::ranges::copy(vertices.words().subspan(indexOf(node) * words, words), worlds.words().begin());
    return worlds;
}

void Block::addWorlds(BitSet& vertices, NodeId node, const BitSet& worlds) const
{
    const std::span<std::uint64_t> words = vertices.words().subspan(indexOf(node) * worlds.words().size());
    std::ranges::transform(worlds.words(), words, words.begin(), std::bit_or());
}

} // namespace espalier::finite::mu
