#include "automata/equations.h"
#include "finite/ctl/product.h"
#include "support/labelled.h"
#include "support/random_ctl.h"
#include "support/random_problem.h"
#include "support/random_system.h"
#include "support/scale.h"

#include <QRegularExpression>
#include <QTest>

#include <set>

using namespace espalier;
using namespace espalier::logic;
using explain::Ending;
using explain::NodeKey;
using explain::Path;
using model::WorldId;
using support::isPathOf;
using support::worldsOf;

namespace {

using Problem = support::Labelled<Logic::Ctl, finite::labelCtl>;

/// Rows of `U` or of `R`, which the tableau takes in one go.
std::string randomChain(std::mt19937& random)
{
    const auto pick = [&](std::vector<std::string> texts) { return texts[random() % texts.size()]; };
    const std::vector<std::string> parts{"p", "q", "!p", "!q", "i", "enabled(\"b\")", "X p"};
    const std::string op = pick({" U ", " R "});
    std::string chain = pick(parts);
    for (auto stages = 2 + random() % 3; stages > 0; --stages)
        chain += op + pick(parts);
    return pick({"E ", "A "}) + pick({"(", "G (", "F (", "G X (", "(GF q & ", "G (p -> "}) + chain + ')';
}

Problem randomProblem(std::mt19937& random, std::uint32_t round)
{
    const std::string system = support::randomSystem(random, round % 4 == 0 ? 10 : 5).kripkeText();
    const std::vector<std::string> atoms{"p", "q", "i", "enabled(\"b\")"};
    if (round % 7 == 0)
        return {model::FileKind::Kripke, system, randomChain(random)};
    return {model::FileKind::Kripke, system,
            round % 3 == 0 ? support::randomFairCtl(random, atoms) : support::randomCtl(random, atoms, 7)};
}

bool agreesWithTheTableau(Problem& problem, finite::Labelling& labelling)
{
    const std::vector<support::Vertices> expected = support::naiveCtl(problem.formula(), problem.system());
    for (const FormulaId id : problem.formula().subformulas.ids())
        for (std::uint32_t world = 0; world < expected[indexOf(id)].size(); ++world)
            if (labelling.holds({id, NodeKey{world}}, problem.budget) != expected[indexOf(id)][world])
                return false;
    return true;
}

/// A path that stops may go on through any worlds at all, whatever the edges, and each way must do.
bool decides(Problem& problem, FormulaId quantifier, const Path& path)
{
    std::vector<NodeKey> worlds = worldsOf(path);
    support::Successors successors;
    for (std::size_t at = 1; at < worlds.size(); ++at)
        successors.push_back({path.ending == Ending::Loops && at + 1 == worlds.size() ? path.loopStart : at});
    successors.emplace_back();
    if (path.ending == Ending::Stops) {
        for (const WorldId world : problem.system().worlds()) {
            successors.back().push_back(worlds.size());
            worlds.push_back(static_cast<NodeKey>(world));
        }
        successors.resize(worlds.size(), std::vector(successors.back()));
    }
    const Formula& formula = problem.formula();
    return !support::naiveSomePath(formula, formula.bodyOf(quantifier), formula[quantifier].op == Operator::AllPaths,
                                   successors,
                                   [&](FormulaId id, std::size_t at) { return problem.holds(id, worlds[at]); })[0];
}

/// Empty if every quantifier has a path exactly where one decides it, and each of them does.
std::string faultInWitnesses(Problem& problem, std::set<Ending>& endings)
{
    for (const FormulaId id : problem.formula().subformulas.ids()) {
        const Operator op = problem.formula()[id].op;
        if (op != Operator::SomePath && op != Operator::AllPaths)
            continue;
        for (const NodeKey start : IdRange<NodeKey>(0, problem.system().size())) {
            const std::optional<Path> path = problem.labelling->witness({id, start}, problem.budget);
            if (path.has_value() != (problem.holds(id, start) == (op == Operator::SomePath)))
                return "a path is missing or uncalled for";
            if (!path)
                continue;
            if (path->start != start || !isPathOf(problem.system(), *path) || !decides(problem, id, *path))
                return "wrong path from w" + std::to_string(indexOf(start));
            endings.insert(path->ending);
        }
    }
    return {};
}

/// Whether `worlds` meet every obligation that the formula, or its negation, puts on them.
bool meets(Problem& problem, FormulaId id, bool wanted, std::span<const NodeKey> worlds)
{
    if (worlds.empty())
        return false;
    if (!pathFormulasOf(problem.formula()).contains(id))
        return problem.holds(id, worlds[0]) == wanted;
    const std::span<const FormulaId> operands = problem.formula().operandsOf(id);
    const auto first = [&](bool truth) { return meets(problem, operands.front(), truth, worlds); };
    const auto last = [&](bool truth) { return meets(problem, operands.back(), truth, worlds); };
    const auto later = [&] { return meets(problem, id, wanted, worlds.subspan(1)); };
    const auto met = [&](FormulaId operand) { return meets(problem, operand, wanted, worlds); };
    const Operator op = problem.formula()[id].op;
    switch (op) {
    case Operator::Not:
        return first(!wanted);
    case Operator::And:
    case Operator::Or:
        return (op == Operator::And) == wanted ? std::ranges::all_of(operands, met)
                                               : std::ranges::any_of(operands, met);
    case Operator::Implies:
        return wanted ? first(false) || last(true) : first(true) && last(false);
    case Operator::Iff:
        return (first(true) && last(wanted)) || (first(false) && last(!wanted));
    case Operator::Next:
        return meets(problem, operands[0], wanted, worlds.subspan(1));
    case Operator::Finally:
    case Operator::Globally:
        return (op == Operator::Finally) == wanted && (last(wanted) || later());
    default:
        return (op != Operator::Release) == wanted ? last(wanted) || (first(wanted) && later())
                                                   : last(wanted) && (first(wanted) || later());
    }
}

/// Whether `worlds`, or a way on from them of at most `most` worlds in all, decides the whole formula.
bool hasDecidingPrefix(Problem& problem, std::vector<NodeKey> worlds, std::size_t most)
{
    const Formula& formula = problem.formula();
    if (worlds.size() > most)
        return false;
    if (meets(problem, formula.bodyOf(formula.root()), formula[formula.root()].op == Operator::SomePath, worlds))
        return true;
    const std::span<const model::Arc> arcs = problem.system().successors[static_cast<WorldId>(worlds.back())];
    worlds.emplace_back();
    return std::ranges::any_of(arcs, [&](model::Arc arc) {
        worlds.back() = static_cast<NodeKey>(arc.world);
        return hasDecidingPrefix(problem, worlds, most);
    });
}

/// "0 1 (2 3)" for a loop, and "0 1 ..." for stuttering.
std::string spelt(const Path& path)
{
    std::vector<NodeKey> worlds = worldsOf(path);
    const bool loops = path.ending == Ending::Loops;
    std::string text;
    for (std::size_t at = 0; at + (loops ? 1 : 0) < worlds.size(); ++at) {
        text += at == 0 ? "" : " ";
        text += loops && at == path.loopStart ? "(" : "";
        text += std::to_string(indexOf(worlds[at]));
    }
    return text + (loops ? ")" : "") + (path.ending == Ending::Stutters ? " ..." : "");
}

/// `#` stands for each number below `count` in turn.
std::string joined(const QString& part, const QString& separator, int count)
{
    QStringList parts;
    for (int i = 0; i < count; ++i)
        parts << QString(part).replace('#', QString::number(i));
    return parts.join(separator).toStdString();
}

/// From the hub 0, each of `count` requests can be made, and all but the last can then be granted.
std::string requestsModel(int count)
{
    std::string lines;
    for (int i = 0; i < count; ++i)
        lines += QString("(0,ask,%1)\n(%1,r%3,0)\n(%1,r%3,%2)\n(%2,%4,0)\n")
                     .arg(2 * i + 1)
                     .arg(2 * i + 2)
                     .arg(i)
                     .arg(i + 1 < count ? 'g' + QString::number(i) : "lost")
                     .toStdString();
    return "des (0," + std::to_string(4 * count) + ',' + std::to_string(2 * count + 1) + ")\n" + lines;
}

/// `@a` is short for the atom that says that `a` is enabled.
Problem problemOn(const std::string& aldebaran, const std::string& formula)
{
    // NOLINTNEXTLINE(modernize-raw-string-literal): moc misreads raw strings
    const QString text = QString::fromStdString(formula).replace(QRegularExpression("@(\\w+)"), "enabled(\"\\1\")");
    return {model::FileKind::Aldebaran, aldebaran, text.toStdString()};
}

automata::Equations equationsFor(const std::string& formula)
{
    Problem problem = problemOn(requestsModel(20), formula);
    return automata::equationsOf(problem.formula(), problem.budget);
}

} // namespace

class CtlTest : public QObject {
    Q_OBJECT

private slots:
    void agreesWithANaiveTableau()
    {
        std::mt19937 random(1);
        for (std::uint32_t round = 0; round < support::scaled(3000); ++round) {
            Problem problem = randomProblem(random, round);
            QVERIFY2(agreesWithTheTableau(problem, *problem.labelling), problem.description.c_str());
        }
    }

    // The tableau is slow on a large model, so it is asked about a small one that behaves alike.
    void agreesOnLargeModels()
    {
        std::mt19937 random(5);
        const std::vector<std::string> atoms{"p", "q", "enabled(\"b\")"};
        for (std::uint32_t round = 0; round < support::scaled(300); ++round) {
            const support::RandomSystem system = support::randomSystem(random, 8);
            const std::string text =
                round % 2 == 0 ? support::randomFairCtl(random, atoms) : support::randomCtl(random, atoms, 7);
            const std::size_t copies = BitSet::wordBits * (1 + round % 5) / system.size + random() % 2;
            const Problem small(model::FileKind::Kripke, system.kripkeText(), text);
            Problem large(model::FileKind::Kripke, support::randomCover(system, copies, random).kripkeText(), text);
            const FormulaId root = large.formula().root();
            const support::Vertices expected = support::naiveCtl(small.formula(), small.system())[indexOf(root)];
            for (const NodeKey node : IdRange<NodeKey>(0, large.system().size()))
                if (large.holds(root, node) != expected[indexOf(node) % system.size])
                    QFAIL(small.description.c_str());
            const auto last = static_cast<NodeKey>(large.system().size() - 1);
            const std::optional<Path> path = large.labelling->witness({root, last}, large.budget);
            QVERIFY2(!path || isPathOf(large.system(), *path), small.description.c_str());
        }
    }

    // With so many worlds only the first states get an array, and the others share a hash table.
    void keepsTheNodesOfALargeProductApart()
    {
        constexpr std::uint32_t worlds = 1U << 20;
        finite::ctl::NodeTable table(worlds);
        std::vector<finite::ctl::Node> nodes;
        for (const std::uint32_t state : {17U, 0U, 15U, 16U, 1000U})
            for (const std::uint32_t world : {0U, 16U, 17U, worlds - 1})
                nodes.push_back({WorldId{world}, automata::BuchiState{state}});
        for (std::uint32_t index = 0; index < nodes.size(); ++index)
            QCOMPARE(std::exchange(table[nodes[index]], index + 1), 0U);
        for (std::uint32_t index = 0; index < nodes.size(); ++index)
            QCOMPARE(table[nodes[index]], index + 1);
    }

    void equationsMeanTheSame()
    {
        std::mt19937 random(2);
        for (std::uint32_t round = 0; round < support::scaled(3000); ++round) {
            Problem problem = randomProblem(random, round);
            const auto solved = finite::labelMu(problem.system(), problem.formula());
            QVERIFY2(agreesWithTheTableau(problem, *solved), problem.description.c_str());
        }
    }

    void witnessesSatisfyTheirPathFormulas()
    {
        std::mt19937 random(3);
        std::set<Ending> endings;
        for (std::uint32_t round = 0; round < support::scaled(1500); ++round) {
            Problem problem = randomProblem(random, round);
            const std::string fault = faultInWitnesses(problem, endings);
            QVERIFY2(fault.empty(), (fault + ": " + problem.description).c_str());
        }
        QCOMPARE(endings, (std::set{Ending::Stops, Ending::Stutters, Ending::Loops}));
    }

    void noShorterPrefixDecides()
    {
        std::mt19937 random(4);
        for (std::uint32_t round = 0; round < support::scaled(4000); ++round) {
            Problem problem = randomProblem(random, round);
            const auto path = problem.labelling->witness({problem.formula().root(), NodeKey{0}}, problem.budget);
            if (path && path->ending != Ending::Stutters)
                QVERIFY2(
                    !hasDecidingPrefix(problem, {path->start}, path->ending == Ending::Stops ? path->steps.size() : 4),
                    problem.description.c_str());
        }
    }

    void witnessesAreShort_data()
    {
        QTest::addColumn<QString>("formula");
        QTest::addColumn<QString>("path");
        QTest::newRow("safety") << "G !@e"
                                << "0 4 3";
        QTest::newRow("the nearer of two violations") << "G(@e -> X @a) & G(@b -> X !@c)"
                                                      << "0 1 2";
        QTest::newRow("a prefix before a lasso") << "F @f & G !@e"
                                                 << "0 4 3";
        QTest::newRow("two steps ahead") << "G(@c -> X X !@c)"
                                         << "0 1 2 1 2";
        QTest::newRow("liveness") << "F @d"
                                  << "0 (1 2)";
        QTest::newRow("dead end") << "GF(@b | @e)"
                                  << "0 4 3 5 ...";
        QTest::newRow("next at a dead end") << "G(@e -> X X (@e | @c))"
                                            << "0 4 3 5 ...";
        QTest::newRow("fairness") << "GF @e -> F @d"
                                  << "0 (1 2 3)";
        QTest::newRow("strong fairness") << "E(GF @b & (GF @e -> GF @d))"
                                         << "0 (1 2)";
    }

    void witnessesAreShort()
    {
        QFETCH(QString, formula);
        Problem problem =
            problemOn("des (0,9,7)\n(0,a,1)\n(0,a,4)\n(1,b,2)\n(2,c,3)\n(2,c,1)\n(4,d,3)\n(3,e,1)\n(3,e,5)\n(6,f,6)\n",
                      formula.toStdString());
        const auto path = problem.labelling->witness({problem.formula().root(), NodeKey{0}}, problem.budget);
        QTEST(QString::fromStdString(path ? spelt(*path) : "no path"), "path");
    }

    void takesLargeFormulas_data()
    {
        QTest::addColumn<std::string>("formula");
        QTest::addColumn<bool>("holds");
        const std::string weak = joined("GF @r#", " & ", 20);
        const std::string strong = joined("(GF @r# -> GF @g#)", " & ", 20);
        QTest::newRow("weak fairness") << "E(" + weak + ')' << true;
        QTest::newRow("both kinds") << "E(" + weak + " & " + strong + ')' << false;
        QTest::newRow("strong fairness starves the last") << strong + " -> FG !@r19" << true;
        QTest::newRow("and no other") << strong + " -> FG !@r18" << false;
        QTest::newRow("on both sides") << strong + " -> " + strong << true;
        QTest::newRow("under one G") << "E G(" + joined("F @r#", " & ", 20) + ')' << true;
        QTest::newRow("nested next") << "E G(" + joined("X", " ", 100) + " !@g3)" << true;
        QTest::newRow("nested until") << "E GF(" + joined("!@r#", " U ", 200) + ')' << true;
        QTest::newRow("every path through nested until") << joined("!@r#", " U ", 2000) << true;
        QTest::newRow("deep") << joined("X", " ", 3900) + " !@g3" << false;
        QTest::newRow("many conjuncts") << joined("G(@ask -> X !@g#)", " & ", 2000) << true;
    }

    void takesLargeFormulas()
    {
        QFETCH(std::string, formula);
        Problem problem = problemOn(requestsModel(20), formula);
        const FormulaId root = problem.formula().root();
        QTEST(problem.holds(root, NodeKey{0}), "holds");
        const std::optional<Path> path = problem.labelling->witness({root, NodeKey{0}}, problem.budget);
        QVERIFY(!path || isPathOf(problem.system(), *path));
    }

    // The whole product has more than 100,000 states.
    void stopsAtTheFirstFairCycle()
    {
        constexpr std::uint32_t size = support::largeSize(5000);
        std::mt19937 random(1);
        std::string text = QString("des (0,%1,%2)\n").arg(3 * size).arg(size).toStdString();
        for (std::uint32_t arc = 0; arc < 3 * size; ++arc) {
            text += QString("(%1,%2").arg(arc / 3).arg(random() % 2 == 0 ? 'r' : 'g').toStdString();
            text += std::to_string(random() % 6) + ',';
            text += std::to_string(random() % size) + ")\n";
        }
        Problem problem = problemOn(text, "E(GF @r0 & " + joined("G(@r# -> F @g#)", " & ", 6) + ')');
        QVERIFY(problem.holds(problem.formula().root(), NodeKey{0}));
        QCOMPARE_LE(problem.labelling->statistics().back().count, 6 * std::uint64_t{size});
    }

    void equationsStayFew_data()
    {
        QTest::addColumn<std::string>("formula");
        QTest::addColumn<int>("mostEquations");
        QTest::addColumn<int>("largestPriority");
        QTest::newRow("safety") << std::string("G(@r0 -> X(@r1 W @g0))") << 30 << 0;
        QTest::newRow("guarantee") << std::string("F(@r0 & X F @g0)") << 30 << 1;
        QTest::newRow("twenty GF") << "E(" + joined("GF @r#", " & ", 20) + ')' << 120 << 2;
        QTest::newRow("strong fairness") << "E(" + joined("(GF @r# -> GF @g#)", " & ", 8) + ')' << 20'000 << 2;
    }

    void equationsStayFew()
    {
        QFETCH(std::string, formula);
        QFETCH(int, mostEquations);
        const automata::Equations equations = equationsFor(formula);
        QCOMPARE_LE(static_cast<int>(equations.equations.size()), mostEquations);
        QTEST(static_cast<int>(std::ranges::max(equations.equations, {}, &automata::Equation::priority).priority),
              "largestPriority");
    }
};

QTEST_APPLESS_MAIN(CtlTest)
#include "ctl_test.moc"
