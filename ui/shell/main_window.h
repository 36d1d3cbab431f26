// Holds the tabs, and opens and closes them.
#pragma once

#include "ui/documents/preferences.h"
#include "ui/documents/session.h"
#include "ui/properties/companion_format.h"
#include "ui/shell/actions.h"
#include "ui/shell/examples.h"
#include "ui/shell/tab.h"

#include <QMainWindow>

class QStackedWidget;

namespace espalier::ui {

class Manual;
class StatusBar;

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    /// Brings back the tabs of the windows that have quit or crashed.
    void restoreSession();
    /// Copies aside all that is typed, for the next start. False, with a message in the window, if that failed and
    /// ending now would lose something.
    [[nodiscard]] bool keepSession();
    /// Goes to a model's tab if it has one. A property file joins the list of the model before it, or else of the
    /// current tab. Failures are shown in the window.
    void openAll(const QStringList& paths);
    void open(const QString& path) { openAll({path}); }
    /// Null on the start page.
    Tab* currentTab() const;

private:
    void addToolBar();
    void connectActions();
    void listExamples();
    void listRecentFiles();
    void chooseFiles();
    void openModel(const QString& path);
    void openExample(const Example& example);
    void showManual(const Topic& topic);
    void connectAppearance();
    void zoomText(int steps);

    Tab& addTab(std::unique_ptr<Document> document, const Companion& builtIn = {});
    QList<Tab*> tabs() const;
    /// Null if the file has none.
    Tab* tabOf(const QString& path) const;
    void removeTab(Tab& tab);
    void closeTab(Tab& tab);
    void switchTab();
    void refresh();

    TabState stateOf(const Tab& tab) const;
    std::vector<TabState> states() const;
    Tab* restoreTab(const TabState& state);
    void reopen(Tab& tab);
    void finishTyping();

    bool event(QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

    Preferences preferences_;
    Session session_;
    Actions actions_;
    MessageBar* messages_;
    QStackedWidget* pages_;
    QTabWidget* tabs_;
    StatusBar* status_;
    std::unique_ptr<QObject> tabConnections_;
    Manual* manual_ = nullptr; ///< Made when it is first needed.
    QTimer progressTimer_;
    QTimer sessionTimer_;
    int wheelAngle_ = 0;
    bool keepsUnsaved_ = false; ///< For the closing that is under way.
};

} // namespace espalier::ui
