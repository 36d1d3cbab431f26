// The tokens of one line of an `.aut` file. Reading is most of the time that a large model takes, so all that a correct
// line needs is inline, and numbers are read a word at a time.
#pragma once

#include "core/colour.h"
#include "model/reader/words.h"
#include "model/transition_system.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace espalier::model {

/// Each call skips blanks first. What does not find its token throws InputError.
class AldebaranLine {
public:
    struct Number {
        std::uint64_t value; ///< Stops growing far above every limit.
        Span span;
    };

    AldebaranLine(std::string_view text, std::size_t start)
        : text_(text), at_(start), end_(std::min(text.find('\n', start), text.size()))
    {
    }

    /// Where the next line starts.
    std::size_t next() const { return end_ + 1; }

    bool isAtEnd()
    {
        while (at_ < end_ && isBlank(text_[at_]))
            ++at_;
        return at_ == end_;
    }
    void expectEnd()
    {
        if (!isAtEnd()) [[unlikely]]
            fail(*this, "the end of the line");
    }
    void expect(char mark)
    {
        if (!skip(mark)) [[unlikely]]
            failToFind(*this, mark);
    }
    /// Where mCRL2 may write a distribution over states.
    void expectAfterState(char mark)
    {
        if (!skip(mark)) [[unlikely]]
            failAfterState(*this, mark);
    }
    bool skipWord(std::string_view word)
    {
        const bool isThere = !isAtEnd() && text_.substr(at_).starts_with(word);
        at_ += isThere ? word.size() : 0;
        return isThere;
    }

    [[gnu::always_inline]] Number number(const char* meaning)
    {
        if (isAtEnd() || !isDigit(text_[at_])) [[unlikely]]
            fail(*this, meaning);
        const std::size_t start = at_;
        std::uint64_t value = text_.size() - at_ >= wordBytes ? leadingDigits() : 0;
        for (; at_ < end_ && isDigit(text_[at_]); ++at_)
            value = std::min(value * 10 + static_cast<std::uint64_t>(text_[at_] - '0'), std::uint64_t{1} << 48);
        return {value, spanFrom(start)};
    }

    WorldId state(Number number, std::uint32_t states) const
    {
        if (number.value >= states) [[unlikely]]
            refuseState(text_, number.span, states);
        return static_cast<WorldId>(number.value);
    }

    /// Without its quotes.
    [[gnu::always_inline]] std::string_view label()
    {
        if (skip('"')) {
            const std::size_t start = at_;
            const std::size_t closing = lastQuote();
            if (closing == std::string_view::npos) [[unlikely]]
                refuseOpenLabel(*this);
            at_ = closing + 1;
            return {text_.data() + start, closing - start};
        }
        const std::size_t start = at_;
        if (!skipBareLabel()) [[unlikely]]
            fail(*this, "a label, in double quotes unless it is a name");
        return {text_.data() + start, at_ - start};
    }

    /// Appends the tokens of the rest of the line, whatever it holds.
    void colour(std::vector<ColouredSpan>& spans);

    // A failure takes the line by value, which lets the reader keep it in registers.
    [[noreturn]] static void fail(AldebaranLine line, std::string_view expected);

private:
    [[noreturn]] static void failToFind(AldebaranLine line, char mark);
    [[noreturn]] static void failAfterState(AldebaranLine line, char mark);
    [[noreturn]] static void refuseOpenLabel(AldebaranLine line);
    [[noreturn]] static void refuseState(std::string_view text, Span span, std::uint32_t states);

    static bool isBlank(char letter) { return letter == ' ' || letter == '\t' || letter == '\r'; }
    static bool isDigit(char letter) { return letter >= '0' && letter <= '9'; }
    static bool isLetter(char letter) { return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z'); }

    Span spanFrom(std::size_t start) const
    {
        return {static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(at_)};
    }

    bool skip(char mark)
    {
        if ((at_ == end_ || text_[at_] != mark) && (isAtEnd() || text_[at_] != mark))
            return false;
        ++at_;
        return true;
    }

    bool skipBareLabel()
    {
        if (skip('*'))
            return true;
        if (at_ == end_ || !isLetter(text_[at_]))
            return false;
        while (at_ < end_ && (isLetter(text_[at_]) || isDigit(text_[at_]) || text_[at_] == '_'))
            ++at_;
        return true;
    }

    std::size_t lastQuote() const
    {
        const void* quote = memrchr(text_.data() + at_, '"', end_ - at_);
        return quote ? static_cast<std::size_t>(static_cast<const char*>(quote) - text_.data())
                     : std::string_view::npos;
    }

    /// Reads one to eight digits without a branch, by adding neighbours in pairs three times.
    std::uint64_t leadingDigits()
    {
        constexpr std::uint64_t eachByte = 0x0101010101010101;
        std::uint64_t word = wordAt(text_.data() + at_) ^ (eachByte * '0');
        const std::uint64_t others = ((word + eachByte * (0x80 - 10)) | word) & (eachByte * 0x80);
        const auto digits = static_cast<std::size_t>(std::countr_zero(others)) / 8;
        at_ += digits;
        word <<= 8 * (wordBytes - digits);
        word = (word * 10 + (word >> 8)) & 0x00FF00FF00FF00FF;
        word = (word * 100 + (word >> 16)) & 0x0000FFFF0000FFFF;
        return (word * 10'000 + (word >> 32)) & 0xFFFFFFFF;
    }

    /// Passes one token of any kind. Requires that the line has one left.
    Colour skipToken();

    std::string_view text_;
    std::size_t at_;
    std::size_t end_;
};

} // namespace espalier::model
