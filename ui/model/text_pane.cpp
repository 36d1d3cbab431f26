#include "ui/model/text_pane.h"

#include <QBoxLayout>
#include <QEvent>

namespace espalier::ui {

EditablePane::EditablePane(const QString& title, Document& document, const ModelReader& reader)
    : TextPane(title), document_(document), reader_(reader),
      colourer_(document, [kind = reader.kind()](std::string_view text) { return model::colourModel(kind, text); })
{
    header().addStretch();
    body().addWidget(&addView(title), 1);
    current_ = &ownView().editor();
    setFocusProxy(current_);
}

EditorBox& EditablePane::addView(const QString& name)
{
    EditorBox* view = views_.emplace_back(new EditorBox(document_, name));
    Editor* editor = &view->editor();
    editor->installEventFilter(this);
    editor->setSetting([this] { return check::Draft{reader_.kind(), {}, reader_.lastGood().model}; });
    connect(editor, &Editor::renamed, this, &TextPane::renamed);
    connect(editor, &Editor::caretWanted, this, &EditablePane::goTo);
    connect(editor, &Editor::selectionWanted, this, [this](Span span) { editorAt(span.begin).select(span); });
    connect(editor, &Editor::selectionTaken, this, [this, view] {
        for (const EditorBox* other : views_)
            if (other != view)
                other->editor().selectAll(false);
    });
    connect(editor, &Editor::caretMoved, this, [this, editor] { followCaret(*editor); });
    connect(&colourer_, &Colourer::coloured, editor, &Editor::setColouring);
    connect(&reader_, &ModelReader::read, view, [this, view] { view->setProblems(reader_.reading().problems); });
    return *view;
}

bool EditablePane::eventFilter(QObject* editor, QEvent* event)
{
    if (event->type() == QEvent::FocusIn)
        current_ = static_cast<Editor*>(editor);
    return false;
}

void EditablePane::followParts()
{
    if (current_->hasFocus() && !current_->hasSelectedText())
        followCaret(*current_);
    for (EditorBox* view : views_)
        view->describeProblem();
}

/// A caret that leaves one view's part carries on in another.
void EditablePane::followCaret(Editor& editor)
{
    const std::uint32_t position = editor.caret();
    if (!editor.shows(position))
        goTo(position);
    emit caretMoved(position);
}

Editor& EditablePane::editorAt(std::uint32_t position)
{
    const EditorBox* view =
        *std::ranges::find_if(views_, [=](const EditorBox* each) { return each->editor().shows(position); });
    emit viewWanted(view);
    return view->editor();
}

void EditablePane::goTo(std::uint32_t position)
{
    editorAt(position).goTo(position);
}

void EditablePane::markOrigin(const evidence::Origin& origin, bool scrolls)
{
    ownView().editor().markOrigin(origin);
    if (!scrolls)
        return;
    for (const Span span : {origin.rule, origin.transition, origin.name})
        for (const EditorBox* view : views_)
            view->editor().reveal(span);
}

} // namespace espalier::ui
