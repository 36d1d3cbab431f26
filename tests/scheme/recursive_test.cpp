#include "scheme/recursive/decide.h"
#include "support/naive.h"
#include "support/proof_check.h"
#include "support/random_problem.h"
#include "support/scale.h"
#include "verify/checker.h"
#include "verify/writer.h"

#include <QFile>
#include <QRegularExpression>
#include <QTest>

using namespace espalier;
using evidence::Verdict;
using model::Acceptance;
using scheme::RecursiveMethod;
using support::Random;

namespace {

constexpr std::array acceptances{Acceptance::Trivial, Acceptance::Cotrivial};
constexpr std::array ownSearches{RecursiveMethod::Reduction, RecursiveMethod::Learning, RecursiveMethod::Sat};

struct Answer {
    Verdict verdict = Verdict::Unknown;
    std::string fault = {}; ///< In the typing, by either checker.
};

Answer answer(const model::SchemeFile& file, Acceptance acceptance, std::uint64_t work,
              std::span<const RecursiveMethod> methods = scheme::allRecursiveMethods)
{
    std::optional<scheme::Decision> decision;
    {
        // The explanation must not need the budget of the search.
        Budget budget;
        if (!budget.attempt(work, [&] {
                decision = scheme::decideRecursive(file.scheme, *file.automaton, acceptance, budget, methods);
            }))
            return {};
    }
    Budget budget;
    const evidence::Typing typing = decision->explain(budget);
    const verify::Problem problem{file.scheme, *file.automaton, acceptance};
    const verify::Verification verification =
        verify::checkCertificate(problem, verify::writeCertificate(problem, typing, budget), budget);
    if (verification.proved != decision->verdict)
        return {decision->verdict, verification.fault ? verification.fault->message : "it proves the other verdict"};
    return {decision->verdict, support::faultInProofs(file, typing)};
}

/// "SATISFIED", "VIOLATED" or "UNKNOWN", followed by the fault if there is one.
QString outcome(const QString& text, Acceptance acceptance, std::uint64_t work,
                std::span<const RecursiveMethod> methods = scheme::allRecursiveMethods)
{
    const Answer found = answer(*support::readValid(text.toStdString()), acceptance, work, methods);
    return QString::fromStdString(nameOf(found.verdict) + found.fault);
}

QString program(const QString& name)
{
    QFile file(PROGRAMS + name + ".hrs");
    return file.open(QFile::ReadOnly) ? QString(file.readAll()) : QString();
}

QString problem(const QString& rules, const QString& transitions)
{
    return "%BEGING\n" + rules + "\n%ENDG\n%BEGINA\n" + transitions + "\n%ENDA\n";
}

/// The same tree, with every rule but the first defined by a fixed-point combinator of its own.
std::string knotted(const std::string& rules)
{
    static const QRegularExpression rule("^(F\\d+)(.*)$");
    QString result;
    for (const QString& line : QString::fromStdString(rules).split('\n')) {
        const QRegularExpressionMatch match = rule.match(line);
        if (!match.hasMatch()) {
            result += line + '\n';
            continue;
        }
        const QString name = match.captured(1);
        result += QString("%1 -> Half%1 Open%1 (Half%1 Open%1).\nHalf%1 f w -> f (w w).\nOpen%1 self%2\n")
                      .arg(name, match.captured(2).replace(QRegularExpression("\\b" + name + "\\b"), "self"));
    }
    return result.toStdString();
}

/// Rules in which every value takes two values and gives a tree, so that any value may be applied to any.
class UntypedWriter {
public:
    explicit UntypedWriter(Random& random) : random_(random) {}

    std::string write()
    {
        std::string text = "%BEGING\nS -> F0 F1 F2.\n";
        for (std::size_t rule = 0; rule < ruleCount; ++rule)
            text += 'F' + std::to_string(rule) + " x y -> " + tree(3) + ".\n";
        return text + "G0 u x y -> " + tree(2, "uxy") + ".\nG1 u x y -> u x (G0 y).\n%ENDG\n";
    }

private:
    static constexpr std::size_t ruleCount = 3;

    std::string tree(std::size_t depth, std::string_view parameters = "xy")
    {
        std::string text;
        const std::size_t kind = random_.below(depth == 0 ? 5 : 10);
        if (kind == 0)
            return random_.percent(50) ? "c" : "d";
        if (kind < 5) {
            for (int i = 0; i < 3; ++i)
                text += value(depth, parameters) + ' ';
            return text;
        }
        text = "br";
        if (kind >= 7)
            text = random_.percent(50) ? "a" : "b";
        for (int i = kind < 7 ? 2 : 1; i > 0; --i)
            text += " (" + tree(depth - 1, parameters) + ')';
        return text;
    }

    std::string value(std::size_t depth, std::string_view parameters)
    {
        if (depth > 0 && random_.percent(30)) {
            const std::string head = "(G" + std::to_string(random_.below(2));
            return head + ' ' + value(depth - 1, parameters) + ')';
        }
        if (random_.percent(70))
            return {parameters[random_.below(parameters.size())]};
        return 'F' + std::to_string(random_.below(ruleCount));
    }

    Random& random_;
};

std::string automatonFor(Random& random, std::uint32_t seed)
{
    return support::randomAutomaton(random, static_cast<support::AutomatonKind>(seed % 3), 2);
}

/// Runs each search alone, and counts what happens.
struct Comparison {
    std::string fault;
    int problems = 0;
    int satisfied = 0;
    std::array<int, ownSearches.size()> answered = {};

    /// Without a reference, the searches must still agree with each other.
    void add(const model::SchemeFile& file, Acceptance acceptance, std::optional<bool> expected)
    {
        ++problems;
        for (std::size_t i = 0; i < ownSearches.size(); ++i) {
            const Answer found = answer(file, acceptance, 30'000, std::span(ownSearches).subspan(i, 1));
            if (found.verdict == Verdict::Unknown)
                continue;
            ++answered[i];
            const bool accepts = found.verdict == Verdict::Satisfied;
            if (!found.fault.empty() || accepts != expected.value_or(accepts))
                fault = "search " + std::to_string(i) + ": " + nameOf(found.verdict) + found.fault + '\n' + file.text;
            expected = accepts;
        }
        satisfied += expected.value_or(false) ? 1 : 0;
    }

    void check() const
    {
        QVERIFY2(fault.empty(), fault.c_str());
        VERIFY_VARIETY(satisfied > problems / 10 && satisfied < problems * 9 / 10);
        VERIFY_VARIETY(answered[0] > problems / 2);
        VERIFY_VARIETY(answered[1] > problems * 95 / 100);
        VERIFY_VARIETY(answered[2] > problems * 90 / 100);
    }
};

} // namespace

class RecursiveTest : public QObject {
    Q_OBJECT

private slots:
    void decidesUnderBothAcceptances_data();
    void decidesUnderBothAcceptances();
    void provesProgramsAndFindsTheirBugs_data();
    void provesProgramsAndFindsTheirBugs();
    void needsTheSatSearchAndSaturation();
    void countsModuloManyStates();
    void givesUpWhereNoRegularInvariantExists();
    void followsDeepTerms();
    void agreesWithTheReferenceOnSimpleSorts();
    void agreesWithBoundedReductionOnUntypedTerms();
};

void RecursiveTest::decidesUnderBothAcceptances_data()
{
    QTest::addColumn<QString>("text");
    QTest::addColumn<QString>("trivial");
    QTest::addColumn<QString>("cotrivial");
    const QString comb = "S -> G G c. G g x -> a x (g g (b x)).";
    QTest::newRow("endless comb") << problem(comb, "p a -> p p. p b -> p. p c -> .") << "SATISFIED"
                                  << "VIOLATED";
    QTest::newRow("rejected comb") << problem(comb, "p a -> p p. p b -> q. p c -> . q c -> .") << "VIOLATED"
                                   << "VIOLATED";
    QTest::newRow("comb cut off by a choice")
        << problem(comb, "p a -> top p. p a -> q top. q b -> r. r c -> .") << "SATISFIED"
        << "SATISFIED";
    QTest::newRow("choice that is always wrong")
        << problem(comb, "p a -> top p. p a -> q top. q b -> q.") << "SATISFIED"
        << "VIOLATED";
    QTest::newRow("no tree") << problem("S -> X X. X x -> x x.", "p c -> .") << "SATISFIED"
                             << "VIOLATED";
    QTest::newRow("no tree, and a growing term")
        << problem("S -> X X. X x -> x (Y x). Y x y -> x (Y y).", "p c -> .") << "SATISFIED"
        << "VIOLATED";
    QTest::newRow("self-application that ends")
        << problem("S -> X Y. X x -> a (x x). Y y -> c.", "p a -> q. q c -> .") << "SATISFIED"
        << "SATISFIED";
    QTest::newRow("function that takes arguments for ever")
        << problem("S -> F Eat. F f -> a (F (f c)). Eat x -> Eat.", "p a -> p.") << "SATISFIED"
        << "VIOLATED";
    QTest::newRow("terminal passed in part")
        << problem("S -> G G a. G g f -> H (f c) (g g f). H h x -> h x.", "p a -> q p. q c -> .") << "SATISFIED"
        << "VIOLATED";
}

void RecursiveTest::decidesUnderBothAcceptances()
{
    QFETCH(QString, text);
    for (const RecursiveMethod method : {RecursiveMethod::Learning, RecursiveMethod::Sat}) {
        QTEST(outcome(text, Acceptance::Trivial, 1'000'000, std::array{method}), "trivial");
        QTEST(outcome(text, Acceptance::Cotrivial, 1'000'000, std::array{method}), "cotrivial");
    }
}

void RecursiveTest::provesProgramsAndFindsTheirBugs_data()
{
    QTest::addColumn<QString>("right");
    QTest::addColumn<QString>("wrong");
    QTest::newRow("zip") << "y (k Nil) (ZipBoth"
                         << "y (k (Cons g Nil)) (ZipBoth";
    QTest::newRow("map-twice") << "(Map Not Print)"
                               << "Print";
    QTest::newRow("queue") << "(Reverse back Nil (Refilled next))"
                           << "(Refilled next back)";
    QTest::newRow("merge-sort") << "(Merge (Onto h k) x t)"
                                << "(Merge (Onto g k) s y)";
    QTest::newRow("quicksort") << "x (y no yes) no"
                               << "x (y no no) no";
    QTest::newRow("tree-leaves") << "Visit (Visit rest y) x"
                                 << "Visit rest x";
    QTest::newRow("search-tree") << "(y no no yes)"
                                 << "(y no no no)";
    QTest::newRow("iterators") << "h yes (FilterHasNext i yes no)"
                               << "yes";
    QTest::newRow("thread-pool") << "lock (Yield Enter Held others)"
                                 << "lock (Yield Enter lock others)";
    QTest::newRow("three-threads") << "(Leave (Release ("
                                   << "(Release (Leave (";
    QTest::newRow("readers-writer") << "(close (Idle fewer)) (Wait fewer)"
                                    << "(Idle fewer) (Wait fewer)";
    QTest::newRow("even-is-not-odd") << "Steps (Succ Zero)"
                                     << "Steps (Succ (Succ Zero))";
    QTest::newRow("binary-counter") << "(Increment (Increment Count))"
                                    << "(Increment Count)";
    QTest::newRow("visitor") << "(Push Odd k x)"
                             << "(Push Even (Negate k) x)";
    QTest::newRow("reverse-thrice") << "(Build (Cons A (Cons B l)))"
                                    << "(Build (Cons B l))";
    QTest::newRow("observers") << "Notify o (Forget k)"
                               << "lock (Notify o (Forget k))";
    QTest::newRow("unequal-lists") << "Any (Cons B l) Flip"
                                   << "Any (Cons A l) Flip";
    QTest::newRow("remainder") << "Threes (Succ Zero)"
                               << "Threes (Succ (Succ (Succ Zero)))";
    QTest::newRow("palindrome") << "Any (Cons B Nil)"
                                << "Any Nil";
}

void RecursiveTest::provesProgramsAndFindsTheirBugs()
{
    QFETCH(QString, right);
    QFETCH(QString, wrong);
    const QStringList slowest{"queue",       "merge-sort", "quicksort",      "search-tree",  "iterators",
                              "thread-pool", "visitor",    "reverse-thrice", "unequal-lists"};
    if (slowest.contains(QTest::currentDataTag())) {
        SKIP_IF_SANITIZED();
    }
    QString text = program(QTest::currentDataTag());
    QCOMPARE(outcome(text, Acceptance::Trivial, 50'000'000), "SATISFIED");
    QCOMPARE(text.count(right), 1);
    QCOMPARE(outcome(text.replace(right, wrong), Acceptance::Trivial, 50'000'000), "VIOLATED");
}

void RecursiveTest::needsTheSatSearchAndSaturation()
{
    const auto without = [](RecursiveMethod left) {
        std::vector methods(scheme::allRecursiveMethods.begin(), scheme::allRecursiveMethods.end());
        std::erase(methods, left);
        return methods;
    };
    constexpr std::uint64_t work = 1'000'000;
    constexpr std::uint64_t inVain = support::largeSize(work);

    const QString comparison = program("palindrome");
    QCOMPARE(outcome(comparison, Acceptance::Trivial, work), "SATISFIED");
    QCOMPARE(outcome(comparison, Acceptance::Trivial, inVain, without(RecursiveMethod::Sat)), "UNKNOWN");

    // The leaf lies below 2^65536 letters.
    const QString tower = problem("S -> X X. X x -> T5 T4 T3 T2 T1 a c. T1 f x -> f (f x). T2 f x -> f (f x). "
                                  "T3 f x -> f (f x). T4 f x -> f (f x). T5 f x -> f (f x).",
                                  "p a -> q. q a -> p. q c -> .");
    QCOMPARE(outcome(tower, Acceptance::Trivial, work), "VIOLATED");
    QCOMPARE(outcome(tower, Acceptance::Trivial, inVain, without(RecursiveMethod::Saturation)), "UNKNOWN");
}

void RecursiveTest::countsModuloManyStates()
{
    constexpr int modulus = support::isSanitized ? 5 : 20;
    QString transitions = "q0 br -> q0 q0. q0 e -> .";
    for (int state = 0; state < modulus; ++state)
        transitions += QString(" q%1 a -> q%2.").arg(state).arg((state + 1) % modulus);
    const auto addingUp = [&](int step) {
        return problem("S -> Grow Zero. Grow n -> br (Copy Zero n) (Grow " + QString("(Succ ").repeated(step) + 'n' +
                           QString(")").repeated(step) +
                           "). Zero z s -> z. Succ n z s -> s n. Copy m n -> n (Show m) (Copy (Succ m)). "
                           "Show n -> n e ShowSucc. ShowSucc n -> a (Show n).",
                       transitions);
    };
    QCOMPARE(outcome(addingUp(modulus), Acceptance::Trivial, 20'000'000), "SATISFIED");
    QCOMPARE(outcome(addingUp(modulus + 1), Acceptance::Trivial, 20'000'000), "VIOLATED");
}

void RecursiveTest::givesUpWhereNoRegularInvariantExists()
{
    const QString selfComparison =
        problem("S -> From Zero. From n -> br (Same n n) (From (Succ n)). Zero z s -> z. Succ n z s -> s n. "
                "Same m n -> m (n yes No) (SameSucc n). SameSucc n m -> n no (Same m). No n -> no.",
                "q br -> q q. q yes -> .");
    QCOMPARE(outcome(selfComparison, Acceptance::Trivial, support::largeSize(1'000'000)), "UNKNOWN");

    const auto file = support::readValid(selfComparison.toStdString());
    Budget budget({.seconds = 0.05});
    QVERIFY_THROWS_EXCEPTION(BudgetExhausted, std::ignore = scheme::decideRecursive(file->scheme, *file->automaton,
                                                                                    Acceptance::Trivial, budget));
}

void RecursiveTest::followsDeepTerms()
{
    constexpr int depth = support::largeSize(100'000);
    const QString rules =
        "S -> G G. G g -> br (" + QString("a (").repeated(depth) + 'c' + QString(")").repeated(depth) + ") (g g).";
    QCOMPARE(outcome(problem(rules, "q br -> q q. q a -> q. q c -> ."), Acceptance::Trivial, 50'000'000, ownSearches),
             "SATISFIED");
    QCOMPARE(outcome(problem(rules, "q br -> q q. q a -> q."), Acceptance::Trivial, 50'000'000, ownSearches),
             "VIOLATED");
}

void RecursiveTest::agreesWithTheReferenceOnSimpleSorts()
{
    Comparison plain;
    Comparison knots;
    for (std::uint32_t seed = 0; seed < support::scaled(300); ++seed) {
        Random random(seed);
        const std::string rules = support::randomScheme(random, {.order = 1 + seed % 2});
        const std::string automaton = automatonFor(random, seed);
        const auto file = support::readValid(rules + automaton);
        const auto knot = support::readValid(knotted(rules) + automaton);
        QVERIFY(knot->scheme.hasRecursiveSorts);
        for (const Acceptance acceptance : acceptances) {
            const std::optional<bool> expected = support::naiveAccepts(*file, acceptance);
            plain.add(*file, acceptance, expected);
            knots.add(*knot, acceptance, expected);
        }
    }
    plain.check();
    knots.check();
}

void RecursiveTest::agreesWithBoundedReductionOnUntypedTerms()
{
    Comparison comparison;
    for (std::uint32_t seed = 0; seed < support::scaled(300); ++seed) {
        Random random(seed);
        const std::string rules = UntypedWriter(random).write();
        const auto file = support::readValid(rules + automatonFor(random, seed));
        const std::optional<bool> expected = support::boundedAccepts(*file, 5);
        for (const Acceptance acceptance : acceptances)
            comparison.add(*file, acceptance, expected);
    }
    comparison.check();
}

QTEST_APPLESS_MAIN(RecursiveTest)
#include "recursive_test.moc"
