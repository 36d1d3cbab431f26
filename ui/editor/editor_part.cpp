// How an editor keeps its view, its caret and its selection within one part of the text.
#include "ui/documents/scintilla.h"
#include "ui/editor/editor.h"

#include <QKeyEvent>
#include <QScrollBar>

namespace espalier::ui {

void Editor::showPart(Part part, std::uint32_t split)
{
    if (part == part_ && std::cmp_equal(split, split_))
        return;
    part_ = part;
    split_ = split;
    if (!send(*this, SCI_GETALLLINESVISIBLE))
        send(*this, SCI_SHOWLINES, 0, lines() - 1);
    send(*this, SCI_SETENDATLASTLINE, part != Part::After);
    viewport()->update();
}

int Editor::splitLine() const
{
    return static_cast<int>(send(*this, SCI_LINEFROMPOSITION, split_));
}

bool Editor::shows(std::uint32_t position) const
{
    return part_ == Part::Whole || (lineOf(position) < splitLine()) == (part_ == Part::Before);
}

std::pair<long, long> Editor::extent() const
{
    return {part_ == Part::After ? send(*this, SCI_POSITIONFROMLINE, splitLine()) : 0,
            part_ == Part::Before ? send(*this, SCI_GETLINEENDPOSITION, std::max(splitLine() - 1, 0)) : length()};
}

/// A selection that reached into the other part would be deleted unseen.
void Editor::clampSelection()
{
    const auto [begin, end] = extent();
    const long anchor = send(*this, SCI_GETANCHOR);
    if (!shows(caret()))
        send(*this, SCI_SETSEL, std::clamp(anchor, begin, end), std::clamp<long>(caret(), begin, end));
}

/// The caret is not brought into the part any sooner, since QScintilla counts the characters before a caret that moves.
void Editor::focusInEvent(QFocusEvent* event)
{
    if (!shows(caret()) && !hasSelectedText())
        send(*this, SCI_SETEMPTYSELECTION, extent().first);
    QsciScintilla::focusInEvent(event);
}

void Editor::keyPressEvent(QKeyEvent* event)
{
    if (textZoomOf(*event))
        return event->ignore();
    // The mark cannot be seen, and would be an error after what is typed.
    if (caret() == 0 && !hasSelectedText() && document_.text()->starts_with(byteOrderMark))
        send(*this, SCI_SETEMPTYSELECTION, std::ssize(byteOrderMark));
    const std::uint32_t before = caret();
    // Scintilla would type the key of an action that is disabled, such as the full stop of a Stop that comes too late.
    const bool isCommand =
        event->modifiers().testFlag(Qt::ControlModifier) && !event->modifiers().testFlag(Qt::AltModifier);
    QKeyEvent mute(event->type(), event->key(), event->modifiers());
    QsciScintilla::keyPressEvent(isCommand ? &mute : event);
    if (caret() == before || shows(caret()))
        return;
    const int key = event->key();
    const bool jumps = key == Qt::Key_Home || key == Qt::Key_End || key == Qt::Key_PageUp || key == Qt::Key_PageDown;
    if (jumps || send(*this, SCI_GETANCHOR) != caret())
        clampSelection();
    else if (part_ == Part::Before && (key == Qt::Key_Down || key == Qt::Key_Right))
        send(*this, SCI_GOTOLINE, splitLine()); // Scintilla has skipped the hidden lines
}

bool Editor::viewportEvent(QEvent* event)
{
    const auto* mouse = dynamic_cast<QMouseEvent*>(event);
    if (event->type() == QEvent::MouseButtonPress && mouse->button() == Qt::RightButton && !hasSelectedText())
        goTo(send(*this, SCI_POSITIONFROMPOINT, mouse->pos().x(), mouse->pos().y())); // the menu acts at the caret
    const bool handled = QsciScintilla::viewportEvent(event);
    if (mouse && (mouse->buttons() | mouse->button()) != Qt::NoButton)
        clampSelection();
    return handled;
}

/// Scintilla cannot hide a text's first line, so the later part is kept in view by limiting the scrolling.
void Editor::confine()
{
    const auto rowOf = [this](int line) { return static_cast<int>(send(*this, SCI_VISIBLEFROMDOCLINE, line)); };
    constexpr int mostLinesToHideAmong = 50'000; // the first hiding takes time for every line of the text
    // Hiding always repaints, so doing it on each paint would never end.
    if (part_ == Part::Before && lines() <= mostLinesToHideAmong && rowOf(splitLine()) < rowOf(lines()))
        send(*this, SCI_HIDELINES, splitLine(), lines() - 1);
    const int top = part_ == Part::After ? rowOf(splitLine()) : 0;
    if (firstVisibleLine() < top)
        setFirstVisibleLine(top);
    verticalScrollBar()->setMinimum(top);
}

void Editor::selectAll(bool select)
{
    const auto [begin, end] = extent();
    const bool selected = send(*this, SCI_GETSELECTIONSTART) <= begin && send(*this, SCI_GETSELECTIONEND) >= end;
    if (select && !selected)
        send(*this, SCI_SETSEL, end, begin);
    else
        QsciScintilla::selectAll(select);
}

} // namespace espalier::ui
