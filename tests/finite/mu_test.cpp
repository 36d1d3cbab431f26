#include "support/labelled.h"
#include "support/random_mu.h"
#include "support/random_problem.h"
#include "support/random_system.h"
#include "support/scale.h"

#include <QTest>

#include <map>
#include <set>

using namespace espalier;
using namespace espalier::logic;
using explain::Claim;
using explain::Ending;
using explain::NodeKey;
using explain::Path;
using model::WorldId;

namespace {

/// A formula on a model, with the checker's answers and the naive ones.
using Problem = support::Labelled<Logic::Mu, finite::labelMu>;

Problem randomProblem(std::mt19937& random, std::uint32_t round)
{
    const support::RandomSystem system = support::randomSystem(random, round % 5 == 0 ? 12 : 5);
    return {model::FileKind::Kripke, system.kripkeText(),
            support::randomMuFormula(random, {.depth = 1 + round % 4, .atoms = {"p", "q", "i"}})};
}

/// Random formulas seldom have both players choose in one alternating block, so these are made to.
std::string randomGame(std::mt19937& random, std::uint32_t connectives)
{
    const auto pick = [&](std::vector<std::string> texts) { return texts[random() % texts.size()]; };
    const auto step = [&] {
        const std::string modality =
            pick({"<true>", "[true]", "<\"a\">", "[\"a\"]", "<not \"a\">", "[not \"a\"]", "p and", "q or"});
        return '(' + modality + pick({" X)", " Y)", " Z)", " W)"});
    };
    std::string text;
    for (const char* variable : {"X . ", "Y . ", "Z . ", "W . "})
        text += pick({"mu ", "nu "}) + variable;
    std::string body = step();
    for (; connectives > 0; --connectives) {
        body.insert(0, "(").append(pick({" and ", " or "}));
        body += step() + ')';
    }
    return text + body;
}

bool isPathOf(const model::TransitionSystem& system, const Path& path)
{
    return path.ending != Ending::Stutters && support::isPathOf(system, path);
}

/// The path alone as a model, whose worlds count its steps.
std::unique_ptr<model::TransitionSystem> unrolled(const Path& path)
{
    std::vector<model::LabelledEdge> edges;
    edges.reserve(path.steps.size());
    for (std::uint32_t index = 0; index < path.steps.size(); ++index)
        edges.push_back({WorldId{index}, model::LabelId{path.steps[index].label}, WorldId{index + 1}});
    if (path.ending == Ending::Loops)
        edges.back().to = static_cast<WorldId>(path.loopStart);
    auto system = std::make_unique<model::TransitionSystem>();
    Budget budget;
    system->successors = model::groupBySource(path.steps.size() + 1, edges, budget);
    return system;
}

bool matches(const Formula& formula, FormulaId id, const Path& path)
{
    const auto line = unrolled(path);
    const bool isEndless = formula[id].op == Operator::Loop || formula[id].op == Operator::NoLoop;
    BitSet ends(line->size(), isEndless);
    ends.insert(path.steps.size());
    for (std::size_t round = isEndless ? line->size() + 1 : 1; round > 0; --round)
        ends = support::naiveDiamond(*line, formula, formula.regularOf(id), ends);
    return ends.contains(0);
}

/// The claims of a problem, each leading to those that the referee gives as its reasons, or to all that the other
/// player could ask for. The strategy wins if every claim is right and no cycle unfolds the wrong fixpoint.
class Proof {
public:
    explicit Proof(Problem& problem) : problem_(problem), truth_(support::naiveMu(problem.system(), problem.formula()))
    {
    }

    /// Empty if all is well.
    std::string fault()
    {
        for (const FormulaId id : formula().subformulas.ids())
            for (const WorldId world : problem_.system().worlds())
                if (const std::string fault = addReasons({id, world}); !fault.empty())
                    return fault + " for subformula " + std::to_string(indexOf(id)) + " at w" +
                           std::to_string(indexOf(world));
        for (const auto& [place, reasons] : reasons_) {
            const Operator losing = isTrue(place) ? Operator::Least : Operator::Greatest;
            if (formula()[place.first].op == losing && returnsTo(place))
                return "a losing cycle through subformula " + std::to_string(indexOf(place.first));
        }
        return {};
    }

private:
    using Place = std::pair<FormulaId, WorldId>;

    const Formula& formula() const { return problem_.formula(); }
    bool isTrue(Place place) const { return truth_[place.first].contains(place.second); }

    std::string addReasons(Place place)
    {
        const auto [id, world] = place;
        const Claim claim{id, static_cast<NodeKey>(world)};
        const Operator op = formula()[id].op;
        if (problem_.labelling->holds(claim, problem_.budget) != isTrue(place))
            return "a wrong truth";
        if (!isPathOf(problem_.system(), problem_.labelling->play(claim, problem_.budget).value()))
            return "a play that is no path";
        if (op == Operator::Diamond || op == Operator::Box || op == Operator::Loop || op == Operator::NoLoop)
            return addWitness(place, claim);
        std::vector<Place>& reasons = reasons_[place];
        if (op == Operator::FixpointVariable) {
            reasons.emplace_back(formula().variables[formula().variableOf(id)].binder, world);
        } else if (op == Operator::And ? !isTrue(place)
                                       : isTrue(place) && (op == Operator::Or || op == Operator::Implies)) {
            reasons.emplace_back(problem_.labelling->choice(claim, problem_.budget).value(), world);
            const bool isPremise = op == Operator::Implies && reasons[0].first != formula().bodyOf(id);
            if ((isTrue(reasons[0]) != isPremise) != isTrue(place))
                return "a choice that does not decide";
        } else {
            for (const FormulaId operand : formula().operandsOf(id))
                reasons.emplace_back(operand, world);
        }
        return {};
    }

    std::string addWitness(Place place, const Claim& claim)
    {
        const auto [id, world] = place;
        const Operator op = formula()[id].op;
        const bool hasBody = op == Operator::Diamond || op == Operator::Box;
        std::vector<Place>& reasons = reasons_[place];
        if (isTrue(place) == (op == Operator::Diamond || op == Operator::Loop)) {
            const Path path = problem_.labelling->witness(claim, problem_.budget).value();
            if (path.start != claim.node || !isPathOf(problem_.system(), path) || !matches(formula(), id, path))
                return "a witness that does not match";
            if (hasBody)
                reasons.emplace_back(formula().bodyOf(id), static_cast<WorldId>(path.end()));
            return hasBody && isTrue(reasons[0]) != isTrue(place) ? "a witness that ends badly" : "";
        }
        for (const WorldId end : IdRange<WorldId>(0, hasBody ? problem_.system().size() : 0)) {
            BitSet ends(problem_.system().size());
            ends.insert(end);
            if (support::naiveDiamond(problem_.system(), formula(), formula().regularOf(id), ends).contains(world))
                reasons.emplace_back(formula().bodyOf(id), end);
        }
        return {};
    }

    /// Without leaving the subformula.
    bool returnsTo(Place start) const
    {
        std::set<Place> seen;
        for (std::vector<Place> stack{start}; !stack.empty();) {
            const Place place = stack.back();
            stack.pop_back();
            for (const Place& reason : reasons_.at(place))
                if (reason.first <= start.first && seen.insert(reason).second)
                    stack.push_back(reason);
        }
        return seen.contains(start);
    }

    Problem& problem_;
    IdVector<FormulaId, BitSet> truth_;
    std::map<Place, std::vector<Place>> reasons_;
};

/// The model with a count of its steps up to `most`, so that world `w` after `n` steps is `n * size + w`.
std::unique_ptr<model::TransitionSystem> counting(const model::TransitionSystem& system, std::size_t most)
{
    const auto after = [&](std::size_t steps, WorldId world) {
        return static_cast<WorldId>(steps * system.size() + indexOf(world));
    };
    std::vector<model::LabelledEdge> edges;
    for (std::size_t steps = 0; steps < most; ++steps)
        for (const WorldId world : system.worlds())
            for (const model::Arc arc : system.successors[world])
                edges.push_back({after(steps, world), arc.label, after(steps + 1, arc.world)});
    auto counted = std::make_unique<model::TransitionSystem>();
    Budget budget;
    counted->successors = model::groupBySource((most + 1) * system.size(), edges, budget);
    return counted;
}

std::string textOf(const Problem& problem, const Path& path)
{
    std::string text;
    for (std::size_t index = 0; index < path.steps.size(); ++index) {
        text += path.ending == Ending::Loops && index == path.loopStart ? "(" : "";
        text += problem.system().labels[path.steps[index].label];
    }
    return text + (path.ending == Ending::Loops ? ")" : "");
}

/// "0a1 1b0" as a file.
std::string aldebaranOf(const QString& transitions)
{
    const QStringList list = transitions.split(' ');
    QString text = QString("des (0, %1, 10)\n").arg(list.size());
    for (const QString& transition : list)
        text += QString("(%1, %2, %3)\n").arg(transition[0], transition[1], transition[2]);
    return text.toStdString();
}

} // namespace

class MuTest : public QObject {
    Q_OBJECT

private slots:
    void provesRandomFormulas()
    {
        std::mt19937 random(1);
        for (std::uint32_t round = 0; round < support::scaled(3000); ++round) {
            Problem problem = randomProblem(random, round);
            const std::string fault = Proof(problem).fault();
            QVERIFY2(fault.empty(), (fault + " of " + problem.description).c_str());
        }
    }

    void provesRandomGames()
    {
        std::mt19937 random(2);
        for (std::uint32_t round = 0; round < support::scaled(2000); ++round) {
            const std::string text = randomGame(random, 1 + round % 5);
            Problem problem(model::FileKind::Kripke, support::randomSystem(random, 8).kripkeText(), text);
            const std::string fault = Proof(problem).fault();
            QVERIFY2(fault.empty(), (fault + " of " + problem.description).c_str());
        }
    }

    // The naive reference is slow on a large model, so it is asked about a small one that behaves alike. The sizes lie
    // on both sides of a word of worlds, and of a page of positions.
    void agreesOnLargeModels()
    {
        std::mt19937 random(5);
        for (std::uint32_t round = 0; round < support::scaled(300); ++round) {
            const support::RandomSystem system = support::randomSystem(random, 8);
            const std::string text = round % 2 == 0 ? randomGame(random, 1 + round % 5)
                                                    : support::randomMuFormula(random, {.atoms = {"p", "q"}});
            const std::size_t copies = (round % 3 == 0 ? 1024 : 64 * (round % 3)) / system.size + random() % 2;
            const Problem small(model::FileKind::Kripke, system.kripkeText(), text);
            Problem large(model::FileKind::Kripke, support::randomCover(system, copies, random).kripkeText(), text);
            const auto truth = support::naiveMu(small.system(), small.formula());
            for (const FormulaId id : large.formula().subformulas.ids())
                for (const NodeKey node : IdRange<NodeKey>(0, large.system().size()))
                    if (large.holds(id, node) != truth[id].contains(indexOf(node) % system.size))
                        QFAIL(small.description.c_str());
            QVERIFY2(isPathOf(large.system(), large.play(large.system().size() - 1)), small.description.c_str());
        }
    }

    void takesAStepForEachOfManyLabels()
    {
        constexpr std::uint32_t labels = support::largeSize(4'000);
        std::string text = "des (0, " + std::to_string(labels) + ", " + std::to_string(labels + 1) + ")\n";
        std::string choice = "false";
        for (std::uint32_t label = 0; label < labels; ++label) {
            const std::string name = "\"l" + std::to_string(label) + '"';
            text += '(' + std::to_string(label) + ',' + name + ',' + std::to_string(label + 1) + ")\n";
            choice += label == labels / 2 ? "" : " | " + name;
        }
        Problem problem(model::FileKind::Aldebaran, text, "<(" + choice + ")*> [true] false");
        QVERIFY(!problem.holds(problem.formula().root(), NodeKey{labels / 2}));
        QVERIFY(problem.holds(problem.formula().root(), NodeKey{labels / 2 + 1}));
        QCOMPARE_LT(problem.budget.spent(), 200 * std::uint64_t{labels});
    }

    void tracesAreShortest()
    {
        std::mt19937 random(3);
        std::size_t longest = 0;
        for (std::uint32_t round = 0; round < support::scaled(1000); ++round) {
            std::array<std::string, 3> parts;
            for (std::string& part : parts)
                part = support::randomRegularFormula(random, {.depth = 3});
            // A long row of steps has its own way of searching.
            for (std::uint32_t step = 0; round % 2 == 0 && step < 6; ++step)
                parts[0] =
                    '(' + parts[0] + (random() % 2 == 0 ? R"() . "a"* . not "a")" : R"() . ("b" . true | not "b"))");
            const std::string text = support::randomSystem(random, 12).aldebaranText();
            const Problem whole(model::FileKind::Aldebaran, text,
                                '[' + parts[0] + " . (" + parts[1] + " | " + parts[2] + ")] false");
            Problem problem(model::FileKind::Aldebaran, text,
                            '[' + parts[0] + "] ([" + parts[1] + "] false and not <" + parts[2] + "> true)");
            const FormulaId root = whole.formula().root();
            const BitSet safe = support::naiveMu(whole.system(), whole.formula())[root];
            (~safe).forEach([&](std::uint32_t world) {
                const Path path = problem.play(world);
                QVERIFY2(isPathOf(problem.system(), path) && matches(whole.formula(), root, path),
                         problem.description.c_str());
                longest = std::max(longest, path.steps.size());
                QVERIFY2(path.steps.empty() ||
                             support::naiveMu(*counting(whole.system(), path.steps.size() - 1), whole.formula())[root]
                                 .contains(world),
                         problem.description.c_str());
            });
        }
        VERIFY_VARIETY(longest > 5);
    }

    void plays_data()
    {
        QTest::addColumn<QString>("transitions");
        QTest::addColumn<QString>("formula");
        QTest::addColumn<QString>("play");
        const char* inevitable = R"(mu X . (<true> true and [not "d"] X))";
        QTest::newRow("nearest deadlock") << "0a1 1a2 2a3 0b4 4b3"
                                          << "[true*] <true> true"
                                          << "bb";
        QTest::newRow("safety as a fixpoint") << "0a1 1a2 2e2 0b3 3e3"
                                              << R"(nu X . (["e"] false and [true] X))"
                                              << "be";
        QTest::newRow("past a premise") << "0a1 1b2 2e0"
                                        << R"([true*] (["e"] false implies ["b" . "e"] false))"
                                        << "abe";
        QTest::newRow("liveness by a deadlock") << "0d0 0a1 1b2" << inevitable << "ab";
        QTest::newRow("liveness by a lasso") << "0d0 0a1 1b2 2b3 3b1 2c1" << inevitable << "a(bc)";
        QTest::newRow("a loop that counts") << "0a0 0b1 1a1 1c0"
                                            << R"(<true* . "c"> @)"
                                            << "(bc)";
        QTest::newRow("until the loser chooses") << "0a1 1b2 2b1 2c2 0e0"
                                                 << R"([true*] <true* . "e"> true)"
                                                 << "ab";
        QTest::newRow("a loser without a choice") << "0a1 1b2 2c1"
                                                  << R"(<true* . "e"> true)"
                                                  << "a(bc)";
    }

    void plays()
    {
        QFETCH(QString, transitions);
        QFETCH(QString, formula);
        Problem problem(model::FileKind::Aldebaran, aldebaranOf(transitions), formula.toStdString());
        QTEST(QString::fromStdString(textOf(problem, problem.play())), "play");
    }

    // Nested iteration, or a round of the game solver for each rung, would take 10^9 steps here.
    void takesLinearWork_data()
    {
        QTest::addColumn<QString>("formula");
        QTest::addColumn<bool>("holds");
        QTest::newRow("reachability") << R"(<true* . "end"> true)" << true;
        QTest::newRow("looping") << R"(<true* . "up"> @)" << false;
        QTest::newRow("two players") << R"(mu X . ([true] false or <true> [not "idle"] X))" << true;
        QTest::newRow("two players and alternation")
            << R"(nu X . mu Y . (<"up"> X or (<"idle"> Y and ["idle"] Y) or <"idle"> Y))" << false;
    }

    void takesLinearWork()
    {
        QFETCH(QString, formula);
        constexpr std::uint32_t size = support::largeSize(100'000);
        std::string text = "des (0, " + std::to_string(size + size / 2) + ", " + std::to_string(size + 1) + ")\n";
        const auto add = [&](std::uint32_t from, const std::string& label, std::uint32_t to) {
            text += '(' + std::to_string(from) + ',' + label + ',' + std::to_string(to) + ")\n";
        };
        for (std::uint32_t state = 0; state < size; ++state) {
            add(state, "idle", state ^ 1);
            if (state % 2 == 1)
                add(state, state + 1 < size ? "up" : "end", state + 1);
        }
        Problem problem(model::FileKind::Aldebaran, text, formula.toStdString());
        QTEST(*problem.labelling->holds({problem.formula().root(), NodeKey{0}}, problem.budget), "holds");
        QVERIFY(isPathOf(problem.system(), problem.play()));
        QVERIFY(problem.budget.spent() < 400 * std::uint64_t{size});
    }

    void resumesAfterTheBudgetEnds()
    {
        std::mt19937 random(4);
        for (std::uint32_t round = 0; round < support::scaled(300); ++round) {
            Problem problem = randomProblem(random, round);
            for (const WorldId world : problem.system().worlds())
                for (std::uint64_t work = 1; !problem.budget.attempt(work, [&] { problem.play(indexOf(world)); });)
                    work += 1 + work / 4;
            const std::string fault = Proof(problem).fault();
            QVERIFY2(fault.empty(), (fault + " of " + problem.description).c_str());
        }
    }
};

QTEST_APPLESS_MAIN(MuTest)
#include "mu_test.moc"
