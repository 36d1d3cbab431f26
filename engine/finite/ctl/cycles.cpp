#include "finite/ctl/cycles.h"

namespace espalier::finite::ctl {
namespace {

using automata::DelaysId;
using automata::Move;
using model::WorldId;

// The mark of a node on the stack is its position there, counted from `firstOpen`.
constexpr std::uint32_t unseen = 0;
constexpr std::uint32_t succeeded = 1;
constexpr std::uint32_t failed = 2;
constexpr std::uint32_t firstOpen = 3;

/// Takes a component that has an accepting cycle, and says whether it is a success.
using Judge = std::function<bool(std::span<const Node>)>;

class ProductSearch {
public:
    /// Without a judge, any accepting cycle is a success as soon as it closes. `judgeEarly` is now and then asked of
    /// a strongly connected part of a component that is still open, and must leave the marks alone.
    ProductSearch(Product& product, NodeTable& marks, Judge judge, Budget& budget, Judge judgeEarly = {})
        : product_(product), marks_(marks), judge_(std::move(judge)), judgeEarly_(std::move(judgeEarly)),
          budget_(budget)
    {
    }

    bool succeedsFrom(Node start)
    {
        if (const std::uint32_t mark = marks_[start]; mark != unseen)
            return mark == succeeded;
        if (!enter(start, DelaysId::Empty))
            return false;
        while (!frames_.empty()) {
            if (advance()) {
                for (const Node node : open_)
                    marks_[node] = succeeded;
                open_.clear();
                frames_.clear();
                roots_.clear();
                return true;
            }
        }
        return false;
    }

    std::uint64_t entered() const { return entered_; }

private:
    struct Frame {
        Node node;
        std::uint32_t move = 0;
        std::uint32_t exit = 0;
    };

    /// The first node of a part of the stack that is known to be strongly connected.
    struct Root {
        std::uint32_t mark;
        DelaysId arrival;                 ///< Of the edge that entered it.
        DelaysId shared = none<DelaysId>; ///< By the edges inside, if there are any.
    };

    /// A node without moves fails at once.
    bool enter(Node node, DelaysId arrival)
    {
        ++entered_;
        if (product_.movesOf(node, budget_).empty()) {
            marks_[node] = failed;
            return false;
        }
        const std::uint32_t mark = nextIndex(open_.size() + firstOpen);
        marks_[node] = mark;
        open_.push_back(node);
        roots_.push_back({mark, arrival});
        frames_.push_back({node});
        return true;
    }

    /// Follows the edges of the top node until one leads deeper or none is left. Says whether it met a success.
    bool advance()
    {
        Frame& frame = frames_.back();
        const std::span<const Move> moves = product_.movesOf(frame.node, budget_);
        const Exits exits = product_.exitsOf(frame.node);
        for (; frame.move < moves.size(); ++frame.move, frame.exit = 0) {
            const Move move = moves[frame.move];
            if (move.target == automata::BuchiState::Sink && !judge_)
                return true;
            while (frame.exit < exits.size()) {
                budget_.spend();
                const Node next{exits[frame.exit++].world, move.target};
                prefetchArcs(product_.system().successors, next.world);
                const std::uint32_t mark = marks_[next];
                if (mark == succeeded || (mark >= firstOpen && closeCycle(mark, move.delays)))
                    return true;
                if (mark == unseen && enter(next, move.delays))
                    return false;
            }
        }
        return leave();
    }

    bool closeCycle(std::uint32_t mark, DelaysId delays)
    {
        const auto share = [&](DelaysId other) {
            if (other != none<DelaysId>)
                delays = product_.automaton().common(delays, other);
        };
        for (; roots_.back().mark > mark; roots_.pop_back()) {
            share(roots_.back().shared);
            share(roots_.back().arrival);
        }
        share(roots_.back().shared);
        roots_.back().shared = delays;
        return delays == DelaysId::Empty && (!judge_ || succeedsEarly());
    }

    /// The pauses keep its cost at a fraction of the search's.
    bool succeedsEarly()
    {
        constexpr std::uint64_t pausePerNode = 8;
        if (!judgeEarly_ || entered_ < pausedUntil_)
            return false;
        const std::span<const Node> part = std::span(open_).subspan(roots_.back().mark - firstOpen);
        pausedUntil_ = entered_ + pausePerNode * part.size();
        return judgeEarly_(part);
    }

    bool leave()
    {
        const Root root = roots_.back();
        const std::span<const Node> component = std::span(open_).subspan(root.mark - firstOpen);
        const bool isRoot = component.front() == frames_.back().node;
        frames_.pop_back();
        if (!isRoot)
            return false;
        for (const Node node : component)
            marks_[node] = failed;
        if (root.shared == DelaysId::Empty && judge_(component))
            return true;
        open_.resize(root.mark - firstOpen);
        roots_.pop_back();
        return false;
    }

    Product& product_;
    NodeTable& marks_;
    Judge judge_;
    Judge judgeEarly_;
    Budget& budget_;
    Vector<Node> open_;
    Vector<Frame> frames_;
    Vector<Root> roots_;
    std::uint64_t entered_ = 0;
    std::uint64_t pausedUntil_ = 0;
};

/// Looks for the fair parts of a finished component. It leaves every node marked as failed, as it found them.
class FairParts {
public:
    /// `visit` sees them all. Without it, the first is a success.
    FairParts(Product& product, NodeTable& marks, Fairness& fairness, VisitFairSet visit, Budget& budget)
        : marks_(marks), fairness_(fairness), visit_(std::move(visit)),
          search_(product, marks, std::bind_front(&FairParts::keep, this), budget)
    {
    }

    bool searchIn(std::span<const Node> component)
    {
        fairness_.focusOn(component);
        const Fairness::Status status = fairness_.statusOf(fairness_.whole());
        if (status == Fairness::Status::Fails)
            return false;
        if (status == Fairness::Status::Holds)
            return found(component, {fairness_.whole()});
        pending_.clear();
        bool isFound = narrow(component, {fairness_.whole()});
        while (!isFound && !pending_.empty()) {
            Part part = std::move(pending_.back());
            pending_.pop_back();
            fairness_.focusOn(part.nodes);
            isFound = narrow(part.nodes, std::move(part.demands));
        }
        return isFound;
    }

private:
    struct Part {
        Vector<Node> nodes;
        Fairness::Demands demands;
    };

    bool found(std::span<const Node> nodes, const Fairness::Demands& demands)
    {
        if (visit_)
            visit_(nodes, fairness_.stopsFor(demands));
        return !visit_;
    }

    bool narrow(std::span<const Node> nodes, Fairness::Demands demands)
    {
        return fairness_.anyNarrowing(std::move(demands), [&](const Fairness::Narrowing& narrowing) {
            if (narrowing.within.empty())
                return found(nodes, narrowing.demands);
            demands_ = narrowing.demands;
            for (const Node node : nodes)
                if (std::ranges::all_of(narrowing.within, [&](const BitSet* set) { return set->contains(node.world); }))
                    marks_[node] = unseen;
            for (const Node node : nodes)
                search_.succeedsFrom(node);
            return false;
        });
    }

    bool keep(std::span<const Node> nodes)
    {
        pending_.push_back({{nodes.begin(), nodes.end()}, demands_});
        return false;
    }

    NodeTable& marks_;
    Fairness& fairness_;
    VisitFairSet visit_;
    ProductSearch search_;
    Fairness::Demands demands_; ///< Of the parts that `search_` is finding.
    Vector<Part> pending_;
};

} // namespace

BitSet worldsWithFairRun(Product& product, Fairness& fairness, Tally& tally, Budget& budget)
{
    budget.enterPhase("searching the product", "worlds");
    NodeTable marks(product.system().size());
    FairParts parts(product, marks, fairness, {}, budget);
    const auto isFairAsItIs = [&](std::span<const Node> nodes) {
        fairness.focusOn(nodes);
        return fairness.statusOf(fairness.whole()) == Fairness::Status::Holds;
    };
    ProductSearch search(product, marks, fairness.isTrivial() ? Judge() : std::bind_front(&FairParts::searchIn, &parts),
                         budget, isFairAsItIs);
    BitSet worlds(product.system().size());
    for (const WorldId world : product.system().worlds()) {
        budget.spend();
        budget.report(indexOf(world));
        if (search.succeedsFrom(product.startAt(world)))
            worlds.insert(world);
    }
    tally.automatonStates += product.automaton().size();
    tally.productNodes += search.entered();
    return worlds;
}

void forNearFairSets(Product& product, Fairness& fairness, Node start, const VisitFairSet& visit, Budget& budget)
{
    constexpr std::size_t growth = 4;
    bool isFound = false;
    const auto note = [&](std::span<const Node> nodes, const Fairness::WorldSets& stops) {
        isFound = true;
        visit(nodes, stops);
    };
    NodeTable marks(product.system().size());
    FairParts parts(product, marks, fairness, note, budget);
    ProductSearch search(product, marks, std::bind_front(&FairParts::searchIn, &parts), budget);
    // In breadth-first order. Between searches all of these are marked as failed, so those not yet inside are a wall.
    Vector<Node> met{start};
    marks[start] = failed;
    for (std::size_t inside = 0; !isFound && inside < met.size();) {
        for (const std::size_t size = inside * growth + 1; inside < std::min(size, met.size()); ++inside) {
            const Exits exits = product.exitsOf(met[inside]);
            for (const Move move : product.movesOf(met[inside], budget)) {
                for (std::size_t i = 0; i < exits.size(); ++i) {
                    budget.spend();
                    if (const Node next{exits[i].world, move.target}; std::exchange(marks[next], failed) == unseen)
                        met.push_back(next);
                }
            }
        }
        for (const Node node : std::span(met).first(inside))
            marks[node] = unseen;
        search.succeedsFrom(start);
    }
}

} // namespace espalier::finite::ctl
