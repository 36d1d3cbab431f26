// The safety game on configurations, explored breadth first and solved on the way.
//
// At a terminal the defender must satisfy the automaton's formula with children that are not lost. Every other move is
// the attacker's, and the defender wins an endless play.
//
// An abstraction sorts closures into classes, and each closure that a rule builds is replaced at once by the
// representative of its class, the first member. When that comes to the head, the attacker unfolds any member.
// So finitely many classes make the game finite, and a win carries over to the scheme, though a loss may be spurious.
// Without an abstraction the game is exact, and exploring it is fair reduction.
#pragma once

#include "scheme/recursive/refutations.h"

#include <functional>

namespace espalier::scheme::recursive {

/// The number of the class of a closure whose parts are symbols and representatives. A game asks once for each closure.
using Abstraction = std::function<std::uint32_t(ValueId closure)>;

enum class Outcome : std::uint8_t { Open, Won, Lost }; ///< For the defender.

class Game {
public:
    static constexpr ConfigurationId root{0};
    static constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

    /// Why a configuration is lost.
    struct Loss {
        std::uint32_t rank = none<std::uint32_t>;      ///< Greater than those of its reasons.
        std::uint32_t length = 0;                      ///< The number of steps to a rejection.
        ConfigurationId cause = none<ConfigurationId>; ///< The lost successor; `none` at a terminal or a known loss.
        ValueId member = none<ValueId>;                ///< The closure that was unfolded to reach `cause`.
    };

    /// What `known` holds is lost at once; it may be null. The abstraction is called only while the game is expanded.
    Game(Machine& machine, Configuration start, const Refutations* known, Abstraction abstraction = {});

    /// Expands at most `fuel` more configurations. An exact game can go on after its budget has ended.
    Outcome explore(std::uint64_t fuel, Budget& budget);

    /// For another order than `explore`'s: adds the successors of a configuration. New ones get the next ids.
    void expand(ConfigurationId id);
    /// Follows up the losses, and says whether the root is lost.
    bool settle(Budget& budget);
    /// Requires an exact game.
    void recordLosses(Refutations& refutations, Budget& budget) const;

    const ConfigurationTable& table() const { return table_; }
    Configuration operator[](ConfigurationId id) const { return {table_[id]}; }
    bool isLost(ConfigurationId id) const { return nodes_[id].loss.rank != none<std::uint32_t>; }
    const Loss& lossOf(ConfigurationId id) const { return nodes_[id].loss; }

    /// Of a closure that the game has built, or of a symbol.
    ValueId representativeOf(ValueId value) const;
    /// The closures that the game has built in the class of `representative`.
    Vector<ValueId> membersOf(ValueId representative) const;

    /// The moves by which the attacker wins a lost terminal, or the defender keeps one that is not lost.
    Vector<model::Move> winningMoves(ConfigurationId reading) const;
    /// The position of a child of an expanded terminal.
    ConfigurationId childOf(ConfigurationId reading, model::Move move) const;

private:
    enum class EdgeId : std::uint32_t {};
    struct Edge {
        ConfigurationId source;
        ValueId member;
        EdgeId next; ///< With the same target.
    };
    struct Node {
        Loss loss = {};
        EdgeId incoming = none<EdgeId>;
    };
    struct Class {
        Vector<ValueId> members;
        Vector<ConfigurationId> uses; ///< The expanded configurations that have it at the head.
    };

    ConfigurationId reach(Configuration configuration);
    ValueId represent(ValueId closure);
    void unfold(ConfigurationId use, ValueId member);
    void link(ConfigurationId source, Configuration successor, ValueId member = none<ValueId>);
    void addEdge(ConfigurationId source, ConfigurationId target, ValueId member);
    void reconsider(ConfigurationId source, ConfigurationId lost, ValueId member);
    void judge(ConfigurationId reading);
    void lose(ConfigurationId id, Loss loss);

    Machine& machine_;
    const Refutations* known_;
    Abstraction abstraction_;
    Stepper caller_;
    Stepper unfolder_; ///< A call finds new members, which are unfolded before it ends.
    Vector<ValueId> current_;

    ConfigurationTable table_;
    IdVector<ConfigurationId, Node> nodes_;
    IdVector<EdgeId, Edge> edges_;
    Vector<ConfigurationId> losses_;
    std::uint32_t expanded_ = 0;
    std::uint32_t propagated_ = 0;
    std::uint64_t unpaidWork_ = 0;

    HashMap<std::uint32_t, ValueId> firstOfClass_;
    HashMap<ValueId, ValueId> representatives_;
    HashMap<ValueId, Class> classes_;
};

} // namespace espalier::scheme::recursive
