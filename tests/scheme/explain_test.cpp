#include "scheme/evaluate/label_by_types.h"
#include "scheme/explain/automaton_view.h"
#include "scheme/explain/evidence_views.h"
#include "scheme/explain/tree_view.h"
#include "scheme/recursive/decide.h"
#include "scheme/saturate.h"
#include "support/naive.h"
#include "support/random_problem.h"
#include "support/scale.h"

#include <QTest>

using namespace espalier;
using namespace espalier::evidence;
using namespace espalier::model;
using namespace espalier::scheme;
using namespace espalier::support;

namespace {

constexpr std::uint64_t fuel = 100'000;

std::string problem(const std::string& rules, const std::string& transitions)
{
    return "%BEGING\n" + rules + "\n%ENDG\n%BEGINA\n" + transitions + "\n%ENDA\n";
}

/// The word a^N c, where N is 2^2^levels at order 2 and 2^2^2^levels at order 3.
std::string tower(int order, int levels)
{
    const std::string rest = order == 2 ? " z" : " x z";
    std::string rules = order == 2 ? "S = F0 a c.\n" : "S = F0 Twice a c.\n";
    for (int level = 0; level < levels; ++level)
        rules += QString("F%1 f%3 = F%2 (F%2 f)%3.\n").arg(level).arg(level + 1).arg(rest.c_str()).toStdString();
    rules += 'F' + std::to_string(levels) + (order == 2 ? " f z = f (f z).\n" : " f x z = f (f x) z.\n");
    return rules + "Twice f x = f (f x).";
}

const char* const oddLength = "q0 a -> q1. q1 a -> q0. q1 c -> .";

struct Checked {
    Verdict verdict;
    Subject subject;
};

Checked checked(const std::string& text, Acceptance acceptance = Acceptance::Trivial)
{
    Budget budget;
    const auto file = readValid(text);
    const Decision decision = saturate(file->scheme, *file->automaton, acceptance, budget);
    const auto typing = std::make_shared<Typing>(decision.explain(budget));
    return {decision.verdict, {file, acceptance, [typing](Budget&) -> const Typing& { return *typing; }}};
}

/// The nodes of a picture that are not marked as unread, in its order.
QString readNodes(const Picture& picture)
{
    QStringList nodes;
    for (const Node& node : picture.nodes)
        if (node.mark != Mark::Unread)
            nodes << QString::fromStdString(node.label + (node.state.empty() ? "" : '/' + node.state));
    return nodes.join(' ');
}

/// Replays a run on the naively rewritten tree, down to `depth`: labels agree, each visit's moves satisfy its formula,
/// and each move is followed by a visit. Counts the nodes at which it had to stop short.
struct Replay {
    const SchemeFile& file;
    ValueTree& tree;
    Run& run;
    Side side;
    std::size_t unfinished = 0;
    Budget budget{};

    bool follows(Place place, NaiveTree naive, std::size_t depth)
    {
        const auto label = depth > 0 ? naive.label() : std::nullopt;
        if (!label) {
            ++unfinished;
            return true;
        }
        if (!tree.rewrite(place, fuel, budget) || tree[place].terminal != *label || !run.expand(place, fuel, budget))
            return false;
        for (const Visit& visit : run.visitsAt(place)) {
            const auto isMade = [&](Move move) {
                const auto below = run.visitsAt(tree[place].child(move.child));
                return std::ranges::count(visit.moves, move) == 1 &&
                       std::ranges::count(below, move.state, &Visit::state) == 1;
            };
            if (!holds(*file.automaton, file.automaton->formula(visit.state, *label), side, isMade))
                return false;
        }
        for (std::uint32_t child = 0; child < tree[place].children.size; ++child)
            if (!run.visitsAt(tree[place].child(child)).empty() &&
                !follows(tree[place].child(child), naive.child(child), depth - 1))
                return false;
        return true;
    }
};

std::string smallProblem(std::uint32_t seed)
{
    return randomProblem(seed, {.order = 1 + seed % 4, .rules = 6, .hasContinuations = seed / 24 % 2 == 1}, 3);
}

} // namespace

class ExplainTest : public QObject {
    Q_OBJECT

private slots:
    void typedRunsReplayOnTheValueTree()
    {
        std::size_t finite = 0;
        for (std::uint32_t seed = 0; seed < support::scaled(1000); ++seed) {
            const Subject subject = checked(smallProblem(seed), static_cast<Acceptance>(seed / 12 % 2)).subject;
            Budget budget;
            const Typing& typing = subject.typing(budget);
            const bool isFinite = typing.justification == Justification::Derivation;
            ValueTree tree(subject.file->scheme);
            Run run(*subject.file, tree, typing);
            Replay replay{*subject.file, tree, run, typing.side};
            QVERIFY2(replay.follows(rootPlace, NaiveTree(subject.file->scheme), isFinite ? 200 : 7),
                     subject.file->text.c_str());
            QVERIFY2(!isFinite || replay.unfinished == 0, subject.file->text.c_str());
            finite += isFinite ? 1 : 0;

            if (const auto measure = measurePath(*subject.file, typing, fuel, budget)) {
                const auto isRead = [&](Place place) { return !run.visitsAt(place).empty(); };
                std::uint64_t length = 0;
                for (const Place place : IdRange<Place>(0, tree.size()))
                    length += isRead(place) ? 1 : 0;
                QCOMPARE(measure->length, length);
            }
        }
        VERIFY_VARIETY(finite > 300);
    }

    void counterexamplesReplayOnTheValueTree()
    {
        std::size_t violated = 0;
        for (std::uint32_t seed = 0; seed < support::scaled(1000); ++seed) {
            const auto [verdict, subject] = checked(smallProblem(seed));
            if (verdict != Verdict::Violated)
                continue;
            ++violated;
            Budget budget;
            ValueTree tree(subject.file->scheme);
            Counterexample counterexample(subject, tree, fuel, budget);
            QVERIFY2(counterexample.isComplete() && !counterexample.faults().empty(), subject.file->text.c_str());
            Replay replay{*subject.file, tree, counterexample.run(), Side::Dual};
            const std::size_t depth = tree[counterexample.nodes().back()].depth;
            QVERIFY2(replay.follows(rootPlace, NaiveTree(subject.file->scheme), depth) && replay.unfinished == 0,
                     subject.file->text.c_str());
            // A path is the shortest: one level less of the tree does not refute.
            if (seed % 3 == 0 && depth < 10)
                QVERIFY2(!boundedAccepts(*subject.file, depth - 1), subject.file->text.c_str());
        }
        VERIFY_VARIETY(violated > 300);
    }

    void typesGiveTheLabelsThatRewritingFinds()
    {
        for (std::uint32_t seed = 0; seed < support::scaled(300); ++seed) {
            const auto file = readValid(smallProblem(seed));
            Budget budget;
            Random random(seed);
            NaiveTree naive(file->scheme);
            Vector<Descent> path;
            while (path.size() < 4) {
                const auto label = naive.label();
                QVERIFY2(labelByTypes(file->scheme, path, budget) == label, file->text.c_str());
                if (!label || file->scheme.terminals[*label].arity == 0)
                    break;
                path.push_back(
                    {*label, static_cast<std::uint32_t>(random.below(file->scheme.terminals[*label].arity))});
                naive = naive.child(path.back().child);
            }
        }
    }

    void guessesOnlyWhatTheTypesConfirm_data()
    {
        QTest::addColumn<QString>("word");
        for (const char* word : {"aaaaaaaaaaaa", "aaaaabaaaaaa", "ababababbaba", "aaaaaaab", "baabaabaab"})
            QTest::newRow(word) << word;
    }

    void guessesOnlyWhatTheTypesConfirm()
    {
        QFETCH(QString, word);
        QString term;
        for (const QChar letter : word)
            term += QString(letter) + '(';
        term += 'c' + QString(word.size(), ')');
        // The identity is applied 2^65536 times first.
        const auto file = readValid("%BEGING S = T6 T5 T4 T3 T2 I (" + term.toStdString() +
                                    "). I x = x. T2 f x = f (f x). T3 f g x = f (f g) x. T4 f g h x = f (f g) h x. "
                                    "T5 f g h i x = f (f g) h i x. T6 f g h i j x = f (f g) h i j x. %ENDG");
        Budget budget;
        ValueTree tree(file->scheme);
        QCOMPARE(QString::fromStdString(termText(tree, 20, budget)), term);
        QCOMPARE(tree[rootPlace].occurrence, none<model::TermId>);
    }

    void followsAPathPastTheFaultOfOneChoice()
    {
        const auto lastSentence = [](const char* rules, Acceptance acceptance) {
            Budget budget;
            const char* transitions = "q a -> r. q a -> s. s b -> t. t d -> t.";
            const Subject subject = checked(problem(rules, transitions), acceptance).subject;
            return describeCounterexample(subject, fuel, budget).back();
        };
        QCOMPARE(lastSentence("S = a (b (d c)).", Acceptance::Trivial), "The path has 4 steps: a b d c");
        QCOMPARE(lastSentence("S = a (b D). D = d D.", Acceptance::Cotrivial), "The path, once round the loop: a b d");
    }

    void showsTheCounterexample_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<bool>("cotrivial");
        QTest::addColumn<QString>("nodes");
        QTest::addColumn<QString>("firstSentence");
        const auto row = [](const char* name, const std::string& rules, const char* transitions) -> QTestData& {
            return QTest::newRow(name) << QString::fromStdString(problem(rules, transitions));
        };
        const QString head = "a/q0 a/q1 a/q0 a/q1 a/q0 a/q1 ";
        row("nearest fault", "S = br (a (a c)) c.", "q0 br -> q0 q0. q0 a -> q0.")
            << false << "br/q0 c/q0"
            << "At step 2, state q0 has no transition for c.";
        row("every choice fails", "S = br c d.", "q0 br -> q1 top. q0 br -> top q1.")
            << false << "br/q0 c/q1 d/q1"
            << "At depth 2, state q1 has no transition for c.";
        row("bottom", "S = a B. B = B.", oddLength) << true << "a/q0 ⊥/q1"
                                                    << "At step 2, state q1 reads ⊥, which a finite run cannot do.";
        row("bottom that never repeats", "S = a (B c). B x = B (a x).", oddLength)
            << true << "a/q0 ⊥/q1"
            << "At step 2, state q1 reads ⊥, which a finite run cannot do.";
        row("loop", "S = a S.", oddLength) << true << "a/q0 a/q1"
                                           << "From step 1 on, the loop a a repeats for ever, so no run is finite.";
        row("long path", tower(2, 3), oddLength) << false << head + "245 more steps a/q1 a/q0 a/q1 a/q0 a/q1 c/q0"
                                                 << "At step 257, state q0 has no transition for c.";
        row("measured path", tower(2, 5), oddLength) << false << head + "4,294,967,290 more steps c/q0"
                                                     << "At step 4,294,967,297, state q0 has no transition for c.";
        row("tower beyond measure", tower(3, 50), oddLength) << false << head + "too far to follow c/q0"
                                                             << "At its last step, state q0 has no transition for c.";
        row("tower", tower(3, 5), oddLength) << false << head + "more than 10^18 steps c/q0"
                                             << "After more than 10^18 steps, state q0 has no transition for c.";
    }

    void showsTheCounterexample()
    {
        QFETCH(QString, text);
        QFETCH(bool, cotrivial);
        Budget budget;
        const Subject subject =
            checked(text.toStdString(), cotrivial ? Acceptance::Cotrivial : Acceptance::Trivial).subject;
        const Picture picture = viewCounterexample(subject)->picture(budget);
        QTEST(readNodes(picture), "nodes");
        QTEST(QString::fromStdString(picture.reasons.front().text), "firstSentence");
        QTEST(QString::fromStdString(describeCounterexample(subject, fuel, budget).front()), "firstSentence");
    }

    void aGapOpensByPages()
    {
        Budget budget;
        const auto view =
            viewCounterexample(checked(problem("S = T (T (T (T (T (T a))))) c. T f x = f (f x).", oddLength)).subject);
        for (const char* gap : {"53 more steps", "33 more steps"}) {
            QVERIFY(readNodes(view->picture(budget)).contains(gap));
            view->toggle(gapKey, budget);
        }
        QCOMPARE(view->picture(budget).nodes.size(), 65U);
    }

    void theRunTreeTakesTheChoiceThatWorks()
    {
        Budget budget;
        const Subject subject =
            checked(problem("S = a (a c).", "q0 a -> q1. q0 a -> q2. q2 a -> q2. q2 c -> .")).subject;
        const Picture picture = viewRunTree(subject)->picture(budget);
        QCOMPARE(readNodes(picture), "a/q0 a/q2 c/q2");
        QCOMPARE(subject.file->textOf(picture.nodes.front().origin.transition), "q0 a -> q2.");
        QCOMPARE(subject.file->textOf(picture.nodes.front().origin.rule), "S = a (a c).");
        QCOMPARE(picture.reasons.back().text, "S : q0");
    }

    void theRunTreeMakesOnlyTheMovesOfItsTransition()
    {
        // The invariant gives x both states, and br's type has them too.
        Budget budget;
        const auto file = readValid(problem("S = G G c. G g x = br x (g g (b x)).",
                                            "q0 br -> q0 q0. q0 b -> q1. q1 b -> q1. q0 c -> . q1 c -> ."));
        const Typing typing =
            decideRecursive(file->scheme, *file->automaton, Acceptance::Trivial, budget).explain(budget);
        const auto view = viewRunTree({file, Acceptance::Trivial, [&](Budget&) -> const Typing& { return typing; }});
        view->unfoldTo(3, budget);
        QCOMPARE(readNodes(view->picture(budget)), "br/q0 c/q0 br/q0 b/q0 br/q0");
    }

    void theValueTreeFoldsAndReachesFarNodes()
    {
        Budget budget;
        TreeView view(readValid(problem(tower(3, 50), oddLength)));
        view.unfoldTo(3, budget);
        const Picture picture = view.picture(budget);
        QCOMPARE(readNodes(picture), "a a a");
        view.toggle(picture.nodes.back().key, budget);
        QCOMPARE(readNodes(view.picture(budget)), "a a a a");
        view.toggle(picture.nodes.front().key, budget);
        QCOMPARE(readNodes(view.picture(budget)), "a");
    }

    void aNodeFoldsAfterAnUnfoldingThatRanOutOfFuel()
    {
        SKIP_IF_SANITIZED();
        Budget budget;
        // With a rule missing there are no types to ask, so each `B c` takes all the fuel that it gets.
        TreeView view(readValid("%BEGING S = br (B c) S. B x = B (a x). Unused = Missing. %ENDG"));
        view.unfoldTo(40, budget);
        const Picture picture = view.picture(budget);
        QCOMPARE(picture.nodes.back().mark, Mark::Pending);
        view.toggle(picture.nodes.front().key, budget);
        QCOMPARE(readNodes(view.picture(budget)), "br");
    }

    void anExplorerOutlivesAnExhaustedBudget()
    {
        const auto view = viewCounterexample(checked(problem(tower(2, 3), oddLength)).subject);
        Budget budget;
        for (std::uint64_t work = 1; !budget.attempt(work, [&] { view->picture(budget); });)
            work += work / 4 + 1;
        QVERIFY(readNodes(view->picture(budget)).endsWith("245 more steps a/q1 a/q0 a/q1 a/q0 a/q1 c/q0"));
    }

    void theAutomatonShowsEveryMove()
    {
        Budget budget;
        const auto file = readValid(problem("S = c.", "q0 br -> q0 q1. q1 a -> q0. q1 b -> q0. q1 c -> ."));
        const Picture picture = viewAutomaton(file)->picture(budget);
        QStringList edges;
        for (const Edge& edge : picture.edges)
            edges << QString::fromStdString(picture.nodes[edge.from].label + '-' + edge.label + '-' +
                                            picture.nodes[edge.to].label);
        QCOMPARE(edges.join(' '), "q0-br- -1-q0 -2-q1 q1-a, b-q0");
        QCOMPARE(readNodes(picture), "q0  q1/accepts c");
    }
};

QTEST_APPLESS_MAIN(ExplainTest)
#include "explain_test.moc"
