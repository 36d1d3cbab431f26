#include "ui/picture/picture_pane.h"

#include "ui/picture/clipboard.h"
#include "ui/picture/export_preview.h"
#include "ui/picture/picture_find_bar.h"
#include "ui/picture/picture_menu.h"
#include "ui/picture/pointing.h"
#include "ui/picture/presenter.h"
#include "ui/shell/actions.h"
#include "ui/widgets/parts.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QDir>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QSpinBox>
#include <QStackedWidget>
#include <QTabBar>
#include <QToolButton>

namespace espalier::ui {
namespace {

constexpr std::chrono::milliseconds timeToFollowAGesture{600};
constexpr std::chrono::seconds timeToReadNews{4};
constexpr double zoomStep = 1.25;

} // namespace

PicturePane::PicturePane(Document& document, const Actions& actions, const Preferences& preferences, WhyPane& why)
    : Pane(tr("Picture")), document_(document), actions_(actions), why_(why), pinBoard_(document), tabs_(new QTabBar),
      depth_(new QSpinBox), stage_(new QGridLayout), canvases_(new QStackedWidget), preview_(new ExportPreview),
      caption_(makeSentence("caption")), failure_(makeSentence("problem")), findBar_(new PictureFindBar),
      exportBar_(new ExportBar(*preview_, preferences))
{
    arrangeHeader();
    setTone(*failure_, Tone::Caution);
    body().addLayout(stage_, 1);
    stage_->addWidget(canvases_, 0, 0);
    stage_->addWidget(preview_, 0, 0);
    for (QWidget* widget : QWidgetList{caption_, failure_, findBar_, exportBar_})
        body().addWidget(widget);
    for (QTimer* timer : {&newsEnd_, &ownEdit_}) {
        timer->setSingleShot(true);
        connect(timer, &QTimer::timeout, this, &PicturePane::showCaption);
    }

    connect(&document, &Document::edited, this, [this] {
        showCaption();
        canvas().highlight({});
        emit originChanged({});
    });
    connect(&why, &WhyPane::picked, this, [this](const evidence::Reason& reason) {
        canvas().select(reason.node);
        emit originChanged(isStale() ? evidence::Origin() : reason.origin);
    });
    connect(&why, &WhyPane::opened, this, [this](evidence::ReasonKey reason) { exploration().open(reason); });
    connect(&why, &WhyPane::filterChanged, this,
            [this](const QString& text) { exploration().filterSteps(text.toStdString()); });
    connect(findBar_, &PictureFindBar::revealWanted, this,
            [this](const std::string& name) { exploration().reveal(name); });
    connect(exportBar_, &ExportBar::copied, this, [this] { tell(tr("The picture is on the clipboard.")); });
    connect(&pinBoard_, &PinBoard::emptied, this, [this] { exploration().layOutAfresh(); });
    connect(tabs_, &QTabBar::currentChanged, this, &PicturePane::switchView);
}

void PicturePane::arrangeHeader()
{
    tabs_->setObjectName("views");
    tabs_->setAccessibleName(tr("View"));
    tabs_->setDrawBase(false);
    tabs_->setExpanding(false);
    tabs_->setUsesScrollButtons(false);
    depth_->setAccessibleName(tr("Depth"));
    depth_->setToolTip(tr("Unfold everything to this depth"));
    depth_->setPrefix(tr("depth "));
    depth_->setRange(1, 9999);
    depth_->setKeyboardTracking(false);
    header().addWidget(tabs_);
    header().addStretch();
    header().addWidget(depth_);
    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(0);
    for (QAction* action : {actions_.zoomOut, actions_.zoomIn, actions_.fit})
        buttons->addWidget(makeToolButton(action));
    header().addLayout(buttons);

    // Return unfolds even if the value is the same. If it is not, the timer makes one layout of the two signals.
    auto* unfolding = new QTimer(this);
    unfolding->setSingleShot(true);
    connect(unfolding, &QTimer::timeout, this, [this] { exploration().unfoldTo(depth_->value()); });
    connect(depth_, &QSpinBox::valueChanged, unfolding, qOverload<>(&QTimer::start));
    connect(depth_->findChild<QLineEdit*>(), &QLineEdit::returnPressed, unfolding, qOverload<>(&QTimer::start));
}

void PicturePane::addView(const QString& name, Exploration& exploration)
{
    auto* added = new Canvas(name);
    canvases_->addWidget(added);
    added->installEventFilter(this);
    linkEditor(views_.emplace_back(View{&exploration, added, new GraphEditor(*added, pinBoard_)}));
    connect(&pinBoard_, &PinBoard::changed, &exploration,
            [this, &exploration] { exploration.setPins(pinBoard_.pins()); });
    exploration.setRoom([this] {
        return figure::Size{static_cast<double>(canvases_->width()), static_cast<double>(canvases_->height())};
    });
    connect(added, &Canvas::toggled, &exploration, &Exploration::toggle);
    connect(added, &Canvas::picked, this, &PicturePane::followPick);
    connect(added, &Canvas::stepped, this, [this](bool forwards) {
        why_.followStep(*canvas().selectedNode(), forwards);
        showOrigin();
    });
    connect(&exploration, &Exploration::changed, this, [this, added, &exploration](bool continues) {
        added->setScene(exploration.scene(), continues);
        if (added == &canvas())
            refresh(continues);
    });
    tabs_->addTab(name);
}

void PicturePane::linkEditor(const View& added)
{
    connect(new Pointing(*added.canvas, *added.editor), &Pointing::menuWanted, this, &PicturePane::openMenu);
    connect(added.editor, &GraphEditor::draftsChanged, added.exploration, &Exploration::setDrafts);
    connect(added.editor, &GraphEditor::changeRequested, this, [this](const model::Change& change) {
        failure_->hide();
        ownEdit_.start(timeToFollowAGesture);
        emit changeRequested(change);
    });
    connect(added.editor, &GraphEditor::asking, this, [this](const QString& subject) {
        question_ = subject;
        if (subject.isEmpty())
            failure_->hide();
        showCaption();
    });
}

void PicturePane::showView(int index)
{
    tabs_->setCurrentIndex(index);
}

int PicturePane::view() const
{
    return tabs_->currentIndex();
}

void PicturePane::offerView(int index, bool offered)
{
    if (offersView(index) == offered)
        return;
    if (index == view())
        showView(0);
    tabs_->setTabVisible(index, offered);
    emit viewChanged();
}

bool PicturePane::offersView(int index) const
{
    return tabs_->isTabVisible(index);
}

void PicturePane::connectActions(const Actions& actions, const QObject& context)
{
    const auto on = [&](QAction* action, auto slot) { connect(action, &QAction::triggered, &context, slot); };
    on(actions.exportPicture, [this] { openExport(); });
    on(actions.copyPicture, [this] { copy(); });
    on(actions.copyTrace, [this] {
        QApplication::clipboard()->setText(QString::fromStdString(figure::spellSteps(canvas().scene()->picture)));
        tell(tr("The steps are on the clipboard."));
    });
    on(actions.findInPicture, [this] { findBar_->open(); });
    on(actions.nextStep, [this] { canvas().step(true); });
    on(actions.previousStep, [this] { canvas().step(false); });
    on(actions.zoomIn, [this] { canvas().zoomBy(zoomStep); });
    on(actions.zoomOut, [this] { canvas().zoomBy(1 / zoomStep); });
    on(actions.fit, [this] { canvas().fit(); });
    on(actions.layOutAfresh, [this] {
        exploration().layOutAfresh();
        if (shown().editor->canMoveNodes() && !pinBoard_.pins().empty())
            tell(tr("Pinned nodes stay. Unpin All, in the picture's menu, frees them."));
    });
    on(actions.present, [this] { present(); });
}

void PicturePane::enableActions(const Actions& actions) const
{
    const bool hasPicture = isVisibleTo(window()) && canvas().scene();
    for (QAction* action : {actions.exportPicture, actions.copyPicture, actions.findInPicture, actions.nextStep,
                            actions.previousStep, actions.zoomIn, actions.zoomOut, actions.fit, actions.present})
        action->setEnabled(hasPicture);
    actions.copyTrace->setEnabled(hasPicture &&
                                  std::ranges::any_of(canvas().scene()->picture.edges, &evidence::Edge::emphasised));
}

void PicturePane::setEditing(const Exploration& view, std::optional<model::Model> model)
{
    std::ranges::find(views_, &view, &View::exploration)
        ->editor->setModel(model ? model::Editable::of(*model) : std::nullopt);
    showCaption();
}

void PicturePane::showRefusal(const QString& message)
{
    shown().editor->takeRefusal();
    showSentence(*failure_, message);
}

void PicturePane::setDimmed(bool dimmed)
{
    dimmed_ = dimmed;
    for (const View& each : views_)
        each.editor->setLocked(dimmed);
    showCaption();
}

void PicturePane::switchView()
{
    canvases_->setCurrentIndex(tabs_->currentIndex());
    setFocusProxy(&canvas());
    for (const View& each : views_)
        each.exploration->setShown(&each == &shown());
    refresh(false);
}

const PicturePane::View& PicturePane::shown() const
{
    return views_.at(tabs_->currentIndex());
}

Canvas& PicturePane::canvas() const
{
    return *shown().canvas;
}

Exploration& PicturePane::exploration() const
{
    return *shown().exploration;
}

void PicturePane::refresh(bool continues)
{
    const SharedScene& scene = canvas().scene();
    const auto canFold = [](const evidence::Node& node) { return node.folding == evidence::Folding::Folded; };
    const bool hasDepth = scene && (!scene->figure.isGraph() || scene->figure.hasRows() || depth_->hasFocus() ||
                                    std::ranges::any_of(scene->picture.nodes, canFold));
    const QSignalBlocker quiet(depth_);
    depth_->setVisible(hasDepth);
    if (hasDepth && !depth_->hasFocus())
        depth_->setValue(static_cast<int>(scene->levels));
    if (question_.isEmpty())
        showSentence(*failure_, scene ? exploration().notice() : QString());
    exportBar_->setScene(scene);
    findBar_->setCanvas(canvas());
    why_.setFilter(QString::fromStdString(exploration().filter()));
    why_.setScene(scene, continues);
    showCaption();
    // Otherwise the user is at work in Why, or in the formula, and should not lose the place.
    if (std::exchange(whyFollowsPick_, false) || !continues || (scene && !scene->revealed.empty())) {
        why_.select(canvas().selectedNode());
        showOrigin();
    }
    emit viewChanged();
}

bool PicturePane::isStale() const
{
    return canvas().scene() && !document_.holds(canvas().scene()->text);
}

void PicturePane::tell(const QString& news)
{
    news_ = news;
    newsEnd_.start(timeToReadNews);
    showCaption();
}

void PicturePane::showCaption()
{
    if (views_.empty())
        return;
    const SharedScene& scene = canvas().scene();
    const model::Editable* editable = shown().editor->model();
    const bool looksStale = isStale() && !ownEdit_.isActive();
    QString caption = scene ? QString::fromStdString(scene->picture.caption) : QString();
    if (!question_.isEmpty())
        caption = tr("%1. Enter confirms, Esc cancels.").arg(question_);
    else if (newsEnd_.isActive())
        caption = news_;
    else if (looksStale)
        caption = tr("Of an older text. %1").arg(caption);
    else if (editable && scene && scene->picture.edges.size() < 3 && scene->picture.marked.empty())
        caption +=
            tr(" Double-click for a %1, drag from a rim for an edge, right-click for more.").arg(editable->noun());
    showSentence(*caption_, caption);
    const bool invites = editable && exploration().notice().isEmpty() && exploration().scene();
    canvas().setNotice(invites ? tr("Double-click, or press N, to add a %1.").arg(editable->noun())
                               : exploration().notice());
    canvas().setDimmed(looksStale || (dimmed_ && !ownEdit_.isActive()));
    why_.setStale(isStale());
}

void PicturePane::followPick()
{
    const evidence::Node* node = canvas().selectedNode();
    why_.select(node);
    showOrigin();
    const Scene& scene = *canvas().scene();
    const bool explainsNodes = scene.figure.isGraph() || !scene.picture.marked.empty();
    if (explainsNodes && !canvas().selectedEdge() && (!node || node->mark != evidence::Mark::Gap)) {
        exploration().select(node ? node->key : none<evidence::NodeKey>);
        whyFollowsPick_ = true;
    }
}

void PicturePane::showOrigin()
{
    evidence::Origin origin;
    if (const evidence::Edge* edge = canvas().selectedEdge(); edge && !isStale())
        origin = edge->origin;
    else if (const evidence::Node* node = canvas().selectedNode(); node && !isStale())
        origin = node->origin;
    if (presenter_)
        presenter_->setSentence(canvas().selectedNode() ? why_.currentSentence() : caption_->text());
    emit originChanged(origin);
}

void PicturePane::highlightOrigin(std::uint32_t position)
{
    if (findBar_->isHidden())
        canvas().highlight(canvas().scene() && !isStale() ? comingFrom(*canvas().scene(), position) : Highlights());
}

void PicturePane::openMenu(QPoint point, bool atPointer)
{
    auto* menu = new QMenu(&canvas());
    menu->setAccessibleName(tr("Picture menu"));
    menu->setAttribute(Qt::WA_DeleteOnClose);
    fillPictureMenu(*menu, canvas(), *shown().editor,
                    atPointer ? std::optional(canvas().viewport().toScene(point)) : std::nullopt);
    menu->addActions(
        {actions_.fit, actions_.layOutAfresh, actions_.copyPicture, actions_.copyTrace, actions_.exportPicture});
    menu->popup(canvas().mapToGlobal(point));
}

void PicturePane::present()
{
    if (presenter_) {
        presenter_->close();
        return;
    }
    presenter_ =
        new Presenter(this, {actions_.present, actions_.nextStep, actions_.previousStep, actions_.zoomIn,
                             actions_.zoomOut, actions_.fit, actions_.layOutAfresh, actions_.undo, actions_.redo});
    connect(presenter_, &Presenter::ended, this, [this] {
        stage_->addWidget(canvases_, 0, 0);
        preview_->raise();
        std::exchange(presenter_, nullptr)->deleteLater();
        activateWindow();
        canvas().setFocus();
        canvas().chooseZoom(std::nullopt);
    });
    presenter_->present(*canvases_);
    canvas().setFocus();
    canvas().chooseZoom(std::nullopt);
    showOrigin();
}

void PicturePane::copy()
{
    copyPicture(canvas().scene()->drawing, figure::Palette::Light, 2);
    tell(tr("The picture is on the clipboard."));
}

void PicturePane::openExport()
{
    const QString beside = document_.path().isEmpty() ? QDir::currentPath() : QFileInfo(document_.path()).path();
    const QDir folder = QFileInfo(beside).isWritable() ? beside : QDir::homePath();
    const QString view = tabs_->tabText(tabs_->currentIndex()).toLower().replace(' ', '-');
    exportBar_->open(folder.filePath(QFileInfo(document_.name()).completeBaseName() + '-' + view));
}

/// On the picture, the standard keys for finding and copying are about the picture.
bool PicturePane::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress)
        return false;
    const auto* key = static_cast<QKeyEvent*>(event);
    const bool finds = key->matches(QKeySequence::Find) && !presenter_;
    if (watched != QApplication::focusWidget() || !canvas().scene() || (!finds && !key->matches(QKeySequence::Copy)))
        return false;
    event->accept();
    if (event->type() == QEvent::KeyPress)
        (finds ? actions_.findInPicture : actions_.copyPicture)->trigger();
    return true;
}

} // namespace espalier::ui
