#include "ui/scheme/scheme_tab.h"

#include "ui/scheme/automaton_page.h"
#include "ui/shell/actions.h"

#include <QStackedWidget>

namespace espalier::ui {

SchemeTab::SchemeTab(std::unique_ptr<Document> opened, const Actions& actions, Preferences& preferences)
    : ModelTab(std::move(opened), actions, preferences),
      automaton_(properties().create({{}, model::Acceptance::Trivial})),
      transform_(new TransformPane(reader(), preferences))
{
    auto* page = new AutomatonPage(automaton_, reader(), textPane());
    propertiesPane().setPage(automaton_, *page);
    propertiesPane().setNotice(tr("There is no property yet.\n\nWrite a formula (Ctrl+Shift+N), fill in a pattern's "
                                  "sentence (Ctrl+Shift+P), or write an automaton under the scheme, between %BEGINA "
                                  "and %ENDA."));
    properties().insert(0, automaton_);
    connect(page, &AutomatonPage::located, this, &SchemeTab::listAutomaton);
    connect(page, &AutomatonPage::wanted, this, [this] { properties().select(&automaton_); });

    rightSide().addWidget(transform_);
    watch(transform_->worker(), Rank::Main);
    connect(transform_, &TransformPane::originChanged, this,
            [this](const evidence::Origin& origin) { textPane().markOrigin(origin, true); });
    connect(transform_, &TransformPane::outputsChanged, this, &Tab::changed);
    connect(transform_, &TransformPane::dismissed, this, [this] { showView(shownView()); });
    connect(transform_, &TransformPane::transformed, this, [this](const std::string& scheme) {
        emit produced(QFileInfo(document().name()).completeBaseName() + "-transformed.hrs", scheme);
    });
}

void SchemeTab::connectActions(const Actions& actions, const QObject& context)
{
    ModelTab::connectActions(actions, context);
    connect(actions.transform, &QAction::triggered, &context, [this] { transform(); });
    connect(actions.showTable, &QAction::triggered, &context, [this] { findChild<AutomatonPage*>()->switchView(); });
}

void SchemeTab::enableActions(const Actions& actions) const
{
    ModelTab::enableActions(actions);
    actions.transform->setEnabled(!document().isLoading());
    actions.showTable->setEnabled(!document().isPaged() && properties().rows().contains(&automaton_));
}

Companion SchemeTab::companion() const
{
    Companion companion = ModelTab::companion();
    companion.acceptance = std::get<model::Acceptance>(automaton_.question());
    companion.outputs = transform_->outputs();
    return companion;
}

void SchemeTab::setCompanion(const Companion& companion)
{
    ModelTab::setCompanion(companion);
    automaton_.setQuestion(companion.acceptance);
    transform_->setOutputs(companion.outputs);
}

void SchemeTab::listAutomaton(bool isPresent, double share)
{
    const bool isListed = properties().rows().contains(&automaton_);
    if (!std::exchange(located_, true) && properties().rows().size() == 1)
        shareHeight(isPresent ? std::clamp(share, 0.42, 0.6) : 0.3);
    if (isPresent && !isListed)
        properties().insert(0, automaton_);
    else if (!isPresent && isListed)
        properties().take(automaton_);
}

void SchemeTab::transform()
{
    if (rightSide().currentWidget() == transform_)
        return transform_->transform();
    rightSide().setCurrentWidget(transform_);
    transform_->setFocus();
}

} // namespace espalier::ui
