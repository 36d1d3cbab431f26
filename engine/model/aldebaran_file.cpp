#include "model/aldebaran_file.h"

#include "core/input_error.h"
#include "model/limits.h"
#include "model/reader/aldebaran_line.h"
#include "model/reader/arc_collector.h"
#include "model/reader/name_uses.h"
#include "model/reader/side_by_side.h"

namespace espalier::model {
namespace {

struct Header {
    WorldId initial;
    std::uint32_t transitions;
    std::uint32_t states;
};

Header readHeader(AldebaranLine line)
{
    if (!line.skipWord("des"))
        AldebaranLine::fail(line, "the header 'des (INITIAL, TRANSITIONS, STATES)'");
    line.expect('(');
    const auto initial = line.number("the initial state");
    line.expectAfterState(',');
    const auto transitions = line.number("the number of transitions");
    line.expect(',');
    const auto states = line.number("the number of states");
    line.expect(')');
    line.expectEnd();
    if (transitions.value > maxTransitions)
        refuse(transitions.span, "the number of transitions is over the limit of " + grouped(maxTransitions));
    if (states.value == 0)
        refuse(states.span, "there must be at least one state");
    if (states.value > maxStates)
        refuse(states.span, "the number of states is over the limit of " + grouped(maxStates));
    const auto count = static_cast<std::uint32_t>(states.value);
    return {line.state(initial, count), static_cast<std::uint32_t>(transitions.value), count};
}

/// What comes after the header.
class Body {
public:
    struct Piece {
        Vector<LabelledEdge> transitions; ///< With places of `labels`.
        NameUses labels;
        bool hasError = false;
    };

    Body(std::string_view text, Header header)
        : text_(text), header_(header),
          // The header is believed only as far as the file has room for it.
          arcs_(header.states, std::min<std::size_t>(header.transitions, text.size() / shortestLine.size()))
    {
    }

    std::uint32_t found() const { return found_; }

    void parse(Span span, Piece& piece, Budget& budget) const
    {
        try {
            readLines(span, header_.transitions, piece, budget);
        } catch (const InputError&) {
            piece.hasError = true;
        }
    }

    void merge(Span span, Piece& piece, Budget& budget)
    {
        // Only now is it known which line is one too many, and so which error comes first.
        if (const std::uint32_t room = header_.transitions - found_; piece.hasError || piece.transitions.size() > room)
            readLines(span, room, piece, budget);

        const Vector<std::uint32_t> labelAt = piece.labels.numberedIn(system_->labels, budget);
        for (const auto [from, label, to] : piece.transitions)
            arcs_.add(from, static_cast<LabelId>(labelAt[indexOf(label)]), to, budget);
        found_ += static_cast<std::uint32_t>(piece.transitions.size());
    }

    std::shared_ptr<TransitionSystem> finish(Budget& budget) &&
    {
        if (found_ < header_.transitions) {
            const auto end = static_cast<std::uint32_t>(text_.find_last_not_of(" \t\r\n") + 1);
            refuseCount({end, end}, "the file ends after " + grouped(found_));
        }
        system_->initial = header_.initial;
        system_->successors = std::move(arcs_).finish(budget);
        return std::move(system_);
    }

private:
    static constexpr std::string_view shortestLine = "(0,a,0)";

    void readLines(Span span, std::uint32_t room, Piece& piece, Budget& budget) const
    {
        const std::string_view text = text_;
        const std::uint32_t states = header_.states;
        piece.transitions.clear();
        piece.labels = NameUses(text, span.end - span.begin);
        for (std::size_t start = span.begin; start < span.end;) {
            budget.spend();
            AldebaranLine line(text, start);
            start = line.next();
            if (line.isAtEnd())
                continue;
            line.expect('(');
            const AldebaranLine::Number source = line.number("a state");
            const WorldId from = line.state(source, states);
            line.expect(',');
            const std::string_view label = line.label();
            line.expect(',');
            const WorldId to = line.state(line.number("a state"), states);
            line.expectAfterState(')');
            line.expectEnd();
            if (room-- == 0) [[unlikely]]
                refuseCount(source.span, "this is one more");
            piece.transitions.push_back({from, static_cast<LabelId>(piece.labels.use(label)), to});
        }
    }

    [[noreturn]] void refuseCount(Span span, const std::string& finding) const
    {
        refuse(span, "the header gives " + counted(header_.transitions, "transition") + ", but " + finding);
    }

    std::string_view text_;
    Header header_;
    ArcCollector arcs_;
    std::shared_ptr<TransitionSystem> system_ = std::make_shared<TransitionSystem>();
    std::uint32_t found_ = 0;
};

} // namespace

std::shared_ptr<TransitionSystem> readAldebaran(std::string_view text, Budget& budget, const Pieces& pieces)
{
    requireFileWithinLimit(text.size());
    budget.enterPhase("reading", "transitions");
    AldebaranLine first(text, startOf(text));
    for (; first.isAtEnd() && first.next() <= text.size(); budget.spend())
        first = AldebaranLine(text, first.next());
    Body body(text, readHeader(first));

    const auto cutAfter = [&](std::size_t offset) { return std::min(text.find('\n', offset), text.size() - 1) + 1; };
    const auto merge = [&](Span span, Body::Piece& piece, Budget& own) {
        body.merge(span, piece, own);
        budget.report(body.found());
        return true;
    };
    readSideBySide<Body::Piece>(text, std::min(first.next(), text.size()), pieces, budget, cutAfter,
                                std::bind_front(&Body::parse, &body), merge);
    return std::move(body).finish(budget);
}

std::vector<ColouredSpan> colourAldebaran(std::string_view text)
{
    std::vector<ColouredSpan> spans;
    for (std::size_t start = startOf(text); start < text.size();) {
        AldebaranLine line(text, start);
        line.colour(spans);
        start = line.next();
    }
    return spans;
}

} // namespace espalier::model
