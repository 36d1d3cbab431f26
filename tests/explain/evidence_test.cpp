// What a user reads and sees of a formula's evidence.
#include "check/formula_findings.h"
#include "explain/reasoner.h"
#include "support/checked.h"
#include "support/random_ctl.h"
#include "support/random_system.h"

#include <QTest>

using namespace espalier;
using namespace evidence;
using logic::Logic;
using model::FileKind;

namespace {

const char* const twoWays = R"(<hl-kripke-struct name="m">
  <world label="w1"/> <world label="w2"/> <world label="w3"/>
  <modality label="r">
    <acc-pair from-world-label="w1" to-world-label="w2"/> <acc-pair from-world-label="w1" to-world-label="w3"/>
  </modality>
  <prop-sym label="p" truth-assignments="w2"/> <prop-sym label="q" truth-assignments=""/>
  <nominal label="i" truth-assignment="w3"/>
</hl-kripke-struct>)";

const char* const lasso = "des (0, 4, 4)\n(0, req, 1)\n(1, ack, 3)\n(1, wait, 2)\n(2, retry, 1)\n";

const char* const counter = R"((q0 <Z>)
q0 <Z> --> q0 <A Z> "a"
q0 <A> --> q0 <A A> "a"
q0 <A> --> q1 <> "b")";

const char* const words = "%BEGING S = F e. F x = br x (F (a x)). %ENDG";

model::Model modelOf(const std::string& text)
{
    if (text.starts_with("des"))
        return support::modelOf(FileKind::Aldebaran, text);
    if (text.starts_with('<'))
        return support::modelOf(FileKind::Kripke, text);
    return support::modelOf(text.starts_with('(') ? FileKind::Pushdown : FileKind::Scheme, text);
}

/// `open req ack close` in turn, but the last `ack` can be skipped.
std::string ring(std::size_t size)
{
    const std::array labels{"open", "req", "ack", "close"};
    std::string text = "des (0, " + std::to_string(size + 1) + ", " + std::to_string(size) + ")\n";
    for (std::size_t state = 0; state < size; ++state)
        text +=
            '(' + std::to_string(state) + ',' + labels.at(state % 4) + ',' + std::to_string((state + 1) % size) + ")\n";
    return text + '(' + std::to_string(size - 2) + ",close,0)\n";
}

logic::PropertySource response(const std::string& opening)
{
    return {.pattern = logic::Pattern{logic::PatternKind::Response,
                                      logic::Scope::Between,
                                      {{'P', "\"req\""}, {'S', "\"ack\""}, {'Q', opening}, {'R', "\"close\""}}}};
}

/// An explorer with its latest picture.
class View {
public:
    View(const std::string& model, const logic::PropertySource& source)
        : explorer_(check::exploreEvidence(support::checked(modelOf(model), source)))
    {
        redraw();
    }

    template <class... Parameters, class... Arguments>
    void call(void (Explorer::*action)(Parameters...), const Arguments&... arguments)
    {
        ((*explorer_).*action)(arguments..., budget_);
        redraw();
    }

    const Node* node(const std::string& label) const
    {
        const auto found = std::ranges::find(picture.nodes, label, &Node::label);
        return found == picture.nodes.end() ? nullptr : &*found;
    }
    const Reason* reason(const std::string& part) const
    {
        const auto found = std::ranges::find_if(
            picture.reasons, [&](const Reason& line) { return line.text.find(part) != std::string::npos; });
        return found == picture.reasons.end() ? nullptr : &*found;
    }
    QString trueNodes() const
    {
        QStringList labels;
        for (const Node& shown : picture.nodes)
            if (shown.truth == Truth::True)
                labels << QString::fromStdString(shown.label);
        return labels.join(' ');
    }

    Picture picture;

private:
    void redraw() { picture = explorer_->picture(budget_); }

    Budget budget_;
    std::unique_ptr<Explorer> explorer_;
};

} // namespace

class EvidenceTest : public QObject {
    Q_OBJECT

private slots:
    void describes_data();
    void describes();
    void givesNoPathForAClaimOnAllPaths();
    void crossesARowOfStepsOnce();
    void tracesADeepFormulaToItsEnd();
    void carriesOnlyTheVariablesSoFar();
    void countsABoundOfOne();
    void describesFullyWhatIsTooDeepForAGlance();
    void measuresAPathThatIsTooLongToWalk();
    void marksTheSubformulaAtTheCaret();
    void answersTheUsersMove();
    void foldsALongTrace();
    void pagesTheStepsOfAHub();
    void findsVacuity_data();
    void findsVacuity();
    void namesAVacuousPattern();
    void findsRepairs();
    void offersEachPropositionThatHelps();
    void samplesPassAndFail();
    void turnsSafetyIntoATrivialAutomaton();
};

void EvidenceTest::describes_data()
{
    QTest::addColumn<QString>("model");
    QTest::addColumn<Logic>("logic");
    QTest::addColumn<QString>("formula");
    QTest::addColumn<QStringList>("lines");
    QTest::newRow("worlds") << twoWays << Logic::Hybrid << "[r](p)"
                            << QStringList{"The formula fails at 1 of 3 worlds: w1.", "It holds at 2: w2, w3.",
                                           "  p fails at w3."};
    QTest::newRow("binder") << twoWays << Logic::Hybrid << "B x([r](@x(p)))"
                            << QStringList{"      p fails at w1 (x = w1)."};
    QTest::newRow("inverse") << twoWays << Logic::Hybrid << "![r]-(F) -> p"
                             << QStringList{"Counterexample of 1 step:", "  1. w1 --r--> w3"};
    QTest::newRow("safety") << lasso << Logic::Mu << R"([true* . "retry"] false)"
                            << QStringList{"Counterexample of 3 steps:", "  3. 2 --retry--> 1"};
    QTest::newRow("liveness") << lasso << Logic::Mu << R"(["req"] mu X . (<true> true and [not "ack"] X))"
                              << QStringList{"Counterexample of 1 step and then a loop of 2 steps:",
                                             "  Step 2 and those after it repeat for ever."};
    QTest::newRow("along a lasso") << lasso << Logic::Ctl
                                   << R"(G(enabled("wait") -> F !(enabled("wait") | enabled("retry"))))"
                                   << QStringList{R"(      enabled("wait") holds at 1, after 1 step.)"};
    QTest::newRow("dead end") << lasso << Logic::Ctl << R"(GF enabled("wait"))"
                              << QStringList{"  3 has no successor, so the path stays there for ever."};
    QTest::newRow("growing stack") << counter << Logic::Ctl << "F state(q1)"
                                   << QStringList{"  The last step repeats for ever, on a stack that grows each time."};
    QTest::newRow("valuation") << counter << Logic::Mso << "exists x: state(x, q1) & top(x, Z)"
                               << QStringList{"  x is q1<Z>: take the steps a, b to q1<Z>."};
    QTest::newRow("settled at once") << lasso << Logic::Ctl << R"(AG EF enabled("a"))"
                                     << QStringList{R"(AG EF enabled("a") fails at 0: that is settled right there.)"};
    QTest::newRow("root of a tree") << words << Logic::Ctl << "X true"
                                    << QStringList{"AX true holds at br@1: X true holds on every path from there."};
    QTest::newRow("unguarded") << words << Logic::Mu << R"(mu X . (X or <"br"> true))"
                               << QStringList{R"(    <"br"> true holds at br@1: take the step br to e@2.1.)"};
    QTest::newRow("a lost cycle") << words << Logic::Mu << R"(mu X . (<nil> X or <"br"> true))"
                                  << QStringList{
                                         R"(        <nil> X or <"br"> true holds at br@1, as above: this round )"
                                         "shows nothing, and it takes another choice on the way."};
    QTest::newRow("tree") << words << Logic::Mu << R"([true* . "a" . "e"] false)"
                          << QStringList{"  2. br@2.2 --br--> a@3.1", "  4. e@4 --e--> end@5"};
}

void EvidenceTest::describes()
{
    QFETCH(QString, model);
    QFETCH(Logic, logic);
    QFETCH(QString, formula);
    QFETCH(QStringList, lines);
    Budget budget;
    QStringList described;
    for (const std::string& line :
         check::describe(support::checked(modelOf(model.toStdString()), {logic, formula.toStdString()}), budget))
        described << QString::fromStdString(line);
    for (const QString& line : lines)
        QVERIFY2(described.contains(line), qPrintable(described.join('\n')));
}

void EvidenceTest::givesNoPathForAClaimOnAllPaths()
{
    Budget budget;
    for (const char* model : {"des (0, 2, 2)\n(0, a, 1)\n(1, b, 0)\n", "%BEGING S = a (b S). %ENDG"})
        for (const char* formula :
             {R"([true* . "b" . "b"] false)", R"(<true* . "b" . "b"> true)", "nu X . (<true> true and [true] X)"}) {
            const auto lines = check::describe(support::checked(modelOf(model), {Logic::Mu, formula}), budget);
            QVERIFY2(lines.front().starts_with(formula), lines.front().c_str());
        }
}

void EvidenceTest::crossesARowOfStepsOnce()
{
    // Every state is ten steps from every other.
    constexpr std::size_t size = 1024;
    std::string shifts = "des (0, 2048, 1024)\n";
    for (std::size_t arc = 0; arc < 2 * size; ++arc)
        shifts += '(' + std::to_string(arc / 2) + ", a, " + std::to_string(arc % size) + ")\n";
    std::string nexts;
    std::string steps;
    for (int step = 0; step < 100; ++step) {
        nexts += "X ";
        steps += "[true] ";
    }
    for (const logic::PropertySource& source : {logic::PropertySource{Logic::Ctl, nexts + "!enabled(\"a\")"},
                                                logic::PropertySource{Logic::Mu, steps + "false"}}) {
        Budget budget;
        const auto lines = check::describe(support::checked(modelOf(shifts), source), budget);
        QCOMPARE(lines.front(), "Counterexample of 100 steps:");
        QCOMPARE_LT(budget.spent(), 50 * size);
    }
}

void EvidenceTest::tracesADeepFormulaToItsEnd()
{
    const model::Model model = modelOf("des (0, 2, 2)\n(0, a, 1)\n(1, a, 0)\n");
    for (const logic::PropertySource& source :
         {logic::PropertySource{Logic::Hybrid, QString("[a]").repeated(1100).toStdString() + 'F'},
          logic::PropertySource{Logic::Ctl, QString("AX ").repeated(1100).toStdString() + "!enabled(\"a\")"}}) {
        Budget budget;
        QCOMPARE(check::describe(support::checked(model, source), budget).front(), "Counterexample of 1,100 steps:");
    }
}

// Each of many conjuncts would otherwise get a place for every variable of all the others.
void EvidenceTest::carriesOnlyTheVariablesSoFar()
{
    const check::Result result = support::checked(modelOf(lasso), {Logic::Hybrid, "B y(B x(x) & B x(y) & B x(x))"});
    const check::FormulaFindings& findings = check::formulaFindingsOf(result);
    const auto& formula = std::get<logic::Formula>(findings.property().syntax);
    const explain::Reasoner reasoner(formula, findings.outcome());
    Budget budget;
    const explain::Fact body = reasoner.groundsOf({{formula.root(), NodeKey{2}}, true}, budget).parts.at(0);
    QCOMPARE(reasoner.groundsOf(body, budget).parts.at(2).claim.bound, std::vector{NodeKey{2}});
}

void EvidenceTest::countsABoundOfOne()
{
    const logic::Pattern pattern{logic::PatternKind::BoundedExistence, logic::Scope::Globally, {{'P', "true"}}, 1};
    Budget budget;
    QCOMPARE(check::describe(support::checked(modelOf(lasso), {.pattern = pattern}), budget).front(),
             "On one run from 0, true occurs more than 1 time.");
}

void EvidenceTest::describesFullyWhatIsTooDeepForAGlance()
{
    constexpr int length = 30'000;
    std::string text = "%BEGING ";
    for (int rule = 0; rule < length; ++rule)
        text += QString("F%1 = a F%2.\n").arg(rule).arg(rule + 1).toStdString();
    const model::Model model = modelOf(text + 'F' + std::to_string(length) + " = e. %ENDG %BEGINA q a -> q. %ENDA");
    Budget budget;
    const check::Result byAutomaton =
        check::check(std::get<model::SharedScheme>(model), model::Acceptance::Trivial, budget);
    const check::Result byFormula = support::checked(model, {Logic::Mu, R"([true* . "e"] false)"});
    for (const check::Result& result : {byAutomaton, byFormula})
        QVERIFY(check::describe(result, budget).back().ends_with("--explain takes the time for it."));
    QCOMPARE(check::describeFully(byAutomaton, budget).front(), "At step 30,001, state q has no transition for e.");
    QCOMPARE(check::describeFully(byFormula, budget).front(), "Counterexample of at least 30,000 steps:");
}

void EvidenceTest::measuresAPathThatIsTooLongToWalk()
{
    std::string text = "%BEGING S = F0 a e. F40 f x = f x.\n";
    for (int rule = 0; rule < 40; ++rule)
        text += QString("F%1 f x = F%2 f (F%2 f x).\n").arg(rule).arg(rule + 1).toStdString();
    const auto file = std::get<model::SharedScheme>(modelOf(text + "%ENDG %BEGINA q a -> q. %ENDA"));
    Budget budget;
    QCOMPARE(check::describe(check::check(file, model::Acceptance::Trivial, budget), budget).front(),
             "At step 1,099,511,627,777, state q has no transition for e.");
}

void EvidenceTest::marksTheSubformulaAtTheCaret()
{
    View view(twoWays, {Logic::Hybrid, "B x([r](p | <r>-(x) & i))"});
    QCOMPARE(view.trueNodes(), "w1 w2 w3");
    view.call(&Explorer::markAt, std::optional(8U));
    QCOMPARE(view.trueNodes(), "w2");
    view.call(&Explorer::markAt, std::optional(13U));
    QCOMPARE(view.trueNodes(), "w2 w3");
    QVERIFY(view.picture.caption.ends_with("(x = w1)."));
    view.call(&Explorer::select, view.node("w2")->key);
    QCOMPARE(view.trueNodes(), "");
}

void EvidenceTest::answersTheUsersMove()
{
    View view(twoWays, {Logic::Hybrid, "[r](p | i)"});
    QVERIFY(view.reason("Try the step r to w2")->isChoice);
    QVERIFY(!view.reason("i holds at w3"));
    view.call(&Explorer::open, view.reason("Try the step r to w3")->unopened);
    QVERIFY(view.reason("p | i holds at w3: one part holds."));
    QVERIFY(!view.reason("holds at w2"));
}

void EvidenceTest::foldsALongTrace()
{
    View view(ring(1000), response("\"open\""));
    QCOMPARE(view.picture.caption, "Counterexample of 999 steps. 17 of 1,000 states. Marked for the pattern.");
    std::string tags;
    for (const std::uint32_t edge : std::span(view.picture.trace).last(3))
        tags += view.picture.edges[edge].tag;
    QCOMPARE(tags, "QPR");
    QCOMPARE(view.picture.reasons.at(0).text,
             R"(On one run from 0, "req" gets no "ack" after it, between "open" and the next "close".)");
    QCOMPARE(view.picture.reasons.at(1).text, "997. 996 --open--> 997  (Q)");

    view.call(&Explorer::toggle, view.node("983 steps")->key);
    QVERIFY(view.node("963 steps") && view.node("28"));
    view.call(&Explorer::filterSteps, std::string("req"));
    QVERIFY(view.reason("250 with 'req' in the label") && view.reason("402. 401 --req--> 402"));
    view.call(&Explorer::reveal, std::string("500"));
    QCOMPARE(view.picture.focus, view.node("500")->key);
}

void EvidenceTest::pagesTheStepsOfAHub()
{
    std::string hub = "des (0, 500, 501)\n";
    for (int spoke = 1; spoke <= 500; ++spoke)
        hub += "(0, a, " + std::to_string(spoke) + ")\n";
    View view(hub, {Logic::Mu, "[true] true"});
    view.call(&Explorer::toggle, view.node("488 more")->key);
    QVERIFY(view.node("476 more") && view.node("24"));
    view.call(&Explorer::toggle, view.node("0")->key);
    QCOMPARE(view.picture.nodes.size(), 1U);
    QCOMPARE(view.node("0")->folding, Folding::Folded);

    Budget budget;
    QCOMPARE(check::exploreModel(modelOf(hub))->picture(budget).reasons.back().text, "And 400 more steps.");
}

void EvidenceTest::findsVacuity_data()
{
    QTest::addColumn<QString>("model");
    QTest::addColumn<Logic>("logic");
    QTest::addColumn<QString>("formula");
    QTest::addColumn<QString>("parts");
    QTest::newRow("none") << twoWays << Logic::Hybrid << "p -> <r>-(T)"
                          << "";
    QTest::newRow("premise never holds") << twoWays << Logic::Ctl << "AG(q -> AF p)"
                                         << "AF p";
    QTest::newRow("under a binder") << twoWays << Logic::Hybrid << "[r]([r](B x(<r>(x))))"
                                    << "B x(<r>(x))";
    QTest::newRow("step") << lasso << Logic::Mu << R"([true* . "ack" . "req"] false)"
                          << R"("ack";"req")";
    QTest::newRow("sentence") << twoWays << Logic::Mso << "forall x: q(x) -> p(x)"
                              << "p(x)";
}

void EvidenceTest::findsVacuity()
{
    QFETCH(QString, model);
    QFETCH(Logic, logic);
    QFETCH(QString, formula);
    Budget budget;
    const check::Result result = support::checked(modelOf(model.toStdString()), {logic, formula.toStdString()});
    QCOMPARE(result.verdict, Verdict::Satisfied);
    QStringList parts;
    for (const check::Vacuity& vacuity : check::findVacuities(result, budget))
        parts << formula.mid(vacuity.span.begin, vacuity.span.end - vacuity.span.begin);
    QTEST(parts.join(';'), "parts");
}

void EvidenceTest::namesAVacuousPattern()
{
    Budget budget;
    const check::Result result = support::checked(modelOf(ring(8)), response("\"opne\""));
    QCOMPARE(result.verdict, Verdict::Satisfied);
    QVERIFY(result.notes.front().find("opne") != std::string::npos);
    QVERIFY(check::findVacuities(result, budget).front().sentence.find("req") != std::string::npos);
}

void EvidenceTest::findsRepairs()
{
    Budget budget;
    QStringList sentences;
    for (const check::Repair& repair :
         check::findRepairs(support::checked(modelOf(twoWays), {Logic::Hybrid, "[r](p)"}), budget))
        sentences << QString::fromStdString(repair.sentence);
    QCOMPARE(sentences, QStringList({"Set p at w3", "Delete the edge r from w1 to w3"}));
}

void EvidenceTest::offersEachPropositionThatHelps()
{
    qsizetype offered = 0;
    for (std::uint32_t seed = 0; seed < 200; ++seed) {
        std::mt19937 random(seed);
        support::RandomSystem system = support::randomSystem(random, 3);
        const logic::PropertySource source{Logic::Ctl, support::randomCtl(random, {"p", "q"}, 5)};
        const check::Result result = support::checked(modelOf(system.kripkeText()), source);
        if (result.verdict == Verdict::Satisfied)
            continue;
        QStringList expected;
        for (std::size_t world = 0; world < system.size; ++world) {
            system.p[world].flip();
            if (support::holds(modelOf(system.kripkeText()), source))
                expected << QString(system.p[world] ? "Set p at w%1" : "Clear p at w%1").arg(world);
            system.p[world].flip();
        }
        Budget budget;
        QStringList found;
        for (const check::Repair& repair : check::findRepairs(result, budget))
            found << QString::fromStdString(repair.sentence);
        QCOMPARE(found.filter(" p at "), expected);
        offered += expected.size();
    }
    QCOMPARE_GT(offered, 10);
}

void EvidenceTest::samplesPassAndFail()
{
    Budget budget;
    for (std::size_t kind = 0; kind < logic::patternNames().size(); ++kind)
        for (std::size_t index = 0; index < logic::scopeNames().size(); ++index) {
            const auto scope = static_cast<logic::Scope>(index);
            const auto samples = check::samplesOf(static_cast<logic::PatternKind>(kind), scope, 2, budget);
            QVERIFY(samples.at(0).passes && !samples.at(1).passes);
            if (scope != logic::Scope::Globally)
                QCOMPARE(samples.back().passes, scope != logic::Scope::AfterUntil);
        }
}

void EvidenceTest::turnsSafetyIntoATrivialAutomaton()
{
    const auto noteOn = [](Logic logic, const char* formula) {
        return support::checked(modelOf(words), {logic, formula}).notes.front();
    };
    QCOMPARE(noteOn(Logic::Mu, R"([true* . "e" . "a"] false)"),
             "The formula was checked as a trivial automaton with 1 state.");
    QVERIFY(noteOn(Logic::Ctl, R"(G(enabled("a") -> X !enabled("br")))").find(" trivial") != std::string::npos);
    QVERIFY(noteOn(Logic::Ctl, R"(F(enabled("a") & X enabled("e")))").find("co-trivial") != std::string::npos);

    Budget budget;
    const check::Result result = support::checked(modelOf(words), {Logic::Mu, R"([true* . "a" . "br"] false)"});
    const Picture automaton = check::exploreMadeAutomaton(result, budget)->picture(budget);
    QCOMPARE(automaton.caption, "Automaton: 2 states");
    QVERIFY(std::ranges::count(automaton.reasons, R"(q0 br -> (1, q0) \land (2, q0).)", &Reason::text) == 1);
}

QTEST_APPLESS_MAIN(EvidenceTest)
#include "evidence_test.moc"
