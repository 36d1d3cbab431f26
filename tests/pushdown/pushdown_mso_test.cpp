// Sentences with known answers, and their evidence.
#include "logic/mso/built_in_reach.h"
#include "mso_problem.h"
#include "support/scale.h"

#include <QTest>

using namespace espalier;
using namespace espalier::pushdown;
using namespace espalier::support;
using logic::mso::Operator, logic::mso::Sentence;
using mso::Decider;

namespace {

const char* const line = "(q <Z>) q <Z> --> q <A Z>  q <A> --> q <A A>";
const char* const matching = R"((q0 <Z>) q0 <Z> --> q0 <A Z> "a"  q0 <A> --> q0 <A A> "a"
                                q0 <A> --> q1 <> "b"  q1 <A> --> q1 <> "b")";
const char* const tree = R"((q <Z>) q <Z> --> q <L Z>  q <L> --> q <L L>  q <R> --> q <L R>
                                    q <Z> --> q <R Z>  q <L> --> q <R L>  q <R> --> q <R R>)";

const char* const paths = R"(
    PATH(P) := init in P & (forall u, v: E(u, v) & v in P -> u in P) & (forall u: u in P -> exists v: E(u, v) & v in P) &
               forall u, v: u in P & v in P -> reach(u, v) | reach(v, u);
    RECURS(P, X) := forall u: u in P -> exists v: v in P & v in X & reach(u, v);
)";

} // namespace

class PushdownMsoTest : public QObject {
    Q_OBJECT

private slots:
    void decides_data();
    void decides();
    void recognisesReachability_data();
    void recognisesReachability();
    void givesLowConfigurationsWithPaths();
    void givesSetsAsAutomata();
    void notesUnreachableConstants();
    void answersAgainAfterTheBudgetEnds();
    void findsKernelsOfWideSystems();
};

void PushdownMsoTest::decides_data()
{
    QTest::addColumn<QString>("system");
    QTest::addColumn<QString>("formula");
    QTest::addColumn<bool>("holds");
    const auto row = [](const char* name, const std::string& system, const std::string& formula, bool holds) {
        QTest::newRow(name) << QString::fromStdString(system) << QString::fromStdString(formula) << holds;
    };
    row("no rules", "(q <Z>)", "forall x, X: x = init & finite(X)", true);
    row("empty stack", "(q <Z>) q <Z> --> r <>", "exists x: E(init, x) & !top(x, Z) & forall y: !E(x, y)", true);
    row("empty at the start", "(q <>) q <Z> --> q <A Z>", "forall x, y: x = q<> & reach(x, y) & !E(x, y)", true);
    row("one sink", matching, "exists x: forall y: (forall z: !E(y, z)) <-> y = x", true);
    row("unreachable source", "(q <Z>) p <Z> --> q <Z>", "exists x: E(x, init)", false);
    row("loop", "(q <Z>) q <Z> --> q <A Z> q <A> --> q <A>", "forall x: E(x, x) <-> x != init", true);
    row("repeated argument", line, "D(x, y) := E(x, y) | x != y; exists x: D(x, x)", false);
    row("call on an unreachable constant", matching, "ANY(x) := true; ANY(q1<A>) | exists X: q1<A> notin X", false);
    row("infinite set", line, "exists X: forall x: x in X", true);
    row("no finite one", line, "exists X: finite(X) & forall x: x in X", false);
    row("even heights", line, "exists X: init in X & q<A A A Z> in X & forall x, y: E(x, y) -> (x in X <-> y notin X)",
        false);
    row("one of two is infinite", line, "forall X, Y: (forall x: x in X | x in Y) -> !finite(X) | !finite(Y)", true);
    row("finite under infinite", tree, "exists X: !finite(X) & forall Y: finite(Y) -> exists x: x in X & x notin Y",
        true);
    row("infinite under finite", tree, std::string(paths) + "forall X: finite(X) -> exists P: PATH(P) & !RECURS(P, X)",
        true);
    row("no last path", tree, std::string(paths) + "exists P: PATH(P) & forall Q: PATH(Q) -> Q sub P", false);
    row("recurrence splits", tree,
        std::string(paths) +
            "forall X, Y, W: (forall x: x in W <-> x in X | x in Y) -> ((exists P: PATH(P) & RECURS(P, W)) <-> "
            "(exists P: PATH(P) & RECURS(P, X)) | (exists P: PATH(P) & RECURS(P, Y)))",
        true);
    row("recurrence does not meet", tree,
        std::string(paths) + "forall X, Y: (exists P: PATH(P) & RECURS(P, X)) & (exists P: PATH(P) & RECURS(P, Y)) -> "
                             "exists P: PATH(P) & RECURS(P, X) & RECURS(P, Y)",
        false);

    std::string tall = "(q <Z>) q <A> --> q <> q <Z> --> q <";
    std::string forty;
    std::string chain = "exists x0";
    std::string steps = "x0 = init";
    std::string doubling = "D0(x, y) := E(x, y) | x = y;";
    std::string exact;
    for (int i = 1; i <= 40; ++i) {
        tall += "A A A A A A A A A A A A A A A A A A A A A A A A A ";
        forty += "A ";
        chain += QString(", x%1").arg(i).toStdString();
        steps += QString(" & E(x%1, x%2)").arg(i - 1).arg(i).toStdString();
        exact += QString("A%2(x, y) := exists z: A%1(x, z) & A%1(z, y);").arg(i - 1).arg(i).toStdString();
        doubling += QString("D%2(x, y) := exists z: D%1(x, z) & D%1(z, y);").arg(i - 1).arg(i).toStdString();
    }
    row("long pushed word", tall + "Z>", "forall x: exists y: E(x, y) & reach(y, x)", true);
    row("tall constant", line, "forall X: finite(X) -> q<" + forty + "Z> in X -> exists x: x in X & x != init", true);
    constexpr int depth = largeSize(1'900);
    const QString nest = QString("(x in X & (x in Y | ").repeated(depth) + "x = init" + QString("))").repeated(depth);
    row("deep nesting", line, "forall X, Y: exists x: x in X -> " + nest.toStdString(), true);
    row("many variables", line, chain + ": " + steps, true);
    row("cheap from the root down", line,
        "A0(x, y) := E(x, y);" + exact + "exists X: finite(X) & forall x: A5(init, x) -> x in X", true);
    const char* const leaps = "(q <A>) q <A> --> q <A A> q <A> --> q <A A A>";
    const std::string meets = "MEETS(x, X) := exists y: A3(x, y) & y in X; forall X: finite(X) -> forall x: ";
    row("a window that moves", leaps,
        "A0(x, y) := E(x, y);" + exact + meets + "MEETS(x, X) -> exists y: E(x, y) & MEETS(y, X)", false);
    row("a window that overlaps", leaps,
        "A0(x, y) := E(x, y);" + exact + meets +
            "MEETS(x, X) & x != init -> exists y: (E(x, y) | E(y, x)) & MEETS(y, X)",
        true);
    row("shared definitions", "(p <Z>) p <Z> --> q <Z> q <Z> --> r <Z>",
        doubling + "forall x, y: D40(x, y) <-> reach(x, y)", true);
}

void PushdownMsoTest::decides()
{
    QFETCH(QString, system);
    QFETCH(QString, formula);
    Problem problem(system.toStdString(), formula.toStdString());
    QTEST(problem.holds(), "holds");
    QTEST(problem.holdsByParityAutomata(), "holds");
}

void PushdownMsoTest::recognisesReachability_data()
{
    QTest::addColumn<QString>("body");
    QTest::addColumn<bool>("isRecognised");
    QTest::newRow("closed sets") << "forall X: x in X & (forall u, v: u in X & E(u, v) -> v in X) -> y in X" << true;
    QTest::newRow("curried") << "forall X: C(X) -> x in X -> y in X" << true;
    QTest::newRow("nested") << "forall X: x in X & (forall u: u in X -> forall v: E(u, v) -> v in X) -> y in X" << true;
    QTest::newRow("backwards") << "forall X: y in X & (forall u: (exists v: E(u, v) & v in X) -> u in X) -> x in X"
                               << true;
    QTest::newRow("a cut") << "exists X: x notin X & y in X & !exists u, v: E(u, v) & u notin X & v in X" << true;
    QTest::newRow("a split") << "!exists X, Y: x in X & y in Y & (forall u: u in Y <-> !(u in X)) & "
                                "forall u, v: E(u, v) -> u notin X | v notin Y"
                             << true;
    QTest::newRow("least set") << "exists X: y in X & forall Y: x in Y & C(Y) -> X sub Y" << true;
    QTest::newRow("unreachable source") << "forall X: q1<A> in X & C(X) -> y in X" << true;
    QTest::newRow("unreachable target") << "exists X: x in X & C(X) & q1<A> notin X" << true;
    QTest::newRow("one label") << R"(forall X: x in X & (forall u, v: u in X & E["a"](u, v) -> v in X) -> y in X)"
                               << false;
    QTest::newRow("some successor") << "forall X: x in X & (forall u: exists v: u in X & E(u, v) -> v in X) -> y in X"
                                    << false;
    QTest::newRow("both ways") << "forall X: x in X & (forall u, v: E(u, v) -> (u in X <-> v in X)) -> y in X" << false;
    QTest::newRow("finite sets") << "forall X: finite(X) & x in X & C(X) -> y in X" << false;
}

void PushdownMsoTest::recognisesReachability()
{
    QFETCH(QString, body);
    const std::string text =
        "C(X) := forall u, v: u in X & E(u, v) -> v in X; R(x, y) := " + body.toStdString() + "; true";
    Problem problem(matching, text);
    const Sentence rewritten = withBuiltInReach(problem.sentence, problem.budget);
    QTEST(std::ranges::count(rewritten.subformulas, Operator::Reach, &logic::mso::Subformula::op) > 0, "isRecognised");

    const auto space = std::make_shared<Space>(*problem.system);
    std::array<Decider, 2> deciders = {Decider(space, problem.sentence, problem.budget),
                                       Decider(space, rewritten, problem.budget)};
    const auto holds = [&](Decider& decider, const char* from, const char* to) {
        const logic::mso::Definition& definition = decider.sentence().definitions[logic::mso::DefinitionId{1}];
        const std::vector<Decider::Binding> ends = {
            {definition.parameters[0], space->find(from, problem.budget).value()},
            {definition.parameters[1], space->find(to, problem.budget).value()}};
        return decider.holds(definition.body, ends, problem.budget);
    };
    for (const char* from : {"q0<Z>", "q0<A Z>", "q1<A Z>", "q1<Z>"})
        for (const char* to : {"q0<Z>", "q0<A A Z>", "q1<A A Z>", "q1<Z>"})
            QCOMPARE(holds(deciders[1], from, to), holds(deciders[0], from, to));
}

void PushdownMsoTest::givesLowConfigurationsWithPaths()
{
    Problem problem(matching, "forall x, y, z, w: state(x, q0) & E(x, z) & E(y, z) & E(w, x) -> x = y");
    QVERIFY(!problem.holds());
    std::string values;
    for (const explain::Assignment& value : problem.outcome.valuation(problem.budget)) {
        values += value.variable + '=' + problem.space().nameOf(value.node) + ' ';
        QVERIFY(value.path && value.path->start == problem.space().initial() && value.path->end() == value.node &&
                replays(problem.space(), *value.path));
    }
    QCOMPARE(values.c_str(), "x=q0<A Z> y=q1<A Z> z=q1<Z> w=q0<Z> ");

    Problem general(matching, "forall x: exists y: reach(x, y) & state(y, q1)");
    QVERIFY(general.holds());
    QVERIFY(general.outcome.valuation(general.budget).empty());
}

void PushdownMsoTest::givesSetsAsAutomata()
{
    Problem problem(line, "exists X, Y: init in X & (forall x, y: E(x, y) -> (x in X <-> y notin X)) & "
                          "exists y: y in Y & y notin X");
    QVERIFY(problem.holds());
    const std::vector<explain::Assignment> values = problem.outcome.valuation(problem.budget);
    QCOMPARE(values.size(), 2);
    for (std::size_t height = 0; height < 50; ++height)
        QCOMPARE(values[0].contains(problem.keyOf({'q', std::string(height, 'A') + 'Z'}), problem.budget),
                 height % 2 == 0);
    QVERIFY(values[0].description.front().starts_with("{q<Z>, q<A A Z>, "));
    QVERIFY(values[0].description.front().ends_with("infinite"));
    QCOMPARE(values[0].description.back(), "s2: on A go to s1.");
    QCOMPARE(values[0].automaton.value_or(evidence::Picture()).nodes.size(), 3);
    QCOMPARE(values[1].description, std::vector<std::string>{"{q<A Z>}"});
}

void PushdownMsoTest::notesUnreachableConstants()
{
    Problem problem(matching, "exists x: E(x, q1<A>) | E(x, q1<Z>)");
    QVERIFY(problem.holds());
    QCOMPARE(problem.outcome.notes.size(), 1);
    QVERIFY(problem.outcome.notes[0].find("q1<A> is unreachable") != std::string::npos);
}

void PushdownMsoTest::answersAgainAfterTheBudgetEnds()
{
    Problem problem(tree, std::string(paths) + "exists X: !finite(X) & forall P: PATH(P) -> !RECURS(P, X)");
    Decider decider(std::make_shared<Space>(*problem.system), problem.sentence, problem.budget);
    bool holds = false;
    std::uint64_t work = 10;
    while (!problem.budget.attempt(work, [&] { holds = decider.holds(problem.sentence.root, {}, problem.budget); }))
        work += work / 2;
    QVERIFY(holds && work > 100);
}

/// Many edges pass each stack, which is too much for tree automata.
void PushdownMsoTest::findsKernelsOfWideSystems()
{
    const char* const kernel = "exists X: forall u: u in X <-> !exists v: E(u, v) & v in X";
    QString system = "(c0 <Z>)";
    for (int count = 0; count < 9; ++count)
        system += QString(" c%1 <Z> --> c%1 <A Y>  c%1 <A> --> c%1 <B C>  c%1 <B> --> c%1 <>  c%1 <C> --> c%2 <>"
                          " c%1 <Y> --> c%1 <Z>")
                      .arg(count)
                      .arg((count + 1) % 9);
    QVERIFY(!Problem(system.toStdString(), kernel).holds());

    Problem endless(system.toStdString() + " c0 <Y> --> c0 <D Y>  c0 <D> --> c0 <D D>  c0 <Y> --> c1 <D>", kernel);
    QVERIFY(endless.holds());
    const explain::Assignment set = endless.outcome.valuation(endless.budget).at(0);
    Vector<NodeKey> queue{*endless.space().initial()};
    for (std::size_t next = 0; next < 200; ++next) {
        bool leadsIn = false;
        for (const explain::Step step : endless.space().stepsFrom(queue.at(next), endless.budget)) {
            leadsIn |= set.contains(step.node, endless.budget);
            queue.push_back(step.node);
        }
        QCOMPARE(set.contains(queue[next], endless.budget), !leadsIn);
    }
}

QTEST_APPLESS_MAIN(PushdownMsoTest)
#include "pushdown_mso_test.moc"
