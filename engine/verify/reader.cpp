#include "verify/reader.h"

#include "core/wording.h"

namespace espalier::verify {
namespace {

using namespace evidence;

constexpr std::uint32_t deepestNesting = 200;

constexpr bool isNameByte(char byte)
{
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || (byte >= '0' && byte <= '9') ||
           byte == '_' || byte == '\'';
}

/// Thrown at the first fault.
struct Refusal {
    Diagnostic fault;
};

class Reader {
public:
    Reader(const Problem& problem, std::string_view text, Budget& budget)
        : problem_(problem), text_(text), budget_(budget)
    {
        for (const model::RuleId rule : problem.scheme.rules.ids()) {
            budget.spend();
            if (problem.scheme.rules[rule].isDefined())
                rules_.emplace(problem.scheme.rules[rule].name, rule);
        }
        for (const model::StateId state : problem.automaton.states.ids())
            states_.emplace(problem.automaton.states[state].name, types().state(state));
    }

    Certificate read()
    {
        if (text_.size() >= std::numeric_limits<std::uint32_t>::max())
            refuse({}, "a certificate must be smaller than 4 GB");
        span_.end = startOf(text_);
        certificate_.covered.begin = span_.end;
        advance();
        readHeader();
        while (readStatement()) {
        }
        certificate_.checksum = takeWord("the checksum");
        if (!token_.empty())
            refuseToken("the end of the certificate");
        for (const Span use : forwardUses_)
            if (!intersections_[textOf(use)].isDefined)
                refuse(use, quoted(textOf(use)) + " is not defined");
        return std::move(certificate_);
    }

private:
    struct NamedIntersection {
        IntersectionId id = none<IntersectionId>;
        bool isDefined = false;
    };

    // Tokens

    void advance()
    {
        budget_.spend();
        lastEnd_ = span_.end;
        std::uint32_t at = span_.end;
        while (at < text_.size() && isBlank(text_[at]))
            ++at;
        span_.begin = at;
        const std::string_view rest = text_.substr(at);
        if (rest.starts_with("->") || rest.starts_with("/\\")) {
            at += 2;
        } else if (!rest.empty()) {
            const bool isName = isNameByte(rest[0]) || rest[0] == '#' || rest[0] == '$';
            for (++at; isName && at < text_.size() && isNameByte(text_[at]);)
                ++at;
        }
        span_.end = at;
        token_ = textOf(span_);
    }

    std::string_view textOf(Span span) const { return text_.substr(span.begin, span.end - span.begin); }
    bool atWord() const { return !token_.empty() && isNameByte(token_[0]); }

    bool accept(std::string_view token)
    {
        if (token_ != token)
            return false;
        advance();
        return true;
    }

    void expect(std::string_view token)
    {
        if (!accept(token))
            refuseToken(quoted(token));
    }

    Span take()
    {
        const Span taken = span_;
        advance();
        return taken;
    }

    Span takeWord(const std::string& wanted)
    {
        if (!atWord())
            refuseToken(wanted);
        return take();
    }

    [[noreturn]] static void refuse(Span span, std::string cause)
    {
        throw Refusal{{.span = span, .message = std::move(cause)}};
    }

    [[noreturn]] void refuseToken(const std::string& wanted) const
    {
        if (token_.empty())
            refuse({lastEnd_, lastEnd_}, "the certificate is cut short: expected " + wanted);
        const bool isPrintable = token_[0] > ' ' && token_[0] <= '~';
        refuse(span_, "expected " + wanted + ", not " +
                          (isPrintable ? quoted(token_) : "a character outside printable ASCII"));
    }

    // Statements

    void readHeader()
    {
        if (!accept("espalier") || !accept("certificate"))
            refuse(span_, "this is not a certificate: it does not start with 'espalier certificate'");
        if (const Span version = takeWord("a version"); textOf(version) != formatVersion)
            refuse(version, "this certificate has version " + quoted(textOf(version)) + ", and only version " +
                                std::string(formatVersion) + " can be read");
        expect("problem");
        certificate_.fingerprint = takeWord("the problem's fingerprint");

        expect("acceptance");
        const bool isTrivial = problem_.acceptance == model::Acceptance::Trivial;
        if (token_ == wordFor(isTrivial ? model::Acceptance::Cotrivial : model::Acceptance::Trivial))
            refuse(span_, "the certificate was made for " + std::string(token_) + " acceptance, not " +
                              std::string(wordFor(problem_.acceptance)));
        expect(wordFor(problem_.acceptance));

        expect("verdict");
        if (accept(nameOf(Verdict::Satisfied)))
            certificate_.verdict = Verdict::Satisfied;
        else if (accept(nameOf(Verdict::Violated)))
            certificate_.verdict = Verdict::Violated;
        else
            refuseToken("'SATISFIED' or 'VIOLATED'");

        const ProofKind kind = certificate_.kind = proofKindFor(problem_.acceptance, certificate_.verdict);
        if (!accept(wordFor(kind.justification)) || !accept("for") || !accept("the") || !accept(wordFor(kind.side)))
            refuseToken('\'' + std::string(wordFor(kind.justification)) + " for the " +
                        std::string(wordFor(kind.side)) + "', which this verdict needs");
    }

    /// False once it has passed the word `checksum`.
    bool readStatement()
    {
        if (token_.starts_with('#')) {
            readIntersectionDefinition();
        } else if (token_.starts_with('$')) {
            readTypeDefinition();
        } else {
            const Span name = takeWord("a binding, a definition or 'checksum'");
            if (textOf(name) == "checksum" && token_ != ":") {
                certificate_.covered.end = name.begin;
                return false;
            }
            readBinding(name);
        }
        expect(".");
        return true;
    }

    void readIntersectionDefinition()
    {
        const Span name = take();
        expect("=");
        readMembers();
        NamedIntersection& named = intersections_[textOf(name)];
        if (named.isDefined)
            refuse(name, quoted(textOf(name)) + " is defined twice");
        if (named.id == none<IntersectionId>)
            named.id = types().intersection(members_);
        else
            types().define(named.id, members_);
        named.isDefined = true;
        members_.clear();
    }

    void readTypeDefinition()
    {
        const Span name = take();
        expect("=");
        const TypeId type = readType();
        if (!namedTypes_.emplace(textOf(name), type).second)
            refuse(name, quoted(textOf(name)) + " is defined twice");
    }

    void readBinding(Span name)
    {
        expect(":");
        const auto rule = rules_.find(textOf(name));
        if (rule == rules_.end())
            refuse(name, "the scheme has no rule for " + quoted(textOf(name)));
        const TypeId type = readType();
        const Span span{name.begin, lastEnd_};
        if (token_ != ".")
            refuseToken("'.'");

        std::uint32_t arrows = 0;
        for (TypeId rest = type; types()[rest].isArrow(); rest = types()[rest].result)
            ++arrows;
        budget_.spend(arrows);
        if (const std::uint32_t arity = problem_.scheme.rules[rule->second].arity(); arrows != arity)
            refuse(span, quoted(textOf(name)) + " has " + counted(arity, "parameter") + ", but this type has " +
                             counted(arrows, "arrow"));
        certificate_.claims.push_back({.rule = rule->second, .type = type, .span = span});
    }

    // Types

    TypeId readType()
    {
        const std::size_t firstArgument = arguments_.size();
        const std::size_t firstMember = members_.size();
        while (true) {
            if (token_.starts_with('#')) {
                arguments_.push_back(readIntersectionName());
            } else {
                readMembers();
                const auto members = std::span(members_).subspan(firstMember);
                if (members.size() == 1 && token_ != "->")
                    break;
                arguments_.push_back(types().intersection(members));
                members_.resize(firstMember);
            }
            expect("->");
        }
        TypeId type = members_.back();
        members_.pop_back();
        for (; arguments_.size() > firstArgument; arguments_.pop_back())
            type = types().arrow(arguments_.back(), type);
        return type;
    }

    /// Pushes them on `members_`.
    void readMembers()
    {
        const std::size_t first = members_.size();
        do {
            if (!accept("(")) {
                members_.push_back(readTypeName());
                continue;
            }
            if (members_.size() == first && accept(")"))
                return;
            if (++nesting_ > deepestNesting)
                refuse(span_, "parentheses are nested more than " + grouped(deepestNesting) + " deep");
            const TypeId member = readType();
            members_.push_back(member);
            --nesting_;
            expect(")");
        } while (accept("/\\"));
    }

    TypeId readTypeName()
    {
        const bool isState = atWord();
        if (!isState && !token_.starts_with('$'))
            refuseToken("a type");
        const auto& names = isState ? states_ : namedTypes_;
        const auto named = names.find(token_);
        if (named == names.end())
            refuse(span_, isState ? "the automaton has no state " + quoted(token_)
                                  : quoted(token_) + " is not defined before this use");
        advance();
        return named->second;
    }

    IntersectionId readIntersectionName()
    {
        NamedIntersection& named = intersections_[token_];
        if (named.id == none<IntersectionId>) {
            // With a recursive intersection, `X X` has a type where `X x = x x`, although it has no finite run.
            if (certificate_.kind.justification == Justification::Derivation)
                refuse(span_, quoted(token_) + " is not defined before this use, and a derivation may not use "
                                               "recursive intersections");
            named.id = types().declare();
            forwardUses_.push_back(span_);
        }
        advance();
        return named.id;
    }

    TypeTable& types() { return certificate_.types; }

    const Problem& problem_;
    std::string_view text_;
    Budget& budget_;
    Certificate certificate_;

    std::string_view token_; ///< Empty at the end of the text.
    Span span_;
    std::uint32_t lastEnd_ = 0;

    HashMap<std::string_view, model::RuleId> rules_;
    HashMap<std::string_view, TypeId> states_;
    HashMap<std::string_view, TypeId> namedTypes_;
    HashMap<std::string_view, NamedIntersection> intersections_;
    Vector<Span> forwardUses_;

    // The parts of the types that are being read, innermost last.
    Vector<IntersectionId> arguments_;
    Vector<TypeId> members_;
    std::uint32_t nesting_ = 0;
};

} // namespace

std::variant<Certificate, Diagnostic> readCertificate(const Problem& problem, std::string_view text, Budget& budget)
{
    try {
        return Reader(problem, text, budget).read();
    } catch (Refusal& refusal) {
        return std::move(refusal.fault);
    }
}

} // namespace espalier::verify
