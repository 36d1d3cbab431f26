// What the verifier needs of the stack beneath a word in order to win: a monotone function whose variables say that it
// wins after popping the word by some exit, having passed some highest level on the way.
//
// These are the claims of the finite game to which Walukiewicz reduces a pushdown game, all taken at once, and the
// transitions of an alternating automaton as saturation builds it (Hague and Ong, CONCUR 2009).
#pragma once

#include "automata/conditions.h"
#include "pushdown/temporal/game.h"

namespace espalier::pushdown {

using automata::ConditionId;

class Claims {
public:
    /// Thrown when the diagrams have outgrown their room.
    struct Overflow : std::exception {};

    Claims(const Board& board, std::size_t controls);

    void makeRoom(std::size_t nodes) { room_ = std::max(room_, nodes); }
    /// Forgets every claim, and goes on in the other order with more room.
    void restart();

    static ConditionId wonBy(Player player) { return player == Player::Even ? automata::always : automata::never; }

    std::uint32_t variableOf(Head exit, Level level) const;
    ConditionId claimOf(std::uint32_t variable) { return conditions_.variable(variable); }
    /// When the player can choose between the two.
    ConditionId join(Player player, ConditionId left, ConditionId right, Budget& budget)
    {
        if (size() > room_)
            throw Overflow();
        return player == Player::Even ? conditions_.either(left, right, budget) : conditions_.both(left, right, budget);
    }
    /// When `level` is passed first.
    ConditionId raise(ConditionId claim, Level level, Budget& budget);
    /// A value for each of some variables, which are in order. `never` and `always` stand for that value everywhere, so
    /// fillings are iterated as claims are.
    ConditionId fillingOf(std::span<const std::uint32_t> variables, std::span<const ConditionId> values);
    /// With each variable replaced. The filling must have all those of the claim.
    ConditionId fill(ConditionId claim, ConditionId filling, Budget& budget);
    std::size_t size() const { return conditions_.size(); }

private:
    static constexpr std::size_t firstRoom = 20'000;
    static constexpr std::size_t roomGrowth = 3;

    /// Which variables are neighbours in the decision diagrams. Each order is exponentially better for some formulas.
    enum class Order : std::uint8_t { ByControl, ByEquation };

    template <class ValueOf> ConditionId substitute(ConditionId claim, const ValueOf& valueOf, Budget& budget);

    std::size_t controls_;
    std::size_t states_;
    std::size_t levels_ = 1;
    Order order_ = Order::ByControl;
    std::size_t room_ = firstRoom;
    automata::Conditions conditions_;
    HashMap<std::uint64_t, ConditionId> raised_;
    Interner<std::uint32_t> fillings_;
    HashMap<std::uint64_t, ConditionId> filled_;
    Vector<std::uint32_t> key_;
    IdVector<ConditionId, ConditionId> images_;
};

} // namespace espalier::pushdown
