#include "model/xml/xml_reader.h"

#include "core/input_error.h"
#include "model/limits.h"

// Without it the header hides the limit on entities.
#define XML_DTD
#include <expat.h>

#include <algorithm>
#include <map>

namespace espalier::model {
namespace {

/// Expat applies it only past the first 8 MB.
constexpr std::uint32_t maxEntityGrowth = 10;

constexpr std::size_t pieceBytes = std::size_t{1} << 16;

std::string causeOf(XML_Error error, bool isBlank)
{
    switch (error) {
    case XML_ERROR_NO_ELEMENTS:
        return isBlank ? "the file is empty" : "the file ends before its root element is complete";
    case XML_ERROR_UNCLOSED_TOKEN:
        return "the file ends inside this tag or comment";
    case XML_ERROR_INVALID_TOKEN:
        return "this character is not allowed here: values go in quotes, '&' and '<' are written '&amp;' and '&lt;', "
               "and the text is UTF-8 unless it declares another encoding";
    case XML_ERROR_AMPLIFICATION_LIMIT_BREACH:
        return "entities expand to more than " + grouped(maxEntityGrowth) + " times the size of the text";
    case XML_ERROR_UNKNOWN_ENCODING:
        return "this encoding is not read: use UTF-8, UTF-16 or ISO-8859-1";
    case XML_ERROR_SYNTAX:
        return "this is not XML";
    default:
        return XML_ErrorString(error);
    }
}

} // namespace

class XmlReader::Expat {
public:
    Expat(XmlReader& reader, Budget& budget) : reader_(reader), budget_(budget) {}

    void parse(std::string_view before, Span stretch, std::string_view after);
    std::uint32_t offset() const
    {
        const std::size_t index = parsedBytes();
        return index < bytesBefore_ ? 0 : stretchBegin_ + static_cast<std::uint32_t>(index - bytesBefore_);
    }
    Span event() const { return {offset(), offset() + static_cast<std::uint32_t>(XML_GetCurrentByteCount(parser()))}; }
    bool declaresOtherEncoding() const { return declaresOtherEncoding_; }
    bool declaresEntities() const { return declaresEntities_; }
    std::uint32_t prologEnd() const { return prologEnd_; }

private:
    /// Makes a method into a handler. An exception must not pass through expat's frames, so it waits in `thrown_`.
    template <auto method, class... Arguments> static void call(void* data, Arguments... arguments)
    {
        auto& self = *static_cast<Expat*>(data);
        if (self.thrown_)
            return;
        try {
            (self.*method)(arguments...);
        } catch (...) {
            self.thrown_ = std::current_exception();
            XML_StopParser(self.parser(), XML_FALSE);
        }
    }

    XML_Parser parser() const { return parser_.get(); }
    std::size_t parsedBytes() const
    {
        return static_cast<std::size_t>(std::max(XML_GetCurrentByteIndex(parser()), 0L));
    }
    void setHandlers();
    void feed(std::string_view text, bool isLast);
    [[noreturn]] void explainFailure() const;

    void onStart(const char* name, const char** attributes)
    {
        budget_.spend(4);
        if (mayDropEntities_) [[unlikely]] {
            markup_.clear();
            XML_DefaultCurrent(parser());
            requireDeclaredEntities();
        }
        if (openTags_.empty()) [[unlikely]]
            prologEnd_ = event().end;
        openTags_.push_back(offset());
        reader_.open(name, attributes);
    }
    void onEnd(const char* /*name*/)
    {
        openTags_.pop_back();
        reader_.close();
    }
    void onText(const char* text, int length)
    {
        if (!std::all_of(text, text + length, isXmlBlank))
            refuse(reader_.firstWord(event()), "text is not allowed between elements");
    }
    void onDeclaration(const char* /*version*/, const char* encoding, int /*standalone*/)
    {
        // The other names that expat knows start with "ISO" or "US", and UTF-16 shows in the bytes.
        declaresOtherEncoding_ = encoding != nullptr && encoding[0] != '\0' && (encoding[1] | ' ') != 't';
    }
    void onSkippedEntity(const char* name, int /*isParameter*/) { refuseEntity(name); }
    void onMarkup(const char* text, int length) { markup_.append(text, static_cast<std::size_t>(length)); }
    void onEntity(const char* name, int isParameter, const char* value, int length, const char* /*base*/,
                  const char* /*system*/, const char* /*publicId*/, const char* /*notation*/)
    {
        declaresEntities_ = true;
        if (isParameter == 0 && value != nullptr)
            uncheckedEntities_.try_emplace(name, value, static_cast<std::size_t>(length));
    }
    void onNotStandalone()
    {
        isStandalone_ = false;
        watchEntities();
    }
    void watchEntities();
    void requireDeclaredEntities();
    [[noreturn]] void refuseEntity(std::string_view name) const;

    XmlReader& reader_;
    Budget& budget_;
    std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser_{XML_ParserCreate(nullptr), XML_ParserFree};
    std::exception_ptr thrown_;
    std::vector<std::uint32_t> openTags_;
    std::size_t bytesBefore_ = 0;
    std::size_t fed_ = 0;
    std::uint32_t stretchBegin_ = 0;
    std::uint32_t prologEnd_ = 0;
    bool declaresOtherEncoding_ = false;
    bool declaresEntities_ = false;
    bool isStandalone_ = true;
    bool hasAmpersand_ = false; ///< In what has been fed.
    bool mayDropEntities_ = false;
    std::string markup_;
    /// Each declared entity, with its value until the references in that have been checked.
    std::map<std::string, std::string, std::less<>> uncheckedEntities_{
        {"amp", ""}, {"apos", ""}, {"gt", ""}, {"lt", ""}, {"quot", ""}};
};

void XmlReader::Expat::setHandlers()
{
    XML_SetUserData(parser(), this);
    XML_SetElementHandler(parser(), call<&Expat::onStart>, call<&Expat::onEnd>);
    XML_SetCharacterDataHandler(parser(), call<&Expat::onText>);
    XML_SetXmlDeclHandler(parser(), call<&Expat::onDeclaration>);
    XML_SetSkippedEntityHandler(parser(), call<&Expat::onSkippedEntity>);
    XML_SetEntityDeclHandler(parser(), call<&Expat::onEntity>);
    XML_SetExternalEntityRefHandler(
        parser(),
        [](XML_Parser, const char*, const char*, const char*, const char*) -> int { return XML_STATUS_ERROR; });
    // A handler, even an empty one, keeps the name of the DTD from `onMarkup`.
    XML_SetStartDoctypeDeclHandler(parser(), [](void*, const char*, const char*, const char*, int) {});
    XML_SetNotStandaloneHandler(parser(), [](void* data) -> int {
        call<&Expat::onNotStandalone>(data);
        return XML_STATUS_OK;
    });
    XML_SetBillionLaughsAttackProtectionMaximumAmplification(parser(), static_cast<float>(maxEntityGrowth));
}

/// Once a DOCTYPE names a file that might declare more entities, expat drops an undeclared one from an attribute
/// without a word. So from then on the markup of each start tag, and of the DOCTYPE's default values, is looked at
/// here.
void XmlReader::Expat::watchEntities()
{
    if (mayDropEntities_ || isStandalone_ || !hasAmpersand_)
        return;
    mayDropEntities_ = true;
    XML_SetDefaultHandlerExpand(parser(), call<&Expat::onMarkup>);
    XML_SetCommentHandler(parser(), [](void*, const char*) {});
    XML_SetProcessingInstructionHandler(parser(), [](void*, const char*, const char*) {});
    XML_SetEndDoctypeDeclHandler(parser(), call<&Expat::requireDeclaredEntities>);
}

void XmlReader::Expat::requireDeclaredEntities()
{
    for (std::size_t at = markup_.find('&'); at != std::string::npos; at = markup_.find('&', at + 1)) {
        budget_.spend();
        const std::size_t end = markup_.find_first_of(";&", at + 1);
        if (end == std::string::npos || markup_[end] == '&' || markup_[at + 1] == '#')
            continue;
        const std::string_view name = std::string_view(markup_).substr(at + 1, end - at - 1);
        const auto entity = uncheckedEntities_.find(name);
        if (entity == uncheckedEntities_.end())
            refuseEntity(name);
        markup_ += std::exchange(entity->second, {});
    }
}

void XmlReader::Expat::refuseEntity(std::string_view name) const
{
    const std::string reference = '&' + std::string(name) + ';';
    Span place = event();
    if (const auto at = reader_.text_.substr(0, place.end).find(reference, place.begin); at != std::string_view::npos)
        place = {static_cast<std::uint32_t>(at), static_cast<std::uint32_t>(at + reference.size())};
    refuse(place, "the entity " + quoted(reference) + " is not declared in this file");
}

void XmlReader::Expat::parse(std::string_view before, Span stretch, std::string_view after)
{
    if (!parser_)
        throw BudgetExhausted(Resource::Memory);
    setHandlers();
    bytesBefore_ = before.size();
    stretchBegin_ = stretch.begin;
    if (!before.empty())
        feed(before, false);
    feed(reader_.text_.substr(stretch.begin, stretch.end - stretch.begin), after.empty());
    if (!after.empty())
        feed(after, true);
}

void XmlReader::Expat::feed(std::string_view text, bool isLast)
{
    do {
        // Expat copies what it is given, so small pieces save the memory of a second text. It also starts an unfinished
        // tag afresh with each piece, so pieces double while one tag lasts.
        const std::string_view piece = text.substr(0, std::max(pieceBytes, fed_ - parsedBytes()));
        text.remove_prefix(piece.size());
        fed_ += piece.size();
        if (piece.size() > pieceBytes)
            budget_.charge(piece.size() * 4);
        budget_.spend(piece.size() / 64);
        hasAmpersand_ = hasAmpersand_ || piece.find('&') != std::string_view::npos;
        watchEntities();
        if (XML_Parse(parser(), piece.data(), static_cast<int>(piece.size()), isLast && text.empty() ? 1 : 0) !=
            XML_STATUS_OK)
            explainFailure();
    } while (!text.empty());
}

void XmlReader::Expat::explainFailure() const
{
    if (thrown_)
        std::rethrow_exception(thrown_);
    const XML_Error error = XML_GetErrorCode(parser());
    if (error == XML_ERROR_NO_MEMORY)
        throw BudgetExhausted(Resource::Memory);
    const auto size = static_cast<std::uint32_t>(reader_.text_.size());
    const Span place{std::min(offset(), size), std::min(offset() + reader_.unitBytes_, size)};
    if (error == XML_ERROR_EXTERNAL_ENTITY_HANDLING)
        refuse(place, "this entity stands for another file, which is never read");
    if (error == XML_ERROR_TAG_MISMATCH)
        refuse({place.begin, reader_.skipTo(place.begin, ">")}, "this end tag does not match the element that is open",
               {{reader_.nameSpan(openTags_.back()), "this element is still open"}});
    std::vector<Remark> remarks;
    if (error == XML_ERROR_NO_ELEMENTS && !openTags_.empty())
        remarks.push_back({reader_.nameSpan(openTags_.back()), "this element is still open"});
    refuse(place, causeOf(error, reader_.skipBlanks(0) >= size), std::move(remarks));
}

XmlReader::XmlReader(std::string_view text, Budget& budget)
    : text_(text), expat_(std::make_unique<Expat>(*this, budget))
{
    if (text.size() < 2)
        return;
    const bool isBigEndian = text.starts_with("\xFE\xFF") || text[0] == '\0';
    if (isBigEndian || text.starts_with("\xFF\xFE") || text[1] == '\0') {
        unitBytes_ = 2;
        lowByte_ = isBigEndian ? 1 : 0;
    }
}

XmlReader::~XmlReader() = default;

void XmlReader::read()
{
    read({}, {0, static_cast<std::uint32_t>(text_.size())}, {});
}

void XmlReader::read(std::string_view before, Span stretch, std::string_view after)
{
    requireFileWithinLimit(text_.size());
    expat_->parse(before, stretch, after);
}

std::optional<std::string_view> XmlReader::prolog() const
{
    if (unitBytes_ != 1 || expat_->declaresEntities())
        return std::nullopt;
    return text_.substr(0, expat_->prologEnd());
}

bool XmlReader::isUtf8() const
{
    return unitBytes_ == 1 && !expat_->declaresOtherEncoding();
}

void XmlReader::fail(Diagnostic error) const
{
    const auto isUnsafe = [&](char letter) {
        return std::string_view("&<'\"").find(letter) != std::string_view::npos || ((letter & 0x80) != 0 && !isUtf8());
    };
    std::erase_if(error.fixes, [&](const Fix& fix) {
        return unitBytes_ != 1 || std::ranges::any_of(fix.edits, [&](const Edit& edit) {
                   return edit.span.empty() || std::ranges::any_of(edit.replacement, isUnsafe);
               });
    });
    throw InputError(std::move(error));
}

Span XmlReader::tag() const
{
    return expat_->event();
}

std::uint32_t XmlReader::tagBegin() const
{
    return expat_->offset();
}

char XmlReader::asciiAt(std::uint32_t offset) const
{
    if (offset + unitBytes_ > text_.size())
        return '\0';
    return unitBytes_ == 2 && text_[offset + 1 - lowByte_] != '\0' ? '?' : text_[offset + lowByte_];
}

std::uint32_t XmlReader::skipBlanks(std::uint32_t offset) const
{
    while (isXmlBlank(asciiAt(offset)))
        offset += unitBytes_;
    return offset;
}

std::uint32_t XmlReader::skipTo(std::uint32_t offset, std::string_view stops) const
{
    while (asciiAt(offset) != '\0' && stops.find(asciiAt(offset)) == std::string_view::npos)
        offset += unitBytes_;
    return offset;
}

Span XmlReader::nameSpan(std::uint32_t tag) const
{
    if (asciiAt(tag) != '<')
        return {tag, tag};
    return {tag + unitBytes_, skipTo(tag, " \t\r\n/>")};
}

bool XmlReader::spells(Span span, std::string_view word) const
{
    std::uint32_t at = span.begin;
    return span.end - span.begin == word.size() * unitBytes_ && std::ranges::all_of(word, [&](char letter) {
               return asciiAt(std::exchange(at, at + unitBytes_)) == letter;
           });
}

XmlReader::AttributePlace XmlReader::locate(std::uint32_t tag, std::string_view attribute) const
{
    const Span name = nameSpan(tag);
    for (std::uint32_t at = skipBlanks(name.end); !name.empty() && skipTo(at, "=/>") != at;) {
        const Span key{at, skipTo(at, " \t\r\n=")};
        const std::uint32_t quote = skipTo(key.end, "'\"");
        const Span value{quote + unitBytes_, skipTo(quote + unitBytes_, asciiAt(quote) == '"' ? "\"" : "'")};
        if (spells(key, attribute))
            return {key, value};
        at = skipBlanks(value.end + unitBytes_);
    }
    return {{tag, tag}, {tag, tag}};
}

Span XmlReader::keySpan(std::uint32_t tag, std::string_view attribute) const
{
    return locate(tag, attribute).key;
}

Span XmlReader::valueSpan(std::uint32_t tag, std::string_view attribute) const
{
    return locate(tag, attribute).value;
}

Span XmlReader::firstWord(Span span) const
{
    const std::uint32_t begin = std::min(skipBlanks(span.begin), span.end);
    std::uint32_t end = begin;
    while (end < span.end && !isXmlBlank(asciiAt(end)))
        end += unitBytes_;
    return {begin, end};
}

} // namespace espalier::model
