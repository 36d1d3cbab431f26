// What a model's tab reads and keeps besides the model's text: property files, the companion file, and its view.
#include "core/strays.h"
#include "ui/documents/files.h"
#include "ui/model/model_tab.h"

#include <QSplitter>

namespace espalier::ui {
namespace {

/// A generated formula may be one vast line, which would hold up its editor. It is broken between tokens.
std::string withShortLines(logic::Logic logic, const std::string& text)
{
    constexpr std::size_t longestKept = 20'000;
    constexpr std::size_t enough = 100;
    std::string broken;
    std::size_t copied = 0;
    std::size_t lineEnd = 0;
    std::size_t lineStart = 0;
    for (const ColouredSpan& token : logic::colourProperty(logic, text)) {
        const std::size_t at = token.span.begin;
        if (at >= lineEnd) {
            lineStart = text.find_last_of("\r\n", at) + 1;
            lineEnd = std::min(text.find_first_of("\r\n", at), text.size());
        }
        if (lineEnd - lineStart > longestKept && at >= std::max(lineStart, copied) + enough &&
            (text[at - 1] == ' ' || text[at - 1] == '(' || text[at] == ')')) {
            broken.append(text, copied, at - copied) += '\n';
            copied = at;
        }
    }
    return broken.append(text, copied);
}

} // namespace

void ModelTab::addPropertyFile(const QString& path)
{
    const std::string text = readWhole(path, Document::largestEditable);
    if (isUtf16(text))
        throw std::runtime_error("It is in UTF-16, and a formula must be in UTF-8");
    const QFileInfo file(path);
    const logic::Logic logic = *logic::logicOf(path.toStdString());
    // Only the mu-calculus has libraries.
    const bool needsFolder = logic == logic::Logic::Mu && file.canonicalPath() != QFileInfo(document().path()).path();
    std::string broken = withShortLines(logic, text);
    if (Document::needsPages(broken))
        throw std::runtime_error(
            "It has a line or a size that is too much for the editor, but espalier-cli can check it");
    const Statement statement{file.completeBaseName(),
                              FormulaText{logic, std::move(broken), needsFolder ? file.canonicalPath() : QString()}};
    const auto listed = std::ranges::find(properties_.rows(), statement, &Property::statement);
    if (listed == properties_.rows().end())
        addProperty(statement);
    else
        properties_.select(*listed);
}

Companion ModelTab::companion() const
{
    Companion companion{.pins = picture_->pinBoard().pins()};
    for (const Property* property : properties_.rows())
        if (!property->isAutomaton())
            companion.statements.push_back(property->statement());
    return companion;
}

void ModelTab::setCompanion(const Companion& companion)
{
    const QList<Property*> rows = properties_.rows();
    for (Property* property : rows) {
        if (!property->isAutomaton()) {
            properties_.take(*property);
            property->deleteLater();
        }
    }
    properties_.append(companion.statements);
    picture_->pinBoard().setPins(companion.pins);
    for (const Statement& statement : companion.statements)
        if (std::holds_alternative<logic::Pattern>(statement.question))
            makeRoomForWizard();
}

void ModelTab::loadCompanion(const Companion& builtIn)
{
    if (document().path().isEmpty()) {
        companionFile_.startFrom(builtIn);
        return setCompanion(builtIn);
    }
    try {
        setCompanion(companionFile_.load(document().path()));
    } catch (const std::runtime_error& error) {
        messages().tell(Tone::Caution, tr("The properties in %1 were not read: %2. The file is left as it is.")
                                           .arg(document().name() + CompanionFile::suffix, error.what()));
    }
}

bool ModelTab::isModified() const
{
    return Tab::isModified() || !companionFile_.holds(companion());
}

void ModelTab::saveRest(const Then& then)
{
    if (!companionFile_.needsSaving(companion(), document().path()))
        return then();
    const QString objection = companionFile_.objectionToSaving(document().path());
    if (objection.isEmpty())
        return writeCompanion(then);
    messages().ask(Tone::Caution,
                   tr("The properties are not saved yet. They would replace %1, but %2.")
                       .arg(document().name() + CompanionFile::suffix, objection),
                   {{tr("Save As…"), [this, then] { saveAs(then); }},
                    {tr("Overwrite"), [this, then] { writeCompanion(then); }},
                    {tr("Cancel")}});
}

void ModelTab::writeCompanion(const Then& then)
{
    const QString path = document().path();
    companionFile_.save(companion(), path, then, [this, path, then](const Failure& failure) {
        reportUnsaved(path + CompanionFile::suffix, failure, then);
    });
}

QVariantMap ModelTab::saveView() const
{
    const FormulaBox* formula = propertiesPane_->formula();
    QVariantMap view{{"caret", text_->caret()},
                     {"columns", columns_->saveState()},
                     {"texts", texts_->saveState()},
                     {"evidence", evidence_->saveState()},
                     {"view", picture_->view()},
                     {"property", properties_.rows().indexOf(properties_.current()) - automatonRows()},
                     {"formulaCaret", formula ? formula->editor().caret() : 0}};
    if (const auto zoom = picture_->zoom())
        view["zoom"] = *zoom;
    if (const Companion now = companion(); !companionFile_.holds(now) || document().path().isEmpty()) {
        view["companion"] = ui::writeCompanion(now, QDir::root());
        view["companionDigest"] = companionFile_.digest();
    }
    return view;
}

void ModelTab::restoreView(const QVariantMap& view)
{
    try {
        if (view.contains("companion")) {
            setCompanion(readCompanion(view["companion"].toByteArray(), QDir::root()));
            companionFile_.stemFrom(view["companionDigest"].toByteArray());
        }
        if (document().path().isEmpty() && !document().isModified())
            companionFile_.startFrom(companion()); // an example as it came
    } catch (const std::runtime_error& error) {
        messages().tell(Tone::Caution, tr("The unsaved properties were not restored: %1.").arg(error.what()));
    }
    columns_->restoreState(view["columns"].toByteArray());
    evidence_->restoreState(view["evidence"].toByteArray());
    heightIsChosen_ = texts_->restoreState(view["texts"].toByteArray());

    if (Property* property = properties_.rows().value(view["property"].toInt() + automatonRows()))
        properties_.select(property);
    if (const FormulaBox* formula = propertiesPane_->formula())
        formula->editor().goTo(view["formulaCaret"].toUInt());
    text_->goTo(view["caret"].toUInt());
    if (const int shown = view.value("view", Views::ModelView).toInt(); picture_->offersView(shown))
        picture_->showView(shown);
    if (view.contains("zoom"))
        picture_->setZoom(view["zoom"].toDouble());
    emit changed();
}

/// Whether a scheme has an automaton is not known at once, so a stored row counts from the one after it.
qsizetype ModelTab::automatonRows() const
{
    return std::ranges::count_if(properties_.rows(), &Property::isAutomaton);
}

} // namespace espalier::ui
