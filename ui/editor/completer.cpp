#include "ui/editor/completer.h"

#include "ui/documents/scintilla.h"
#include "ui/widgets/choice_list.h"
#include "ui/widgets/parts.h"

#include <QKeyEvent>

namespace espalier::ui {

Completer::Completer(Editor& editor) : editor_(editor)
{
    editor.installEventFilter(this);
    editor.viewport()->installEventFilter(this);
    connect(&editor.content(), &Document::aboutToChange, &worker_, &Worker::abandon);
    connect(&editor, &Sci::SCN_CHARADDED, this, [this](int letter) {
        if (QChar::isLetterOrNumber(letter) || letter == '_' || letter == '"')
            seek();
        else
            dismiss();
    });
}

Completer::~Completer()
{
    delete list_;
}

void Completer::request()
{
    editor_.setFocus();
    isWanted_ = true;
    seek();
}

void Completer::seek()
{
    if (editor_.isReadOnly())
        return;
    worker_.abandon();
    worker_.run(
        {},
        [draft = editor_.draft(), caret = editor_.caret()](Budget& budget) {
            return check::completionsAt(draft, caret, budget);
        },
        [this](const check::Completions& completions) { present(completions); }, [this](const Failure&) { dismiss(); });
}

void Completer::present(const check::Completions& completions)
{
    const Span typed = completions.typed;
    if (completions.choices.empty() || !editor_.hasFocus() || editor_.caret() < typed.begin ||
        editor_.caret() > typed.end)
        return dismiss();
    const QString word = editor_.text(static_cast<int>(typed.begin), static_cast<int>(editor_.caret()));
    const bool isBegun = word.startsWith('"') ? !word.mid(1).endsWith('"') : word.size() >= 2;
    if (!isWanted_ && (completions.isWhole || !isBegun))
        return dismiss();

    std::vector<Choice> choices;
    for (const check::Completion& completion : completions.choices) {
        // More may have been typed by the time that it is chosen.
        const auto insert = [this, typed, beyond = typed.end - editor_.caret(), text = completion.text] {
            if (editor_.caret() >= typed.begin)
                editor_.apply({{}, {{{typed.begin, editor_.caret() + beyond}, text}}});
            dismiss();
        };
        choices.push_back({QString::fromStdString(completion.text), asQString(completion.noun), insert});
    }
    if (!list_)
        list_ = new ChoiceList(editor_, tr("Completions"));
    list_->offer(std::move(choices), editor_.rectangleAt(typed.begin).translated(-8, 0));
}

void Completer::dismiss()
{
    worker_.abandon();
    isWanted_ = false;
    if (list_)
        list_->hide();
}

bool Completer::takes(const QKeyEvent& key)
{
    const int code = key.key();
    const bool isShown = list_ && list_->isVisible();
    const bool isPlain = (key.modifiers() & ~Qt::KeypadModifier) == Qt::NoModifier;
    if (isShown && isPlain && list_->steer(code)) {
        isWanted_ = true;
        return true;
    }
    if (isShown && isPlain && (code == Qt::Key_Tab || (isWanted_ && isReturn(key)))) {
        list_->choose();
        return true;
    }
    if (isShown && code == Qt::Key_Backspace)
        QMetaObject::invokeMethod(this, &Completer::seek, Qt::QueuedConnection);
    else if (code != Qt::Key_Shift && (key.text().isEmpty() || !key.text().front().isPrint()))
        dismiss();
    return isShown && code == Qt::Key_Escape;
}

bool Completer::eventFilter(QObject* /*watched*/, QEvent* event)
{
    const QEvent::Type type = event->type();
    if (type == QEvent::FocusOut || type == QEvent::MouseButtonPress || type == QEvent::Wheel || type == QEvent::Hide)
        dismiss();
    return type == QEvent::KeyPress && takes(*static_cast<QKeyEvent*>(event));
}

} // namespace espalier::ui
