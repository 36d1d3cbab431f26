#include "ui/picture/pointing.h"

#include "figure/routing.h"
#include "ui/picture/painting.h"

#include <QApplication>
#include <QKeyEvent>
#include <QPainter>

namespace espalier::ui {
namespace {

using Kind = model::Change::Kind;

constexpr double rimOutside = 7; ///< In pixels.
constexpr double rimInside = 5;
constexpr double nudge = 20; ///< How far a key moves a node, in points.

} // namespace

QPointF labelOnScreen(const Canvas& canvas, const evidence::Edge& edge)
{
    const figure::Route& route = canvas.scene()->layout.edges[&edge - canvas.scene()->picture.edges.data()];
    return canvas.viewport().toWidget(route.label.value_or(boundsOf(route).centre()));
}

Pointing::Pointing(Canvas& canvas, GraphEditor& editor) : QObject(&canvas), canvas_(canvas), editor_(editor)
{
    canvas.installEventFilter(this);
    canvas.setOverlay([this](QPainter& painter, const Inks& inks) { paint(painter, inks); });
}

bool Pointing::eventFilter(QObject* /*watched*/, QEvent* event)
{
    switch (event->type()) {
    case QEvent::MouseButtonPress:
        return press(*static_cast<QMouseEvent*>(event));
    case QEvent::MouseMove:
        return move(*static_cast<QMouseEvent*>(event));
    case QEvent::MouseButtonRelease:
        return release(*static_cast<QMouseEvent*>(event));
    case QEvent::MouseButtonDblClick:
        return doubleClick(*static_cast<QMouseEvent*>(event));
    case QEvent::ContextMenu:
        openMenu(*static_cast<QContextMenuEvent*>(event));
        return true;
    case QEvent::ShortcutOverride: // F2 is an action of the window too
    case QEvent::KeyPress:
        if (const auto command = canvas_.hasFocus() ? commandFor(*static_cast<QKeyEvent*>(event)) : nullptr) {
            event->accept();
            if (event->type() == QEvent::KeyPress)
                command();
            return true;
        }
        return false;
    default:
        return false;
    }
}

std::optional<std::uint32_t> Pointing::rimAt(QPointF point) const
{
    const auto node = canvas_.nodeAt(point, rimOutside);
    if (!node || !editor_.canEdit(*node))
        return std::nullopt;
    // A small node keeps most of itself for moving.
    return canvas_.nodeAt(point, -rimInside * std::min(canvas_.zoom(), 1.0)) ? std::nullopt : node;
}

std::optional<std::uint32_t> Pointing::targetAt(QPointF point) const
{
    const auto node = canvas_.nodeAt(point, 2 * rimOutside);
    return node && editor_.canEdit(*node) ? node : std::nullopt;
}

figure::Point Pointing::destinationOf(const Drag& drag, QPointF point) const
{
    const Viewport& viewport = canvas_.viewport();
    figure::Point centre =
        drag.scene->layout.nodes[drag.node].centre + viewport.toScene(point) - viewport.toScene(drag.start);
    // Falling in line with another node makes a tidy figure easy.
    const double snap = 5 / canvas_.zoom();
    const figure::Point loose = centre;
    for (const figure::Place& other : drag.scene->layout.nodes) {
        if (std::abs(other.centre.x - loose.x) < snap)
            centre.x = other.centre.x;
        if (std::abs(other.centre.y - loose.y) < snap)
            centre.y = other.centre.y;
    }
    return centre;
}

bool Pointing::press(const QMouseEvent& event)
{
    if (event.button() != Qt::LeftButton)
        return drag_.has_value();
    const auto rim = rimAt(event.position());
    const auto node = rim || !editor_.canMoveNodes() ? rim : canvas_.nodeAt(event.position());
    drag_ = node ? std::optional(Drag{canvas_.scene(), *node, event.position(), rim.has_value()}) : std::nullopt;
    return drag_.has_value();
}

bool Pointing::move(const QMouseEvent& event)
{
    const QPointF point = event.position();
    const auto rim = drag_ || event.buttons() ? std::nullopt : rimAt(point);
    const auto place = rim ? std::optional(canvas_.scene()->layout.nodes[*rim]) : std::nullopt;
    if (std::exchange(rim_, place) != place)
        canvas_.update();
    if (rim)
        canvas_.setCursor(Qt::CrossCursor);
    if (!drag_)
        return rim.has_value();

    drag_->hasMoved |= (point - drag_->start).manhattanLength() >= QApplication::startDragDistance();
    // Another text may have come in the meantime.
    if (!drag_->hasMoved || !canvas_.scene() || canvas_.scene()->text != drag_->scene->text)
        return true;
    if (drag_->drawsEdge) {
        const auto target = targetAt(point);
        const figure::Place end{canvas_.viewport().toScene(point), GraphEditor::newNodeSize};
        editor_.setSketch(
            {drag_->scene->layout.nodes[drag_->node], target ? canvas_.scene()->layout.nodes[*target] : end, !target});
    } else {
        figure::Pins pins = editor_.pins();
        pins[drag_->scene->figure.nodes[drag_->node].name] = destinationOf(*drag_, point);
        canvas_.setCursor(Qt::ClosedHandCursor);
        canvas_.setScene(withPins(*drag_->scene, pins), true);
    }
    return true;
}

bool Pointing::release(const QMouseEvent& event)
{
    if (!drag_ || event.button() != Qt::LeftButton)
        return drag_.has_value();
    const Drag drag = *std::exchange(drag_, std::nullopt);
    const std::string& name = drag.scene->figure.nodes[drag.node].name;
    const QPointF point = event.position();
    canvas_.unsetCursor();
    editor_.setSketch({});
    if (!drag.hasMoved)
        canvas_.click(point);
    else if (!drag.drawsEdge)
        editor_.move(name, drag.scene->layout.nodes[drag.node].centre, destinationOf(drag, point));
    else if (canvas_.scene() && canvas_.rect().contains(point.toPoint()))
        if (const auto node = canvas_.scene()->find(name); node && editor_.canEdit(*node))
            editor_.addEdge(*node, targetAt(point), canvas_.viewport().toScene(point));
    return true;
}

bool Pointing::doubleClick(const QMouseEvent& event)
{
    if (event.button() != Qt::LeftButton || !editor_.model())
        return false;
    if (const auto node = canvas_.nodeAt(event.position(), rimOutside)) {
        // Where the first click has unfolded it, the second is not a wish to rename.
        if (!editor_.canEdit(*node) || !editor_.model()->hasNames() ||
            canvas_.scene()->picture.nodes[*node].folding == evidence::Folding::Folded)
            return false;
        editor_.rename(*node);
    } else if (const auto edge = canvas_.edgeAt(event.position())) {
        if (const auto command = commandOnEdge(canvas_.scene()->picture.edges[*edge], Qt::Key_F2))
            command();
    } else {
        editor_.addNode(canvas_.viewport().toScene(event.position()));
    }
    return true;
}

void Pointing::openMenu(const QContextMenuEvent& event)
{
    if (event.reason() != QContextMenuEvent::Mouse) {
        const auto node = canvas_.selectedPosition();
        emit menuWanted(node ? canvas_.boxOnScreen(*node).center().toPoint() : canvas_.rect().center(), false);
        return;
    }
    const auto node = canvas_.nodeAt(event.pos(), rimOutside);
    if (const auto edge = node ? std::nullopt : canvas_.edgeAt(event.pos()))
        canvas_.pickEdge(*edge);
    else if (node != canvas_.selectedPosition() || canvas_.selectedEdge())
        canvas_.pick(node);
    emit menuWanted(event.pos(), true);
}

std::function<void()> Pointing::commandOnEdge(const evidence::Edge& edge, int key)
{
    if (!editor_.canEdit(edge) || (key != Qt::Key_F2 && key != Qt::Key_Delete))
        return {};
    const QPointF at = labelOnScreen(canvas_, edge);
    if (editor_.model()->labelsIn(edge.label).size() > 1)
        return [this, at] { emit menuWanted(at.toPoint(), false); };
    const model::Change change{Kind::RemoveEdge, editor_.nameOf(edge.from), edge.label, editor_.nameOf(edge.to)};
    if (key == Qt::Key_F2)
        return [this, change, at] { editor_.relabel(change, at); };
    return [this, change] { editor_.request(change); };
}

std::function<void()> Pointing::commandFor(const QKeyEvent& event)
{
    const Qt::KeyboardModifiers modifiers = event.modifiers() & ~Qt::KeypadModifier;
    const int key = event.key() == Qt::Key_Backspace ? Qt::Key_Delete : event.key();
    const std::optional<std::uint32_t> selected = canvas_.selectedPosition();
    if (key == Qt::Key_F10 && modifiers == Qt::ShiftModifier)
        return [this] { openMenu(QContextMenuEvent(QContextMenuEvent::Keyboard, {}, {})); };
    if (const QPoint heading = headingOf(key);
        !heading.isNull() && modifiers == Qt::ControlModifier && selected && editor_.canMoveNodes()) {
        const std::string& name = canvas_.scene()->figure.nodes[*selected].name;
        const figure::Point here =
            editor_.pins().contains(name) ? editor_.pins().at(name) : canvas_.scene()->layout.nodes[*selected].centre;
        return [this, name, here, there = here + figure::Point{nudge * heading.x(), nudge * heading.y()}] {
            editor_.move(name, here, there);
        };
    }
    if (modifiers || !editor_.model())
        return {};
    if (key == Qt::Key_N || key == Qt::Key_Insert)
        return [this] { editor_.addNode(); };
    if (!selected && canvas_.selectedEdge())
        return commandOnEdge(*canvas_.selectedEdge(), key);
    if (!selected || !editor_.canEdit(*selected))
        return {};
    const std::uint32_t node = *selected;
    switch (key) {
    case Qt::Key_F2:
        return [this, node] { editor_.rename(node); };
    case Qt::Key_Delete:
        return [this, node] { editor_.remove(node); };
    case Qt::Key_E:
        return [this, node] { editor_.askForTarget(node); };
    case Qt::Key_P:
        if (editor_.model()->hasPropositions())
            return [this, node] { editor_.askForAtom(node, Kind::SetProposition); };
        return {};
    default:
        return {};
    }
}

void Pointing::paint(QPainter& painter, const Inks& inks) const
{
    const auto ring = [&](const figure::Place& place, double gap) {
        const double corner = cornerOf(place.size) + gap;
        painter.drawRoundedRect(rectOf(place.box().grown(gap)), corner, corner);
    };
    QColor tint = inks[figure::Colour::Blue];
    tint.setAlpha(90);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(tint, 7 / canvas_.zoom()));
    const GraphEditor::Sketch& sketch = editor_.sketch();
    if (rim_)
        ring(*rim_, 2 / canvas_.zoom());
    if (!sketch.to)
        return;
    if (sketch.isNewNode)
        painter.setPen(QPen(inks[figure::Colour::Blue], 1.4, Qt::DashLine));
    ring(*sketch.to, sketch.isNewNode ? 0 : 2 / canvas_.zoom());
    if (!sketch.from)
        return;
    const figure::Route route = routeBetween(*sketch.from, *sketch.to);
    const figure::Drawing arrow{{}, {arrowAlong(route, {figure::Colour::Blue, 1.6})}};
    paintDrawing(painter, arrow, inks, rectOf(arrow.parts.front().bounds), 1);
}

} // namespace espalier::ui
