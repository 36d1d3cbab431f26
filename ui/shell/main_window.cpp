#include "ui/shell/main_window.h"

#include "ui/documents/files.h"
#include "ui/model/kinds.h"
#include "ui/model/model_tab.h"
#include "ui/shell/manual.h"
#include "ui/shell/palette.h"
#include "ui/shell/start_page.h"
#include "ui/shell/status_bar.h"
#include "ui/widgets/parts.h"

#include <QBoxLayout>
#include <QCloseEvent>
#include <QFileDialog>
#include <QMenuBar>
#include <QScreen>
#include <QStackedWidget>
#include <QTabBar>
#include <QToolBar>

namespace espalier::ui {
namespace {

bool isModelFile(const QString& path)
{
    return !logic::logicOf(path.toStdString());
}

/// `MODEL.espalier` stands for its model.
QString modelOf(const QString& path)
{
    return path.endsWith(CompanionFile::suffix) ? path.chopped(QString(CompanionFile::suffix).size()) : path;
}

QStringList fileFilters()
{
    const QString properties = "*.hlf *.mcl *.ctl *.ltl *.mso";
    QStringList filters;
    QString all;
    for (const ModelKind& kind : modelKinds) {
        filters << QString("%1 (%2)").arg(kind.title, kind.patterns);
        all += QString(kind.patterns) + ' ';
    }
    return QStringList{MainWindow::tr("Models and properties (%1)").arg(all + properties)} + filters +
           QStringList{MainWindow::tr("Property (%1)").arg(properties), MainWindow::tr("All files (*)")};
}

} // namespace

MainWindow::MainWindow()
    : session_(preferences_.sessionFolder()), actions_(*menuBar()), messages_(new MessageBar),
      pages_(new QStackedWidget), tabs_(new QTabWidget), status_(new StatusBar(preferences_))
{
    setWindowIcon(QIcon(":/espalier.svg"));
    connectAppearance();
    auto* start = new StartPage(actions_, preferences_);
    connect(start, &StartPage::fileChosen, this, &MainWindow::open);
    connect(start, &StartPage::exampleChosen, this, &MainWindow::openExample);
    tabs_->setDocumentMode(true);
    tabs_->setTabsClosable(true);
    tabs_->setMovable(true);
    tabs_->tabBar()->setObjectName("files");
    tabs_->tabBar()->setAccessibleName(tr("Open files"));
    tabs_->tabBar()->setDrawBase(false);
    connect(tabs_, &QTabWidget::currentChanged, this, &MainWindow::switchTab);
    connect(tabs_, &QTabWidget::tabCloseRequested, this, [this](int index) { closeTab(*tabs().at(index)); });
    pages_->addWidget(start);
    pages_->addWidget(tabs_);

    setCentralWidget(new QWidget);
    auto* column = new QVBoxLayout(centralWidget());
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(messages_);
    column->addWidget(pages_, 1);
    setStatusBar(status_);
    addToolBar();
    resize(QSize(1440, 900).boundedTo(screen()->availableSize()));

    connectActions();
    listExamples();
    listRecentFiles();
    connect(&preferences_, &Preferences::recentFilesChanged, this, &MainWindow::listRecentFiles, Qt::QueuedConnection);
    progressTimer_.setInterval(100);
    connect(&progressTimer_, &QTimer::timeout, this, &MainWindow::refresh);
    switchTab();

    connect(&session_, &Session::troubled, this,
            [this](const QString& message) { messages_->tell(Tone::Caution, message); });
    connect(&sessionTimer_, &QTimer::timeout, this, [this] { session_.keep(states()); });
    sessionTimer_.start(700); // twice this is still within the two seconds that a crash may lose
}

MainWindow::~MainWindow()
{
    // The tabs refer to the members.
    tabs_->disconnect(this);
    delete takeCentralWidget();
}

/// It shares the tabs' row, to leave the height to the panes.
void MainWindow::addToolBar()
{
    auto* bar = new QToolBar;
    bar->setAccessibleName(tr("Main actions"));
    bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    bar->setIconSize({16, 16});
    bar->addActions({actions_.check, actions_.stop});
    bar->addSeparator();
    bar->addActions({actions_.transform, actions_.exportPicture});
    tabs_->setCornerWidget(bar, Qt::TopLeftCorner);
}

void MainWindow::connectActions()
{
    const auto on = [this](QAction* action, auto slot) { connect(action, &QAction::triggered, this, slot); };
    const auto turn = [this](int by) { tabs_->setCurrentIndex((tabs_->currentIndex() + by) % tabs_->count()); };
    for (std::size_t index = 0; QAction * action : actions_.newFiles)
        on(action, [this, &kind = modelKinds.at(index++)] {
            const QString extension = kind.extension;
            addTab(std::make_unique<Document>("untitled." + extension, resource("new." + extension),
                                              Document::Worth::Replaceable));
        });
    on(actions_.open, &MainWindow::chooseFiles);
    on(actions_.save, [this] { currentTab()->save([] {}); });
    on(actions_.saveAs, [this] { currentTab()->saveAs([] {}); });
    on(actions_.closeTab, [this] { closeTab(*currentTab()); });
    on(actions_.quit, &QWidget::close);
    on(actions_.stop, [this] { currentTab()->stop(); });
    on(actions_.nextTab, [turn] { turn(1); });
    on(actions_.previousTab, [this, turn] { turn(tabs_->count() - 1); });
    on(actions_.manual, [this] { showManual({}); });
    on(actions_.helpHere, [this] { showManual(currentTab() ? currentTab()->topic() : Topic()); });

    auto* palette = new Palette(*menuBar(), [this] { return currentTab(); });
    menuBar()->setCornerWidget(palette);
    on(actions_.palette, [palette] { palette->open(); });
}

void MainWindow::connectAppearance()
{
    const auto apply = [this] {
        applyTheme(preferences_.appearance());
        actions_.themes.at(static_cast<int>(preferences_.appearance().theme))->setChecked(true);
    };
    apply();
    connect(&preferences_, &Preferences::appearanceChanged, this, apply);
    for (std::uint8_t index = 0; QAction * action : actions_.themes)
        connect(action, &QAction::triggered, this, [this, theme = Theme{index++}] {
            preferences_.setAppearance({theme, preferences_.appearance().textPercent});
        });
    connect(actions_.largerText, &QAction::triggered, this, [this] { zoomText(1); });
    connect(actions_.smallerText, &QAction::triggered, this, [this] { zoomText(-1); });
    connect(actions_.normalText, &QAction::triggered, this,
            [this] { preferences_.setAppearance({preferences_.appearance().theme}); });
}

void MainWindow::zoomText(int steps)
{
    constexpr int percentEach = 10;
    const Appearance old = preferences_.appearance();
    preferences_.setAppearance({old.theme, old.textPercent + percentEach * steps});
    status_->announce(tr("Text at %1%").arg(preferences_.appearance().textPercent));
}

bool MainWindow::event(QEvent* event)
{
    if (event->type() == QEvent::ThemeChange)
        QMetaObject::invokeMethod(&preferences_, &Preferences::appearanceChanged, Qt::QueuedConnection);
    return QMainWindow::event(event);
}

void MainWindow::contextMenuEvent(QContextMenuEvent* event)
{
    const QWidget* editor = qobject_cast<Editor*>(focusWidget());
    if (!editor || !editor->isAncestorOf(childAt(event->pos())))
        return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addActions({actions_.goToDefinition, actions_.renameName, actions_.applyFix, actions_.helpHere});
    menu->addSeparator();
    menu->addActions({actions_.undo, actions_.redo, actions_.cut, actions_.copy, actions_.paste, actions_.selectAll});
    menu->popup(event->globalPos());
}

/// An editor passes on Ctrl++ and Ctrl+-.
void MainWindow::keyPressEvent(QKeyEvent* event)
{
    if (const int steps = textZoomOf(*event))
        zoomText(steps);
    else
        QMainWindow::keyPressEvent(event);
}

void MainWindow::wheelEvent(QWheelEvent* event)
{
    if (!event->modifiers().testFlag(Qt::ControlModifier))
        return event->ignore();
    wheelAngle_ += event->angleDelta().y();
    if (const int steps = wheelAngle_ / QWheelEvent::DefaultDeltasPerStep) {
        wheelAngle_ = 0;
        zoomText(steps);
    }
}

void MainWindow::listExamples()
{
    for (const Example& example : examples)
        actions_.examples->addAction(QString("%1, %2: %3").arg(example.source, example.title, example.summary), this,
                                     [this, &example] { openExample(example); });
}

void MainWindow::listRecentFiles()
{
    actions_.recentFiles->clear();
    for (const QString& path : preferences_.recentFiles())
        actions_.recentFiles->addAction(withoutMnemonics(path), this, [this, path] { open(path); });
    actions_.recentFiles->setEnabled(!actions_.recentFiles->isEmpty());
}

void MainWindow::chooseFiles()
{
    const QString folder = QFileInfo(preferences_.recentFiles().value(0, "./")).path();
    auto* dialog = new QFileDialog(this, tr("Open"), folder, fileFilters().join(";;"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFiles);
    connect(dialog, &QFileDialog::filesSelected, this, [this](QStringList paths) {
        // A property file needs its model open.
        std::ranges::stable_partition(paths, isModelFile);
        openAll(paths);
    });
    dialog->open();
}

void MainWindow::openAll(const QStringList& paths)
{
    QStringList failures;
    bool hasModel = currentTab();
    for (const QString& path : paths) {
        try {
            if (isModelFile(path)) {
                hasModel = false; // if it fails, its properties must not join another model
                openModel(modelOf(path));
                hasModel = true;
            } else if (hasModel) {
                currentTab()->addPropertyFile(path);
            } else {
                throw std::runtime_error("It is a property, so open its model first");
            }
        } catch (const std::runtime_error& error) {
            failures << tr("%1 was not opened: %2.").arg(path, error.what());
        }
    }
    if (!failures.isEmpty())
        messages_->tell(Tone::Bad, failures.join('\n'));
}

void MainWindow::openModel(const QString& path)
{
    if (Tab* tab = tabOf(path))
        return tabs_->setCurrentWidget(tab);
    preferences_.addRecentFile(addTab(std::make_unique<Document>(path)).document().path());
}

void MainWindow::openExample(const Example& example)
{
    const QString path = QString("examples/") + example.file;
    const QByteArray properties = QByteArray::fromStdString(resource(path + CompanionFile::suffix));
    Tab& tab = addTab(std::make_unique<Document>(example.file, resource(path), Document::Worth::Replaceable),
                      properties.isEmpty() ? Companion() : readCompanion(properties, {}));
    if (example.hint)
        tab.messages().tell(Tone::Neutral, example.hint);
}

void MainWindow::showManual(const Topic& topic)
{
    if (!manual_)
        manual_ = new Manual(*centralWidget());
    if (manual_->isAncestorOf(focusWidget()) && manual_->isVisible())
        manual_->dismiss();
    else
        manual_->open(topic);
}

Tab& MainWindow::addTab(std::unique_ptr<Document> document, const Companion& builtIn)
{
    Tab* tab = ModelTab::make(std::move(document), builtIn, actions_, preferences_);
    connect(tab, &Tab::changed, this, &MainWindow::refresh);
    connect(tab, &Tab::announced, status_, &StatusBar::announce);
    connect(tab, &Tab::produced, this, [this](const QString& name, const std::string& text) {
        addTab(std::make_unique<Document>(name, text, Document::Worth::Unsaved));
    });
    connect(&tab->document(), &Document::saved, this,
            [this, tab] { preferences_.addRecentFile(tab->document().path()); });
    connect(&tab->document(), &Document::superseded, this, [this, tab] { reopen(*tab); });
    tabs_->setCurrentIndex(tabs_->addTab(tab, {}));
    return *tab;
}

Tab* MainWindow::currentTab() const
{
    return static_cast<Tab*>(tabs_->currentWidget());
}

QList<Tab*> MainWindow::tabs() const
{
    QList<Tab*> all;
    for (int index = 0; index < tabs_->count(); ++index)
        all << static_cast<Tab*>(tabs_->widget(index));
    return all;
}

Tab* MainWindow::tabOf(const QString& path) const
{
    const QString canonical = QFileInfo(path).canonicalFilePath();
    for (Tab* tab : tabs())
        if (!canonical.isEmpty() && tab->document().path() == canonical)
            return tab;
    return nullptr;
}

void MainWindow::removeTab(Tab& tab)
{
    tab.document().disconnect(this);
    tab.disconnect(this);
    tabs_->removeTab(tabs_->indexOf(&tab));
    tab.deleteLater(); // one of its own callbacks may be what led here
    forgetStyledWidgets();
}

void MainWindow::closeTab(Tab& tab)
{
    if (tab.isModified())
        tabs_->setCurrentWidget(&tab);
    tab.confirmClosing([this, &tab] { removeTab(tab); });
}

void MainWindow::switchTab()
{
    Tab* tab = currentTab();
    pages_->setCurrentIndex(tab ? 1 : 0);
    tabConnections_ = std::make_unique<QObject>();
    for (QAction* action : actions_.needingATab)
        action->setEnabled(tab);
    if (tab) {
        tab->connectActions(actions_, *tabConnections_);
        if (!tab->focusWidget())
            tab->setFocus();
    }
    refresh();
}

void MainWindow::refresh()
{
    for (int index = 0; const Tab* tab : tabs()) {
        const Document& document = tab->document();
        if (const QString title = withoutMnemonics(document.name()) + (tab->isModified() ? "*" : "");
            title != tabs_->tabText(index))
            tabs_->setTabText(index, title);
        tabs_->setTabToolTip(index++, asTooltip(document.path()));
    }

    const Tab* tab = currentTab();
    const std::optional<Progress> progress = tab ? tab->progress() : std::nullopt;
    setWindowTitle(tab ? QString(tab->document().name()).replace("[*]", "[*][*]") + "[*] – Espalier" : "Espalier");
    setWindowModified(tab && tab->isModified());
    status_->present(tab ? tab->status() : QString(), progress);
    actions_.stop->setEnabled(progress.has_value());
    if (!progress)
        progressTimer_.stop();
    else if (!progressTimer_.isActive())
        progressTimer_.start();
    if (!tab)
        return;
    tab->enableActions(actions_);
    for (QAction* action : {actions_.save, actions_.saveAs})
        action->setEnabled(!tab->document().isLoading());
}

} // namespace espalier::ui
