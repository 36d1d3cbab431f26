// The typability game (Kobayashi and Ong, LICS 2009), on the types that a pass has met.
//
// One side *claims* that a call, a context with its holes filled, is accepted from a state, and picks an evaluation of
// that context which says so. Its opponent picks a *goal* of the proof that this evaluation spells out, and where that
// calls a nonterminal, disputes the claim made there. The move has the level of the path from the top of the body to
// the call.
//
// A value stands for an intersection of types, one for each of its bits. Only the bits that some proof uses are
// *assumed*, so the arena holds little besides what the claim about the start symbol needs.
//
// A win proves the verdict, whatever the pass guessed. After an exact pass, there is one.
#pragma once

#include "graph/parity_game.h"
#include "scheme/parity/pass.h"

namespace espalier::scheme::parity {

/// What the checker knows once it has a verdict.
struct Knowledge {
    Knowledge(const model::Scheme& problemScheme, model::Automaton problemAutomaton,
              const IdVector<model::TerminalId, bool>& needsChildren, Budget& budget)
        : scheme(problemScheme), automaton(std::move(problemAutomaton)), levels(automaton, budget),
          liveness(scheme, budget),
          values(scheme, automaton, levels,
                 saturation::layOut(scheme, liveness, needsChildren, budget, saturation::Captured::BecomesKey), budget),
          continuations(saturation::continuationsIn(scheme, values.layout(), budget))
    {
    }

    /// The side that accepts the tree, by the latest pass.
    model::Side winner() const
    {
        return values.accepts(trace.result, automaton.initial, 0) ? model::Side::Automaton : model::Side::Dual;
    }

    const model::Scheme& scheme;
    model::Automaton automaton;
    Levels levels;
    saturation::Liveness liveness;
    Values values;
    BitSet continuations; ///< Of terms.
    Trace trace;
};

enum class ClaimId : std::uint32_t {};
enum class GoalId : std::uint32_t {};
enum class AssumptionsId : std::uint32_t {};

/// A bit of a value: applied to `arguments`, it is accepted from `state` when reached under `colour`.
struct Bit {
    TupleId arguments;
    model::StateId state;
    Colour colour;

    auto operator<=>(const Bit&) const = default;
};

/// That a rule, given these arguments, is accepted from a state.
struct Statement {
    model::RuleId rule;
    TupleId arguments;
    model::StateId state;

    bool operator==(const Statement&) const = default;
    friend std::size_t hash_value(const Statement& statement)
    {
        return boost::hash_value(std::pair(pairKey(statement.rule, statement.arguments), statement.state));
    }
};

/// The evaluation to pick for each claim.
using Picks = HashMap<Statement, EvaluationId>;

class Arena {
public:
    struct Claim {
        Statement statement;
        graph::VertexId vertex;
        GoalId body = none<GoalId>; ///< In the last evaluation that may be picked.
    };
    /// That `term` has `bit` in an evaluation that was picked for `claim`.
    struct Goal {
        ClaimId claim;
        EvaluationId evaluation;
        model::TermId term;
        Bit bit;
        graph::VertexId vertex = none<graph::VertexId>;
        TupleId headArguments = none<TupleId>; ///< The term's own, shifted, and then those of the bit.
        /// For a nonterminal, the ClaimId. For a parameter, the position among its assumptions.
        std::uint32_t source = 0;
    };
    /// A move from a goal to the claim that it rests on.
    struct Dispute {
        graph::VertexId vertex;
        model::StateId state;
        Level level;
    };

    /// All that can be reached from the claim about the start symbol, which is the first. With `picks`, the winner
    /// keeps to them.
    Arena(Knowledge& knowledge, const Picks* picks, Budget& budget);

    /// Solves the game. Gives nothing if the pass's winner loses it.
    std::optional<Picks> winningPicks() const;
    /// The automaton's priorities that can be the largest recurring one on an endless play, in ascending order.
    Vector<std::uint32_t> recurringPriorities() const;

    const IdVector<ClaimId, Claim>& claims() const { return claims_; }
    const IdVector<GoalId, Goal>& goals() const { return goals_; }

    /// What functions of the sort `arrow` assume of a first argument with `value`, to be accepted from `state`.
    AssumptionsId assumptions(model::SortId arrow, ValueId value, model::StateId state);
    std::span<const Bit> operator[](AssumptionsId id) const { return assumptions_[id].bits; }
    /// The goal that shows that an argument of `goal`'s term has a bit that is assumed of it.
    GoalId premise(GoalId goal, model::TermId argument, Bit assumed);
    /// The bits of its children, by their position, that the terminal at the head of `goal` reads.
    Vector<std::pair<std::uint32_t, Bit>> readBy(const Goal& goal) const;

private:
    struct Supplier {
        GoalId goal;
        model::TermId argument;
    };
    struct Assumptions {
        Vector<Bit> bits;
        Vector<Supplier> suppliers;
    };
    enum class UseId : std::uint32_t {};

    graph::VertexId addVertex(graph::Player owner, Level level);
    ClaimId claim(Statement statement);
    GoalId goal(const Goal& wanted);
    bool favoursWinner(ValueId tree, model::StateId state, Colour colour) const;
    ValueId valueOf(ClaimId claim, EvaluationId evaluation, model::TermId term);
    ValueId filled(ValueId tree, ClaimId claim);

    void forgetUnasked(const Goal& goal, std::span<ValueId> arguments);
    bool isTenable(const Goal& goal) const;
    bool isGood(const Goal& goal, model::Move move) const;
    void expand(ClaimId id);
    void expand(GoalId id);
    std::uint32_t justifyHead(const Goal& goal, std::span<const ValueId> arguments);
    std::uint32_t assume(AssumptionsId id, Bit bit);
    void supply(Supplier supplier, Bit bit);

    Knowledge& knowledge_;
    const Picks* picks_;
    Budget& budget_;
    graph::Player prover_;
    graph::VertexId lost_ = none<graph::VertexId>; ///< Where the prover cannot move.
    ValueId useless_;                              ///< The tree that does not favour the winner in any state.

    IdVector<ClaimId, Claim> claims_;
    HashMap<Statement, ClaimId> claimIds_;
    IdVector<GoalId, Goal> goals_;
    Interner<GoalId> goalIds_;
    IdVector<AssumptionsId, Assumptions> assumptions_;
    Interner<AssumptionsId> assumptionsIds_;
    IdVector<UseId, std::uint32_t> positions_; ///< Of each bit among the assumptions that have it.
    Interner<UseId> useIds_;
    Vector<Dispute> disputes_;

    Vector<graph::Edge> moves_;
    IdVector<graph::VertexId, graph::Player> owners_;
    IdVector<graph::VertexId, Level> levels_;
};

} // namespace espalier::scheme::parity
