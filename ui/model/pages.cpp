#include "ui/model/pages.h"

#include "core/containers.h"
#include "core/strays.h"

#include <QtEndian>

namespace espalier::ui {

Pages::Pages(Text text, Budget& budget) : text_(std::move(text)), starts_{{0, 0}}
{
    if (isUtf16(*text_))
        utf16_ = text_->starts_with('\xFF') ? QStringConverter::Utf16LE : QStringConverter::Utf16BE;
    constexpr int mostLines = 1000;
    constexpr std::size_t enoughBytes = 24 << 10; // the next line break ends the page
    constexpr std::size_t mostBytes = 32 << 10;
    const std::size_t unit = utf16_ ? 2 : 1;
    for (std::size_t next = unit; next + unit <= text_->size(); next += unit) {
        const char16_t last = unitAt(next - unit);
        const bool endsLine = last == '\n' || (last == '\r' && unitAt(next) != '\n');
        const std::size_t length = next - starts_.back().offset;
        lineCount_ += endsLine;
        if (endsLine ? length < enoughBytes && lineCount_ - 1 - starts_.back().line < mostLines : length < mostBytes)
            continue;
        const char16_t first = unitAt(next);
        const bool splitsLetter = utf16_ ? QChar::isLowSurrogate(first) : continuesCodePoint(static_cast<char>(first));
        if (!endsLine && (splitsLetter || last == '\r') && length < mostBytes + 4)
            continue;
        budget.spend(length);
        starts_.push_back({static_cast<std::uint32_t>(next), lineCount_ - 1});
    }
    if (utf16_)
        decode(budget);
}

void Pages::decode(Budget& budget)
{
    std::string letters;
    for (std::size_t page = 0; page < size(); ++page) {
        budget.spend(bytesOf(page).size());
        starts_[page].letter = nextIndex(letters.size());
        letters += decoded(bytesOf(page));
    }
    letters_ = freedInBackground(std::make_shared<const std::string>(std::move(letters)));
}

char16_t Pages::unitAt(std::size_t offset) const
{
    const char* at = text_->data() + offset;
    if (!utf16_)
        return static_cast<unsigned char>(*at);
    return utf16_ == QStringConverter::Utf16LE ? qFromLittleEndian<quint16>(at) : qFromBigEndian<quint16>(at);
}

std::size_t Pages::pageWithLine(int line) const
{
    const auto page = std::ranges::lower_bound(starts_, line, {}, &Start::line);
    const bool startsPage = page != starts_.end() && page->line == line &&
                            (page == starts_.begin() || QChar::isSpace(unitAt(page->offset - (utf16_ ? 2 : 1))));
    return page - starts_.begin() - (startsPage ? 0 : 1);
}

std::size_t Pages::pageAt(std::uint32_t offset) const
{
    return std::ranges::upper_bound(starts_, offset, {}, &Start::offset) - starts_.begin() - 1;
}

std::size_t Pages::pageWithLetter(std::uint32_t offset) const
{
    return std::ranges::upper_bound(starts_, offset, {}, &Start::letter) - starts_.begin() - 1;
}

std::string_view Pages::bytesOf(std::size_t page) const
{
    const std::size_t end = page + 1 < size() ? starts_[page + 1].offset : text_->size();
    return std::string_view(*text_).substr(starts_[page].offset, end - starts_[page].offset);
}

std::string Pages::decoded(std::string_view bytes) const
{
    return utf16_ ? QString(QStringDecoder(*utf16_)(bytes)).toStdString() : std::string(bytes);
}

std::string Pages::textOf(std::size_t page) const
{
    std::string text = decoded(bytesOf(page));
    for (const char lineBreak : {'\n', '\r'})
        if (text.ends_with(lineBreak))
            text.pop_back();
    return text;
}

std::uint32_t Pages::intoPage(std::size_t page, std::uint32_t offset) const
{
    const std::uint32_t start = starts_[page].offset;
    return decoded(bytesOf(page).substr(0, std::max(offset, start) - start)).size();
}

std::uint32_t Pages::outOfPage(std::size_t page, std::uint32_t offset) const
{
    const std::uint32_t start = starts_[page].offset;
    if (!utf16_)
        return start + offset;
    const qsizetype units = QString::fromStdString(textOf(page).substr(0, offset)).size() + (page == 0 ? 1 : 0);
    return start + 2 * static_cast<std::uint32_t>(units);
}

} // namespace espalier::ui
