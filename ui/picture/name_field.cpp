#include "ui/picture/name_field.h"

#include "ui/widgets/parts.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QKeyEvent>
#include <QStringListModel>

namespace espalier::ui {

NameField::NameField(QWidget* canvas) : QLineEdit(canvas), completions_(new QStringListModel(this))
{
    setObjectName("nameField");
    setAccessibleName(tr("Name"));
    setAlignment(Qt::AlignCenter);
    hide();
    // A list rather than completion in the line, which would turn a new name that starts like an old one into that.
    auto* completer = new QCompleter(completions_, this);
    completer->popup()->setAccessibleName(tr("Names in the model"));
    setCompleter(completer);
    connect(this, &QLineEdit::textChanged, this, &NameField::fitText);
}

void NameField::ask(Question question)
{
    close(true);
    question_ = std::move(question);
    wasRefused_ = false;
    QStringList names;
    for (const std::string& name : question_.completions)
        names << QString::fromStdString(name);
    completions_->setStringList(names);
    setAccessibleName(question_.subject);
    setText(QString::fromStdString(question_.suggestion));
    open();
}

void NameField::askAgain()
{
    wasRefused_ = true;
    open();
}

void NameField::open()
{
    isOpen_ = true;
    fitText();
    show();
    selectAll();
    setFocus();
    emit asking(question_.subject);
}

void NameField::close(bool accepts)
{
    if (!std::exchange(isOpen_, false))
        return;
    completer()->popup()->hide();
    if (hasFocus())
        parentWidget()->setFocus();
    hide();
    emit asking({});
    // A copy, since the answer may lead to another question.
    if (const auto answered = question_.answered; accepts && !text().trimmed().isEmpty())
        answered(answer());
}

/// A suggestion that stands keeps what the field would lose: outer blanks, bytes that are not UTF-8, and great length.
std::string NameField::answer() const
{
    const bool stands = text() == QString::fromStdString(question_.suggestion).left(maxLength());
    return stands ? question_.suggestion : text().trimmed().toStdString();
}

void NameField::fitText()
{
    const QRect room = parentWidget()->rect().adjusted(2, 2, -2, -2);
    QRect box(0, 0, std::min(std::max(fontMetrics().horizontalAdvance(text()) + 28, 64), room.width()),
              sizeHint().height());
    box.moveCenter(question_.centre.toPoint());
    box.moveLeft(std::max(room.left(), std::min(box.left(), room.right() - box.width())));
    box.moveTop(std::max(room.top(), std::min(box.top(), room.bottom() - box.height())));
    setGeometry(box);
}

void NameField::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape || isReturn(*event))
        close(event->key() != Qt::Key_Escape);
    else
        QLineEdit::keyPressEvent(event);
    event->accept(); // or the picture would act on the keys that the field has no use for
}

/// Going elsewhere confirms, unless that would only bring the same refusal again.
void NameField::focusOutEvent(QFocusEvent* event)
{
    QLineEdit::focusOutEvent(event);
    if (event->reason() != Qt::PopupFocusReason && event->reason() != Qt::ActiveWindowFocusReason)
        close(!wasRefused_);
}

} // namespace espalier::ui
