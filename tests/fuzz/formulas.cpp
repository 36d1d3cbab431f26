#include "core/characters.h"
#include "core/input_error.h"
#include "exercises.h"
#include "logic/blank.h"
#include "logic/print.h"

#include <iterator>
#include <sstream>

namespace espalier::fuzz {
namespace {

using evidence::Verdict;
using logic::Logic;
using logic::SharedProperty;

/// The first character of `text`, as a number below `bound`.
std::uint32_t takeChoice(std::string_view& text, std::size_t bound)
{
    return text.empty() ? 0 : static_cast<std::uint32_t>(takeCodePoint(text) % bound);
}

logic::Pattern patternOf(std::string_view text)
{
    logic::Pattern pattern{.kind = static_cast<logic::PatternKind>(takeChoice(text, logic::patternNames().size())),
                           .scope = static_cast<logic::Scope>(takeChoice(text, logic::scopeNames().size())),
                           .bound = takeChoice(text, 16)};
    std::istringstream lines{std::string(text)};
    for (const char letter : logic::lettersOf(pattern.kind, pattern.scope)) {
        std::string blank;
        std::getline(lines, blank);
        if (letter == 'Q')
            blank = logic::withLastLabel(blank, logic::lastLabelOf(blank));
        pattern.predicates[letter] = logic::predicateOf(blank);
    }
    return pattern;
}

/// Libraries may come from the working folder alone, which scripts/fuzz sets up.
bool mayNameOtherFolder(std::string_view text)
{
    const std::size_t keyword = text.find("library");
    return keyword != std::string_view::npos && text.find('/') != std::string_view::npos;
}

/// The draft of a model, and the checks of formulas on it.
class Problem {
public:
    Problem(Trial& trial, const check::Draft& draft) : trial_(trial), draft_(draft), model_(*draft.model) {}

    void run(const logic::PropertySource& source)
    {
        SharedProperty property;
        trial_.attempt([&](Budget& budget) {
            const logic::PropertyReading reading = check::readProperty(model_, source, budget);
            require((reading.property != nullptr) == reading.errors.empty(), "a reading has a property or errors");
            if (!source.pattern)
                trial_.requireSound(reading.errors, source.text);
            property = reading.property;
        });
        if (!property)
            return;
        trial_.requireSound(property->warnings, property->text);

        check::Result result;
        trial_.attempt([&](Budget& budget) { result = check::check(model_, property, budget); });
        explainResult(trial_, result, property->text);
        if (result.verdict == Verdict::Unknown)
            return;
        trial_.attempt([&](Budget& budget) { compareWithNegation(*property, result, budget); });
        std::unique_ptr<evidence::Explorer> automaton;
        trial_.attempt([&](Budget& budget) {
            if (const std::uint32_t choice = trial_.below(16); choice == 0)
                automaton = check::exploreMadeAutomaton(result, budget);
            else if (choice == 1)
                tryRepair(source, result, budget);
            else if (choice == 2)
                for (const check::Vacuity& vacuity : check::findVacuities(result, budget))
                    requireWithin(vacuity.span, property->text);
            else if (choice == 3)
                for (const std::string& line : check::describeVacuities(result, budget))
                    trial_.requireReadable(line);
        });
        explore(trial_, std::move(automaton), property->text);
    }

private:
    /// Null for a sentence whose definitions do not end in a semicolon.
    SharedProperty negationOf(const logic::Property& property, Budget& budget) const
    {
        const auto* formula = std::get_if<logic::Formula>(&property.syntax);
        if (!formula) {
            std::string text = property.text + "\n)";
            return check::readProperty(model_, {Logic::Mso, text.insert(text.rfind(';') + 1, "!(")}, budget).property;
        }
        const std::string printed = logic::print(*formula, formula->root(), std::size_t{1} << 30);
        const std::string negation = (property.logic == Logic::Mu ? "not (" : "!(") + printed + ')';
        const logic::PropertyReading reading = check::readProperty(model_, {property.logic, negation}, budget);
        require(reading.errors.empty(), "a printed formula reads back",
                reading.property ? "" : reading.errors.front().message + '\n' + printed);
        return reading.property;
    }

    void compareWithNegation(const logic::Property& property, const check::Result& result, Budget& budget) const
    {
        const SharedProperty negation = negationOf(property, budget);
        const check::Result opposite = negation ? check::check(model_, negation, budget) : check::Result();
        if (opposite.verdict == Verdict::Unknown)
            return;
        const auto* system = std::get_if<model::SharedSystem>(&model_);
        const bool hasWorlds = system && property.logic != Logic::Mso;
        if (!hasWorlds || !(*system)->isKripke())
            require(opposite.verdict != result.verdict, "a formula and its negation disagree", negation->text);
        if (!hasWorlds)
            return;
        std::istringstream words(check::listWorlds(result, budget) + ' ' + check::listWorlds(opposite, budget));
        std::vector<std::string> worlds(std::istream_iterator<std::string>{words}, {});
        std::ranges::sort(worlds);
        require(worlds.size() == (*system)->size() && std::ranges::adjacent_find(worlds) == worlds.end(),
                "each world satisfies a formula or its negation", negation->text);
    }

    void tryRepair(const logic::PropertySource& source, const check::Result& result, Budget& budget)
    {
        const std::vector<check::Repair> repairs = check::findRepairs(result, budget);
        if (repairs.empty())
            return;
        const check::Repair& repair = trial_.pick(repairs);
        const auto kind = std::get<model::FileKind>(draft_.language);
        std::vector<Edit> edits;
        try {
            edits = model::editsFor(kind, *draft_.text, repair.change);
        } catch (const InputError&) {
            return; // for a name with a control character, or a text in another encoding
        }
        const model::Model repaired = model::readModel(kind, model::edited(*draft_.text, edits), budget).model.value();
        if (const SharedProperty property = check::readProperty(repaired, source, budget).property)
            require(check::check(repaired, property, budget).verdict != Verdict::Violated, "a repair repairs",
                    repair.sentence);
    }

    Trial& trial_;
    const check::Draft& draft_;
    const model::Model& model_;
};

} // namespace

void checkProperty(Trial& trial, std::span<const Pairing> pairings)
{
    std::string_view text = trial.second();
    if (mayNameOtherFolder(text))
        return;
    const auto [kind, logic] = pairings[takeChoice(text, pairings.size())];
    const check::Draft draft = openModel(trial, kind, trial.first());
    if (logic && trial.below(4) == 0)
        editText(trial, {*logic, std::make_shared<const std::string>(text), draft.model}, draft);
    if (!draft.model)
        return;
    const std::vector<Diagnostic> obstacles = check::obstaclesToFormulas(*draft.model);
    trial.requireSound(obstacles, trial.first());
    if (obstacles.empty())
        Problem(trial, draft)
            .run(logic ? logic::PropertySource{*logic, std::string(text)}
                       : logic::PropertySource{.pattern = patternOf(text)});
}

} // namespace espalier::fuzz
