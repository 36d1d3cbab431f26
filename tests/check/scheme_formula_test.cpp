// The automata that formulas on schemes become, where a formula uses one of its parts many times.
#include "support/checked.h"
#include "support/scale.h"

#include <QTest>

#include <set>

using namespace espalier;

namespace {

/// Its paths are `(a br)* a br b a c`, and the endless one.
model::Model scheme()
{
    return support::modelOf(model::FileKind::Scheme, "%BEGING S = a (br S (b (a c))). %ENDG");
}

} // namespace

class SchemeFormulaTest : public QObject {
    Q_OBJECT

private slots:
    void checksLongSequences_data();
    void checksLongSequences();
    void givesUpBeforeTheStackEnds();
    void drawsASharedPartOnce();
};

void SchemeFormulaTest::checksLongSequences_data()
{
    QTest::addColumn<QString>("formula");
    QTest::addColumn<QString>("verdict");
    const QString stars = QString(R"(("a"* | "b"* | "br"*) . )").repeated(support::isSanitized ? 10 : 40);
    QTest::newRow("a choice of stars") << '<' + stars + R"("c"> true)"
                                       << "SATISFIED";
    QTest::newRow("in a box") << '[' + stars + R"("c"] false)"
                              << "VIOLATED";
    QTest::newRow("before a cycle without a step") << '<' + stars + R"(("b"*)* . "b" . "b"> true)"
                                                   << "VIOLATED";
    QTest::newRow("steps that may be left out")
        << '[' + QString("(false | nil) . ").repeated(support::largeSize(50'000)) + R"("c"] false)"
        << "SATISFIED";
}

void SchemeFormulaTest::checksLongSequences()
{
    QFETCH(QString, formula);
    const model::Model model = scheme();
    const logic::SharedProperty property = support::propertyOf(model, {logic::Logic::Mu, formula.toStdString()});
    Budget budget;
    QVERIFY(budget.attempt(20'000'000,
                           [&] { QTEST(QString(nameOf(check::check(model, property, budget).verdict)), "verdict"); }));
}

/// After the step, the unfolding goes down to each variable in turn, and from there to the fixpoint around the last.
void SchemeFormulaTest::givesUpBeforeTheStackEnds()
{
    SKIP_IF_SANITIZED();
    constexpr int fixpoints = 20;
    constexpr qsizetype depth = 1'500;
    const QString down = QString(R"((<true> <"a"> true and (<true> <"b"> true or )").repeated(depth);
    QString formula = QString("<true> X%1").arg(fixpoints);
    for (int level = fixpoints; level > 0; --level)
        formula = QString("mu X%1 . (%2X%3%4 or %5)")
                      .arg(level)
                      .arg(down)
                      .arg(level - 1)
                      .arg(QString(2 * depth, ')'), formula);
    const check::Result result = support::checked(scheme(), {logic::Logic::Mu, "mu X0 . " + formula.toStdString()});
    QVERIFY(result.exhausted == Resource::Capacity);
    QVERIFY(QString::fromStdString(result.notes.front()).contains("more than 12,000 times"));
}

void SchemeFormulaTest::drawsASharedPartOnce()
{
    std::string formula = R"(<true> <"a"> true)";
    for (int level = 0; level < 8; ++level)
        formula.insert(0, R"(<true> <"br"> true equ ()").append(")");
    Budget budget;
    const check::Result result = support::checked(scheme(), {logic::Logic::Mu, formula});
    const evidence::Picture picture = check::exploreMadeAutomaton(result, budget)->picture(budget);
    std::set<evidence::NodeKey> keys;
    for (const evidence::Node& node : picture.nodes)
        keys.insert(node.key);
    QVERIFY(std::ranges::count(picture.nodes, evidence::Mark::Junction, &evidence::Node::mark) > 8);
    QCOMPARE(keys.size(), picture.nodes.size());
}

QTEST_APPLESS_MAIN(SchemeFormulaTest)
#include "scheme_formula_test.moc"
