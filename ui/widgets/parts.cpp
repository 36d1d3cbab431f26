#include "ui/widgets/parts.h"

#include <QAction>
#include <QBoxLayout>
#include <QKeyEvent>
#include <QToolButton>

namespace espalier::ui {

QLabel* makeLabel(const QString& name, const QString& text)
{
    auto* label = new QLabel(text);
    label->setObjectName(name);
    label->setTextFormat(Qt::PlainText);
    return label;
}

QLabel* makeSentence(const QString& name, const QString& text)
{
    QLabel* label = makeLabel(name, text);
    label->setWordWrap(true);
    label->setMinimumWidth(1); // or one long name would widen the window
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setFocusPolicy(Qt::NoFocus);
    return label;
}

void showSentence(QLabel& label, const QString& text)
{
    constexpr qsizetype longest = 600;
    label.setText(text.size() > longest ? text.left(longest) + "…" : text);
    label.setVisible(!text.isEmpty());
}

QToolButton* makeToolButton(const QString& name, const QString& icon)
{
    auto* button = new QToolButton;
    button->setText(name);
    button->setAccessibleName(name);
    button->setToolTip(name);
    button->setAutoRaise(true);
    if (!icon.isEmpty())
        button->setIcon(themedIcon(icon));
    return button;
}

QToolButton* makeToolButton(QAction* action)
{
    QToolButton* button = makeToolButton(action->iconText(), {});
    button->setDefaultAction(action);
    return button;
}

QString withoutMnemonics(QString text)
{
    return text.replace('&', "&&");
}

QString asTooltip(const QString& text)
{
    constexpr qsizetype longestUnwrapped = 100; // a tooltip that may wrap is made narrow
    const bool wraps =
        std::ranges::any_of(text.split('\n'), [](const QString& line) { return line.size() > longestUnwrapped; });
    return text.isEmpty() ? text
                          : QString("<p style='white-space:%1'>%2</p>")
                                .arg(wraps ? "pre-wrap" : "pre", text.left(2000).toHtmlEscaped());
}

bool isReturn(const QKeyEvent& key)
{
    return key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter;
}

Pane::Pane(const QString& title) : header_(new QHBoxLayout), body_(new QVBoxLayout(this))
{
    setObjectName("pane");
    setAccessibleName(title);
    auto* bar = new QFrame;
    bar->setObjectName("paneHeader");
    bar->setLayout(header_);
    bar->setMinimumHeight(32);
    header_->setContentsMargins(10, 0, 6, 0);
    header_->setSpacing(8);
    header_->addWidget(makeLabel("paneTitle", title.toUpper()));
    body_->setContentsMargins({});
    body_->setSpacing(0);
    body_->addWidget(bar);
}

} // namespace espalier::ui
