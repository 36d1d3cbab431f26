#include "ui/editor/find_bar.h"

#include "ui/widgets/parts.h"

#include <QGridLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QToolButton>

namespace espalier::ui {
namespace {

/// More than a text that can be edited has room for.
constexpr std::size_t mostMatches = 10'000'000;

char lowered(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

bool hasWordLetterAt(std::string_view text, std::size_t at)
{
    return at < text.size() && (QChar::isLetterOrNumber(static_cast<uchar>(text[at])) || text[at] == '_');
}

QLineEdit* makeField(const QString& name)
{
    auto* field = new QLineEdit;
    field->setAccessibleName(name);
    field->setPlaceholderText(name);
    return field;
}

QToolButton* makeSwitch(const QString& name, const QString& face)
{
    QToolButton* button = makeToolButton(name, {});
    button->setText(face);
    button->setCheckable(true);
    return button;
}

} // namespace

std::vector<Span> findAll(std::string_view text, const Search& search, Budget& budget, std::size_t most)
{
    const auto same = [&](char one, char other) {
        return search.matchesCase ? one == other : lowered(one) == lowered(other);
    };
    const std::size_t length = search.text.size();
    std::vector<Span> matches;
    for (std::size_t at = 0; length > 0 && at + length <= text.size() && matches.size() < most; ++at) {
        budget.spend();
        if (!std::equal(search.text.begin(), search.text.end(), text.begin() + at, same) ||
            (search.wholeWords && (hasWordLetterAt(text, at - 1) || hasWordLetterAt(text, at + length))))
            continue;
        matches.push_back({nextIndex(at), nextIndex(at + length)});
        at += length - 1;
    }
    return matches;
}

FindBar::FindBar(Editor& editor)
    : editor_(editor), sought_(makeField(tr("Find"))), replacement_(makeField(tr("Replace with"))),
      matchCase_(makeSwitch(tr("Match case"), "Aa")), wholeWords_(makeSwitch(tr("Whole words"), tr("Word"))),
      count_(makeLabel("matchCount"))
{
    setObjectName("editorBar");
    arrange();
    setFocusProxy(sought_);
    hide();

    const auto restart = [this] {
        worker_.abandon();
        search([this] { selectFrom(current_.begin, true); });
    };
    connect(sought_, &QLineEdit::textEdited, this, restart);
    connect(matchCase_, &QToolButton::toggled, this, restart);
    connect(wholeWords_, &QToolButton::toggled, this, restart);
    connect(&editor.content(), &Document::aboutToChange, &worker_, &Worker::abandon);
    connect(&editor.content(), &Document::edited, this, [this] {
        if (!isHidden())
            search([] {});
    });
}

void FindBar::arrange()
{
    const auto button = [this](const QString& name, const QString& icon, auto slot) {
        QToolButton* made = makeToolButton(name, icon);
        connect(made, &QToolButton::clicked, this, slot);
        return made;
    };
    auto* finding = new QHBoxLayout;
    finding->setSpacing(0);
    for (QWidget* part :
         QWidgetList{matchCase_, wholeWords_, count_, button(tr("Previous match"), "previous", [this] { step(false); }),
                     button(tr("Next match"), "next", [this] { step(true); }),
                     button(tr("Close the search"), "close", &FindBar::dismiss)})
        finding->addWidget(part);
    replacing_ = {replacement_, button(tr("Replace"), {}, &FindBar::replaceOne),
                  button(tr("Replace All"), {}, &FindBar::replaceAll)};
    auto* replacing = new QHBoxLayout;
    replacing->addWidget(replacing_[1]);
    replacing->addWidget(replacing_[2]);
    replacing->addStretch();

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(8, 4, 4, 4);
    grid->setSpacing(4);
    grid->addWidget(sought_, 0, 0);
    grid->addLayout(finding, 0, 1);
    grid->addWidget(replacement_, 1, 0);
    grid->addLayout(replacing, 1, 1);
    grid->setColumnStretch(0, 1);
    setTabOrder(sought_, replacement_);
}

void FindBar::open(bool replacing)
{
    if (const QString selected = editor_.selectedText(); !selected.isEmpty() && selected == selected.simplified())
        sought_->setText(selected);
    for (QWidget* part : replacing_)
        part->setVisible(replacing && !editor_.isReadOnly());
    current_ = selection();
    show();
    sought_->setFocus();
    sought_->selectAll();
    search([] {});
}

void FindBar::step(bool forwards)
{
    if (sought_->text().isEmpty())
        return open(false);
    if (editor_.hasFocus())
        current_ = selection();
    show();
    search([this, forwards] { selectFrom(forwards ? current_.end : current_.begin, forwards); });
}

Span FindBar::selection() const
{
    const std::uint32_t offset = editor_.page().offset;
    return {offset + editor_.selection().begin, offset + editor_.selection().end};
}

Span FindBar::onPage(Span span) const
{
    const std::uint32_t offset = editor_.page().offset;
    return {span.begin - offset, std::min<std::uint32_t>(span.end - offset, editor_.length())};
}

void FindBar::search(const std::function<void()>& then)
{
    const Search wanted{sought_->text().toStdString(), matchCase_->isChecked(), wholeWords_->isChecked()};
    worker_.run(
        {},
        [text = editor_.page().whole, wanted, earlier = found_](Budget& budget) {
            if (earlier->text == text && earlier->search == wanted)
                return earlier;
            return std::make_shared<const Found>(Found{text, wanted, findAll(*text, wanted, budget, mostMatches)});
        },
        [this, then](std::shared_ptr<const Found> found) {
            found_ = std::move(found);
            markMatches();
            count();
            then();
        },
        [this](const Failure& failure) { count_->setText(failure.message); });
}

void FindBar::markMatches()
{
    constexpr std::size_t mostMarked = 2000;
    const std::uint32_t offset = editor_.page().offset;
    const std::size_t first = indexAt(offset);
    const std::size_t end = std::min(indexAt(offset + editor_.length()), first + mostMarked);
    std::vector<Span> marks;
    for (std::size_t index = first; index < end; ++index)
        marks.push_back(onPage(found_->matches[index]));
    editor_.mark(Editor::Found, marks);
}

std::size_t FindBar::indexAt(std::uint32_t position) const
{
    return std::ranges::lower_bound(found_->matches, position, {}, &Span::begin) - found_->matches.begin();
}

bool FindBar::isAtMatch() const
{
    const std::size_t index = indexAt(current_.begin);
    return index < found_->matches.size() && found_->matches[index] == current_;
}

void FindBar::selectFrom(std::uint32_t position, bool forwards)
{
    const std::vector<Span>& matches = found_->matches;
    if (matches.empty())
        return;
    current_ = matches[(indexAt(position) + (forwards ? 0 : matches.size() - 1)) % matches.size()];
    emit editor_.pageWanted(current_.begin);
    editor_.select(onPage(current_));
    count();
}

void FindBar::count()
{
    const std::size_t total = found_->matches.size();
    const QString all = total == mostMatches ? tr("the first %L1").arg(total) : tr("%L1").arg(total);
    if (isAtMatch())
        count_->setText(tr("%L1 of %2").arg(indexAt(current_.begin) + 1).arg(all));
    else if (total == 0)
        count_->setText(sought_->text().isEmpty() ? QString() : tr("no match"));
    else
        count_->setText(tr("%1 found").arg(all));
    setTone(*count_, total == 0 ? Tone::Bad : Tone::Neutral);
}

void FindBar::replaceOne()
{
    search([this] {
        if (!isAtMatch())
            return selectFrom(current_.begin, true);
        const Edit edit{current_, replacement_->text().toStdString()};
        editor_.content().apply({edit});
        search([this, after = current_.begin + nextIndex(edit.replacement.size())] { selectFrom(after, true); });
    });
}

void FindBar::replaceAll()
{
    search([this] {
        std::vector<Edit> edits;
        edits.reserve(found_->matches.size());
        for (const Span match : found_->matches)
            edits.push_back({match, replacement_->text().toStdString()});
        editor_.content().apply(edits);
        editor_.content().settle();
        search([this, replaced = edits.size()] {
            count_->setText(tr("%L1 replaced").arg(replaced));
            setTone(*count_, Tone::Neutral);
        });
    });
}

void FindBar::dismiss()
{
    worker_.abandon();
    editor_.mark(Editor::Found, {});
    editor_.setFocus();
    hide();
    if (!editor_.shows(current_.begin) && !found_->matches.empty()) {
        editor_.goTo(current_.begin); // the match is in another view
        editor_.select(current_);
    }
}

void FindBar::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape)
        dismiss();
    else if (isReturn(*event) && replacement_->hasFocus())
        event->modifiers().testFlag(Qt::ControlModifier) ? replaceAll() : replaceOne();
    else if (isReturn(*event))
        step(!event->modifiers().testFlag(Qt::ShiftModifier));
    else
        QFrame::keyPressEvent(event);
}

} // namespace espalier::ui
