#include "ui/shell/palette.h"

#include "ui/shell/tab.h"
#include "ui/widgets/parts.h"

#include <QApplication>
#include <QKeyEvent>
#include <QMenuBar>

namespace espalier::ui {
namespace {

QString titleOf(const QAction& action)
{
    return action.text().replace("&&", "\n").remove('&').replace('\n', '&').remove("…");
}

/// Lower is better. Nothing unless each word of the query is in the text or the detail.
std::optional<int> rankOf(const Choice& choice, const QString& query)
{
    for (const QString& word : query.split(' ', Qt::SkipEmptyParts))
        if (!(choice.text + ' ' + choice.detail).contains(word, Qt::CaseInsensitive))
            return {};
    if (choice.text.compare(query, Qt::CaseInsensitive) == 0)
        return choice.text == query ? 0 : 1;
    if (choice.text.startsWith(query, Qt::CaseInsensitive))
        return 2;
    return choice.text.contains(' ' + query, Qt::CaseInsensitive) ? 3 : 4;
}

void collect(const QList<QAction*>& actions, const QString& menuTitle, std::vector<Choice>& choices)
{
    for (QAction* action : actions) {
        const QString keys = action->shortcut().toString(QKeySequence::NativeText);
        if (const QMenu* menu = action->menu<QMenu*>())
            collect(menu->actions(), titleOf(*action), choices);
        else if (action->isEnabled() && !action->isSeparator())
            choices.push_back({titleOf(*action), keys.isEmpty() ? menuTitle : keys, [chosen = QPointer(action)] {
                                   if (chosen)
                                       chosen->trigger();
                               }});
    }
}

} // namespace

Palette::Palette(QMenuBar& menus, std::function<Tab*()> currentTab)
    : QLineEdit(&menus), menus_(menus), currentTab_(std::move(currentTab)),
      choices_(new ChoiceList(*this, tr("Commands")))
{
    setObjectName("palette");
    setAccessibleName(tr("Command palette"));
    setPlaceholderText(tr("Ctrl+K: action, name, state or example"));
    setFocusPolicy(Qt::ClickFocus);
    connect(this, &QLineEdit::textEdited, this, &Palette::list);
    connect(qApp, &QApplication::focusChanged, this, [this](QWidget* old, const QWidget* now) {
        if (now == this && old)
            caller_ = old;
    });
}

QSize Palette::sizeHint() const
{
    return {fontMetrics().horizontalAdvance(placeholderText()) * 2, QLineEdit::sizeHint().height()};
}

void Palette::open()
{
    setFocus(Qt::ShortcutFocusReason);
}

void Palette::list()
{
    const QString query = text().trimmed();
    Tab* tab = currentTab_();
    present({});
    awaitsNames_ = tab && !query.isEmpty();
    if (!awaitsNames_)
        return;
    tab->findNames(query, [this, query](const std::vector<Choice>& names) {
        if (!hasFocus() || query != text().trimmed())
            return;
        awaitsNames_ = false;
        present(names);
        if (std::exchange(isConfirmed_, false))
            choices_->choose();
    });
}

void Palette::present(const std::vector<Choice>& names)
{
    std::vector<Choice> all;
    collect(menus_.actions(), {}, all);
    all.insert(all.end(), names.begin(), names.end());
    const QString query = text().simplified();
    std::erase_if(all, [&](const Choice& choice) { return !rankOf(choice, query); });
    std::ranges::stable_sort(all, {}, [&](const Choice& choice) { return *rankOf(choice, query); });
    if (all.empty() && !query.isEmpty())
        all.push_back({tr("Nothing matches"), {}, [] {}});
    for (Choice& choice : all)
        choice.chosen = [this, chosen = choice.chosen] {
            dismiss();
            chosen();
        };
    choices_->offer(std::move(all), rect());
}

void Palette::dismiss()
{
    if (caller_ && caller_->isVisible())
        caller_->setFocus();
    else
        clearFocus();
}

void Palette::focusInEvent(QFocusEvent* event)
{
    QLineEdit::focusInEvent(event);
    list();
}

void Palette::focusOutEvent(QFocusEvent* event)
{
    QLineEdit::focusOutEvent(event);
    choices_->hide();
    isConfirmed_ = false;
    clear();
}

void Palette::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape)
        dismiss();
    else if (isReturn(*event) && awaitsNames_)
        isConfirmed_ = true;
    else if (isReturn(*event))
        choices_->choose();
    else if (choices_->steer(event->key()))
        awaitsNames_ = false;
    else
        QLineEdit::keyPressEvent(event);
}

} // namespace espalier::ui
