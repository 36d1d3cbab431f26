#include "finite/mu/product.h"

namespace espalier::finite::mu {
namespace {

class Attraction {
public:
    Attraction(const Block& block, Player player, BitSet targets, Budget& budget)
        : block_(block), player_(player), budget_(budget), won_(std::move(targets)), escapes_(block.nodes().size())
    {
    }

    /// A play then ends at its first peak, and is won if that leads into the last round.
    Attraction(const Block& block, const Recurrence& recurrence, Budget& budget)
        : Attraction(block, recurrence.player, BitSet(block.vertexCount()), budget)
    {
        leastPeak_ = recurrence.leastPeak;
        afterPeak_ = &recurrence.rounds.back();
    }

    Attractor run() &&
    {
        for (const NodeId node : block_.nodes().ids()) {
            if (block_.nodes()[node].owner == player_)
                addSeeds(node);
            else
                countEscapes(node);
        }
        const std::size_t all = block_.nodes().size() * block_.game().system.size();
        const std::size_t seeds = won_.count();
        if (seeds == 0 || (seeds == all && block_.onlyPlayer()))
            return {std::move(won_), {}};
        order_.reserve(seeds);
        won_.forEach<VertexId>([&](VertexId vertex) { order_.push_back(vertex); });
        spread(all);
        return {std::move(won_), block_.onlyPlayer() ? Vector<VertexId>() : std::move(order_)};
    }

private:
    bool winsAtOnce(const Move& move, WorldId to) const
    {
        return move.priority >= leastPeak_ && afterPeak_->contains(block_.vertexOf(move.to, to));
    }

    void addSeeds(NodeId node)
    {
        block_.addWorlds(won_, node, block_.nodes()[node].exits);
        if (!afterPeak_ || std::ranges::none_of(block_.moves(), [&](const Move& move) {
                return move.from == node && move.priority >= leastPeak_;
            }))
            return;
        for (const WorldId world : block_.game().system.worlds())
            budget_.spend(block_.forEachMove(node, world, [&](const Move& move, WorldId to) {
                if (winsAtOnce(move, to))
                    won_.insert(block_.vertexOf(node, world));
            }));
    }

    void countEscapes(NodeId node)
    {
        const BitSet& exits = block_.nodes()[node].exits;
        Vector<std::uint32_t>& escapes = escapes_[node];
        escapes.reserve(exits.size());
        for (const WorldId world : block_.game().system.worlds()) {
            std::uint32_t count = exits.contains(world) ? 1 : 0;
            budget_.spend(block_.forEachMove(
                node, world, [&](const Move& move, WorldId to) { count += winsAtOnce(move, to) ? 0 : 1; }));
            escapes.push_back(count);
            if (count == 0)
                won_.insert(block_.vertexOf(node, world));
        }
    }

    void spread(std::size_t all)
    {
        const model::Adjacency& predecessors = block_.game().system.predecessors(budget_);
        const auto reach = [&](const Move& move, WorldId from) {
            const VertexId vertex = block_.vertexOf(move.from, from);
            Vector<std::uint32_t>& escapes = escapes_[move.from];
            if (move.priority >= leastPeak_ || (escapes.empty() ? won_.contains(vertex) : --escapes[indexOf(from)] > 0))
                return;
            won_.insert(vertex);
            order_.push_back(vertex);
        };
        const auto worldAt = [&](std::size_t at) { return block_.split(order_[at]).second; };
        for (std::size_t at = 0; at < order_.size() && order_.size() < all; ++at) {
            prefetchArcs(predecessors, at, order_.size(), worldAt);
            const auto [node, world] = block_.split(order_[at]);
            budget_.spend(block_.forEachMoveInto(node, world, predecessors[world], reach));
        }
    }

    const Block& block_;
    Player player_;
    Budget& budget_;
    BitSet won_;
    Vector<VertexId> order_;
    /// For a node of the other player: at each world, its moves that do not lead into `won_` yet.
    IdVector<NodeId, Vector<std::uint32_t>> escapes_;
    std::uint32_t leastPeak_ = none<std::uint32_t>;
    const BitSet* afterPeak_ = nullptr;
};

/// A component that has a move of the largest priority allowed is won. The others are searched again without it.
class CycleSearch {
public:
    CycleSearch(const Block& block, Budget& budget)
        : block_(block), player_(block.nodes().begin()->owner), budget_(budget), search_(block.vertexCount(), budget),
          found_{BitSet(block.vertexCount()), {}}
    {
    }

    WinningCycles run(BitSet candidates) &&
    {
        std::optional<std::uint32_t> limit;
        for (const Move& move : block_.moves())
            if (graph::favouredBy(move.priority) == player_)
                limit = std::max(limit.value_or(0), move.priority);
        while (limit) {
            limit_ = *limit;
            left_ = BitSet(block_.vertexCount());
            searchAmong(candidates);
            candidates = std::move(left_);
            limit = std::exchange(nextLimit_, std::nullopt);
        }
        return std::move(found_);
    }

private:
    void searchAmong(const BitSet& candidates)
    {
        const auto forEachSuccessor = [&](VertexId vertex, auto visit) {
            const auto [node, world] = block_.split(vertex);
            budget_.spend(block_.forEachMove(node, world, [&](const Move& move, WorldId to) {
                __builtin_prefetch(block_.game().system.successors.starts.data() + indexOf(to));
                if (move.priority <= limit_)
                    visit(block_.vertexOf(move.to, to));
            }));
        };
        budget_.spend(candidates.words().size());
        candidates.forEach<VertexId>([&](VertexId vertex) { search_.admit(vertex); });
        candidates.forEach<VertexId>([&](VertexId start) {
            search_.run(start, forEachSuccessor, [&](std::span<const VertexId> members) { judge(members); });
        });
    }

    void judge(std::span<const VertexId> members)
    {
        std::optional<std::uint32_t> best;
        const auto worldAt = [&](std::size_t at) { return block_.split(members[at]).second; };
        for (std::size_t at = 0; at < members.size(); ++at) {
            prefetchArcs(block_.game().system.successors, at, members.size(), worldAt);
            const auto [node, from] = block_.split(members[at]);
            const auto consider = [&, from = from](const Move& move, WorldId to) {
                if (move.priority > limit_ || graph::favouredBy(move.priority) != player_ ||
                    !search_.isMember(block_.vertexOf(move.to, to)))
                    return;
                best = std::max(best.value_or(0), move.priority);
                if (move.priority == limit_)
                    peaksOf(move).insert(move.peaksAfterStep ? to : from);
            };
            budget_.spend(block_.forEachMove(node, from, consider));
        }
        if (!best)
            return;
        for (const VertexId member : members)
            (best == limit_ ? found_.vertices : left_).insert(member);
        if (best != limit_)
            nextLimit_ = std::max(nextLimit_, best);
    }

    BitSet& peaksOf(const Move& move)
    {
        return found_.peaks.try_emplace(move.peak, block_.game().system.size()).first->second;
    }

    const Block& block_;
    Player player_;
    Budget& budget_;
    graph::ComponentSearch search_;
    WinningCycles found_;
    std::uint32_t limit_ = 0;
    std::optional<std::uint32_t> nextLimit_;
    BitSet left_; ///< The members of the components that may be won with a smaller limit.
};

} // namespace

Attractor attract(const Block& block, Player player, BitSet targets, Budget& budget)
{
    return Attraction(block, player, std::move(targets), budget).run();
}

std::optional<std::pair<Recurrence, Attractor>> findRecurrence(const Block& block, Budget& budget)
{
    const Player player = graph::favouredBy(std::ranges::max(block.moves(), {}, &Move::priority).priority);
    Recurrence recurrence{player, 0, {BitSet(block.vertexCount(), true)}};
    for (const Move& move : block.moves())
        if (graph::favouredBy(move.priority) != player)
            recurrence.leastPeak = std::max(recurrence.leastPeak, move.priority + 1);
    if (std::ranges::any_of(block.moves(), [&](const Move& move) {
            return move.priority < recurrence.leastPeak && graph::favouredBy(move.priority) == player;
        }))
        return std::nullopt;

    // All but a few rounds must take out at most three quarters of what any earlier one did, so they are
    // logarithmically many.
    constexpr int mostSlowRounds = 4;
    std::size_t left = block.nodes().size() * block.game().system.size();
    std::size_t leastLost = 2 * left;
    for (int slowRounds = 0; slowRounds < mostSlowRounds;) {
        Attractor won = Attraction(block, recurrence, budget).run();
        const std::size_t lost = left - won.vertices.count();
        if (lost == 0)
            return std::pair(std::move(recurrence), std::move(won));
        slowRounds += 4 * lost > 3 * leastLost ? 1 : 0;
        leastLost = std::min(leastLost, lost);
        left -= lost;
        recurrence.rounds.push_back(std::move(won.vertices));
    }
    return std::nullopt;
}

WinningCycles findWinningCycles(const Block& block, BitSet candidates, Budget& budget)
{
    return CycleSearch(block, budget).run(std::move(candidates));
}

} // namespace espalier::finite::mu
