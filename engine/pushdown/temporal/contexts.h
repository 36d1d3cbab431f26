// A game that is cut down to some of its equations, while the solver of the whole game decides the others.
//
// Those depend on the whole stack. So each word carries a *context*: a stack that may stand for the one beneath it,
// since the same player wins there after each exit of the head that was pushed. There are finitely many contexts, and
// mostly few, so this is a pushdown system again.
#pragma once

#include "pushdown/temporal/solver.h"

namespace espalier::pushdown {

class GameInContext : public Machine {
public:
    /// The space, the board and the solver must outlive this.
    GameInContext(Space& space, const Board& board, Solver& whole, const BitSet& inside, Budget& budget);

    /// The head's word must be a stack.
    Head rootOf(Head head) { return {head.control, head.state, inContext(head.word, none<WordId>)}; }
    Traits expand(Head head, Vector<Move>& moves, Budget& budget) override;
    RuleId lastRule(Head head, logic::FormulaId origin, Budget& budget)
    {
        return game_.lastRule(turnTo(head), origin, budget);
    }

private:
    /// `context` is `none` for a stack.
    WordId inContext(WordId word, WordId context) { return pairs_.intern(std::array{word, context}).id; }
    /// The head without its context.
    Head turnTo(Head head);
    WordId stackOf(WordId word, WordId context);
    WordId contextOf(Head pushed, WordId stack, Budget& budget);

    Words& words_;
    Solver& whole_;
    Game game_;
    BitSet beyond_; ///< The equations that a play can meet once it has left those inside.
    Head place_{};  ///< A configuration that the head being expanded stands for.
    Interner<WordId, WordId> pairs_;
    /// By word and context. Each tail of a long word is asked for, and shares the stack of the next.
    HashMap<std::uint64_t, WordId> stacks_;
    Interner<std::uint32_t> kinds_;
    Vector<WordId> representatives_; ///< By kind.
};

} // namespace espalier::pushdown
