#include "verify/checker.h"

#include "evidence/type_text.h"
#include "verify/demands.h"
#include "verify/reader.h"

namespace espalier::verify {
namespace {

using namespace evidence;
using namespace model;

constexpr std::size_t longestTypeInMessage = 80;

/// That `term` has `type`.
struct Goal {
    TermId term;
    TypeId type;
};

/// The goals that have been decided. Types with neighbouring ids, as the states are, share an entry, since a
/// nondeterministic automaton may ask for most states at every level of a deep term.
class Answers {
public:
    std::optional<bool> find(Goal goal) const
    {
        const auto block = blocks_.find(keyOf(goal));
        if (block == blocks_.end() || (block->second.decided & bitOf(goal)) == 0)
            return std::nullopt;
        return (block->second.met & bitOf(goal)) != 0;
    }

    void add(Goal goal, bool isMet)
    {
        Block& block = blocks_[keyOf(goal)];
        block.decided |= bitOf(goal);
        block.met |= isMet ? bitOf(goal) : 0;
    }

    void clear()
    {
        // Clearing costs the table's capacity, which one large body must not make every later binding pay.
        if (blocks_.bucket_count() > 8 * blocks_.size() + 256)
            blocks_ = HashMap<std::uint64_t, Block>();
        blocks_.clear();
    }

private:
    struct Block {
        std::uint32_t decided = 0;
        std::uint32_t met = 0;
    };

    static constexpr std::uint32_t typesPerBlock = 32;

    static std::uint64_t keyOf(Goal goal) { return pairKey(goal.term, indexOf(goal.type) / typesPerBlock); }
    static std::uint32_t bitOf(Goal goal) { return 1U << indexOf(goal.type) % typesPerBlock; }

    HashMap<std::uint64_t, Block> blocks_;
};

class TypeChecker {
public:
    TypeChecker(const Problem& problem, Certificate& certificate, Budget& budget)
        : problem_(problem), scheme_(problem.scheme), certificate_(certificate), types_(certificate.types),
          budget_(budget), demands_(problem, certificate.kind.side, certificate.types, budget)
    {
    }

    std::optional<Diagnostic> firstFault()
    {
        if (!isDerivation())
            for (const Claim& claim : certificate_.claims)
                demands_.assume(claim.rule, claim.type);

        const TypeId initial = types_.state(problem_.automaton.initial);
        bool coversStart = false;
        std::uint64_t checked = 0;
        for (const Claim& claim : certificate_.claims) {
            const Goal body = enter(claim);
            if (!derive(body))
                return Diagnostic{.span = claim.span, .message = whyNot(claim, body)};
            if (isDerivation())
                demands_.assume(claim.rule, claim.type);
            coversStart = coversStart || (claim.rule == startRule && claim.type == initial);
            budget_.report(++checked);
        }
        if (coversStart)
            return std::nullopt;
        return Diagnostic{.span = {certificate_.covered.end, certificate_.covered.end},
                          .message = "the binding '" + scheme_.rules[startRule].name + " : " + textOf(initial) +
                                     "' of the start symbol is missing"};
    }

private:
    /// A goal that waits for the answer to `test`.
    struct Frame {
        Goal goal;
        TestId test;
    };

    bool isDerivation() const { return certificate_.kind.justification == Justification::Derivation; }

    /// Gives the parameters their intersections, and returns what the body must then meet.
    Goal enter(const Claim& claim)
    {
        answers_.clear();
        environment_.clear();
        TypeId rest = claim.type;
        for (; types_[rest].isArrow(); rest = types_[rest].result)
            environment_.push_back(types_[rest].argument);
        return {scheme_.rules[claim.rule].body, rest};
    }

    TestId firstTest(Goal goal) { return demands_.firstTest(scheme_.terms[goal.term], goal.type, environment_); }

    Goal subgoal(Goal goal, TestId test) const
    {
        return {scheme_.argumentsOf(goal.term)[demands_[test].argument], demands_[test].type};
    }

    /// A subgoal is about a smaller term, so no goal waits for itself.
    bool derive(Goal root)
    {
        frames_.assign(1, {root, firstTest(root)});
        while (true) {
            budget_.spend();
            Frame& frame = frames_.back();
            if (!isEnd(frame.test)) {
                const Goal goal = subgoal(frame.goal, frame.test);
                if (const std::optional<bool> known = answers_.find(goal))
                    passOn(*known);
                else
                    frames_.push_back({goal, firstTest(goal)});
                continue;
            }
            const bool answer = frame.test == accepted;
            answers_.add(frame.goal, answer);
            frames_.pop_back();
            if (frames_.empty())
                return answer;
            passOn(answer);
        }
    }

    void passOn(bool answer)
    {
        TestId& test = frames_.back().test;
        test = answer ? demands_[test].ifSo : demands_[test].ifNot;
    }

    /// Follows the last failed test of each goal down to one that fails without a test.
    Goal innermostFailure(Goal goal)
    {
        for (TestId test = firstTest(goal); !isEnd(test); test = firstTest(goal)) {
            std::optional<Goal> failed;
            while (!isEnd(test)) {
                budget_.spend();
                const Goal asked = subgoal(goal, test);
                const bool answer = *answers_.find(asked);
                if (!answer)
                    failed = asked;
                test = answer ? demands_[test].ifSo : demands_[test].ifNot;
            }
            if (!failed)
                break;
            goal = *failed;
        }
        return goal;
    }

    std::string whyNot(const Claim& claim, Goal body)
    {
        const Goal goal = innermostFailure(body);
        const Term& term = scheme_.terms[goal.term];
        return "the body of '" + scheme_.rules[claim.rule].name + "' does not have the type '" + textOf(body.type) +
               "': " + whoDenies(term) + (term.arguments.size == 0 ? " the type '" : " a type that ends in '") +
               textOf(goal.type) + '\'';
    }

    /// "no binding gives 'F'"
    std::string whoDenies(const Term& term) const
    {
        if (term.kind == HeadKind::Parameter)
            return "this binding does not give parameter " + std::to_string(term.head + 1);
        if (term.kind == HeadKind::Terminal)
            return "the " + std::string(wordFor(certificate_.kind.side)) + " does not give '" +
                   scheme_.terminals[term.terminal()].name + '\'';
        return (isDerivation() ? "no earlier binding gives '" : "no binding gives '") +
               scheme_.rules[term.rule()].name + '\'';
    }

    std::string textOf(TypeId type) const { return typeText(types_, problem_.automaton, type, longestTypeInMessage); }

    const Problem& problem_;
    const Scheme& scheme_;
    const Certificate& certificate_;
    TypeTable& types_;
    Budget& budget_;
    Demands demands_;

    // For the binding at hand.
    Vector<IntersectionId> environment_;
    Answers answers_;
    Vector<Frame> frames_;
};

std::optional<Diagnostic> digestFault(const Problem& problem, const Certificate& certificate, std::string_view text,
                                      Budget& budget)
{
    const auto textOf = [&](Span span) { return text.substr(span.begin, span.end - span.begin); };
    if (const std::string actual = fingerprintOf(problem, budget); textOf(certificate.fingerprint) != actual)
        return Diagnostic{.span = certificate.fingerprint,
                          .message = "the certificate was made for another problem: this one is " + actual};
    if (const std::string actual = checksumOf(textOf(certificate.covered), budget);
        textOf(certificate.checksum) != actual)
        return Diagnostic{.span = certificate.checksum,
                          .message = "the certificate was changed after it was written: its checksum is now " + actual};
    return std::nullopt;
}

enum class Digests : std::uint8_t { Ignored, Compared };

Verification check(const Problem& problem, std::string_view text, Digests digests, Budget& budget)
{
    auto reading = readCertificate(problem, text, budget);
    if (auto* fault = std::get_if<Diagnostic>(&reading))
        return {.fault = std::move(*fault)};
    auto& certificate = std::get<Certificate>(reading);

    auto fault = TypeChecker(problem, certificate, budget).firstFault();
    if (auto mismatch = digests == Digests::Compared ? digestFault(problem, certificate, text, budget) : std::nullopt) {
        if (fault)
            fault->remarks.push_back({mismatch->span, std::move(mismatch->message)});
        else
            fault = std::move(mismatch);
    }
    if (fault)
        return {.fault = std::move(fault)};
    return {.proved = certificate.verdict};
}

} // namespace

Verification checkProof(const Problem& problem, std::string_view certificate, Budget& budget)
{
    return check(problem, certificate, Digests::Ignored, budget);
}

Verification checkCertificate(const Problem& problem, std::string_view certificate, Budget& budget)
{
    budget.enterPhase("verifying", "bindings");
    return check(problem, certificate, Digests::Compared, budget);
}

} // namespace espalier::verify
