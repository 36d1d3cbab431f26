#include "model/change.h"

#include "core/characters.h"
#include "core/input_error.h"
#include "model/edit/formats.h"

namespace espalier::model {
namespace {

void requirePrintable(std::string_view name)
{
    while (!name.empty())
        if (const char32_t character = takeCodePoint(name); isControl(character) || character == replacementCharacter)
            refuse({}, "a name cannot have a line break or another control character");
}

std::vector<Edit> splice(FileKind kind, std::string_view text, const Change& change, Budget& budget)
{
    switch (kind) {
    case FileKind::Kripke:
        return edit::editKripke(text, change, budget);
    case FileKind::Aldebaran:
        return edit::editAldebaran(text, change);
    case FileKind::Pushdown:
        return edit::editPushdown(text, change, budget);
    case FileKind::Scheme:
        break;
    }
    return edit::editWordAutomaton(text, change, budget);
}

} // namespace

std::vector<Edit> editsFor(FileKind kind, std::string_view text, const Change& change)
{
    for (const std::string* name : {&change.node, &change.name, &change.target, &change.newName})
        requirePrintable(*name);
    Budget budget(noLimits);
    std::vector<Edit> edits = splice(kind, text, change, budget);
    // The reader has the last word, on clashing names for one, so that no gesture leaves an error behind.
    if (const ModelReading reading = readModel(kind, edited(text, edits), budget); !reading.model)
        refuse({}, reading.errors.front().message);
    return edits;
}

std::string edited(std::string_view text, std::span<const Edit> edits)
{
    std::string result;
    std::uint32_t copied = 0;
    for (const Edit& edit : edits) {
        result.append(text.substr(copied, edit.span.begin - copied)).append(edit.replacement);
        copied = edit.span.end;
    }
    return result.append(text.substr(copied));
}

} // namespace espalier::model
