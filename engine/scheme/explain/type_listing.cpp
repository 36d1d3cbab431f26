#include "scheme/explain/type_listing.h"

#include "core/wording.h"
#include "evidence/type_text.h"

#include <map>

namespace espalier::scheme {
namespace {

using namespace evidence;
using namespace model;

constexpr std::size_t rulesListed = 200;
constexpr std::size_t typesListed = 20;
constexpr std::size_t typeLength = 200;

void addRule(const SchemeFile& file, const Rule& rule, const TypeTable& table, std::span<const TypeId> types,
             std::vector<Reason>& reasons)
{
    const Names names = file.scheme.hasRecursiveSorts ? Names::Show : Names::SpellOut;
    const auto add = [&](std::uint32_t depth, std::string text) {
        reasons.push_back({depth, std::move(text), none<NodeKey>, {.rule = rule.span}});
    };
    if (types.size() > 1)
        add(1, rule.name + " has " + counted(types.size(), "type") + '.');
    for (const TypeId type : types.first(std::min(types.size(), typesListed)))
        add(types.size() > 1 ? 2 : 1, rule.name + " : " + typeText(table, *file.automaton, type, typeLength, names));
    if (types.size() > typesListed)
        add(2, "And " + grouped(types.size() - typesListed) + " more.");
}

/// Defines each named intersection that a line mentions, which may mention others in turn.
void addDefinitions(const Automaton& automaton, const TypeTable& table, std::vector<Reason>& reasons)
{
    HashSet<IntersectionId> defined;
    for (std::size_t line = 0; line < reasons.size() && defined.size() < rulesListed; ++line)
        for (const IntersectionId id : namesIn(reasons[line].text))
            if (defined.insert(id).second)
                reasons.push_back({1, nameOf(id) + " = " + intersectionText(table, automaton, id, typeLength)});
}

} // namespace

std::vector<Reason> listTypes(const SchemeFile& file, const Typing& typing, Budget& budget)
{
    std::map<RuleId, std::vector<TypeId>> typesOf;
    for (const Binding& binding : typing.bindings) {
        budget.spend();
        typesOf[binding.rule].push_back(binding.type);
    }

    std::vector<Reason> reasons{
        {0, "The proof has " + counted(typing.bindings.size(), "type") + " for " +
                counted(typesOf.size(), "nonterminal") +
                (typing.side == Side::Automaton ? ". A tree has the type q if it is accepted from state q."
                                                : ". A tree has the type q if it is rejected from state q.")}};
    std::size_t listed = 0;
    for (const auto& [rule, types] : typesOf) {
        if (listed++ == rulesListed) {
            reasons.push_back({1, "And " + counted(typesOf.size() - rulesListed, "more nonterminal") + '.'});
            break;
        }
        addRule(file, file.scheme.rules[rule], typing.types, types, reasons);
    }
    addDefinitions(*file.automaton, typing.types, reasons);
    return reasons;
}

} // namespace espalier::scheme
