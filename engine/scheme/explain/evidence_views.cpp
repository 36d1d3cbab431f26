#include "scheme/explain/evidence_views.h"

#include "core/wording.h"
#include "scheme/explain/tree_view.h"
#include "scheme/explain/type_listing.h"

namespace espalier::scheme {
namespace {

using namespace evidence;
using namespace model;

std::vector<std::string> sentencesOnRun(const Subject& subject, const ValueTree& tree)
{
    const Automaton& automaton = *subject.file->automaton;
    std::string run = "The automaton has a run on the tree from " + automaton.states[automaton.initial].name;
    if (subject.file->hasPriorities())
        run += ", and on each infinite path of it the largest recurring priority is even.";
    else
        run += subject.acceptance == Acceptance::Cotrivial ? ", and it is finite." : " that never gets stuck.";
    std::vector<std::string> sentences{run};
    if (tree[rootPlace].sight == Sight::Bottom)
        sentences.emplace_back("But the tree is only ⊥: the scheme never yields a terminal, so no transition is used.");
    return sentences;
}

void append(std::vector<Reason>& reasons, const std::vector<Reason>& more)
{
    reasons.insert(reasons.end(), more.begin(), more.end());
}

/// The value tree with the states of a run.
class AnnotatedView : public TreeView {
protected:
    AnnotatedView(Subject subject, Side side) : TreeView(subject.file), subject_(std::move(subject)), side_(side) {}

    virtual Run& run() const = 0;
    const Subject& subject() const { return subject_; }
    bool isRead(Place place) const { return !run().visitsAt(place).empty(); }

    bool work(Place place, std::uint64_t fuel, Budget& budget) override
    {
        return TreeView::work(place, fuel, budget) &&
               (!isRead(place) || tree()[place].sight != Sight::Terminal || run().expand(place, fuel, budget));
    }

    Node describe(Place place) const override
    {
        Node node = TreeView::describe(place);
        if (!isRead(place)) {
            if (node.mark == Mark::Plain)
                node.mark = Mark::Unread;
            node.description += " The evidence does not depend on it.";
            return node;
        }
        node.state = narrator().statesAt(place, run());
        node.origin = narrator().originOf(place, run(), side_);
        node.description = narrator().movesAt(place, run(), side_) + ' ' + node.description;
        // Without the choice, its children would look as if they were not read.
        if (node.mark == Mark::Plain && !run().isExpanded(place)) {
            node.mark = Mark::Pending;
            node.folding = Folding::Folded;
        }
        return node;
    }

    std::string sentence(const Node& /*node*/, Place place) const override
    {
        if (!isRead(place))
            return {};
        return (side_ == Side::Dual ? "Step " : "Depth ") + grouped(tree()[place].depth) + ": " +
               narrator().movesAt(place, run(), side_);
    }

private:
    Subject subject_;
    Side side_;
};

class RunTreeView : public AnnotatedView {
public:
    explicit RunTreeView(Subject subject) : AnnotatedView(std::move(subject), Side::Automaton) {}

private:
    Run& run() const override { return *run_; }

    void prepare(Budget& budget) override
    {
        const Typing& typing = subject().typing(budget);
        types_ = listTypes(file(), typing, budget);
        run_ = std::make_unique<Run>(file(), tree(), typing);
        TreeView::prepare(budget);
    }

    void finish(Picture& picture, Budget& /*budget*/) override
    {
        picture.caption = "Run tree: " + extent(picture);
        std::vector<Reason> reasons;
        for (std::string& text : sentencesOnRun(subject(), tree()))
            reasons.push_back({0, std::move(text), keyOf(rootPlace)});
        append(reasons, picture.reasons);
        append(reasons, types_);
        picture.reasons = std::move(reasons);
    }

    std::unique_ptr<Run> run_;
    std::vector<Reason> types_;
};

/// Opens the counterexample's spine. Of a long one it shows both ends, around a gap.
class CounterexampleView : public AnnotatedView {
public:
    explicit CounterexampleView(Subject subject) : AnnotatedView(std::move(subject), Side::Dual) {}

    void toggle(NodeKey node, Budget& budget) override
    {
        if (node != gapKey && node != farEndKey)
            return AnnotatedView::toggle(node, budget);
        const Budget::Scope scope(budget);
        ensurePrepared(budget);
        if (node == farEndKey)
            return;
        if (head_ + page > spine_.size() && isOpenEnded()) {
            fuel_ += fuel_ / 2;
            counterexample_->extend(fuel_, budget, page);
        }
        head_ += page;
        openSpine();
    }

    void unfoldTo(std::uint32_t depth, Budget& budget) override
    {
        AnnotatedView::unfoldTo(depth, budget);
        head_ = depth;
    }

private:
    static constexpr std::size_t page = 20;
    static constexpr std::size_t eachEnd = 6;

    Run& run() const override { return counterexample_->run(); }
    /// The spine stops only because no more of it is listed.
    bool isOpenEnded() const { return counterexample_->faults().empty() && counterexample_->loops().empty(); }

    void prepare(Budget& budget) override
    {
        constexpr std::size_t mostOpened = 30;
        counterexample_ = std::make_unique<Counterexample>(subject(), tree(), fuel_, budget);
        if (counterexample_->nodes().size() < eachEnd)
            counterexample_->extend(fuel_, budget, eachEnd - counterexample_->nodes().size());
        if (counterexample_->typing())
            types_ = listTypes(file(), *counterexample_->typing(), budget);
        openSpine();
        const auto nodes = counterexample_->nodes();
        for (const Place place : nodes.first(std::min(nodes.size(), mostOpened)))
            if (leadsOn(place))
                unfold(place);
    }

    bool leadsOn(Place place) const
    {
        return std::ranges::any_of(run().visitsAt(place), [](const Visit& visit) { return !visit.moves.empty(); });
    }

    void openSpine()
    {
        spine_ = counterexample_->spine();
        for (const Place place : spine_)
            if (leadsOn(place))
                unfold(place);
    }

    Node describe(Place place) const override
    {
        Node node = AnnotatedView::describe(place);
        if (isRead(place) && node.mark != Mark::Pending)
            node.mark = leadsOn(place) ? Mark::Witness : Mark::Fault;
        return node;
    }

    bool intercept(Branch& branch, Picture& picture) override
    {
        if (run().isExpanded(branch.place) && run().repeats(branch.place) != none<Place>) {
            // If the loop's start is not drawn, it is in the gap.
            auto start = std::ranges::find(picture.nodes, keyOf(run().repeats(branch.place)), &Node::key);
            if (start == picture.nodes.end())
                start = std::ranges::find(picture.nodes, gapKey, &Node::key);
            picture.edges.push_back({.from = branch.parent,
                                     .to = static_cast<std::uint32_t>(start - picture.nodes.begin()),
                                     .label = "again",
                                     .emphasised = true,
                                     .loopsBack = true});
            return false;
        }
        const std::size_t step = tree()[branch.place].depth - 1;
        if (isOpenEnded()) {
            const bool continuesSpine =
                step == 0 || (step <= spine_.size() && tree()[branch.place].parent == spine_[step - 1]);
            if (step != std::min(head_, spine_.size()) || !continuesSpine || !isRead(branch.place) ||
                (step < spine_.size() && spine_[step] != branch.place) || hasGap(picture))
                return true;
            addFarEnd(addGap(branch, narrator().remainder(*counterexample_, step), picture), picture);
            return false;
        }
        if (step == head_ && spine_.size() > head_ + eachEnd + page && spine_[step] == branch.place) {
            branch.parent = addGap(branch, counted(spine_.size() - head_ - eachEnd, "more step"), picture);
            branch.place = spine_[spine_.size() - eachEnd];
        }
        return true;
    }

    static bool hasGap(const Picture& picture)
    {
        return std::ranges::find(picture.nodes, gapKey, &Node::key) != picture.nodes.end();
    }

    static std::uint32_t addGap(const Branch& branch, const std::string& label, Picture& picture)
    {
        picture.reasons.push_back({branch.indent, "Folded: " + label + '.', gapKey});
        return add(picture,
                   {.key = gapKey,
                    .label = label,
                    .mark = Mark::Gap,
                    .folding = Folding::Folded,
                    .description = "A stretch of the counterexample. Click it to see more."},
                   branch.parent);
    }

    void addFarEnd(std::uint32_t gap, Picture& picture) const
    {
        const auto& measure = counterexample_->measure();
        if (!measure || measure->ends.size() != 1)
            return;
        const Typing& typing = *counterexample_->typing();
        const Proof& end = typing.proofs[measure->ends.front()];
        const StateId state = typing.types[end.headType].state;
        const TerminalId terminal = file().scheme.terms[end.term].terminal();
        add(picture,
            {.key = farEndKey,
             .label = file().scheme.terminals[terminal].name,
             .state = file().automaton->states[state].name,
             .mark = Mark::Fault,
             .origin = narrator().originOf(end.term),
             .description = "Here " + narrator().refusal(state, terminal) + ". " + narrator().provenance(end.term)},
            gap);
    }

    void finish(Picture& picture, Budget& /*budget*/) override
    {
        picture.caption = "Counterexample";
        if (counterexample_->isComplete() && counterexample_->isPath())
            picture.caption += counterexample_->loops().empty() ? ": a path of " + counted(spine_.size(), "step")
                                                                : ": a path into a loop";
        else
            picture.caption += ": " + counted(picture.nodes.size(), "node") + " shown";
        const auto fault = std::ranges::find(picture.nodes, Mark::Fault, &Node::mark);
        picture.focus = fault != picture.nodes.end() ? fault->key : picture.nodes.front().key;

        // The steps stand under the summary's last line, and as a list if they are a path.
        for (Reason& reason : picture.reasons)
            reason.depth = counterexample_->isPath() ? 1 : reason.depth;
        std::vector<Reason> reasons = narrator().summarise(*counterexample_);
        append(reasons, picture.reasons);
        append(reasons, types_);
        picture.reasons = std::move(reasons);
    }

    std::unique_ptr<Counterexample> counterexample_;
    std::uint64_t fuel_ = 4 * firstFuel;
    Vector<Place> spine_;
    std::size_t head_ = eachEnd; ///< How many nodes of the spine come before the gap.
    std::vector<Reason> types_;
};

} // namespace

std::unique_ptr<Explorer> viewRunTree(Subject subject)
{
    return std::make_unique<RunTreeView>(std::move(subject));
}

std::unique_ptr<Explorer> viewCounterexample(Subject subject)
{
    return std::make_unique<CounterexampleView>(std::move(subject));
}

std::vector<std::string> describeRun(const Subject& subject, std::uint64_t fuel, Budget& budget)
{
    // A ⊥ that takes more to prove is called out in the run tree.
    constexpr std::uint64_t mostFuel = 2'000;
    ValueTree tree(subject.file->scheme);
    tree.reveal(rootPlace, std::min(fuel, mostFuel), budget);
    return sentencesOnRun(subject, tree);
}

std::vector<std::string> describeCounterexample(const Subject& subject, std::uint64_t fuel, Budget& budget)
{
    ValueTree tree(subject.file->scheme);
    std::vector<std::string> lines;
    const bool isOutOfReach = !budget.attempt(4 * fuel, [&] {
        const Counterexample counterexample(subject, tree, fuel, budget);
        for (const Reason& reason : Narrator(*subject.file, tree).summarise(counterexample))
            lines.push_back(std::string(2 * std::size_t{reason.depth}, ' ') + reason.text);
    });
    if (isOutOfReach)
        return {"The counterexample lies too deep to describe quickly. --explain takes the time for it."};
    return lines;
}

} // namespace espalier::scheme
