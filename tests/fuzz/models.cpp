#include "exercises.h"
#include "model/warnings.h"

namespace espalier::fuzz {
namespace {

/// The first error, or else the model's size and its first picture.
std::string outcomeOf(const model::ModelReading& reading, std::string_view text, Budget& budget)
{
    if (!reading.model)
        return format(reading.errors.front(), "input", LineIndex(text));
    std::string outcome = check::summarise(*reading.model);
    const evidence::Picture picture = check::exploreModel(*reading.model)->picture(budget);
    for (const evidence::Node& node : picture.nodes)
        outcome += '\n' + node.label + ' ' + node.description;
    for (const evidence::Edge& edge : picture.edges)
        outcome += '\n' + std::to_string(edge.from) + ' ' + edge.label + ' ' + std::to_string(edge.to);
    return outcome;
}

void compareWithPieces(Trial& trial, model::FileKind kind, std::string_view text, const model::ModelReading& whole,
                       Budget& budget)
{
    const model::Pieces pieces{1 + trial.below(text.size() / 4 + 1)};
    const std::string outcome = outcomeOf(model::readModel(kind, text, budget, pieces), text, budget);
    require(outcome == outcomeOf(whole, text, budget), "a text reads the same in pieces", outcome);
}

} // namespace

check::Draft openModel(Trial& trial, model::FileKind kind, std::string_view text)
{
    check::Draft draft{kind, std::make_shared<const std::string>(text)};
    trial.attempt([&](Budget& budget) {
        const model::ModelReading reading = model::readModelWithPlaces(kind, draft.text, budget);
        require(reading.model.has_value() == reading.errors.empty(), "a reading has a model or errors");
        trial.requireSound(reading.errors, text);
        draft.model = reading.model;
        if (kind != model::FileKind::Scheme && trial.below(4) == 0)
            compareWithPieces(trial, kind, text, reading, budget);
    });
    if (trial.below(4) == 0)
        editText(trial, draft, draft);
    if (!draft.model)
        return draft;

    trial.attempt([&](Budget& budget) { trial.requireSound(model::warningsOn(*draft.model, true, budget), text); });
    trial.requireReadable(check::summarise(*draft.model));
    if (const std::uint32_t choice = trial.below(16); choice == 0)
        explore(trial, check::exploreModel(*draft.model));
    else if (choice <= 2)
        changeModel(trial, draft);
    return draft;
}

void explainResult(Trial& trial, const check::Result& result, std::string_view propertyText)
{
    for (const std::string& note : result.notes)
        trial.requireReadable(note);
    if (result.verdict == evidence::Verdict::Unknown)
        return;
    trial.attempt([&](Budget& budget) {
        const auto describe = trial.below(4) == 0 ? check::describeFully : check::describe;
        for (const std::string& line : describe(result, budget))
            trial.requireReadable(line);
    });
    if (trial.below(4) == 0)
        explore(trial, check::exploreEvidence(result), propertyText);
}

} // namespace espalier::fuzz
