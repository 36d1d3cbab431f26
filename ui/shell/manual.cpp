#include "ui/shell/manual.h"

#include "ui/documents/files.h"

#include <QAbstractTextDocumentLayout>
#include <QApplication>
#include <QBoxLayout>
#include <QComboBox>
#include <QDir>
#include <QKeyEvent>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>
#include <QToolButton>

namespace espalier::ui {
namespace {

QString markdownOf(const QString& page)
{
    return QString::fromStdString(resource(page));
}

QString anchorOf(const QTextBlock& heading)
{
    static const QRegularExpression dropped("[^a-z0-9 -]");
    return heading.text().toLower().remove(dropped).replace(' ', '-');
}

QTextCursor selectionOf(const QTextBlock& block, const QTextLayout::FormatRange& range)
{
    QTextCursor cursor(block);
    cursor.setPosition(block.position() + range.start);
    cursor.setPosition(block.position() + range.start + range.length, QTextCursor::KeepAnchor);
    return cursor;
}

void styleTables(QTextDocument& document)
{
    for (QTextFrame* frame : document.rootFrame()->childFrames()) {
        QTextTableFormat table = frame->frameFormat().toTableFormat();
        table.setBorderCollapse(true);
        table.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
        table.setBorderBrush(colourOf(Hue::Border));
        table.setCellPadding(4);
        table.setTopMargin(8);
        table.setBottomMargin(12);
        frame->setFrameFormat(table);

        // After a block of code, Qt starts the first cell with an empty line and forgets that it is a heading.
        if (QTextCursor cell = frame->firstCursorPosition(); cell.block().length() == 1) {
            const QTextTable* cells = cell.currentTable();
            if (cells && cells->cellAt(0, 0).lastPosition() > cell.position())
                cell.deleteChar();
            cell.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
            QTextCharFormat bold;
            bold.setFontWeight(QFont::Bold);
            cell.mergeCharFormat(bold);
        }
    }
}

/// A bar in a table's cell is escaped, and Qt keeps the backslash where the bar is code.
void unescapeBars(QTextDocument& document)
{
    for (QTextCursor bar = document.find("\\|"); !bar.isNull(); bar = document.find("\\|", bar))
        if (bar.currentTable())
            bar.insertText("|");
}

/// Some pages of docs/ are not built in, and a link to one would do nothing.
void unlinkMissingPages(const QTextBlock& block)
{
    for (QTextLayout::FormatRange range : block.textFormats()) {
        const QString page = QUrl(range.format.anchorHref()).path();
        if (page.isEmpty() || QFile::exists(":/" + page))
            continue;
        for (const int property : {QTextFormat::IsAnchor, QTextFormat::AnchorHref, QTextFormat::ForegroundBrush,
                                   QTextFormat::TextUnderlineStyle})
            range.format.clearProperty(property);
        selectionOf(block, range).setCharFormat(range.format);
    }
}

void styleBlock(const QTextBlock& block)
{
    QTextBlockFormat format = block.blockFormat();
    if (format.headingLevel() > 0) {
        format.setTopMargin(18);
        format.setBottomMargin(6);
    } else if (format.hasProperty(QTextFormat::BlockCodeFence)) {
        format.setBackground(colourOf(Hue::Window));
        format.setNonBreakableLines(false);
    }
    QTextCursor(block).setBlockFormat(format);

    QTextCharFormat code;
    code.setFontFamilies(codeFont().families());
    code.setFontPointSize(0.9 * codeFont().pointSizeF());
    for (const QTextLayout::FormatRange& range : block.textFormats())
        if (range.format.fontFixedPitch() || format.hasProperty(QTextFormat::BlockCodeFence))
            selectionOf(block, range).mergeCharFormat(code);
}

} // namespace

Manual::Manual(QWidget& parent) : Pane(tr("Manual")), pages_(new QComboBox), text_(new QTextBrowser)
{
    setParent(&parent);
    setProperty("floats", true);
    pages_->setAccessibleName(tr("Page"));
    for (const QString& page : QDir(":/").entryList({"*.md"}))
        pages_->addItem(markdownOf(page).section('\n', 0, 0).mid(2), page);
    QToolButton* close = makeToolButton(tr("Close the manual"), "close");
    header().addWidget(pages_);
    header().addStretch();
    header().addWidget(close);
    text_->setAccessibleName(tr("Manual text"));
    text_->setFrameShape(QFrame::NoFrame);
    text_->setOpenLinks(false);
    body().addWidget(text_);
    setFocusProxy(text_);
    parent.installEventFilter(this);

    connect(close, &QToolButton::clicked, this, &Manual::dismiss);
    connect(pages_, &QComboBox::activated, this, [this] { turnTo({pages_->currentData().toString()}); });
    connect(text_, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
        if (const QString page = link.path().isEmpty() ? topic_.page : link.path(); pages_->findData(page) >= 0)
            turnTo({page, link.fragment()});
    });
    followTheme(*this, [this] { turnTo(topic_); });
}

void Manual::open(const Topic& topic)
{
    caller_ = QApplication::focusWidget();
    place();
    show();
    raise();
    turnTo(topic);
    setFocus();
}

void Manual::dismiss()
{
    if (caller_ && caller_->isVisible())
        caller_->setFocus();
    hide();
}

void Manual::turnTo(const Topic& topic)
{
    topic_ = topic;
    pages_->setCurrentIndex(pages_->findData(topic.page));
    text_->setMarkdown(markdownOf(topic.page));
    QTextDocument& document = *text_->document();
    QTextCursor batch(&document);
    batch.beginEditBlock();
    document.setDocumentMargin(16);
    styleTables(document);
    unescapeBars(document);
    QTextBlock wanted = document.begin();
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        styleBlock(block);
        unlinkMissingPages(block);
        if (block.blockFormat().headingLevel() > 0 && anchorOf(block) == topic.anchor)
            wanted = block;
    }
    batch.endEditBlock();

    text_->moveCursor(QTextCursor::End); // which lays out all of it
    text_->setTextCursor(QTextCursor(wanted));
    text_->verticalScrollBar()->setValue(qRound(document.documentLayout()->blockBoundingRect(wanted).top()) - 18);
}

void Manual::place()
{
    const QRect room = parentWidget()->rect();
    const int wide = std::min(qRound(760 * textScale()), room.width() * 56 / 100);
    setGeometry(room.width() - wide, 0, wide, room.height());
}

bool Manual::eventFilter(QObject* /*parent*/, QEvent* event)
{
    if (event->type() == QEvent::Resize)
        place();
    return false;
}

void Manual::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape)
        dismiss();
    else
        Pane::keyPressEvent(event);
}

} // namespace espalier::ui
