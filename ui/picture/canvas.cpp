#include "ui/picture/canvas.h"

#include "figure/placing.h"
#include "ui/picture/overview.h"
#include "ui/picture/painting.h"
#include "ui/widgets/parts.h"

#include <QApplication>
#include <QKeyEvent>
#include <QPainter>
#include <QToolTip>

namespace espalier::ui {

using evidence::Folding;
using figure::Colour;
using Framing = Viewport::Framing;

Canvas::Canvas(const QString& name) : overview_(new Overview(this))
{
    setObjectName(name + " picture");
    setAccessibleName(tr("%1 picture").arg(name));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(160, 90);
    followTheme(*this, [this] { frame(); });
    setSelection(std::nullopt);
    connect(overview_, &Overview::centred, this, [this](figure::Point point) {
        viewport_.panBy(QRectF(rect()).center() - viewport_.toWidget(point));
        viewMoved();
    });
}

void Canvas::setScene(const SharedScene& scene, bool continues)
{
    if (scene == scene_)
        return;
    const QRectF held = selected_ ? boxOnScreen(*selected_) : QRectF();
    const SharedScene earlier = std::exchange(scene_, scene && !scene->picture.nodes.empty() ? scene : nullptr);
    highlights_ = {};
    carrySelectionOver(earlier, continues);
    if (!scene_)
        return viewMoved();

    if (scene_->staysInPlace) {
        const bool fits = QRectF(rect()).contains(viewport_.toWidget(scene_->drawing.frame));
        if (!continues && (!fits || !viewport_.isReadable()))
            frame();
    } else if (continues && !held.isNull() && selected_) {
        viewport_.panBy(held.center() - boxOnScreen(*selected_).center());
    } else {
        viewport_.setFraming(Framing::Readable);
        frame();
    }
    if (continues && earlier && selected_)
        showWhatUnfolded(*earlier);
    for (const std::string& name : {scene_->revealed, awaited_}) {
        if (const auto node = name.empty() ? std::nullopt : scene_->find(name)) {
            select(scene_->picture.nodes[*node].key);
            awaited_.clear();
        }
    }
    viewMoved();
}

void Canvas::carrySelectionOver(const SharedScene& earlier, bool continues)
{
    if (!scene_)
        return setSelection(std::nullopt);
    if (earlier && continues && hasSameGeometry(scene_->figure, earlier->figure)) {
        step_ =
            step_ && *step_ < scene_->steps.size() && scene_->steps[*step_].node == selected_ ? step_ : std::nullopt;
        return;
    }
    if (earlier && continues)
        return setSelection(selected_ ? scene_->find(earlier->picture.nodes[*selected_].key) : std::nullopt);
    if (earlier && scene_->staysInPlace && selected_ && hasFocus())
        return setSelection(scene_->find(earlier->figure.nodes[*selected_].name));
    // A focus that is just the root is not selected, or each redraw while typing would scroll the text to its rule.
    const std::optional<std::uint32_t> focus = scene_->find(scene_->picture.focus);
    setSelection(focus == 0U && scene_->picture.nodes[0].mark != evidence::Mark::Fault ? std::nullopt : focus);
}

/// Pans to the selected node's new successors, as far as that keeps the node itself in view.
void Canvas::showWhatUnfolded(const Scene& earlier)
{
    figure::Box added;
    for (const evidence::Edge& edge : scene_->picture.edges)
        if (edge.from == selected_ && !earlier.find(scene_->picture.nodes[edge.to].key))
            added.include(scene_->layout.nodes[edge.to].box());
    if (added.empty())
        return;
    viewport_.bringIntoView(added, size());
    viewport_.bringIntoView(scene_->layout.nodes[*selected_].box(), size());
}

void Canvas::setNotice(const QString& notice)
{
    notice_ = notice;
    update();
}

void Canvas::setDimmed(bool dimmed)
{
    if (std::exchange(dimmed_, dimmed) != dimmed)
        update();
}

const evidence::Node* Canvas::selectedNode() const
{
    return selected_ ? &scene_->picture.nodes[*selected_] : nullptr;
}

const evidence::Edge* Canvas::selectedEdge() const
{
    return selectedEdge_ ? &scene_->picture.edges[*selectedEdge_] : nullptr;
}

void Canvas::setSelection(std::optional<std::uint32_t> node, std::optional<std::uint32_t> edge)
{
    selected_ = node;
    selectedEdge_ = edge;
    step_.reset();
    const QString keys = tr("Arrow keys walk the picture, and Space folds or unfolds. The Why pane has it in words.");
    setAccessibleDescription(node ? QString::fromStdString(selectedNode()->label + ". " + selectedNode()->description)
                                  : keys);
    update();
}

void Canvas::select(evidence::NodeKey key)
{
    setSelection(scene_ ? scene_->find(key) : std::nullopt);
    if (selected_)
        viewport_.bringIntoView(scene_->layout.nodes[*selected_].box(), size());
    viewMoved();
}

void Canvas::pick(std::optional<std::uint32_t> node)
{
    select(node ? scene_->picture.nodes[*node].key : none<evidence::NodeKey>);
    emit picked();
}

void Canvas::pickEdge(std::uint32_t edge)
{
    setSelection(std::nullopt, edge);
    const figure::Route& route = scene_->layout.edges[edge];
    viewport_.bringIntoView(figure::Box::around(route.label.value_or(route.tip), {2, 2}), size());
    viewMoved();
    emit picked();
}

/// A click unfolds but never folds, so that a path can be inspected without losing it.
void Canvas::click(QPointF point)
{
    const auto node = nodeAt(point, 6);
    if (const auto edge = node ? std::nullopt : edgeAt(point))
        return pickEdge(*edge);
    if (node || selected_ || selectedEdge_)
        pick(node);
    lastClickUnfolded_ = node && selectedNode()->folding == Folding::Folded;
    if (lastClickUnfolded_)
        emit toggled(selectedNode()->key);
}

void Canvas::step(bool forwards)
{
    if (!scene_)
        return;
    const std::vector<figure::Step>& steps = scene_->steps;
    const std::size_t here = step_.value_or(
        std::ranges::find_if(steps, [&](figure::Step each) { return each.node == selected_; }) - steps.begin());
    std::size_t next = forwards ? here + 1 : here - 1;
    // A picture opens at the end of its counterexample, and from there the next step is the first.
    if (forwards && !step_ && next >= steps.size())
        next = 0;
    if (next >= steps.size())
        return;
    select(scene_->picture.nodes[steps[next].node].key);
    step_ = next;
    if (scene_->figure.isGraph() && steps[next].edge != none<std::uint32_t>)
        selectedEdge_ = steps[next].edge;
    emit stepped(forwards);
}

void Canvas::highlight(Highlights highlights)
{
    if (highlights_ != highlights)
        update();
    highlights_ = std::move(highlights);
}

void Canvas::walk(QPoint heading, Qt::KeyboardModifiers modifiers)
{
    if (modifiers & Qt::ShiftModifier) {
        viewport_.panBy(heading * -60);
        viewMoved();
    } else if (const auto next = selected_ ? neighbour(*scene_, *selected_, heading) : 0) {
        pick(next);
    }
}

void Canvas::fit()
{
    viewport_.setFraming(Framing::Whole);
    viewport_.chooseZoom(std::nullopt);
    frame();
}

void Canvas::chooseZoom(std::optional<double> zoom)
{
    viewport_.setFraming(Framing::Readable);
    viewport_.chooseZoom(zoom);
    frame();
}

void Canvas::frame()
{
    if (!scene_)
        return viewMoved();
    const figure::Point focus = scene_->layout.nodes[selected_.value_or(0)].centre;
    viewport_.frame(scene_->drawing.frame, focus, size());
    // One node among long edges tells less than the whole graph does, however small.
    const auto isInView = [this](const figure::Place& place) {
        return QRectF(rect()).contains(viewport_.toWidget(place.centre));
    };
    if (viewport_.framing() == Framing::Readable && std::ranges::count_if(scene_->layout.nodes, isInView) < 2) {
        viewport_.setFraming(Framing::Whole);
        viewport_.frame(scene_->drawing.frame, focus, size());
        viewport_.setFraming(Framing::Readable);
    }
    viewMoved();
}

void Canvas::viewMoved()
{
    overview_->follow(scene_, rectOf({viewport_.toScene({0, 0}), viewport_.toScene(QRectF(rect()).bottomRight())}));
    update();
}

void Canvas::zoomBy(double factor)
{
    viewport_.zoomAt(selected_ ? boxOnScreen(*selected_).center() : QRectF(rect()).center(), factor);
    viewMoved();
}

QRectF Canvas::boxOnScreen(std::uint32_t node) const
{
    return viewport_.toWidget(scene_->layout.nodes[node].box());
}

std::optional<std::uint32_t> Canvas::nodeAt(QPointF point, double reach) const
{
    return scene_ ? ui::nodeAt(*scene_, viewport_.toScene(point), reach / zoom()) : std::nullopt;
}

std::optional<std::uint32_t> Canvas::edgeAt(QPointF point) const
{
    return scene_ ? ui::edgeAt(*scene_, viewport_.toScene(point), 4 + 4 / zoom()) : std::nullopt;
}

bool Canvas::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    std::string text;
    if (const auto node = nodeAt(help->pos()))
        text = scene_->picture.nodes[*node].description;
    else if (const auto edge = edgeAt(help->pos()))
        text = scene_->picture.edges[*edge].label;
    QToolTip::showText(help->globalPos(), asTooltip(QString::fromStdString(text).replace('\n', "; ")), this);
    return true;
}

void Canvas::paintHalos(QPainter& painter, const Inks& inks) const
{
    const double gap = 3 + 2 / zoom();
    const auto aroundNode = [&](std::uint32_t node, const QPen& pen, const QColor& fill) {
        const figure::Place& place = scene_->layout.nodes[node];
        const double corner = scene_->figure.isGraph() ? cornerOf(place.size) + gap : 8;
        painter.setPen(pen);
        painter.setBrush(fill);
        painter.drawRoundedRect(rectOf(place.box().grown(gap)), corner, corner);
    };
    const auto alongEdge = [&](std::uint32_t edge, const QColor& colour) {
        QPainterPath path = pathOf(scene_->layout.edges[edge].curve);
        path.lineTo(pointOf(scene_->layout.edges[edge].tip));
        painter.strokePath(path, QPen(colour, 2 * gap));
    };
    for (const std::uint32_t node : highlights_.nodes)
        aroundNode(node, Qt::NoPen, inks[Colour::Glow]);
    for (const std::uint32_t edge : highlights_.edges)
        alongEdge(edge, inks[Colour::Glow]);
    QColor tint = inks[Colour::Blue];
    tint.setAlpha(64);
    if (selectedEdge_)
        alongEdge(*selectedEdge_, tint);
    if (selected_)
        aroundNode(*selected_, QPen(inks[Colour::Blue], (hasFocus() ? 1.6 : 0.8) / zoom()), tint);
}

void Canvas::paintEvent(QPaintEvent* /*event*/)
{
    const Inks inks(palette());
    QPainter painter(this);
    painter.fillRect(rect(), inks[Colour::Paper]);
    if (!scene_) {
        painter.setPen(inks[Colour::Line]);
        painter.drawText(rect().adjusted(40, 0, -40, 0), Qt::AlignCenter | Qt::TextWordWrap, notice_);
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(viewport_.offset());
    painter.scale(zoom(), zoom());
    const QRectF visible = painter.transform().inverted().mapRect(QRectF(rect()));
    if (scene_) {
        paintHalos(painter, inks);
        paintDrawing(painter, scene_->drawing, inks, visible, zoom());
    }
    if (overlay_)
        overlay_(painter, inks);
    if (QColor veil = inks[Colour::Paper]; dimmed_ && scene_) {
        veil.setAlpha(120);
        painter.fillRect(visible, veil);
    }
}

void Canvas::resizeEvent(QResizeEvent* /*event*/)
{
    frame();
}

void Canvas::wheelEvent(QWheelEvent* event)
{
    viewport_.zoomAt(event->position(), std::pow(1.2, event->angleDelta().y() / 120.0));
    viewMoved();
}

void Canvas::mousePressEvent(QMouseEvent* event)
{
    if (event->button() != Qt::RightButton)
        grip_ = event->position();
    dragging_ = false;
}

void Canvas::mouseMoveEvent(QMouseEvent* event)
{
    if (grip_ && (dragging_ || (event->position() - *grip_).manhattanLength() >= QApplication::startDragDistance())) {
        dragging_ = true;
        setCursor(Qt::ClosedHandCursor);
        viewport_.panBy(event->position() - *std::exchange(grip_, event->position()));
        viewMoved();
    } else {
        setCursor(nodeAt(event->position()) ? Qt::PointingHandCursor : Qt::ArrowCursor);
    }
}

void Canvas::mouseReleaseEvent(QMouseEvent* event)
{
    unsetCursor();
    if (std::exchange(grip_, std::nullopt) && !dragging_ && event->button() == Qt::LeftButton)
        click(event->position());
}

void Canvas::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (!nodeAt(event->position()))
        fit();
    else if (selected_ && !lastClickUnfolded_ && selectedNode()->folding == Folding::Open)
        emit toggled(selectedNode()->key);
}

void Canvas::keyPressEvent(QKeyEvent* event)
{
    if (!scene_)
        return QWidget::keyPressEvent(event);
    if (const QPoint heading = headingOf(event->key()); !heading.isNull())
        return walk(heading, event->modifiers());
    switch (event->key()) {
    case Qt::Key_Home:
        return pick(0);
    case Qt::Key_End:
        return pick(scene_->steps.back().node);
    case Qt::Key_PageDown:
    case Qt::Key_PageUp:
        return step(event->key() == Qt::Key_PageDown);
    case Qt::Key_Space:
    case Qt::Key_Return:
    case Qt::Key_Enter:
        if (selected_ && selectedNode()->folding != Folding::Leaf)
            emit toggled(selectedNode()->key);
        return;
    case Qt::Key_Escape:
        if (selected_ || selectedEdge_)
            pick(std::nullopt);
        [[fallthrough]];
    default:
        QWidget::keyPressEvent(event);
    }
}

} // namespace espalier::ui
