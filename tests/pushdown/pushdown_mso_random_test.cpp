// The methods for MSO against enumeration, and against each other, on random systems.
#include "mso_problem.h"
#include "pushdown/mso/modal_fragment.h"
#include "pushdown/reach_queries.h"
#include "pushdown/search.h"
#include "support/random_sentence.h"
#include "support/scale.h"

#include <QTest>

using namespace espalier;
using namespace espalier::pushdown;
using namespace espalier::support;
using logic::Logic, logic::mso::Operator;
using mso::Decider;

namespace {

SentenceShape plainShape()
{
    return {.labels = {"a", "b"}, .tests = {"state(#, p)", "state(#, q)", "top(#, A)", "top(#, B)"}};
}

/// A Boolean combination of the atoms.
std::string combinationOf(std::mt19937& random, const std::vector<std::string>& atoms, std::size_t depth)
{
    if (depth == 0)
        return (random() % 3 == 0 ? "!" : "") + atoms[random() % atoms.size()];
    const std::array connectives{" & ", " | ", " -> ", " <-> "};
    const std::string first = combinationOf(random, atoms, depth - 1);
    const std::string second = combinationOf(random, atoms, random() % depth);
    return '(' + first + connectives.at(random() % connectives.size()) + second + ')';
}

/// About `here`, with guarded quantifiers alone. It may call `SINK`.
std::string forwardFormula(std::mt19937& random, const std::string& here, std::size_t depth)
{
    const std::string there = 'v' + std::to_string(depth);
    const std::array steps{"E(", "E[\"a\"](", "reach("};
    const std::array tests{"state(" + here + ", p)", "top(" + here + ", A)", "SINK(" + here + ')'};
    const std::size_t form = depth == 0 ? 0 : random() % 6;
    if (form == 0)
        return tests.at(random() % tests.size());
    const std::string guard = steps.at(random() % steps.size()) + here + ", " + there + ')';
    const std::string first = forwardFormula(random, here, depth - 1);
    const std::string second = forwardFormula(random, form < 3 ? here : there, depth - 1);
    const std::array forms{"!" + first + " | " + second, first + " <-> " + second,
                           "exists " + there + ": " + first + " & " + guard + " & " + second,
                           "forall " + there + ": " + guard + " & " + first + " -> " + second,
                           "forall " + there + ": " + second + " | !" + guard};
    return '(' + forms.at(form - 1) + ')';
}

/// One formula of the mu-calculus, and its meaning in MSO at the variable that `#` stands for.
struct Translation {
    std::string mu;
    std::string mso;

    std::string at(const std::string& variable) const
    {
        return QString::fromStdString(mso).replace('#', variable.c_str()).toStdString();
    }
};

Translation randomBody(std::mt19937& random, int depth, std::size_t fixpoints)
{
    if (depth > 0) {
        const Translation left = randomBody(random, depth - 1, fixpoints);
        const Translation right = randomBody(random, static_cast<int>(random() % 2) * (depth - 1), fixpoints);
        const std::string joint = random() % 2 == 0 ? " and " : " or ";
        return {'(' + left.mu + joint + right.mu + ')', '(' + left.mso + joint + right.mso + ')'};
    }
    if (random() % 4 == 0)
        return random() % 2 == 0 ? Translation{"state(p)", "state(#, p)"} : Translation{"top(B)", "top(#, B)"};
    const std::string set = 'X' + std::to_string(random() % fixpoints);
    const std::string label = std::array{"\"a\"", "\"b\"", "true"}[random() % 3];
    const std::string edge = label == "true" ? "E(#, v)" : "E[" + label + "](#, v)";
    if (random() % 2 == 0)
        return {'<' + label + '>' + set, "(exists v: " + edge + " & v in " + set + ')'};
    return {'[' + label + ']' + set, "(forall v: " + edge + " -> v in " + set + ')'};
}

/// Alternating fixpoints, each by Knaster and Tarski's characterisation.
Translation randomTranslation(std::mt19937& random)
{
    const std::size_t fixpoints = 1 + random() % 2;
    Translation formula = randomBody(random, 2, fixpoints);
    bool isLeast = random() % 2 == 0;
    for (std::size_t number = fixpoints; number-- > 0; isLeast = !isLeast) {
        const QString text = isLeast ? "(forall X%1: (forall u%1: %2 -> u%1 in X%1) -> # in X%1)"
                                     : "(exists X%1: (forall u%1: u%1 in X%1 -> %2) & # in X%1)";
        formula.mso = text.arg(number).arg(formula.at('u' + std::to_string(number)).c_str()).toStdString();
        formula.mu = (isLeast ? "mu X" : "nu X") + std::to_string(number) + " . (" + formula.mu + ')';
    }
    return formula;
}

} // namespace

class PushdownMsoRandomTest : public QObject {
    Q_OBJECT

private slots:
    void agreesWithEnumerationOnFiniteGraphs();
    void parityAutomataRefuteTheNegation();
    void antichainsAgreeWithWholeAutomata();
    void searchesAgreeWithAutomata();
    void forwardSentencesAgreeWithAutomata();
    void sentencesOnInitAgreeWithAutomata();
    void agreesWithTheMuCalculus();
    void agreesWithSearchesAtGivenConfigurations();
};

void PushdownMsoRandomTest::agreesWithEnumerationOnFiniteGraphs()
{
    std::mt19937 random(1);
    std::size_t valuations = 0;
    for (std::size_t round = 0; round < scaled(400); ++round) {
        const RandomPushdown plain = randomPushdown(random, Growth::Finite, 6);
        const std::string text = randomSentence(random, plainShape()).text();
        Problem problem(plain.text(), text);
        const bool holds = naiveTruthOf(plain, text);
        QVERIFY2(problem.holds() == holds && problem.holdsBy(mso::Method::Cheapest) == holds &&
                     problem.holdsByParityAutomata() == holds,
                 problem.description.c_str());

        if (problem.sentence[problem.sentence.root].op != (holds ? Operator::Exists : Operator::Forall))
            continue;
        std::vector<std::uint32_t> given;
        for (const explain::Assignment& value : problem.outcome.valuation(problem.budget))
            given.push_back(numberOf(value, plain.nearest(10), problem));
        QVERIFY2(!given.empty() && naiveTruthOf(plain, text, given) == holds, problem.description.c_str());
        ++valuations;
    }
    VERIFY_VARIETY(valuations > 50);
}

void PushdownMsoRandomTest::parityAutomataRefuteTheNegation()
{
    std::mt19937 random(2);
    std::size_t unfinished = 0;
    for (std::size_t round = 0; round < scaled(300); ++round) {
        const RandomPushdown plain = randomPushdown(random, Growth::Infinite);
        SentenceShape shape = plainShape();
        shape.constants = {"init", plain.nearest(5).back().name(), "q<B A>"};
        const RandomSentence sentence = randomSentence(random, shape);
        Problem problem(plain.text(), sentence.text());
        Problem negation(plain.text(), sentence.definitions + "!(" + sentence.formula + ')');
        bool opposite = false;
        if (negation.budget.attempt(3'000'000, [&] { opposite = negation.holdsByParityAutomata(); }))
            QVERIFY2(problem.holds() != opposite, problem.description.c_str());
        else
            ++unfinished;
    }
    VERIFY_VARIETY(unfinished < scaled(15));
}

/// A second conjunct makes the projection build all of its types.
void PushdownMsoRandomTest::antichainsAgreeWithWholeAutomata()
{
    std::mt19937 random(6);
    const auto pick = [&](const QStringList& words) { return words[static_cast<qsizetype>(random() % words.size())]; };
    for (std::size_t round = 0; round < scaled(40); ++round) {
        std::string system = "(q <A>) q <A> --> q <A A>";
        for (int leap = 0; leap < 2; ++leap)
            system +=
                " q <A> --> q <" + QString("A ").repeated(static_cast<qsizetype>(2 + random() % 5)).toStdString() + '>';
        QString inner = "exists X: finite(X) & (forall u, v: E(u, v) & u in W & v in W -> ";
        inner += pick({"(u in X <-> v notin X)", "!(u in X & v in X)"}) + ") & forall u: u in W -> ";
        inner +=
            pick({"true", "u in X | exists v: E(u, v) & v in X", "exists v: (E(u, v) | E(v, u)) & v in X & v in W"});
        Problem problem(system, "forall W: finite(W) -> " + inner.toStdString());
        Problem whole(system, "forall W: finite(W) & (exists w: w notin W) -> " + inner.toStdString());
        QVERIFY2(problem.holds() == whole.holds(), problem.description.c_str());
    }
}

void PushdownMsoRandomTest::searchesAgreeWithAutomata()
{
    std::mt19937 random(8);
    std::size_t searched = 0;
    for (std::size_t round = 0; round < scaled(300); ++round) {
        const RandomPushdown plain = randomPushdown(random, round % 2 == 0 ? Growth::Finite : Growth::Infinite);
        const std::array<std::string, 4> constants{plain.nearest(3).back().name(), plain.nearest(9).back().name(),
                                                   "q<>", "p<B A>"};
        const auto anyConstant = [&] { return constants.at(random() % constants.size()); };
        const std::string fromSource = "reach(" + anyConstant() + ", x)";
        const std::string head = combinationOf(
            random, {"state(x, p)", "state(x, q)", "top(x, A)", "top(x, B)", "reach(init, x)", fromSource}, 2);
        std::vector<std::string> questions{"(exists x: " + head + ')'};
        for (const char* quantifier : {"(exists x: %1 & %2)", "(forall x: %1 -> %2)"})
            questions.push_back(QString(quantifier).arg(fromSource.c_str(), head.c_str()).toStdString());
        for (const char* atom : {"reach(%1, %2)", "(%1 != %2)", "(top(%1, A) | state(%2, q))"})
            questions.push_back(QString(atom).arg(anyConstant().c_str()).arg(anyConstant().c_str()).toStdString());
        Problem problem(plain.text(), combinationOf(random, questions, round % 3));
        const auto outcome = answerByReachability(*problem.system, problem.sentence, problem.budget);
        if (!outcome)
            continue;
        ++searched;
        QVERIFY2((outcome->verdict == evidence::Verdict::Satisfied) == problem.holdsBy(mso::Method::Cheapest),
                 problem.description.c_str());
    }
    VERIFY_VARIETY(searched > scaled(200));
}

void PushdownMsoRandomTest::forwardSentencesAgreeWithAutomata()
{
    std::mt19937 random(5);
    for (std::size_t round = 0; round < scaled(150); ++round) {
        const std::string system = randomPushdown(random, Growth::Infinite).text();
        const std::string quantifier = round % 2 == 0 ? "exists x: " : "forall x: ";
        Problem problem(system, "SINK(s) := !exists t: E(s, t); " + quantifier + forwardFormula(random, "x", 3));
        const auto outcome =
            answerAsModalFormula(*problem.system, problem.sentence, problem.sentence.root, problem.budget);
        QVERIFY2(outcome, problem.description.c_str());
        const auto space = std::dynamic_pointer_cast<Space>(outcome->space);
        Decider decider(space, problem.sentence, problem.budget);
        const bool truth = decider.holds(problem.sentence.root, {}, problem.budget);
        QVERIFY2((outcome->verdict == evidence::Verdict::Satisfied) == truth, problem.description.c_str());
        if (truth != (round % 2 == 0))
            continue;
        const explain::Assignment value = outcome->valuation(problem.budget).at(0);
        const Decider::Binding binding{
            static_cast<logic::mso::VariableId>(problem.sentence[problem.sentence.root].detail), value.node};
        QCOMPARE(value.path->end(), value.node);
        QCOMPARE(
            decider.holds(problem.sentence.operandsOf(problem.sentence.root)[0], std::array{binding}, problem.budget),
            truth);
    }
}

void PushdownMsoRandomTest::sentencesOnInitAgreeWithAutomata()
{
    std::mt19937 random(7);
    const std::array meanings{"reach(s, i)", "E(s, i)",     "E[\"a\"](s, init)", "i = s",
                              "s != init",   "reach(i, s)", "top(i, A)"};
    std::size_t forward = 0;
    for (std::size_t round = 0; round < scaled(150); ++round) {
        RandomPushdown plain = randomPushdown(random, Growth::Infinite);
        std::string entry;
        if (round % 3 > 0) {
            entry = " p <Z> --> p <A Z>  q <Z> --> p <Z> \"a\"  r <Z> --> q <B Z>";
            plain.initial = {'p', "Z"};
        }
        const std::string definitions =
            "NEAR(s, i) := " + std::string(meanings.at(round % meanings.size())) + "; SINK(s) := NEAR(s, init);";
        Problem problem(plain.text() + entry, definitions + "forall x: " + forwardFormula(random, "x", 2));
        const auto outcome =
            answerAsModalFormula(*problem.system, problem.sentence, problem.sentence.root, problem.budget);
        if (!outcome)
            continue;
        ++forward;
        QVERIFY2((outcome->verdict == evidence::Verdict::Satisfied) == problem.holdsByParityAutomata(),
                 problem.description.c_str());
        for (const explain::Assignment& value : outcome->valuation(problem.budget))
            QVERIFY2(value.path->end() == value.node && replays(dynamic_cast<Space&>(*outcome->space), *value.path),
                     problem.description.c_str());
    }
    VERIFY_VARIETY(forward > 75);
}

void PushdownMsoRandomTest::agreesWithTheMuCalculus()
{
    std::mt19937 random(3);
    std::size_t unfinished = 0;
    for (std::size_t round = 0; round < scaled(150); ++round) {
        const std::string system = randomPushdown(random, Growth::Infinite).text();
        const Translation formula = randomTranslation(random);
        const bool isEverywhere = round % 2 == 0;
        Problem problem(system, isEverywhere ? "forall x: " + formula.at("x") : formula.at("init"));
        const bool expected = holds(problem.system, {Logic::Mu, (isEverywhere ? "[true*] " : "") + formula.mu});
        bool found = false;
        if (problem.budget.attempt(3'000'000, [&] { found = problem.holds(); }))
            QVERIFY2(found == expected, problem.description.c_str());
        else
            ++unfinished;
    }
    VERIFY_VARIETY(unfinished < scaled(15));
}

void PushdownMsoRandomTest::agreesWithSearchesAtGivenConfigurations()
{
    std::mt19937 random(4);
    for (std::size_t round = 0; round < scaled(100); ++round) {
        const RandomPushdown plain = randomPushdown(random, Growth::Infinite);
        const std::vector<RandomPushdown::Configuration> nearest = plain.nearest(12);
        const RandomPushdown::Configuration& constant = nearest[round % nearest.size()];
        Problem problem(plain.text(), QString("STEP(x, y) := E(x, y); PATH(x, y) := reach(x, y);"
                                              "STEP1(x, y) := E(%1, y); PATH1(x, y) := reach(%1, y);"
                                              "STEP2(x, y) := E(x, %1); PATH2(x, y) := reach(x, %1); true")
                                          .arg(constant.name().c_str())
                                          .toStdString());
        const auto space = std::make_shared<Space>(*problem.system);
        problem.outcome.space = space;
        Decider decider(space, problem.sentence, problem.budget);
        const auto holds = [&](std::uint32_t id, NodeKey from, NodeKey to) {
            const logic::mso::Definition& definition =
                problem.sentence.definitions[static_cast<logic::mso::DefinitionId>(id)];
            const std::vector<Decider::Binding> ends = {{definition.parameters[0], from},
                                                        {definition.parameters[1], to}};
            return decider.holds(definition.body, ends, problem.budget);
        };
        for (const RandomPushdown::Configuration& from : nearest) {
            for (const RandomPushdown::Configuration& to : nearest) {
                const bool isStep = std::ranges::count(plain.stepsFrom(from), to, &RandomPushdown::Step::to) > 0;
                const bool isPath =
                    pathBetween(*space, problem.keyOf(from), problem.keyOf(to), problem.budget).has_value();
                for (const std::uint32_t first : {0U, from == constant ? 2U : 0U, to == constant ? 4U : 0U}) {
                    QCOMPARE(holds(first, problem.keyOf(from), problem.keyOf(to)), isStep);
                    QCOMPARE(holds(first + 1, problem.keyOf(from), problem.keyOf(to)), isPath);
                }
            }
        }
    }
}

QTEST_APPLESS_MAIN(PushdownMsoRandomTest)
#include "pushdown_mso_random_test.moc"
