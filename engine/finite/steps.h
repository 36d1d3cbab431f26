// The worlds that one step leads from into a set: what every modality comes down to.
//
// Cost: O(worlds + transitions). Once a few such sweeps have paid for an index, a small set of ends or of labels costs
// only its own transitions, and a word for every 64 worlds.
#pragma once

#include "core/bit_set.h"
#include "finite/along.h"

namespace espalier::finite {

class Steps {
public:
    /// The system must outlive it.
    explicit Steps(const model::TransitionSystem& system) : system_(system) {}

    /// The worlds with an arc whose label is one of `labels` and whose other end is one of `ends`.
    [[nodiscard]] BitSet into(const BitSet& ends, const BitSet& labels, Along along, Budget& budget);
    /// The worlds with an arc whose label is one of `labels`.
    [[nodiscard]] BitSet with(const BitSet& labels, Along along, Budget& budget);

    const model::TransitionSystem& system() const { return system_; }

private:
    struct Pair {
        model::WorldId from;
        model::WorldId to;
    };

    bool areRare(const BitSet& labels, Budget& budget);
    void indexByLabel(Budget& budget);
    BitSet byLabel(const BitSet& ends, const BitSet& labels, Along along, Budget& budget);

    const model::TransitionSystem& system_;
    std::size_t sweeps_ = 0;
    Vector<std::uint32_t> labelStarts_; ///< In `pairs_`.
    Vector<Pair> pairs_;
};

} // namespace espalier::finite
