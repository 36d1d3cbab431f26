#include "ui/model/paged_pane.h"

#include "core/wording.h"
#include "ui/widgets/parts.h"

#include <QBoxLayout>
#include <QSpinBox>
#include <QToolButton>

namespace espalier::ui {
namespace {

/// A page from the middle of a scheme lacks the marker that makes it more than prose, and is left in plain ink.
std::vector<ColouredSpan> colourPage(model::FileKind kind, std::string_view text)
{
    std::vector<ColouredSpan> colours = model::colourModel(kind, text);
    std::erase_if(colours, [](const ColouredSpan& token) { return token.colour == Colour::Prose; });
    return colours;
}

} // namespace

PagedPane::PagedPane(const QString& title, const ModelReader& reader)
    : TextPane(title), reader_(reader), shown_(Document::Unpaged{}),
      colourer_(shown_, [kind = reader.kind()](std::string_view text) { return colourPage(kind, text); }),
      view_(new EditorBox(shown_, title)), counts_(makeSentence("hint", tr("Read-only"))), line_(new QSpinBox),
      previous_(makeToolButton(tr("Previous page"), "previous")), next_(makeToolButton(tr("Next page"), "next"))
{
    shown_.display({});
    addPager();
    editor().setSetting([kind = reader.kind()] { return check::Draft{kind}; });
    body().addWidget(counts_);
    body().addWidget(view_, 1);
    setFocusProxy(view_);

    connect(&colourer_, &Colourer::coloured, &view_->editor(), &Editor::setColouring);
    connect(&view_->editor(), &Editor::caretMoved, this, [this] { emit caretMoved(caret()); });
    connect(&view_->editor(), &Editor::pageWanted, this,
            [this](std::uint32_t offset) { turnTo(pages_->pageWithLetter(offset)); });
    connect(&reader.document(), &Document::edited, this, &PagedPane::paginate);
    connect(&reader, &ModelReader::read, this, [this] {
        const Reading& reading = reader_.reading();
        counts_->setText(reading.model ? tr("Read-only: %1").arg(reading.summary) : tr("Read-only"));
        if (!reading.model && !reading.problems.empty())
            goTo(reading.problems.front().span.begin);
        showProblems();
    });
    if (!reader.document().isLoading())
        paginate();
}

void PagedPane::addPager()
{
    line_->setAccessibleName(tr("Line"));
    line_->setToolTip(tr("Go to this line"));
    line_->setPrefix(tr("line "));
    line_->setMinimum(1);
    line_->setButtonSymbols(QAbstractSpinBox::NoButtons);
    line_->setGroupSeparatorShown(true);
    line_->setKeyboardTracking(false);
    header().addStretch();
    for (QWidget* control : QWidgetList{line_, previous_, next_}) {
        header().addWidget(control);
        control->setEnabled(false);
    }
    connect(line_, &QSpinBox::valueChanged, this, [this](int number) { goToLine(number - 1); });
    connect(previous_, &QToolButton::clicked, this, [this] { turnTo(page_ - 1); });
    connect(next_, &QToolButton::clicked, this, [this] { turnTo(page_ + 1); });
}

void PagedPane::paginate()
{
    worker_.run(
        {}, [text = reader_.document().text()](Budget& budget) { return std::make_shared<const Pages>(text, budget); },
        [this](std::shared_ptr<const Pages> pages) {
            pages_ = std::move(pages);
            page_ = none<std::size_t>;
            line_->setMaximum(pages_->lineCount());
            line_->setSuffix(tr(" of %1").arg(QString::fromStdString(grouped(pages_->lineCount()))));
            line_->setEnabled(true);
            turnTo(0);
            if (const auto position = std::exchange(awaitedCaret_, std::nullopt))
                goTo(*position);
        },
        [this](const Failure& failure) { counts_->setText(tr("Not shown: %1").arg(failure.message)); });
}

void PagedPane::turnTo(std::size_t page)
{
    if (std::exchange(page_, page) == page)
        return;
    shown_.display(pages_->textOf(page));
    editor().setPage({pages_->letters(), pages_->firstLetterOf(page), pages_->firstLineOf(page)});
    previous_->setEnabled(page > 0);
    next_->setEnabled(page + 1 < pages_->size());
    const QSignalBlocker quiet(line_);
    line_->setValue(pages_->firstLineOf(page) + 1);
    showProblems();
}

void PagedPane::goToLine(int line)
{
    turnTo(pages_->pageWithLine(line));
    const QSignalBlocker quiet(line_);
    line_->setValue(line + 1);
    editor().goTo(editor().positionFromLineIndex(line - pages_->firstLineOf(page_), 0));
}

Span PagedPane::onPage(Span span) const
{
    const auto length = static_cast<std::uint32_t>(editor().length());
    return {std::min(pages_->intoPage(page_, span.begin), length), std::min(pages_->intoPage(page_, span.end), length)};
}

void PagedPane::showProblems()
{
    if (!pages_)
        return;
    std::vector<Diagnostic> here;
    for (const Diagnostic& problem : reader_.reading().problems)
        if (pages_->pageAt(problem.span.begin) == page_)
            here.push_back({problem.severity, onPage(problem.span), problem.message});
    view_->setProblems(std::move(here));
}

std::uint32_t PagedPane::caret() const
{
    return pages_ ? pages_->outOfPage(page_, editor().caret()) : awaitedCaret_.value_or(0);
}

void PagedPane::goTo(std::uint32_t position)
{
    if (!pages_) {
        awaitedCaret_ = position;
        return;
    }
    turnTo(pages_->pageAt(position));
    editor().goTo(pages_->intoPage(page_, position));
}

void PagedPane::markOrigin(const evidence::Origin& origin, bool scrolls)
{
    if (!pages_)
        return;
    for (const Span span : {origin.name, origin.rule, origin.transition}) {
        if (scrolls && !span.empty()) {
            turnTo(pages_->pageAt(span.begin));
            editor().reveal(onPage(span));
            break;
        }
    }
    editor().markOrigin({onPage(origin.name), onPage(origin.rule), onPage(origin.transition)});
}

} // namespace espalier::ui
