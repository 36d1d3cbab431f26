#include "model/pushdown_file.h"

#include "core/input_error.h"
#include "model/limits.h"
#include "model/reader/name_uses.h"
#include "model/reader/side_by_side.h"

#include <algorithm>
#include <array>

namespace espalier::model {
namespace {

enum class TokenKind : std::uint8_t {
    Name,
    Letter,
    UnclosedLetter,
    Arrow,
    OpenStack,
    CloseStack,
    Open,
    Close,
    Comment,
    Illegal,
    End,
};

struct Token {
    TokenKind kind;
    Span span;
};

constexpr auto continuesName = [] {
    std::array<bool, 256> table{};
    for (std::size_t c = 0; c < table.size(); ++c)
        table[c] = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '.';
    return table;
}();

class Lexer {
public:
    explicit Lexer(std::string_view text, std::size_t at = 0) : text_(text), at_(at == 0 ? startOf(text) : at) {}

    Token next()
    {
        skipWhile([](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); });
        const auto begin = static_cast<std::uint32_t>(at_);
        const TokenKind kind = at_ == text_.size() ? TokenKind::End : scan();
        return {kind, {begin, static_cast<std::uint32_t>(at_)}};
    }

private:
    template <class Test> void skipWhile(Test test)
    {
        std::size_t at = at_;
        while (at < text_.size() && test(text_[at]))
            ++at;
        at_ = at;
    }

    bool skip(std::string_view expected)
    {
        const bool found = text_.substr(at_).starts_with(expected);
        at_ += found ? expected.size() : 0;
        return found;
    }

    TokenKind scan()
    {
        const auto inName = [](char c) { return continuesName[static_cast<unsigned char>(c)]; };
        const char first = text_[at_++];
        if (inName(first)) {
            skipWhile(inName);
            return first > '9' ? TokenKind::Name : TokenKind::Illegal;
        }
        switch (first) {
        case '<':
            return TokenKind::OpenStack;
        case '>':
            return TokenKind::CloseStack;
        case '-':
            return skip("->") ? TokenKind::Arrow : TokenKind::Illegal;
        case '(':
            return TokenKind::Open;
        case ')':
            return TokenKind::Close;
        case '"':
            skipWhile([](char c) { return c != '"' && c != '\n' && c != '\r'; });
            return skip("\"") ? TokenKind::Letter : TokenKind::UnclosedLetter;
        case '#':
        case '%':
            skipWhile([](char c) { return c != '\n' && c != '\r'; });
            return TokenKind::Comment;
        default:
            skipWhile(continuesCodePoint);
            return TokenKind::Illegal;
        }
    }

    std::string_view text_;
    std::size_t at_;
};

/// Growing would hold two copies at once. Lines are seldom shorter, and pages that stay untouched cost nothing.
void reserveFor(std::size_t bytes, IdVector<PushdownRuleId, PushdownRule>& rules, Pool<SymbolId>& words)
{
    constexpr std::size_t bytesPerRule = 20;
    rules.reserve(bytes / bytesPerRule);
    words.reserve(bytes / bytesPerRule * 2);
}

/// Rules as they are read, with places of `NameUses` where their names will be numbered.
struct Draft {
    Draft(std::string_view text, std::size_t bytes) : controls(text, bytes), symbols(text, bytes), letters(text, bytes)
    {
        reserveFor(bytes, rules, words);
    }

    NameUses controls;
    NameUses symbols;
    NameUses letters;
    std::optional<Configuration> initial;
    IdVector<PushdownRuleId, PushdownRule> rules;
    Pool<SymbolId> words;
};

class Parser {
public:
    /// Starts between two rules, or at the beginning. `initialSpan` serves one message.
    Parser(std::string_view text, std::size_t at, Span initialSpan, Draft& draft, Budget& budget)
        : text_(text), lexer_(text, at), initialSpan_(initialSpan), draft_(draft), budget_(budget)
    {
        advance();
    }

    /// Where the next token begins.
    std::size_t position() const { return token_.span.begin; }

    Span readInitial()
    {
        const std::uint32_t begin = token_.span.begin;
        refuseDeclaration(token_, Lexer(lexer_).next());
        expect(TokenKind::Open, "the initial configuration, such as (q0 <Z>)");
        const ControlId control = readControl("the initial state");
        readWord();
        draft_.initial = {control, {word_.begin(), word_.end()}};
        expect(TokenKind::Close, "')'");
        return {begin, lastEnd_};
    }

    /// Those that begin before `end`.
    void readRules(std::size_t end)
    {
        while (position() < end)
            readRule();
    }

private:
    std::string_view textOf(Span span) const { return {text_.data() + span.begin, span.end - span.begin}; }

    void advance()
    {
        lastEnd_ = token_.span.end;
        for (token_ = lexer_.next(); token_.kind == TokenKind::Comment; token_ = lexer_.next())
            budget_.spend();
    }

    [[noreturn]] void refuseToken(std::string_view expected) const
    {
        if (token_.kind == TokenKind::UnclosedLetter)
            refuse(token_.span, "this letter has no closing quote on its line");
        const std::string start = "expected " + std::string(expected);
        if (token_.kind == TokenKind::End)
            refuse({lastEnd_, lastEnd_}, start + ", but the file ends");
        refuse(token_.span, start + ", but found " + quoted(textOf(token_.span)));
    }

    void expect(TokenKind kind, std::string_view expected)
    {
        if (token_.kind != kind)
            refuseToken(expected);
        advance();
    }

    std::uint32_t readName(NameUses& uses, std::string_view expected)
    {
        if (token_.kind != TokenKind::Name)
            refuseToken(expected);
        budget_.spend();
        const std::uint32_t place = uses.use(textOf(token_.span));
        advance();
        return place;
    }

    ControlId readControl(std::string_view expected)
    {
        return static_cast<ControlId>(readName(draft_.controls, expected));
    }

    /// Into `word_`.
    void readWord()
    {
        expect(TokenKind::OpenStack, "'<'");
        word_.clear();
        while (token_.kind != TokenKind::CloseStack)
            word_.push_back(static_cast<SymbolId>(readName(draft_.symbols, "a stack symbol or '>'")));
        advance();
    }

    /// Whether `word` opens one of Moped's declarations, and not a rule for a state of that name.
    bool opensDeclaration(Token word) const
    {
        constexpr std::array<std::string_view, 4> keywords{"define", "global", "local", "atoms"};
        return std::ranges::find(keywords, textOf(word.span)) != keywords.end();
    }

    void refuseDeclaration(Token word, Token following) const
    {
        if (following.kind != TokenKind::OpenStack && opensDeclaration(word))
            refuse(word.span, "Moped's " + quoted(textOf(word.span)) +
                                  " declarations are not read: write variables into the states and stack symbols");
    }

    [[noreturn]] void refuseParenthesis()
    {
        const Span open = token_.span;
        advance();
        advance();
        if (token_.kind == TokenKind::OpenStack)
            refuse(open, "a system has only one initial configuration", {{initialSpan_, "the first is here"}});
        refuse(open, "Moped's conditions on variables are not read: write variables into the states and stack symbols");
    }

    [[gnu::flatten]] void readRule()
    {
        if (token_.kind == TokenKind::Open)
            refuseParenthesis();
        const Token first = token_;
        const auto from = readControl("a rule, such as q0 <Z> --> q1 <A Z>");
        refuseDeclaration(first, token_);
        const std::uint32_t leftBegin = token_.span.begin;
        readWord();
        if (word_.size() != 1)
            refuse({leftBegin, lastEnd_}, "a rule reads exactly one stack symbol, not " + grouped(word_.size()));
        const SymbolId top = word_.front();
        expect(TokenKind::Arrow, "'-->'");
        const auto to = readControl("a state");
        readWord();
        auto letter = none<std::uint32_t>;
        if (token_.kind == TokenKind::Letter) {
            letter = draft_.letters.use(textOf({token_.span.begin + 1, token_.span.end - 1}));
            advance();
        }
        draft_.rules.append({from, top, to, draft_.words.add(word_), letter, {first.span.begin, lastEnd_}});
    }

    std::string_view text_;
    Lexer lexer_;
    Span initialSpan_;
    Draft& draft_;
    Budget& budget_;
    Token token_{TokenKind::End, {}};
    std::uint32_t lastEnd_ = 0;
    Vector<SymbolId> word_;
};

/// Numbers the names of the next part of a file, and appends its rules.
void adopt(Draft draft, PushdownSystem& system, Budget& budget)
{
    const Vector<std::uint32_t> controls = draft.controls.numberedIn(system.controls, budget);
    const Vector<std::uint32_t> symbols = draft.symbols.numberedIn(system.symbols, budget);
    const Vector<std::uint32_t> letters = draft.letters.numberedIn(system.letters, budget);
    const auto numberSymbols = [&](std::span<SymbolId> word) {
        for (SymbolId& symbol : word)
            symbol = static_cast<SymbolId>(symbols[indexOf(symbol)]);
    };
    if (draft.initial) {
        system.initial = std::move(*draft.initial);
        system.initial.control = static_cast<ControlId>(controls[indexOf(system.initial.control)]);
        numberSymbols(system.initial.stack);
    }
    const std::span<SymbolId> words = draft.words[{0, nextIndex(draft.words.size())}];
    numberSymbols(words);
    const std::uint32_t offset = system.words.add(words).begin;
    for (PushdownRule rule : draft.rules) {
        budget.spend();
        rule.from = static_cast<ControlId>(controls[indexOf(rule.from)]);
        rule.to = static_cast<ControlId>(controls[indexOf(rule.to)]);
        numberSymbols({&rule.top, 1});
        rule.pushed.begin += offset;
        if (rule.letter != none<std::uint32_t>)
            rule.letter = letters[rule.letter];
        system.rules.append(rule);
    }
}

/// The first token of a later line than that of `offset`.
std::size_t cutAfter(std::string_view text, std::size_t offset)
{
    Lexer lexer(text, std::min(text.find('\n', offset), text.size()));
    Token token = lexer.next();
    while (token.kind == TokenKind::Comment)
        token = lexer.next();
    return token.span.begin;
}

/// The rules that begin in a piece, which is read on the guess that it starts with one.
struct Piece {
    std::optional<Draft> draft; ///< Missing after an error.
    std::size_t stop = 0;       ///< Where the first token after its last rule begins.
};

Colour colourOf(TokenKind kind, bool inStack)
{
    switch (kind) {
    case TokenKind::Name:
        return inStack ? Colour::Nonterminal : Colour::State;
    case TokenKind::Letter:
        return Colour::Terminal;
    case TokenKind::Comment:
        return Colour::Comment;
    case TokenKind::UnclosedLetter:
    case TokenKind::Illegal:
        return Colour::Illegal;
    default:
        return Colour::Punctuation;
    }
}

} // namespace

std::shared_ptr<const PushdownSystem> readPushdown(std::string_view text, Budget& budget, const Pieces& pieces)
{
    requireFileWithinLimit(text.size());
    budget.enterPhase("reading", "rules");
    auto system = std::make_shared<PushdownSystem>();
    reserveFor(text.size(), system->rules, system->words);
    Draft opening(text, 0);
    Parser parser(text, 0, {}, opening, budget);
    system->initialSpan = parser.readInitial();
    std::size_t nextRule = parser.position();
    adopt(std::move(opening), *system, budget);

    const auto read = [&](std::size_t begin, std::size_t end, Budget& own) {
        Draft draft(text, end - begin);
        Parser ofPiece(text, begin, system->initialSpan, draft, own);
        ofPiece.readRules(end);
        return Piece{std::move(draft), ofPiece.position()};
    };
    const auto parse = [&](Span span, Piece& piece, Budget& own) {
        try {
            piece = read(span.begin, span.end, own);
        } catch (const InputError&) {
            piece = {};
        }
    };
    const auto merge = [&](Span span, Piece& piece, Budget& own) {
        if (!piece.draft || span.begin != nextRule)
            piece = read(nextRule, std::max<std::size_t>(nextRule, span.end), own);
        nextRule = piece.stop;
        adopt(std::move(*piece.draft), *system, own);
        budget.report(system->rules.size());
        return true;
    };
    readSideBySide<Piece>(text, nextRule, pieces, budget, std::bind_front(cutAfter, text), parse, merge);
    for (PushdownRule& rule : system->rules)
        rule.letter = std::min(rule.letter, static_cast<std::uint32_t>(system->letters.size()));
    return system;
}

std::vector<ColouredSpan> colourPushdown(std::string_view text)
{
    std::vector<ColouredSpan> spans;
    Lexer lexer(text);
    bool inStack = false;
    for (Token token = lexer.next(); token.kind != TokenKind::End; token = lexer.next()) {
        spans.push_back({token.span, colourOf(token.kind, inStack)});
        if (token.kind != TokenKind::Name && token.kind != TokenKind::Comment)
            inStack = token.kind == TokenKind::OpenStack;
    }
    return spans;
}

} // namespace espalier::model
