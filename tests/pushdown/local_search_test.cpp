// The search by cases for local sentences of MSO, on random systems.
#include "mso_problem.h"
#include "pushdown/reach_queries.h"
#include "support/scale.h"

#include <QTest>

using namespace espalier;
using namespace espalier::pushdown;
using namespace espalier::support;
using mso::Decider;

namespace {

/// A local search on its own.
struct Local {
    explicit Local(Problem& problem)
        : space(std::make_shared<Space>(*problem.system)), domain(mso::reachableConfigurations(*space, problem.budget)),
          constants{problem.system->initial}, normalise(problem.sentence, form), search(form, *space, domain, constants)
    {
        problem.outcome.space = space;
        for (const logic::mso::Constant& constant : problem.sentence.constants)
            constants.push_back(configurationOf(constant));
    }

    std::shared_ptr<Space> space;
    mso::StackAutomaton domain;
    std::vector<model::Configuration> constants;
    logic::mso::NormalForm form;
    logic::mso::Normaliser normalise;
    mso::LocalSearch search;
};

/// About `v0` to `v<last>`, with quantifiers that follow edges either way. In `tests`, `#` and `$` are variables.
std::string localFormula(std::mt19937& random, const QStringList& tests, std::size_t last, std::size_t depth)
{
    const auto pick = [&](const QStringList& texts, std::size_t other) {
        QString text = texts[static_cast<qsizetype>(random() % texts.size())];
        return text.replace('#', QString("v%1").arg(last)).replace('$', QString("v%1").arg(other)).toStdString();
    };
    const std::size_t form = depth == 0 ? 0 : 1 + random() % 5;
    if (form == 0)
        return pick(tests, random() % (last + 1));
    const std::string guard = pick({"E(#, $)", "E($, #)", "E[\"a\"]($, #)", "(E(#, $) | E($, #))",
                                    "(exists w: E(w, #) & E(w, $))", "(# = $ | E($, #))"},
                                   last + 1);
    const std::string first = localFormula(random, tests, form < 4 ? last : last + 1, depth - 1);
    const std::string second = localFormula(random, tests, last, random() % depth);
    const std::string bound = 'v' + std::to_string(last + 1) + ": " + guard;
    const std::array forms{"!" + first + " | " + second, first + " & !" + second, first + " <-> " + second,
                           "exists " + bound + " & " + first, "forall " + bound + " -> " + first};
    return '(' + forms.at(form - 1) + ')';
}

/// Begins with an existential set or point. The constant may be empty.
std::string localSentence(std::mt19937& random, bool hasSet, const std::string& constant)
{
    QStringList tests{"state(#, p)", "top(#, A)", "# = $", "E(#, $)"};
    if (!constant.empty())
        tests << QString::fromStdString("# = " + constant);
    if (!hasSet)
        return "exists v0: " + localFormula(random, tests, 0, 3);
    tests << "# in X"
          << "# in X"
          << "# notin X"
          << "$ in X"
          << "(# in X <-> $ notin X)"
          << "(# in X <-> $ in X)";
    const std::string everywhere = localFormula(random, tests, 0, 2);
    const std::string somewhere = localFormula(random, tests, 0, 1);
    const std::array<std::string, 3> extras{constant.empty() ? "true" : constant + " in X", "exists v0: " + somewhere,
                                            "forall v0: " + somewhere};
    return "exists X: (forall v0: " + everywhere + ") & " + extras.at(random() % extras.size());
}

} // namespace

class LocalSearchTest : public QObject {
    Q_OBJECT

private slots:
    void agreesWithEnumeration();
    void agreesWithAutomata();
};

void LocalSearchTest::agreesWithEnumeration()
{
    std::mt19937 random(8);
    for (std::size_t round = 0; round < scaled(400); ++round) {
        const RandomPushdown plain = randomPushdown(random, Growth::Finite, 8);
        const std::string text = localSentence(random, round % 2 == 0, "");
        Problem problem(plain.text(), text);
        Local local(problem);
        const bool holds = naiveTruthOf(plain, text);
        const logic::mso::FormulaId root = problem.sentence.root;
        QVERIFY2(local.search.truthOf(local.normalise(root, problem.budget), problem.budget) == holds,
                 problem.description.c_str());
        const auto values = local.search.exampleOf(
            local.normalise(problem.sentence.operandsOf(root)[0], problem.budget), problem.budget);
        QVERIFY2(values.has_value() == holds, problem.description.c_str());
        if (!values || values->empty())
            continue;
        explain::Assignment value;
        if (const auto* set = std::get_if<mso::StackAutomaton>(&values->front()))
            value.contains = [&, set](NodeKey node, Budget&) {
                return contains(*set, local.space->configurationOf(node));
            };
        else
            value.node = std::get<NodeKey>(values->front());
        QVERIFY2(naiveTruthOf(plain, text, {numberOf(value, plain.nearest(10), problem)}), problem.description.c_str());
    }
}

void LocalSearchTest::agreesWithAutomata()
{
    std::mt19937 random(9);
    std::array<std::size_t, 2> compared{};
    for (std::size_t round = 0; round < scaled(300); ++round) {
        const RandomPushdown plain = randomPushdown(random, Growth::Infinite);
        const bool hasSet = round % 2 == 0;
        Problem problem(plain.text(), localSentence(random, hasSet, plain.nearest(6).back().name()));
        Local local(problem);
        const logic::mso::FormulaId root = problem.sentence.root;
        const std::optional<bool> truth = local.search.truthOf(local.normalise(root, problem.budget), problem.budget);
        bool expected = false;
        if (!truth || !problem.budget.attempt(500'000, [&] { expected = problem.holdsBy(mso::Method::Cheapest); }))
            continue;
        QVERIFY2(truth == expected, problem.description.c_str());
        ++compared.at(expected ? 1 : 0);
        const logic::mso::FormulaId body = problem.sentence.operandsOf(root)[0];
        if (hasSet || !expected)
            continue;
        for (const auto values = local.search.exampleOf(local.normalise(body, problem.budget), problem.budget);
             const mso::LocalSearch::Value& value : values.value()) {
            const Decider::Binding binding{logic::mso::VariableId{problem.sentence[root].detail},
                                           std::get<NodeKey>(value)};
            QVERIFY2(
                Decider(local.space, problem.sentence, problem.budget).holds(body, std::array{binding}, problem.budget),
                problem.description.c_str());
        }
    }
    VERIFY_VARIETY(compared[0] > scaled(30) && compared[1] > scaled(30));
}

QTEST_APPLESS_MAIN(LocalSearchTest)
#include "local_search_test.moc"
