// An automaton's transitions and priorities as they are written: the base of its editors, by picture and by table.
#pragma once

#include "model/edit/splicer.h"
#include "model/reader/lexer.h"
#include "model/scheme_file.h"

namespace espalier::model::edit {

[[nodiscard]] bool isOneToken(std::string_view name, std::initializer_list<reader::TokenKind> kinds);

/// What cannot be done throws InputError.
class AutomatonText {
public:
    /// Requires an automaton. `file` must outlive this.
    explicit AutomatonText(const SchemeFile& file);

protected:
    using Names = std::vector<std::string>;

    /// A transition or a priority, as written.
    struct Line {
        Span span;
        std::vector<Span> states; ///< Its own first.
        Span terminal = {};
        FormulaId formula = falseFormula;
    };

    bool listsTargets() const { return automaton_.syntax == AutomatonSyntax::Targets; }
    const std::string& initial() const { return automaton_.states[automaton_.initial].name; }
    bool exists(std::string_view state) const;
    bool isOf(const Line& line, std::string_view state) const { return file_.textOf(line.states.front()) == state; }
    bool reads(const Line& line, std::string_view state, std::string_view terminal) const
    {
        return isOf(line, state) && file_.textOf(line.terminal) == terminal;
    }
    /// Null if all of them are removed.
    const Line* firstKeptLineOf(std::string_view state) const;

    void requireStateName(const std::string& name) const;
    /// After the last transition of their state, or else after all.
    void addLines(const std::string& state, const Names& transitions);
    /// Those of the splicer, and the removal of `removed_`.
    std::vector<Edit> finish();

    const SchemeFile& file_;
    const Automaton& automaton_;
    Splicer splicer_;
    std::vector<Line> lines_;
    std::vector<Line> priorities_;
    std::vector<const Line*> removed_;

private:
    std::vector<reader::Token> tokensFrom(std::uint32_t offset, reader::TokenKind last) const;
    std::vector<Span> statesAmong(const std::vector<reader::Token>& transition) const;
    void readPriorities();
    void keepInitial();

    Span transitionsHeading_;
    Span prioritiesHeading_;
};

} // namespace espalier::model::edit
