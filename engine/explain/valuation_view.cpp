// The verdict on a sentence of MSO as a picture: the values of its outermost variables.
#include "core/wording.h"
#include "explain/graph_view.h"
#include "explain/verdict_text.h"
#include "explain/views.h"

namespace espalier::explain {
namespace {

using namespace evidence;

class ValuationView : public GraphView {
public:
    explicit ValuationView(const SharedSubject& subject)
        : GraphView(subject, subject->outcome.space), outcome_(subject->outcome), text_(subject->property->text)
    {
    }

    /// Shades the set whose name is at the caret.
    void markAt(std::optional<std::uint32_t> offset, Budget& budget) override
    {
        const Budget::Scope scope(budget);
        ensurePrepared(budget);
        const auto isInName = [](unsigned char letter) {
            return std::isalnum(letter) || letter == '_' || letter == '\'' || letter == '.';
        };
        std::size_t begin = std::min<std::size_t>(offset.value_or(0), text_.size());
        std::size_t end = begin;
        while (begin > 0 && isInName(static_cast<unsigned char>(text_[begin - 1])))
            --begin;
        while (end < text_.size() && isInName(static_cast<unsigned char>(text_[end])))
            ++end;
        for (const Assignment& value : valuation_)
            if (value.contains && value.variable == text_.substr(begin, end - begin))
                shaded_ = &value;
    }

private:
    NodeKey prepare(Budget& budget) override
    {
        if (outcome_.valuation)
            valuation_ = outcome_.valuation(budget);
        std::vector<SharedPath> paths;
        NodeKey first = none<NodeKey>;
        for (const Assignment& value : valuation_) {
            keep(value.node);
            first = first == none<NodeKey> ? value.node : first;
            if (value.path && !value.path->steps.empty())
                paths.push_back(std::make_shared<const Path>(*value.path));
            if (value.contains && !shaded_)
                shaded_ = &value;
        }
        setTrails(paths, "Path", outcome_.verdict == Verdict::Violated);
        if (!paths.empty())
            return paths.front()->start;
        return first == none<NodeKey> ? GraphView::prepare(budget) : first;
    }

    std::vector<Entry> entriesOn(NodeKey node, Budget& budget) override
    {
        std::vector<Entry> entries = entriesOf(valuation_, outcome_);
        if (node == none<NodeKey>)
            return entries;
        for (const Assignment& value : valuation_)
            if (value.contains)
                entries.push_back(
                    {{0,
                      brief(space().nameOf(node)) + (value.contains(node, budget) ? " is in " : " is not in ") +
                          value.variable + '.',
                      node}});
        std::ranges::move(GraphView::entriesOn(node, budget), std::back_inserter(entries));
        return entries;
    }

    void annotate(Picture& picture, Budget& budget) override
    {
        for (Node& node : picture.nodes) {
            std::string names;
            for (const Assignment& value : valuation_)
                if (value.node == node.key && !value.variable.empty())
                    appendListed(names, value.variable, " = ");
            if (!names.empty()) {
                node.state = names + (node.state.empty() ? "" : ": ") + node.state;
                node.mark = Mark::Witness;
            }
        }
        if (!shaded_)
            return;
        markNodes(picture, budget, [&](NodeKey node) { return std::optional(shaded_->contains(node, budget)); });
        picture.caption += " Marked for being in " + shaded_->variable + '.';
    }

    const Outcome& outcome_;
    std::string_view text_;
    std::vector<Assignment> valuation_;
    const Assignment* shaded_ = nullptr;
};

} // namespace

std::unique_ptr<Explorer> viewValuation(const SharedSubject& subject)
{
    return std::make_unique<ValuationView>(subject);
}

} // namespace espalier::explain
