#include "scheme/passes.h"
#include "scheme/saturate.h"
#include "scheme/simple.h"
#include "support/naive.h"
#include "support/proof_check.h"
#include "support/random_problem.h"
#include "support/scale.h"

#include <QTest>

using namespace espalier;
using namespace espalier::support;
using model::Acceptance;

namespace {

/// The verdict, after making sure that its typing proves it.
bool provedAccepts(const model::SchemeFile& file, Acceptance acceptance, const scheme::Decision& decision)
{
    Budget budget;
    const evidence::Typing typing = decision.explain(budget);
    const bool accepts = decision.verdict == evidence::Verdict::Satisfied;
    const bool isFinite = accepts == (acceptance == Acceptance::Cotrivial);
    std::string fault = faultInProofs(file, typing);
    if (accepts != (typing.side == model::Side::Automaton) ||
        isFinite != (typing.justification == evidence::Justification::Derivation))
        fault = "the typing is of the wrong kind";
    if (!fault.empty())
        QTest::qFail((fault + '\n' + file.text).c_str(), __FILE__, __LINE__);
    return accepts;
}

/// The verdict, after making sure that each method that ends soon gives it too.
bool provedAccepts(const model::SchemeFile& file, Acceptance acceptance)
{
    Budget budget;
    const bool accepts =
        provedAccepts(file, acceptance, scheme::decideSimple(file.scheme, *file.automaton, acceptance, budget));
    for (const auto& strategy : scheme::allStrategies)
        budget.attempt(20'000, [&] {
            const auto alone = scheme::saturate(file.scheme, *file.automaton, acceptance, budget, {&strategy, 1});
            QVERIFY2(provedAccepts(file, acceptance, alone) == accepts, file.text.c_str());
        });
    for (const scheme::Holes holes : {scheme::Holes::Many, scheme::Holes::Few})
        if (!file.scheme.hasRecursiveSorts)
            budget.attempt(50'000, [&] {
                const auto alone = scheme::Passes(file.scheme, *file.automaton, acceptance, holes).run(budget);
                QVERIFY2(provedAccepts(file, acceptance, alone) == accepts, file.text.c_str());
            });
    return accepts;
}

} // namespace

class SaturateTest : public QObject {
    Q_OBJECT

private slots:
    void decides_data()
    {
        QTest::addColumn<QString>("rules");
        QTest::addColumn<QString>("transitions");
        QTest::addColumn<bool>("trivial");
        QTest::addColumn<bool>("cotrivial");
        const char* evenLength = "q0 a -> q1. q1 a -> q0. q0 c -> .";
        QTest::newRow("even word") << "S = T a c. T f x = f (f x)." << evenLength << true << true;
        QTest::newRow("odd word") << "S = a (T a c). T f x = f (f x)." << evenLength << false << false;
        QTest::newRow("infinite word") << "S = a S." << evenLength << true << false;
        QTest::newRow("bottom") << "S = a B. B = B." << evenLength << true << false;
        QTest::newRow("bottom thrown away") << "S = K c B. K x y = x. B = B." << evenLength << true << true;
        QTest::newRow("bottom under top") << "S = a B. B = B."
                                          << "q0 a -> top." << true << true;
        QTest::newRow("a choice") << "S = a c."
                                  << "q0 a -> q0. q0 a -> q1. q1 c -> ." << true << true;
        QTest::newRow("captured tree") << "S = F (a c). F x = G (K x). G f = a (f c). K x y = x." << evenLength << true
                                       << true;
        QTest::newRow("continuation") << "S = F (K c). F k = a (k a). K x f = f x." << evenLength << true << true;
        QTest::newRow("growing continuation")
            << "S = F (K c). F k = br (k I) (F (L k)). L k f = a (k f). K x f = f x. I x = x."
            << QString(evenLength) + " q0 br -> q0 q0." << false << false;
        QTest::newRow("self-application") << "S = G G c. G g x = a (a (g g x))." << evenLength << true << false;
        QTest::newRow("omega") << "S = X X. X x = x x." << evenLength << true << false;
    }

    void decides()
    {
        QFETCH(QString, rules);
        QFETCH(QString, transitions);
        const auto file = readValid(("%BEGING " + rules + " %ENDG %BEGINA " + transitions + " %ENDA").toStdString());
        QTEST(provedAccepts(*file, Acceptance::Trivial), "trivial");
        QTEST(provedAccepts(*file, Acceptance::Cotrivial), "cotrivial");
    }

    void provesWithTypesAsDeepAsTheTerm()
    {
        constexpr std::size_t depth = support::largeSize(50'000);
        std::string numeral;
        for (std::size_t i = 0; i < depth; ++i)
            numeral += "(Succ ";
        const auto file = readValid("%BEGING S = Show " + numeral + "Zero" + std::string(depth, ')') +
                                    ". Zero z s = z. Succ n z s = s n. Show n = n c Next. Next n = a (Show n). %ENDG "
                                    "%BEGINA q0 a -> q0. %ENDA");
        Budget budget;
        const auto keepAll = std::span(scheme::allStrategies).last(1);
        const auto decision = scheme::saturate(file->scheme, *file->automaton, Acceptance::Trivial, budget, keepAll);
        QVERIFY(!provedAccepts(*file, Acceptance::Trivial, decision));
    }

    void readsATerminalWithManyChildren()
    {
        constexpr int arity = support::largeSize(4'000);
        for (const bool isLastRight : {true, false}) {
            const auto file =
                readValid(("%BEGING S = a" + QString(" c").repeated(arity - 1) + (isLastRight ? " c" : " d") +
                           ". %ENDG %BEGINA q a ->" + QString(" q").repeated(arity) + ". q c -> . %ENDA")
                              .toStdString());
            for (const Acceptance acceptance : {Acceptance::Trivial, Acceptance::Cotrivial}) {
                Budget budget;
                const auto decision = scheme::saturate(file->scheme, *file->automaton, acceptance, budget);
                QVERIFY(budget.spent() < 100 * std::uint64_t{arity});
                QCOMPARE(provedAccepts(*file, acceptance, decision), isLastRight);
            }
        }
    }

    void answersWhereTheDomainsAreHugeButNotNeeded()
    {
        // Saturation alone takes millions of steps on this one.
        const auto file = readValid(
            randomProblem(279, {.order = 4, .rules = 40, .depth = 4, .recursion = 40, .hasContinuations = true}, 8));
        Budget budget;
        const auto decision = scheme::decideSimple(file->scheme, *file->automaton, Acceptance::Trivial, budget);
        QVERIFY(budget.spent() < 1'000'000);
        QVERIFY(provedAccepts(*file, Acceptance::Trivial, decision));
    }

    void climbsATowerWithSeveralStatesAtAnyThreadCount()
    {
        // The tables of each order grow many times here, and saturation alone takes millions of steps.
        std::string text = "%BEGING S = F0 T4 T3 T2 a c. T2 f x = f (f x). T3 f g x = f (f g) x. "
                           "T4 f g h x = f (f g) h x. F30 f g h i x = f (f g) h i x. ";
        for (int i = 0; i < 30; ++i)
            text += QString("F%1 f g h i x = F%2 (F%2 f) g h i x. ").arg(i).arg(i + 1).toStdString();
        const auto file = readValid(text + "%ENDG %BEGINA q0 a -> q1. q1 a -> q2. q2 a -> q3. q3 a -> q4. q4 a -> q5. "
                                           "q5 a -> q5. q5 c -> . %ENDA");
        for (const Acceptance acceptance : {Acceptance::Trivial, Acceptance::Cotrivial}) {
            std::vector<std::uint64_t> work;
            for (const unsigned threads : {1U, 2U}) {
                Budget budget({.threads = threads});
                scheme::Decision decision{};
                QVERIFY(budget.attempt(2'000'000, [&] {
                    decision = scheme::decideSimple(file->scheme, *file->automaton, acceptance, budget);
                }));
                QVERIFY(provedAccepts(*file, acceptance, decision));
                work.push_back(budget.spent());
            }
            QCOMPARE(work.front(), work.back());
        }
    }

    void agreesWithKleeneIteration_data()
    {
        QTest::addColumn<int>("order");
        QTest::addColumn<int>("states");
        QTest::newRow("order 1, 3 states") << 1 << 3;
        QTest::newRow("order 2, 2 states") << 2 << 2;
        QTest::newRow("order 3, 1 state") << 3 << 1;
        QTest::newRow("order 4, 1 state") << 4 << 1;
    }

    void agreesWithKleeneIteration()
    {
        QFETCH(int, order);
        QFETCH(int, states);
        const std::uint32_t rounds = scaled(400);
        std::array<std::uint32_t, 2> compared{};
        for (std::uint32_t seed = 0; seed < rounds; ++seed) {
            const SchemeShape shape{.order = static_cast<std::size_t>(order), .rules = 2 + seed % 4};
            const auto file = readValid(randomProblem(seed, shape, static_cast<std::size_t>(states)));
            for (const Acceptance acceptance : {Acceptance::Trivial, Acceptance::Cotrivial}) {
                const bool accepts = provedAccepts(*file, acceptance);
                if (const auto expected = naiveAccepts(*file, acceptance)) {
                    QVERIFY2(accepts == *expected, file->text.c_str());
                    ++compared[accepts ? 1 : 0];
                }
            }
        }
        VERIFY_VARIETY(std::ranges::min(compared) > rounds / 10);
    }

    void provesLargerProblemsAndAgreesWithTheirTops()
    {
        const std::uint32_t rounds = scaled(1500);
        std::uint32_t compared = 0;
        for (std::uint32_t seed = 0; seed < rounds; ++seed) {
            const SchemeShape shape{.order = 1 + seed % 4,
                                    .rules = 8,
                                    .recursion = std::size_t{seed % 5} * 10,
                                    .hasContinuations = seed / 12 % 2 == 1};
            const auto file = readValid(randomProblem(seed, shape, 2 + seed % 7 / 2));
            const auto expected = boundedAccepts(*file, 7);
            compared += expected ? 1 : 0;
            for (const Acceptance acceptance : {Acceptance::Trivial, Acceptance::Cotrivial}) {
                const bool accepts = provedAccepts(*file, acceptance);
                QVERIFY2(!expected || accepts == *expected, file->text.c_str());
            }
        }
        VERIFY_VARIETY(compared > rounds / 4);
    }
};

QTEST_APPLESS_MAIN(SaturateTest)
#include "saturate_test.moc"
