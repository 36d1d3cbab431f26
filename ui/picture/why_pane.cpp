#include "ui/picture/why_pane.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <QTreeView>

namespace espalier::ui {
namespace {

using evidence::Reason;
using Line = OutlineModel::Line;

constexpr auto noReason = none<evidence::ReasonKey>;
constexpr std::size_t mostButtons = 300; ///< Beyond them, Enter still presses a line's button.

/// Wraps sentences, since a tree view's own word wrap does not make rows taller, and puts a line's button before it.
class LineDelegate : public QStyledItemDelegate {
public:
    explicit LineDelegate(QTreeView* view) : QStyledItemDelegate(view), view_(view)
    {
        view->viewport()->installEventFilter(this);
    }

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        int width = view_->viewport()->width() - 12 - roomForButton(index);
        for (QModelIndex level = index; level.isValid(); level = level.parent())
            width -= view_->indentation();
        const QRect text =
            option.fontMetrics.boundingRect({0, 0, std::max(width, 80), 0}, Qt::TextWordWrap, index.data().toString());
        return {0, text.height() + (view_->indexWidget(index) ? 10 : 6)};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        QStyleOptionViewItem shifted = option;
        shifted.rect.setLeft(option.rect.left() + roomForButton(index));
        QStyledItemDelegate::paint(painter, shifted, index);
    }

    void updateEditorGeometry(QWidget* button, const QStyleOptionViewItem& option,
                              const QModelIndex& index) const override
    {
        const int height = option.fontMetrics.height() + 6;
        button->setGeometry(option.rect.left() + 2, option.rect.center().y() - height / 2 + 1, roomForButton(index) - 6,
                            height);
    }

private:
    int roomForButton(const QModelIndex& index) const
    {
        const auto* button = qobject_cast<QPushButton*>(view_->indexWidget(index));
        return button ? button->fontMetrics().horizontalAdvance(button->text()) + 28 : 0;
    }

    bool eventFilter(QObject* watched, QEvent* event) override
    {
        if (watched == view_->viewport() && event->type() == QEvent::Resize)
            emit sizeHintChanged({});
        return false;
    }

    QTreeView* view_;
};

} // namespace

WhyPane::WhyPane()
    : Pane(tr("Why")), outline_(new OutlineModel(this)), view_(new QTreeView), filter_(new QLineEdit),
      description_(makeSentence("description"))
{
    filter_->setAccessibleName(tr("Filter the steps"));
    filter_->setPlaceholderText(tr("Filter the steps by label"));
    filter_->setMaximumWidth(220);
    header().addStretch();
    header().addWidget(filter_, 1);
    filter_->hide();
    view_->setObjectName("why");
    view_->setAccessibleName(tr("Why"));
    view_->setModel(outline_);
    view_->setItemDelegate(new LineDelegate(view_));
    view_->setHeaderHidden(true);
    view_->setWordWrap(true);
    view_->setFrameShape(QFrame::NoFrame);
    view_->setIndentation(16);
    view_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    view_->setVerticalScrollMode(QAbstractItemView::ScrollPerItem); // measures only the rows on show
    view_->installEventFilter(this);
    body().addWidget(view_, 1);
    body().addWidget(description_);
    description_->hide();
    setFocusProxy(view_);

    connect(view_->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this](const QItemSelection& now) {
        if (now.isEmpty())
            return;
        description_->hide();
        emit picked(*outline_->lineAt(now.front().topLeft()).reason);
    });
    connect(view_, &QTreeView::expanded, this, [this](const QModelIndex& index) {
        isOpen_[outline_->identityOf(OutlineModel::positionOf(index))] = true;
        if (const evidence::ReasonKey key = outline_->lineAt(index).reason->unopened; key != noReason)
            emit opened(key);
    });
    connect(view_, &QTreeView::collapsed, this, [this](const QModelIndex& index) {
        isOpen_[outline_->identityOf(OutlineModel::positionOf(index))] = false;
    });
    connect(filter_, &QLineEdit::textEdited, this, &WhyPane::filterChanged);
}

void WhyPane::setScene(const SharedScene& scene, bool continues)
{
    if (!continues)
        isOpen_.clear();
    const SharedScene earlier = std::exchange(scene_, scene); // the old lines point into it
    filter_->setVisible(scene && (!scene->picture.trace.empty() || !filter_->text().isEmpty()));
    relist(continues);
}

void WhyPane::setFilter(const QString& text)
{
    if (filter_->text() != text)
        filter_->setText(text);
}

void WhyPane::setStale(bool stale)
{
    const auto hasFix = [](const Line& line) { return line.reason->fix.has_value(); };
    if (std::exchange(isStale_, stale) != stale && std::ranges::any_of(outline_->lines(), hasFix))
        relist(true);
}

void WhyPane::setOffers(const QString& heading, std::vector<Offer> offers)
{
    const auto earlier = offers_.extract(heading); // the old lines point into it
    if (offers.empty() && !earlier)
        return;
    if (!offers.empty()) {
        Offers& added = offers_[heading];
        added.reasons.push_back({0, heading.toStdString()});
        for (const Offer& offer : offers)
            added.reasons.push_back({.depth = 1, .text = offer.text.toStdString(), .origin = offer.origin});
        added.offers = std::move(offers);
    }
    relist(true);
}

std::vector<Line> WhyPane::lines()
{
    std::vector<Line> all;
    for (const Reason& reason : scene_ ? std::span(scene_->picture.reasons) : std::span<const Reason>()) {
        if (reason.fix && !isStale_)
            all.push_back({&reason, QString::fromStdString(reason.fix->title),
                           [this, fix = *reason.fix] { emit fixPicked(fix); }});
        else if (reason.isChoice && reason.unopened != noReason)
            all.push_back({&reason, tr("Play"), [this, line = all.size()] {
                               view_->setCurrentIndex(outline_->indexFor(line));
                               view_->expand(outline_->indexFor(line));
                           }});
        else
            all.push_back({&reason});
    }
    for (const auto& [heading, group] : offers_) {
        all.push_back({&group.reasons.front()});
        for (std::size_t i = 0; i < group.offers.size(); ++i)
            all.push_back({&group.reasons[i + 1], group.offers[i].button, group.offers[i].chosen});
    }
    return all;
}

void WhyPane::relist(bool keepsPlace)
{
    const QSignalBlocker quiet(this);
    const std::optional<std::size_t> current = currentLine();
    const std::size_t identity = keepsPlace && current ? outline_->identityOf(*current) : 0;
    const int scrolled = view_->verticalScrollBar()->value();
    outline_->setLines(lines());

    // A graph's explorer lists the main line of its argument and no more, so all of that is worth showing.
    const bool opensDeep = scene_ && scene_->figure.isGraph();
    constexpr int mostOpenedAtFirst = 60;
    int opened = 0;
    std::size_t buttons = 0;
    for (std::size_t i = 0; i < outline_->lines().size(); ++i) {
        const Line& line = outline_->lines()[i];
        const QModelIndex index = outline_->indexFor(i);
        const int children = outline_->rowCount(index);
        const bool isOffer = !scene_ || i >= scene_->picture.reasons.size();
        const bool hasRoom = opened == 0 || opened + children <= mostOpenedAtFirst;
        const bool opensAtFirst = isOffer || (line.reason->depth == 0 ? opensDeep || hasRoom : opensDeep && hasRoom);
        if (children > 0 && isOpen_.value(outline_->identityOf(i), opensAtFirst)) {
            view_->expand(index);
            opened += children;
        }
        if (!line.button.isEmpty() && ++buttons <= mostButtons)
            addButton(index);
    }
    for (std::size_t i = 0; identity != 0 && i < outline_->lines().size(); ++i)
        if (outline_->identityOf(i) == identity)
            view_->setCurrentIndex(outline_->indexFor(i));
    view_->doItemsLayout();
    if (keepsPlace)
        view_->verticalScrollBar()->setValue(scrolled);
}

void WhyPane::addButton(const QModelIndex& index)
{
    const Line& line = outline_->lineAt(index);
    auto* button = new QPushButton(withoutMnemonics(line.button));
    button->setAccessibleName(line.button + ": " + index.data().toString());
    button->setFocusPolicy(Qt::NoFocus); // Enter on its line presses it
    connect(button, &QPushButton::clicked, this,
            [this, position = OutlineModel::positionOf(index)] { press(position); });
    view_->setIndexWidget(index, button);
}

bool WhyPane::press(std::size_t line)
{
    // A copy, since it may replace the lines.
    const std::function<void()> pressed = outline_->lines()[line].pressed;
    if (pressed)
        pressed();
    return pressed != nullptr;
}

std::optional<std::size_t> WhyPane::currentLine() const
{
    const QModelIndexList selected = view_->selectionModel()->selectedIndexes();
    return selected.isEmpty() ? std::nullopt : std::optional(OutlineModel::positionOf(selected.front()));
}

QString WhyPane::currentSentence() const
{
    const std::optional<std::size_t> line = currentLine();
    return line ? outline_->indexFor(*line).data().toString() : description_->text();
}

bool WhyPane::takeOffer()
{
    if (const std::optional<std::size_t> line = currentLine(); line && press(*line))
        return true;
    for (std::size_t line = 0; line < outline_->lines().size(); ++line)
        if (!outline_->lines()[line].reason->isChoice && press(line))
            return true;
    return false;
}

void WhyPane::select(const evidence::Node* node)
{
    const std::vector<Line>& all = outline_->lines();
    const auto line =
        std::ranges::find_if(all, [&](const Line& each) { return node && each.reason->node == node->key; });
    if (line != all.end())
        return goTo(line - all.begin());
    view_->clearSelection();
    showSentence(*description_, node ? QString::fromStdString(node->description) : QString());
}

void WhyPane::followStep(const evidence::Node& node, bool forwards)
{
    // The steps of a trace are the last lines of the evidence, under a heading of their own.
    const std::span<const Reason> reasons = scene_->picture.reasons;
    if (scene_->picture.trace.empty() || reasons.empty())
        return select(&node);
    std::size_t heading = reasons.size() - 1;
    while (heading > 0 && reasons[heading].depth > 0)
        --heading;
    const std::size_t count = reasons.size() - heading;
    const std::size_t current = currentLine().value_or(reasons.size());
    const std::size_t outside = forwards ? count - 1 : 0;
    std::size_t offset = current >= heading && current < reasons.size() ? current - heading : outside;
    for (std::size_t tried = 0; tried < count; ++tried) {
        offset = (offset + (forwards ? 1 : count - 1)) % count;
        if (reasons[heading + offset].node == node.key)
            return goTo(heading + offset);
    }
    select(&node);
}

void WhyPane::goTo(std::size_t line)
{
    const QSignalBlocker quiet(this);
    const QModelIndex index = outline_->indexFor(line);
    description_->hide();
    view_->setCurrentIndex(index);
    if (outline_->rowCount(index) > 0)
        view_->expand(index);
    view_->scrollTo(index);
}

bool WhyPane::eventFilter(QObject* /*view*/, QEvent* event)
{
    if (event->type() != QEvent::KeyPress)
        return false;
    const auto* key = static_cast<QKeyEvent*>(event);
    if (key->matches(QKeySequence::Copy)) {
        QApplication::clipboard()->setText(outline_->asText());
        return true;
    }
    const std::optional<std::size_t> line = currentLine();
    if (!line || !isReturn(*key))
        return false;
    if (const QModelIndex index = outline_->indexFor(*line); !press(*line))
        view_->setExpanded(index, !view_->isExpanded(index));
    return true;
}

} // namespace espalier::ui
