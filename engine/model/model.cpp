#include "model/model.h"

#include "core/input_error.h"
#include "core/strays.h"
#include "model/aldebaran_file.h"
#include "model/kripke_file.h"
#include "model/pushdown_file.h"
#include "model/tokens.h"

namespace espalier::model {
namespace {

ModelReading read(FileKind kind, std::string_view text, Budget& budget, const Pieces& pieces,
                  const std::shared_ptr<const std::string>& kept)
try {
    const Budget::Scope scope(budget);
    switch (kind) {
    case FileKind::Kripke:
    case FileKind::Aldebaran: {
        auto system = kind == FileKind::Kripke ? readKripke(text, budget, pieces) : readAldebaran(text, budget, pieces);
        system->text = kept;
        return {SharedSystem(std::move(system)), {}};
    }
    case FileKind::Pushdown:
        return {readPushdown(text, budget, pieces), {}};
    case FileKind::Scheme:
        break;
    }
    Reading reading = readSchemeFile(std::string(text), budget);
    if (!reading.file)
        return {std::nullopt, withStraysNamed(std::move(reading.errors), text)};
    return {std::move(reading.file), {}};
} catch (const InputError& error) {
    if (kind == FileKind::Kripke && isUtf16(text))
        return {std::nullopt, {error.diagnostic}};
    return {std::nullopt, withStraysNamed({error.diagnostic}, text)};
}

} // namespace

FileKind kindOf(std::string_view path)
{
    if (hasExtension(path, "xml"))
        return FileKind::Kripke;
    if (hasExtension(path, "aut"))
        return FileKind::Aldebaran;
    return hasExtension(path, "pds") ? FileKind::Pushdown : FileKind::Scheme;
}

ModelReading readModel(FileKind kind, std::string_view text, Budget& budget, const Pieces& pieces)
{
    return read(kind, text, budget, pieces, nullptr);
}

ModelReading readModelWithPlaces(FileKind kind, const std::shared_ptr<const std::string>& text, Budget& budget)
{
    return read(kind, *text, budget, {}, text);
}

std::vector<ColouredSpan> colourModel(FileKind kind, std::string_view text)
{
    switch (kind) {
    case FileKind::Kripke:
        return colourKripke(text);
    case FileKind::Aldebaran:
        return colourAldebaran(text);
    case FileKind::Pushdown:
        return colourPushdown(text);
    case FileKind::Scheme:
        break;
    }
    return colourSchemeFile(text);
}

} // namespace espalier::model
