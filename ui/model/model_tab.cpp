#include "ui/model/model_tab.h"

#include "core/input_error.h"
#include "ui/model/kinds.h"
#include "ui/model/paged_pane.h"
#include "ui/scheme/scheme_tab.h"
#include "ui/shell/actions.h"

#include <QApplication>
#include <QClipboard>
#include <QSplitter>
#include <QStackedWidget>

namespace espalier::ui {
namespace {

TextPane* makeTextPane(Document& document, const ModelReader& reader)
{
    const QString title = describe(reader.kind()).paneTitle;
    if (document.isPaged())
        return new PagedPane(title, reader);
    return new EditablePane(title, document, reader);
}

void divide(QSplitter& splitter, QWidget& first, QWidget& second, int firstPercent)
{
    splitter.addWidget(&first);
    splitter.addWidget(&second);
    splitter.setChildrenCollapsible(false);
    splitter.setSizes({100 * firstPercent, 100 * (100 - firstPercent)});
}

bool hasFocusWithin(const QWidget* widget)
{
    return widget->isAncestorOf(QApplication::focusWidget());
}

} // namespace

Tab* ModelTab::make(std::unique_ptr<Document> document, const Companion& builtIn, const Actions& actions,
                    Preferences& preferences)
{
    const bool isScheme = model::kindOf(document->name().toStdString()) == model::FileKind::Scheme;
    ModelTab* tab = isScheme ? new SchemeTab(std::move(document), actions, preferences)
                             : new ModelTab(std::move(document), actions, preferences);
    tab->loadCompanion(builtIn);
    return tab;
}

ModelTab::ModelTab(std::unique_ptr<Document> opened, const Actions& actions, Preferences& preferences)
    : Tab(std::move(opened)), reader_(document(), model::kindOf(document().name().toStdString())),
      properties_(reader_, preferences), columns_(new QSplitter), texts_(new QSplitter(Qt::Vertical)),
      evidence_(new QSplitter(Qt::Vertical)), rightSide_(new QStackedWidget), text_(makeTextPane(document(), reader_)),
      propertiesPane_(new PropertiesPane(properties_, actions)), why_(new WhyPane),
      picture_(new PicturePane(document(), actions, preferences, *why_)),
      views_(properties_, preferences, *picture_, *why_)
{
    arrangePanes();
    linkPanes();
    for (Worker* worker : views_.workers())
        watch(*worker);
    watch(reader_.worker(), Rank::Main);
    watch(picture_->exportBar().worker(), Rank::Main);
}

ModelTab::~ModelTab()
{
    delete columns_; // before the members that the panes refer to
}

void ModelTab::arrangePanes()
{
    // From the outside in, since Qt styles all of a widget's children afresh each time it gets a parent.
    setContent(*columns_);
    divide(*columns_, *texts_, *rightSide_, 44);
    rightSide_->addWidget(evidence_);
    divide(*texts_, *text_, *propertiesPane_, 50);
    divide(*evidence_, *picture_, *why_, 62);
    setFocusProxy(text_);
    propertiesPane_->setNotice(tr("There is no property yet.\n\nWrite a formula (Ctrl+Shift+N), fill in a pattern's "
                                  "sentence (Ctrl+Shift+P), or open a property file."));
}

void ModelTab::linkPanes()
{
    connect(&reader_, &ModelReader::read, this, &Tab::changed);
    connect(&properties_, &PropertyList::created, this, [this](Property* property) { follow(*property); });
    connect(&properties_, &PropertyList::restated, this, &Tab::changed);
    connect(&properties_, &PropertyList::currentChanged, this, &Tab::changed);
    connect(&propertiesPane_->table(), &PropertyTable::picked, this, [this] {
        if (views_.isShown(Views::ModelView) && properties_.current()->outcome())
            picture_->showView(Views::EvidenceView);
    });

    connect(text_, &TextPane::caretMoved, picture_, &PicturePane::highlightOrigin);
    connect(text_, &TextPane::renamed, this, &ModelTab::renameInProperties);
    connect(propertiesPane_, &PropertiesPane::caretMoved, &views_, &Views::markAt);
    connect(picture_, &PicturePane::originChanged, this, &ModelTab::markOrigin);
    connect(picture_, &PicturePane::viewChanged, this, &ModelTab::markEvaluated);
    connect(picture_, &PicturePane::changeRequested, this, &ModelTab::apply);
    connect(&views_, &Views::repairChosen, this, [this](const model::Change& change) {
        picture_->setFocus(); // so that Undo is that of the model, and not of the formula
        apply(change);
    });
    connect(why_, &WhyPane::fixPicked, this, [this](const Fix& fix) { text_->editor().apply(fix); });

    connect(&picture_->pinBoard(), &PinBoard::changed, this, &Tab::changed);
    connect(picture_, &PicturePane::viewChanged, this, &Tab::changed);
    connect(rightSide_, &QStackedWidget::currentChanged, this, &Tab::changed);
    connect(texts_, &QSplitter::splitterMoved, this, [this] { heightIsChosen_ = true; });
    connect(&picture_->exportBar(), &ExportBar::exported, this,
            [this](const QString& path) { emit announced(tr("Exported %1").arg(path)); });
    connect(&picture_->exportBar(), &ExportBar::failedUnseen, this,
            [this](const QString& message) { messages().tell(Tone::Bad, message); });
}

void ModelTab::follow(Property& property)
{
    watch(property.check().worker(), Rank::Main);
    watch(property.check().laterWorker());
    watch(property.worker());
    connect(&property, &Property::read, this, &Tab::changed);
    connect(&property, &Property::refused, this, [this, &property] { goToHindrance(property); });
    connect(&property, &Property::decided, this, [this, &property] { bringUpEvidence(property); });
}

/// Only if it is in the model, since the property's own page shows any other.
void ModelTab::goToHindrance(const Property& property)
{
    const Reading& reading = reader_.reading();
    const bool blamesModel = !reading.model || (property.subject() && !property.subject()->obstacle.isEmpty());
    if (&property == properties_.current() && blamesModel && reader_.isCurrent() && !reading.problems.empty())
        text_->goTo(std::ranges::min(reading.problems, {}, &Diagnostic::severity).span.begin);
}

/// Only if the user has asked for the verdict, or is stating the property.
void ModelTab::bringUpEvidence(const Property& property)
{
    const Outcome& outcome = *property.outcome();
    const bool wasAsked = outcome.occasion == Occasion::Asked;
    if (&property != properties_.current() || !outcome.isKnown())
        return;
    if (wasAsked || (hasFocusWithin(propertiesPane_) && views_.isShown(Views::ModelView)))
        picture_->showView(Views::EvidenceView);
    if (wasAsked && !hasFocusWithin(rightSide_->currentWidget()))
        rightSide_->setCurrentIndex(0);
}

void ModelTab::connectActions(const Actions& actions, const QObject& context)
{
    const auto on = [&](QAction* action, auto slot) { connect(action, &QAction::triggered, &context, slot); };
    picture_->connectActions(actions, context);
    connectEditing(actions, context);
    on(actions.copyCommand, [this] { copyCommand(); });

    on(actions.check, [this] { ask(false); });
    on(actions.checkAll, [this] { ask(true); });
    on(actions.newFormula, [this] { addFormula(); });
    on(actions.newPattern, [this] { addProperty({{}, logic::Pattern()}); });
    on(actions.renameProperty, [this] { propertiesPane_->table().renameCurrent(); });
    on(actions.removeProperty, [this] { removeProperty(); });

    on(actions.showEvidence, [this] { showView(Views::EvidenceView); });
    on(actions.showModel, [this] { showView(Views::ModelView); });
    on(actions.showAutomaton, [this] { showView(Views::AutomatonView); });
    on(actions.showControl, [this] { showView(Views::ControlView); });
    on(actions.nextPane, [this] { focusNextPane(); });
}

void ModelTab::enableActions(const Actions& actions) const
{
    const Property* current = properties_.current();
    const Subject* subject = current ? current->subject() : nullptr;
    picture_->enableActions(actions);
    actions.transform->setEnabled(false);
    actions.showTable->setEnabled(false);
    actions.showAutomaton->setEnabled(picture_->offersView(Views::AutomatonView));
    actions.showControl->setEnabled(picture_->offersView(Views::ControlView));
    actions.check->setEnabled(current || reader_.reading().wasCutShort());
    for (QAction* action : {actions.checkAll, actions.copyCommand})
        action->setEnabled(current);
    for (QAction* action : {actions.renameProperty, actions.removeProperty})
        action->setEnabled(current && !current->isAutomaton());
    for (QAction* action : {actions.nextProblem, actions.previousProblem})
        action->setEnabled(!reader_.reading().problems.empty() || (subject && !subject->problems.empty()));
}

QString ModelTab::status() const
{
    const Reading& reading = reader_.reading();
    if (document().isLoading())
        return document().worker().isBusy() ? tr("Loading…") : tr("Not loaded");
    if (!reading.text)
        return tr("Reading…");
    if (reading.wasCutShort())
        return reading.summary;
    const auto count = [&](Severity severity, std::string_view word) {
        return counted(std::ranges::count(reading.problems, severity, &Diagnostic::severity), word);
    };
    QStringList parts{
        QString::fromStdString(count(Severity::Error, "error") + ", " + count(Severity::Warning, "warning"))};
    if (!reading.summary.isEmpty())
        parts << reading.summary;
    return parts.join("   │   ");
}

void ModelTab::stop()
{
    properties_.stopAll();
    reader_.stop();
    Tab::stop();
}

void ModelTab::showView(Views::View view)
{
    rightSide_->setCurrentIndex(0);
    picture_->showView(view);
    picture_->setFocus();
}

void ModelTab::shareHeight(double share)
{
    if (!heightIsChosen_)
        texts_->setSizes({static_cast<int>(10'000 * (1 - share)), static_cast<int>(10'000 * share)});
}

/// Those of the formula while the caret is in it, or while the model has none.
void ModelTab::goToProblem(bool forwards)
{
    const std::vector<Diagnostic>& inModel = reader_.reading().problems;
    const FormulaBox* formula = propertiesPane_->formula();
    const Subject* subject = formula ? properties_.current()->subject() : nullptr;
    if (subject && !subject->problems.empty() && (hasFocusWithin(formula) || inModel.empty()))
        formula->editor().goTo(nextProblem(subject->problems, formula->editor().caret(), forwards));
    else if (!inModel.empty())
        text_->goTo(nextProblem(inModel, text_->caret(), forwards));
}

void ModelTab::markOrigin(const evidence::Origin& origin)
{
    // Evidence that comes by itself must not take the text from under the caret.
    const bool wasAsked = views_.showsFreshEvidence() && properties_.current()->outcome()->occasion == Occasion::Asked;
    text_->markOrigin(origin, wasAsked || !text_->editor().hasFocus());
    if (FormulaBox* formula = propertiesPane_->formula())
        formula->markNamed(origin.formula);
}

void ModelTab::markEvaluated()
{
    const SharedScene& scene = picture_->canvas().scene();
    if (FormulaBox* formula = propertiesPane_->formula())
        formula->markEvaluated(scene && views_.showsFreshEvidence() ? scene->picture.marked : Span());
}

void ModelTab::apply(const model::Change& change)
{
    if (!document().holds(reader_.lastGood().text) && !document().holds(afterGesture_))
        return picture_->showRefusal(tr("Mend the problem marked in the text first."));
    try {
        document().asOneStep([&] {
            document().apply(model::editsFor(reader_.kind(), *document().text(), change));
            if (change.kind == model::Change::Kind::RenameNode)
                renameInProperties({Colour::State, change.node, change.newName});
        });
        afterGesture_ = document().text();
    } catch (const InputError& error) {
        picture_->showRefusal(QString::fromStdString(error.diagnostic.message));
    }
}

/// In the logic of the current one, if that is a formula.
void ModelTab::addFormula()
{
    const Property* current = properties_.current();
    const auto* formula = current ? std::get_if<FormulaText>(&current->question()) : nullptr;
    addProperty({{}, FormulaText{formula ? formula->logic : check::defaultLogic(reader_.kind())}});
}

void ModelTab::makeRoomForWizard()
{
    constexpr double enoughPixels = 560;
    shareHeight(std::clamp(enoughPixels / std::max(height(), 1), 0.5, 0.68));
}

void ModelTab::addProperty(const Statement& statement)
{
    if (std::holds_alternative<logic::Pattern>(statement.question))
        makeRoomForWizard();
    propertiesPane_->add(statement);
}

void ModelTab::removeProperty()
{
    Property* property = properties_.current();
    if (!property || property->isAutomaton())
        return;
    if (isComplete(property->question()))
        messages().offer(Tone::Neutral, tr("Removed “%1”.").arg(titleOf(property->statement())),
                         {tr("Undo"), [this] { properties_.undoRemoval(); }});
    properties_.remove(*property);
    propertiesPane_->focusList();
}

void ModelTab::ask(bool all)
{
    finishTyping();
    if (document().isLoading()) {
        messages().hide();
        document().retryLoading();
    }
    reader_.retry();
    if (all)
        properties_.askAll();
    else if (Property* current = properties_.current())
        current->ask();
}

void ModelTab::copyCommand()
{
    const bool isOnDisk = !document().path().isEmpty() && !document().isModified();
    const QString path = document().path().isEmpty() ? document().name() : document().path();
    QApplication::clipboard()->setText(commandFor(properties_.current()->question(), path));
    emit announced(isOnDisk ? tr("Copied the command") : tr("Copied the command. Save the model before you run it."));
}

void ModelTab::focusNextPane()
{
    QWidgetList stops = QWidgetList{text_} + propertiesPane_->stops() + QWidgetList{picture_, why_, &messages()};
    for (int page = 1; page < rightSide_->count(); ++page)
        stops << rightSide_->widget(page);
    stops.removeIf([](const QWidget* stop) { return !stop->isVisible(); });
    const auto current = std::ranges::find_if(stops, hasFocusWithin);
    const qsizetype next = current == stops.end() ? 0 : (current - stops.begin() + 1) % stops.size();
    stops[next]->setFocus(Qt::ShortcutFocusReason);
}

} // namespace espalier::ui
