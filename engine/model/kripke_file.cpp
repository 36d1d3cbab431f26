// Parsing takes most of the time, so a large file is cut before tags, and each piece has a parser of its own, which is
// given the start and end tags of the elements round it. A cut is only a guess, since it may lie in a comment, say. But
// then the piece before it is no document, and the file is read again in one go. So is one with a mistake of syntax.
#include "model/kripke_file.h"

#include "core/input_error.h"
#include "model/reader/side_by_side.h"
#include "model/xml/kripke_linker.h"

namespace espalier::model {
namespace {

/// Lists the elements from the offset `from` on.
class Recorder : public KripkeParser {
public:
    Recorder(std::string_view text, std::uint32_t from, Budget& budget) : KripkeParser(text, budget), from_(from) {}

    KripkeElements parsed;

protected:
    void enter(KripkeTag kind, const Values& values) override
    {
        const std::uint32_t tag = tagBegin();
        if (kind == KripkeTag::Structure || tag < from_)
            return;
        parsed.letters.append(values[0]).append(values[1]);
        parsed.elements.push_back(
            {tag, kind, {static_cast<std::uint32_t>(values[0].size()), static_cast<std::uint32_t>(values[1].size())}});
    }

private:
    std::uint32_t from_;
};

class WholeReader : private Recorder {
public:
    WholeReader(std::string_view text, const Pieces& pieces, Budget& budget)
        : Recorder(text, 0, budget), text_(text), pieces_(pieces), budget_(budget), linker_(*this, text.size())
    {
    }

    std::shared_ptr<TransitionSystem> run() &&
    {
        try {
            read();
        } catch (const InputError&) {
            link(); // What came before may hold an earlier mistake.
            throw;
        }
        link();
        return std::move(linker_).finish(budget_);
    }

private:
    void enter(KripkeTag kind, const Values& values) override
    {
        Recorder::enter(kind, values);
        if (parsed.letters.size() < pieces_.bytes / 8)
            return;
        link();
        pieces_.onRead(text_.substr(linked_, tagBegin() - linked_));
        budget_.report(linked_ = tagBegin());
    }

    void link() { linker_.add(std::exchange(parsed, {}), budget_); }

    std::string_view text_;
    const Pieces& pieces_;
    Budget& budget_;
    KripkeLinker linker_;
    std::uint32_t linked_ = 0;
};

bool startsElement(std::string_view text, std::size_t offset, KripkeTag kind)
{
    return offset < text.size() && text.substr(offset + 1).starts_with(spellingOf(kind).element);
}

/// The first start tag from `offset` on, other than the root's, or else the end.
std::size_t cutAfter(std::string_view text, std::size_t offset)
{
    using enum KripkeTag;
    for (; (offset = text.find('<', offset)) != std::string_view::npos; ++offset)
        for (const KripkeTag kind : {Pair, World, Modality, Proposition, Nominal})
            if (startsElement(text, offset, kind))
                return offset;
    return text.size();
}

/// Says whether the piece is a document, with `opening` and the end tags that its cut calls for.
bool parsePiece(Recorder& recorder, std::string_view text, std::string_view opening, Span piece)
try {
    std::string_view closing = "</modality></hl-kripke-struct>";
    if (!startsElement(text, piece.end, KripkeTag::Pair))
        closing = piece.end == text.size() ? "" : closing.substr(closing.rfind('<'));
    recorder.read(opening, piece, closing);
    return true;
} catch (const InputError&) {
    return false;
}

/// Null if the text is to be read in one go.
std::shared_ptr<TransitionSystem> readInPieces(std::string_view text, const Pieces& pieces, Budget& budget)
{
    const Span head{0, static_cast<std::uint32_t>(cutAfter(text, pieces.bytes / 16))};
    Recorder first(text, 0, budget);
    constexpr std::size_t longestProlog = 1 << 15;
    const auto prolog = parsePiece(first, text, {}, head) ? first.prolog() : std::nullopt;
    if (!prolog || prolog->size() > longestProlog)
        return nullptr;
    KripkeLinker linker(first, text.size());
    linker.add(std::exchange(first.parsed, {}), budget);
    pieces.onRead(text.substr(0, head.end));

    struct Piece {
        KripkeElements parsed;
        bool isDocument = false;
    };
    const std::string beforePair = std::string(*prolog) + "<modality label='_'>";
    const auto parse = [&](Span span, Piece& piece, Budget& own) {
        Recorder recorder(text, span.begin, own);
        recorder.parsed = std::move(piece.parsed); // For its memory.
        recorder.parsed.clear();
        piece.isDocument =
            parsePiece(recorder, text, startsElement(text, span.begin, KripkeTag::Pair) ? beforePair : *prolog, span);
        piece.parsed = std::move(recorder.parsed);
    };
    const auto merge = [&](Span span, const Piece& piece, Budget& own) {
        if (piece.isDocument)
            linker.add(piece.parsed, own);
        budget.report(span.end);
        return piece.isDocument;
    };
    if (!readSideBySide<Piece>(text, head.end, pieces, budget, std::bind_front(cutAfter, text), parse, merge))
        return nullptr;
    return std::move(linker).finish(budget);
}

} // namespace

std::shared_ptr<TransitionSystem> readKripke(std::string_view text, Budget& budget, const Pieces& pieces)
{
    budget.enterPhase("reading", "bytes");
    if (text.size() > 2 * pieces.bytes)
        if (auto system = readInPieces(text, pieces, budget))
            return system;
    return WholeReader(text, pieces, budget).run();
}

} // namespace espalier::model
