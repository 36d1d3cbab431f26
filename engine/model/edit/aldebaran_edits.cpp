#include "core/input_error.h"
#include "model/aldebaran_outline.h"
#include "model/edit/formats.h"
#include "model/edit/splicer.h"

#include <charconv>

namespace espalier::model::edit {
namespace {

using Number = AldebaranOutline::Number;
using Line = AldebaranOutline::Line;

class AldebaranEditor : Editor {
public:
    explicit AldebaranEditor(std::string_view text) : text_(text), splicer_(text), outline_(outlineAldebaran(text)) {}

    std::vector<Edit> edit(const Change& change) &&
    {
        const Number states = outline_.states;
        const Number transitions = outline_.transitions;
        apply(change);
        if (outline_.states.value != states.value)
            write(states.span, outline_.states.value);
        if (outline_.transitions.value != transitions.value)
            write(transitions.span, outline_.transitions.value);
        return std::move(splicer_).finish();
    }

private:
    void write(Span span, std::uint64_t number) { splicer_.replace(span, std::to_string(number)); }

    std::uint64_t stateNamed(const std::string& name) const
    {
        std::uint64_t state = 0;
        const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), state);
        if (error != std::errc() || end != name.data() + name.size() || state >= outline_.states.value)
            refuseUnknown("state", name);
        return state;
    }

    void addNode(const std::string& name) override
    {
        if (name != std::to_string(outline_.states.value))
            refuse({}, "states are numbered in turn, and the next one is " + std::to_string(outline_.states.value));
        ++outline_.states.value;
    }

    void renameNode(const std::string& /*name*/, const std::string& /*newName*/) override
    {
        refuse({}, "the states of an .aut file have numbers, and no names");
    }

    void makeInitial(const std::string& name) override { write(outline_.initial.span, stateNamed(name)); }
    void alterAtom(const Change& /*change*/) override { refuse({}, "an .aut file has no propositions or nominals"); }

    void removeNode(const std::string& name) override
    {
        const std::uint64_t state = stateNamed(name);
        if (state == outline_.initial.value)
            refuseRemovingInitial(name);
        --outline_.states.value;
        const auto renumber = [&](Number number) {
            if (number.value == outline_.states.value)
                write(number.span, state);
        };
        renumber(outline_.initial);
        for (const Line& line : outline_.lines) {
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
        --outline_.transitions.value;
    }

    std::vector<Line> linesOf(const Change& change, std::string_view label) const
    {
        const std::uint64_t from = stateNamed(change.node);
        const std::uint64_t to = stateNamed(change.target);
        std::vector<Line> found;
        std::ranges::copy_if(outline_.lines, std::back_inserter(found), [&](const Line& line) {
            return line.from.value == from && line.to.value == to && line.label == label;
        });
        return found;
    }

    /// A file in the order of its sources stays so, and is read faster for it.
    void addEdge(const Change& change) override
    {
        const std::uint64_t from = stateNamed(change.node);
        if (change.target == std::to_string(outline_.states.value))
            ++outline_.states.value;
        if (!linesOf(change, change.name).empty())
            refuseSecondEdge(change, change.name);
        Span anchor = outline_.header;
        for (const Line& line : outline_.lines)
            if (line.from.value <= from)
                anchor = line.span;
        const bool isTight = !outline_.lines.empty() && text_[outline_.lines.front().to.span.begin - 1] == ',';
        const std::string comma = isTight ? "," : ", ";
        splicer_.addAfter(anchor, {'(' + change.node + comma + '"' + change.name + '"' + comma + change.target + ')'});
        ++outline_.transitions.value;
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
            const Span label = line.labelSpan;
            if (removes)
                remove(line);
            else
                splicer_.replace(label, text_[label.begin - 1] == '"' ? change.newName : '"' + change.newName + '"');
        }
    }

    std::string_view text_;
    Splicer splicer_;
    AldebaranOutline outline_; ///< Its counts follow the change.
};

} // namespace

std::vector<Edit> editAldebaran(std::string_view text, const Change& change)
{
    return AldebaranEditor(text).edit(change);
}

} // namespace espalier::model::edit
