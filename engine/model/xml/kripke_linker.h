// Makes a transition system of the elements of a Kripke structure, by looking up their labels.
//
// A world may be named before it is declared. So names are numbered as they are first seen, and are numbered again at
// the end if the declarations came in another order.
#pragma once

#include "model/transition_system.h"
#include "model/xml/kripke_syntax.h"

namespace espalier::model {

/// Elements that have been parsed, in the order of the text.
struct KripkeElements {
    struct Element {
        std::uint32_t tag;
        KripkeTag kind;
        std::array<std::uint32_t, 2> sizes; ///< Of its values, which follow one another in `letters`.
    };

    Vector<Element> elements;
    std::string letters;

    void clear()
    {
        elements.clear();
        letters.clear();
    }
};

/// Throws InputError, for the first mistake in the text, and BudgetExhausted.
class KripkeLinker {
public:
    /// `xml` finds the places of errors, and must outlive it.
    KripkeLinker(const XmlReader& xml, std::size_t textBytes);

    void add(const KripkeElements& parsed, Budget& budget);
    [[nodiscard]] std::shared_ptr<TransitionSystem> finish(Budget& budget) &&;

private:
    /// Where a world is named: enough to find the span, should an error need it.
    struct Place {
        std::uint32_t tag;
        KripkeTag kind;
        std::uint8_t attribute;
    };

    /// A modality, a proposition or a nominal.
    struct Symbol {
        KripkeTag kind;
        std::uint32_t tag;
    };

    struct Sighting {
        Place place; ///< Of the declaration, and until then of the first use.
        WorldId world = none<WorldId>;
    };

    struct Pair {
        WorldId from;
        WorldId to;
    };

    static constexpr std::size_t batchSize = 256;

    void addWorld(std::string_view label, std::uint32_t tag, Budget& budget);
    void addSymbol(Symbol symbol, std::string_view label, std::string_view worlds, Budget& budget);
    void enqueue(std::string_view name, Place place, Budget& budget);
    void lookUpQueued(Budget& budget);
    void use(WorldId world, Place place);
    void requireDistinctAndDeclared(Budget& budget) const;
    void numberByDeclaration(Budget& budget);
    Adjacency groupPairs(Budget& budget) const;

    Span labelSpan(std::uint32_t tag) const { return xml_.valueSpan(tag, "label"); }
    Span spanOf(Place place, std::string_view name) const;
    [[noreturn]] void refuseTwice(std::string_view label, Place first, Place second) const;
    [[noreturn]] void refuseUndeclared(std::uint32_t index, Budget& budget) const;

    const XmlReader& xml_;
    NameTable names_;
    Vector<Sighting> sightings_; ///< For each name.
    std::uint32_t worldCount_ = 0;
    // Until the end, the next two hold the indices of names in place of worlds.
    std::shared_ptr<TransitionSystem> system_ = std::make_shared<TransitionSystem>();
    Vector<Pair> pairs_;
    Vector<std::size_t> firstPairs_; ///< For each modality.
    NameTable symbolNames_;
    Vector<Symbol> symbols_;
    WorldId source_{}; ///< Of the last pair that was looked up.
    std::size_t queued_ = 0;
    std::array<std::string_view, batchSize> queuedNames_;
    std::array<Place, batchSize> queuedPlaces_{};
};

} // namespace espalier::model
