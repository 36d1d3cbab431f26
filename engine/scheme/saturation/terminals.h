// The summaries of terminals: the automaton's transitions, applied to all states at once.
#pragma once

#include "scheme/saturation/summaries.h"

namespace espalier::scheme::saturation {

/// Stands for a child that is left as a hole.
inline constexpr Value symbolic = none<Value>;

/// For each terminal, whether some state, read for `side`, needs two moves at once.
[[nodiscard]] IdVector<model::TerminalId, bool> findConjunctions(const model::Automaton& automaton, model::Side side);

class Terminals {
public:
    Terminals(const model::Scheme& scheme, const model::Automaton& automaton, model::Side side, Summaries& summaries,
              Budget& budget);

    /// With every child a hole. Requires that the terminal has no conjunction.
    Value summary(model::TerminalId terminal);
    /// Each child is `symbolic` or a summary without holes. A terminal with a conjunction takes no symbolic child.
    Value summary(model::TerminalId terminal, std::span<const Value> children);

    /// The first child after those `known` that could change the summary, or the arity if none could. After many
    /// children it is just the next one.
    std::uint32_t nextNeeded(model::TerminalId terminal, std::span<const Value> known);

private:
    enum class QueryId : std::uint32_t {};
    struct Answers {
        Value summary = none<Value>;
        std::uint32_t nextNeeded = none<std::uint32_t>;
    };
    /// A formula's truth, or if that is still open the first unknown child that it waits for.
    struct Outlook {
        bool truth;
        std::uint32_t awaited = none<std::uint32_t>;
    };

    QueryId query(model::TerminalId terminal, std::span<const Value> children);
    bool collectExits(model::FormulaId formula, std::span<const Value> children);
    Outlook outlook(model::FormulaId formula, std::span<const Value> known) const;

    const model::Scheme& scheme_;
    const model::Automaton& automaton_;
    model::Side side_;
    Summaries& summaries_;
    Budget& budget_;
    IdVector<model::TerminalId, Value> withHoles_;
    Interner<QueryId, Value> queries_;
    IdVector<QueryId, Answers> answers_;
    Vector<Value> request_;
    Vector<Row> rows_;
    Vector<Exit> exits_;
};

} // namespace espalier::scheme::saturation
