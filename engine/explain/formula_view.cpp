// A modal formula's verdict as a picture: its trace, the marks of a subformula, and Why.
#include "explain/graph_view.h"
#include "explain/narrator.h"
#include "explain/pattern_text.h"
#include "explain/trace.h"
#include "explain/verdict_text.h"
#include "explain/views.h"
#include "logic/print.h"

namespace espalier::explain {
namespace {

using namespace evidence;
using logic::FormulaId;

class FormulaView : public GraphView {
public:
    FormulaView(const SharedSubject& subject, const logic::Formula& formula)
        : GraphView(subject, subject->outcome.space, &formula), outcome_(subject->outcome), formula_(formula),
          pattern_(subject->property->pattern), reasoner_(formula, outcome_), narrator_(reasoner_),
          marked_(formula.root())
    {
    }

    void markAt(std::optional<std::uint32_t> offset, Budget& budget) override
    {
        const Budget::Scope scope(budget);
        ensurePrepared(budget);
        const FormulaId before = std::exchange(marked_, formula_.root());
        outerVariables_.clear();
        if (offset)
            descendTo(*offset);
        if (marked_ != before && selected() != none<NodeKey>)
            retell(budget);
    }

private:
    /// Marks the innermost state formula that the caret touches. After the end of the text, that is the whole.
    void descendTo(std::uint32_t offset)
    {
        for (FormulaId id = marked_; offset < formula_[formula_.root()].span.end;) {
            const std::span<const FormulaId> operands = formula_.operandsOf(id);
            const auto touched = std::ranges::find_if(operands, [&](FormulaId operand) {
                const Span span = formula_[operand].span;
                const bool isFromMacro = span == formula_[id].span && !reasoner_.isPathFormula(operand);
                return span.begin <= offset && offset <= span.end && !isFromMacro;
            });
            if (touched == operands.end())
                break;
            if (formula_[id].op == logic::Operator::Bind)
                outerVariables_.push_back(formula_.variableOf(id));
            id = *touched;
            if (!reasoner_.isPathFormula(id))
                marked_ = id;
        }
    }

    NodeKey prepare(Budget& budget) override
    {
        if (!space().initial())
            census_ = takeCensus(formula_, outcome_, budget);
        const NodeKey node = space().initial().value_or(census_.example);
        if (space().size() != 0) {
            verdict_ = {{formula_.root(), node}, outcome_.verdict == Verdict::Satisfied};
            showPathsOf(*verdict_, budget);
            if (formula_.logic == logic::Logic::Hybrid)
                keepJumpsOf(*verdict_, budget);
        }
        return node;
    }

    /// `E`, `A` and `@` lead to nodes that need not lie on any path.
    void keepJumpsOf(Fact fact, Budget& budget)
    {
        for (Grounds grounds = reasoner_.groundsOf(fact, budget); reasoner_.mainPartOf(grounds);
             grounds = reasoner_.groundsOf(fact, budget)) {
            fact = *reasoner_.mainPartOf(grounds);
            if (!grounds.path)
                keep(fact.claim.node);
        }
    }

    void showPathsOf(const Fact& fact, Budget& budget)
    {
        const std::vector<SharedPath> paths = traceOf(reasoner_, fact, budget);
        setTrails(paths, titleOfPath(fact.truth), !fact.truth);
        mainPath_ = paths.empty() ? nullptr : paths.front();
        pathsFrom_ = fact.claim.node;
    }

    std::vector<Entry> entriesOn(NodeKey node, Budget& budget) override
    {
        bound_.clear();
        const std::optional<Fact> fact =
            node == none<NodeKey> ? verdict_ : reasoner_.factOf({formula_.root(), node}, budget);
        // In a part of a graph, another path would take away the nodes that the user is looking at.
        if (fact && isWhole() && fact->claim.node != pathsFrom_)
            showPathsOf(*fact, budget);

        std::vector<Entry> entries;
        if (node == none<NodeKey>)
            for (const std::string& sentence : census_.sentences)
                entries.push_back({{0, sentence}});
        else if (marked_ != formula_.root())
            if (const std::optional<Fact> part = reasoner_.factOf(markedClaim(node), budget))
                entries.push_back(narrator_.entryOf(*part, budget));
        if (fact && pattern_)
            entries.push_back(entryOn(*pattern_, fact->truth, fact->claim.node,
                                      fact->claim.node == pathsFrom_ ? mainPath_ : nullptr, pathText(), space()));
        if (fact) {
            entries.push_back(narrator_.entryOf(*fact, budget));
            entries.back().isMain = !pattern_;
        }
        return entries.empty() ? GraphView::entriesOn(node, budget) : entries;
    }

    void follow(const Entry& entry) override { bound_ = entry.bound; }

    /// A variable is where the last sentence that was opened has it, or else at the node that Why speaks of.
    Claim markedClaim(NodeKey node) const
    {
        Claim claim{marked_, node};
        const NodeKey usual = selected() == none<NodeKey> ? verdict_->claim.node : selected();
        for (const logic::VariableId id : outerVariables_) {
            const std::uint32_t variable = indexOf(id);
            const bool isBound = variable < bound_.size() && bound_[variable] != none<NodeKey>;
            claim.bound.resize(variable + 1, none<NodeKey>);
            claim.bound.back() = isBound ? bound_[variable] : usual;
        }
        return claim;
    }

    void annotate(Picture& picture, Budget& budget) override
    {
        if (!verdict_)
            return;
        Claim claim = markedClaim(none<NodeKey>);
        markNodes(picture, budget, [&](NodeKey node) {
            claim.node = node;
            return reasoner_.referee().holds(claim, budget);
        });
        picture.marked = formula_[marked_].span;
        const bool isPattern = marked_ == formula_.root() && pattern_;
        picture.caption +=
            " Marked for " + (isPattern ? "the pattern" : print(formula_, marked_)) + narrator_.bindingsOf(claim) + '.';
    }

    const Outcome& outcome_;
    const logic::Formula& formula_;
    const std::optional<logic::Pattern>& pattern_;
    Reasoner reasoner_;
    Narrator narrator_;
    Census census_{};
    std::optional<Fact> verdict_; ///< Missing if the model is empty.
    NodeKey pathsFrom_ = none<NodeKey>;
    SharedPath mainPath_;
    FormulaId marked_;
    std::vector<logic::VariableId> outerVariables_; ///< Of the binders round `marked_`, the outermost first.
    std::vector<NodeKey> bound_;
};

} // namespace

std::unique_ptr<Explorer> viewFormula(const SharedSubject& subject)
{
    return std::make_unique<FormulaView>(subject, std::get<logic::Formula>(subject->property->syntax));
}

} // namespace espalier::explain
