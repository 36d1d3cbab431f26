// Small random transition systems, as plain data for naive references and as the text of either kind of file.
#pragma once

#include <random>
#include <string>
#include <vector>

namespace espalier::support {

/// Its labels are `a`, `b` and `c`, its propositions `p` and `q`, and its nominals `i` and `j`.
struct RandomSystem {
    struct Transition {
        std::size_t from;
        char label;
        std::size_t to;
    };

    std::size_t size;
    std::vector<Transition> transitions;
    std::vector<bool> p;
    std::vector<bool> q;
    std::size_t i;
    std::size_t j;

    /// The worlds are `w0`, `w1` and so on. All three modalities are declared.
    std::string kripkeText() const;
    /// The initial state is 0. It has no propositions, and only the labels that occur.
    std::string aldebaranText() const;
};

/// Of 1 to `mostWorlds` worlds, sparse or dense, and often with dead ends.
RandomSystem randomSystem(std::mt19937& random, std::size_t mostWorlds);

/// Ties two worlds to a good part of the others, in one direction each, and sometimes makes `q` rare.
void addHubs(RandomSystem& system, std::mt19937& random);

/// A system in which world `w` behaves as world `w % system.size` of `system` does, but for the nominals. Each of the
/// `copies` of a transition leads to a random copy of its target.
RandomSystem randomCover(const RandomSystem& system, std::size_t copies, std::mt19937& random);

} // namespace espalier::support
