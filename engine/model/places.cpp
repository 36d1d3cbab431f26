#include "model/places.h"

#include "model/aldebaran_outline.h"
#include "model/kripke_outline.h"

namespace espalier::model {

Places::Places(const TransitionSystem& system)
{
    if (system.text)
        system.isKripke() ? findInKripke(system) : findInAldebaran(system);
}

void Places::findInKripke(const TransitionSystem& system)
{
    const auto worldOf = [&](const Mention& world) { return static_cast<WorldId>(system.worldNames.find(world.name)); };
    Budget unlimited(noLimits); // The text is short.
    for (const KripkeElement& element : outlineKripke(*system.text, unlimited).elements) {
        if (element.kind == KripkeTag::World) {
            worlds_.emplace(indexOf(worldOf(element.label)), element.label.span);
        } else if (element.kind == KripkeTag::Pair) {
            const auto label = static_cast<LabelId>(system.labels.find(element.label.name));
            transitions_.emplace(keyOf({worldOf(element.worlds[0]), label, worldOf(element.worlds[1])}), element.span);
        }
    }
}

void Places::findInAldebaran(const TransitionSystem& system)
{
    const AldebaranOutline outline = outlineAldebaran(*system.text);
    const auto mention = [&](AldebaranOutline::Number state) {
        worlds_.emplace(static_cast<std::uint32_t>(state.value), state.span);
    };
    for (const AldebaranOutline::Line& line : outline.lines) {
        mention(line.from);
        const auto label = static_cast<LabelId>(system.labels.find(line.label));
        transitions_.emplace(keyOf({static_cast<WorldId>(line.from.value), label, static_cast<WorldId>(line.to.value)}),
                             line.span);
    }
    mention(outline.initial);
    for (const AldebaranOutline::Line& line : outline.lines)
        mention(line.to);
}

Span Places::of(WorldId world) const
{
    const auto found = worlds_.find(indexOf(world));
    return found == worlds_.end() ? Span() : found->second;
}

Span Places::of(LabelledEdge transition) const
{
    const auto found = transitions_.find(keyOf(transition));
    return found == transitions_.end() ? Span() : found->second;
}

} // namespace espalier::model
