#include "ui/model/model_reader.h"

#include "model/warnings.h"

namespace espalier::ui {
namespace {

std::vector<Diagnostic> problemsOf(const check::SharedFile& file)
{
    if (file->automaton)
        return check::obstacles(*file);
    // A scheme without an automaton, such as a transformation's result, may be there only to be looked at.
    std::vector<Diagnostic> problems = check::obstaclesToFormulas(file);
    for (Diagnostic& problem : problems)
        problem.severity = Severity::Warning;
    return problems;
}

Reading readText(model::FileKind kind, const Text& text, Budget& budget)
{
    model::ModelReading read = std::ssize(*text) <= Document::largestEditable
                                   ? model::readModelWithPlaces(kind, text, budget)
                                   : model::readModel(kind, *text, budget);
    Reading reading{.text = text, .problems = std::move(read.errors)};
    if (read.model) {
        reading.model = std::visit([](const auto& any) { return model::Model(freedInBackground(any)); }, *read.model);
        reading.names = std::make_shared<const check::Names>(*reading.model);
        reading.summary = QString::fromStdString(check::summarise(*reading.model));
        if (const check::SharedFile file = reading.scheme())
            reading.problems = problemsOf(file);
        std::ranges::move(model::warningsOn(*reading.model, true, budget), std::back_inserter(reading.problems));
    }
    std::ranges::stable_sort(reading.problems, {}, [](const Diagnostic& problem) { return problem.span.begin; });
    return reading;
}

} // namespace

check::SharedFile Reading::scheme() const
{
    const auto* file = model ? std::get_if<model::SharedScheme>(&*model) : nullptr;
    return file ? *file : nullptr;
}

ModelReader::ModelReader(const Document& document, model::FileKind kind) : document_(document), kind_(kind)
{
    connect(&document, &Document::aboutToChange, &worker_, &Worker::abandon);
    connect(&document, &Document::edited, this, &ModelReader::start);
    if (!document.isLoading())
        start();
}

void ModelReader::stop()
{
    if (!worker_.isBusy())
        return;
    worker_.abandon();
    giveUp(BudgetExhausted(Resource::Stop).what());
}

void ModelReader::retry()
{
    if (!isCurrent() || !reading_.wasCutShort())
        return;
    reading_ = {};
    start();
}

void ModelReader::start()
{
    const Text text = document_.text();
    worker_.run(
        {},
        [kind = kind_, text, earlier = lastGood_](Budget& budget) {
            return earlier.text && *earlier.text == *text ? earlier : readText(kind, text, budget);
        },
        [this](Reading reading) { adopt(std::move(reading)); },
        [this](const Failure& failure) { giveUp(failure.message); });
}

void ModelReader::giveUp(const QString& reason)
{
    adopt({.text = document_.text(), .summary = tr("Not read: %1. F5 tries again.").arg(reason)});
}

void ModelReader::adopt(Reading reading)
{
    reading_ = std::move(reading);
    if (reading_.model)
        lastGood_ = reading_;
    emit read();
}

} // namespace espalier::ui
