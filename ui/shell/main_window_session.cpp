// How the window's tabs outlast it: closing, copying aside, and bringing back.
#include "ui/shell/main_window.h"

#include <QCloseEvent>
#include <QTabBar>
#include <QTabWidget>

namespace espalier::ui {

TabState MainWindow::stateOf(const Tab& tab) const
{
    const Document& document = tab.document();
    return {.name = document.name(),
            .path = document.path(),
            .text = document.path().isEmpty() || document.isModified() ? document.text() : nullptr,
            .fileTime = document.fileTime(),
            .isModified = tab.isModified(),
            .isCurrent = &tab == currentTab(),
            .view = tab.saveView()};
}

std::vector<TabState> MainWindow::states() const
{
    std::vector<TabState> all;
    for (const Tab* tab : tabs())
        all.push_back(stateOf(*tab));
    return all;
}

void MainWindow::restoreSession()
{
    restoreGeometry(preferences_.geometry());
    Tab* current = nullptr;
    for (const TabState& state : session_.inherit()) {
        // Two windows may have had the same file. It gets two tabs only if the second has something to lose.
        if (!state.isModified && tabOf(state.path))
            continue;
        if (Tab* tab = restoreTab(state); tab && state.isCurrent)
            current = tab;
    }
    if (current)
        tabs_->setCurrentWidget(current);
}

/// Null if the file is gone and nothing was unsaved.
Tab* MainWindow::restoreTab(const TabState& state)
{
    std::unique_ptr<Document> file;
    try {
        if (!state.path.isEmpty())
            file = std::make_unique<Document>(state.path);
    } catch (const std::runtime_error& error) {
        messages_->tell(Tone::Caution, tr("%1 was not opened again: %2.").arg(state.path, error.what()));
        if (!state.isModified)
            return nullptr;
    }

    Tab* tab = nullptr;
    if (file && !(state.text && file->isPaged())) {
        tab = &addTab(std::move(file));
        if (state.text)
            tab->document().resume(*state.text, state.fileTime);
    } else {
        const auto worth = state.isModified ? Document::Worth::Unsaved : Document::Worth::Replaceable;
        tab = &addTab(std::make_unique<Document>(state.name, state.text ? *state.text : std::string(), worth));
    }
    tab->restoreView(state.view);
    return tab;
}

void MainWindow::reopen(Tab& tab)
{
    const TabState state = stateOf(tab);
    QWidget* current = currentTab();
    Tab* fresh = restoreTab(state);
    if (!fresh)
        return;
    tabs_->tabBar()->moveTab(tabs_->indexOf(fresh), tabs_->indexOf(&tab));
    tabs_->setCurrentWidget(state.isCurrent ? fresh : current);
    removeTab(tab);
}

void MainWindow::finishTyping()
{
    for (Tab* tab : tabs())
        tab->finishTyping();
}

bool MainWindow::keepSession()
{
    finishTyping();
    preferences_.setGeometry(saveGeometry());
    return session_.keepNow(states()) || std::ranges::none_of(tabs(), &Tab::isModified);
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    finishTyping();
    const QList<Tab*> all = tabs();
    const auto unsaved = std::ranges::find_if(all, &Tab::isModified);
    if (unsaved == all.end() || std::exchange(keepsUnsaved_, false))
        return event->setAccepted(keepSession());
    event->ignore();
    Tab* tab = *unsaved;
    tabs_->setCurrentWidget(tab);
    const auto goOn = [this, tab] {
        if (tab->isModified())
            removeTab(*tab); // the user has given it up
        close();
    };
    tab->confirmClosing(goOn, [this] {
        keepsUnsaved_ = true;
        close();
    });
}

} // namespace espalier::ui
