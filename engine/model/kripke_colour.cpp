// Colours XML that may be half typed, which expat would give up on.
#include "model/kripke_file.h"
#include "model/xml/kripke_syntax.h"

#include <algorithm>

namespace espalier::model {
namespace {

Colour colourOfValue(std::string_view element, std::string_view key)
{
    const auto* spelling = std::ranges::find(kripkeSpellings, element, &KripkeSpelling::element);
    if (spelling == kripkeSpellings.end() || key.empty())
        return Colour::Prose;
    if (key != spelling->attributes[0])
        return key == spelling->attributes[1] ? Colour::State : Colour::Prose;
    switch (static_cast<KripkeTag>(spelling - kripkeSpellings.begin())) {
    case KripkeTag::Modality:
        return Colour::Terminal;
    case KripkeTag::Proposition:
    case KripkeTag::Nominal:
        return Colour::Nonterminal;
    default:
        return Colour::State;
    }
}

class Painter {
public:
    explicit Painter(std::string_view text) : text_(text), at_(startOf(text)) {}

    std::vector<ColouredSpan> paint()
    {
        while (skipBlanks()) {
            if (isAt("<!--"))
                take(after("-->"), Colour::Comment);
            else if (isAt("<?"))
                take(after("?>"), Colour::Marker);
            else if (isAt("<!") || isAt("]"))
                paintDeclaration();
            else if (isAt("<"))
                paintTag();
            else
                take(nextOf("<] \t\r\n", at_), isAt("&") || isAt("%") ? Colour::Marker : Colour::Illegal);
        }
        return std::move(spans_);
    }

private:
    static constexpr std::string_view nameEnds = " \t\r\n<>/='\"";

    bool isAt(std::string_view prefix) const { return text_.substr(at_).starts_with(prefix); }
    std::size_t nextOf(std::string_view stops, std::size_t from) const
    {
        return std::min(text_.find_first_of(stops, from), text_.size());
    }
    std::size_t after(std::string_view closer) const
    {
        const std::size_t found = text_.find(closer, at_ + 1);
        return found == std::string_view::npos ? text_.size() : found + closer.size();
    }
    bool skipBlanks()
    {
        while (at_ < text_.size() && isXmlBlank(text_[at_]))
            ++at_;
        return at_ < text_.size();
    }
    std::string_view take(std::size_t end, Colour colour)
    {
        if (end > at_)
            spans_.push_back({{static_cast<std::uint32_t>(at_), static_cast<std::uint32_t>(end)}, colour});
        const std::size_t begin = std::exchange(at_, end);
        return text_.substr(begin, end - begin);
    }

    void paintDeclaration()
    {
        std::size_t end = nextOf("[>'\"", at_);
        while (end < text_.size() && (text_[end] == '"' || text_[end] == '\''))
            end = nextOf("[>'\"", nextOf(text_.substr(end, 1), end + 1) + 1);
        take(std::min(end + 1, text_.size()), Colour::Marker);
    }

    void paintTag()
    {
        take(at_ + (isAt("</") ? 2 : 1), Colour::Punctuation);
        const std::string_view element = take(nextOf(nameEnds, at_), Colour::Keyword);
        std::string_view key;
        while (skipBlanks() && !isAt("<")) {
            if (isAt("\"") || isAt("'")) {
                // No value holds a '<', so one that is not closed yet ends there.
                const std::size_t end = nextOf(isAt("'") ? "'<" : "\"<", at_ + 1);
                take(end < text_.size() && text_[end] != '<' ? end + 1 : end, colourOfValue(element, key));
            } else if (isAt("=") || isAt("/") || isAt(">")) {
                if (take(at_ + 1, Colour::Punctuation) == ">")
                    return;
            } else {
                key = take(nextOf(nameEnds, at_), Colour::Parameter);
            }
        }
    }

    std::string_view text_;
    std::size_t at_;
    std::vector<ColouredSpan> spans_;
};

} // namespace

std::vector<ColouredSpan> colourKripke(std::string_view text)
{
    return Painter(text).paint();
}

} // namespace espalier::model
