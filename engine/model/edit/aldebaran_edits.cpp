#include "core/input_error.h"
#include "model/edit/formats.h"
#include "model/edit/splicer.h"
#include "model/reader/aldebaran_line.h"

#include <charconv>

namespace espalier::model::edit {
namespace {

using Number = AldebaranLine::Number;

struct Line {
    Span span;
    Number from;
    std::string_view label;
    Number to;
};

class AldebaranEditor : Editor {
public:
    explicit AldebaranEditor(std::string_view text) : text_(text), splicer_(text)
    {
        for (std::size_t start = startOf(text); start < text.size();) {
            AldebaranLine line(text, start);
            const Span span = spanOf(trimmed(text.substr(start, line.next() - 1 - start)));
            start = line.next();
            if (header_.empty() && line.skipWord("des"))
                readHeader(line, span);
            else if (!line.isAtEnd())
                readTransition(line, span);
        }
    }

    std::vector<Edit> edit(const Change& change) &&
    {
        const Number states = states_;
        const Number transitions = transitions_;
        apply(change);
        if (states_.value != states.value)
            write(states.span, states_.value);
        if (transitions_.value != transitions.value)
            write(transitions.span, transitions_.value);
        return std::move(splicer_).finish();
    }

private:
    Span spanOf(std::string_view part) const
    {
        const auto begin = static_cast<std::uint32_t>(part.data() - text_.data());
        return {begin, begin + static_cast<std::uint32_t>(part.size())};
    }

    static Number numberAfter(AldebaranLine& line, char mark)
    {
        line.expect(mark);
        return line.number("a number");
    }

    void readHeader(AldebaranLine& line, Span span)
    {
        header_ = span;
        initial_ = numberAfter(line, '(');
        transitions_ = numberAfter(line, ',');
        states_ = numberAfter(line, ',');
    }

    void readTransition(AldebaranLine& line, Span span)
    {
        const Number from = numberAfter(line, '(');
        line.expect(',');
        const std::string_view label = line.label();
        lines_.push_back({span, from, label, numberAfter(line, ',')});
    }

    void write(Span span, std::uint64_t number) { splicer_.replace(span, std::to_string(number)); }

    std::uint64_t stateNamed(const std::string& name) const
    {
        std::uint64_t state = 0;
        const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), state);
        if (error != std::errc() || end != name.data() + name.size() || state >= states_.value)
            refuseUnknown("state", name);
        return state;
    }

    void addNode(const std::string& name) override
    {
        if (name != std::to_string(states_.value))
            refuse({}, "states are numbered in turn, and the next one is " + std::to_string(states_.value));
        ++states_.value;
    }

    void renameNode(const std::string& /*name*/, const std::string& /*newName*/) override
    {
        refuse({}, "the states of an .aut file have numbers, and no names");
    }

    void makeInitial(const std::string& name) override { write(initial_.span, stateNamed(name)); }
    void alterAtom(const Change& /*change*/) override { refuse({}, "an .aut file has no propositions or nominals"); }

    void removeNode(const std::string& name) override
    {
        const std::uint64_t state = stateNamed(name);
        if (state == initial_.value)
            refuseRemovingInitial(name);
        --states_.value;
        const auto renumber = [&](Number number) {
            if (number.value == states_.value)
                write(number.span, state);
        };
        renumber(initial_);
        for (const Line& line : lines_) {
            if (line.from.value == state || line.to.value == state) {
                remove(line);
            } else {
                renumber(line.from);
                renumber(line.to);
            }
        }
    }

    void remove(const Line& line)
    {
        splicer_.remove(line.span);
        --transitions_.value;
    }

    std::vector<Line> linesOf(const Change& change, std::string_view label) const
    {
        const std::uint64_t from = stateNamed(change.node);
        const std::uint64_t to = stateNamed(change.target);
        std::vector<Line> found;
        std::ranges::copy_if(lines_, std::back_inserter(found), [&](const Line& line) {
            return line.from.value == from && line.to.value == to && line.label == label;
        });
        return found;
    }

    /// A file in the order of its sources stays so, and is read faster for it.
    void addEdge(const Change& change) override
    {
        const std::uint64_t from = stateNamed(change.node);
        if (change.target == std::to_string(states_.value))
            ++states_.value;
        if (!linesOf(change, change.name).empty())
            refuseSecondEdge(change, change.name);
        Span anchor = header_;
        for (const Line& line : lines_)
            if (line.from.value <= from)
                anchor = line.span;
        const bool isTight = !lines_.empty() && text_[lines_.front().to.span.begin - 1] == ',';
        const std::string comma = isTight ? "," : ", ";
        splicer_.addAfter(anchor, {'(' + change.node + comma + '"' + change.name + '"' + comma + change.target + ')'});
        ++transitions_.value;
    }

    void alterEdge(const Change& change) override
    {
        const bool removes = change.kind == Change::Kind::RemoveEdge;
        const std::vector<Line> lines = linesOf(change, change.name);
        if (lines.empty())
            refuseUnknownEdge(change);
        if (!removes && !linesOf(change, change.newName).empty())
            refuseSecondEdge(change, change.newName);
        for (const Line& line : lines) {
            const Span label = spanOf(line.label);
            if (removes)
                remove(line);
            else
                splicer_.replace(label, text_[label.begin - 1] == '"' ? change.newName : '"' + change.newName + '"');
        }
    }

    std::string_view text_;
    Splicer splicer_;
    Span header_;
    Number initial_{};
    Number transitions_{};
    Number states_{};
    std::vector<Line> lines_;
};

} // namespace

std::vector<Edit> editAldebaran(std::string_view text, const Change& change)
{
    return AldebaranEditor(text).edit(change);
}

} // namespace espalier::model::edit
