#include "ui/properties/statement.h"

#include "logic/blank.h"

#include <QFileInfo>
#include <QObject>
#include <QRegularExpression>

namespace espalier::ui {
namespace {

QString sentenceOf(const logic::Pattern& typed)
{
    QString sentence;
    for (const SentencePart& part : partsOf(typed)) {
        const QString blank = part.letter == 'K' ? QString::number(typed.bound)
                                                 : QString::fromStdString(blankOf(typed, part.letter)).trimmed();
        sentence += part.letter && blank.isEmpty() ? "…" : part.words + blank;
    }
    return sentence;
}

QString forShell(QString word)
{
    static const QRegularExpression harmless(R"(\A[A-Za-z0-9_./-]+\z)");
    return harmless.match(word).hasMatch() ? word : '\'' + word.replace('\'', R"('\'')") + '\'';
}

} // namespace

QString titleOf(const Statement& statement)
{
    constexpr std::size_t longest = 200;
    if (!statement.name.isEmpty())
        return statement.name;
    if (const auto* pattern = std::get_if<logic::Pattern>(&statement.question))
        return sentenceOf(*pattern);
    if (const auto* formula = std::get_if<FormulaText>(&statement.question))
        return isComplete(*formula) ? QString::fromStdString(formula->text.substr(0, longest)).simplified()
                                    : QObject::tr("New formula");
    return QObject::tr("The file's automaton");
}

QString languageOf(const Question& question)
{
    if (const auto* formula = std::get_if<FormulaText>(&question))
        return logicNames.at(indexOf(formula->logic)).title;
    return std::holds_alternative<logic::Pattern>(question) ? QObject::tr("Pattern") : QObject::tr("Automaton");
}

std::vector<SentencePart> partsOf(const logic::Pattern& pattern)
{
    static const QRegularExpression brace("[{}]");
    std::vector<SentencePart> parts;
    for (const QString& part : QString::fromStdString(logic::sentenceOf(pattern.kind, pattern.scope)).split(brace))
        parts.push_back(parts.size() % 2 == 0 ? SentencePart{.words = part}
                                              : SentencePart{.letter = part[0].toLatin1()});
    return parts;
}

std::string blankOf(const logic::Pattern& typed, char letter)
{
    const auto found = typed.predicates.find(letter);
    return found == typed.predicates.end() ? std::string() : found->second;
}

bool isComplete(const Question& question)
{
    if (const auto* formula = std::get_if<FormulaText>(&question))
        return formula->text.find_first_not_of(" \t\r\n") != std::string::npos;
    const auto* pattern = std::get_if<logic::Pattern>(&question);
    return !pattern || std::ranges::none_of(logic::lettersOf(pattern->kind, pattern->scope), [&](char letter) {
        return logic::predicateOf(blankOf(*pattern, letter)).empty();
    });
}

logic::Pattern withPredicates(const logic::Pattern& typed)
{
    logic::Pattern pattern{.kind = typed.kind, .scope = typed.scope, .bound = typed.bound};
    for (const char letter : logic::lettersOf(typed.kind, typed.scope)) {
        const std::string predicate = logic::predicateOf(blankOf(typed, letter));
        pattern.predicates[letter] = predicate.empty() ? logic::predicateOf({&letter, 1}) : predicate;
    }
    return pattern;
}

logic::PropertySource sourceOf(const Question& question, const QString& modelFolder)
{
    if (const auto* pattern = std::get_if<logic::Pattern>(&question))
        return {.pattern = withPredicates(*pattern)};
    const auto& formula = std::get<FormulaText>(question);
    return {formula.logic, formula.text, (formula.folder.isEmpty() ? modelFolder : formula.folder).toStdString()};
}

Question questionAfter(const check::NameChange& change, Question question, const std::optional<model::Model>& model,
                       const QString& modelFolder)
{
    Budget unlimited(noLimits);
    if (auto* formula = std::get_if<FormulaText>(&question)) {
        const check::Draft draft{formula->logic, std::make_shared<const std::string>(formula->text), model,
                                 sourceOf(question, modelFolder).folder};
        formula->text = check::formulaAfter(change, draft, unlimited);
    } else if (auto* pattern = std::get_if<logic::Pattern>(&question)) {
        for (auto& [letter, blank] : pattern->predicates)
            blank = check::blankAfter(change, blank, unlimited);
    }
    return question;
}

QString commandFor(const Question& question, const QString& modelPath)
{
    QStringList words{"espalier-cli", "check", modelPath};
    if (const auto* formula = std::get_if<FormulaText>(&question)) {
        words << "--logic" << logicNames.at(indexOf(formula->logic)).key;
        words << "-e" << QString::fromStdString(formula->text).trimmed();
    } else if (const auto* pattern = std::get_if<logic::Pattern>(&question)) {
        words << "--pattern" << logic::patternNames()[indexOf(pattern->kind)]
              << logic::scopeNames()[indexOf(pattern->scope)];
        for (const auto& [letter, predicate] : withPredicates(*pattern).predicates)
            words << QString('-') + letter << QString::fromStdString(predicate);
        if (pattern->kind == logic::PatternKind::BoundedExistence)
            words << "--bound" << QString::number(pattern->bound);
    } else if (const auto acceptance = std::get<model::Acceptance>(question);
               acceptance != model::Acceptance::Trivial) {
        words << "--acceptance" << acceptanceKeys.at(indexOf(acceptance));
    }
    std::ranges::transform(words, words.begin(), forShell);
    // For a formula on the command line, libraries are looked for in the working folder.
    if (const auto* formula = std::get_if<FormulaText>(&question);
        formula && formula->text.find("end_library") != std::string::npos) {
        const QString folder = QString::fromStdString(sourceOf(question, QFileInfo(modelPath).path()).folder);
        return QString("(cd %1 && %2)").arg(forShell(folder), words.join(' '));
    }
    return words.join(' ');
}

} // namespace espalier::ui
