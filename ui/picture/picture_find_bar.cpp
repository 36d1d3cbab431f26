#include "ui/picture/picture_find_bar.h"

#include "core/wording.h"
#include "ui/widgets/parts.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPushButton>

namespace espalier::ui {

PictureFindBar::PictureFindBar() : text_(new QLineEdit), count_(makeLabel("found"))
{
    setObjectName("exportBar"); // for the same look
    text_->setAccessibleName(tr("Find in the picture"));
    text_->setPlaceholderText(tr("A name, a state or a label"));
    auto* next = new QPushButton(tr("Next"));
    auto* close = new QPushButton(tr("Close"));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(8, 6, 6, 6);
    row->addWidget(text_, 1);
    for (QWidget* widget : QWidgetList{count_, next, close})
        row->addWidget(widget);
    hide();

    connect(text_, &QLineEdit::textChanged, this, [this] {
        current_.reset();
        hasAskedModel_ = false;
        search();
    });
    connect(next, &QPushButton::clicked, this, [this] { goOn(true); });
    connect(close, &QPushButton::clicked, this, &PictureFindBar::dismiss);
}

void PictureFindBar::setCanvas(Canvas& canvas)
{
    canvas_ = &canvas;
    if (!isHidden())
        search();
}

void PictureFindBar::open()
{
    show();
    text_->selectAll();
    text_->setFocus();
    search();
}

void PictureFindBar::search()
{
    found_ = canvas_->scene() ? matching(*canvas_->scene(), text_->text()) : Highlights();
    canvas_->highlight(found_);
    const std::size_t count = found_.nodes.size() + found_.edges.size();
    QString says = QString::fromStdString(counted(count, "match", "matches"));
    if (current_ && *current_ < count)
        says = tr("%1 of %2").arg(*current_ + 1).arg(count);
    else if (count == 0 && !hasAskedModel_ && canvas_->scene() && canvas_->scene()->figure.isGraph())
        says = tr("Not on show. Enter looks in the model.");
    count_->setText(text_->text().isEmpty() ? QString() : says);
}

void PictureFindBar::goOn(bool forwards)
{
    const SharedScene& scene = canvas_->scene();
    const std::string name = text_->text().toStdString();
    if (!scene || name.empty())
        return;
    if (scene->figure.isGraph() && !scene->find(name) && !std::exchange(hasAskedModel_, true))
        emit revealWanted(name);
    if (const std::size_t count = found_.nodes.size() + found_.edges.size(); count > 0) {
        current_ = forwards ? (current_ ? *current_ + 1 : 0) % count : (current_.value_or(0) + count - 1) % count;
        if (*current_ < found_.nodes.size())
            canvas_->pick(found_.nodes[*current_]);
        else
            canvas_->pickEdge(found_.edges[*current_ - found_.nodes.size()]);
    }
    search();
}

void PictureFindBar::dismiss()
{
    canvas_->highlight({});
    canvas_->setFocus();
    hide();
}

void PictureFindBar::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape)
        dismiss();
    else if (isReturn(*event))
        goOn(!(event->modifiers() & Qt::ShiftModifier));
    else
        QFrame::keyPressEvent(event);
}

} // namespace espalier::ui
