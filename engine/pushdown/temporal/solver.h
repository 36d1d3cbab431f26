// Who wins the game of a formula from a configuration. Each part of the game gets the cheapest method that fits it.
//
// 1. A search ends at once if it finds a victory or a winning cycle while the loser has had no choice.
// 2. Where only one player chooses, that player wins if it can reach a victory, a cycle that it wins, or an exit that
//    is good for it. The summaries and their strongly connected components tell.
// 3. The rest is a system of equations between claims.
// 4. If those grow large, it takes turns with the game of the contested equations alone, in their contexts, where
//    often only one player is left with choices.
//
// The work for one configuration serves the next. A call may be repeated after the budget has ended, unless memory ran
// out.
#pragma once

#include "pushdown/temporal/claim_system.h"

namespace espalier::pushdown {

class Solver {
public:
    enum class Method : std::uint8_t { Cheapest, General, InContexts };

    /// The space and the board must outlive this. For comparison, `General` uses only the third method, and
    /// `InContexts` prefers the fourth to the third.
    Solver(Space& space, const Board& board, Method method, Budget& budget);
    ~Solver();

    /// The head's word must be a stack.
    Player winnerFrom(Head head, Budget& budget);
    /// Meets everything that the head leads to.
    NodeId explore(Head head, Budget& budget);

    enum class Play : std::uint8_t { Contested, Finite, Endless };
    /// Whether the winner can force one path along the edges of `summaries`, and of which kind.
    Play playFrom(Head head, Player winner, Budget& budget);

    Game& game() { return game_; }
    const Summaries& summaries() const { return summaries_; }
    std::size_t claims() const { return claims_.size(); }

private:
    class Translation;
    struct UpperLayer;

    /// Solves `machine` in the place of the game, unless it is null.
    Solver(Space& space, const Board& board, Method method, Machine* machine, Budget& budget);

    NodeId add(Head head);
    /// Of the first root, if the first method decides.
    std::optional<Player> searchFirst(Budget& budget);
    bool hasCycleSoFar(Player player, Budget& budget) const;
    void surveyNewNodes(Budget& budget);
    /// The node's claim, if it is known or the second method gives it.
    std::optional<ConditionId> easyClaimOf(NodeId node, Budget& budget);
    /// The claim when the player may pick any of the node's exits.
    ConditionId claimOfExits(NodeId node, Player player, Budget& budget);
    ConditionId claimOf(NodeId node, Budget& budget);
    ConditionId claimInContexts(NodeId node, Budget& budget);

    Space& space_;
    const Board& board_;
    Method method_;
    bool isWholeGame_;
    Game game_;
    Summaries summaries_;
    std::optional<Player> firstWinner_;
    bool hasOneRoot_ = true;
    /// The flags of all that a node leads to, and who can win a cycle there.
    IdVector<NodeId, std::uint8_t> prospects_;
    std::size_t surveyed_ = 0;
    Claims claims_;
    Interner<std::uint32_t> choices_; ///< A player, and the exits to pick from.
    Vector<ConditionId> claimsOfChoices_;
    Vector<std::uint32_t> key_;
    IdVector<NodeId, ConditionId> solved_;        ///< Grows only when it is needed.
    IdVector<NodeId, ClaimSystem::TermId> terms_; ///< Scratch space of a translation.
    std::unique_ptr<UpperLayer> upper_;
};

} // namespace espalier::pushdown
