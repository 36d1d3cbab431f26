#include "draw/draw.h"
#include "commands.h"
#include "figure/steps.h"
#include "inputs.h"

namespace espalier::cli {

std::vector<OutputFile> drawingsOf(evidence::Explorer& explorer, const Options& options, Budget& budget)
{
    if (options.depth)
        explorer.unfoldTo(*options.depth, budget);
    const draw::Export wanted{.format = *figure::formatOf(options.drawing),
                              .scale = options.scale.value_or(1),
                              .palette = options.grey ? figure::Palette::Grey : figure::Palette::Light,
                              .eachStep = options.eachStep};
    std::vector<std::string> figures;
    try {
        figures = draw::render(explorer.picture(budget), wanted, budget);
    } catch (const figure::DrawError& error) {
        throw Failure(options.drawing, error.what());
    }
    std::vector<OutputFile> files;
    for (std::size_t step = 0; step < figures.size(); ++step) {
        files.push_back({options.eachStep ? figure::pathOfStep(options.drawing, step, figures.size()) : options.drawing,
                         std::move(figures[step])});
        if (options.eachStep)
            requireDistinct({options.model, options.propertyFile, options.certificate, files.back().path});
    }
    return files;
}

void runDraw(const Options& options, Budget& budget, Report& report)
{
    requireDistinct({options.model, options.drawing});
    const model::Model model = readModel(options.model, model::kindOf(options.model), budget);
    const auto* scheme = std::get_if<model::SharedScheme>(&model);
    const check::SharedFile file = scheme ? *scheme : nullptr;
    const View view = options.view.value_or(View::Graph);
    if (!file && view != View::Graph)
        throw Failure(options.model,
                      "only a scheme has that view; this model has --view graph, and check --draw draws evidence");
    report.setModel(model);

    std::unique_ptr<evidence::Explorer> explorer;
    if (view == View::Graph || view == View::ValueTree) {
        explorer = check::exploreModel(model);
    } else if (view == View::Automaton) {
        if (!file->automaton)
            requireNone(file->gaps, options.model, file->text);
        explorer = check::exploreAutomaton(file);
    } else {
        requireNone(check::obstacles(*file), options.model, file->text);
        const check::Result result = check::check(file, options.acceptance, budget);
        if (result.verdict == evidence::Verdict::Unknown) {
            report.setResult(result);
            report.finish();
        }
        report.setStatistics(result);
        explorer = check::exploreEvidence(result);
    }
    report.write(drawingsOf(*explorer, options, budget));
    report.finish();
}

} // namespace espalier::cli
