// The small pieces that every pane is made of. They show a user's text as it is, and never read it as markup.
#pragma once

#include "ui/widgets/theme.h"

#include <QLabel>

class QHBoxLayout;
class QToolButton;
class QVBoxLayout;

namespace espalier::ui {

/// `name` is the label's object name, which the theme and the tests use.
[[nodiscard]] QLabel* makeLabel(const QString& name, const QString& text = {});
/// The same with word wrap, for sentences.
[[nodiscard]] QLabel* makeSentence(const QString& name, const QString& text = {});
/// Shows `text`, cut to what a few lines hold, or hides the label if there is none.
void showSentence(QLabel& label, const QString& text);
/// A flat button that shows the icon, or else its name.
[[nodiscard]] QToolButton* makeToolButton(const QString& name, const QString& icon);
/// One that shows and triggers the action.
[[nodiscard]] QToolButton* makeToolButton(QAction* action);
[[nodiscard]] inline QString asQString(std::string_view text)
{
    return QString::fromUtf8(QByteArrayView(text));
}
/// Menus, tabs and buttons would read an ampersand as the mark of a shortcut.
[[nodiscard]] QString withoutMnemonics(QString text);
/// Tooltips guess at markup, so users' text goes through this.
[[nodiscard]] QString asTooltip(const QString& text);
/// On the main keys or the keypad.
[[nodiscard]] bool isReturn(const QKeyEvent& key);

/// A titled part of the window. Controls go in `header`, after the title, and the content in `body`.
class Pane : public QFrame {
public:
    explicit Pane(const QString& title);

    QHBoxLayout& header() { return *header_; }
    QVBoxLayout& body() { return *body_; }

private:
    QHBoxLayout* header_;
    QVBoxLayout* body_;
};

} // namespace espalier::ui
