#include "finite/mso/mso.h"
#include "support/checked.h"
#include "support/naive_mso.h"
#include "support/random_problem.h"
#include "support/random_sentence.h"
#include "support/random_system.h"
#include "support/scale.h"

#include <QTest>

using namespace espalier;
using explain::NodeKey;
using support::RandomSystem;

namespace {

struct Problem {
    Problem(model::Model read, const std::string& text)
        : model(std::move(read)), property(support::propertyOf(model, {logic::Logic::Mso, text})),
          system(*std::get<model::SharedSystem>(model)), sentence(std::get<logic::mso::Sentence>(property->syntax))
    {
    }

    model::Model model;
    logic::SharedProperty property;
    const model::TransitionSystem& system;
    const logic::mso::Sentence& sentence;
};

bool isPathTo(const model::TransitionSystem& system, const explain::Path& path, NodeKey goal)
{
    model::WorldId at = *system.initial;
    for (const explain::Step step : path.steps) {
        const auto isStep = [&](model::Arc arc) {
            return indexOf(arc.label) == step.label && indexOf(arc.world) == indexOf(step.node);
        };
        if (std::ranges::none_of(system.successors[at], isStep))
            return false;
        at = static_cast<model::WorldId>(step.node);
    }
    return indexOf(at) == indexOf(goal);
}

/// Empty if the verdict is that of the enumeration, and stays so under the values that are given as evidence.
std::string faultOf(const Problem& problem, std::size_t& valuesSeen)
{
    Budget budget;
    const explain::Outcome outcome = finite::checkSentence(problem.system, problem.sentence, budget);
    const bool holds = outcome.verdict == evidence::Verdict::Satisfied;
    if (holds != support::naiveMso(problem.system, problem.sentence))
        return "wrong verdict";
    std::vector<std::uint32_t> given;
    for (const explain::Assignment& value : outcome.valuation(budget)) {
        if (value.path && !isPathTo(problem.system, *value.path, value.node))
            return "wrong path";
        std::uint32_t members = 0;
        for (const NodeKey node : IdRange<NodeKey>(0, value.contains ? problem.system.size() : 0))
            members |= value.contains(node, budget) ? 1U << indexOf(node) : 0;
        given.push_back(value.contains ? members : indexOf(value.node));
    }
    valuesSeen += given.size();
    return given.empty() || holds == support::naiveMso(problem.system, problem.sentence, given) ? "" : "wrong values";
}

/// A ring along `a`, with `b` from world 0 to every other. `p` holds at the last world.
model::Model wheel(std::size_t size)
{
    RandomSystem system{size, {}, std::vector<bool>(size), std::vector<bool>(size), 0, size / 2};
    for (std::size_t world = 0; world < size; ++world) {
        system.transitions.push_back({world, 'a', (world + 1) % size});
        if (world > 0)
            system.transitions.push_back({0, 'b', world});
    }
    system.p.back() = true;
    return support::modelOf(model::FileKind::Kripke, system.kripkeText());
}

} // namespace

class FiniteMsoTest : public QObject {
    Q_OBJECT

private slots:
    void agreesWithEnumeration_data();
    void agreesWithEnumeration();
    void greedyRefinementsAgreeWithEnumeration();
    void staysCheap_data();
    void staysCheap();
    void quantifiesOverNoWorlds();
};

void FiniteMsoTest::agreesWithEnumeration_data()
{
    QTest::addColumn<bool>("isKripke");
    QTest::addColumn<int>("mostWorlds");
    QTest::addColumn<int>("vertexQuantifiers");
    QTest::addColumn<int>("setQuantifiers");
    QTest::addColumn<QString>("prefix");
    QTest::addColumn<int>("rounds");
    QTest::newRow("first order") << true << 7 << 4 << 0 << "" << 3000;
    QTest::newRow("first order with hubs") << false << 31 << 3 << 0 << "" << 600;
    QTest::newRow("first order on many worlds") << true << 200 << 2 << 0 << "" << 300;
    QTest::newRow("sets") << true << 4 << 3 << 3 << "" << 3000;
    QTest::newRow("sets and init") << false << 5 << 3 << 2 << "" << 1500;
    QTest::newRow("alternation") << true << 3 << 2 << 0 << "exists P: forall Q: exists R: forall S:" << 500;
    QTest::newRow("defined sets") << true << 3 << 2 << 0
                                  << "exists P: forall S, Q, R: (forall v: v in Q <-> exists u: E(u, v) & u in P) & "
                                     "(forall v: (v in Q | p(v)) <-> v notin R) ->"
                                  << 300;
    QTest::newRow("chosen worlds") << true << 4 << 2 << 1 << "forall P, a, b: !exists c, Q:" << 500;
}

void FiniteMsoTest::agreesWithEnumeration()
{
    QFETCH(bool, isKripke);
    QFETCH(int, mostWorlds);
    QFETCH(int, vertexQuantifiers);
    QFETCH(int, setQuantifiers);
    QFETCH(QString, prefix);
    QFETCH(int, rounds);
    support::SentenceShape shape{.labels = {"a", "b"},
                                 .vertexQuantifiers = static_cast<std::size_t>(vertexQuantifiers),
                                 .setQuantifiers = static_cast<std::size_t>(setQuantifiers),
                                 .depth = 6};
    if (!isKripke)
        shape.constants = {"init"};
    else if (prefix.isEmpty())
        shape.tests = {"p(#)", "q(#)", "i(#)"};
    else if (prefix.startsWith("exists"))
        shape.tests = {"# in P", "# in Q", "# in R", "# in S"};
    else
        shape = {.tests = {"# in P", "# in Q", "p(#)"},
                 .constants = {"a", "b", "c"},
                 .vertexQuantifiers = 2,
                 .setQuantifiers = 1};
    std::mt19937 random(5);
    std::size_t valuesSeen = 0;
    for (std::uint32_t round = 0; round < support::scaled(rounds); ++round) {
        RandomSystem system = support::randomSystem(random, mostWorlds);
        if (mostWorlds > 16 && round % 3 != 0)
            support::addHubs(system, random);
        const std::string modelText = isKripke ? system.kripkeText() : system.aldebaranText();
        support::RandomSentence sentence = support::randomSentence(random, shape);
        // A definition cannot see the variables of the prefix.
        while (!prefix.isEmpty() && !sentence.definitions.empty())
            sentence = support::randomSentence(random, shape);
        const std::string text = sentence.definitions + prefix.toStdString() + sentence.formula;
        const Problem problem(
            support::modelOf(isKripke ? model::FileKind::Kripke : model::FileKind::Aldebaran, modelText), text);
        if (std::string fault = faultOf(problem, valuesSeen); !fault.empty())
            QFAIL(fault.append(" on ").append(text).append(" in ").append(modelText).c_str());
    }
    VERIFY_VARIETY(valuesSeen > static_cast<std::size_t>(rounds) / 4);
}

void FiniteMsoTest::greedyRefinementsAgreeWithEnumeration()
{
    std::mt19937 random(6);
    const auto pick = [&](const QStringList& words) { return words[static_cast<qsizetype>(random() % words.size())]; };
    const auto member = [&](const QStringList& sets) {
        return pick({"u", "v"}) + pick({" in ", " notin "}) + pick(sets);
    };
    std::uint64_t greedy = 0;
    for (std::uint32_t round = 0; round < support::scaled(300); ++round) {
        QString text = "forall X: exists Y, W: true";
        for (int conjunct = 0; conjunct < 3; ++conjunct) {
            text += pick({" & (forall u, v: E(u, v) -> ", " & (forall u: u in X | exists v: E(v, u) & "}) + '(';
            for (const QString& part :
                 {member({"X"}), pick({" | ", " <-> "}), member({"Y", "W"}), pick({" | ", " & "}), member({"X", "Y"})})
                text += part;
            text += "))";
        }
        const std::string modelText = support::randomSystem(random, 4).aldebaranText();
        const Problem problem(support::modelOf(model::FileKind::Aldebaran, modelText), text.toStdString());
        Budget budget;
        const explain::Outcome outcome = finite::checkSentence(problem.system, problem.sentence, budget);
        QVERIFY2((outcome.verdict == evidence::Verdict::Satisfied) ==
                     support::naiveMso(problem.system, problem.sentence),
                 (text.toStdString() + " in " + modelText).c_str());
        greedy += outcome.statistics.back().count;
    }
    VERIFY_VARIETY(greedy > 10U);
}

void FiniteMsoTest::staysCheap_data()
{
    QTest::addColumn<int>("size");
    QTest::addColumn<QString>("text");
    QTest::addColumn<bool>("holds");
    const auto row = [](const char* name, int size, const QString& text, bool holds) {
        QTest::newRow(name) << size << QString(text).replace("a(", "E[\"a\"](") << holds;
    };
    constexpr int large = support::largeSize(10'000);
    row("guard last", large, "forall y, z, x: a(x, y) & a(x, z) -> y = z", true);
    row("far end first", large, "exists x, w, y, z: a(x, y) & a(y, z) & a(z, w) & z != w & w != y & E(w, w)", false);
    row("undirected", large,
        "ADJ(u, v) := a(u, v) | a(v, u); exists x, y, z: ADJ(x, z) & ADJ(z, y) & x != y & p(y) & j(z)", false);
    row("through the hub", large, "forall x: exists y, z: (i(x) | E(y, x)) & E(y, z) & p(z)", true);
    row("strongly connected", large, "forall x, y: reach(x, y)", true);
    row("always possible", large, "forall x: exists y: reach(x, y) & p(y)", true);
    row("edges on cycles", large,
        "R(x, y) := forall X: x in X & (forall u, v: u in X & E(u, v) -> v in X) -> y in X;"
        "forall x, y: E(x, y) -> R(y, x)",
        true);
    row("even ring", large, "exists X: forall u, v: a(u, v) -> (u in X <-> v notin X)", true);
    row("odd ring", large + 1, "exists X: forall u, v: a(u, v) -> (u in X <-> v notin X)", false);
    row("complement", 200, "forall X: exists Y: forall u: (u in Y | u in X) & (u notin Y | u notin X)", true);
    row("defined sets", 200,
        "forall X: exists Z, Y: (forall u: u in Z <-> u in X & u in Y) & Z sub Y & forall v: v in Y <-> exists u: u in "
        "X & a(u, v)",
        true);
    row("maximal sets", 60,
        "IND(X) := forall u, v: u in X & a(u, v) -> v notin X; forall X: IND(X) & (forall Y: X sub Y & IND(Y) -> Y sub "
        "X) -> forall u: u in X | exists v: v in X & (a(u, v) | a(v, u))",
        true);
    row("an image in two halves", 500,
        "forall X: exists Y: (forall u, v: u in X & a(u, v) -> v in Y) & forall v: v in Y -> exists u: u in X & a(u, "
        "v)",
        true);
    row("a maximal extension", 200,
        "IND(X) := forall u, v: u in X & a(u, v) -> v notin X; forall X: IND(X) -> exists Y: X sub Y & IND(Y) & "
        "forall u: u in Y | exists v: v in Y & (a(u, v) | a(v, u))",
        true);
    row("five worlds", 200,
        "exists X: (forall u: p(u) | j(u) -> u in X) & exists s, t, x, y, z: "
        "forall u: u in X <-> u = s | u = t | u = x | u = y | u = z",
        true);
    QString doubling = "D0(x, y) := a(x, y);";
    QString parity = "p(x)";
    for (int level = 1; level <= 40; ++level) {
        doubling += QString("D%1(x, y) := exists z: D%2(x, z) & D%2(z, y);").arg(level).arg(level - 1);
        parity = QString("(%1 <-> %2)").arg(level % 2 == 0 ? "x in X" : "(exists y: a(x, y) & y in X)", parity);
    }
    row("a path of 2^40 steps", 8, doubling + "forall x: D40(x, x)", true);
    row("nested equivalences", 4, "exists X: forall x: " + parity, false);
}

/// Counts work and not time. Plain enumeration would take at least ten times as much.
void FiniteMsoTest::staysCheap()
{
    QFETCH(int, size);
    QFETCH(QString, text);
    const Problem problem(wheel(size), text.toStdString());
    Budget budget;
    explain::Outcome outcome;
    QVERIFY(
        budget.attempt(10'000'000, [&] { outcome = finite::checkSentence(problem.system, problem.sentence, budget); }));
    QTEST(outcome.verdict == evidence::Verdict::Satisfied, "holds");
}

void FiniteMsoTest::quantifiesOverNoWorlds()
{
    const model::Model empty = support::modelOf(model::FileKind::Kripke, "<hl-kripke-struct/>");
    QVERIFY(support::holds(empty, {logic::Logic::Mso, "forall x: false"}));
    QVERIFY(support::holds(empty, {logic::Logic::Mso, "forall X, Y: X sub Y"}));
    QVERIFY(!support::holds(empty, {logic::Logic::Mso, "exists X, x: forall y: y in X"}));
}

QTEST_APPLESS_MAIN(FiniteMsoTest)
#include "finite_mso_test.moc"
