#include "logic/reader/lexer.h"

#include "core/strays.h"

namespace espalier::logic {
namespace {

constexpr char controlZ = '\x1A';

constexpr bool isBlank(char letter)
{
    return letter == ' ' || (letter >= '\t' && letter <= '\r');
}

} // namespace

Lexer::Lexer(Logic logic, std::string_view text) : logic_(logic), text_(text), at_(startOf(text)) {}

Token Lexer::next()
{
    Token token = nextOrComment();
    while (token.symbol == Symbol::Comment)
        token = nextOrComment();
    return token;
}

Token Lexer::nextOrComment()
{
    while (at_ < text_.size() && (isBlank(text_[at_]) || rest().starts_with(noBreakSpace)))
        at_ += isBlank(text_[at_]) ? 1 : noBreakSpace.size();
    if (at_ == text_.size() || (logic_ == Logic::Hybrid && text_[at_] == controlZ))
        return {.span = {lastEnd_, lastEnd_}, .site = {lastEnd_, lastEnd_}};

    const auto begin = static_cast<std::uint32_t>(at_);
    const Symbol symbol = scan();
    const Span span{begin, static_cast<std::uint32_t>(at_)};
    const Token token{.symbol = symbol, .span = span, .site = span, .text = text_.substr(begin, at_ - begin)};
    if (symbol != Symbol::Comment) {
        lastEnd_ = span.end;
        context_ = contextAfter(token);
    }
    return token;
}

Symbol Lexer::scan()
{
    const char first = text_[at_];
    if (logic_ == Logic::Mu && rest().starts_with("(*"))
        return scanBlockComment();
    if (logic_ != Logic::Mu && (first == '#' || rest().starts_with("//"))) {
        skipTo("\r\n");
        return Symbol::Comment;
    }
    if (first == '"' || (first == '\'' && logic_ == Logic::Mu))
        return scanQuotation();
    if (context_ == Context::LibraryList && first != ',')
        return scanFileName();
    return startsWord(first) ? scanWord() : scanSign();
}

Symbol Lexer::scanBlockComment()
{
    const std::size_t close = text_.find("*)", at_ + 2);
    at_ = close == std::string_view::npos ? text_.size() : close + 2;
    return close == std::string_view::npos ? Symbol::UnclosedComment : Symbol::Comment;
}

Symbol Lexer::scanQuotation()
{
    const char quote = text_[at_++];
    const bool isRegexp = quote == '\'';
    while (at_ < text_.size() && text_[at_] != '\n' && text_[at_] != '\r') {
        const char letter = text_[at_++];
        if (letter == quote)
            return isRegexp ? Symbol::Regexp : Symbol::String;
        if (letter == '\\' && (rest().starts_with(quote) || (isRegexp && rest().starts_with('\\'))))
            ++at_;
    }
    return Symbol::UnclosedQuote;
}

Symbol Lexer::scanFileName()
{
    const std::size_t begin = at_;
    skipTo(", \t\n\v\f\r");
    return text_.substr(begin, at_ - begin) == "end_library" ? Symbol::EndLibrary : Symbol::FileName;
}

Symbol Lexer::scanWord()
{
    const std::size_t begin = at_;
    const bool isArgument = context_ == Context::AtomArgument;
    if (at_ < operatorsEnd_ || (logic_ == Logic::Hybrid && isUpper(text_[at_]) && !isArgument))
        return symbolOfWord(text_.substr(at_++, 1), Symbol::Illegal);

    // The names of a pushdown system may hold dots, and the variables of MSO primes.
    const auto continuesWord = [&](char letter) {
        return startsWord(letter) || (letter >= '0' && letter <= '9') ||
               (letter == '.' && (isArgument || logic_ == Logic::Mso)) || (letter == '\'' && logic_ == Logic::Mso);
    };
    while (at_ < text_.size() && continuesWord(text_[at_]))
        ++at_;
    const std::string_view word = text_.substr(begin, at_ - begin);
    if (isArgument && logic_ != Logic::Mu)
        return Symbol::Name;
    if (logic_ == Logic::Ctl && word.find_first_not_of(joinableOperators) == std::string_view::npos)
        operatorsEnd_ = std::exchange(at_, begin + 1);
    return symbolOfWord(text_.substr(begin, at_ - begin), Symbol::Name);
}

Symbol Lexer::scanSign()
{
    for (const auto& [text, symbol] : spellingsOf(logic_)) {
        if (text.front() == text_[at_] && rest().starts_with(text)) {
            at_ += text.size();
            return symbol;
        }
    }
    ++at_;
    while (at_ < text_.size() && continuesCodePoint(text_[at_]))
        ++at_;
    return Symbol::Illegal;
}

Symbol Lexer::symbolOfWord(std::string_view word, Symbol otherwise) const
{
    const std::span<const Spelling> spellings = spellingsOf(logic_);
    const auto found = std::ranges::find(spellings, word, &Spelling::text);
    return found == spellings.end() ? otherwise : found->symbol;
}

Lexer::Context Lexer::contextAfter(const Token& token) const
{
    if (token.symbol == Symbol::Library || (context_ == Context::LibraryList && token.symbol != Symbol::EndLibrary))
        return Context::LibraryList;
    if (logic_ == Logic::Hybrid && (token.symbol == Symbol::At || token.symbol == Symbol::Bind))
        return Context::AfterBinder;
    if (logic_ != Logic::Mso && context_ == Context::Formula && namesAtom(token.text))
        return Context::AfterAtomName;
    return context_ == Context::AfterAtomName && token.symbol == Symbol::Open ? Context::AtomArgument
                                                                              : Context::Formula;
}

void Lexer::skipTo(std::string_view characters)
{
    at_ = std::min(text_.find_first_of(characters, at_), text_.size());
}

} // namespace espalier::logic
